// All that the page draws and lists of a cooked level, read through the runtime as a game would read it.
import type { Gate, Level, LevelObject, Link, Material, Vec3 } from "cubby";
import { type Art, describeArt } from "./art.js";
import { describePlane, type Plane } from "./plane.js";
import { listTravellers, type Traveller, unitOf } from "./travellers.js";
import { describeWalls, type Walls } from "./walls.js";

export interface Scene {
  dimensions: number;
  up: Vec3;
  minimum: Vec3;
  maximum: Vec3;
  /** About a metre in 3D, and a tile in 2D, in the level's own units. */
  unit: number;
  cellCount: number;
  materials: Material[];
  gates: Gate[];
  objects: LevelObject[];
  links: Link[];
  travellers: Traveller[];
  walls?: Walls;
  plane?: Plane;
  art: Art[];
}

export function describeScene(level: Level, blob: Uint8Array): Scene {
  const { dimensions, up, minimum, maximum, cellCount } = level.getLevelInfo();
  const objects = level.listObjects();
  const isFlat = dimensions === 2;
  return {
    ...{ dimensions, minimum, maximum, cellCount, objects },
    up: isFlat ? { x: 0, y: -1, z: 0 } : up,
    unit: unitOf(level),
    materials: level.listMaterials(),
    gates: level.listGates(),
    links: level.listLinks(),
    travellers: listTravellers(level),
    walls: isFlat ? undefined : describeWalls(level, blob),
    plane: isFlat ? describePlane(level) : undefined,
    art: isFlat ? describeArt(level, objects) : [],
  };
}
