/** The page. It starts the worker, shows what the worker describes, and gives its own buttons their jobs. */
import type { WorkerEvent } from "../protocol";
import { choose, findAgain } from "./choosing";
import { byId, download, icon } from "./dom";
import { app, hearEcho, send, web, worker } from "./engine";
import { followHistory } from "./history";
import { rightClick, toggleHover } from "./input";
import { showPicture } from "./items";
import { goBack, showMenu } from "./menu";
import { ask, showProgress, showStorage, tell } from "./messages";
import { NAVIGATIONS, navigate } from "./navigation";
import { completeCache, install, keepStorage, update } from "./offline";
import { play, wakeSpeaker } from "./speaker";
import { showBorder, showCursor, showPages, showTextPanel, showView } from "./stage";
import { say, setLanguage } from "./wording";

const MAX_NAMES_SHOWN = 5;

const JOBS: Record<string, (button: HTMLElement) => void> = {
  demo: () => send({ kind: "demo" }),
  open: () => choose("game", false),
  import: () => choose("backup", false),
  export: () => send({ kind: "export" }),
  store: () => send({ kind: "store" }),
  back: goBack,
  "right-click": rightClick,
  "wheel-up": () => app("turn_wheel", 0, 1),
  "wheel-down": () => app("turn_wheel", 0, -1),
  hover: (button) => button.setAttribute("aria-pressed", String(toggleHover())),
  text: () => showTextPanel(),
  install,
  update,
};

function confirmRestore(file: Blob, names: string[]): void {
  const list = [...names.slice(0, MAX_NAMES_SHOWN), ...(names.length > MAX_NAMES_SHOWN ? ["…"] : [])].join("\n");
  const text = say(
    "This browser has other saves of the same names. They are set aside, and later exports include them.",
  );
  ask(
    "Replace saves?",
    `${text}\n\n${list}`,
    { label: "Replace", act: () => send({ kind: "restore", file }) },
    { label: "Cancel" },
  );
}

function crash(cause: string): void {
  showProgress("");
  byId("busy").hidden = true;
  const text = say("What you had saved is safe. agevm needs Chrome 111, Firefox 121, Safari 17.2 or later.");
  ask("agevm has stopped", `${text}\n\n${cause}`, { label: "Reload", act: () => location.reload() });
}

let wasPlaying = false;

function hear(event: WorkerEvent): unknown {
  switch (event.kind) {
    case "sound":
      return play(event.samples);
    case "view":
      if (event.playing && !wasPlaying) {
        keepStorage();
        completeCache();
      }
      wasPlaying = event.playing;
      setLanguage(event.language);
      return showView(event);
    case "menu":
      followHistory(event.menu?.name === "library");
      return showMenu(event.menu);
    case "pages":
      return showPages(event.pages);
    case "picture":
      return showPicture(event.picture, event.image);
    case "cursor":
      return showCursor(event.image, event.x, event.y);
    case "border":
      return showBorder(event.color, event.image);
    case "echo":
      return hearEcho();
    case "navigate":
      return navigate(NAVIGATIONS[event.navigation] ?? "");
    case "copy":
      return navigator.clipboard.writeText(event.text).catch(() => {});
    case "pick":
      return choose(event.text, true);
    case "find":
      return findAgain(event.path, event.handle);
    case "conflict":
      return confirmRestore(event.file, event.names);
    case "download":
      return download(event.name, event.file);
    case "progress":
      return showProgress(event.text, event.fraction);
    case "storage":
      return showStorage(event.state);
    case "done":
      return tell("Done", event.text);
    case "problem":
      return tell("That did not work", event.text);
    case "crash":
      return crash(event.text);
    default:
      return console.info(event.text);
  }
}

setLanguage(navigator.language.startsWith("ja") ? "ja" : "en");
for (const element of document.querySelectorAll<HTMLElement>("[data-icon]"))
  element.prepend(icon(element.dataset.icon ?? ""));
for (const type of ["pointerup", "keydown", "click"]) addEventListener(type, wakeSpeaker, { capture: true });
addEventListener("click", (event) => {
  const button = (event.target as Element).closest<HTMLElement>("[data-do], [data-command]");
  if (button?.dataset.command) web("command", button.dataset.command);
  else if (button) JOBS[button.dataset.do ?? ""]?.(button);
});
// A click on the toolbar leaves the keys with the game.
byId("toolbar").addEventListener("mousedown", (event) => event.preventDefault());

worker.onmessage = (event) => hear(event.data);
worker.onerror = (event) => crash(event.message ?? "");
try {
  if (!isSecureContext) throw new Error(say("This page has to be opened through https:// or localhost."));
  const canvas = byId<HTMLCanvasElement>("screen").transferControlToOffscreen();
  send({ kind: "start", canvas, language: navigator.language }, canvas);
} catch (error) {
  crash((error as Error).message);
}
