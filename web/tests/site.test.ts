/** The built site: its size, and its life offline. */
import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import japanese from "../src/page/japanese.json";
import { browser, pageTest } from "./fixture";
import { host, openFolder, packGame, pageSays, press, SITE, scratch, visit } from "./support";

const filesOf = (folder: string): string[] => readdirSync(folder, { recursive: true, encoding: "utf8" });

test("the code is under 1.5 MB gzipped", (context) => {
  const code = filesOf(SITE).filter((name) => /\.(wasm|js|css|html)$/.test(name));
  const size = code.reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE, name))).length, 0);
  context.diagnostic(`${size} bytes`);
  assert(code.length >= 6 && size < 1_500_000, `${size} bytes`);
});

test("every Japanese phrase translates one that the page has", () => {
  const sources = filesOf("src")
    .filter((name) => name.endsWith(".ts"))
    .map((name) => join("src", name));
  const text = ["static/index.html", ...sources].map((path) => readFileSync(path, "utf8")).join();
  assert.deepEqual(
    Object.keys(japanese).filter((english) => !text.includes(english)),
    [],
  );
});

pageTest(
  "the first page speaks Japanese, and loads neither the demo's archives nor a font",
  async (page) => {
    await page.getByRole("button", { name: "デモを遊ぶ" }).waitFor();
    const english = (await page.locator("[data-t]:not([aria-label])").allTextContents()).filter((text) =>
      /^[ -~…]+$/.test(text),
    );
    assert.deepEqual(english, []);
    const fetched = await page
      .workers()[0]
      ?.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert.deepEqual(
      fetched?.filter((name) => /\.(ALF|tt[fc])$/.test(name)),
      [],
    );
  },
  { locale: "ja-JP" },
);

test("it works offline after one visit, and an update comes whole", async () => {
  let folder = SITE;
  const site = await host(() => folder);
  const context = await browser.newContext({ locale: "en-US" });
  try {
    const page = await visit(context, site.url);
    await page.getByText("Ready to work offline.").waitFor();
    const { installabilityErrors } = await (await context.newCDPSession(page)).send("Page.getInstallabilityErrors");
    assert.deepEqual(
      installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
      [],
    );

    // The next version has another script, which the host is late to deliver.
    const next = scratch();
    cpSync(SITE, next, { recursive: true });
    const script = filesOf(next).find((name) => name.startsWith("page-")) ?? "";
    for (const name of ["index.html", "service-worker.js"]) {
      const text = readFileSync(join(next, name), "utf8");
      writeFileSync(join(next, name), text.replaceAll(script, "page-next.js").replace(/version:"/, "$&next"));
    }
    folder = next;
    const checkForUpdate = (): Promise<string> =>
      page.evaluate(async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const { installing } = registration;
        while (installing?.state === "installing")
          await new Promise((resolve) => installing.addEventListener("statechange", resolve));
        return registration.waiting ? "waiting" : "none";
      });
    const running = (): Promise<string | null> => page.locator("script").getAttribute("src");
    assert.equal(await checkForUpdate(), "none");
    await page.reload();
    assert.equal(await running(), script);

    renameSync(join(next, script), join(next, "page-next.js"));
    // The first check may join one that the browser began by itself, while the script was still missing.
    if ((await checkForUpdate()) === "none") assert.equal(await checkForUpdate(), "waiting");
    await Promise.all([page.waitForEvent("load"), press(page, "Update agevm")]);
    assert.equal(await running(), "page-next.js");

    site.close();
    await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
    await page.reload();
    await press(page, "Play the demo");
    await page.locator("#screen").waitFor();
    const other = await visit(context, site.url);
    await openFolder(other, packGame());
    await pageSays(other, "bold");
  } finally {
    await context.close();
    site.close();
  }
});
