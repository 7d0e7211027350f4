// Looks things up in an outline: the corners, marks and grid of whatever is selected.
import type { OutlineCub, OutlineGrid } from "cubby";
import { Box3, Vector3 } from "three";
import type { Marks, PackedOutline } from "./outline.js";

export type PartKind = "cub" | "side" | "edge" | "vertex" | "object";

/**
 * Something that can be selected. `index` is that of a cub, or of an object. A side has a `face`, counted within its
 * cub. A vertex is a `corner` of that face, and an edge runs from that corner to the next.
 */
export interface Part {
  index: number;
  face: number;
  corner: number;
}

export interface Selection {
  kind: PartKind;
  parts: Part[];
}

export const NOTHING: Selection = { kind: "cub", parts: [] };
export const NO_STEP = 0xffffffff;

export const part = (index: number, face = 0, corner = 0): Part => ({ index, face, corner });
export const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

export class Shape {
  private cubsByGrid?: Map<number, number[]>;

  constructor(readonly outline: PackedOutline) {}

  get cubCount(): number {
    return this.outline.cubs.length;
  }

  cub(index: number): OutlineCub {
    return this.outline.cubs[index];
  }

  gridOf(cub: number): OutlineGrid {
    return this.outline.grids[this.cub(cub).grid];
  }

  /** Where a cub lies along its grid's own axes. */
  placeOf(cub: number): number[] {
    const { first, size } = this.gridOf(cub);
    const count = this.cub(cub).number - first;
    return [count % size[0], Math.floor(count / size[0]) % size[1], Math.floor(count / (size[0] * size[1]))];
  }

  /** Those that have not been removed. */
  cubsOfGrid(grid: number): number[] {
    this.cubsByGrid ??= Map.groupBy(range(this.cubCount), (cub) => this.cub(cub).grid);
    return this.cubsByGrid.get(grid) ?? [];
  }

  cubsOfStep(step: number): number[] {
    return this.cubsOfGrid(this.outline.grids.findIndex((grid) => grid.step === step));
  }

  /** The vertices round a face. */
  cornersOf(cub: number, face: number): Uint32Array {
    const { faces, corners } = this.outline;
    const record = 3 * (this.cub(cub).firstFace + face);
    return corners.subarray(faces[record], faces[record] + faces[record + 1]);
  }

  marksOf({ index, face }: Part): Marks {
    return this.outline.marks[this.outline.faces[3 * (this.cub(index).firstFace + face) + 2]];
  }

  /** Out of the cub. */
  normalOf({ index, face }: Part): Vector3 {
    return new Vector3().fromArray(this.outline.normals, 3 * (this.cub(index).firstFace + face));
  }

  vertex(index: number, out = new Vector3()): Vector3 {
    return out.fromArray(this.outline.vertices, 3 * index);
  }

  verticesOf(kind: PartKind, { index, face, corner }: Part): number[] {
    if (kind === "cub") {
      return range(this.cub(index).faceCount).flatMap((each) => [...this.cornersOf(index, each)]);
    }
    const corners = this.cornersOf(index, face);
    if (kind === "side") {
      return [...corners];
    }
    return kind === "edge" ? [corners[corner], corners[(corner + 1) % corners.length]] : [corners[corner]];
  }

  /** Each vertex once, as the cooker counts them for the middle of a selection. */
  pointsOf({ kind, parts }: Selection): Vector3[] {
    if (kind === "object") {
      return parts.map(({ index }) => new Vector3().copy(this.outline.positions[index]));
    }
    return [...new Set(parts.flatMap((each) => this.verticesOf(kind, each)))].map((index) => this.vertex(index));
  }

  middleOf(selection: Selection): Vector3 {
    const points = this.pointsOf(selection);
    return points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length || 1);
  }

  boundsOf(selection: Selection): Box3 {
    return new Box3().setFromPoints(this.pointsOf(selection));
  }

  /** The same for parts that are one thing, as are the edges of two faces that meet. */
  identify(kind: PartKind, each: Part): string {
    const isShared = kind === "edge" || kind === "vertex";
    return isShared ? this.verticesOf(kind, each).sort().join() : `${each.index}:${each.face}`;
  }

  /** A selection with no part twice. */
  select(kind: PartKind, parts: Part[]): Selection {
    return { kind, parts: [...new Map(parts.map((each) => [this.identify(kind, each), each])).values()] };
  }

  /** All the cubs, sides, edges or vertices of some cubs. */
  partsOf(kind: PartKind, cubs: number[]): Part[] {
    if (kind === "cub") {
      return cubs.map((cub) => part(cub));
    }
    const sides = cubs.flatMap((cub) => range(this.cub(cub).faceCount).map((face) => part(cub, face)));
    const cornersOf = ({ index, face }: Part) =>
      range(this.cornersOf(index, face).length).map((corner) => part(index, face, corner));
    return kind === "side" ? sides : sides.flatMap(cornersOf);
  }

  private keyOf(cub: number): string {
    const grid = this.gridOf(cub);
    return grid.name === "" || grid.isAmbiguous ? `#${this.cub(cub).number}` : `${grid.name}[${this.placeOf(cub)}]`;
  }

  /** What remains of a selection that was made in an earlier shape. */
  carry({ kind, parts }: Selection, earlier: Shape): Selection {
    if (kind === "object" || parts.length === 0) {
      return { kind, parts: parts.filter(({ index }) => index < this.outline.positions.length) };
    }
    const cubs = new Map(range(this.cubCount).map((cub) => [this.keyOf(cub), cub]));
    const wasOnlyRenamed = this.cubCount === earlier.cubCount;
    const carried = parts.flatMap(({ index, face, corner }) => {
      const cub = cubs.get(earlier.keyOf(index)) ?? (wasOnlyRenamed ? index : undefined);
      const exists = cub !== undefined && face < this.cub(cub).faceCount && corner < this.cornersOf(cub, face).length;
      return exists ? [part(cub, face, corner)] : [];
    });
    return { kind, parts: carried };
  }
}
