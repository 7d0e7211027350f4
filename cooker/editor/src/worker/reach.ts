// Samples of where an agent can get to, and the planners' waypoints, as points to draw.
import { AgentKind, type Gates, type Level, NONE, type PathOptionsInput, PathFlags, type Vec3 } from "cubby";
import { buildMesh } from "cubby/cooker";
import { context, type Opened } from "./context.js";
import { lift } from "./probe.js";
import { setUp, type Traveller, unitOf } from "./travellers.js";

const MOST_SAMPLES = 90000;
const MOST_FLOORS = 4000;
/** The planners want 2% more room than a body takes. A place with less is not worth calling cut off. */
const ROOM = 1.03;

export interface Reach {
  reached: Float32Array;
  cutOff: Float32Array;
  /** The distance between samples. */
  spacing: number;
  remark: string;
}

const pack = (points: Vec3[]): Float32Array => Float32Array.from(points.flatMap(({ x, y, z }) => [x, y, z]));

function sampleArea(level: Level): { points: Vec3[]; spacing: number } {
  const { minimum, maximum } = level.getLevelInfo();
  const half = unitOf(level) / 2;
  const least = Math.sqrt(((maximum.x - minimum.x) * (maximum.y - minimum.y)) / MOST_SAMPLES);
  const spacing = least < half ? half : half * (2 * Math.ceil(least / half / 2) + 1);
  const points: Vec3[] = [];
  for (let y = minimum.y + spacing / 2; y < maximum.y; y += spacing) {
    for (let x = minimum.x + spacing / 2; x < maximum.x; x += spacing) {
      points.push({ x, y, z: 0 });
    }
  }
  return { points, spacing };
}

/** A flyer is tried in the middle of each cell, and a walker just above the middle of each triangle of floor. */
function sampleSpace(level: Level, { character }: Traveller): Vec3[] {
  if (character.kind !== AgentKind.Ground) {
    return level.listCells3().flatMap((cell) => (cell.flat ? [] : [cell.center]));
  }
  const { up } = level.getLevelInfo();
  const { vertices, indices } = buildMesh(context.blob);
  const points: Vec3[] = [];
  for (let first = 0; first < indices.length; first += 3) {
    const mean = (at: number) => [0, 1, 2].reduce((sum, each) => sum + vertices[8 * indices[first + each] + at] / 3, 0);
    const rise = 1.5 * character.radius;
    if (mean(3) * up.x + mean(4) * up.y + mean(5) * up.z > 0.5) {
      points.push({ x: mean(0) + rise * up.x, y: mean(1) + rise * up.y, z: mean(2) + rise * up.z });
    }
  }
  return points;
}

const thin = (points: Vec3[], most: number): Vec3[] =>
  points.filter((_, index) => index % Math.ceil(points.length / most) === 0);

function sortSamples(points: Vec3[], judge: (point: Vec3) => boolean | undefined) {
  const sorted = Map.groupBy(points, judge);
  return { reached: pack(sorted.get(true) ?? []), cutOff: pack(sorted.get(false) ?? []) };
}

/** Undefined where the agent does not fit at all. */
function judgeByField(level: Level, start: Vec3, options: PathOptionsInput, room: number) {
  const isFlat = level.getLevelInfo().dimensions === 2;
  const nearest = (point: Vec3, within: number) =>
    isFlat ? level.nearestFree2(point, within, options) : level.nearestFree3(point, within, options);
  const spot = nearest(start, 0);
  if (!spot.found) {
    return undefined;
  }
  const outward = { ...options, flags: PathFlags.Outward };
  const field = isFlat ? level.buildField2(spot.point, outward) : level.buildField3(lift(spot.point), outward);
  const hasRoom = (point: Vec3) =>
    !(isFlat ? level.overlap2(point, { radius: room }, options.filter) : level.overlap3(point, room, options.filter))
      .solid;
  const judge = (point: Vec3) =>
    (isFlat ? level.followField2(field, point) : level.followField3(field, point)).found ||
    (hasRoom(point) ? false : undefined);
  return { judge, field };
}

function reachOfJumps(level: Level, gates: Gates, start: Vec3, agent: number): Omit<Reach, "remark"> {
  const { points, spacing } = sampleArea(level);
  const isFloor = (from: Vec3) => {
    const hit = level.raycast2({ from, to: { x: from.x, y: from.y + spacing } }, { gates });
    return hit.hit && !hit.startSolid;
  };
  const floors = thin(points.filter(isFloor), MOST_FLOORS);
  return { ...sortSamples(floors, (point) => level.findJumpPath(agent, start, point, gates).found), spacing };
}

export function findReach({ level, gates }: Opened, traveller: Traveller, start: Vec3): Reach {
  const none = { ...sortSamples([], () => undefined), spacing: 1 };
  if (traveller.platformer) {
    const agent = traveller.platformer.hasAgent ? (traveller.platformer.agent ?? NONE) : NONE;
    return agent === NONE
      ? { ...none, remark: "Only a platformer that cubby.json declares has a jump graph to show reach by." }
      : { ...reachOfJumps(level, gates, start, agent), remark: "" };
  }
  const search = judgeByField(level, start, setUp(level, gates, traveller).options, ROOM * traveller.character.radius);
  if (search === undefined) {
    return { ...none, remark: "The agent fits nowhere in this level." };
  }
  const isFlat = level.getLevelInfo().dimensions === 2;
  const { points, spacing } = isFlat
    ? sampleArea(level)
    : { points: thin(sampleSpace(level, traveller), MOST_SAMPLES), spacing: unitOf(level) };
  const sorted = sortSamples(points, search.judge);
  search.field.close();
  return { ...sorted, spacing, remark: "" };
}

export function listWaypoints({ level }: Opened): Float32Array {
  return pack(level.listWaypoints().map((waypoint) => waypoint.position));
}
