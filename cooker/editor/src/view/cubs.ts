// Draws the cubs of a source over its cooked walls: their edges, and what is selected.
import { Group } from "three";
import { type Part, type PartKind, range, type Selection, type Shape } from "../model/shape.js";
import { COLORS } from "./colors.js";
import { dots, empty, lines, ON_TOP, triangles } from "./drawables.js";

/** An outside is many boxes that nobody drew, and is picked only through its step. */
export const drawnCubs = (shape: Shape): number[] =>
  range(shape.cubCount).filter((cub) => !shape.cub(cub).yields || shape.gridOf(cub).isLattice);

/** For each face, the vertices that `pattern` gives at each of its corners. */
function gather(shape: Shape, sides: Part[], pattern: (corners: Uint32Array, at: number) => number[]): number[] {
  const { vertices } = shape.outline;
  const numbers: number[] = [];
  for (const { index, face } of sides) {
    const corners = shape.cornersOf(index, face);
    for (let at = 0; at < corners.length; at++) {
      for (const vertex of pattern(corners, at)) {
        numbers.push(vertices[3 * vertex], vertices[3 * vertex + 1], vertices[3 * vertex + 2]);
      }
    }
  }
  return numbers;
}

/** Each edge once, and none that is already in `seen`. */
function edgesOf(shape: Shape, sides: Part[], seen = new Set<number>()): number[] {
  const count = shape.outline.vertices.length;
  return gather(shape, sides, (corners, at) => {
    const [from, to] = [corners[at], corners[(at + 1) % corners.length]];
    const before = seen.size;
    return seen.add(Math.min(from, to) * count + Math.max(from, to)).size > before ? [from, to] : [];
  });
}

export class CubsView extends Group {
  readonly edges = new Group();
  private readonly vertices = new Group();
  private readonly selected = new Group();
  private overhead = lines([], { color: COLORS.wire, order: 2 });

  constructor() {
    super();
    this.add(this.edges, this.vertices, this.selected);
  }

  show(shape: Shape): void {
    [this.edges, this.vertices].forEach(empty);
    const sides = shape.partsOf("side", drawnCubs(shape));
    const isCeiling = (side: Part) => !shape.cub(side.index).solid && shape.normalOf(side).dot(shape.outline.up) > 0.7;
    const seen = new Set<number>();
    const [overhead, others] = [sides.filter(isCeiling), sides].map(
      (each) => new Float32Array(edgesOf(shape, each, seen)),
    );
    const sky = sides.filter((side) => shape.marksOf(side).sky);
    this.overhead = lines(overhead, { color: COLORS.wire, order: 2 });
    this.edges.add(this.overhead, lines(others, { color: COLORS.wire, opacity: 0.75, order: 2 }));
    this.edges.add(triangles(facesOf(shape, sky), { color: "#6cb8ff", opacity: 0.2, order: 2 }));
    this.vertices.add(...[overhead, others].map((ends) => dots(ends, 5, { color: "#5cd6ff", order: 3 })));
  }

  /** Ceilings are mostly cut away, and their edges would clutter the floors, unless edges are what is being picked. */
  adjust(mode: PartKind): void {
    this.vertices.visible = mode === "vertex";
    this.overhead.material.opacity = mode === "edge" || mode === "vertex" ? 0.75 : 0.25;
  }

  showSelection(shape: Shape, selection: Selection): void {
    empty(this.selected);
    const { kind, parts } = selection;
    const look = { color: COLORS.selection, order: 4, ...ON_TOP };
    if (kind === "cub" || kind === "side") {
      const cubs = parts.map(({ index }) => index);
      const sides = kind === "side" ? parts : shape.partsOf("side", cubs);
      this.selected.add(lines(edgesOf(shape, sides), look));
      // Many faces, one over another, would hide the level and be slow to draw.
      if (sides.length < 3000) {
        this.selected.add(triangles(facesOf(shape, sides), { ...look, opacity: kind === "side" ? 0.35 : 0.07 }));
      }
    } else if (kind !== "object") {
      const points = parts
        .flatMap((each) => shape.verticesOf(kind, each))
        .flatMap((each) => shape.vertex(each).toArray());
      this.selected.add(dots(points, kind === "edge" ? 5 : 9, look), lines(kind === "edge" ? points : [], look));
    }
  }
}

function facesOf(shape: Shape, sides: Part[]): number[] {
  return gather(shape, sides, (corners, at) => (at < 2 ? [] : [corners[0], corners[at - 1], corners[at]]));
}
