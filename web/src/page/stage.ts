/** The game's picture, its toolbar, and its text. */
import type { Page, View } from "../protocol";
import { byId, draw, make, setText } from "./dom";
import { app, web } from "./engine";

/** To draw a game that is this wide any larger costs a phone over 100 MB, and shows little more. */
const SHARP_ON_A_PHONE = 1024;

const stage = byId("stage");
const screen = byId<HTMLCanvasElement>("screen");
const text = byId("text");
let view: View | undefined;

/** Where a pointer is, in the game's own pixels. */
export function pointOf({ clientX, clientY }: MouseEvent): [number, number] {
  const [width, height] = view?.canvas ?? [0, 0];
  const box = screen.getBoundingClientRect();
  return [
    Math.floor(((clientX - box.left) * width) / box.width),
    Math.floor(((clientY - box.top) * height) / box.height),
  ];
}

function fitPicture(): void {
  if (!view?.playing) return;
  const [width, height] = view.canvas;
  const fitting = Math.min(stage.clientWidth / width, stage.clientHeight / height) * devicePixelRatio;
  const isWhole = view.wholePixels && fitting >= 1;
  const scale = isWhole ? Math.floor(fitting) : fitting;
  screen.style.width = `${(width * scale) / devicePixelRatio}px`;
  screen.style.height = `${(height * scale) / devicePixelRatio}px`;
  screen.style.imageRendering = isWhole ? "pixelated" : "auto";
  const drawn = width >= SHARP_ON_A_PHONE && matchMedia("(pointer: coarse)").matches ? Math.min(scale, 1) : scale;
  web("resize", Math.round(width * drawn), Math.round(height * drawn));
}

export function showPointer(point: [number, number] | null): void {
  const pointer = byId("pointer");
  pointer.hidden = point === null;
  if (!point || !view) return;
  pointer.style.left = `${screen.offsetLeft + (point[0] * screen.offsetWidth) / view.canvas[0]}px`;
  pointer.style.top = `${screen.offsetTop + (point[1] * screen.offsetHeight) / view.canvas[1]}px`;
}

function followFullscreen(wanted: boolean): void {
  if (wanted === (document.fullscreenElement !== null)) return;
  const change = async (): Promise<void> =>
    wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen();
  change().catch(() => app("set_fullscreen", !wanted));
}

let wakeLock: Promise<WakeLockSentinel | undefined> | undefined;

/** Nobody touches a phone while Auto reads on, and its screen would go dark. */
function keepAwake(): void {
  wakeLock?.then((held) => held?.release());
  const isWanted = !document.hidden && (view?.switches.auto || view?.replaying);
  wakeLock = isWanted ? navigator.wakeLock?.request().catch(() => undefined) : undefined;
}

export function showView(next: View): void {
  const before = view;
  view = next;
  document.title = next.playing ? `${next.title} · agevm` : "agevm";
  byId("game").hidden = !next.playing;
  byId("recording").hidden = !next.recording;
  byId("replaying").hidden = !next.replaying;
  setText(byId("notice"), next.notice);
  for (const [command, isOn] of Object.entries(next.switches)) {
    document.querySelector(`[data-command="${command}"]`)?.setAttribute("aria-pressed", String(isOn));
  }
  if (
    next.playing &&
    (`${before?.canvas}` !== `${next.canvas}` || before?.wholePixels !== next.wholePixels || !before.playing)
  ) {
    byId("game").style.setProperty("--aspect", String(next.canvas[0] / next.canvas[1]));
    fitPicture();
  }
  if (next.switches.auto !== before?.switches.auto || next.replaying !== before?.replaying) keepAwake();
  if (next.fullscreen !== (before?.fullscreen ?? false)) followFullscreen(next.fullscreen);
  if (`${next.pointer}` !== `${before?.pointer}`) showPointer(next.pointer);
}

export function showCursor(image: ImageData | undefined, x: number, y: number): void {
  screen.style.cursor = image ? `url(${draw(make("canvas"), image).toDataURL()}) ${x} ${y}, auto` : "";
}

export function showBorder(color: string, image: ImageData | undefined): void {
  const border = byId<HTMLCanvasElement>("border");
  stage.style.background = color;
  border.hidden = !image;
  if (image) draw(border, image);
}

export function showPages(pages: Page[]): void {
  const parts = ({ speaker, text }: Page): Node[] => [
    ...(speaker ? [make("b", "", speaker)] : []),
    make("span", "", text),
  ];
  const current = pages.at(-1);
  byId("backlog").replaceChildren(...pages.slice(0, -1).map((page) => make("li", "", ...parts(page))));
  byId("page").replaceChildren(...(current ? parts(current) : []));
  // The language picks the shapes of kanji, and a screen reader's voice.
  text.lang = pages.some((page) => /[\u3041-\u30fa]/.test(page.text)) ? "ja" : "";
  text.scrollTop = text.scrollHeight;
}

export function showTextPanel(isOpen = !byId("game").matches(".with-text")): void {
  byId("game").classList.toggle("with-text", isOpen);
  document.querySelector('[data-do="text"]')?.setAttribute("aria-pressed", String(isOpen));
  text.scrollTop = text.scrollHeight;
}

/** A phone that is held upright has room to spare below the picture. */
const upright = matchMedia("(orientation: portrait)");
upright.onchange = () => showTextPanel(upright.matches);
showTextPanel(upright.matches);

document.addEventListener("visibilitychange", keepAwake);
new ResizeObserver(fitPicture).observe(stage);
document.addEventListener("fullscreenchange", () => app("set_fullscreen", document.fullscreenElement !== null));
document.querySelector('[data-command="fullscreen"]')?.toggleAttribute("hidden", !document.fullscreenEnabled);
