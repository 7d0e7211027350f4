// Controls for the values of steps, objects and marks. An empty one stands for a key that is left out.
import { format, type Json, type JsonObject } from "../model/json-text.js";
import type { Field } from "../model/schema.js";
import { type Child, h } from "./dom.js";

type Setter = (value: Json | undefined) => void;

const textOf = (value: Json | undefined): string =>
  value === undefined ? "" : typeof value === "string" ? value : format(value);

/** What is not JSON is a string. A wrong value is let through, since the cooker says best what is wrong with it. */
function parse(text: string): Json | undefined {
  try {
    return JSON.parse(text.replace(/^(-?)\.(?=\d)/, "$10.")) as Json;
  } catch {
    return text === "" ? undefined : text;
  }
}

/** In a number, the up and down arrows count. */
function box(id: string, label: string, value: Json | undefined, take: (text: string) => void): HTMLInputElement {
  const input = h("input", {
    id,
    ariaLabel: label,
    defaultValue: textOf(value),
    spellcheck: false,
    autocomplete: "off",
  });
  const commit = () => {
    if (input.value !== input.defaultValue) {
      input.defaultValue = input.value;
      take(input.value.trim());
    }
  };
  input.onchange = commit;
  input.onkeydown = ({ key, shiftKey }) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[key];
    if (key === "Escape") {
      input.value = input.defaultValue;
    } else if (step !== undefined && typeof value !== "string" && Number.isFinite(Number(input.value))) {
      input.value = String(Number((Number(input.value) + step * (shiftKey ? 0.1 : 1)).toFixed(4)));
      commit();
    }
  };
  return input;
}

function pointBoxes(id: string, key: string, value: Json[] | undefined, set: Setter): HTMLElement {
  const boxes: HTMLInputElement[] = [0, 1, 2].map((axis) =>
    box(`${id}-${"xyz"[axis]}`, `${key} ${"xyz"[axis]}`, value?.[axis], () => {
      const numbers = boxes.map((each) => parse(each.value.trim()));
      set(
        numbers.every((each) => each === undefined)
          ? undefined
          : numbers.map((each) => each ?? Number(key === "divide")),
      );
    }),
  );
  return h("div", { className: "point" }, boxes);
}

export function control(
  id: string,
  { key, kind }: Pick<Field, "key" | "kind">,
  value: Json | undefined,
  set: Setter,
): Child {
  if (kind === "point" && (value === undefined || Array.isArray(value))) {
    return pointBoxes(id, key, value, set);
  }
  if (kind === "boolean") {
    const tick = h("input", { id, type: "checkbox", ariaLabel: key, defaultChecked: value === true });
    return Object.assign(tick, { onchange: () => set(tick.checked) });
  }
  return box(id, key, value, (text) => set(kind === "text" ? text || undefined : parse(text)));
}

export function section(title: Child, ...content: Child[]): HTMLElement {
  return h("section", {}, h("h2", {}, title), content);
}

export function row(label: string, content: Child, help = ""): HTMLElement {
  return h("div", { className: "row", title: help }, h("span", {}, label.replaceAll("_", " ")), content);
}

/** Keys that the schema lacks are shown too, to be emptied. `set` gets undefined for one that is emptied. */
export function form(
  id: string,
  fields: Field[],
  item: JsonObject,
  set: (key: string, value: Json | undefined) => void,
): Child {
  const unknown = Object.keys(item).filter((key) => fields.every((field) => field.key !== key));
  const all = [...fields, ...unknown.map((key): Field => ({ key, kind: "any", help: "" }))];
  return all.map((field) =>
    row(
      field.key,
      control(`${id}-${field.key}`, field, item[field.key], (value) => set(field.key, value)),
      field.help,
    ),
  );
}
