// The actions that place objects, and join them with links.
import type { Vector3 } from "three";
import { freshName, listOf } from "./document.js";
import { type Change, pointOf, type Source } from "./edit.js";
import { insertItem, type JsonObject } from "./json-text.js";
import { part, range, type Selection } from "./shape.js";

export type ObjectKind = "spawn" | "goal" | "key" | "object";

function addObjects(text: string, label: string, objects: JsonObject[]): Change {
  const first = listOf(text, "objects").length;
  return {
    label,
    text: objects.reduce((grown, object) => insertItem(grown, "objects", object), text),
    select: () => ({ kind: "object", parts: range(objects.length).map((count) => part(first + count)) }),
  };
}

/** A key that some gate needs and no object gives, or else a new one. */
function wantedKey(text: string): string {
  const objects = listOf(text, "objects");
  const needed = [...listOf(text, "steps"), ...objects].flatMap(({ needs }) =>
    typeof needs === "string" ? needs : [],
  );
  const isFree = (key: string) => objects.every((object) => object.key !== key);
  return [...needed, "red", "blue", "gold"].find(isFree) ?? freshName(text, "pass");
}

export function place({ text }: Source, kind: ObjectKind, position: Vector3): Change {
  const key = kind === "key" ? wantedKey(text) : undefined;
  const name = freshName(text, { spawn: "start", goal: "exit", key: `${key}_key`, object: "thing" }[kind]);
  const object = { name, class: kind === "object" ? undefined : kind, key, position: pointOf(position) };
  return addObjects(text, `Place ${kind}`, [object]);
}

export function link({ text }: Source, from: Vector3, to: Vector3): Change {
  const [start, end] = [freshName(text, "link_start"), freshName(text, "link_end")];
  const change = addObjects(text, "Place link", [
    { name: start, position: pointOf(from), link: end, link_kind: "lift", two_way: true },
    { name: end, position: pointOf(to) },
  ]);
  return { ...change, select: (shape) => ({ kind: "object", parts: [part(shape.outline.positions.length - 2)] }) };
}

export function copyObjects({ text, shape }: Source, { parts }: Selection, by: Vector3): Change {
  const objects = listOf(text, "objects");
  const names: string[] = [];
  const copies = parts.map(({ index }) => {
    const original = objects[index];
    const name = typeof original.name === "string" ? freshName(text, original.name, names) : undefined;
    names.push(name ?? "");
    const position = pointOf(by.clone().add(shape.outline.positions[index]));
    return { ...original, name, position, in: undefined, offset: undefined, cub: undefined, gate: undefined };
  });
  return addObjects(text, "Copy", copies);
}
