// The Vite plugin and the Phaser sample, in headless Chromium, on servers that the test starts on this machine.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { clearInterval, setInterval } from "node:timers";
import cubby from "cubby/vite";
import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";
import { makeFolder, project } from "./support.mjs";

const loopback = { host: "127.0.0.1", port: 0 };

// The browser closes first, since a server waits for its connections.
async function openPage(context, server) {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  context.after(() => browser.close().then(() => server.close()));
  const page = await browser.newPage({ viewport: { width: 960, height: 576 } });
  page.setDefaultTimeout(120000);
  await page.goto(server.resolvedUrls.local[0]);
  return page;
}

function waitForTitle(page, text) {
  return page.waitForFunction((wanted) => globalThis.document.title.includes(wanted), text);
}

// A page that is still connecting to its server misses a reload, so the file is saved again until one is seen.
function saveUntil(path, text, outcome) {
  writeFileSync(path, text);
  const timer = setInterval(() => writeFileSync(path, text), 8000);
  return outcome.finally(() => clearInterval(timer));
}

function copySamples() {
  const folder = makeFolder();
  for (const name of ["phaser", "levels"]) {
    cpSync(join(project, "samples", name), join(folder, name), { recursive: true });
  }
  return folder;
}

test("the built Phaser sample can be won", async (context) => {
  const root = join(copySamples(), "phaser");
  await build({ root, logLevel: "error", build: { minify: false, reportCompressedSize: false } });
  const server = await preview({ root, preview: loopback, logLevel: "error" });
  const page = await openPage(context, server);
  await waitForTitle(page, "Find the key");
  await page.mouse.click(152, 168);
  await waitForTitle(page, "portcullis is open");
  await page.screenshot({ path: "phaser.png" });
  await page.mouse.click(800, 80);
  await waitForTitle(page, "The crown is yours");
});

test("saving a tileset reloads the level, and an error shows in the overlay", async (context) => {
  const root = join(copySamples(), "levels");
  const script = 'import level from "./keep.tmj"; document.title = `tileset ${level.getTileset(0).name}`;';
  writeFileSync(join(root, "main.js"), script);
  writeFileSync(join(root, "index.html"), '<script type="module" src="./main.js"></script>');
  const server = await createServer({
    root,
    plugins: [cubby()],
    logLevel: "silent",
    server: { ...loopback, fs: { strict: false } },
  });
  await server.listen();
  const page = await openPage(context, server);
  const tileset = JSON.parse(readFileSync(join(root, "keep.tsj"), "utf8"));
  await waitForTitle(page, `tileset ${tileset.name}`);
  const overlay = page.locator("vite-error-overlay .message-body");
  assert.match(await saveUntil(join(root, "keep.tsj"), '{"name":\n]', overlay.innerText()), /keep\.tsj:2:1/);
  await saveUntil(
    join(root, "keep.tsj"),
    JSON.stringify({ ...tileset, name: "renamed" }),
    waitForTitle(page, "tileset renamed"),
  );
});
