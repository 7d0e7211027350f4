// The actions that move, turn and scale what is selected.
import { Vector3 } from "three";
import { kindOf, listOf, type ListName, referencesOf } from "./document.js";
import { type Change, Edit, oneOrMany, pointOf, type Source, tidy } from "./edit.js";
import { format, type Json, type JsonObject } from "./json-text.js";
import { picksFrom } from "./selectors.js";
import { NO_STEP, type Selection, type Shape } from "./shape.js";

/** Whether what touches the selection goes with it. */
export type Joining = "joined" | "alone";

const vectorOf = (value: Json | undefined): Vector3 =>
  Array.isArray(value) ? new Vector3().fromArray(value as number[]) : new Vector3();

/** The grids of a selection that consists of whole grids. Otherwise there are none. */
export function wholeGrids(shape: Shape, { kind, parts }: Selection): number[] {
  const grids = kind === "cub" ? [...Map.groupBy(parts, ({ index }) => shape.cub(index).grid)] : [];
  return grids.every(([grid, cubs]) => cubs.length === shape.cubsOfGrid(grid).length)
    ? grids.map(([grid]) => grid)
    : [];
}

/** The keys that say where a step builds, if changing them moves all that it built and no copy of that. */
function placingKeys(edit: Edit, grid: number): string[] {
  const { step: index, name } = edit.shape.outline.grids[grid];
  const step = index === NO_STEP ? {} : edit.steps[index];
  const pins = (later: JsonObject) =>
    ("copy" in later || ("move" in later && "to" in later)) &&
    referencesOf(later).some((text) => text.startsWith("#") || picksFrom(text, name));
  if (edit.steps.some(pins)) {
    return [];
  }
  if (kindOf(step) === "copy") {
    return (step.count ?? 1) === 1 ? ["by"] : [];
  }
  const isStamp = ["box", "ring", "cylinder", "stairs", "sphere", "rock"].includes(kindOf(step));
  return !isStamp ? [] : "from" in step ? ["from", "to"] : ["center"];
}

function shift(edit: Edit, list: ListName, index: number, item: JsonObject, key: string, by: Vector3): void {
  edit.set(list, index, key, pointOf(vectorOf(item[key]).add(by)));
}

/** A solid, or all of a step, is a thing of its own, and does not drag along what it happens to touch. */
function moveStep(edit: Edit, selection: Selection, joining: Joining): JsonObject {
  const { shape } = edit;
  const isThing =
    wholeGrids(shape, selection).length > 0 || selection.parts.every((each) => shape.cub(each.index).solid);
  return { move: oneOrMany(edit.texts(selection)), alone: joining === "alone" || isThing || undefined };
}

function addMove(edit: Edit, selection: Selection, joining: Joining, members: JsonObject): void {
  const { move, alone } = moveStep(edit, selection, joining);
  edit.add({ move, ...members, alone });
}

/** An object that stands in a cub keeps to it, at an offset. */
function moveObjects(edit: Edit, { parts }: Selection, place: (position: Vector3) => Vector3): void {
  const objects = listOf(edit.text, "objects");
  for (const { index } of parts) {
    const position = new Vector3().copy(edit.shape.outline.positions[index]);
    const key = "in" in objects[index] ? "offset" : "position";
    shift(edit, "objects", index, objects[index], key, place(position.clone()).sub(position));
  }
}

/** Changes the numbers of a step where that does the job, and only otherwise adds one. */
export function move(source: Source, selection: Selection, by: Vector3, joining: Joining): Change {
  const edit = new Edit(source);
  if (by.lengthSq() === 0) {
    return edit.done("Move");
  }
  if (selection.kind === "object") {
    moveObjects(edit, selection, (position) => position.add(by));
    return edit.done("Move");
  }
  const placings = wholeGrids(edit.shape, selection).map((grid) => ({
    step: edit.shape.outline.grids[grid].step,
    keys: placingKeys(edit, grid),
  }));
  if (placings.length > 0 && placings.every(({ keys }) => keys.length > 0)) {
    placings.forEach(({ step, keys }) => keys.forEach((key) => shift(edit, "steps", step, edit.steps[step], key, by)));
    return edit.done("Move", { step: placings[0].step });
  }
  const wanted = format(moveStep(edit, selection, joining));
  const last = edit.steps[edit.end - 1] ?? {};
  if (format({ move: last.move, alone: last.alone }) === wanted) {
    shift(edit, "steps", edit.end - 1, last, "by", by);
    return edit.done("Move", { step: edit.end - 1 });
  }
  addMove(edit, selection, joining, { by: pointOf(by) });
  return edit.done("Move");
}

export function turn(source: Source, selection: Selection, axis: number, degrees: number, joining: Joining): Change {
  const edit = new Edit(source);
  const angle = tidy(degrees % 360);
  if (angle !== 0 && selection.kind === "object") {
    const middle = edit.shape.middleOf(selection);
    const about = new Vector3().setComponent(axis, 1);
    moveObjects(edit, selection, (at) =>
      at
        .sub(middle)
        .applyAxisAngle(about, (angle * Math.PI) / 180)
        .add(middle),
    );
  } else if (angle !== 0) {
    addMove(edit, selection, joining, { turn: angle, axis: "xyz"[axis] });
  }
  return edit.done("Turn");
}

export function scale(source: Source, selection: Selection, factors: Vector3, joining: Joining): Change {
  const edit = new Edit(source);
  const [x, y, z] = pointOf(factors);
  const isSame = x === 1 && y === 1 && z === 1;
  if (!isSame && selection.kind === "object") {
    const middle = edit.shape.middleOf(selection);
    moveObjects(edit, selection, (position) => position.sub(middle).multiply(factors).add(middle));
  } else if (!isSame) {
    addMove(edit, selection, joining, { scale: x === y && y === z ? x : [x, y, z] });
  }
  return edit.done("Scale");
}
