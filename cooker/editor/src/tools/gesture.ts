// An action in progress. It follows the pointer or takes typed numbers, and the level is built again as it goes.
import type { Editor } from "../editor.js";
import { type Change, Refusal, type Source, tidy } from "../model/edit.js";
import type { Selection } from "../model/shape.js";
import { axisVector } from "../view/camera.js";
import { COLORS } from "../view/colors.js";
import type { Pen } from "../view/pen.js";
import type { Vector3 } from "three";
import type { Pointer, Tool } from "./tool.js";

/** One axis to keep to, or with `isPlane`, the one to keep off. */
export interface Constraint {
  axis?: number;
  isPlane?: boolean;
}

export interface Motion {
  id: string;
  label: string;
  pivot: Vector3;
  takesAxis: boolean;
  /** The numbers that the pointer stands for. Before it has moved, there are no ends. */
  measure(constraint: Constraint, ends?: [Pointer, Pointer]): number[];
  plan(numbers: number[], constraint: Constraint): Change;
}

export class Gesture implements Tool {
  readonly isModal = true;
  private readonly source: Source;
  private readonly selection: Selection;
  private ends?: [Pointer, Pointer];
  private typed = "";
  private numbers: number[] = [];
  private change?: Change;
  private refusal = "";
  private isDone = false;
  private readonly isByHandle: boolean;

  constructor(
    private readonly editor: Editor,
    private readonly motion: Motion,
    private constraint: Constraint,
    private origin?: Pointer,
  ) {
    this.isByHandle = origin !== undefined;
    this.source = editor.session.source();
    this.selection = editor.session.selection;
  }

  get id(): string {
    return this.motion.id;
  }

  private get reading(): string {
    const { axis, isPlane } = this.constraint;
    const along = axis === undefined || isPlane ? "" : ` ${"XYZ"[axis]}`;
    return `${this.motion.label}${along}: ${this.typed || this.numbers.map(tidy).join(", ")}`;
  }

  get hint(): string {
    const axes = this.motion.takesAxis ? "X, Y or Z keeps to an axis. " : "";
    return `${this.reading}. ${this.refusal || `${axes}Type numbers, or hold Ctrl not to snap. Enter or click ends; Esc cancels.`}`;
  }

  begin(): void {
    this.update();
  }

  private unchanged(): Change {
    return { label: "", text: this.source.text, select: () => this.selection };
  }

  private update(): void {
    const typed = this.typed.split(/[ ,]+/).map((word) => Number(word) || 0);
    this.numbers = this.typed ? typed : this.motion.measure(this.constraint, this.ends);
    try {
      this.change = this.motion.plan(this.numbers, this.constraint);
      this.refusal = "";
    } catch (error) {
      if (!(error instanceof Refusal)) {
        throw error;
      }
      this.change = undefined;
      this.refusal = error.message;
    }
    this.editor.session.preview(this.change ?? this.unchanged());
    this.editor.changed();
  }

  hover(pointer: Pointer): void {
    this.origin ??= pointer;
    this.ends = [this.origin, pointer];
    this.update();
  }

  drag(pointer: Pointer): void {
    this.hover(pointer);
  }

  drop(): void {
    this.finish();
  }

  /** A handle that is clicked, and not dragged, was only in the way of what is behind it. */
  click(pointer: Pointer): void {
    if (this.isByHandle && this.typed === "") {
      this.editor.use();
      this.editor.tool.click?.(pointer);
    } else {
      this.finish();
    }
  }

  private finish(): void {
    if (this.change) {
      this.isDone = true;
      this.editor.session.commit(this.change);
    } else {
      this.editor.say(this.refusal);
    }
    this.editor.use();
  }

  end(): void {
    if (!this.isDone) {
      this.editor.session.preview(this.unchanged());
    }
  }

  key({ key, shiftKey }: KeyboardEvent): boolean {
    const axis = ["x", "y", "z"].indexOf(key.toLowerCase());
    if (key === "Enter") {
      this.finish();
      return true;
    }
    if (axis >= 0 && this.motion.takesAxis) {
      const isSame = axis === this.constraint.axis && shiftKey === Boolean(this.constraint.isPlane);
      this.constraint = isSame ? {} : { axis, isPlane: shiftKey };
    } else if (/^[-\d., ]$/.test(key)) {
      this.typed = (this.typed + key).trimStart();
    } else if (key === "Backspace") {
      this.typed = this.typed.slice(0, -1);
    } else {
      return false;
    }
    this.update();
    return true;
  }

  draw(pen: Pen): void {
    const { axis, isPlane } = this.constraint;
    const { pivot } = this.motion;
    if (axis !== undefined && !isPlane) {
      const reach = axisVector(axis, 3000 * pen.camera.pixelAt(pivot));
      pen.line([pivot.clone().sub(reach), pivot.clone().add(reach)], COLORS.axes[axis], 1);
    }
    const at = this.ends?.[1].pixel.clone().addScalar(10) ?? pen.onScreen(pivot);
    if (at) {
      pen.label(at, this.reading, COLORS.selection);
    }
  }
}
