// Says what is at a place, and which rule made it so.
import { LayerKind, type Level, NONE, type Properties, type Ruling, type Vec3 } from "cubby";
import { outline } from "cubby/cooker";
import { context, files, type Opened } from "./context.js";
import { explainPixel } from "./pixels.js";
import { pointText } from "./probe.js";

const TILE_NUMBER = 0x0fffffff;

type Fact = [name: string, value: string | undefined];

export interface Explanation {
  title: string;
  facts: Fact[];
  ruling?: Ruling;
  gate?: number;
}

/** In 3D the point is on a wall, which has a normal. */
export interface Question {
  point: Vec3;
  normal?: Vec3;
  objects: number[];
}

let known: { blob: Uint8Array; rulings: Ruling[] } | undefined;

function findRuling(test: (ruling: Ruling) => boolean): Ruling | undefined {
  if (known?.blob !== context.blob) {
    known = { blob: context.blob, rulings: outline(files, context.path).rulings };
  }
  return known.rulings.find(test);
}

function factsOf(level: Level, properties: Properties): Fact[] {
  const values = Object.entries(level.readProperties(properties));
  return values.map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]);
}

function explainObject(level: Level, index: number): Explanation[] {
  const object = level.getObject(index);
  if (object === undefined) {
    return [];
  }
  const facts: Fact[] = [
    ["Class", object.className],
    ["Layer", level.getLayer(object.layer)?.name],
    ["Key", object.key],
    ...factsOf(level, object.properties),
  ];
  const title = `Object ${object.id}${object.name && `: ${object.name}`}`;
  return [{ title, facts, ruling: findRuling((each) => each.object === index && each.brush === NONE) }];
}

function explainTile(level: Level, layer: number, coord: { column: number; row: number }): Explanation[] {
  const tile = level.getTile(layer, coord) & TILE_NUMBER;
  const info = tile === 0 ? undefined : level.getTileInfo(tile);
  if (info === undefined) {
    return [];
  }
  const facts: Fact[] = [
    ["Layer", level.getLayer(layer)?.name],
    ["Square", `${coord.column}, ${coord.row}`],
    ["Class", info.className],
    ...factsOf(level, info.properties),
  ];
  const title = `Tile ${info.id} of ${level.getTileset(info.tileset)?.name}`;
  return [{ title, facts, ruling: findRuling((each) => each.layer === layer && each.tile === tile) }];
}

const isEmpty = ({ ruling }: Explanation): boolean => ruling?.outcome === "empty";

/** Tiles that count come first, and otherwise the upper ones. */
function explainPlane(level: Level, { point, objects }: Question): Explanation[] {
  const { materials, cell, gate, solid } = level.testPoint2(point);
  const names = level.listMaterials().flatMap(({ name }, index) => ((materials >> BigInt(index)) & 1n ? [name] : []));
  const facts: Fact[] = [
    ["Material", names.join(", ")],
    ["Gate", level.getGate(gate)?.name],
    ["Sensor", level.getSensor(level.getCell2(cell)?.sensor ?? NONE)?.name],
    ["Cell", String(cell)],
  ];
  // What is solid here may stand in another square, as a tall tile does.
  const origin = solid ? level.findOrigin2(level.raycast2({ from: point, to: point })) : undefined;
  const tiles = level.listLayers().flatMap(({ kind }, layer) => {
    const coord = origin?.layer === layer && origin.tile !== 0 ? origin.coord : level.worldToCoord(layer, point);
    return kind === LayerKind.Tiles ? explainTile(level, layer, coord) : [];
  });
  return [
    { title: `${solid ? "Solid" : "Free"} at ${pointText({ x: point.x, y: point.y })}`, facts, gate },
    ...[...new Set([...objects, origin?.object ?? NONE])].flatMap((object) => explainObject(level, object)),
    ...tiles.reverse().sort((a, b) => Number(isEmpty(a)) - Number(isEmpty(b))),
  ];
}

function explainWall(level: Level, point: Vec3, normal: Vec3): Explanation[] {
  const depth = 1e-4 * (10 + Math.max(...Object.values(point).map(Math.abs)));
  const off = (by: number) => ({ x: point.x + by * normal.x, y: point.y + by * normal.y, z: point.z + by * normal.z });
  // What fills the near side must not stop the ray, and all else must, so that water has a surface too.
  const everything = (1n << BigInt(level.getLevelInfo().materialCount)) - 1n;
  const mask = everything & ~level.testPoint3(off(depth)).materials;
  const hit = level.raycast3({ from: off(depth), to: off(-depth) }, { mask });
  const origin = level.findOrigin3(hit);
  const cub = level.getCub(level.locateCub(off(depth)));
  const facts: Fact[] = [
    ["Material", hit.hit ? level.getMaterial(hit.material)?.name : undefined],
    ["Gate", level.getGate(hit.gate)?.name],
    ["Name", origin?.name],
    ["Texture", origin?.texture],
    ["Brush", origin && origin.brush !== NONE ? String(origin.brush) : undefined],
    ["Faces cub", cub?.name],
    ["Trigger", cub?.trigger],
  ];
  const isRuledBy = (each: Ruling) =>
    each.brush !== NONE
      ? each.object === origin?.object && each.brush === origin.brush
      : each.name === origin?.name && each.texture === origin.texture;
  const wall = { title: `Wall at ${pointText(point)}`, facts, ruling: findRuling(isRuledBy), gate: hit.gate };
  return [wall, ...explainObject(level, origin?.object ?? NONE)];
}

export async function explain({ level }: Opened, question: Question): Promise<Explanation[]> {
  if (level.getLevelInfo().dimensions === 2) {
    const { solid } = level.testPoint2(question.point);
    return [...explainPlane(level, question), ...(await explainPixel(question.point, solid))];
  }
  return question.objects.length > 0 || question.normal === undefined
    ? question.objects.flatMap((object) => explainObject(level, object))
    : explainWall(level, question.point, question.normal);
}
