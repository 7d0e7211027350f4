// Who a query or a game is for: an agent of the settings, or one of a few that suit the level's scale.
import { AgentKind, type Character, type CharacterSetup, type Filter, type Level, type PlatformerInput } from "cubby";
import type { Gates, PathOptionsInput } from "cubby";
import { context } from "./context.js";

export interface Traveller {
  name: string;
  character: Character;
  filter?: Filter;
  platformer?: PlatformerInput;
}

export function unitOf(level: Level): number {
  if (level.getLevelInfo().dimensions === 2) {
    const size = level.getMap(0)?.tileSize;
    return size ? Math.min(size.x, size.y) : 16;
  }
  return /\.map$/i.test(context.path) ? 32 : /\.(rdl|rl2)$/i.test(context.path) ? 8 : 1;
}

function flyer(name: string, radius: number): Traveller {
  return { name, character: { radius, height: 0, stepHeight: 0, slope: 0, kind: AgentKind.Air, dropHeight: 0 } };
}

function stock(level: Level): Traveller[] {
  const unit = unitOf(level);
  const { dimensions, up } = level.getLevelInfo();
  if (dimensions === 2) {
    const size = { x: 0.75 * unit, y: 0.9 * unit };
    const platformer = {
      size,
      gravity: 56 * unit,
      jumpSpeed: 19 * unit,
      runSpeed: 8 * unit,
      jumpCut: true,
      drop: true,
    };
    return [flyer("Point", 0), flyer("Circle", 0.375 * unit), { ...flyer("Jumper", 0), platformer }];
  }
  const isUpright = Math.max(...Object.values(up).map(Math.abs)) === 1;
  const height = (isUpright ? 1.75 : 0.75) * unit;
  const walker = {
    radius: 0.375 * unit,
    height,
    stepHeight: 0.5625 * unit,
    slope: 1,
    kind: AgentKind.Ground,
    dropHeight: 0,
  };
  return [flyer("Point", 0), flyer("Flyer", 0.5 * unit), { name: "Walker", character: walker }];
}

export function listTravellers(level: Level): Traveller[] {
  const declared = level.listAgents().map(({ name, character, filter }, index) => ({
    name,
    character,
    filter,
    platformer: level.getPlatformer(index, 0n),
  }));
  return [...declared, ...stock(level)];
}

/** How a traveller that flies or walks is planned for and moved. */
export function setUp(
  level: Level,
  gates: Gates,
  traveller: Traveller,
): CharacterSetup & { options: PathOptionsInput } {
  const setup = level.setUpCharacter(traveller.character);
  return { ...setup, options: { ...setup.path, filter: { ...traveller.filter, gates } } };
}
