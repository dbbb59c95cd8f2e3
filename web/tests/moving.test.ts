/** Recordings, states and patches move between the page and the native program, both ways. */
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Page } from "playwright-core";
import { pageTest } from "./fixture";
import {
  agevm,
  choose,
  closeGame,
  DEMO,
  downloaded,
  hide,
  hurry,
  pageSays,
  press,
  scratch,
  turnTo,
  unzip,
  zipFolder,
} from "./support";

const DEMO_SAVES = "agevm/demo/SAVE";
const TO_FIRST_PAGE = "wait-script TITLE\nwait 2600\nclick 260 352\nwait-text\n";

/** Plays these lines of an input file natively, in `folder`, and returns the pages that they showed. */
function playNatively(folder: string, lines: string, ...options: string[]): string {
  writeFileSync(join(folder, "input.txt"), lines);
  return agevm(folder, "start", DEMO, "--headless", "--input", "input.txt", "--print-text", ...options);
}

async function unpack(zip: Buffer): Promise<string> {
  const folder = scratch();
  for (const [name, bytes] of await unzip(zip)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), bytes);
  }
  return folder;
}

const openDemoPage = (page: Page): Promise<void> => page.locator("#menu .card").first().click();

pageTest("a native state goes on in the page, whose recording and states then play natively", async (page) => {
  const data = scratch();
  playNatively(data, `${TO_FIRST_PAGE}menu save-state 1\n`, "--save-dir", DEMO_SAVES);
  writeFileSync(join(data, "agevm.ini"), "");
  await choose(page, "Import saves…", await zipFolder(data, 6));
  await press(page, "OK");
  await openDemoPage(page);
  await press(page, "Recordings");
  await press(page, "Record from where I am");
  await page.locator("#recording").waitFor();
  await pageSays(page, "The lighthouse");
  await page.locator("#dialog").waitFor({ state: "hidden" });
  await page.mouse.move(400, 300, { steps: 5 });
  await turnTo(page, "Star Festival");
  await press(page, "Rewind");
  await pageSays(page, "The lighthouse");
  await turnTo(page, "Star Festival");
  await press(page, "Saves");
  await press(page, "Save a new state");
  await press(page, "Back");
  await press(page, "Menu");
  const recording = await unpack(await downloaded(page, () => press(page, "Stop recording")));

  const lines = readFileSync(join(recording, "recording.txt"), "utf8");
  assert.match(lines, /menu continue\n[^$]*menu rewind\n[^$]*menu save-state 2\n/);
  const pages = playNatively(recording, lines.replace(/quit\n$/, "screenshot end.png\n"), "--save-dir", "saves");
  assert.match(pages, /lighthouse[^$]*Festival[^$]*lighthouse[^$]*Festival/);
  assert(readFileSync(join(recording, "end.png")).equals(readFileSync(join(recording, "last-frame.png"))));

  await closeGame(page);
  const exported = await unpack(await downloaded(page, () => press(page, "Export saves")));
  assert.match(playNatively(exported, "menu load-state 2\nwait 100\n", "--save-dir", DEMO_SAVES), /Star Festival/);
});

pageTest("a native recording plays in the page from the saves that come with it", async (page) => {
  const folder = scratch();
  playNatively(folder, `${TO_FIRST_PAGE}menu quick-save\n`, "--save-dir", "saves");
  const lines = "menu quick-load\nclick 400 300\nwait-text\nscreenshot end.png\n";
  playNatively(folder, lines, "--save-dir", "saves", "--record", "recording.txt");
  await openDemoPage(page);
  await press(page, "Recordings");
  await press(page, "Play a recording…");
  await hurry(page, 100);
  await choose(page, "Choose files or a ZIP", await zipFolder(folder, 6));
  const files = await unzip(await downloaded(page, () => press(page, "Get its screenshots and saves")));
  assert(files.get("end.png")?.equals(readFileSync(join(folder, "end.png"))));
});

pageTest("a patch is kept, changes the game, and comes out again for the native program", async (page) => {
  const french = resolve("../examples/patches/french");
  const translated = playNatively(scratch(), TO_FIRST_PAGE, "--patch", french).trim();
  assert.match(translated, /phare/);
  await openDemoPage(page);
  await press(page, "Patches");
  await press(page, /^Add/);
  await choose(page, /^Choose the folder/, french);
  const zip = join(scratch(), "french.zip");
  writeFileSync(zip, await downloaded(page, () => press(page, "Download")));
  assert.equal(playNatively(scratch(), TO_FIRST_PAGE, "--patch", zip).trim(), translated);

  await press(page, "Remove");
  await press(page, /^Add/);
  await choose(page, "Choose files or a ZIP", zip);
  await page.getByRole("switch", { name: "french.zip" }).waitFor();
  await hide(page);
  await page.reload();
  await page.locator("#menu .card").waitFor();
  await hurry(page, 100);
  await press(page, /Play the demo/);
  await page.locator("#screen").waitFor();
  while (!(await page.locator("#text").textContent())?.includes("phare"))
    await page.keyboard.press("Enter", { delay: 50 });
});
