/** Passes keys, the mouse, fingers and gamepads to the app, which knows what they are bound to. */
import { byId } from "./dom";
import { app, web } from "./engine";
import { openMenu } from "./menu";
import { openQuestion } from "./messages";
import { NAVIGATIONS, navigate } from "./navigation";
import { pointOf, showPointer } from "./stage";

// From app/triggers.h and model/action.h.
const MOUSE = 0x100;
const PAD = MOUSE + 7;
const PAD_BUTTONS = 16;
const WITH_ALT = 0x1000;
const WITH_SHIFT = 0x2000;
const AXIS_LIMIT = 32767;
const TOUCH_PHASES: Record<string, number> = { pointerdown: 0, pointermove: 1, pointerup: 2, pointercancel: 2 };

const NOTCH_PIXELS = 50;
const stage = byId("stage");
const isCapturing = (): boolean => openMenu()?.capturesInput ?? false;

/* ---- Keys ---- */

function sendKey(event: KeyboardEvent): void {
  web("key", event.code, (event.altKey ? WITH_ALT : 0) | (event.shiftKey ? WITH_SHIFT : 0), event.type === "keydown");
}

/** Shift+Tab leads out of the game, to the toolbar. */
function belongsToBrowser(event: KeyboardEvent): boolean {
  const isShortcut = (event.ctrlKey && /^(Key|Digit|Minus|Equal|Tab|Page)/.test(event.code)) || event.metaKey;
  return isShortcut || event.code === "F11" || event.code === "F12" || (event.code === "Tab" && event.shiftKey);
}

function handleMenuKey(event: KeyboardEvent): void {
  const isTyping = (event.target as Element).matches('input[type="text"]') && !/Up|Down/.test(event.key);
  const appKeys = byId("game").hidden ? /^(Escape|F10)$/ : /^(Escape|F10|F\d)$/; // F5 must not reload a game away
  if (event.isComposing) return;
  if (event.repeat && /^(Enter| )$/.test(event.key) && !isTyping) {
    event.preventDefault(); // a key that was held to hurry the game must not answer a question
  } else if (NAVIGATIONS.includes(event.key) && !isTyping && !event.altKey) {
    event.preventDefault();
    navigate(event.key);
  } else if (appKeys.test(event.key) || (event.altKey && event.key === "Enter")) {
    event.preventDefault();
    if (!openQuestion()) sendKey(event);
    else if (event.key === "Escape") openQuestion()?.close();
  }
}

addEventListener("keydown", (event) => {
  const isOnGame = event.target === byId("screen") || event.target === document.body;
  if (openQuestion() || (openMenu() && !isCapturing())) {
    handleMenuKey(event);
  } else if (isCapturing() || (isOnGame && !byId("game").hidden && !belongsToBrowser(event))) {
    event.preventDefault();
    sendKey(event);
  } else if (event.key === "Escape") {
    byId("screen").focus();
  } else if (isOnGame && event.code === "Tab" && !byId("game").hidden) {
    event.preventDefault();
    byId("toolbar").querySelector("button")?.focus();
  }
});
addEventListener("keyup", sendKey);

/* ---- The mouse and fingers ---- */

let hovers = false;

/** While it is on, a finger moves the pointer and presses nothing. */
export function toggleHover(): boolean {
  hovers = !hovers;
  showPointer(null);
  return hovers;
}

export function rightClick(): void {
  app("press", MOUSE + 2, true);
  app("press", MOUSE + 2, false);
}

function handlePointer(event: PointerEvent): void {
  const point = pointOf(event);
  const isFinger = event.pointerType === "touch";
  if (event.type === "pointerdown") stage.setPointerCapture(event.pointerId);
  if (isFinger && !hovers) web("touch", TOUCH_PHASES[event.type] ?? 1, event.pointerId, ...point);
  else if (event.type !== "pointercancel") web("point", ...point);
  if (isFinger && hovers) showPointer(point);
}

for (const type of Object.keys(TOUCH_PHASES)) stage.addEventListener(type as "pointerdown", handlePointer);
// Without this a tap is followed by mouse events, and by a click on any menu that it has opened.
stage.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
addEventListener("pointerdown", (event) => event.pointerType === "touch" && document.body.classList.add("touch"));
document.body.classList.toggle("touch", matchMedia("(pointer: coarse)").matches);

const takesMouse = (event: Event): boolean => {
  const target = event.target as Element;
  return stage.contains(target) || (isCapturing() && !target.closest("button"));
};

addEventListener("mousedown", (event) => {
  if (!takesMouse(event)) return;
  event.preventDefault();
  byId("screen").focus();
  app("press", MOUSE + event.button, true);
});
addEventListener("mouseup", (event) => {
  if (takesMouse(event)) event.preventDefault(); // the side buttons would leave the page
  app("press", MOUSE + event.button, false);
});
addEventListener("contextmenu", (event) => takesMouse(event) && event.preventDefault());

/** A wheel's notch is one large step, and a touchpad gives many small ones. */
const travel = { x: 0, y: 0 };
function notchesOf(axis: "x" | "y", delta: number): number {
  travel[axis] = Math.sign(delta) === Math.sign(travel[axis]) ? travel[axis] + delta : delta;
  if (Math.abs(travel[axis]) < NOTCH_PIXELS) return 0;
  travel[axis] = 0;
  return Math.sign(delta);
}

function handleWheel(event: WheelEvent): void {
  if (!takesMouse(event)) return;
  event.preventDefault();
  const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : NOTCH_PIXELS;
  const [right, down] = [notchesOf("x", event.deltaX * unit), notchesOf("y", event.deltaY * unit)];
  if (right || down) app("turn_wheel", right, -down);
}
addEventListener("wheel", handleWheel, { passive: false });

/* ---- Gamepads, which can only be polled ---- */

let held: boolean[] = [];
let tilts: number[] = [];
let isPolling = false;

function pollPad(): void {
  const pad = navigator.getGamepads().find((candidate) => candidate?.connected);
  if (isPolling !== Boolean(pad)) app("connect_pad", Boolean(pad));
  isPolling = Boolean(pad);
  const buttons = Array.from({ length: PAD_BUTTONS }, (_, index) => pad?.buttons[index]?.pressed ?? false);
  const axes = [0, 1, 2, 3].map((index) => Math.round((pad?.axes[index] ?? 0) * 64) / 64);
  buttons.forEach((isDown, index) => {
    if (isDown === (held[index] ?? false)) return;
    if (isDown && index === 1 && openQuestion()) openQuestion()?.close();
    else app("press", PAD + index, isDown);
  });
  axes.forEach((tilt, axis) => {
    if (tilt !== (tilts[axis] ?? 0)) app("tilt", axis, Math.round(tilt * AXIS_LIMIT));
  });
  [held, tilts] = [buttons, axes];
  if (pad) requestAnimationFrame(pollPad);
}
addEventListener("gamepadconnected", () => isPolling || pollPad());

/* ---- The window ---- */

addEventListener("focus", () => app("set_focused", true));
addEventListener("blur", () => app("set_focused", false));
document.addEventListener("visibilitychange", () => app("set_hidden", document.hidden));
