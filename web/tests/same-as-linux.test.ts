/** The browser must give what the native program gives. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { pageTest } from "./fixture";
import { agevm, DEMO, openFolder, packGame, pageSays, press, replay, scratch, tourFile } from "./support";

const WAV_HEADER = 44;
const BYTES_PER_SECOND = 4 * 44100;

/** On its second page, the tour now saves into the game's first slot. */
const SAVING =
  "screenshot demo-scene.png\nclick 578 428\nwait-script SAVE\nwait 300\nclick 200 150\nwait 500\nscreenshot saved.png\nclick right\nwait 500\n";

/** Two clicks later, the demo's movie plays. */
const WATCHING =
  "click 400 300\nwait-text\nclick 400 300\nwait 700\nscreenshot movie-1.png\nwait 700\nscreenshot movie-2.png\n";

pageTest("the demo's tour gives the same frames, movie, sound and saves", async (page) => {
  const tour = tourFile((text) =>
    text.replace("screenshot demo-scene.png\nclick 400 300\nwait-text\nclick 400 300\n", SAVING + WATCHING),
  );
  const native = scratch();
  agevm(native, "start", DEMO, "--headless", "--input", tour, "--save-dir", "saves");
  const names = readdirSync(native, { recursive: true, encoding: "utf8" }).filter((name) => name !== "saves");
  assert(names.includes("saves/SAVE00.DAT") && names.includes("demo-battle.png"), names.join());
  assert(!readFileSync(join(native, "movie-1.png")).equals(readFileSync(join(native, "movie-2.png"))));
  const wav = join(scratch(), "tour.wav");
  agevm(native, "audio", "SYSTEM4", "--game", DEMO, "--input", tour, "--wav", wav);

  await press(page, "Play the demo");
  await page.locator("#screen").waitFor();
  await page.evaluate(() => {
    const heard: Int16Array[] = [];
    Object.assign(window, { heard });
    // The tour's sound is all that comes between the pause menu's closing and the library's opening.
    (window as unknown as { workers: Worker[] }).workers[0]?.addEventListener("message", ({ data }) => {
      if (data.kind === "menu" && data.menu?.name === "pause") heard.length = 0;
      if (data.kind === "sound") heard.push(data.samples);
    });
  });
  const files = await replay(page, tour, 100);
  assert.deepEqual([...files.keys()].sort(), names.sort());
  for (const name of names) assert(files.get(name)?.equals(readFileSync(join(native, name))), `${name} differs`);

  const sound = await page.evaluate(async () => {
    const bytes = await new Blob((window as unknown as { heard: Int16Array<ArrayBuffer>[] }).heard).arrayBuffer();
    return { size: bytes.byteLength, hash: [...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))] };
  });
  assert(sound.size > 35 * BYTES_PER_SECOND);
  const expected = readFileSync(wav).subarray(WAV_HEADER, WAV_HEADER + sound.size);
  assert.deepEqual(sound.hash, [...new Uint8Array(await crypto.subtle.digest("SHA-256", expected))]);
});

pageTest("the demo plays to an ending, and remembers it", async (page) => {
  const play = tourFile((text) => text.replace("wait 1300\n", "$&screenshot ending.png\n"), "ending-dawn.txt");
  const native = scratch();
  agevm(native, "start", DEMO, "--headless", "--input", play, "--save-dir", "saves");
  await openFolder(page, DEMO);
  const files = await replay(page, play, 100);
  for (const name of ["ending.png", "saves/SAVE.DAT"])
    assert(files.get(name)?.equals(readFileSync(join(native, name))), `${name} differs`);
});

const range = (first: number, last: number): number[] => Array.from({ length: last - first + 1 }, (_, i) => first + i);

pageTest("every CP932 code reaches the page as it reaches a terminal", async (page) => {
  const hex = (byte: number): string => `\\x${byte.toString(16)}`;
  const rows = [...range(0x81, 0x9f), ...range(0xe0, 0xfc)].map((lead) =>
    range(0x40, 0xfc)
      .map((second) => hex(lead) + hex(second))
      .join(""),
  );
  rows.push([0x80, ...range(0xa0, 0xdf), ...range(0xfd, 0xff)].map(hex).join(""), "the end");
  const pages = rows.map((row) => `reset-adv-text-layout 1\nshow-text 1, "${row}"\nwait-for-input 1\n`);
  const game = packGame(
    `define-adv-text-layout 1, 300, 200, 10, 10\nset-adv-text-object-range 1, 100, 400\n${pages.join("")}last: sleep 100\njmp last\n`,
  );
  const folder = scratch();
  const input = join(folder, "input.txt");
  writeFileSync(input, "wait-text\nclick 9 9\n".repeat(rows.length));
  const expected = agevm(folder, "start", game, "--headless", "--input", input, "--print-text").replaceAll("\n", "");
  assert(expected.includes("～") && expected.length > 11000);

  await openFolder(page, game);
  await page.locator("#page span").waitFor({ state: "attached" });
  await press(page, "Skip");
  await pageSays(page, "the end");
  assert.equal((await page.locator("#text span").allTextContents()).join("").replaceAll("\n", ""), expected);
});

for (const encoding of ["cp932", "gbk"]) {
  pageTest(`every character is written in ${encoding} as iconv writes it`, async (page) => {
    const characters = [...range(0x80, 0xd7ff), ...range(0xe000, 0xfffd)].map((code) => String.fromCharCode(code));
    const iconv = (from: string, to: string, input: Buffer): Buffer =>
      spawnSync("iconv", ["-c", "-f", from, "-t", to], { input }).stdout;
    const encoded = iconv("UTF-8", encoding, Buffer.from(characters.join("\n")));
    const back = iconv(encoding, "UTF-8", encoded).toString().split("\n");
    // The engine takes no look-alikes, such as a backslash for the yen sign.
    const expected = encoded
      .toString("latin1")
      .split("\n")
      .map((code, index) => (back[index] === characters[index] ? code : ""));

    const { outputFiles } = buildSync({
      entryPoints: ["src/worker/charset.ts"],
      bundle: true,
      write: false,
      globalName: "charset",
      footer: { js: "self.charset = charset;" },
    });
    await page.evaluate(outputFiles[0]?.text ?? "");
    const written = await page.evaluate(
      ([name, text]) => {
        const { findCharset, convertText } = (self as unknown as { charset: typeof import("../src/worker/charset") })
          .charset;
        const [to, from, output] = [findCharset(name), findCharset("UTF-8"), new Uint8Array(2)];
        return [...text].map((character) =>
          String.fromCharCode(
            ...output.subarray(0, Math.max(0, convertText(to, from, new TextEncoder().encode(character), output))),
          ),
        );
      },
      [encoding, characters.join("")] as const,
    );
    assert.deepEqual(
      characters
        .filter((_, index) => written[index] !== expected[index])
        .map((character) => character.charCodeAt(0).toString(16)),
      [],
    );
  });
}
