/** The site's IndexedDB. Its name and its records are a released format. */

/** A file of the data folder, under its path within that folder. */
export interface StoredFile {
  path: string;
  content: Blob;
  modified: number;
  /** Differs for every write, so that a tab can tell what other tabs have changed. */
  stamp: string;
  /** The start of `content`. A list of saves reads that much of each, and a blob is slow to open. */
  head?: Uint8Array | undefined;
}

/** A game's folder that the browser lets us open again, under the path that the library knows it by. */
export interface StoredFolder {
  path: string;
  handle: FileSystemDirectoryHandle;
  chosen: number;
}

/** Among the files, under a path that no file has, is the stamp of the last change to any of them. */
const LAST_CHANGE = "/";

let connection: Promise<IDBDatabase> | undefined;

/** A browser may close the database at any time, as Safari does in the background. The next use opens it again. */
function connect(): Promise<IDBDatabase> {
  connection ??= new Promise<IDBDatabase>((resolve, reject) => {
    const request = indexedDB.open("agevm", 1);
    request.onupgradeneeded = () => {
      for (const table of ["files", "folders"]) request.result.createObjectStore(table, { keyPath: "path" });
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return connection;
}

/** Resolves once all of `work` is on the disk. If it rejects, none of it is. */
async function transact<T>(
  table: "files" | "folders",
  mode: IDBTransactionMode,
  work: (store: IDBObjectStore) => T,
): Promise<T> {
  try {
    const transaction = (await connect()).transaction(table, mode, { durability: "strict" });
    return await new Promise<T>((resolve, reject) => {
      transaction.onabort = () => reject(transaction.error);
      try {
        const result = work(transaction.objectStore(table));
        transaction.oncomplete = () => resolve(result);
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    });
  } catch (error) {
    connection = undefined;
    throw error;
  }
}

export async function readFolders(): Promise<StoredFolder[]> {
  return (await transact("folders", "readonly", (store) => store.getAll())).result;
}

/** With no `folder`, it forgets the one at `path`. */
export async function writeFolder(path: string, folder?: StoredFolder): Promise<void> {
  await transact("folders", "readwrite", (store) => (folder ? store.put(folder) : store.delete(path)));
}

export async function readLastChange(): Promise<string> {
  return (await transact("files", "readonly", (store) => store.get(LAST_CHANGE))).result?.stamp ?? "";
}

/** With no `paths`, all of them. */
export async function readFiles(paths?: string[]): Promise<StoredFile[]> {
  const requests = await transact(
    "files",
    "readonly",
    (store) => paths?.map((path) => store.get(path)) ?? [store.getAll()],
  );
  return requests.flatMap(({ result }) => result ?? []).filter(({ path }) => path !== LAST_CHANGE);
}

/** Makes `stamp` the last change, and returns the one before it. */
export async function writeFiles(puts: StoredFile[], deletes: string[], stamp: string): Promise<string> {
  const before = await transact("files", "readwrite", (store) => {
    const request = store.get(LAST_CHANGE);
    for (const path of deletes) store.delete(path);
    for (const record of [...puts, { path: LAST_CHANGE, stamp }]) store.put(record);
    return request;
  });
  return before.result?.stamp ?? "";
}
