// This has a process of its own, since V8 boxes the numbers that it reads from points of more than four layouts, and
// the other tests pass many.
import assert from "node:assert/strict";
import test from "node:test";
import { GCProfiler } from "node:v8";
import { openSample, randomPoints } from "./support.mjs";

test("calls that are given their last result leave no garbage", async () => {
  const level = await openSample("levels", "keep.tmj");
  const ray = { from: { x: 80.5, y: 448.5 }, to: { x: 300.5, y: 430.5 } };
  const mover = { position: { x: 80.5, y: 448.5 }, shape: { radius: 5 } };
  const motion = { x: 0.001, y: 0 };
  const [hit, moved] = [level.raycast2(ray), level.move2(mover, motion)];
  const rays = { from: randomPoints(level, 4, 1), to: randomPoints(level, 4, 2) };
  const hits = level.raycastBatch(rays);
  const countCollections = (work) => {
    const profiler = new GCProfiler();
    profiler.start();
    for (let i = 0; i < 200000; i++) {
      work();
    }
    return profiler.stop().statistics.length;
  };
  const frame = () =>
    level.raycastBatch(rays, undefined, hits) &&
    level.raycast2(ray, undefined, hit) &&
    level.move2(mover, motion, undefined, undefined, moved);
  // Numbers are boxed until the optimizing compiler is done, and that runs on another thread.
  let collections = countCollections(frame);
  for (let round = 0; round < 40 && collections > 0; round++) {
    collections = countCollections(frame);
  }
  assert.equal(collections, 0);
});
