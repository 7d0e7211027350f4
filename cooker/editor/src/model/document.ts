// What the text of a .cubs.json file says, as far as the editor needs to know without the cooker.
import { isObject, type Json, type JsonObject, nodeAt, valueAt } from "./json-text.js";
import { STEP_KINDS } from "./schema.js";

export type ListName = "steps" | "objects";

export const NEW_LEVEL = `{
  "format": "cubs",
  "version": 1,
  "carve": true,
  "steps": [],
  "objects": []
}
`;

const SELECTING_KEYS = ["extrude", "bridge", "move", "mark", "remove", "copy", "openings", "in"];

export function listOf(text: string, name: ListName): JsonObject[] {
  const items = valueAt(text, [name]);
  return Array.isArray(items) ? items.map((item) => (isObject(item) ? item : {})) : [];
}

/** "" for a step that is only a comment. */
export function kindOf(step: JsonObject): string {
  return Object.keys(step).find((key) => STEP_KINDS.includes(key)) ?? "";
}

/** The key that holds the name of what a step builds. */
export function nameKeyOf(step: JsonObject): string {
  return SELECTING_KEYS.includes(kindOf(step)) ? "name" : kindOf(step);
}

export function textsIn(value: Json | undefined): string[] {
  return [value].flat().filter((each) => typeof each === "string");
}

/** The keys of a step or an object that hold selections. */
export function selectingKeysOf(item: JsonObject): string[] {
  return SELECTING_KEYS.filter((key) => key in item);
}

export function referencesOf(item: JsonObject): string[] {
  return selectingKeysOf(item).flatMap((key) => textsIn(item[key]));
}

/** A new level, which the cooker would refuse for having no cubs. */
export function isEmptyLevel(text: string): boolean {
  const isEmpty = (list: string) => (nodeAt(text, [list])?.children?.length ?? 0) === 0;
  return valueAt(text, ["format"]) === "cubs" && isEmpty("cubs") && isEmpty("steps");
}

/** A name that stands nowhere in the text yet: "room", then "room_2". */
export function freshName(text: string, wanted: string, taken: string[] = []): string {
  const stem = wanted.replace(/_\d+$/, "");
  const isUsed = (name: string) => taken.includes(name) || text.includes(`"${name}"`) || text.includes(`"${name}[`);
  let name = stem;
  for (let count = 2; isUsed(name); count++) {
    name = `${stem}_${count}`;
  }
  return name;
}
