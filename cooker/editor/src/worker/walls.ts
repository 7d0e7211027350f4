// The blockout mesh of a 3D level, sorted into what is drawn alike.
import type { Level } from "cubby";
import { buildMesh } from "cubby/cooker";
import { listOf } from "../model/document.js";
import { context } from "./context.js";

export interface WallGroup {
  material: number;
  gate: number;
  /** It faces the space round the level, and would hide the rooms within. */
  isOutside: boolean;
  indices: Uint32Array;
}

export interface Walls {
  vertices: Float32Array;
  groups: WallGroup[];
}

/** Whether each cub is of an outside. Only a source says which steps those are, and cubs carry their step's name. */
function findOutside(level: Level): boolean[] {
  const names = listOf(context.texts[context.path] ?? "", "steps").flatMap((step) => step.surround ?? []);
  return names.length > 0 ? level.listCubs().map((cub) => names.includes(cub.name)) : [];
}

export function describeWalls(level: Level, blob: Uint8Array): Walls {
  const { vertices, indices, parts } = buildMesh(blob);
  const outside = findOutside(level);
  const faces = (cell: number) => outside.length > 0 && outside[level.getCell3(cell)?.cub ?? -1] === true;
  const alike = Map.groupBy(parts, ({ material, gate, cell }) => `${material} ${gate} ${faces(cell)}`);
  const groups = [...alike.values()].map((members) => {
    const joined = new Uint32Array(members.reduce((sum, each) => sum + each.indices.count, 0));
    let used = 0;
    for (const { indices: range } of members) {
      joined.set(indices.subarray(range.first, range.first + range.count), used);
      used += range.count;
    }
    const { material, gate, cell } = members[0];
    return { material, gate, isOutside: faces(cell), indices: joined };
  });
  return { vertices, groups };
}
