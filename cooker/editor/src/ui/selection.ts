// The inspector's part for a selection: where it is, its marks, and an object's properties.
import { Vector3 } from "three";
import type { Editor } from "../editor.js";
import { listOf } from "../model/document.js";
import { pointOf } from "../model/edit.js";
import { isObject, type Json, type JsonObject } from "../model/json-text.js";
import { mark } from "../model/marks.js";
import { revise } from "../model/revise.js";
import { type Field, fieldsOf } from "../model/schema.js";
import { selectorsOf, SIDE_NAMES } from "../model/selectors.js";
import { part, type Selection } from "../model/shape.js";
import { move } from "../model/transform.js";
import { joiningOf } from "../tools/motions.js";
import { type Child, h } from "./dom.js";
import { control, form, row, section } from "./fields.js";

const PLURALS = { cub: "cubs", side: "sides", edge: "edges", vertex: "vertices", object: "objects" };
/** More than this are not spelt out, which would take longer than it is worth. */
const MOST_NAMED = 500;

function placeRows(editor: Editor, selection: Selection): Child {
  const { shape } = editor.session;
  const middle = shape.middleOf(selection);
  const size = pointOf(shape.boundsOf(selection).getSize(new Vector3()));
  const moveTo = (value: Json | undefined) => {
    const by = new Vector3().fromArray([value ?? [0, 0, 0]].flat().map((each) => Number(each) || 0)).sub(middle);
    editor.apply((source) => move(source, editor.selected(), by, joiningOf(editor)));
  };
  return [
    row("middle", control("middle", { key: "middle", kind: "point" }, pointOf(middle), moveTo)),
    size.some(Boolean) && row("size", h("output", {}, size.map((each) => Number(each.toFixed(2))).join(" × "))),
  ];
}

/** A field is filled in only if all the selected things agree on it. */
function markRows(editor: Editor, { kind, parts }: Selection): Child {
  const { shape } = editor.session;
  const keys = kind === "side" ? ["material", "gate", "wall", "sky"] : ["material", "trigger", "solid"];
  const all = parts.map(
    (each) => (kind === "side" ? shape.marksOf(each) : shape.cub(each.index)) as unknown as JsonObject,
  );
  const shared = Object.fromEntries(
    keys.map((key) => [key, all.every((each) => each[key] === all[0][key]) ? all[0][key] : ""]),
  );
  const fields = fieldsOf(`${kind}_marks`).filter(({ key }) => keys.includes(key));
  const emptied = (key: string) => (kind === "side" && key === "material" ? "wall" : false);
  const textual = fields.map((field): Field => (field.kind === "any" ? { ...field, kind: "text" } : field));
  return form("mark", textual, shared, (key, value) =>
    editor.apply((source) => mark(source, editor.selected(), { [key]: value ?? emptied(key) })),
  );
}

/** Sides that face away, or lie between two cubs, are quicker to reach from here than in the view. */
function sideButtons({ session, options }: Editor, { kind, parts }: Selection): Child {
  const { shape } = session;
  const cubs = [...new Set(parts.map(({ index }) => index))];
  const choose = (face: number) => {
    const layers = cubs.map((cub) => shape.placeOf(cub)[face >> 1]);
    const outermost = layers.reduce((a, b) => (face % 2 === 0 ? Math.min(a, b) : Math.max(a, b)));
    options.mode = "side";
    session.select({
      kind: "side",
      parts: cubs.filter((_, at) => layers[at] === outermost).map((cub) => part(cub, face)),
    });
    document.getElementById("view")?.focus();
  };
  const buttons = SIDE_NAMES.map((name, face) => {
    const ariaPressed = String(kind === "side" && parts.every((each) => each.face === face));
    return h(
      "button",
      { id: `side${name}`, title: `Select the ${name} side`, ariaPressed, onclick: () => choose(face) },
      name,
    );
  });
  return cubs.every((cub) => shape.cub(cub).hasSides) && row("sides", h("div", { className: "sides" }, buttons));
}

function objectRows(editor: Editor, index: number): Child {
  const object = listOf(editor.session.text ?? "", "objects")[index] ?? {};
  const set = (key: string, value: Json | undefined) =>
    editor.amend((source) => revise(source, "objects", index, key, value));
  const needs: Record<string, string> = {
    needs: "gate",
    open: "gate",
    link_kind: "link",
    two_way: "link",
    offset: "in",
    cub: "cub",
  };
  const fields = fieldsOf("object").filter(({ key }) => key in object || !(key in needs) || needs[key] in object);
  const properties = isObject(object.properties) ? object.properties : {};
  const setProperty = (key: string, value: Json | undefined) => {
    const changed = { ...properties, [key]: value };
    set("properties", Object.values(changed).some((each) => each !== undefined) ? changed : undefined);
  };
  const adder = control(
    "new-property",
    { key: "new property", kind: "text" },
    undefined,
    (name) => name && setProperty(String(name), ""),
  );
  const { properties: _, ...own } = object;
  return [
    form(
      "object",
      fields.filter(({ key }) => key !== "properties"),
      own,
      set,
    ),
    h("h2", {}, "Properties"),
    form("property", [], properties, setProperty),
    row("add one", adder),
  ];
}

export function renderSelection(editor: Editor): Child {
  const { selection, shape } = editor.session;
  const { kind, parts } = selection;
  const title = h("span", { id: "selected" }, `${parts.length} ${parts.length === 1 ? kind : PLURALS[kind]}`);
  if (kind === "object") {
    return section(title, parts.length === 1 ? objectRows(editor, parts[0].index) : placeRows(editor, selection));
  }
  const names =
    parts.length > MOST_NAMED
      ? ""
      : selectorsOf(shape, selection)
          .map(({ text }) => text)
          .join("  ");
  return section(
    [title, h("code", { id: "selectors", title: names }, names)],
    placeRows(editor, selection),
    (kind === "cub" || kind === "side") && [sideButtons(editor, selection), markRows(editor, selection)],
  );
}
