// Stamps a box, a ring, a cylinder, stairs or a rock, drawn out by one drag.
import { Vector2, Vector3 } from "three";
import type { Editor } from "../editor.js";
import { stamp } from "../model/build.js";
import { type Change, pointOf, type Source, tidy } from "../model/edit.js";
import type { JsonObject } from "../model/json-text.js";
import type { Part } from "../model/shape.js";
import { axisVector, nearestAxis } from "../view/camera.js";
import { COLORS } from "../view/colors.js";
import type { Pen } from "../view/pen.js";
import { sidesAlong } from "../view/picking.js";
import { workingAxis } from "./motions.js";
import { spotOnFloor, spotOnPlane } from "./spots.js";
import type { Pointer, Tool } from "./tool.js";

export type StampKind = "box" | "ring" | "cylinder" | "stairs" | "rock";

const HINTS = {
  box: "Drag from one corner to the other",
  ring: "Drag from the middle outward",
  cylinder: "Drag from the middle outward",
  rock: "Drag from the middle outward",
  stairs: "Drag from the foot to the head",
};
const NAMES = { box: ["room", "block"], cylinder: ["rotunda", "pillar"], rock: ["cave", "rock"] };

export class StampTool implements Tool {
  /** What the drag started from. The level changes under it, so it is not looked at again. */
  private drawing?: { source: Source; from: Vector3; change?: Change; size: string };
  private cursor?: Vector3;

  constructor(
    private readonly editor: Editor,
    readonly id: StampKind,
  ) {}

  get hint(): string {
    const made = this.editor.options.stampsSolid ? "solid; V makes it air" : "air; V makes it solid";
    return `${HINTS[this.id]}, or click for the usual size. It is ${made}. Its other numbers are in its step.`;
  }

  private membersOf(from: Vector3, to: Vector3): JsonObject {
    const { options, viewport } = this.editor;
    const { unit, up } = viewport.camera;
    const axis = workingAxis(viewport.camera);
    const isUp = axis === nearestAxis(up);
    const height = (options.stampsSolid && this.id === "box" ? 2 : 4) * unit;
    const rise = axisVector(axis, isUp ? height * Math.sign(up.getComponent(axis)) : height);
    const radius = Math.max(this.editor.snap(from.distanceTo(to)), options.grid);
    const center = pointOf(from.clone().addScaledVector(rise, 0.5));
    const round = { center, radius, height, axis: isUp ? undefined : "xyz"[axis] };
    switch (this.id) {
      case "box": {
        const size = to.clone().sub(from).add(rise).toArray();
        const corner = new Vector3().fromArray(size.map((length) => length || options.grid)).add(from);
        return { from: pointOf(from.clone().min(corner)), to: pointOf(corner.max(from)) };
      }
      case "ring":
        return { ...round, width: Math.min(4 * unit, radius), segments: 16 };
      case "cylinder":
        return { ...round, segments: 8 };
      case "rock":
        return { center: pointOf(from), radius, seed: this.drawing?.source.shape.cubCount };
      case "stairs": {
        const isLevel = Math.abs(to.clone().sub(from).dot(up)) < 0.01 * unit;
        const head = to.clone().addScaledVector(up, isLevel ? radius / 2 : 0);
        const steps = Math.max(Math.round(Math.abs(head.clone().sub(from).dot(up)) / (0.25 * unit)), 1);
        const headroom = options.stampsSolid ? undefined : 3 * unit;
        return { from: pointOf(from), to: pointOf(head), width: 2 * unit, height: headroom, steps };
      }
    }
  }

  private plan(source: Source, from: Vector3, to: Vector3): Change {
    const isSolid = this.editor.options.stampsSolid;
    const name = NAMES[this.id as keyof typeof NAMES]?.[Number(isSolid)] ?? this.id;
    const solid = isSolid === (this.id === "rock") ? undefined : isSolid;
    return stamp(source, this.id, name, { ...this.membersOf(from, to), solid });
  }

  /** The floor under the pointer, for stairs to end on. Their own treads are not in the shape that they started from. */
  private landing({ ray }: Pointer, { shape }: Source): Vector3 | undefined {
    const { up } = this.editor.viewport.camera;
    const isFloor = (side: Part) => shape.normalOf(side).dot(up) * (shape.cub(side.index).solid ? 1 : -1) > 0.999;
    const side = sidesAlong(shape, ray, 0, 0).find(isFloor);
    return side && shape.middleOf({ kind: "side", parts: [side] });
  }

  hover(pointer: Pointer): void {
    this.cursor = spotOnFloor(this.editor, pointer);
    this.editor.viewport.resketch();
  }

  drag(pointer: Pointer, start: Pointer): void {
    const { editor } = this;
    const drawing = (this.drawing ??= { source: editor.session.source(), from: spotOnFloor(editor, start), size: "" });
    this.cursor = spotOnPlane(
      editor,
      pointer,
      (this.id === "stairs" && this.landing(pointer, drawing.source)) || drawing.from,
    );
    const lengths = this.cursor.clone().sub(drawing.from);
    const sides = lengths.toArray().filter((_, axis) => axis !== workingAxis(editor.viewport.camera));
    drawing.size = (this.id === "box" ? sides : [lengths.length()]).map((each) => tidy(Math.abs(each))).join(" × ");
    if (lengths.lengthSq() > 0) {
      drawing.change = this.plan(drawing.source, drawing.from, this.cursor);
      editor.session.preview(drawing.change);
    }
    editor.viewport.resketch();
  }

  drop(): void {
    const change = this.drawing?.change;
    this.drawing = undefined;
    if (change) {
      this.editor.session.commit(change);
    }
    this.editor.use();
  }

  click(pointer: Pointer): void {
    const { camera } = this.editor.viewport;
    const from = spotOnFloor(this.editor, pointer);
    const across = new Vector3(1, 1, 1).setComponent(workingAxis(camera), 0);
    const size = (this.editor.options.stampsSolid ? 2 : 8) * camera.unit * (this.id === "ring" ? 2 : 1);
    const way = this.id === "box" ? across : axisVector(nearestAxis(camera.right));
    this.editor.apply((source) => this.plan(source, from, from.clone().addScaledVector(way, size)));
    this.editor.use();
  }

  key({ key }: KeyboardEvent): boolean {
    const { camera } = this.editor.viewport;
    const pixel = new Vector2().addScaledVector(camera.size, 0.5);
    if (key === "Enter") {
      this.click({ pixel, ray: camera.rayAt(pixel), shift: false, ctrl: false });
    }
    return key === "Enter";
  }

  end(): void {
    if (this.drawing) {
      this.editor.session.preview({ label: "", text: this.drawing.source.text });
    }
  }

  draw(pen: Pen): void {
    const at = this.cursor && pen.onScreen(this.cursor);
    if (at && this.cursor) {
      pen.dot(at, 4, COLORS.selection);
      pen.label(at, this.drawing?.size ?? pointOf(this.cursor).join(", "), COLORS.selection);
    }
  }
}
