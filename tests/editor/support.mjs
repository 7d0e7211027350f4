// Drives the built page in headless Chromium, from disk and with no network, and cooks what it saves natively.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const PATIENCE = Number(process.env.CUBBY_PATIENCE ?? 120000);
const scratch = mkdtempSync(join(tmpdir(), "cubby-editor-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const sample = (path) => join(process.env.CUBBY_PROJECT, "samples", path);
export const cubby = (...words) => execFileSync(process.env.CUBBY_COMMAND, words, { encoding: "utf8", stdio: "pipe" });
export const query = (path, input) =>
  JSON.parse(execFileSync(process.env.CUBBY_COMMAND, ["query", path], { input, stdio: "pipe" }));
export const nativeHash = (path) => /content hash\s+(\w+)/.exec(cubby("info", path))[1];
export const levelOf = (steps, more = {}) =>
  JSON.stringify({ format: "cubs", version: 1, carve: true, steps, ...more }, null, 1);

/** Makes a folder of files, given by their paths in it. */
export function makeFolder(files = {}) {
  const folder = mkdtempSync(join(scratch, "files-"));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

export function launch() {
  const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  // Only WebGL needs the emulated GPU, which would be slow at all else.
  const args = [
    "--disable-quic",
    "--enable-unsafe-swiftshader",
    "--disable-gpu-compositing",
    "--disable-accelerated-2d-canvas",
  ];
  return chromium.launch({ executablePath, args });
}

// Playwright cannot work the pickers of the File System Access API. So the page is either left without them, as in
// Firefox and Safari, or given ones whose handles lead to a folder of the test's.
function installPickers() {
  const { disk } = globalThis;
  const handleOf = (path, kind) => ({
    kind,
    name: path.split("/").at(-1),
    requestPermission: async () => "granted",
    getFileHandle: async (name) => (await disk("touch", `${path}/${name}`), handleOf(`${path}/${name}`, "file")),
    getDirectoryHandle: async (name) => handleOf(`${path}/${name}`, "directory"),
    createWritable: async () => ({ write: (bytes) => disk("write", path, [...bytes]), close: async () => undefined }),
    async getFile() {
      const { base64, lastModified } = await disk("read", path);
      return new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], this.name, { lastModified });
    },
    async *values() {
      yield* (await disk("list", path)).map(([name, inner]) => handleOf(`${path}/${name}`, inner));
    },
  });
  globalThis.showOpenFilePicker = globalThis.showSaveFilePicker = globalThis.showDirectoryPicker = undefined;
  globalThis.offerFolder = (folder) => {
    globalThis.showDirectoryPicker = folder && (async () => handleOf(folder, "directory"));
    globalThis.showSaveFilePicker =
      folder && (async ({ suggestedName }) => handleOf(`${folder}/${suggestedName}`, "file"));
  };
}

const disk = {
  touch: (path) => writeFileSync(path, "", { flag: "a" }),
  write: (path, bytes) => writeFileSync(path, Buffer.from(bytes)),
  read: (path) => ({ base64: readFileSync(path, "base64"), lastModified: statSync(path).mtimeMs }),
  list: (path) =>
    readdirSync(path, { withFileTypes: true }).map((each) => [each.name, each.isFile() ? "file" : "directory"]),
};

export class Driver {
  /** Errors on the page, and requests for anything but the page. */
  faults = [];

  async start(browser, viewport) {
    const context = await browser.newContext({ viewport, offline: true });
    context.setDefaultTimeout(PATIENCE);
    await context.exposeFunction("disk", (verb, ...values) => disk[verb](...values));
    await context.addInitScript(installPickers);
    return this.visit(context);
  }

  async visit(context) {
    this.page = await context.newPage();
    this.page.on("filechooser", () => undefined); // from the start, or the first could open before it is awaited
    this.page.on("pageerror", (error) => this.faults.push(error.stack));
    this.page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    this.page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || this.faults.push(request.url()));
    await this.page.goto(pathToFileURL(process.env.CUBBY_EDITOR).href);
    await this.settle();
    return this;
  }

  /** Waits until the page shows the outcome of all that was done. */
  async settle(isChecked = false) {
    await this.page.evaluate(
      async ([waitsForCheck, deadline]) => {
        const isDone = ({ cubby } = globalThis) =>
          cubby?.isSettled() && !(waitsForCheck && cubby.editor.session.isChecking);
        do {
          if (Date.now() > deadline) {
            throw new Error("The page never settled.");
          }
          await new Promise((resolve) => setTimeout(resolve, 8));
        } while (!isDone());
      },
      [isChecked, Date.now() + PATIENCE],
    );
    assert.deepEqual(this.faults, []);
  }

  /** Keys, between spaces. */
  async press(keys) {
    for (const key of keys.split(" ")) {
      await this.page.keyboard.press(key);
    }
    await this.settle();
  }

  /** Where a point of the level is on the page. A selector stands for the middle of its element. */
  pixelOf(place) {
    return this.page.evaluate((where) => {
      if (typeof where === "string") {
        const { x, y, width, height } = document.querySelector(where).getBoundingClientRect();
        return [x + width / 2, y + height / 2];
      }
      const { camera, element } = globalThis.cubby.editor.viewport;
      const { x, y } = camera.project({ x: where[0], y: where[1], z: where[2] ?? 0 });
      return [x + element.getBoundingClientRect().x, y + element.getBoundingClientRect().y];
    }, place);
  }

  async holding(key, action) {
    await (key && this.page.keyboard.down(key));
    await action();
    await (key && this.page.keyboard.up(key));
    await this.settle();
  }

  async click(place, key) {
    const pixel = await this.pixelOf(place);
    await this.holding(key, () => this.page.mouse.click(...pixel));
  }

  async dragPixels(from, to, { key, button } = {}) {
    await this.page.mouse.move(...from);
    await this.holding(key, async () => {
      await this.page.mouse.down({ button });
      await this.page.mouse.move(...to, { steps: 2 });
      await this.page.mouse.up({ button });
    });
  }

  async drag(from, to, how) {
    await this.dragPixels(await this.pixelOf(from), await this.pixelOf(to), how);
  }

  /** Drags a handle of the gizmo as far across the screen as one point of the level is from another. */
  async dragHandle(name, from, to) {
    const [grip, start, end] = await Promise.all(
      [`[data-handle=${name}] .tip`, from, to].map((each) => this.pixelOf(each)),
    );
    await this.dragPixels(grip, [grip[0] + end[0] - start[0], grip[1] + end[1] - start[1]]);
  }

  async fill(selector, value) {
    await this.page.fill(selector, String(value));
    await this.press("Enter Escape");
  }

  /** Types into the list that is open, and takes its first row. */
  async choose(words) {
    await this.page.locator("dialog input").fill(words);
    await this.page.keyboard.press("Enter");
    await this.page.locator("dialog.chooser").waitFor({ state: "detached" });
  }

  read(selector) {
    return this.page.locator(selector).innerText();
  }

  waitFor(selector, hasText) {
    return this.page.locator(selector, { hasText }).first().waitFor();
  }

  text() {
    return this.page.evaluate(() => globalThis.cubby.editor.session.text);
  }

  async level() {
    return JSON.parse(await this.text());
  }

  async lastStep() {
    return (await this.level()).steps.at(-1);
  }

  /** Does something that opens a level, and gives up any unsaved work for it. */
  async opening(action, choice) {
    const hasChanges = await this.page.locator("#unsaved").isVisible();
    await this.page.evaluate(() => {
      globalThis.opened = new Promise((resolve) => globalThis.cubby.editor.session.on(["level"], resolve));
    });
    await action();
    await (choice && this.choose(choice));
    await (hasChanges && this.page.getByText("Discard changes").click());
    await this.page.evaluate(() => globalThis.opened);
    await this.settle();
  }

  async pick(keys, paths) {
    await this.page.evaluate(() => globalThis.offerFolder(undefined));
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.page.keyboard.press(keys)]);
    await chooser.setFiles(paths);
  }

  openFiles(paths, choice) {
    return this.opening(() => this.pick("Control+o", paths), choice);
  }

  openLevel(text, name = "test.cubs.json") {
    return this.openFiles([join(makeFolder({ [name]: text }), name)]);
  }

  /** With handles, through which the page can watch and write. */
  async openFolder(folder, choice) {
    await this.page.evaluate((path) => globalThis.offerFolder(path), folder);
    await this.opening(() => this.page.keyboard.press("Control+Shift+O"), choice);
  }

  /** As from the desktop, so that the page gets the browser's own handles. */
  async drop(files) {
    const control = await this.page.context().newCDPSession(this.page);
    const [x, y] = await this.pixelOf("#view");
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await control.send("Input.dispatchDragEvent", { type, x, y, data: { items: [], files, dragOperationsMask: 1 } });
    }
  }

  /** Gives the path of what the keys download. */
  async download(keys) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.keyboard.press(keys)]);
    const path = join(makeFolder(), download.suggestedFilename());
    await download.saveAs(path);
    await this.settle();
    return path;
  }

  /** Saves, and holds the native command to the hash that the page shows. */
  async saveAndCompare() {
    const path = await this.download("Control+s");
    assert.equal(nativeHash(path), await this.read("#hash"));
    return path;
  }
}
