// The action that says what sides and cubs are made of.
import { kindOf } from "./document.js";
import { type Change, Edit, oneOrMany, Refusal, type Source } from "./edit.js";
import { format, type JsonObject } from "./json-text.js";
import { NO_STEP, type Selection } from "./shape.js";
import { wholeGrids } from "./transform.js";

const EXCLUSIVE = ["wall", "sky", "gate"] as const;

/** A side is only one of a wall, the sky and a gate, and a solid holds nothing, so one mark may take others away. */
function displacedBy(edit: Edit, { kind, parts }: Selection, marks: JsonObject): JsonObject {
  const { shape } = edit;
  const displaced: JsonObject = {};
  if (kind === "side" && EXCLUSIVE.some((key) => marks[key])) {
    const others = EXCLUSIVE.filter((key) => parts.some((each) => shape.marksOf(each)[key]));
    others.forEach((key) => (displaced[key] = false));
  }
  if (kind === "cub" && marks.solid) {
    const held = (["material", "trigger"] as const).filter((key) => parts.some(({ index }) => shape.cub(index)[key]));
    held.forEach((key) => (displaced[key] = false));
  }
  if (kind === "cub" && (marks.material || marks.trigger) && parts.some(({ index }) => shape.cub(index).solid)) {
    displaced.solid = false;
  }
  return displaced;
}

/** The step that these marks can join: the last, if it built or marked just this selection. */
function stepToJoin(edit: Edit, selection: Selection, marked: string): number | undefined {
  const index = edit.end - 1;
  const last = edit.steps[index] ?? {};
  const [grid, ...others] = wholeGrids(edit.shape, selection);
  const builder = grid === undefined || others.length > 0 ? NO_STEP : edit.shape.outline.grids[grid].step;
  return builder === index || (kindOf(last) === "mark" && format(last.mark ?? "") === marked) ? index : undefined;
}

export function mark(source: Source, selection: Selection, marks: JsonObject): Change {
  if (selection.kind !== "cub" && selection.kind !== "side") {
    throw new Refusal("Select cubs or sides to mark.");
  }
  const edit = new Edit(source);
  const marked = oneOrMany(edit.texts(selection));
  const all = { ...displacedBy(edit, selection, marks), ...marks };
  const step = stepToJoin(edit, selection, format(marked));
  if (step === undefined) {
    edit.add({ mark: marked, ...all });
    return edit.done("Mark");
  }
  const gateless = all.gate === false ? { needs: undefined, open: undefined } : {};
  Object.entries({ ...all, ...gateless }).forEach(([key, value]) => edit.set("steps", step, key, value));
  return edit.done("Mark", { step });
}
