/** What the tests and the benchmark share: the built site in a real browser, and games to give it. */
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from "@zip.js/zip.js";
import { type BrowserContext, chromium, type LaunchOptions, type Page } from "playwright-core";
import { serve } from "../tools/server";

export type { Page };

export const BUILD = resolve("../build");
export const SITE = join(BUILD, "web");
export const DEMO = join(BUILD, "demo");

/** No test waits for a time to pass. This only ends one that has failed, so it is long enough for any machine. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);

const top = mkdtempSync(join(tmpdir(), "agevm-web-"));
process.on("exit", () => rmSync(top, { recursive: true, force: true, maxRetries: 5 }));
export const scratch = (): string => mkdtempSync(join(top, "folder-"));

export function agevm(folder: string, ...words: string[]): string {
  return execFileSync(join(BUILD, "agevm"), words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
}

const GREEN_PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNg+M8AAAICAQB7CYF4AAAAAElFTkSuQmCC";

/** Packs tests/game, with another script if one is given, and returns its folder. */
export function packGame(script?: string, name = "ゲーム 中文"): string {
  const folder = scratch();
  cpSync("tests/game", join(folder, "source"), { recursive: true });
  writeFileSync(join(folder, "source/BORDER.png"), Buffer.from(GREEN_PIXEL, "base64"));
  if (script) writeFileSync(join(folder, "source/SYSTEM4.age"), script);
  agevm(folder, "pack", "source", "-o", name);
  return join(folder, name);
}

const LAUNCH: LaunchOptions = {
  executablePath:
    process.env.CHROMIUM ??
    (process.env.PATH ?? "")
      .split(":")
      .map((folder) => join(folder, "chromium"))
      .find(existsSync) ??
    "chromium",
  args: ["--disable-gpu", "--disable-quic"],
  timeout: PATIENCE_MS,
};

export const launch = (): ReturnType<typeof chromium.launch> => chromium.launch(LAUNCH);

/** A browser with its storage on the disk, as a player's has. Other contexts keep theirs in memory. */
export const launchWithProfile = (folder: string): Promise<BrowserContext> =>
  chromium.launchPersistentContext(folder, { ...LAUNCH, serviceWorkers: "block", locale: "en-US" });

/** The site is in a subfolder, as on most static hosts. */
export async function host(
  folder = (): string => SITE,
  headers: Record<string, string> = {},
): Promise<{ url: string; close(): void }> {
  const server = await serve(folder, 0, "/some/folder/");
  server.prependListener("request", (_, response) => {
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
  });
  return {
    url: `http://localhost:${(server.address() as AddressInfo).port}/some/folder/`,
    close: () => server.close().closeAllConnections(),
  };
}

/** Opens the first page. A test can listen to its worker through `window.workers`. */
export async function visit(context: BrowserContext, url: string): Promise<Page> {
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  await page.addInitScript(() => {
    const workers: Worker[] = [];
    const construct = (target: typeof Worker, [script]: [string]): Worker =>
      workers[workers.push(new target(script)) - 1] as Worker;
    Object.assign(window, { workers, Worker: new Proxy(Worker, { construct }) });
  });
  await page.goto(url);
  await page.locator("#menu .card").first().waitFor();
  return page;
}

export const press = (page: Page, name: string | RegExp): Promise<void> =>
  page.getByRole("button", { name, exact: true }).filter({ visible: true }).last().click();

/** Presses a button that opens a file chooser, and answers that. */
export async function choose(page: Page, button: string | RegExp, paths: string | string[]): Promise<void> {
  await page.bringToFront(); // Chromium lists no folder for a tab in the background
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
  await chooser.setFiles(paths);
}

export async function openFolder(page: Page, folder: string): Promise<void> {
  await press(page, "Open your game…");
  await choose(page, /^Choose the folder for this visit/, folder);
}

export async function closeGame(page: Page): Promise<void> {
  await press(page, "Menu");
  await press(page, /^Close/);
  await page.locator("#welcome").waitFor();
}

export const pageSays = (page: Page, text: string): Promise<void> =>
  page.locator("#page", { hasText: text }).waitFor({ state: "attached" });

/** Turns the page that is shown, and waits for the next. */
export async function turnTo(page: Page, text: string): Promise<void> {
  await page.locator("#screen").click();
  await pageSays(page, text);
}

export async function downloaded(page: Page, cause: () => Promise<unknown>): Promise<Buffer> {
  const [download] = await Promise.all([page.waitForEvent("download"), cause()]);
  return readFileSync(await download.path());
}

export async function unzip(zip: Uint8Array): Promise<Map<string, Buffer>> {
  const files = new Map<string, Buffer>();
  for (const entry of await new ZipReader(new Uint8ArrayReader(new Uint8Array(zip)), {
    useWebWorkers: false,
  }).getEntries()) {
    if (!entry.directory) files.set(entry.filename, Buffer.from(await entry.arrayBuffer()));
  }
  return files;
}

/** Returns the ZIP's path. Level 0 stores the files as they are. */
export async function zipFolder(folder: string, level: number): Promise<string> {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { level, useWebWorkers: false });
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
    const path = join(folder, name);
    if (statSync(path).isFile())
      await writer.add(`One/${name}`, new Uint8ArrayReader(new Uint8Array(readFileSync(path))));
  }
  const path = join(scratch(), "game.zip");
  writeFileSync(path, await writer.close());
  return path;
}

/** A way through the demo, with all that makes a run repeatable, as a file. */
export function tourFile(change = (tour: string): string => tour, name = "tour.txt"): string {
  const path = join(scratch(), "tour.txt");
  writeFileSync(
    path,
    `random-seed 7\ndate 2010-04-23T12:00:00\n${change(readFileSync(`../demo/play/${name}`, "utf8"))}quit\n`,
  );
  return path;
}

/** Stops the worker's clock until thawClock(). It still answers input. */
export async function freezeClock(page: Page): Promise<void> {
  await page.workers()[0]?.evaluate(() => {
    const now = performance.now();
    performance.now = () => now;
  });
}

export async function thawClock(page: Page): Promise<void> {
  await page.workers()[0]?.evaluate(() => Reflect.deleteProperty(performance, "now"));
}

/** A frame's milliseconds, and how many of them the browser took to accept its pixels, sound and messages. */
export interface FrameTime {
  whole: number;
  output: number;
}

/** Makes the worker's frames follow each other without a pause, each `frameMs` later by its clock. It times them. */
export async function hurry(page: Page, frameMs: number): Promise<void> {
  await page.workers()[0]?.evaluate((step) => {
    const realNow = performance.now.bind(performance);
    const { port1, port2 } = new MessageChannel();
    const frameTimes: FrameTime[] = [];
    let now = realNow();
    let began = 0;
    let output = 0;
    const timeOutput = (owner: object, name: string): void => {
      const apply = (target: () => void, self: unknown, values: unknown[]): void => {
        const start = realNow();
        Reflect.apply(target, self, values);
        output += realNow() - start;
      };
      Reflect.set(owner, name, new Proxy(Reflect.get(owner, name), { apply }));
    };
    timeOutput(OffscreenCanvasRenderingContext2D.prototype, "putImageData");
    timeOutput(self, "postMessage");
    performance.now = () => now;
    const requestAnimationFrame = (callback: () => void): void => {
      if (began) frameTimes.push({ whole: realNow() - began, output });
      port1.onmessage = () => {
        now += step;
        output = 0;
        began = realNow();
        callback();
      };
      port2.postMessage(0);
    };
    Object.assign(self, { requestAnimationFrame, frameTimes });
  }, frameMs);
}

/** Plays a recording on the running game, and returns the files that it wrote. */
export async function replay(page: Page, recording: string, frameMs: number): Promise<Map<string, Buffer>> {
  await press(page, "Menu");
  await press(page, "Recordings");
  await press(page, "Play a recording…");
  await hurry(page, frameMs);
  await choose(page, "Choose files or a ZIP", recording);
  return unzip(await downloaded(page, () => press(page, "Get its screenshots and saves")));
}

/** Tells the page that it is hidden, and waits until the worker, which does one thing at a time, is past that. */
export async function hide(page: Page): Promise<void> {
  await downloaded(page, () =>
    page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
      (document.querySelector("[data-do=export]") as HTMLElement).click();
    }),
  );
}
