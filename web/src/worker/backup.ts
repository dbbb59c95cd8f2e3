/** All saves as one ZIP. It is laid out as the data folder is on the desktop, so saves move both ways. */
import { BlobReader, BlobWriter, TextReader, ZipWriter } from "@zip.js/zip.js/lib/zip-core-custom.js";
import type { Disk, FileNode } from "./disk";
import { withProgress } from "./post";
import { DATA, HEAD_SIZE, type Store } from "./store";
import { listZip } from "./zip";

const MARKER = "agevm-saves.txt";
const NOTE = `These are saves of agevm. To restore them in a browser, choose "Import saves" and give it this ZIP file.
For the desktop program, unpack it into agevm's data folder.
`;
/** The library's list and what it points to belong to one installation, and are no saves. */
const NOT_SAVES = /^(agevm\.ini$|covers\/|patches\/|fonts\/)/;
const MAX_BACKUP_SIZE = 1 << 30;

/** States, slots and pictures are compressed already. */
const PACKED = /\.(AGS|BAK|DAT|PNG|ZIP|OGG|AGF)$/i;
const AT_ONCE = 8;

/** Most of the time for a file is spent waiting for the browser, so several are worked on at once. */
async function forEachFile<T>(
  files: T[],
  report: (fraction: number) => void,
  work: (file: T) => Promise<unknown>,
): Promise<void> {
  const queue = files.entries();
  const workOn = async (): Promise<void> => {
    for (const [index, file] of queue) {
      await work(file);
      report(index / files.length);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, workOn));
}

export function zipFolder(disk: Disk, folder: string): Promise<Blob> {
  return withProgress("Packing the files…", async (report) => {
    const writer = new ZipWriter(new BlobWriter("application/zip"));
    if (folder === DATA) await writer.add(MARKER, new TextReader(NOTE));
    await forEachFile([...disk.files(folder)], report, async ([path, node]) => {
      const name = path.slice(folder.length + 1);
      if (folder === DATA && NOT_SAVES.test(name)) return;
      const options = { lastModDate: new Date(node.mtime), level: PACKED.test(name) ? 0 : 6 };
      await writer.add(name, new BlobReader(disk.blobOf(path, node)), options);
    });
    return writer.close();
  });
}

export async function isBackup(zip: Blob): Promise<boolean> {
  return (await listZip(zip).catch(() => [])).some(({ path }) => path.endsWith(MARKER));
}

interface BackupFile {
  name: string;
  content: Blob;
  head: Uint8Array;
  modified: number;
}

/** The files of a backup, of one that was packed again inside a folder, or of a desktop's data folder. */
async function readBackup(zip: Blob, report: (fraction: number) => void): Promise<BackupFile[]> {
  const entries = await listZip(zip);
  const marker = entries.find(({ path }) => /(^|\/)(agevm-saves\.txt|agevm\.ini)$/.test(path));
  if (!marker || entries.reduce((sum, { entry }) => sum + entry.uncompressedSize, 0) > MAX_BACKUP_SIZE) {
    throw new Error(
      "This ZIP file holds no saves that agevm exported. For the original's saves, use the game's own page.",
    );
  }
  const top = marker.path.slice(0, marker.path.lastIndexOf("/") + 1);
  const files: BackupFile[] = [];
  await forEachFile(entries, report, async ({ path, entry }) => {
    const name = path.slice(top.length);
    if (!path.startsWith(top) || name === MARKER || NOT_SAVES.test(name)) return;
    const bytes = await entry.arrayBuffer().catch(() => {
      throw new Error("This ZIP file is damaged or incomplete.");
    });
    const head = new Uint8Array(bytes.slice(0, HEAD_SIZE));
    files.push({ name, content: new Blob([bytes]), head, modified: entry.lastModDate.getTime() });
  });
  return files;
}

async function isSame(first: Blob, second: Blob): Promise<boolean> {
  return first.size === second.size && indexedDB.cmp(await first.arrayBuffer(), await second.arrayBuffer()) === 0;
}

/**
 * Restores all of a backup or none of it. Unless `replace` is set, it stops at files that would be replaced, and
 * returns their names. What is replaced moves to a folder of its own, which later backups include.
 */
export async function restore(disk: Disk, store: Store, zip: Blob, replace: boolean): Promise<string[]> {
  const nodeOf = (name: string): FileNode | null => disk.fs.analyzePath(`${DATA}/${name}`).object;
  const changed: BackupFile[] = [];
  await withProgress("Reading the files…", async (report) => {
    const files = await readBackup(zip, (fraction) => report(0.8 * fraction));
    await forEachFile(
      files,
      (fraction) => report(0.8 + 0.2 * fraction),
      async (file) => {
        const old = nodeOf(file.name);
        if (!old || !(await isSame(disk.blobOf(`${DATA}/${file.name}`, old), file.content))) changed.push(file);
      },
    );
  });
  if (changed.some(({ name }) => store.isInUse(`${DATA}/${name}`))) {
    throw new Error("These saves belong to a game that is running. Close it in every tab first.");
  }
  const replaced = changed
    .map(({ name }) => name)
    .filter(nodeOf)
    .sort();
  if (replaced.length > 0 && !replace) return replaced;

  const aside = `${DATA}/replaced/${new Date().toISOString().replaceAll(":", "-")}`;
  for (const name of replaced) {
    disk.fs.mkdirTree(`${aside}/${name}`.replace(/\/[^/]*$/, ""));
    disk.fs.rename(`${DATA}/${name}`, `${aside}/${name}`);
  }
  for (const { name, content, modified, head } of changed) disk.placeBlob(`${DATA}/${name}`, content, modified, head);
  return [];
}
