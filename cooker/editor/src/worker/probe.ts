// Answers one ray, sweep or path, with the gates as the page has them.
import { type Hit2, type Hit3, type Level, NONE, type Path, PathFlags, type Vec2, type Vec3, Verdict } from "cubby";
import { proveJump } from "cubby/cooker";
import { context, type Opened } from "./context.js";
import { setUp, type Traveller } from "./travellers.js";

export type ProbeKind = "ray" | "sweep" | "path";

export interface Probe {
  kind: ProbeKind;
  from: Vec3;
  to: Vec3;
  traveller: Traveller;
}

export interface Answer {
  text: string;
  arrives: boolean;
  points: Vec3[];
  normal?: Vec3;
  /** Of a platformer's proof, whose points are one tick apart. */
  tickRate?: number;
}

export const lift = (point: Vec2 | Vec3): Vec3 => ({ x: point.x, y: point.y, z: "z" in point ? point.z : 0 });
export const short = (value: number): string => String(Number(value.toFixed(2)));

export function pointText(point: Vec2 | Vec3): string {
  return Object.values(point).map(short).join(", ");
}

function describeHit(level: Level, from: Vec3, hit: Hit2 | Hit3): Answer {
  const gate = hit.gate === NONE ? undefined : level.getGate(hit.gate);
  const what = gate ? `gate "${gate.name}"` : (level.getMaterial(hit.material)?.name ?? "wall");
  const end = lift(hit.point);
  const distance = short(Math.hypot(end.x - from.x, end.y - from.y, end.z - from.z));
  const struck = hit.startSolid
    ? `Starts inside ${what}`
    : `Hits ${what} after ${distance}, at ${pointText(hit.point)}`;
  const text = hit.hit ? struck : `Clear for ${distance}`;
  return { text, arrives: !hit.hit, points: [from, end], normal: hit.hit ? lift(hit.normal) : undefined };
}

function describePath(path: Path & { points: { position: Vec2 | Vec3; link: number }[] }): Answer {
  const links = path.points.filter(({ link }) => link !== NONE).length;
  const found = `Path of length ${short(path.length)}, cost ${short(path.cost)}${links > 0 ? ", by a link" : ""}`;
  const blocked = path.startBlocked ? "start" : path.goalBlocked ? "end" : "";
  const lost = blocked ? `No path: the agent does not fit at the ${blocked}` : "No path: this is as near as it gets";
  return {
    text: path.found ? found : lost,
    arrives: path.found,
    points: path.points.map((each) => lift(each.position)),
  };
}

function prove({ from, to, traveller: { platformer } }: Probe): Answer {
  const request = { platformer, from, to, half: { x: 2, y: 2 } };
  const { verdict, reason, points, inputs } = proveJump(context.blob, request, context.open);
  const tickRate = platformer?.tickRate || 60;
  const arrives = verdict === Verdict.Proved;
  const text = arrives
    ? `Proved: a run of ${inputs.length} ticks, ${short(inputs.length / tickRate)} s`
    : `${verdict === Verdict.Impossible ? "Impossible" : "Unproved"}: ${reason}`;
  return { text, arrives, points: points.map(lift), tickRate };
}

export function probe({ level, gates }: Opened, question: Probe): Answer {
  const { kind, from, to, traveller } = question;
  const isFlat = level.getLevelInfo().dimensions === 2;
  const { options, shape } = setUp(level, gates, traveller);
  const line = { from, to };
  if (kind === "ray") {
    return describeHit(
      level,
      from,
      isFlat ? level.raycast2(line, options.filter) : level.raycast3(line, options.filter),
    );
  }
  if (kind === "sweep") {
    const size = traveller.platformer?.size;
    const flat = size ? { half: { x: size.x / 2, y: size.y / 2 } } : { radius: shape.radius };
    const hit = isFlat ? level.sweep2(line, flat, options.filter) : level.sweepShape3(line, shape, options.filter);
    return describeHit(level, from, hit);
  }
  if (traveller.platformer) {
    return prove(question);
  }
  const partial = { ...options, flags: PathFlags.Partial };
  return describePath(isFlat ? level.findPath2(line, partial) : level.findPath3(line, partial));
}
