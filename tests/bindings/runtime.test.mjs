// The runtime and the cooker as modules, against the native command's bits.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { CookStatus, CubbyError, Level, Verdict } from "cubby";
import { CookError, check, cook, diff, exportLevel, proveJump, view } from "cubby/cooker";
import { kept, native, openSample, project, randomPoints, readFolder } from "./support.mjs";

function compareAnswers(level, source) {
  const { dimensions } = level.getLevelInfo();
  const rays = { from: randomPoints(level, 60, 1), to: randomPoints(level, 60, 2) };
  const row = (column, index) => [...column.subarray(index * dimensions, (index + 1) * dimensions)];
  const lines = Array.from(
    { length: 120 },
    (_, i) => `${i % 2 ? "path" : "ray"} ${[...row(rays.from, i >> 1), ...row(rays.to, i >> 1)].join(" ")}\n`,
  );
  const answers = native(["query", source], lines.join(""))
    .stdout.trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const hits = level.raycastBatch(rays);
  const floats = (numbers) => numbers.map((number) => Math.fround(number) + 0);
  for (let i = 0; i < 60; i++) {
    const [from, to] = [row(rays.from, i), row(rays.to, i)].map(([x, y, z]) => ({ x, y, z }));
    const [ray, path] = answers.slice(2 * i);
    const wanted = floats([ray.hit, ray.fraction, ...ray.point, ...ray.normal]);
    const hit = level[`raycast${dimensions}`]({ from, to });
    assert.deepEqual(
      floats([hit.hit, hit.fraction, ...Object.values(hit.point), ...Object.values(hit.normal)]),
      wanted,
    );
    assert.deepEqual(floats([hits.hit[i], hits.fraction[i], ...row(hits.point, i), ...row(hits.normal, i)]), wanted);
    const found = level[`findPath${dimensions}`]({ from, to });
    assert.deepEqual(
      [found.found, found.points.map((point) => floats(Object.values(point.position)))],
      [path.found, path.points.map(floats)],
    );
  }
  assert.deepEqual(
    level.lineOfSightBatch(rays),
    hits.hit.map((hit) => 1 - hit),
  );
}

for (const name of ["hill.png", "rooms.cubs.json", "shapes.tmj", "vault.tmx", "volumes.obj"]) {
  test(`${name} gives the native hash and bits`, async () => {
    const level = await Level.load(cook(readFolder(kept), name).blob);
    const info = JSON.parse(native(["info", join(kept, name), "--json"]).stdout);
    assert.equal(level.getLevelInfo().contentHash.toString(16).padStart(16, "0"), info.content_hash);
    compareAnswers(level, join(kept, name));
    const blob = join(kept, `${name.split(".")[0]}.cubby`);
    compareAnswers(await Level.load(blob), blob);
  });
}

test("a batch of many pieces answers as single rays do, also once the module's memory has grown", async () => {
  const level = await openSample("levels", "keep.tmj");
  for (const count of [1000, 300001, 512, 0]) {
    const rays = { from: randomPoints(level, count, 1), to: randomPoints(level, count, 2) };
    rays.cells = level.raycastBatch({ from: rays.from, to: rays.from }).cell;
    const [hits, clear] = [level.raycastBatch(rays), level.lineOfSightBatch(rays)];
    const pointAt = (points, i) => ({ x: points[2 * i], y: points[2 * i + 1] });
    for (let i = Math.max(count - 1000, 0); i < count; i++) {
      const hit = level.raycast2({ from: pointAt(rays.from, i), to: pointAt(rays.to, i), cell: rays.cells[i] });
      assert.deepEqual(
        [hits.hit[i], 1 - clear[i], hits.fraction[i], hits.cell[i], hits.material[i]],
        [+hit.hit, +hit.hit, hit.fraction, hit.cell, hit.material],
      );
      assert.deepEqual([pointAt(hits.point, i), pointAt(hits.normal, i)], [hit.point, hit.normal]);
    }
  }
});

test("gates, movers, bodies, bullets, tiles and objects", async () => {
  const level = await openSample("levels", "keep.tmj");
  const { hero, crown } = Object.fromEntries(level.listObjects().map(({ name, center: { x, y } }) => [name, { x, y }]));
  const gates = level.createGates();
  const options = { radius: 5, filter: { gates } };
  assert.equal(level.findPath2({ from: hero, to: crown }, options).found, false);
  gates.set(level.findGate("portcullis"), true);
  assert.deepEqual(level.findPath2({ from: hero, to: crown }, options).points.at(-1).position, crown);
  assert.ok(level.followField2(level.buildField2(crown, options), hero).found);
  const mover = { position: { ...hero }, shape: { radius: 5 } };
  assert.equal(level.move2(mover, { x: -500, y: 0 }).contacts[0].normal.x, 1);
  assert.ok(mover.position.x < hero.x);
  const bodies = level.createBodies(100);
  for (let index = 0; index < 100; index++) {
    bodies.set2(index, { center: hero, shape: { radius: 1 } });
  }
  assert.equal(new Set(bodies.near2(hero, 3)).size, 100);
  const bullets = Array.from({ length: 50 }, () => ({ position: { ...hero }, velocity: { x: -900, y: 0 } }));
  assert.equal(level.advanceBullets2(bullets, 1).length, 50);
  assert.ok(bullets.every((bullet) => bullet.stopped));
  assert.equal(level.visitTiles(0, { minimum: { x: 65, y: 417 }, maximum: { x: 95, y: 447 } }).length, 4);
  assert.ok(level.listChainColliders()[0].points.length > 2);
  assert.equal(
    level.readProperties(level.getObject(level.findObject("portcullis")).properties).needs,
    level.listGates()[0].needs,
  );
});

test("a proof replays", async () => {
  const { blob } = cook(readFolder(join(project, "samples/platformer")), "crag.tmj");
  const level = await Level.load(blob);
  const platformer = level.getPlatformer(level.findAgent("hero"), 0n);
  const proof = proveJump(blob, { platformer, from: { x: 32, y: 310 }, to: { x: 24, y: 88 } });
  const state = level.placePlatformer(platformer, { x: 32, y: 310 });
  proof.inputs.forEach((input) => level.tickPlatformer(platformer, state, input));
  assert.deepEqual([proof.verdict, state.position], [Verdict.Proved, proof.points.at(-1)]);
});

test("the tools work over files in memory", () => {
  const files = { "maps/vault.tmx": readFileSync(join(kept, "vault.tmx")), "maps/bad.tmj": '{"type": "map",\n]' };
  const level = { path: "maps/vault.tmx" };
  assert.throws(
    () => cook(files, "maps/bad.tmj"),
    (error) => error instanceof CookError && error.errors[0].place.line === 2,
  );
  const report = check(files, { levels: [{ path: "maps" }] });
  assert.equal(report.status, CookStatus.BadContent);
  assert.match(report.text, /bad.tmj:2:1[^]*2 levels/);
  assert.equal(diff(files, { before: level, after: { blob: cook(files, level.path).blob } }).differs, false);
  assert.match(new TextDecoder().decode(view(files, { level }).picture), /<svg/);
  assert.ok(JSON.parse(exportLevel(files, { level }).text).boxes.length > 0);
  assert.throws(() => cook(() => assert.fail("no disk"), "a.tmj"), CookError);
});

test("a wrong argument, a closed level or a damaged blob throws, and says what to do", async () => {
  const blob = readFileSync(join(kept, "vault.cubby"));
  const level = await Level.load(blob);
  const point = { x: 40, y: 152 };
  assert.throws(() => level.raycast2({ from: [1, 2], to: point }), /from must be an object/);
  assert.throws(() => level.raycast2({ from: point, to: { x: 1 } }), /y must be a number/);
  assert.throws(() => level.raycast2({ from: point, to: { x: NaN, y: 0 } }), CubbyError);
  assert.throws(() => level.raycast3({ from: { ...point, z: 0 }, to: { ...point, z: 1 } }), /for 3D levels/);
  assert.throws(() => level.testPoint2(point, { mask: 1 }), /bigint/);
  assert.throws(() => level.getObject(-1), RangeError);
  assert.throws(() => level.createBodies(0xfffffff0), CubbyError);
  assert.throws(() => level.raycastBatch({ from: new Float32Array(4), to: new Float32Array(2) }), TypeError);
  const other = await Level.load(blob);
  assert.throws(() => level.testPoint2(point, { gates: other.createGates() }), /another level/);
  assert.throws(() => new Level(blob), /Level.load/);
  await assert.rejects(Level.load(7), TypeError);
  const gates = level.createGates();
  gates.close();
  assert.throws(() => gates.set(0, true), /closed/);
  const objects = level.listObjects();
  level.close();
  level.close();
  assert.throws(() => level.objectCount(), /closed/);
  assert.ok(objects.some((object) => object.name === "treasure"));
  for (const damaged of [blob.subarray(0, 0), blob.subarray(0, 100), blob.map((byte, i) => byte ^ (i === 300))]) {
    await assert.rejects(Level.load(damaged), CubbyError);
  }
  assert.equal(other.testPoint2(point).solid, false);
});
