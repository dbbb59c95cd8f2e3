/** The page, as a player uses it. */
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { pageTest } from "./fixture";
import {
  choose,
  closeGame,
  DEMO,
  downloaded,
  freezeClock,
  hide,
  openFolder,
  packGame,
  pageSays,
  press,
  scratch,
  thawClock,
  turnTo,
  zipFolder,
} from "./support";

const game = packGame();

async function chooseFiles(page: Page, paths: string | string[]): Promise<void> {
  await press(page, "Open your game…");
  await choose(page, "Choose files or a ZIP", paths);
}

/** The colour of a canvas, as red, green and blue, if it is shrunk to 8 by 8 and read at the top left. */
function colorOf(page: Page, selector: string): Promise<number[]> {
  return page.locator(selector).evaluate((canvas: HTMLCanvasElement) => {
    const probe = new OffscreenCanvas(8, 8).getContext("2d");
    probe?.drawImage(canvas, 0, 0, 8, 8);
    return [...(probe?.getImageData(0, 0, 1, 1).data ?? [])].slice(0, 3);
  });
}

async function waitForNightSky(page: Page, selector: string): Promise<void> {
  for (let [red, , blue] = [0, 0, 0]; blue <= red + 20; ) [red = 0, , blue = 0] = await colorOf(page, selector);
}

pageTest("the demo has a picture, and one click plays it, with pictures and sound", async (page) => {
  await page.locator(".card").scrollIntoViewIfNeeded();
  await waitForNightSky(page, ".card canvas");
  await page.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      if (this.buffer?.getChannelData(0).some((sample) => Math.abs(sample) > 0.01)) document.body.dataset.heard = "";
      start.call(this, when);
    };
  });
  await press(page, "Play the demo");
  await page.locator("[data-heard]").waitFor();
  await waitForNightSky(page, "#screen");
});

pageTest(
  "a canvas that was drawn band by band is the same when it is lost and drawn whole",
  async (page) => {
    const worker = page.workers()[0];
    assert(worker);
    await worker.evaluate(() => {
      const { prototype } = OffscreenCanvasRenderingContext2D;
      prototype.putImageData = new Proxy(prototype.putImageData, {
        apply(put, context, values) {
          Object.assign(self, { context });
          Reflect.apply(put, context, values);
        },
      });
    });
    await press(page, "Play the demo");
    await page.locator("#screen").waitFor();
    while (!(await page.locator("#page").textContent())) await page.keyboard.press("Enter", { delay: 100 });
    await press(page, "Menu");
    await page.locator("[data-menu=pause]").waitFor();
    const differences = await worker.evaluate(async () => {
      const { context } = self as unknown as { context: OffscreenCanvasRenderingContext2D };
      const { width, height } = context.canvas;
      const read = (): Uint8ClampedArray => context.getImageData(0, 0, width, height).data;
      const before = read();
      context.fillStyle = "#f0f";
      context.fillRect(0, 0, width, height);
      const lost = read();
      context.canvas.dispatchEvent(new Event("contextrestored"));
      while (read().every((byte, index) => byte === lost[index])) await new Promise((wake) => setTimeout(wake));
      return read().filter((byte, index) => byte !== before[index]).length;
    });
    assert.equal(differences, 0);
  },
  { viewport: { width: 800, height: 640 } },
); // where the render scale cannot change with the load

pageTest("a game's text and title stay text", async (page) => {
  await openFolder(page, game);
  await pageSays(page, "<img src=x onerror=alert(1)><b>bold</b> &amp;");
  await turnTo(page, "slot saved");
  assert.match(await page.locator("#backlog").innerText(), /<b>bold<\/b>/);
  await press(page, "Menu");
  await press(page, /^Backlog/);
  await page.locator(".quote", { hasText: "<b>bold</b>" }).waitFor();
  assert.equal(await page.title(), "<i>Test</i> game · agevm");
  assert.equal(await page.locator("#text :is(img, b), #menu :is(img, b, i)").count(), 0);
});

pageTest("a name is typed through an input method", async (page) => {
  await openFolder(page, game);
  await pageSays(page, "bold");
  await turnTo(page, "slot saved");
  await page.locator("#screen").click();
  await page.locator("#dialog input:focus").waitFor();
  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", { text: "あかr", selectionStart: 3, selectionEnd: 3 });
  await session.send("Input.insertText", { text: "明里" });
  await page.keyboard.type("A");
  await page.keyboard.press("Enter");
  await pageSays(page, "明里Ａ");
});

pageTest("a wrong folder is explained", async (page) => {
  const folder = join(scratch(), "Holiday");
  mkdirSync(folder);
  writeFileSync(join(folder, "beach.jpg"), "sand");
  await openFolder(page, folder);
  await page
    .getByRole("dialog")
    .getByText(/SYS4INI\.BIN/)
    .waitFor();
  await page.getByRole("dialog").getByText("Holiday", { exact: true }).waitFor();
  await press(page, "OK");

  const zip = join(folder, "cut.zip");
  writeFileSync(zip, readFileSync(await zipFolder(game, 0)).subarray(0, 200));
  await chooseFiles(page, zip);
  await page.getByText("This ZIP file is damaged or incomplete.").waitFor();
});

pageTest("a game plays from its files or a ZIP, chosen or dropped, and from a dropped folder", async (page) => {
  const files = readdirSync(game).map((name) => join(game, name));
  const session = await page.context().newCDPSession(page);
  const drop = async (...paths: string[]): Promise<void> => {
    const drag = { x: 200, y: 200, data: { items: [], files: paths, dragOperationsMask: 1 } };
    for (const type of ["dragEnter", "dragOver"] as const)
      await session.send("Input.dispatchDragEvent", { type, ...drag });
    await page.locator("#drop").waitFor();
    await session.send("Input.dispatchDragEvent", { type: "drop", ...drag });
  };
  const ways = [
    () => chooseFiles(page, files),
    async () => chooseFiles(page, await zipFolder(game, 0)),
    async () => drop(await zipFolder(game, 6)),
    () => drop(...files),
    () => drop(game),
  ];
  for (const open of ways) {
    await open();
    if (open !== ways[0]) await press(page, /^Start/);
    await pageSays(page, "bold");
    await closeGame(page);
  }
});

pageTest("a folder that the browser can keep is opened on the next visit with no question", async (page) => {
  const files = readdirSync(game).map((name) => [name, [...readFileSync(join(game, name))]] as const);
  await page.evaluate(async (contents) => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("Kept", { create: true });
    for (const [name, bytes] of contents) {
      const file = await folder.getFileHandle(name, { create: true });
      await new Blob([new Uint8Array(bytes)]).stream().pipeTo(await file.createWritable());
    }
    Object.assign(window, { showDirectoryPicker: async () => folder });
  }, files);
  await press(page, "Open your game…");
  await press(page, /^Choose the folder It is remembered/);
  await pageSays(page, "bold");
  await hide(page);
  await page.reload();
  await press(page, /Test<\/i> game/);
  await press(page, "Continue");
  await pageSays(page, "bold");
});

pageTest("a large compressed game is unpacked once, and remembered", async (page) => {
  const large = packGame();
  truncateSync(join(large, "DATA1.ALF"), 65 << 20);
  await chooseFiles(page, await zipFolder(large, 1));
  await pageSays(page, "bold");
  await closeGame(page);
  await hide(page);
  await page.reload();
  await press(page, /Test<\/i> game/);
  await press(page, "Continue");
  await pageSays(page, "bold");
});

pageTest("a folder that cannot be remembered is asked for again, and an archive of 8 GB is no burden", async (page) => {
  const large = packGame();
  truncateSync(join(large, "DATA1.ALF"), 8 * 2 ** 30);
  await openFolder(page, large);
  await pageSays(page, "bold");
  await closeGame(page);
  await hide(page);
  await page.reload();
  await press(page, /Test<\/i> game/);
  await page.getByText(/choose this game's folder again/).waitFor();
  await choose(page, /^Choose the folder for this visit/, large);
  await press(page, "Continue");
  await pageSays(page, "bold");
});

pageTest("the deep check gives its report", async (page) => {
  await openFolder(page, DEMO);
  await closeGame(page);
  await page.locator("#menu .card").first().click();
  await press(page, "Check the game");
  await page.evaluate(() => {
    const fractions = new Set<number>();
    const note = (): unknown =>
      fractions.add(document.querySelector<HTMLProgressElement>("#menu progress")?.value ?? 0);
    new MutationObserver(note).observe(document.body, { subtree: true, attributes: true });
    Object.assign(window, { fractions });
  });
  await press(page, "Start the check");
  const report = (await downloaded(page, () => press(page, "Save the report"))).toString();
  assert((await page.evaluate<number>("fractions.size")) > 1);
  assert.match(report, /pass/i);
  assert.doesNotMatch(report, /fail(ed|s)/i);
});

pageTest("the full screen has the game's border picture, and a window its colour", async (page) => {
  await openFolder(page, game);
  await pageSays(page, "bold");
  assert.equal(await page.locator("#stage").evaluate((stage) => stage.style.background), "rgb(32, 48, 64)");
  await press(page, "Full screen");
  await page.locator(":fullscreen #border").waitFor();
  assert.deepEqual(await colorOf(page, "#border"), [0, 255, 0]);
  await page.evaluate(() => document.exitFullscreen()); // as Esc does
  await page.locator("#border").waitFor({ state: "hidden" });
  await page.keyboard.press("Alt+Enter");
  await page.locator(":fullscreen #border").waitFor();
});

pageTest("a key is remapped, and stays so", async (page) => {
  // The second half of a double click must not land in the menu that the first has opened.
  await page.locator("#menu .button", { hasText: "Controls" }).evaluate((button: HTMLElement) => {
    button.click();
    button.click();
  });
  await press(page, /^Backlog/);
  await press(page, "Add a key or button");
  await page.locator("[data-menu=capture]").waitFor();
  await page.keyboard.press("b");
  await page.getByRole("button", { name: "B Remove" }).waitFor();
  await hide(page);
  await page.reload();
  await openFolder(page, game);
  await pageSays(page, "bold");
  await page.keyboard.press("b");
  await page.locator(".quote", { hasText: "bold" }).waitFor();
});

pageTest("Back and F5 stay within a running game, and a click beside a dialog closes it", async (page) => {
  await openFolder(page, game);
  await pageSays(page, "bold");
  await page.evaluate(() => history.back());
  await page.locator("[data-menu=pause]").waitFor();
  await freezeClock(page); // a notice lasts only seconds
  await page.keyboard.press("F5");
  await page.getByText("Quick save written").waitFor();
  await thawClock(page);
  await press(page, "Menu");
  await press(page, /^Save states/);
  await press(page, "Save a new state");
  await page.locator(".card").click();
  await page.getByRole("dialog").getByRole("button", { name: "Load" }).waitFor();
  assert(await page.locator(".card").isVisible());
  await page.mouse.click(5, 5);
  await page.locator("[data-menu=states]").waitFor();
  await page.evaluate(() => history.back());
  await page.locator("[data-menu=pause]").waitFor();
});

pageTest("a bar shows for as long as the worker is slow to answer", async (page) => {
  await page.locator("#busy").waitFor({ state: "hidden" });
  // A menu waits for the lock that all tabs share.
  await page.evaluate(
    () =>
      new Promise<void>((granted) =>
        navigator.locks.request("agevm:", () => {
          granted();
          return new Promise((release) => Object.assign(window, { release }));
        }),
      ),
  );
  await press(page, "Settings");
  await page.waitForFunction(() => (document.querySelector("#busy")?.getBoundingClientRect().right ?? 0) > 0);
  await page.evaluate("release()");
  await page.locator("[data-menu=settings]").waitFor();
  await page.locator("#busy").waitFor({ state: "hidden" });
});

pageTest("a gamepad turns pages and works the menus", async (page) => {
  await openFolder(page, game);
  await pageSays(page, "bold");
  await page.evaluate(() => {
    const pad = { connected: true, axes: [], buttons: [] as { pressed: boolean }[] };
    const frame = (): Promise<number> => new Promise(requestAnimationFrame);
    const tap = async (button: number): Promise<void> => {
      for (const pressed of [true, false]) {
        pad.buttons[button] = { pressed };
        await frame().then(frame);
      }
    };
    Object.assign(navigator, { getGamepads: () => [pad] });
    Object.assign(window, { tap });
    dispatchEvent(new Event("gamepadconnected"));
  });
  await page.evaluate("tap(9)");
  await page.locator("[data-menu=pause] .primary:focus").waitFor();
  await freezeClock(page); // on a slow machine a tap could last long enough to repeat
  await page.evaluate("tap(13)");
  await page.locator("#dialog :focus", { hasText: "Save states" }).waitFor();
  await page.evaluate("tap(12)");
  await page.locator("#dialog .primary:focus").waitFor();
  await thawClock(page);
  await page.evaluate("tap(0)");
  await page.locator("#dialog").waitFor({ state: "hidden" });
  await page.evaluate("tap(0)");
  await page.locator("#text", { hasText: "slot saved" }).waitFor({ state: "attached" }); // a long press turns more pages
});

for (const [way, width, height, deviceScaleFactor] of [
  ["upright", 360, 740, 3],
  ["on its side", 740, 360, 2],
] as const) {
  pageTest(
    `a phone that is ${way} has a sharp picture, and every control in reach`,
    async (page) => {
      await openFolder(page, game);
      await pageSays(page, "bold");
      await page.waitForFunction(() => document.querySelector<HTMLCanvasElement>("#screen")?.width === 2 * 320);
      await page.locator("#screen").tap();
      await pageSays(page, "slot saved");
      for (const name of ["Menu", "Right click", "Wheel up", "Wheel down", "Hover", "Skip"]) {
        const box = await page.getByRole("button", { name }).boundingBox();
        assert(
          box && box.width >= 44 && box.height >= 44 && box.x + box.width <= width && box.y + box.height <= height,
          name,
        );
      }
      await page.getByRole("button", { name: "Rewind" }).tap();
      await pageSays(page, "bold");
    },
    { viewport: { width, height }, deviceScaleFactor, isMobile: true, hasTouch: true },
  );
}
