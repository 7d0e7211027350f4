// The package's `cubby` command, against the native one.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { portableArgument } from "./node_modules/cubby/dist/windows.js";
import { kept, makeFolder, native, project } from "./support.mjs";

function run(words, input = "") {
  return spawnSync("node_modules/.bin/cubby", words, { input, encoding: "utf8" });
}

const vault = join(kept, "vault.tmx");
const lines = readFileSync(join(kept, "vault.queries"), "utf8");

for (const [words, input] of [
  [["--version"]],
  [["check", join(project, "samples/platformer"), "--format", "json"]],
  [["query", vault], lines],
  [["export", vault]],
  [["check", "missing.tmj"]],
]) {
  test(`cubby ${words[0]} prints what the native command does`, () => {
    const [ours, theirs] = [run(words, input), native(words, input)];
    assert.deepEqual([ours.stdout, ours.stderr, ours.status], [theirs.stdout, theirs.stderr, theirs.status]);
  });
}

test("it cooks a tree to the native hashes, and only once", () => {
  const folder = makeFolder();
  cpSync(join(project, "samples/levels"), join(folder, "my levels é"), { recursive: true });
  const words = ["cook", join(folder, "my levels é"), "-o", join(folder, "out/blobs")];
  assert.equal(run(words).status, 0);
  const hash = (path) => JSON.parse(native(["info", path, "--json"]).stdout).content_hash;
  assert.equal(hash(join(folder, "out/blobs/keep.cubby")), hash(join(folder, "my levels é/keep.tmj")));
  assert.equal(hash(join(folder, "out/blobs/station.cubby")), hash(join(folder, "my levels é/station.cubs.json")));
  const again = run(words);
  assert.match(again.stdout + again.stderr, /\b0 cooked|cooked 0/i);
});

test("Windows paths are given to it with forward slashes", () => {
  assert.deepEqual(["C:\\maps\\a b.tmx", "--settings=\\\\?\\D:\\x\\cubby.json", ".\\out"].map(portableArgument), [
    "C:/maps/a b.tmx",
    "--settings=D:/x/cubby.json",
    "./out",
  ]);
});
