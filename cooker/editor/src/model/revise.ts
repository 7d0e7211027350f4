// The actions that change or delete what the text already says, and keep what refers to it true.
import { kindOf, listOf, type ListName, nameKeyOf, referencesOf, selectingKeysOf, textsIn } from "./document.js";
import { type Change, Edit, oneOrMany, Refusal, type Source } from "./edit.js";
import { type Json, type JsonObject, removeItem } from "./json-text.js";
import { picksFrom } from "./selectors.js";
import { NO_STEP, NOTHING, type Selection } from "./shape.js";
import { wholeGrids } from "./transform.js";

function renameSelections(edit: Edit, from: string, to: string): void {
  const rename = (text: string) => (picksFrom(text, from) ? to + text.slice(from.length) : text);
  for (const list of ["steps", "objects"] as const) {
    listOf(edit.text, list).forEach((item, index) => {
      for (const key of selectingKeysOf(item).filter((each) => textsIn(item[each]).some((t) => t !== rename(t)))) {
        const texts = textsIn(item[key]).map(rename);
        edit.set(list, index, key, Array.isArray(item[key]) ? texts : texts[0]);
      }
    });
  }
}

function followRename(edit: Edit, list: ListName, item: JsonObject, key: string, to: string): void {
  const from = item[key];
  if (list === "objects" && key === "name" && from !== undefined) {
    listOf(edit.text, list).forEach((each, index) => each.link === from && edit.set(list, index, "link", to));
  }
  const namesGrid = list === "steps" && key === nameKeyOf(item) && kindOf(item) !== "mark";
  const isShared = edit.shape.outline.grids.some((grid) => grid.name === from && grid.isAmbiguous);
  if (namesGrid && typeof from === "string" && !isShared) {
    renameSelections(edit, from, to);
  }
}

/** Sets one key of a step or an object, or with undefined removes it. A new name is followed wherever it is used. */
export function revise(source: Source, list: ListName, index: number, key: string, value: Json | undefined): Change {
  const edit = new Edit(source);
  const item = listOf(edit.text, list)[index];
  edit.set(list, index, key, value);
  if (typeof value === "string") {
    followRename(edit, list, item, key, value);
  }
  if (list === "objects" && value !== undefined && (key === "in" || key === "position")) {
    edit.set(list, index, key === "in" ? "position" : "in", undefined);
  }
  return edit.done(`Change ${key}`, { step: list === "steps" ? index : undefined });
}

function removeItems(text: string, list: ListName, indices: number[]): string {
  return indices.toSorted((a, b) => b - a).reduce((shrunk, index) => removeItem(shrunk, list, index), text);
}

export function deleteStep({ text }: Source, index: number): Change {
  return { label: "Delete step", text: removeItem(text, "steps", index) };
}

/** A link to a deleted object goes too, and one that counts places is counted again. */
function deleteObjects(edit: Edit, gone: number[]): void {
  const objects = listOf(edit.text, "objects");
  objects.forEach(({ link }, index) => {
    const target = typeof link === "number" ? link - 1 : objects.findIndex(({ name }) => link && name === link);
    if (gone.includes(target)) {
      ["link", "link_kind", "two_way"].forEach((key) => edit.set("objects", index, key, undefined));
    } else if (typeof link === "number") {
      edit.set("objects", index, "link", link - gone.filter((each) => each < target).length);
    }
  });
  edit.text = removeItems(edit.text, "objects", gone);
}

/** The steps that built a selection and those that only altered it, if nothing else depends on them. */
function stepsToDelete(edit: Edit, selection: Selection): number[] {
  const grids = wholeGrids(edit.shape, selection).map((grid) => edit.shape.outline.grids[grid]);
  const isGone = (text: string) => grids.some(({ name }) => picksFrom(text, name));
  const alters = (step: JsonObject) => ["mark", "move", "remove"].includes(kindOf(step));
  const steps = edit.steps.flatMap((step, index) =>
    grids.some((grid) => grid.step === index) || (alters(step) && referencesOf(step).every(isGone)) ? [index] : [],
  );
  const others = [...edit.steps.filter((_, index) => !steps.includes(index)), ...listOf(edit.text, "objects")];
  const isNeeded = others.some((item) => "cub" in item || referencesOf(item).some((t) => isGone(t) || t[0] === "#"));
  return isNeeded || grids.length === 0 || grids.some((grid) => grid.step === NO_STEP) ? [] : steps;
}

export function deleteSelection(source: Source, selection: Selection): Change {
  const edit = new Edit(source);
  if (selection.kind === "object") {
    deleteObjects(
      edit,
      selection.parts.map(({ index }) => index),
    );
  } else if (selection.kind !== "cub") {
    throw new Refusal("Only cubs and objects can be deleted. To close a side, mark it as a wall.");
  } else if (stepsToDelete(edit, selection).length > 0) {
    edit.text = removeItems(edit.text, "steps", stepsToDelete(edit, selection));
  } else {
    edit.add({ remove: oneOrMany(edit.texts(selection)) });
  }
  return edit.done("Delete", { select: () => NOTHING });
}
