// Writes a selection as the cooker reads it, in few words: "hall[0..2,*,1]:+x" and not a list of sides.
import type { OutlineGrid } from "cubby";
import { type Part, type PartKind, range, type Selection, type Shape } from "./shape.js";

export const SIDE_NAMES = ["-x", "+x", "-y", "+y", "-z", "+z"];

/** A range of a grid, with both ends included. */
interface Span {
  first: number[];
  last: number[];
}

/** One selection, and the parts that it picks. */
export interface Selector {
  text: string;
  parts: Part[];
}

/** The name that a grid can be picked by, or "". */
export type GridNames = (grid: OutlineGrid) => string;

export const ownNames: GridNames = (grid) => (grid.isAmbiguous ? "" : grid.name);

function placesIn({ first, last }: Span): number[][] {
  const along = (axis: number) => range(last[axis] - first[axis] + 1).map((count) => first[axis] + count);
  return along(2).flatMap((z) => along(1).flatMap((y) => along(0).map((x) => [x, y, z])));
}

/** Covers places with boxes, each grown greedily along the axes that are free. */
function cover(places: number[][], free: number[]): Span[] {
  const left = new Set(places.map(String));
  const spans: Span[] = [];
  for (const first of places) {
    if (!left.has(String(first))) {
      continue;
    }
    const last = [...first];
    for (const axis of free) {
      const beyond = () => ({ first: first.with(axis, last[axis] + 1), last: last.with(axis, last[axis] + 1) });
      while (placesIn(beyond()).every((place) => left.has(String(place)))) {
        last[axis]++;
      }
    }
    placesIn({ first, last }).forEach((place) => left.delete(String(place)));
    spans.push({ first, last });
  }
  return spans;
}

function spanText({ size, lengthAxis }: OutlineGrid, { first, last }: Span, faces: number[]): string {
  const isWhole = (axis: number) => first[axis] === 0 && last[axis] === size[axis] - 1;
  // A side of all the cubs is that of the outermost, so those need not be picked out.
  const isImplied = (axis: number) =>
    isWhole(axis) ||
    (faces.includes(2 * axis) && first[axis] === 0) ||
    (faces.includes(2 * axis + 1) && last[axis] === size[axis] - 1);
  const rangeText = (axis: number) =>
    first[axis] === last[axis] ? `${first[axis]}` : isWhole(axis) ? "*" : `${first[axis]}..${last[axis]}`;
  if (range(3).some((axis) => axis !== lengthAxis && !isImplied(axis))) {
    return `[${range(3).map(rangeText)}]`;
  }
  return isImplied(lengthAxis) ? "" : `[${rangeText(lengthAxis)}]`;
}

/** The sides of a six-sided cub that meet at a part: one for each axis that it lies at an end of. */
function sidesAt(shape: Shape, kind: PartKind, each: Part): number[] {
  if (kind === "cub" || kind === "side") {
    return kind === "side" ? [each.face] : [];
  }
  const vertices = shape.verticesOf(kind, each);
  const holds = (face: number) => vertices.every((vertex) => shape.cornersOf(each.index, face).includes(vertex));
  const otherAxes = range(3).filter((axis) => axis !== each.face >> 1);
  const others = otherAxes.flatMap((axis) => [2 * axis, 2 * axis + 1].find(holds) ?? []);
  return [each.face, ...others.slice(0, kind === "edge" ? 1 : 2)].sort();
}

/** What follows the colon. An edge of a cub that has numbered faces is named by its two ends. */
function endingsOf(shape: Shape, kind: PartKind, each: Part): string[] {
  if (kind === "cub") {
    return [""];
  }
  if (shape.cub(each.index).hasSides) {
    return [`:${sidesAt(shape, kind, each).reduce((text, face) => text + SIDE_NAMES[face], "")}`];
  }
  const next = (each.corner + 1) % shape.cornersOf(each.index, each.face).length;
  const corners = kind === "side" ? [""] : kind === "vertex" ? [`.${each.corner}`] : [`.${each.corner}`, `.${next}`];
  return corners.map((corner) => `:${each.face}${corner}`);
}

/** For parts of one grid that have the same ending. */
function selectorsOfGroup(shape: Shape, kind: PartKind, parts: Part[], names: GridNames): Selector[] {
  const grid = shape.gridOf(parts[0].index);
  const endings = endingsOf(shape, kind, parts[0]);
  const name = names(grid);
  if (name === "") {
    return parts.flatMap((each) =>
      endings.map((ending) => ({ text: `#${shape.cub(each.index).number}${ending}`, parts: [each] })),
    );
  }
  const faces = grid.isLattice ? sidesAt(shape, kind, parts[0]) : [];
  const merges = (axis: number) => (grid.isLattice ? faces.every((face) => face >> 1 !== axis) : kind === "cub");
  const byPlace = new Map(parts.map((each) => [String(shape.placeOf(each.index)), each]));
  const places = parts.toSorted((a, b) => a.index - b.index).map((each) => shape.placeOf(each.index));
  return cover(places, range(3).filter(merges)).flatMap((span) => {
    const picked = placesIn(span).flatMap((place) => byPlace.get(String(place)) ?? []);
    return endings.map((ending) => ({ text: name + spanText(grid, span, faces) + ending, parts: picked }));
  });
}

export function selectorsOf(shape: Shape, { kind, parts }: Selection, names = ownNames): Selector[] {
  const groups = Map.groupBy(parts, (each) => `${shape.cub(each.index).grid}${endingsOf(shape, kind, each)}`);
  return [...groups.values()].flatMap((group) => selectorsOfGroup(shape, kind, group, names));
}

/** Whether a selection's text starts with a name. */
export function picksFrom(selector: string, name: string): boolean {
  return selector === name || selector.startsWith(`${name}[`) || selector.startsWith(`${name}:`);
}
