/**
 * What a player waits for in the page, with a large game and a long history of saves. Each time runs from the click,
 * key or choice until the page has drawn the result. `make bench-web` runs it in web/.
 *
 * AGEVM_GAME names the corpus tests' stand-in install, which has a retail game's scripts and 21,109 records. Without
 * it the demo is used. Either gets archives of 8 GB, and loose files and saves as the constants below say.
 */
import { copyFileSync, cpSync, mkdirSync, readdirSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  agevm,
  choose,
  DEMO,
  host,
  launchWithProfile,
  type Page,
  press,
  scratch,
  visit,
  zipFolder,
} from "../web/tests/support";

const ROUNDS = Number(process.env.ROUNDS ?? 3);
const LOOSE_FILES = 5000;
const STATES = 300;
const SLOTS = 200;
const PAGES_READ = 12;
const NOTICEABLE_MS = 100;

function makeGame(): string {
  const game = join(scratch(), "game");
  cpSync(process.env.AGEVM_GAME ?? DEMO, game, { recursive: true });
  truncateSync(join(game, "DATA1.ALF"), 8 * 2 ** 30);
  mkdirSync(join(game, "manual"));
  for (let file = 0; file < LOOSE_FILES; file++)
    writeFileSync(join(game, file % 2 ? "" : "manual", `LOOSE${file}.TXT`), "loose");
  return game;
}

/** A data folder as a ZIP. Its slots are copies of the profile, which nothing here loads. */
function makeBackup(game: string): Promise<string> {
  const data = scratch();
  const { title, settings } = JSON.parse(agevm(data, "info", "--json", game));
  const saves = join(data, settings.SAVEPATH?.replaceAll("\\", "/") ?? title);
  const [opening, ...scene] = process.env.AGEVM_GAME
    ? ["", "--scene", "SC0000", "--event", "1"]
    : ["wait-script TITLE\nwait 2600\nclick 260 352\n"];
  const input = join(scratch(), "input.txt");
  writeFileSync(input, `${opening}wait-text\nclick 400 300\nwait-text\nmenu save-state 1\n`);
  agevm(data, "start", game, "--headless", "--input", input, "--save-dir", saves, ...scene);
  const copy = (from: string, to: string): void => copyFileSync(join(saves, from), join(saves, to));
  for (let state = 2; state <= STATES; state++) copy("STATE001.AGS", `STATE${String(state).padStart(3, "0")}.AGS`);
  for (let state = 0; state < 10; state++)
    for (const kind of ["QUICK", "AUTO"]) copy("STATE001.AGS", `${kind}0${state}.AGS`);
  for (let slot = 100; slot < 100 + SLOTS; slot++) copy("SAVE.DAT", `SAVE${slot}.DAT`);
  writeFileSync(join(data, "agevm.ini"), "");
  console.log(`${title}, with ${readdirSync(saves).length} saves and ${LOOSE_FILES} loose files`);
  return zipFolder(data, 0);
}

/** Runs in the page. The clock starts at each input, and `waited` is set once `awaited` is there and drawn. */
function watchPage(): void {
  const watch = { awaited: "#menu .card", began: 0, waited: 0 };
  Object.assign(window, { watch });
  for (const type of ["click", "keydown", "change"])
    addEventListener(type, (event) => event.isTrusted && Object.assign(watch, { began: event.timeStamp }), true);
  new MutationObserver(() => {
    const isBusy = document.querySelector(":is(#busy, #progress):not([hidden])");
    if (!watch.awaited || watch.began < 0 || isBusy || !document.querySelector(watch.awaited)) return;
    watch.awaited = "";
    requestAnimationFrame(() => setTimeout(() => Object.assign(watch, { waited: performance.now() - watch.began })));
  }).observe(document, { subtree: true, childList: true, attributes: true });
}

const best = new Map<string, number>();

async function note(page: Page, what: string): Promise<void> {
  const waited = await (
    await page.waitForFunction(() => Reflect.get(window, "watch").waited, null, { polling: 100 })
  ).jsonValue();
  best.set(what, Math.min(best.get(what) ?? Infinity, Number(waited)));
}

async function time(page: Page, what: string, awaited: string, act: () => Promise<unknown>): Promise<void> {
  await page.waitForTimeout(300); // for the pictures of the last step
  await page.evaluate(`Object.assign(watch, ${JSON.stringify({ awaited, began: -1, waited: 0 })})`);
  await act();
  await note(page, what);
}

const PLAYING = '[data-menu=""] #page span';

async function play(page: Page, game: string): Promise<void> {
  const key = (name: string) => () => page.keyboard.press(name);
  const click = (selector: string) => () => page.locator(selector).first().click();
  await press(page, "Open your game…");
  await time(page, "picking the folder", "#menu .picture", () => choose(page, /^Choose the folder for this/, game));
  await time(page, "Continue", PLAYING, click("#menu .primary"));
  for (let read = 0; read < 2 * PAGES_READ; read++) await page.keyboard.press("Enter", { delay: 150 });
  await page.waitForTimeout(1000);
  await time(page, "the menu", "[data-menu=pause]", key("Escape"));
  await time(page, "a quick save", PLAYING, key("F5"));
  await time(page, "rewind", PLAYING, key("F7"));
  await time(page, "the backlog", ".quote", key("F3"));
  await page.keyboard.press("Escape");
  await time(page, "the list of states", ".card", key("F2"));
  await time(page, "saving a state", ".card", click("#menu .primary"));
  await time(page, "choosing a state", "#dialog .picture", click(".card"));
  await time(page, "loading it", PLAYING, click("#dialog .primary"));
  await page.keyboard.press("Escape");
  await time(page, "closing the game", "[data-menu=library]", () => press(page, /^Close/));
  await time(page, "exporting all saves", "body", click("#about [data-do=export]"));
}

const game = makeGame();
const backup = await makeBackup(game);
const site = await host();
const context = await launchWithProfile(scratch());
await context.addInitScript(watchPage);
const page = await visit(context, site.url);
await time(page, "importing all saves", "#question[open]", () => choose(page, "Import saves…", backup));
for (let round = 0; round < ROUNDS; round++) {
  await page.reload();
  await note(page, "opening the page");
  await play(page, game);
}
await context.close();
site.close();

for (const [what, ms] of best)
  console.log(`${what.padEnd(40)} ${ms.toFixed(0).padStart(5)} ms${ms > NOTICEABLE_MS ? " (with a bar)" : ""}`);
