/**
 * Keeps the data folder, with its saves and settings, in IndexedDB.
 *
 * The C code writes files at once, and IndexedDB takes a moment. The worker therefore awaits push() before it shows
 * the next frame, so a save is on the disk by the time the game is seen to confirm it.
 *
 * Each tab has a copy of the folder, and pushes only the files that it has changed. A Web Lock on a game's save
 * folder keeps two tabs from changing the same saves. C cannot wait for a lock, so whatever may start a game runs
 * inside exclusively(), where no other tab can take one, and the list of those that are held can be trusted.
 */
import { readFiles, readLastChange, type StoredFile, writeFiles } from "./database";
import type { Disk, FileNode } from "./disk";

export const DATA = "/data/agevm";
const LOCK = "agevm:";
export const HEAD_SIZE = 4096; // AGE_SNAPSHOT_PREVIEW_SIZE
/** A recording grows in every frame, which cannot wait for the disk each time. */
const OPEN_FILE_DELAY_MS = 2000;

const keyOf = (path: string): string => path.slice(DATA.length + 1);

export class Store {
  /** Why the last attempt to store failed. What it would have stored is tried again with the next change. */
  failure: Error | undefined;
  /** When push() next has something to do. */
  private dueAt = Infinity;
  /** The database's last change, as far as this tab has taken its changes over. */
  private lastChange: string | undefined;
  private readonly stored = new Map<string, { node: FileNode; record: StoredFile }>();
  private readonly foldersInUse = new Set<string>();
  private readonly releases = new Map<string, () => void>();
  private locksElsewhere: string[] = [];
  private lockRequests: Promise<unknown>[] = [];

  constructor(private readonly disk: Disk) {
    disk.fs.mkdirTree(DATA);
    disk.watch((isComplete) => {
      this.dueAt = isComplete ? 0 : Math.min(this.dueAt, Date.now() + OPEN_FILE_DELAY_MS);
    });
  }

  /** Runs `work` on the newest files and stores what it changes, while every other tab waits. */
  async exclusively<T>(work: () => T | Promise<T>): Promise<T> {
    const run = async (): Promise<T> => {
      await this.pull();
      const result = await work();
      this.dueAt = this.failure ? this.dueAt : 0; // placing a file is no write
      await Promise.all([this.push(), ...this.lockRequests.splice(0)]);
      return result;
    };
    try {
      this.locksElsewhere = [];
      await navigator.locks.query();
    } catch {
      return run(); // a browser that refuses storage refuses locks, and then tabs share nothing
    }
    return navigator.locks.request(LOCK, async () => {
      // The locks come first: a tab has stored its last saves by the time that it lets go of one.
      const { held = [] } = await navigator.locks.query();
      const ours = held.find((lock) => lock.name === LOCK)?.clientId;
      this.locksElsewhere = held.filter((lock) => lock.clientId !== ours).map((lock) => lock.name ?? "");
      return run();
    });
  }

  /** Whether a game in this tab or another is using the folder that holds `path`. */
  isInUse(path: string): boolean {
    const folders = [...this.foldersInUse, ...this.locksElsewhere.map((name) => name.slice(LOCK.length))];
    return folders.some((folder) => `${path}/`.startsWith(`${folder}/`));
  }

  lockFolder(path: string): boolean {
    if (this.foldersInUse.has(path) || this.locksElsewhere.includes(LOCK + path)) return false;
    this.foldersInUse.add(path);
    if (this.releases.has(path) || !path.startsWith(DATA)) return true;
    const released = new Promise<void>((release) => this.releases.set(path, release));
    const granted = new Promise((resolve) => {
      const hold = (): Promise<void> => {
        resolve(true);
        return released;
      };
      navigator.locks.request(LOCK + path, hold).catch(resolve);
    });
    this.lockRequests.push(granted);
    return true;
  }

  unlockFolder(path: string): void {
    this.foldersInUse.delete(path);
  }

  /** Stores every change in one transaction, and only then lets other tabs have the folders that were unlocked. */
  async push(evenIfUnchanged = false): Promise<void> {
    if (evenIfUnchanged || Date.now() >= this.dueAt) await this.storeChanges();
    for (const [path, release] of this.releases) {
      if (this.foldersInUse.has(path) || this.failure) continue;
      this.releases.delete(path);
      release();
    }
  }

  private async storeChanges(): Promise<void> {
    const { written, deleted } = this.changes();
    const stamp = crypto.randomUUID();
    this.dueAt = Infinity;
    try {
      const puts = written.map(([path, node]) => ({
        node,
        record: {
          path: keyOf(path),
          content: this.disk.blobOf(path, node),
          modified: node.mtime,
          stamp,
          head: /^(patches|fonts)\//.test(keyOf(path)) ? undefined : this.disk.headOf(node, HEAD_SIZE),
        },
      }));
      if (puts.length + deleted.length > 0 || this.failure) {
        const before = await writeFiles(
          puts.map((put) => put.record),
          deleted.map(keyOf),
          stamp,
        );
        if (before === this.lastChange) this.lastChange = stamp;
      }
      for (const path of deleted) this.stored.delete(path);
      // With no stamp, the next pull() swaps the copy in memory for the stored one.
      for (const { node, record } of puts)
        this.stored.set(`${DATA}/${record.path}`, { node, record: { ...record, stamp: "" } });
      this.failure = undefined;
    } catch (error) {
      this.failure = error as Error;
    }
  }

  /** A file whose name starts with a dot is on its way to another name. */
  private changes(): { written: [string, FileNode][]; deleted: string[] } {
    const present = new Map(this.disk.files(DATA));
    const written = [...present].filter(([path, node]) => {
      const known = this.stored.get(path);
      const differs =
        known?.node !== node || known.record.modified !== node.mtime || known.record.content.size !== node.usedBytes;
      return differs && !(/\/\.[^/]*$/.test(path) && this.disk.isBeingWritten(node));
    });
    return { written, deleted: [...this.stored.keys()].filter((path) => !present.has(path)) };
  }

  /** Takes over what other tabs have stored, except where this one has changes that it has not stored. */
  private async pull(): Promise<void> {
    const inMemory = [...this.stored.values()].filter(
      ({ node, record }) => !record.stamp && !this.disk.isBeingWritten(node),
    );
    let records: Map<string, StoredFile>;
    let isCurrent: boolean;
    try {
      const lastChange = await readLastChange();
      isCurrent = lastChange === this.lastChange;
      if (isCurrent && inMemory.length === 0) return;
      const files = await readFiles(isCurrent ? inMemory.map(({ record }) => record.path) : undefined);
      records = new Map(files.map((record) => [`${DATA}/${record.path}`, record]));
      this.lastChange = lastChange;
    } catch (error) {
      this.failure = error as Error;
      return;
    }
    const { written, deleted } = this.changes();
    const ours = new Set([...written.map(([path]) => path), ...deleted]);
    for (const [path, { node }] of this.stored) {
      if (this.disk.isBeingWritten(node)) ours.add(path);
      if (isCurrent || records.has(path) || ours.has(path)) continue;
      this.disk.remove(path);
      this.stored.delete(path);
    }
    for (const [path, record] of records) {
      if (ours.has(path) || this.stored.get(path)?.record.stamp === record.stamp) continue;
      this.stored.set(path, { record, node: this.disk.placeBlob(path, record.content, record.modified, record.head) });
    }
  }
}
