/**
 * The site in Chromium: how soon a picked game shows, how much memory it takes, and how its frames compare with
 * those of frame_times.c. `make bench-web` runs it in web/.
 */
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import {
  BUILD,
  choose,
  DEMO,
  type FrameTime,
  host,
  launch,
  press,
  replay,
  SITE,
  scratch,
  tourFile,
  visit,
} from "../web/tests/support";

const ROUNDS = 5;
const FRAME_MS = 16;
const PADDED_SIZE = 7 * 2 ** 30;

const game = join(scratch(), "game");
cpSync(DEMO, game, { recursive: true });
const archives = readdirSync(game).filter((name) => /^DATA.*ALF$/.test(name));
for (const name of archives) truncateSync(join(game, name), Math.ceil(PADDED_SIZE / archives.length));
const tour = tourFile((text) => text.replaceAll(/^screenshot.*/gm, ""));

function nativeFrames(launcher: string[] = [], flags: string[] = []): FrameTime[] {
  const [program = "", ...words] = [...launcher, join(process.argv[2] ?? BUILD, "frame_times"), game, tour, ...flags];
  return execFileSync(program, words, { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((line) => line.split(" ").map(Number))
    .map(([whole = NaN, output = NaN]) => ({ whole, output }));
}

// These headers make the browser's clock count in steps of 0.005 ms, not 0.1 ms, which would favour a best time.
const site = await host(() => SITE, {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
});
const ONE_CORE = ["taskset", "--cpu-list", "0"];
type Round = Record<"firstFrame" | "memory", number> & Record<"ours" | "native" | "oneCore" | "narrow", FrameTime[]>;
const rounds: Round[] = [];
while (rounds.length < ROUNDS) {
  const browser = await launch();
  const context = await browser.newContext({
    serviceWorkers: "block",
    viewport: { width: 800, height: 640 },
    locale: "en-US",
  });
  const page = await visit(context, site.url);
  // The worker has drawn the first frame when it says that a game is playing.
  await page.evaluate(() => {
    addEventListener("change", () => performance.mark("picked"), { capture: true });
    (window as unknown as { workers: Worker[] }).workers[0]?.addEventListener("message", ({ data }) => {
      if (data.playing) performance.measure("first frame", "picked");
    });
  });
  await press(page, "Open your game…");
  await choose(page, /^Choose the folder for this visit/, game);
  await page.locator("#screen").waitFor();
  const firstFrame = await page.evaluate(() => performance.getEntriesByName("first frame")[0]?.duration ?? NaN);

  await replay(page, tour, FRAME_MS);
  const ours = (await page.workers()[0]?.evaluate<FrameTime[]>("frameTimes")) ?? [];
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const sizeOf = (id: number, field: string): number =>
    Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]) / 1024;
  // Chromium's own code is mapped from its files, and all tabs share it.
  const peakOf = (id: number): number => sizeOf(id, "VmHWM") - sizeOf(id, "RssFile");
  const memory = Math.max(...processInfo.filter(({ type }) => type === "renderer").map(({ id }) => peakOf(id)));
  await browser.close();

  const native = nativeFrames();
  if (Math.abs(ours.length - native.length) > 1) throw new Error(`${ours.length} frames against ${native.length}`);
  const oneCore = nativeFrames(ONE_CORE);
  rounds.push({ firstFrame, memory, ours, native, oneCore, narrow: nativeFrames(ONE_CORE, ["--narrow"]) });
}
site.close();

/** The mean of each frame's best time: whatever else the machine does can only add to it. */
function meanTime(runs: number[][]): number {
  const count = Math.min(...runs.map((times) => times.length));
  return (
    (runs[0] ?? [])
      .slice(0, count)
      .reduce((sum, _, frame) => sum + Math.min(...runs.map((times) => times[frame] ?? 0)), 0) / count
  );
}

function report(what: string, value: number, digits: number, unit: string, target: number): void {
  console.log(
    `${what.padEnd(44)} ${value.toFixed(digits)} ${unit} (target ${target}${value > target ? ", MISSED" : ""})`,
  );
}

report("first frame after picking 7 GB", Math.min(...rounds.map((round) => round.firstFrame)), 0, "ms", 1000);
report("peak memory of the tab's process", Math.max(...rounds.map((round) => round.memory)), 0, "MB", 300);
for (const [what, peer, timeOf] of [
  ["a frame", "native", ({ whole }: FrameTime) => whole],
  ["on one core", "oneCore", ({ whole }: FrameTime) => whole],
  ["and 128 bits", "narrow", ({ whole }: FrameTime) => whole],
  ["less its output", "native", ({ whole, output }: FrameTime) => whole - output],
] as const) {
  const time = meanTime(rounds.map((round) => round.ours.map(timeOf)));
  const native = meanTime(rounds.map((round) => round[peer].map(timeOf)));
  report(`${what}, ${time.toFixed(2)} against ${native.toFixed(2)} ms`, time / native, 2, "of native", 2);
}
