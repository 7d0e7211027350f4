// The cooker's WebAssembly module, and the callback through which it reads the caller's files.
import { readUrl } from "#read-url";
import { COOK_OPTIONS, writeCookOptions } from "./codecs.js";
import createCooker from "./cooker-glue.js";
import { Memory, type Module } from "./memory.js";
import { type CookOptionsInput, FileKind } from "./types.js";
import { takeRecord } from "./values.js";

export type FileContents = Uint8Array | string;

/**
 * Where sources come from: files by their paths, or a function that gives a file's contents, the names in a folder, or
 * undefined for nothing. Paths have forward slashes.
 */
export type Files = Record<string, FileContents> | ((path: string) => FileContents | string[] | undefined);

const code = await readUrl(new URL("./cooker.wasm", import.meta.url));
let exported: WebAssembly.Exports = {};
const glue = await createCooker({
  instantiateWasm(imports, receive) {
    void WebAssembly.instantiate(code, imports).then(({ instance }) => {
      exported = instance.exports;
      receive(instance);
    });
    return {};
  },
});

export const memory = new Memory(exported as unknown as Module);

function lookUp(files: Files, path: string): FileContents | string[] | undefined {
  if (typeof files === "function") {
    return files(path);
  }
  const folder = path === "." ? "" : `${path.replace(/\/$/, "")}/`;
  const inside = Object.keys(files).filter((name) => name.startsWith(folder));
  const names = new Set(inside.map((name) => name.slice(folder.length).split("/")[0] ?? ""));
  return Object.hasOwn(files, path) ? files[path] : names.size > 0 || path === "." ? [...names] : undefined;
}

let source: Files = {};
let lastContents = 0;

function hand(found: FileContents | string[], at: number): void {
  const text = Array.isArray(found) ? found.map((name) => `${name}\0`).join("") : found;
  const bytes = typeof text === "string" ? new TextEncoder().encode(text) : text;
  memory.exports.free(lastContents);
  lastContents = 0;
  lastContents = memory.allocate(bytes.length);
  memory.bytes.set(bytes, lastContents);
  memory.putRange(at, lastContents, at + 4, bytes.length);
}

// An exception must not pass through the C code, which would be left in the middle of its job.
const readCallback = glue.addFunction((_user: number, path: number, contents: number): number => {
  try {
    memory.refresh();
    const found = lookUp(source, memory.readString(path));
    if (found !== undefined && contents !== 0) {
      hand(found, contents);
    }
    return found === undefined ? FileKind.Missing : Array.isArray(found) ? FileKind.Folder : FileKind.Regular;
  } catch {
    return FileKind.Unreadable;
  }
}, "iiii");

/** Cook options in memory, which read from `files`. */
export function takeOptions(files: Files, options: CookOptionsInput): number {
  if ((typeof files !== "object" && typeof files !== "function") || files === null) {
    throw new TypeError("files must be an object of contents by path, or a function that gives them.");
  }
  const at = takeRecord(memory, options, COOK_OPTIONS.bytes, writeCookOptions, "options");
  source = files;
  memory.putAddress(at + COOK_OPTIONS.at.read, readCallback);
  return at;
}
