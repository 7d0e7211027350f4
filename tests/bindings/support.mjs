// What the tests of the installed npm package share. They run from a copy outside the checkout, which CUBBY_PROJECT
// names, and CUBBY_COMMAND is the native command.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { Level } from "cubby";
import { cook } from "cubby/cooker";

export const project = process.env.CUBBY_PROJECT;
export const kept = join(project, "tests/compatibility/format1");

export function native(words, input = "") {
  return spawnSync(process.env.CUBBY_COMMAND, words, { input, encoding: "utf8", maxBuffer: 1 << 28 });
}

export function readFolder(folder) {
  return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
}

export function openSample(folder, name) {
  return Level.load(cook(readFolder(join(project, "samples", folder)), name).blob);
}

export function makeFolder() {
  return mkdtempSync(join(process.cwd(), "scratch-"));
}

/** Seeded points within a level's extent, as a flat array. */
export function randomPoints(level, count, seed) {
  const { dimensions, minimum, maximum } = level.getLevelInfo();
  return Float32Array.from({ length: count * dimensions }, (_, index) => {
    const axis = "xyz"[index % dimensions];
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return minimum[axis] + (seed / 2 ** 32) * (maximum[axis] - minimum[axis]);
  });
}
