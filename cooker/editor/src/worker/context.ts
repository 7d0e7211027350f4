// What a worker is working on. The page sends only the parts that have changed since its last request.
import { Level, type Gates } from "cubby";
import type { Files } from "cubby/cooker";
import { type FileSet, findFile } from "../session/file-set.js";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export interface Context {
  files: FileSet;
  /** Edited files, which stand in for those on disk. */
  texts: Record<string, string>;
  path: string;
  /** The level in view. */
  blob: Uint8Array;
  /** Whether each of its gates is open. */
  open: boolean[];
}

export const context = {} as Context;

const contents = new WeakMap<Blob, Uint8Array>();

export function bytesOf(blob: Blob): Uint8Array {
  const bytes = contents.get(blob) ?? new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));
  contents.set(blob, bytes);
  return bytes;
}

function namesIn(folder: string): string[] {
  const prefix = folder === "." ? "" : `${folder}/`;
  const inside = [...context.files.blobs.keys()].filter((path) => path.startsWith(prefix));
  return [...new Set(inside.map((path) => path.slice(prefix.length).split("/")[0]))];
}

export const files: Files = (path) => {
  if (Object.hasOwn(context.texts, path)) {
    return context.texts[path];
  }
  const found = findFile(context.files, path);
  if (found !== undefined) {
    return bytesOf(found.blob);
  }
  const names = namesIn(path);
  return names.length > 0 || path === "." ? names : undefined;
};

export interface Opened {
  level: Level;
  gates: Gates;
}

let current: (Opened & { blob: Uint8Array }) | undefined;

/** Gives a job the level in view, with its gates as the page has them. */
export function onLevel<Values extends unknown[], Result>(job: (opened: Opened, ...values: Values) => Result) {
  return async (...values: Values): Promise<Result> => {
    if (current?.blob !== context.blob) {
      current?.level.close();
      current = undefined;
      const level = await Level.load(context.blob);
      current = { blob: context.blob, level, gates: level.createGates() };
    }
    const { gates } = current;
    context.open.forEach((isOpen, gate) => gates.set(gate, isOpen));
    return job(current, ...values);
  };
}
