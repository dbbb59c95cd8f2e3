/** build WASM_FOLDER DEMO LICENCES OUTPUT puts the site together. `make web` runs it in web/. */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, parse, resolve } from "node:path";
import { buildSync } from "esbuild";
import type { Assets } from "../src/protocol";

/** src/platform/web/fonts.c knows them by these names. Those that are `usual` are kept for use offline at once. */
const FONTS = [
  { name: "gothic", usual: true, package: "fonts-ipafont-gothic", file: "opentype/ipafont-gothic/ipag.ttf" },
  { name: "mincho", usual: true, package: "fonts-ipafont-mincho", file: "opentype/ipafont-mincho/ipam.ttf" },
  { name: "latin", usual: true, package: "fonts-dejavu-core", file: "truetype/dejavu/DejaVuSans.ttf" },
  { name: "chinese", usual: false, package: "fonts-wqy-microhei", file: "truetype/wqy/wqy-microhei.ttc" },
  { name: "thai", usual: false, package: "fonts-noto-core", file: "truetype/noto/NotoSansThai-Regular.ttf" },
  {
    name: "devanagari",
    usual: false,
    package: "fonts-noto-core",
    file: "truetype/noto/NotoSansDevanagari-Regular.ttf",
  },
];

const [wasmFolder = "", demo = "", licences = "", output = ""] = process.argv.slice(2);
const hashOf = (content: string | Uint8Array): string =>
  createHash("sha256").update(content).digest("hex").slice(0, 10);
const written: string[] = [];

/** Writes a file under a name that holds its hash, and returns that name. */
function emit(name: string, content: string | Uint8Array): string {
  const { dir, name: stem, ext } = parse(name);
  const hashed = join(dir, `${stem}-${hashOf(content)}${ext}`);
  mkdirSync(dirname(join(output, hashed)), { recursive: true });
  writeFileSync(join(output, hashed), content);
  written.push(hashed);
  return hashed;
}

function bundle(entry: string, constants: Record<string, unknown> = {}): string {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    charset: "utf8",
    legalComments: "none", // they are in the licences' file
    target: ["chrome111", "firefox121", "safari17.2"],
    alias: { "agevm-wasm": resolve(wasmFolder, "agevm.js") },
    external: ["@*@"],
    logOverride: { "empty-import-meta": "silent" },
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
  });
  return outputFiles[0]?.text ?? "";
}

function licenceText(): string {
  const files = [
    ["agevm", "../LICENSE"],
    ["The libraries", "../packaging/LIBRARIES.txt"],
    ...readdirSync(licences).map((name) => [parse(name).name, join(licences, name)]),
    ["zip.js", "node_modules/@zip.js/zip.js/LICENSE"],
    ["Emscripten", join(wasmFolder, "emscripten-licence.txt")],
    ...[...new Set(FONTS.map((font) => font.package))].map((name) => [name, `/usr/share/doc/${name}/copyright`]),
    ...["LGPL-2.1", "LGPL-3", "GPL-3", "Apache-2.0"].map((name) => [name, `/usr/share/common-licenses/${name}`]),
  ];
  return `\ufeff${files.map(([title, path]) => `======== ${title} ========\n\n${readFileSync(path ?? "", "utf8")}`).join("\n\n")}`;
}

rmSync(output, { recursive: true, force: true });

const files: Assets["files"] = {};
const extras: string[] = [];
function addFile(path: string, name: string, source: string, isUsual: boolean): void {
  const content = readFileSync(source);
  const url = emit(name, content);
  files[path] = { url, size: content.length };
  if (isUsual) extras.push(url);
}
for (const font of FONTS)
  addFile(`/fonts/${font.name}`, `fonts/${basename(font.file)}`, `/usr/share/fonts/${font.file}`, font.usual);
for (const name of readdirSync(demo).filter((file) => /\.(BIN|ALF|AAI)$/.test(file))) {
  addFile(`/demo/${name}`, `demo/${name}`, join(demo, name), true);
}
const lazyCount = written.length;
addFile("/demo.png", "poster.png", "../docs/images/demo-title.png", false);

const wasm = emit("agevm.wasm", readFileSync(join(wasmFolder, "agevm.wasm")));
const worker = emit("worker.js", bundle("src/worker/main.ts", { ASSETS: { wasm, files } }));
const ICON = "../packaging/agevm.svg";
const iconOf = (size: number): Buffer => execFileSync("rsvg-convert", ["-w", `${size}`, "-b", "#1d2450", ICON]);
const linked: Record<string, string> = {
  "icon.svg": emit("icon.svg", readFileSync(ICON)),
  "icon-192.png": emit("icon-192.png", iconOf(192)),
  "icon-512.png": emit("icon-512.png", iconOf(512)),
  "poster.png": files["/demo.png"]?.url ?? "",
  "licences.txt": emit("licences.txt", licenceText()),
  "page.js": emit("page.js", bundle("src/page/main.ts", { ASSETS: { worker } })),
};
/** Puts the names with hashes in place of each @NAME@. */
const link = (text: string): string => text.replaceAll(/@([\w.-]+)@/g, (_, name) => linked[name] ?? "");
linked["style.css"] = emit("style.css", link(bundle("static/style.css")));
linked["manifest.json"] = emit("manifest.json", link(readFileSync("static/manifest.json", "utf8")));
const page = link(readFileSync("static/index.html", "utf8"));
writeFileSync(join(output, "index.html"), page);

const site = { version: hashOf(page), script: linked["page.js"], core: written.slice(lazyCount), extras, all: written };
writeFileSync(join(output, "service-worker.js"), bundle("src/service-worker.ts", { SITE: site }));
console.log(`The site is in ${resolve(output)}`);
