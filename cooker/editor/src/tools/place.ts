// Places a spawn, a goal, a key, a plain object, or the two ends of a link.
import type { Vector3 } from "three";
import type { Editor } from "../editor.js";
import { link, type ObjectKind, place } from "../model/objects.js";
import { COLORS } from "../view/colors.js";
import type { Pen } from "../view/pen.js";
import { spotOffWall, spotOnFloor } from "./spots.js";
import type { Pointer, Tool } from "./tool.js";

export class PlaceTool implements Tool {
  private cursor?: Vector3;
  private firstEnd?: Vector3;

  constructor(
    private readonly editor: Editor,
    readonly id: ObjectKind | "link",
  ) {}

  get hint(): string {
    const what = this.id === "link" ? `${this.firstEnd ? "end" : "start"} of the link` : this.id;
    return `Click a floor or a wall to place the ${what} just off it.`;
  }

  /** Snapped no coarser than half its clearance, which cannot push it into the wall. */
  private spot(pointer: Pointer): Vector3 {
    const { unit, up } = this.editor.viewport.camera;
    const spot = spotOffWall(this.editor, pointer, unit) ?? spotOnFloor(this.editor, pointer).addScaledVector(up, unit);
    const step = Math.min(this.editor.options.grid, unit / 2);
    return spot.fromArray(spot.toArray().map((value) => this.editor.snap(value, pointer, step)));
  }

  hover(pointer: Pointer): void {
    this.cursor = this.spot(pointer);
    this.editor.viewport.resketch();
  }

  click(pointer: Pointer): void {
    const { id, firstEnd } = this;
    const spot = this.spot(pointer);
    if (id === "link" && firstEnd === undefined) {
      this.firstEnd = spot;
      return;
    }
    this.editor.apply((source) => (id === "link" ? link(source, firstEnd ?? spot, spot) : place(source, id, spot)));
    this.editor.use();
  }

  draw(pen: Pen): void {
    if (this.cursor) {
      pen.ring(this.cursor, 8, COLORS.selection);
      pen.line([this.firstEnd ?? this.cursor, this.cursor], COLORS.link, 1.5, [5, 5]);
    }
  }
}
