// One action on a level, while its new text is being put together.
import type { OutlineGrid } from "cubby";
import type { Vector3 } from "three";
import { freshName, kindOf, listOf, type ListName } from "./document.js";
import { insertItem, type Json, type JsonObject, nodeAt, setMember } from "./json-text.js";
import { ownNames, type Selector, selectorsOf } from "./selectors.js";
import { NO_STEP, part, type Selection, type Shape } from "./shape.js";

/** A level's text, and what the cooker built of it. */
export interface Source {
  text: string;
  shape: Shape;
}

export interface Change {
  label: string;
  text: string;
  /** What to select once the new text has been built. By default the selection stays. */
  select?: (shape: Shape) => Selection;
  /** The step to show. */
  step?: number;
}

/** An action that cannot be done, with what to do instead. */
export class Refusal extends Error {}

/** Enough digits for a level, and none of a float's noise. */
export const tidy = (value: number): number => Number(value.toFixed(4)) + 0;
export const pointOf = (point: Vector3): number[] => point.toArray().map(tidy);
export const oneOrMany = (texts: string[]): Json => (texts.length === 1 ? texts[0] : texts);

export function cubsOfSteps(steps: number[]): (shape: Shape) => Selection {
  return (shape) => ({ kind: "cub", parts: steps.flatMap((step) => shape.cubsOfStep(step)).map((cub) => part(cub)) });
}

export class Edit {
  text: string;
  readonly shape: Shape;
  /** As they were before this edit. */
  readonly steps: JsonObject[];
  private readonly givenNames = new Map<OutlineGrid, string>();
  private lastStepUsed = -1;
  private readonly added: number[] = [];

  constructor({ text, shape }: Source) {
    this.text = text;
    this.shape = shape;
    this.steps = listOf(text, "steps");
  }

  set(list: ListName, index: number, key: string, value: Json | undefined): void {
    this.text = setMember(this.text, [list, index], key, value);
  }

  name(wanted: string): string {
    return freshName(this.text, wanted);
  }

  /** A tunnel that has no name gets one, since a cub's number changes with the steps before it. */
  private nameOf(grid: OutlineGrid): string {
    const kind = grid.step === NO_STEP ? "" : kindOf(this.steps[grid.step]);
    if (grid.name === "" && (kind === "extrude" || kind === "bridge") && !this.givenNames.has(grid)) {
      this.givenNames.set(grid, this.name("tunnel"));
      this.set("steps", grid.step, "name", this.givenNames.get(grid));
    }
    this.lastStepUsed = Math.max(this.lastStepUsed, grid.step === NO_STEP ? -1 : grid.step);
    return this.givenNames.get(grid) ?? ownNames(grid);
  }

  selectors(selection: Selection): Selector[] {
    return selectorsOf(this.shape, selection, (grid) => this.nameOf(grid));
  }

  texts(selection: Selection): string[] {
    return this.selectors(selection).map((selector) => selector.text);
  }

  /** Where new steps go: last, but before a closing outside and its comment, so that the outside wraps them too. */
  get end(): number {
    let end = this.steps.length - 1;
    if (end <= this.lastStepUsed || kindOf(this.steps[end]) !== "surround") {
      return this.steps.length;
    }
    while (end > 0 && kindOf(this.steps[end - 1]) === "") {
      end--;
    }
    return end;
  }

  add(step: JsonObject, index = this.end + this.added.length): number {
    this.text = insertItem(this.text, "steps", step, index);
    this.added.push(index);
    return index;
  }

  /** What is built by hand may overlap anything, which only carving can cook. */
  allowOverlaps(): void {
    if (nodeAt(this.text, ["carve"]) === undefined) {
      this.text = setMember(this.text, [], "carve", true, "version");
    }
  }

  done(label: string, more: Partial<Change> = {}): Change {
    return { label, text: this.text, step: this.added.at(-1), ...more };
  }
}
