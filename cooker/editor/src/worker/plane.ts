// The cells of a 2D level, as triangles and lines to draw.
import { type Cell2, type Level, NONE, type Vec2 } from "cubby";

/** Cells that hold the same. */
export interface Area {
  material: number;
  gate: number;
  isSensor: boolean;
  triangles: Float32Array;
}

/** Lines are pairs of points, and every point has three numbers. */
export interface Plane {
  areas: Area[];
  walls: Float32Array;
  platforms: Float32Array;
  portals: Float32Array;
}

function put(numbers: number[], ...points: Vec2[]): void {
  points.forEach(({ x, y }) => numbers.push(x, y, 0));
}

/** The last of a mask's materials, since the first is only `wall`. */
const materialOf = (mask: bigint): number => (mask === 0n ? NONE : mask.toString(2).length - 1);

export function describePlane(level: Level): Plane {
  const { cellCount, solidMaterials } = level.getLevelInfo();
  const areas = new Map<string, Omit<Area, "triangles"> & { numbers: number[] }>();
  const lines = { walls: [] as number[], platforms: [] as number[], portals: [] as number[] };
  const solid = new Uint8Array(cellCount);
  let cell: Cell2 | undefined;
  for (let index = 0; (cell = level.getCell2(index, undefined, cell)) !== undefined; index++) {
    const { vertices, neighbours, walls, platforms, materials, gate, sensor, vertexCount, outside } = cell;
    solid[index] = Number((materials & solidMaterials) !== 0n);
    for (let edge = 0; edge < vertexCount; edge++) {
      const isNew = neighbours[edge] < index;
      const isWall = isNew ? solid[neighbours[edge]] !== solid[index] || walls[edge] !== 0n : false;
      const isPortal = isNew && !solid[index] && !outside;
      const line = platforms[edge] !== 0n ? lines.platforms : isWall ? lines.walls : isPortal ? lines.portals : [];
      put(line, vertices[edge], vertices[(edge + 1) % vertexCount]);
    }
    if (!outside && (materials !== 0n || gate !== NONE || sensor !== NONE)) {
      const kind = { material: materialOf(materials), gate, isSensor: sensor !== NONE };
      const key = `${kind.material} ${gate} ${kind.isSensor}`;
      const area = areas.get(key) ?? { ...kind, numbers: [] };
      areas.set(key, area);
      for (let corner = 2; corner < vertexCount; corner++) {
        put(area.numbers, vertices[0], vertices[corner - 1], vertices[corner]);
      }
    }
  }
  return {
    areas: [...areas.values()].map(({ numbers, ...kind }) => ({ ...kind, triangles: new Float32Array(numbers) })),
    walls: new Float32Array(lines.walls),
    platforms: new Float32Array(lines.platforms),
    portals: new Float32Array(lines.portals),
  };
}
