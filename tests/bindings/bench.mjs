// Usage: node bench.mjs LEVEL... Times a batch of long rays beside the same rays from C, and in 2D times paths beside
// recast-navigation's, on a mesh that it builds from the level's free cells.
import { execFileSync } from "node:child_process";
import console from "node:console";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import process from "node:process";
import { Level, NONE, PathFlags } from "cubby";
import { cook } from "cubby/cooker";
import { NavMeshQuery, init } from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";
import { project, randomPoints } from "./support.mjs";

const RADIUS = 4;

function readDisk(path) {
  const found = statSync(path, { throwIfNoEntry: false });
  return found && (found.isDirectory() ? readdirSync(path) : readFileSync(path));
}

/** The least processor time of some rounds, in nanoseconds for each item. */
function time(work, items, rounds) {
  const took = Array.from({ length: rounds }, () => {
    const start = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(start);
    return user + system;
  });
  return (Math.min(...took) * 1000) / items;
}

function freeRays(level, dimensions) {
  const starts = randomPoints(level, 1 << 21, 1);
  const here = level.raycastBatch({ from: starts, to: starts });
  const free = [...here.hit.keys()].filter((i) => !here.hit[i] && here.cell[i] !== NONE).slice(0, 1 << 16);
  const from = Float32Array.from(free.flatMap((i) => [...starts.subarray(i * dimensions, (i + 1) * dimensions)]));
  return { from, to: randomPoints(level, free.length, 2), cells: Uint32Array.from(free, (i) => here.cell[i]) };
}

function timeNative(blob, { from, to, cells }, dimensions) {
  const floats = new Float32Array(cells.length * (2 * dimensions + 1));
  cells.forEach((cell, i) => {
    const at = i * (2 * dimensions + 1);
    floats.set(from.subarray(i * dimensions, (i + 1) * dimensions), at);
    floats.set(to.subarray(i * dimensions, (i + 1) * dimensions), at + dimensions);
    new Uint32Array(floats.buffer)[at + 2 * dimensions] = cell;
  });
  writeFileSync("blob", blob);
  writeFileSync("rays", floats);
  return Number(execFileSync(join(project, "build/tests/native_batch"), ["blob", "rays"]));
}

function buildPeer(level) {
  const cells = level.listCells2().filter((cell) => !cell.blocked && !cell.outside);
  const corners = cells.flatMap(({ vertices }) =>
    vertices.slice(2).flatMap((last, i) => [vertices[0], last, vertices[i + 1]]),
  );
  const settings = { cs: RADIUS, ch: 1, walkableRadius: 1, minRegionArea: 0 };
  const { navMesh } = generateSoloNavMesh(
    corners.flatMap(({ x, y }) => [x, 0, y]),
    [...corners.keys()],
    settings,
  );
  return new NavMeshQuery(navMesh, { maxNodes: 65535 });
}

function comparePaths(level, { from }) {
  const query = buildPeer(level);
  const limits = {
    halfExtents: { x: 2 * RADIUS, y: 4, z: 2 * RADIUS },
    maxPathPolys: 4096,
    maxStraightPathPoints: 1024,
  };
  const ours = (trip, out) => level.findPath2(trip, { radius: RADIUS, flags: PathFlags.IgnoreCosts }, out);
  const theirs = (trip) =>
    query.computePath({ x: trip.from.x, y: 0, z: trip.from.y }, { x: trip.to.x, y: 0, z: trip.to.y }, limits).path;
  const arrives = (trip) => Math.hypot(theirs(trip).at(-1)?.x - trip.to.x, theirs(trip).at(-1)?.z - trip.to.y) < 1;
  const trips = Array.from({ length: 600 }, (_, i) => ({
    from: { x: from[4 * i], y: from[4 * i + 1] },
    to: { x: from[4 * i + 2], y: from[4 * i + 3] },
  })).filter((trip) => ours(trip).found && arrives(trip));
  const length = (points) =>
    points.slice(1).reduce((sum, point, i) => sum + Math.hypot(point.x - points[i].x, point.z - points[i].z), 0);
  const longer = trips.reduce((sum, trip) => sum + length(theirs(trip)) / ours(trip).length, 0) / trips.length;
  const out = ours(trips[0]);
  const [own, peer] = [(trip) => ours(trip, out), theirs].map(
    (find) => time(() => trips.forEach(find), trips.length, 7) / 1000,
  );
  return `; ${trips.length} paths ${own.toFixed(1)} us, and ${peer.toFixed(1)} by recast-navigation: ${(peer / own).toFixed(1)}x as fast, and its are ${longer.toFixed(3)}x as long`;
}

await init();
for (const source of process.argv.slice(2)) {
  const { blob } = cook(readDisk, source, { noPathTables: true });
  const level = await Level.load(blob);
  const { dimensions } = level.getLevelInfo();
  const rays = freeRays(level, dimensions);
  const hits = level.raycastBatch(rays);
  // In turns, since the machine's speed drifts.
  const turns = Array.from({ length: 7 }, () => [
    time(() => level.raycastBatch(rays, undefined, hits), rays.cells.length, 30),
    timeNative(blob, rays, dimensions),
  ]);
  const [ours, native] = [0, 1].map((side) => Math.min(...turns.map((turn) => turn[side])));
  const paths = dimensions === 2 ? comparePaths(level, rays) : "";
  console.log(
    `${basename(source)}: ${ours.toFixed(1)} ns a ray, and ${native.toFixed(1)} in C: ${(ours / native).toFixed(2)}x the time${paths}`,
  );
}
