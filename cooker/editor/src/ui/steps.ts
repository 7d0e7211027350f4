// The list of building steps. The chosen one shows its numbers, which can be changed.
import { createElement, Trash2 } from "lucide";
import type { Editor } from "../editor.js";
import { kindOf, listOf, nameKeyOf, referencesOf } from "../model/document.js";
import { cubsOfSteps } from "../model/edit.js";
import type { JsonObject } from "../model/json-text.js";
import { deleteStep, revise } from "../model/revise.js";
import { type Field, fieldsOf } from "../model/schema.js";
import { NOTHING } from "../model/shape.js";
import { itemOfFinding } from "../overlays.js";
import type { Finding } from "../worker/findings.js";
import { type Child, h } from "./dom.js";
import { form } from "./fields.js";

/** A longer list is shown a page at a time. */
const PAGE = 150;

/** Leaves out what the cooker would refuse beside what the step has. */
function fieldsOfStep(step: JsonObject): Field[] {
  const kind = kindOf(step);
  const keysOf = (name: string) => fieldsOf(name).map(({ key }) => key);
  const marksSides = referencesOf(step).some((text) => /:[-+*\d]/.test(text));
  const marks = ["mark", ...(marksSides ? keysOf("side_marks") : ["name", ...keysOf("cub_marks")])];
  const extent = "size" in step ? ["from", "to"] : ["center", "size"];
  return fieldsOf(kind || "comment").filter(
    ({ key }) => key in step || (kind === "mark" ? marks.includes(key) : kind !== "box" || !extent.includes(key)),
  );
}

function headingOf(step: JsonObject): Child {
  const kind = kindOf(step);
  const name = step[nameKeyOf(step)];
  if (kind === "") {
    return h("em", {}, String(step.comment ?? ""));
  }
  return [
    h("b", {}, kind),
    h("span", {}, typeof name === "string" && name),
    h("small", {}, referencesOf(step).join(" ")),
  ];
}

function stepRow(editor: Editor, step: JsonObject, index: number, error?: Finding): HTMLElement {
  const { session } = editor;
  const isChosen = index === session.step;
  const choose = () => {
    const built = cubsOfSteps(kindOf(step) === "surround" ? [] : [index])(session.shape);
    return isChosen ? session.select(NOTHING) : session.select(built, index);
  };
  const remove = h(
    "button",
    {
      className: "remove",
      title: "Delete this step",
      onclick: () => editor.amend((source) => deleteStep(source, index)),
    },
    createElement(Trash2),
  );
  const set = (key: string, value: JsonObject[string]) =>
    editor.amend((source) => revise(source, "steps", index, key, value));
  const row = h(
    "li",
    { className: error ? "failed" : "" },
    h(
      "button",
      { id: `step-${index}`, ariaExpanded: String(isChosen), onclick: choose },
      h("i", {}, String(index + 1)),
      headingOf(step),
    ),
    isChosen && remove,
    error && h("p", { className: "problem" }, `${error.message}. ${error.remedy}`),
    isChosen &&
      h(
        "div",
        { className: "form" },
        form("step", fieldsOfStep(step), "rock" in step ? { solid: true, ...step } : step, set),
      ),
  );
  row.toggleAttribute("data-reveal", isChosen && !document.activeElement?.closest("#steps .form"));
  return row;
}

export function renderSteps(editor: Editor): Child {
  const { session } = editor;
  const steps = listOf(session.text ?? "", "steps");
  const errors = session.errors.filter(({ severity }) => severity === "error");
  const failed = new Map(errors.map((error) => [itemOfFinding(editor, error, "steps"), error]));
  const chosen = session.step !== undefined && session.step < steps.length ? session.step : 0;
  const first = PAGE * Math.floor(chosen / PAGE);
  const turnTo = (index: number, label: string) =>
    h("li", {}, h("button", { onclick: () => session.select(session.selection, index) }, label));
  if (steps.length === 0) {
    return h("p", { className: "quiet" }, "Each action adds a building step here, whose numbers can be changed later.");
  }
  return h(
    "ol",
    {},
    first > 0 && turnTo(first - 1, "Earlier steps…"),
    steps
      .slice(first, first + PAGE)
      .map((step, count) => stepRow(editor, step, first + count, failed.get(first + count))),
    first + PAGE < steps.length && turnTo(first + PAGE, "Later steps…"),
  );
}
