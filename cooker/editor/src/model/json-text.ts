// Changes to JSON text that touch nothing but the value in question, so that a file keeps its layout.
import { findNodeAtLocation, getNodeValue, type JSONPath, type Node, type ParseError, parseTree } from "jsonc-parser";

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json | undefined };

let lastParse: { text: string; tree: Node | undefined } = { text: "", tree: undefined };

/** Undefined unless the text is strict JSON, as the cooker wants it. */
export function treeOf(text: string): Node | undefined {
  if (text !== lastParse.text) {
    const errors: ParseError[] = [];
    try {
      const tree = parseTree(text, errors, { disallowComments: true });
      lastParse = { text, tree: errors.length === 0 ? tree : undefined };
    } catch {
      lastParse = { text, tree: undefined }; // nested too deeply for the stack
    }
  }
  return lastParse.tree;
}

export function nodeAt(text: string, path: JSONPath): Node | undefined {
  const tree = treeOf(text);
  return tree && findNodeAtLocation(tree, path);
}

export function valueAt(text: string, path: JSONPath): Json | undefined {
  const node = nodeAt(text, path);
  return node && (getNodeValue(node) as Json);
}

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** On one line, as the samples are written. */
export function format(value: Json): string {
  if (Array.isArray(value)) {
    return `[${value.map(format).join(", ")}]`;
  }
  if (!isObject(value)) {
    return JSON.stringify(value);
  }
  const members = Object.entries(value).flatMap(([key, each]) => (each === undefined ? [] : [formatMember(key, each)]));
  return `{${members.join(", ")}}`;
}

function formatMember(key: string, value: Json): string {
  return `${JSON.stringify(key)}: ${format(value)}`;
}

const endOf = (node: Node): number => node.offset + node.length;
const splice = (text: string, from: number, to: number, added = ""): string =>
  text.slice(0, from) + added + text.slice(to);
const lineEnding = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

/** The white space at the start of a node's line, and whether the node follows it at once. */
function indentOf(text: string, node: Node): { indent: string; startsLine: boolean } {
  const before = text.slice(text.lastIndexOf("\n", node.offset) + 1, node.offset);
  const indent = /^[ \t]*/.exec(before)?.[0] ?? "";
  return { indent, startsLine: indent === before };
}

function insertChild(text: string, parent: Node, index: number, child: string): string {
  const children = parent.children ?? [];
  const neighbour = children[Math.max(index - 1, 0)];
  if (neighbour === undefined) {
    const line = lineEnding(text) + indentOf(text, parent).indent;
    const isList = parent.type === "array" || parent.parent === undefined;
    return splice(text, parent.offset + 1, endOf(parent) - 1, isList ? `${line}  ${child}${line}` : child);
  }
  const { indent, startsLine } = indentOf(text, neighbour);
  const comma = startsLine ? `,${lineEnding(text)}${indent}` : ", ";
  return index === 0
    ? splice(text, neighbour.offset, neighbour.offset, child + comma)
    : splice(text, endOf(neighbour), endOf(neighbour), comma + child);
}

function removeChild(text: string, parent: Node, child: Node): string {
  const children = parent.children ?? [];
  const index = children.indexOf(child);
  const before = children[index - 1];
  const after = children[index + 1];
  const opensParagraph = before !== undefined && /\n\s*\n/.test(text.slice(endOf(before), child.offset));
  if (after !== undefined && (before === undefined || opensParagraph)) {
    return splice(text, child.offset, after.offset);
  }
  return before ? splice(text, endOf(before), endOf(child)) : splice(text, parent.offset + 1, endOf(parent) - 1);
}

function containerAt(text: string, path: JSONPath, type: "object" | "array"): Node {
  const node = nodeAt(text, path);
  if (node?.type !== type) {
    throw new Error(`${path.join(".") || "The file"} is not a JSON ${type}. Put that right in the source first.`);
  }
  return node;
}

/** Sets a member of an object, or with undefined removes it. A new one goes last, or after the member `after`. */
export function setMember(text: string, path: JSONPath, key: string, value: Json | undefined, after?: string): string {
  const parent = containerAt(text, path, "object");
  const members = parent.children ?? [];
  const placeOf = (name?: string) => members.findIndex((each) => each.children?.[0]?.value === name);
  const member = members[placeOf(key)];
  const old = member?.children?.[1];
  if (value === undefined) {
    return member ? removeChild(text, parent, member) : text;
  }
  if (old === undefined) {
    return insertChild(text, parent, placeOf(after) + 1 || members.length, formatMember(key, value));
  }
  return format(getNodeValue(old)) === format(value) ? text : splice(text, old.offset, endOf(old), format(value));
}

/** Adds to a list at the top of the file, which is made if need be. By default the item goes last. */
export function insertItem(text: string, list: string, value: Json, index?: number): string {
  const withList = nodeAt(text, [list]) ? text : setMember(text, [], list, []);
  const parent = containerAt(withList, [list], "array");
  return insertChild(withList, parent, index ?? parent.children?.length ?? 0, format(value));
}

export function removeItem(text: string, list: string, index: number): string {
  const parent = containerAt(text, [list], "array");
  const child = parent.children?.[index];
  return child ? removeChild(text, parent, child) : text;
}

/** Where a line and a column, both from 1, fall in a text. */
export function offsetOf(text: string, line: number, column: number): number {
  let start = 0;
  for (let passed = 1; passed < line; passed++) {
    start = text.indexOf("\n", start) + 1 || text.length;
  }
  return Math.min(start + Math.max(column - 1, 0), text.length);
}

/** The place in a top-level list of the item that holds an offset, or -1. */
export function itemAt(text: string, list: string, offset: number): number {
  return nodeAt(text, [list])?.children?.findIndex((each) => each.offset <= offset && offset < endOf(each)) ?? -1;
}
