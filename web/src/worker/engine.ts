/** The C code, compiled to WebAssembly. */
import createModule from "agevm-wasm";
import type { EngineEvent } from "../protocol";
import { convertText, findCharset } from "./charset";
import { Disk } from "./disk";
import { Store } from "./store";

/** The other side of src/platform/web/worker.h. The pixels and samples last only until the call returns. */
export interface Output {
  post(event: EngineEvent): void;
  play(samples: Int16Array): void;
  show(image: ImageData): void;
  draw(band: ImageData, x: number, y: number, columns: number, rows: number, frameHeight: number): void;
}

type Value = number | string | boolean | null;

export interface Engine {
  disk: Disk;
  store: Store;
  start(language: string): void;
  /** Call age_web_NAME and age_app_NAME. */
  web(name: string, ...values: Value[]): number;
  app(name: string, ...values: Value[]): number;
}

export async function loadEngine(output: Output): Promise<Engine> {
  const host = {
    ...output,
    findCharset,
    convertText,
    lockFolder: (path: string): boolean => store.lockFolder(path),
    unlockFolder: (path: string): void => store.unlockFolder(path),
  };
  const module = await createModule({ host, locateFile: () => ASSETS.wasm });
  const disk = new Disk(module.FS);
  const store = new Store(disk);
  const call = (name: string, values: Value[]): number =>
    module.ccall(
      name,
      "number",
      values.map((value) => (typeof value === "string" ? "string" : "number")),
      values,
    );
  let web = 0;
  return {
    disk,
    store,
    start(language) {
      web = call("age_web_new", [language]);
    },
    web: (name, ...values) => call(`age_web_${name}`, [web, ...values]),
    app: (name, ...values) => call(`age_app_${name}`, [call("age_web_app", [web]), ...values]),
  };
}
