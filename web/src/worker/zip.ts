/** Reading ZIP files of any size. */
import { BlobReader, configure, type FileEntry, ZipReader } from "@zip.js/zip.js/lib/zip-core-custom.js";

configure({ useWebWorkers: false, chunkSize: 1 << 20, maxWorkers: 8 });

export interface ZipFile {
  /** With '/' between its names, none of which leads out of a folder. */
  path: string;
  entry: FileEntry;
}

/** Windows writes names in its own code page and does not say which. For these games that is the Japanese one. */
function nameOf(entry: FileEntry): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(entry.rawFilename);
  } catch {
    return new TextDecoder("shift_jis").decode(entry.rawFilename);
  }
}

export async function listZip(zip: Blob): Promise<ZipFile[]> {
  const entries = await new ZipReader(new BlobReader(zip), { checkSignature: true }).getEntries().catch(() => {
    throw new Error("This ZIP file is damaged or incomplete.");
  });
  if (entries.some((entry) => entry.encrypted)) throw new Error("This ZIP file has a password. Unpack it first.");
  return entries.flatMap((entry) => {
    if (entry.directory) return [];
    const names = nameOf(entry)
      .split(/[/\\]/)
      .filter((name) => !/^\.*$/.test(name));
    return names.length === 0 || names[0] === "__MACOSX" ? [] : { path: names.join("/"), entry };
  });
}

export const isCompressed = (entry: FileEntry): boolean => entry.compressionMethod !== 0;

/** An entry that is not compressed is a slice of the ZIP, and is not read here. Any other is unpacked. */
export async function contentOf(zip: Blob, entry: FileEntry): Promise<Blob> {
  if (isCompressed(entry)) return new Blob([await entry.arrayBuffer()]);
  const header = new DataView(await zip.slice(entry.offset, entry.offset + 30).arrayBuffer());
  const start = entry.offset + 30 + header.getUint16(26, true) + header.getUint16(28, true);
  return zip.slice(start, start + entry.uncompressedSize);
}
