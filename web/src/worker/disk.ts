/**
 * The file system that the C code sees. It is Emscripten's, in memory, with files whose bytes stay elsewhere until a
 * range of them is read. That is how an archive of 8 GB costs no memory.
 */

/** The parts of Emscripten's FS that are used here. */
export interface FileSystem {
  ErrnoError: new (errno: number) => Error;
  analyzePath(path: string): { object: FileNode | null };
  create(path: string): FileNode;
  mkdirTree(path: string): void;
  isDir(mode: number): boolean;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array<ArrayBuffer>;
  rmdir(path: string): void;
  unlink(path: string): void;
  rename(from: string, to: string): void;
  write(...parameters: unknown[]): number;
  close(stream: Stream): void;
  streams: (Stream | null)[];
}

interface Stream {
  node: FileNode;
  isWrite: boolean;
}

export interface FileNode {
  mode: number;
  mtime: number;
  usedBytes: number;
  contents: unknown;
  /** Where its bytes are, until it is written to. */
  blob?: Blob;
  stream_ops: {
    read(stream: unknown, heap: Int8Array, at: number, length: number, position: number): number;
  };
}

export type ReadRange = (start: number, end: number) => Uint8Array;

const EIO = 29;
const READ_AHEAD = 1 << 18; // a read costs a round trip to the browser's main process, however short it is
const KEPT_BLOCKS = 16;
const blocks: { blob: Blob; start: number; bytes: Uint8Array }[] = [];

function readBlob(blob: Blob, start: number, end: number): Uint8Array {
  const kept = blocks.find(
    (block) => block.blob === blob && block.start <= start && end <= block.start + block.bytes.length,
  );
  if (kept) return kept.bytes.subarray(start - kept.start, end - kept.start);
  const bytes = new Uint8Array(
    new FileReaderSync().readAsArrayBuffer(blob.slice(start, Math.max(end, start + READ_AHEAD))),
  );
  if (bytes.length <= READ_AHEAD && blocks.push({ blob, start, bytes }) > KEPT_BLOCKS) blocks.shift();
  return bytes.subarray(0, end - start);
}

export class Disk {
  constructor(readonly fs: FileSystem) {}

  /** Makes or replaces a file. Each read of it calls `read`, and fails if that throws. */
  place(path: string, size: number, modified: number, read: ReadRange): FileNode {
    this.remove(path);
    this.fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    const node = this.fs.create(path);
    const inMemory = node.stream_ops;
    node.usedBytes = size;
    node.mtime = modified;
    node.stream_ops = {
      ...inMemory,
      read: (stream, heap, at, length, position) => {
        if (node.contents) return inMemory.read(stream, heap, at, length, position); // it has been written over
        const end = Math.min(position + length, node.usedBytes);
        if (position >= end) return 0;
        try {
          const bytes = read(position, end);
          new Uint8Array(heap.buffer).set(bytes, at);
          return bytes.length;
        } catch {
          throw new this.fs.ErrnoError(EIO);
        }
      },
    };
    return node;
  }

  /** `head` is the start of the blob, where that is at hand. */
  placeBlob(path: string, blob: Blob, modified: number, head?: Uint8Array): FileNode {
    const read: ReadRange = (start, end) =>
      head && end <= head.length ? head.subarray(start, end) : readBlob(blob, start, end);
    return Object.assign(this.place(path, blob.size, modified, read), { blob });
  }

  /** The first `length` bytes of a file, or all of a shorter one. */
  headOf(node: FileNode, length: number): Uint8Array {
    const head = new Int8Array(Math.min(length, node.usedBytes));
    node.stream_ops.read({ node }, head, 0, head.length, 0);
    return new Uint8Array(head.buffer);
  }

  isBeingWritten(node: FileNode): boolean {
    return this.fs.streams.some((stream) => stream?.node === node && stream.isWrite);
  }

  blobOf(path: string, node: FileNode): Blob {
    return node.blob?.size === node.usedBytes && !node.contents ? node.blob : new Blob([this.fs.readFile(path)]);
  }

  /** Every file at or below a path. */
  *files(path: string, node = this.fs.analyzePath(path).object): Generator<[string, FileNode]> {
    if (node && !this.fs.isDir(node.mode)) yield [path, node];
    else if (node)
      for (const [name, inner] of Object.entries(node.contents as Record<string, FileNode>))
        yield* this.files(`${path}/${name}`, inner);
  }

  remove(path: string): void {
    const node = this.fs.analyzePath(path).object;
    if (!node) return;
    if (!this.fs.isDir(node.mode)) {
      this.fs.unlink(path);
      return;
    }
    for (const inner of this.children(path)) this.remove(inner);
    this.fs.rmdir(path);
  }

  /** Calls `listener` whenever a file anywhere changes. `isComplete` is false while it is still open. */
  watch(listener: (isComplete: boolean) => void): void {
    for (const name of ["write", "close", "rename", "unlink"] as const) {
      const original: (...parameters: never[]) => unknown = this.fs[name];
      const watched = (...parameters: never[]): unknown => {
        if (name !== "close" || (parameters[0] as Stream | undefined)?.isWrite) listener(name !== "write");
        return original(...parameters);
      };
      Object.assign(this.fs, { [name]: watched });
    }
  }

  children(folder: string): string[] {
    return this.fs.readdir(folder).flatMap((name) => (name === "." || name === ".." ? [] : `${folder}/${name}`));
  }
}
