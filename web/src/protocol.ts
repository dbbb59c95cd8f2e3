/** The messages between the page and the worker. Those that begin in C are made in src/web/. */

/** Functions of app/app.h, without `age_app_` and their first parameter. */
export interface AppCalls {
  activate: [item: number];
  set_value: [item: number, value: number];
  set_text: [item: number, text: string];
  focus: [item: number];
  back: [];
  press: [trigger: number, down: boolean];
  turn_wheel: [right: number, up: number];
  connect_pad: [connected: boolean];
  tilt: [axis: number, value: number];
  set_focused: [focused: boolean];
  set_hidden: [hidden: boolean];
  set_fullscreen: [fullscreen: boolean];
}

/** Functions of src/web/internal.h, without `age_web_` and their first parameter. */
export interface WebCalls {
  key: [code: string, modifiers: number, down: boolean];
  point: [x: number, y: number];
  touch: [phase: number, finger: number, x: number, y: number];
  resize: [width: number, height: number];
  command: [name: string];
}

/** What files are chosen for. The first five are AgePickKind's. */
export type Purpose = "game" | "patch" | "font" | "saves" | "recording" | "backup";

/** Files that the player has chosen. `folder` is the name of the folder that they came as, or "". */
export interface Choice {
  folder: string;
  files: [path: string, file: File][];
  /** The folder itself, where the browser lets us keep it. With no `files`, the worker lists it. */
  handle?: FileSystemDirectoryHandle | undefined;
}

export type Request =
  | { kind: "start"; canvas: OffscreenCanvas; language: string }
  /** With `menu`, it is dropped if the menu of that id has closed in the meantime, as on a double click. */
  | { kind: "app"; name: keyof AppCalls; values: (number | string | boolean)[]; menu?: number | undefined }
  | { kind: "web"; name: keyof WebCalls; values: (number | string | boolean)[] }
  | { kind: "demo" | "export" | "store" }
  /** Is sent back once all that came before it has been done and shown. */
  | { kind: "echo" }
  /** `asked` is for an answer to a "pick" event. A null choice was cancelled. */
  | { kind: "chosen"; purpose: Purpose; choice: Choice | null; asked: boolean }
  | { kind: "found"; path: string; choice: Choice | null }
  | { kind: "restore"; file: Blob }
  | { kind: "picture"; picture: string };

/** An AgeMenuItem: see app/menu.h. */
export interface Item {
  kind:
    | "heading"
    | "paragraph"
    | "progress"
    | "picture"
    | "button"
    | "link"
    | "toggle"
    | "slider"
    | "choice"
    | "field"
    | "card"
    | "quote";
  label: string;
  detail: string;
  text: string;
  value: number;
  limit: number;
  choices: string[];
  picture: string;
  disabled: boolean;
  primary: boolean;
  warning: boolean;
  beside: boolean;
}

export interface Menu {
  name: string;
  id: number;
  isDialog: boolean;
  /** It is a page, or a dialog that lies over one. */
  hasPage: boolean;
  isWide: boolean;
  isModal: boolean;
  title: string;
  back: string;
  items: Item[];
  focus: number;
  capturesInput: boolean;
}

export interface View {
  kind: "view";
  playing: boolean;
  title: string;
  notice: string;
  language: string;
  canvas: [number, number];
  wholePixels: boolean;
  fullscreen: boolean;
  recording: boolean;
  replaying: boolean;
  pointer: [number, number] | null;
  switches: Record<string, boolean>;
}

export interface Page {
  speaker: string;
  text: string;
}

/** What C sends. The worker deals with some of it, and passes the rest on to the page. */
export type EngineEvent =
  | View
  | { kind: "menu"; menu: Menu | null }
  | { kind: "pages"; pages: Page[] }
  | { kind: "navigate"; navigation: number }
  | { kind: "cursor"; x: number; y: number; image?: ImageData | undefined }
  | { kind: "border"; color: string; image?: ImageData | undefined }
  | { kind: "pick"; text: Purpose }
  | { kind: "copy" | "problem" | "prepare" | "written" | "log"; text: string };

export type WorkerEvent =
  | EngineEvent
  | { kind: "echo" }
  | { kind: "sound"; samples: Int16Array }
  | { kind: "picture"; picture: string; image: ImageData }
  /** Slow work, with how much of it is done if that is known. An empty text ends it. */
  | { kind: "progress"; text: string; fraction?: number }
  | { kind: "download"; name: string; file: Blob }
  /** A game of the library is wanted, and only the player can open its folder. */
  | { kind: "find"; path: string; handle: FileSystemDirectoryHandle | undefined }
  /** Restoring this backup would replace files. A "restore" request goes ahead. */
  | { kind: "conflict"; file: Blob; names: string[] }
  | { kind: "storage"; state: "working" | "full" | "refused" }
  | { kind: "done" | "crash"; text: string };

/** The site's files, whose names hold a hash of their content. tools/build.ts fills this in. */
export interface Assets {
  worker: string;
  wasm: string;
  /** What is fetched only when it is needed, by its path in the worker's file system. */
  files: Record<string, { url: string; size: number }>;
}
