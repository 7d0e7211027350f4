// A small game in the level, on the runtime's own movers: fly, walk or jump, take keys, and reach the goal.
import {
  AgentKind,
  Button,
  type Level,
  type LevelObject,
  NONE,
  PlatformerEvent,
  type PlatformerInput,
  Role,
  type Vec3,
} from "cubby";
import { context, type Opened } from "./context.js";
import { lift } from "./probe.js";
import { setUp, type Traveller, unitOf } from "./travellers.js";

// In the level's units of about a metre or a tile, and seconds.
const SPEED = 7;
const GRAVITY = 22;
const JUMP_SPEED = 7.5;

export interface Controls {
  /** Where the player steers, in the level's axes, no longer than 1 unless hurrying. */
  wish: Vec3;
  jump: boolean;
  use: boolean;
}

export interface Moment {
  position: Vec3;
  onGround: boolean;
  /** Gates that have just opened. */
  opened: number[];
  lifts: { center: Vec3; half: Vec3 }[];
  news: string;
}

type Step = Pick<Moment, "position" | "onGround"> & Partial<Moment>;
type Body = (controls: Controls, seconds: number) => Step;

const along = (point: Vec3, way: Vec3, by: number): Vec3 => ({
  x: point.x + by * way.x,
  y: point.y + by * way.y,
  z: point.z + by * way.z,
});

function makeMover({ level, gates }: Opened, traveller: Traveller, start: Vec3): Body {
  const { dimensions, up } = level.getLevelInfo();
  const unit = unitOf(level);
  const { options, move, shape, center } = setUp(level, gates, traveller);
  const spot = dimensions === 2 ? level.nearestFree2(start, 0, options) : level.nearestFree3(start, 0, options);
  const position = spot.found ? along(lift(spot.point), center, 1.001) : start;
  const mover = { position, ...shape, shape: { radius: shape.radius }, onGround: false };
  const walks = traveller.character.kind === AgentKind.Ground;
  let rise = 0;
  return ({ wish, jump, use }, seconds) => {
    rise = !walks ? 0 : mover.onGround && jump ? JUMP_SPEED : rise - GRAVITY * seconds;
    const motion = along(along({ x: 0, y: 0, z: 0 }, wish, SPEED * unit * seconds), up, rise * unit * seconds);
    const result = (dimensions === 2 ? level.move2 : level.move3).call(level, mover, motion, move, options.filter);
    rise = result.onGround || (result.onCeiling && rise > 0) ? 0 : rise;
    const touched = result.contacts.map(({ gate }) => level.getGate(gate) && gate).filter((gate) => gate !== undefined);
    const needs = touched.map((gate) => level.getGate(gate)?.needs).find(Boolean);
    const news = needs ? `This gate needs the key "${needs}".` : touched.length > 0 ? "Press E to open the gate." : "";
    const opened = use && !needs ? touched : [];
    return {
      position: lift(mover.position),
      onGround: result.onGround,
      opened,
      news: result.stuck ? "Stuck in a wall." : news,
    };
  };
}

function liftsAt(level: Level, seconds: number): Moment["lifts"] {
  const lifts: Moment["lifts"] = [];
  for (let each = level.getLift(0, seconds); each !== undefined; each = level.getLift(lifts.length, seconds)) {
    lifts.push({ center: lift(each.center), half: lift(each.half) });
  }
  return lifts;
}

function makePlatformer({ level, gates }: Opened, first: PlatformerInput, start: Vec3): Body {
  const tickRate = first.tickRate || 60;
  let platformer = first;
  let state = level.placePlatformer(platformer, start, gates);
  let owed = 0;
  let wasJumping = false;
  return ({ wish, jump, use }, seconds) => {
    let news = "";
    for (owed += seconds * tickRate; owed >= 1; owed--) {
      const pressed = jump && !wasJumping ? (wish.y > 0 ? Button.Drop : Button.Jump) : 0;
      const climbs = (wish.y < 0 ? Button.Up : 0) | (wish.y > 0 ? Button.Down : 0);
      const buttons = pressed | climbs | (jump ? 0 : Button.Cut) | (use ? Button.Use : 0);
      const events = level.tickPlatformer(platformer, state, { steer: Math.sign(wish.x), buttons }, gates);
      wasJumping = jump;
      if ((events & PlatformerEvent.TookKey) !== 0) {
        gates.unlock(state.keys);
        const agent = platformer.hasAgent ? (platformer.agent ?? NONE) : NONE;
        platformer = level.getPlatformer(agent, state.keys) ?? platformer;
      }
      if (state.dead) {
        news = "You died, and start again.";
        state = { ...level.placePlatformer(platformer, start, gates), keys: state.keys };
      }
    }
    const lifts = liftsAt(level, state.tick / tickRate);
    return { position: lift(state.position), onGround: state.onGround, lifts, news };
  };
}

let game: { body: Body; prizes: Set<LevelObject>; reach: number } | undefined;

export function startPlay(opened: Opened, traveller: Traveller, start: Vec3): void {
  const { level } = opened;
  game = {
    body: traveller.platformer
      ? makePlatformer(opened, traveller.platformer, start)
      : makeMover(opened, traveller, start),
    prizes: new Set(level.listObjects().filter(({ key, roles }) => key !== "" || (roles & Role.Goal) !== 0)),
    reach: unitOf(level) + Math.max(traveller.character.radius, traveller.character.height),
  };
}

export function advancePlay({ level }: Opened, controls: Controls, seconds: number): Moment {
  if (game === undefined) {
    throw new Error("The game has ended.");
  }
  const moment = { opened: [], lifts: [], news: "", ...game.body(controls, seconds) };
  for (const prize of game.prizes) {
    const apart = along(prize.center, moment.position, -1);
    if (Math.hypot(apart.x, apart.y, apart.z) < game.reach) {
      game.prizes.delete(prize);
      moment.news = prize.key ? `You took the key "${prize.key}".` : "You reached the goal.";
      const unlocks = (gate: number) => prize.key !== "" && level.getGate(gate)?.needs === prize.key;
      moment.opened = [...moment.opened, ...[...context.open.keys()].filter(unlocks)];
    }
  }
  return moment;
}
