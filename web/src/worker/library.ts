/** What becomes of the files that a player chooses, and of the games that the library wants to read. */
import type { Choice, Purpose } from "../protocol";
import { loadAssets } from "./assets";
import { isBackup, restore } from "./backup";
import type { Engine } from "./engine";
import { forgetFolders, mount, readChoice, recall } from "./folders";
import { post } from "./post";
import { DATA } from "./store";

const USUAL_FONT = "/fonts/gothic";

/** Patches and fonts are copied into the data folder, since a game needs them on every visit. */
const PLACES = {
  game: "/games",
  patch: `${DATA}/patches`,
  font: `${DATA}/fonts`,
  saves: "/chosen",
  recording: "/chosen",
};

export async function restoreBackup({ disk, store }: Engine, file: Blob, replace: boolean): Promise<void> {
  const names = await store.exclusively(() => restore(disk, store, file, replace));
  if (names.length > 0) post({ kind: "conflict", file, names });
  else if (!store.failure) post({ kind: "done", text: "The saves have been imported." });
}

/** Gives the path of what was chosen: a folder, or a file that came alone. */
async function place({ disk }: Engine, purpose: keyof typeof PLACES, choice: Choice): Promise<string> {
  const [name, file] = (choice.folder === "" && choice.files.length === 1 && choice.files[0]) || [];
  // The engine reads a patch's ZIP itself, as it does on the desktop.
  if (file && purpose !== "game" && (purpose === "patch" || !/\.zip$/i.test(file.name))) {
    disk.placeBlob(`${PLACES[purpose]}/${name}`, file, file.lastModified);
    return `${PLACES[purpose]}/${name}`;
  }
  const folder = await readChoice(choice, purpose === "game");
  await mount(disk, `${PLACES[purpose]}/${folder.name}`, folder);
  return `${PLACES[purpose]}/${folder.name}`;
}

/** `asked` is whether the app is waiting for the answer, which it then gets whatever goes wrong. */
export async function takeChoice(
  engine: Engine,
  purpose: Purpose,
  choice: Choice | null,
  asked: boolean,
): Promise<void> {
  const only = choice?.files.length === 1 ? choice.files[0]?.[1] : undefined;
  let path: string | null = null;
  try {
    if (purpose === "backup" || (only && (await isBackup(only)))) {
      if (only) await restoreBackup(engine, only, false);
    } else if (choice) {
      path = await place(engine, purpose, choice);
    }
  } finally {
    await engine.store.exclusively(() => {
      if (asked) engine.app("picked", path);
      else if (path) engine.app("open", path);
    });
  }
}

/** Does what a game needs before it can be read, and tells the app how that went. */
async function finishPreparing(engine: Engine, work: () => Promise<unknown>): Promise<void> {
  const problem = await work().then(
    () => null,
    (error: Error) => error.message,
  );
  await engine.store.exclusively(() => engine.app("prepared", problem));
}

export async function prepareGame(engine: Engine, path: string): Promise<void> {
  if (path === "/demo") await finishPreparing(engine, () => loadAssets("Loading the demo…", "/demo/", USUAL_FONT));
  else if (!engine.disk.files(path).next().done)
    await finishPreparing(engine, () => loadAssets("Loading a font…", USUAL_FONT));
  else post({ kind: "find", path, handle: await recall(path) });
}

/** The player may choose the game's own folder where it was one above it before, or another folder altogether. */
export async function takeFoundGame(engine: Engine, path: string, choice: Choice | null): Promise<void> {
  let elsewhere = "";
  await finishPreparing(engine, async () => {
    const folder = choice && (await readChoice(choice, true));
    const names = path.split("/");
    const depth = names.lastIndexOf(folder?.name ?? "");
    if (folder && depth < 2) elsewhere = `${PLACES.game}/${folder.name}`;
    if (folder) await mount(engine.disk, elsewhere || names.slice(0, depth + 1).join("/"), folder);
    if (folder) await loadAssets("Loading a font…", USUAL_FONT);
  });
  if (elsewhere) await engine.store.exclusively(() => engine.app("open", elsewhere));
  else if (!choice) await engine.store.exclusively(() => engine.app("back"));
}

/** Frees the room of the games, patches and fonts that the player has removed, which the settings no longer name. */
export async function discardUnused({ disk, store }: Engine): Promise<void> {
  const file = `${DATA}/agevm.ini`;
  if (store.failure || !disk.fs.analyzePath(file).object) return;
  const settings = new TextDecoder().decode(disk.fs.readFile(file));
  const isNamed = (path: string): boolean => settings.includes(path);
  for (const folder of [PLACES.patch, PLACES.font]) {
    disk.fs.mkdirTree(folder);
    for (const path of disk.children(folder)) if (!isNamed(path)) disk.remove(path);
  }
  await forgetFolders(isNamed).catch(() => {});
}
