/** Making what the player has chosen into a folder of the worker's file system, and finding it on a later visit. */

import type { Choice } from "../protocol";
import { readFolders, writeFolder } from "./database";
import type { Disk } from "./disk";
import { withProgress } from "./post";
import { contentOf, isCompressed, listZip, type ZipFile } from "./zip";

/** A game's ZIP with more compressed data than this is unpacked into the browser's storage, and not into memory. */
const MAX_UNPACKED_IN_MEMORY = 64 << 20;
const MAX_DEPTH = 6;

export interface Folder {
  name: string;
  files: [path: string, content: Blob, modified: number][];
  handle?: FileSystemDirectoryHandle | undefined;
}

/** What cannot be read is left out, as a protected system folder would be. */
async function listHandle(folder: FileSystemDirectoryHandle, prefix = "", depth = 0): Promise<Folder["files"]> {
  const parts: Promise<Folder["files"]>[] = [];
  for await (const [name, entry] of folder.entries()) {
    if (entry instanceof FileSystemFileHandle)
      parts.push(entry.getFile().then((file) => [[prefix + name, file, file.lastModified]]));
    else if (depth < MAX_DEPTH)
      parts.push(listHandle(entry as FileSystemDirectoryHandle, `${prefix}${name}/`, depth + 1));
  }
  return (await Promise.allSettled(parts)).flatMap((part) => (part.status === "fulfilled" ? part.value : []));
}

async function unpackInto(
  top: FileSystemDirectoryHandle,
  files: ZipFile[],
  report: (fraction: number) => void,
): Promise<void> {
  const total = files.reduce((sum, { entry }) => sum + entry.compressedSize, 0);
  let done = 0;
  for (const { path, entry } of files) {
    const names = path.split("/");
    let folder = top;
    for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create: true });
    const file = await folder.getFileHandle(names.at(-1) ?? "", { create: true });
    const output = await file.createSyncAccessHandle();
    try {
      const sink = new WritableStream<Uint8Array<ArrayBuffer>>({ write: (chunk) => void output.write(chunk) });
      await entry.getData(sink, { onprogress: (bytes) => report((done + bytes) / total) });
    } finally {
      output.close();
    }
    done += entry.compressedSize;
  }
}

/** Compressed data cannot be read by ranges, so a game's archives have to be unpacked somewhere first. */
async function unpack(name: string, files: ZipFile[]): Promise<FileSystemDirectoryHandle> {
  const root = await navigator.storage.getDirectory();
  const remove = (): Promise<void> => root.removeEntry(name, { recursive: true }).catch(() => {});
  await remove();
  try {
    const handle = await root.getDirectoryHandle(name, { create: true });
    await withProgress("Unpacking the game…", (report) => unpackInto(handle, files, report));
    return handle;
  } catch (error) {
    await remove();
    if ((error as Error).name !== "QuotaExceededError") throw new Error("This ZIP file is damaged or incomplete.");
    throw new Error("The browser has no room to unpack this ZIP file. Unpack it yourself, and choose the folder.");
  }
}

async function readZip(zip: File, isGame: boolean): Promise<Folder> {
  const name = zip.name.slice(0, -".zip".length) || "game";
  const entries = await listZip(zip);
  const toUnpack = entries.reduce((sum, { entry }) => sum + (isCompressed(entry) ? entry.uncompressedSize : 0), 0);
  if (isGame && toUnpack > MAX_UNPACKED_IN_MEMORY) {
    const handle = await unpack(name, entries);
    return { name, handle, files: await listHandle(handle) };
  }
  const files: Folder["files"] = [];
  for (const { path, entry } of entries) files.push([path, await contentOf(zip, entry), zip.lastModified]);
  return { name, files };
}

/** Loose files have no folder's name. They get one that differs between games and stays the same for each. */
function nameOfLooseFiles(files: Choice["files"]): string {
  const catalog = files.find(([path]) => /^SYS\dINI\.BIN$/i.test(path));
  return `files-${(catalog ?? files[0])?.[1].size ?? 0}`;
}

export function readChoice({ folder, files, handle }: Choice, isGame: boolean): Promise<Folder> {
  return withProgress("Reading the files…", async () => {
    const only = folder === "" && files.length === 1 ? files[0]?.[1] : undefined;
    if (only && /\.zip$/i.test(only.name)) return readZip(only, isGame);
    return {
      name: folder.replaceAll(/[/\\]/g, "") || nameOfLooseFiles(files),
      handle,
      files:
        handle && files.length === 0
          ? await listHandle(handle)
          : files.map(([path, file]) => [path, file, file.lastModified]),
    };
  });
}

/** Replaces whatever is at `path`. A folder's handle is kept for the next visit, if the browser allows it. */
export async function mount(disk: Disk, path: string, { files, handle }: Folder): Promise<void> {
  disk.remove(path);
  disk.fs.mkdirTree(path);
  for (const [name, content, modified] of files) disk.placeBlob(`${path}/${name}`, content, modified);
  if (path.startsWith("/games/"))
    await writeFolder(path, handle && { path, handle, chosen: Date.now() }).catch(() => {});
}

/** The remembered folder that is, or holds, `path`. */
export async function recall(path: string): Promise<FileSystemDirectoryHandle | undefined> {
  const folders = await readFolders().catch(() => []);
  return folders.findLast((folder) => `${path}/`.startsWith(`${folder.path}/`))?.handle;
}

/** Forgets folders that are no longer wanted, and deletes what was unpacked. Another tab may be adding the newest. */
export async function forgetFolders(isWanted: (path: string) => boolean): Promise<void> {
  for (const { path, handle, chosen } of await readFolders()) {
    if (isWanted(path) || chosen > Date.now() - 60_000) continue;
    const root = await navigator.storage.getDirectory();
    if (await root.resolve(handle)) await root.removeEntry(handle.name, { recursive: true });
    await writeFolder(path);
  }
}
