// The actions that add cubs to a level.
import type { Vector3 } from "three";
import { kindOf, textsIn } from "./document.js";
import { type Change, cubsOfSteps, Edit, oneOrMany, pointOf, Refusal, type Source, tidy } from "./edit.js";
import type { JsonObject } from "./json-text.js";
import type { Selector } from "./selectors.js";
import { part, type Selection, type Shape } from "./shape.js";

/** The cosine of the widest angle between sides that are still extruded as one. */
const LEAST_AGREEMENT = 0.8;

export function stamp(source: Source, kind: string, name: string, members: JsonObject): Change {
  const edit = new Edit(source);
  edit.allowOverlaps();
  const step = edit.add({ [kind]: edit.name(name), ...members });
  return edit.done(`Add ${kind}`, { select: cubsOfSteps([step]) });
}

/** The selected sides, in patches that each face one way. */
function patchesOf(edit: Edit, selection: Selection): Selector[] {
  const { shape } = edit;
  if (selection.kind !== "side" || selection.parts.some(({ index }) => !shape.cub(index).hasSides)) {
    throw new Refusal("Select sides of six-sided cubs. A tunnel cannot start from a rock or a sphere.");
  }
  return edit.selectors(selection).flatMap((patch) => {
    const normal = shape.normalOf(patch.parts[0]);
    const isFlat = patch.parts.every((each) => shape.normalOf(each).dot(normal) > LEAST_AGREEMENT);
    return isFlat ? [patch] : patch.parts.flatMap((each) => edit.selectors({ kind: "side", parts: [each] }));
  });
}

function farEnd(shape: Shape, step: number, face: number) {
  const axis = face >> 1;
  const isAtEnd = (cub: number) => shape.placeOf(cub)[axis] === (face % 2) * (shape.gridOf(cub).size[axis] - 1);
  return shape
    .cubsOfStep(step)
    .filter(isAtEnd)
    .map((cub) => part(cub, face));
}

/** What grows from a solid is solid. The far ends are left selected, to be extruded again. */
export function extrude(source: Source, selection: Selection, distance: number): Change {
  if (!(distance > 0)) {
    throw new Refusal("Extrude outward, by more than 0. To push a side in, move it.");
  }
  const edit = new Edit(source);
  edit.allowOverlaps();
  const tunnels = patchesOf(edit, selection).map(({ text, parts: [first] }) => {
    const solid = edit.shape.cub(first.index).solid || undefined;
    const name = edit.name(solid ? "block" : "tunnel");
    return { face: first.face, step: edit.add({ extrude: text, name, distance: tidy(distance), solid }) };
  });
  return edit.done("Extrude", {
    select: (shape) => ({ kind: "side", parts: tunnels.flatMap(({ step, face }) => farEnd(shape, step, face)) }),
  });
}

export function bridge(source: Source, selection: Selection): Change {
  const edit = new Edit(source);
  const ends = patchesOf(edit, selection);
  if (ends.length !== 2) {
    throw new Refusal("Select two sides to bridge: click one, and Shift-click the other.");
  }
  const [from, to] = ends.map(({ parts }) => edit.shape.middleOf({ kind: "side", parts }));
  const way = to.sub(from).normalize();
  const isStraight = ends.every(({ parts }) => Math.abs(edit.shape.normalOf(parts[0]).dot(way)) > 0.999);
  edit.allowOverlaps();
  const step = edit.add({
    bridge: ends.map((end) => end.text),
    name: edit.name("passage"),
    steps: isStraight ? undefined : 6,
    solid: selection.parts.every(({ index }) => edit.shape.cub(index).solid) || undefined,
  });
  return edit.done("Bridge", { select: cubsOfSteps([step]) });
}

function copyWith(source: Source, selection: Selection, label: string, members: JsonObject): Change {
  if (selection.kind !== "cub") {
    throw new Refusal("Select whole cubs to copy.");
  }
  const edit = new Edit(source);
  edit.allowOverlaps();
  const copied = oneOrMany(edit.texts(selection));
  const name = edit.name(edit.shape.gridOf(selection.parts[0].index).name || "part");
  return edit.done(label, { select: cubsOfSteps([edit.add({ copy: copied, name, ...members })]) });
}

export function copy(source: Source, selection: Selection, by: Vector3): Change {
  if (by.lengthSq() === 0) {
    throw new Refusal("Move the copy away from its original.");
  }
  return copyWith(source, selection, "Copy", { by: pointOf(by) });
}

/** A copy, reflected in the plane that is square to an axis at a coordinate. */
export function mirror(source: Source, selection: Selection, axis: number, coordinate: number): Change {
  const about = [0, 0, 0].with(axis, tidy(coordinate));
  return copyWith(source, selection, "Mirror", { mirror: "xyz"[axis], about });
}

/** Adds an outside, unless there is one. Any sides that are selected open on to it. */
export function surround(source: Source, selection: Selection, unit: number): Change {
  const edit = new Edit(source);
  const openings = selection.kind === "side" ? edit.texts(selection) : [];
  const step = edit.steps.findLastIndex((each) => kindOf(each) === "surround");
  if (step < 0) {
    const opened = openings.length > 0 ? oneOrMany(openings) : undefined;
    edit.add({ surround: edit.name("outside"), margin: 16 * unit, hull: unit, openings: opened });
    return edit.done("Add outside");
  }
  if (openings.length === 0) {
    throw new Refusal("The level has an outside. Select sides first to open them on to it.");
  }
  edit.set("steps", step, "openings", oneOrMany([...new Set([...textsIn(edit.steps[step].openings), ...openings])]));
  return edit.done("Open to outside", { step });
}
