/** Getting files from the player: through a chooser, by a drop, or from a folder that the browser has remembered. */
import type { Choice, Purpose } from "../protocol";
import { byId } from "./dom";
import { send } from "./engine";
import { openMenu } from "./menu";
import { type Answer, ask, showProgress, tell } from "./messages";
import { say } from "./wording";

/** Only Chromium has these. */
declare global {
  interface Window {
    showDirectoryPicker?(options: { id: string }): Promise<FileSystemDirectoryHandle>;
  }
  interface FileSystemHandle {
    queryPermission?(): Promise<PermissionState>;
    requestPermission?(): Promise<PermissionState>;
  }
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
  }
}

type Receiver = (choice: Choice | null) => void;

const SLICE_MS = 50;

const folderInput = byId<HTMLInputElement>("folder-input");
const fileInput = byId<HTMLInputElement>("file-input");

/** The menus that take something other than a game. */
const DROP_PURPOSES: Record<string, Purpose> = { patches: "patch", recordings: "recording" };

/** For files that nobody has asked for. */
const openUnasked: Receiver = (choice) =>
  send({ kind: "chosen", purpose: DROP_PURPOSES[openMenu()?.name ?? ""] ?? "game", choice, asked: false });
let receiver = openUnasked;

/** The first use of each file waits for the disk. Sending thousands to the worker at once would freeze the page. */
async function examine({ files }: Choice): Promise<void> {
  let restAt = performance.now() + SLICE_MS;
  for (const [index, [, file]] of files.entries()) {
    void file.size;
    if (performance.now() < restAt) continue;
    showProgress("Reading the files…", index / files.length);
    await new Promise((resume) => setTimeout(resume));
    restAt = performance.now() + SLICE_MS;
  }
}

async function deliver(choice: Choice | null): Promise<void> {
  const current = receiver;
  receiver = openUnasked;
  if (choice) await examine(choice);
  current(choice);
  showProgress("");
}

for (const input of [folderInput, fileInput]) {
  input.addEventListener("cancel", () => deliver(null));
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    const folder = files[0]?.webkitRelativePath.split("/")[0] ?? "";
    input.value = "";
    deliver({
      folder,
      files: files.map((file) => [file.webkitRelativePath.slice(folder.length + 1) || file.name, file]),
    });
  });
}

function openInput(input: HTMLInputElement, to: Receiver, accept = "", multiple = true): void {
  receiver = to;
  Object.assign(input, { accept, multiple }).click();
}

/** Every way to choose a folder that this browser has, and a way to cancel. */
function folderAnswers(purpose: Purpose, to: Receiver): Answer[] {
  const keep = (): unknown =>
    window.showDirectoryPicker?.({ id: purpose }).then(
      (handle) => to({ folder: handle.name, files: [], handle }),
      () => to(null),
    );
  const once = (): void => openInput(folderInput, to);
  const folder: Answer[] =
    window.showDirectoryPicker && purpose === "game"
      ? [
          { label: "Choose the folder", detail: "It is remembered for your next visit.", act: keep },
          {
            label: "Choose the folder for this visit",
            detail: "For places that the browser protects, such as Program Files.",
            act: once,
          },
        ]
      : [
          {
            label: "Choose the folder",
            detail: "The browser may say “upload”, but nothing leaves this device.",
            act: once,
          },
        ];
  return [
    ...folder,
    { label: "Choose files or a ZIP", act: () => openInput(fileInput, to) },
    { label: "Cancel", act: () => to(null) },
  ];
}

const PROMPTS: Partial<Record<Purpose, [title: string, text: string]>> = {
  game: [
    "Open your game",
    "Choose the folder that the game is installed in. It holds SYS4INI.BIN and files such as DATA1.ALF.",
  ],
  patch: ["Add a patch", "Choose the patch's folder, ZIP or .fanpatch file. A copy is kept in this browser."],
  recording: ["Play a recording", "Choose a recording's ZIP or folder, or an input file."],
  saves: ["Import the original's saves", "Choose the folder that holds SAVE.DAT and the other saves."],
};

/** `asked` is whether the app is waiting for the answer. */
export function choose(purpose: Purpose, asked: boolean): void {
  const to: Receiver = (choice) => send({ kind: "chosen", purpose, choice, asked });
  const prompt = PROMPTS[purpose];
  const chooseFile = (): void => openInput(fileInput, to, purpose === "backup" ? ".zip" : "", false);
  if (prompt) ask(...prompt, ...folderAnswers(purpose, to));
  else if (!asked) chooseFile();
  else
    ask(
      "Choose a font",
      "A TrueType or OpenType file. A copy is kept in this browser.",
      { label: "Choose the file", act: chooseFile },
      { label: "Cancel", act: () => to(null) },
    );
}

async function isReadable(handle: FileSystemDirectoryHandle): Promise<boolean> {
  try {
    const state = (await handle.queryPermission?.()) ?? "granted";
    if (state !== "granted" && (await handle.requestPermission?.()) !== "granted") return false;
    return !(await handle.keys().next()).done;
  } catch {
    return false; // it has moved, or the click that asked for it is too long ago
  }
}

export async function findAgain(path: string, handle: FileSystemDirectoryHandle | undefined): Promise<void> {
  const to: Receiver = (choice) => send({ kind: "found", path, choice });
  if (handle && (await isReadable(handle))) return to({ folder: handle.name, files: [], handle });
  const text = say("The browser needs you to choose this game's folder again. Your saves are still here.");
  ask("Open your game", `${text}\n\n${path.slice("/games/".length)}`, ...folderAnswers("game", to));
}

/* ---- Drops ---- */

async function listEntry(entry: FileSystemEntry, path: string): Promise<Choice["files"]> {
  if (entry.isFile)
    return [[path, await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))]];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const parts: Promise<Choice["files"]>[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return (await Promise.all(parts)).flat();
    parts.push(...batch.map((inner) => listEntry(inner, path ? `${path}/${inner.name}` : inner.name).catch(() => [])));
  }
}

/** All of `transfer` has to be taken before the first await, when the browser empties it. */
async function readDrop(transfer: DataTransfer): Promise<Choice> {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const entries = items.flatMap((item) => item.webkitGetAsEntry() ?? []);
  const [first] = entries;
  if (!entries.some((entry) => entry.isDirectory))
    return { folder: "", files: [...transfer.files].map((file) => [file.name, file]) };
  if (!first || entries.length > 1)
    return { folder: "", files: (await Promise.all(entries.map((entry) => listEntry(entry, entry.name)))).flat() };
  const handle = items[0]?.getAsFileSystemHandle?.().catch(() => null);
  return {
    folder: first.name,
    files: await listEntry(first, ""),
    handle: ((await handle) ?? undefined) as Choice["handle"],
  };
}

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  byId("drop").hidden = false;
});
addEventListener("dragleave", (event) => {
  if (!event.relatedTarget) byId("drop").hidden = true;
});
addEventListener("drop", async (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  byId("drop").hidden = true;
  byId<HTMLDialogElement>("question").close();
  showProgress("Reading the files…");
  receiver = openUnasked;
  const choice = await readDrop(event.dataTransfer).catch(() => null);
  await deliver(choice);
  if (!choice) tell("Open your game", "The browser could not read what was dropped. Use “Open your game…” instead.");
});
