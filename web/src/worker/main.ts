/** The worker runs the engine. It does one thing at a time: a request of the page, or a step of the game. */
import type { EngineEvent, Request } from "../protocol";
import { placeAssets } from "./assets";
import { zipFolder } from "./backup";
import { type Engine, loadEngine } from "./engine";
import { discardUnused, prepareGame, restoreBackup, takeChoice, takeFoundGame } from "./library";
import { post } from "./post";
import { DATA } from "./store";

const FRAME_MS = 16;

let engine: Engine;
let screen: OffscreenCanvasRenderingContext2D | null;
let lastImage: ImageData | undefined;
let playing = false;
let menuIsOpen = true;
let storageState = "working";
let queue = Promise.resolve();
let hasCrashed = false;
let cancelStep = (): void => {};

function enqueue(work: () => Promise<void>): void {
  queue = queue.then(async () => {
    try {
      if (!hasCrashed) await work();
    } catch (error) {
      // The plain Errors are our own, and are sentences for the player. After any other, C's state is unknown.
      hasCrashed = !engine || ((error as Error).name !== "Error" && !(error instanceof DOMException));
      if (hasCrashed) await engine?.store.push(true); // a recording of the crash
      post({ kind: hasCrashed ? "crash" : "problem", text: (error as Error).message ?? String(error) });
    }
  });
}

function show(image: ImageData): void {
  lastImage = new ImageData(image.data.slice(), image.width);
}

function draw(band: ImageData, x: number, y: number, columns: number, rows: number, height: number): void {
  if (!screen) return;
  const { width } = band;
  if (screen.canvas.width !== width || screen.canvas.height !== height) Object.assign(screen.canvas, { width, height });
  screen.putImageData(band, x, y, 0, 0, columns, rows);
}

function takeImage(): ImageData | undefined {
  const image = lastImage;
  lastImage = undefined;
  return image;
}

async function offerDownload(path: string): Promise<void> {
  const { disk } = engine;
  const name = path.slice(path.lastIndexOf("/") + 1);
  const node = disk.fs.analyzePath(path).object;
  if (node && !disk.fs.isDir(node.mode)) post({ kind: "download", name, file: disk.blobOf(path, node) });
  else post({ kind: "download", name: `${name}.zip`, file: await zipFolder(disk, path) });
}

/** C is in the middle of a call, so whatever calls it again has to wait its turn. */
function hear(event: EngineEvent): void {
  if (event.kind === "view") playing = event.playing;
  if (event.kind === "menu") menuIsOpen = event.menu !== null;
  if (event.kind === "prepare") act(() => prepareGame(engine, event.text));
  else if (event.kind === "written") enqueue(() => offerDownload(event.text));
  else if (event.kind === "cursor" || event.kind === "border") post({ ...event, image: takeImage() });
  else post(event);
}

/** Steps the game, stores what it has saved, and only then shows the result. */
async function step(): Promise<void> {
  cancelStep();
  engine.web("step");
  await engine.store.push();
  const { failure } = engine.store;
  const state = !failure ? "working" : failure.name === "QuotaExceededError" ? "full" : "refused";
  if (state !== storageState) post({ kind: "storage", state });
  storageState = state;

  const idle = engine.web("present");
  if (playing && !menuIsOpen && idle <= FRAME_MS) {
    // The screen's refresh sets the pace. It stops in a window that is covered, where the timer takes over.
    const request = requestAnimationFrame(stepSoon);
    const timer = setTimeout(stepSoon, 2 * FRAME_MS);
    cancelStep = () => {
      cancelAnimationFrame(request);
      clearTimeout(timer);
    };
  } else {
    const timer = setTimeout(stepSoon, idle);
    cancelStep = () => clearTimeout(timer);
  }
}

let stepIsQueued = false;

function stepSoon(): void {
  if (stepIsQueued) return;
  stepIsQueued = true;
  enqueue(() => {
    stepIsQueued = false;
    return step();
  });
}

function act(work: () => Promise<void>): void {
  enqueue(() => work().finally(stepSoon));
}

async function handle(request: Request): Promise<void> {
  switch (request.kind) {
    case "start":
      screen = request.canvas.getContext("2d", { alpha: false });
      // A browser may take a canvas's pixels away, as a phone does in the background.
      request.canvas.addEventListener("contextrestored", () => act(async () => void engine.web("forget_shown")));
      engine = await loadEngine({
        post: hear,
        show,
        draw,
        play: (samples) => post({ kind: "sound", samples: samples.slice() }),
      });
      placeAssets(engine.disk);
      return engine.store.exclusively(async () => {
        await discardUnused(engine);
        engine.start(request.language);
      });
    case "app":
    case "web": {
      const isLate = (): boolean => "menu" in request && request.menu !== engine.web("menu_id");
      const call = (): void => void (isLate() || engine[request.kind](request.name, ...request.values));
      // In a menu any input may start a game, or change the settings that tabs share.
      return menuIsOpen ? engine.store.exclusively(call) : call();
    }
    case "demo":
      return engine.store.exclusively(() => void engine.app("open", "/demo"));
    case "chosen":
      return takeChoice(engine, request.purpose, request.choice, request.asked);
    case "found":
      return takeFoundGame(engine, request.path, request.choice);
    case "restore":
      return restoreBackup(engine, request.file, true);
    case "store":
      return engine.store.push(true);
    case "export": {
      const file = await engine.store.exclusively(() => zipFolder(engine.disk, DATA));
      return post({ kind: "download", name: `agevm-saves-${new Date().toISOString().slice(0, 10)}.zip`, file });
    }
    case "echo":
      stepSoon();
      return enqueue(async () => post(request));
    case "picture": {
      engine.web("send_picture", request.picture);
      const image = takeImage();
      if (image) post({ kind: "picture", picture: request.picture, image });
    }
  }
}

addEventListener("message", (event: MessageEvent<Request>) => act(() => handle(event.data)));
