// The cooker's outline of a .cubs.json file, packed so that it passes between threads in little time.
import type { Outline, OutlineCub, OutlineGrid, Vec3 } from "cubby";

export interface Marks {
  material: string;
  gate: string;
  wall: boolean;
  sky: boolean;
}

export interface PackedOutline {
  up: Vec3;
  grids: OutlineGrid[];
  cubs: OutlineCub[];
  positions: Vec3[];
  /** For each face: its first corner, how many it has, and its place in `marks`. */
  faces: Uint32Array;
  marks: Marks[];
  normals: Float32Array;
  corners: Uint32Array;
  vertices: Float32Array;
}

type Geometry = Omit<Outline, "status" | "diagnostics" | "rulings">;

function packPoints(points: Vec3[]): Float32Array {
  const numbers = new Float32Array(3 * points.length);
  points.forEach(({ x, y, z }, index) => numbers.set([x, y, z], 3 * index));
  return numbers;
}

export function packOutline({ up, grids, cubs, positions, faces, corners, vertices }: Geometry): PackedOutline {
  const marks: Marks[] = [];
  const numbers = new Map<string, number>();
  const records = new Uint32Array(3 * faces.length);
  faces.forEach(({ firstCorner, cornerCount, material, gate, wall, sky }, index) => {
    const key = `${material}\0${gate}\0${wall}${sky}`;
    const number = numbers.get(key) ?? marks.push({ material, gate, wall, sky }) - 1;
    numbers.set(key, number);
    records.set([firstCorner, cornerCount, number], 3 * index);
  });
  return {
    ...{ up, grids, cubs, positions, marks },
    faces: records,
    normals: packPoints(faces.map((face) => face.normal)),
    corners: Uint32Array.from(corners),
    vertices: packPoints(vertices),
  };
}

export const EMPTY_OUTLINE = packOutline({
  up: { x: 0, y: 1, z: 0 },
  ...{ grids: [], cubs: [], positions: [], faces: [], corners: [], vertices: [] },
});
