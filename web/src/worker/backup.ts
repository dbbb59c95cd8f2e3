/** All saves as one ZIP. It is laid out as the data folder is on the desktop, so saves move both ways. */
import { BlobReader, BlobWriter, TextReader, ZipWriter } from "@zip.js/zip.js/lib/zip-core-custom.js";
import type { Disk } from "./disk";
import { withProgress } from "./post";
import { DATA, type Store } from "./store";
import { listZip } from "./zip";

const MARKER = "agevm-saves.txt";
const NOTE = `These are saves of agevm. To restore them in a browser, choose "Import saves" and give it this ZIP file.
For the desktop program, unpack it into agevm's data folder.
`;
/** The library's list and what it points to belong to one installation, and are no saves. */
const NOT_SAVES = /^(agevm\.ini$|covers\/|patches\/|fonts\/)/;
const MAX_BACKUP_SIZE = 1 << 30;

export function zipFolder(disk: Disk, folder: string): Promise<Blob> {
  return withProgress("Packing the files…", async (report) => {
    const writer = new ZipWriter(new BlobWriter("application/zip"));
    if (folder === DATA) await writer.add(MARKER, new TextReader(NOTE));
    const files = [...disk.files(folder)];
    for (const [index, [path, node]] of files.entries()) {
      const name = path.slice(folder.length + 1);
      if (folder !== DATA || !NOT_SAVES.test(name))
        await writer.add(name, new BlobReader(disk.blobOf(path, node)), { lastModDate: new Date(node.mtime) });
      report(index / files.length);
    }
    return writer.close();
  });
}

export async function isBackup(zip: Blob): Promise<boolean> {
  return (await listZip(zip).catch(() => [])).some(({ path }) => path.endsWith(MARKER));
}

/** The files of a backup, of one that was packed again inside a folder, or of a desktop's data folder. */
async function readBackup(zip: Blob): Promise<[name: string, bytes: Uint8Array<ArrayBuffer>, modified: number][]> {
  const entries = await listZip(zip);
  const marker = entries.find(({ path }) => /(^|\/)(agevm-saves\.txt|agevm\.ini)$/.test(path));
  if (!marker || entries.reduce((sum, { entry }) => sum + entry.uncompressedSize, 0) > MAX_BACKUP_SIZE) {
    throw new Error(
      "This ZIP file holds no saves that agevm exported. For the original's saves, use the game's own page.",
    );
  }
  const top = marker.path.slice(0, marker.path.lastIndexOf("/") + 1);
  const files: Awaited<ReturnType<typeof readBackup>> = [];
  for (const { path, entry } of entries) {
    const name = path.slice(top.length);
    if (!path.startsWith(top) || name === MARKER || NOT_SAVES.test(name)) continue;
    const bytes = await entry.arrayBuffer().catch(() => {
      throw new Error("This ZIP file is damaged or incomplete.");
    });
    files.push([name, new Uint8Array(bytes), entry.lastModDate.getTime()]);
  }
  return files;
}

/**
 * Restores all of a backup or none of it. Unless `replace` is set, it stops at files that would be replaced, and
 * returns their names. What is replaced moves to a folder of its own, which later backups include.
 */
export async function restore(disk: Disk, store: Store, zip: Blob, replace: boolean): Promise<string[]> {
  const files = await withProgress("Reading the files…", () => readBackup(zip));
  const exists = (name: string): boolean => disk.fs.analyzePath(`${DATA}/${name}`).object !== null;
  const changed = files.filter(([name, bytes]) => {
    const old = exists(name) ? disk.fs.readFile(`${DATA}/${name}`) : undefined;
    return old?.length !== bytes.length || old.some((byte, index) => byte !== bytes[index]);
  });
  if (changed.some(([name]) => store.isInUse(`${DATA}/${name}`))) {
    throw new Error("These saves belong to a game that is running. Close it in every tab first.");
  }
  const replaced = changed.map(([name]) => name).filter(exists);
  if (replaced.length > 0 && !replace) return replaced;

  const aside = `${DATA}/replaced/${new Date().toISOString().replaceAll(":", "-")}`;
  for (const name of replaced) {
    disk.fs.mkdirTree(`${aside}/${name}`.replace(/\/[^/]*$/, ""));
    disk.fs.rename(`${DATA}/${name}`, `${aside}/${name}`);
  }
  for (const [name, bytes, modified] of changed) disk.placeBlob(`${DATA}/${name}`, new Blob([bytes]), modified);
  return [];
}
