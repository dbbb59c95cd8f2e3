/** Nothing that a player has saved may be lost. */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { browser, pageTest, site } from "./fixture";
import {
  choose,
  closeGame,
  downloaded,
  hide,
  launchWithProfile,
  openFolder,
  packGame,
  pageSays,
  press,
  scratch,
  turnTo,
  unzip,
  visit,
} from "./support";

const game = packGame();
const SLOT = "agevm/test/SAVE/SAVE00.DAT";

async function playAndSave(page: Page): Promise<void> {
  await openFolder(page, game);
  await pageSays(page, "bold");
  await turnTo(page, "slot saved");
}

async function startFromTitle(page: Page): Promise<void> {
  await openFolder(page, game);
  const button = page.getByRole("button", { name: /^Start/ });
  await button.or(page.locator("#page span, [data-menu=message]")).first().waitFor({ state: "attached" });
  if (await button.isVisible()) await button.click();
}

const exported = (page: Page): Promise<Buffer> => downloaded(page, () => press(page, "Export saves"));

test("a save that the game has confirmed is there after the tab dies at once", async () => {
  const profile = scratch();
  let context = await launchWithProfile(profile);
  try {
    const page = await visit(context, site.url);
    // The worker ends in the very moment that the page learns of the save, with no chance to write anything more.
    await page.evaluate(() => {
      const [worker] = (window as unknown as { workers: Worker[] }).workers;
      worker?.addEventListener(
        "message",
        ({ data }) => data.pages?.at(-1)?.text.includes("saved") && worker.terminate(),
      );
    });
    await playAndSave(page);
    await context.close();

    context = await launchWithProfile(profile);
    const later = await visit(context, site.url);
    await startFromTitle(later);
    await pageSays(later, "slot found");
  } finally {
    await context.close();
  }
});

pageTest("hiding the tab saves the game, which then continues from there", async (page) => {
  await playAndSave(page);
  await hide(page);
  await page.reload();
  await openFolder(page, game);
  await press(page, "Continue");
  await pageSays(page, "slot saved");
});

pageTest(
  "saves that were stored with no head and no last change, as the first release did, still open",
  async (page) => {
    await playAndSave(page);
    await hide(page);
    await page.evaluate(async () => {
      (window as unknown as { workers: Worker[] }).workers[0]?.terminate();
      const resultOf = <T>(request: IDBRequest<T>): Promise<T> =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const files = (await resultOf(indexedDB.open("agevm", 1))).transaction("files", "readwrite").objectStore("files");
      for (const { path, content, modified, stamp } of await resultOf(files.getAll()))
        files.put({ path, content, modified, stamp });
      files.delete("/");
      await new Promise((resolve) => files.transaction.addEventListener("complete", resolve));
    });
    await page.reload();
    await openFolder(page, game);
    await press(page, "Continue");
    await pageSays(page, "slot saved");
  },
);

pageTest("a second tab is told that the game is running, and later gets the first one's saves", async (page) => {
  const second = await visit(page.context(), site.url);
  await playAndSave(page);
  await startFromTitle(second);
  await second.getByText(/another tab/).waitFor();

  await closeGame(page);
  await press(second, "OK");
  await press(second, /^Start/);
  await pageSays(second, "slot found");
});

pageTest("all saves move to another browser as one ZIP, and replace none unasked", async (page) => {
  await playAndSave(page);
  await closeGame(page);
  const backup = join(scratch(), "saves.zip");
  writeFileSync(backup, await exported(page));

  const context = await browser.newContext({ serviceWorkers: "block", locale: "en-US" });
  const other = await visit(context, site.url);
  await choose(other, "Import saves…", backup);
  await press(other, "OK");
  await startFromTitle(other);
  await pageSays(other, "slot found");
  await turnTo(other, "bold");
  await turnTo(other, "slot saved");
  await closeGame(other);

  const before = await unzip(await exported(other));
  await choose(other, "Import saves…", backup);
  await press(other, "Replace");
  await press(other, "OK");
  const after = await unzip(await exported(other));
  assert(after.has(SLOT));
  for (const [name, bytes] of before)
    assert(
      [...after].some(([path, kept]) => path.endsWith(name) && kept.equals(bytes)),
      `${name} is lost`,
    );
  await context.close();
});

pageTest("a full storage is reported, and what did not fit can be exported or stored later", async (page) => {
  const session = await page.context().newCDPSession(page);
  const { origin } = new URL(site.url);
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await playAndSave(page);
  await page
    .getByRole("alert")
    .getByText(/storage is full/)
    .waitFor();
  assert((await unzip(await exported(page))).has(SLOT));

  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await press(page, "Try again");
  await page.locator("#storage").waitFor({ state: "hidden" });
  await page.reload();
  await startFromTitle(page);
  await pageSays(page, "slot found");
});

pageTest("a browser that refuses to store is reported, and the game plays all the same", async (page) => {
  await page.workers()[0]?.evaluate(() => {
    IDBDatabase.prototype.transaction = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await playAndSave(page);
  await page
    .getByRole("alert")
    .getByText(/refuses to store/)
    .waitFor();
  assert((await unzip(await exported(page))).has(SLOT));
});
