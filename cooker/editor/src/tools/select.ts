// The tool that is in hand by default. It selects in a level that is being built, and explains in any other.
import { Box2, Vector2 } from "three";
import type { Editor } from "../editor.js";
import { selectorsOf } from "../model/selectors.js";
import { NOTHING, type Part, part, type PartKind, range, type Selection } from "../model/shape.js";
import { COLORS } from "../view/colors.js";
import { markerAt, positionsOf, shapesAt } from "../view/markers.js";
import type { Pen } from "../view/pen.js";
import { partsNear, partsWithin, sidesAlong } from "../view/picking.js";
import type { Pointer, Tool } from "./tool.js";

/** A click this near to the last takes the next thing that lies under the pointer. */
const SAME_PLACE_PIXELS = 3;

export class SelectTool implements Tool {
  readonly id = "select";
  private hovered?: Pointer;
  private box?: Box2;
  private lastClick?: Vector2;

  constructor(private readonly editor: Editor) {}

  get hint(): string {
    return this.editor.session.isEditable
      ? "Click selects, and again what is behind. Shift adds. Drag a box. Right-drag orbits, and with Shift pans."
      : `Click anything to see what it is. Drag to ${this.editor.viewport.camera.isFlat ? "pan" : "orbit"}, scroll to zoom.`;
  }

  /** All that lies under the pointer, with what is seen there first. */
  private candidates({ pixel, ray }: Pointer): Selection {
    const { session, viewport, options } = this.editor;
    const marker = options.shows.objects ? markerAt(session, viewport.camera, pixel) : undefined;
    if (marker !== undefined) {
      return { kind: "object", parts: [part(marker)] };
    }
    if (options.mode === "edge" || options.mode === "vertex") {
      return { kind: options.mode, parts: partsNear(session.shape, options.mode, viewport.camera, pixel) };
    }
    const wall = viewport.wallAlong(ray);
    const sides = sidesAlong(session.shape, ray, wall?.distance, 0.01 * viewport.camera.unit);
    const cubs = [...new Set(sides.map(({ index }) => index))];
    return { kind: options.mode, parts: options.mode === "side" ? sides : cubs.map((cub) => part(cub)) };
  }

  private identify(kind: PartKind, each: Part): string {
    return kind === "object" ? String(each.index) : this.editor.session.shape.identify(kind, each);
  }

  private choose({ kind, parts }: Selection, how: "only" | "add" | "toggle"): void {
    const { session } = this.editor;
    const kept = how !== "only" && session.selection.kind === kind ? session.selection.parts : [];
    const chosen = new Map(kept.map((each) => [this.identify(kind, each), each]));
    for (const each of parts) {
      const key = this.identify(kind, each);
      if (!(how === "toggle" && chosen.delete(key))) {
        chosen.set(key, each);
      }
    }
    session.select({ kind, parts: [...chosen.values()] });
  }

  private async explain({ pixel, ray }: Pointer): Promise<void> {
    const { session, viewport, options } = this.editor;
    const marker = options.shows.objects ? markerAt(session, viewport.camera, pixel) : undefined;
    const wall = viewport.camera.isFlat
      ? { point: ray.origin.clone().setZ(0), normal: undefined }
      : viewport.wallAlong(ray);
    const point = marker === undefined || viewport.camera.isFlat ? wall?.point : positionsOf(session)[marker];
    const objects = [
      marker ?? [],
      point && viewport.camera.isFlat ? shapesAt(session, viewport.pen, point) : [],
    ].flat();
    this.editor.question = point && session.cooked && { point: { ...point }, normal: wall?.normal, objects };
    await this.editor.explain();
  }

  click(pointer: Pointer): unknown {
    const { session } = this.editor;
    if (!session.isEditable) {
      return this.explain(pointer);
    }
    const { kind, parts } = this.candidates(pointer);
    const isAgain = this.lastClick !== undefined && this.lastClick.distanceTo(pointer.pixel) <= SAME_PLACE_PIXELS;
    const last = session.selection.kind === kind ? session.selection.parts.at(-1) : undefined;
    const place =
      isAgain && last ? parts.findIndex((each) => this.identify(kind, each) === this.identify(kind, last)) : -1;
    this.lastClick = pointer.pixel;
    this.hovered = undefined;
    if (place >= 0 && parts.length > 1) {
      const earlier = pointer.shift ? session.selection.parts.slice(0, -1) : [];
      return this.choose({ kind, parts: [...earlier, parts[(place + 1) % parts.length]] }, "only");
    }
    return parts.length === 0 && pointer.shift
      ? undefined
      : this.choose(parts.length > 0 ? { kind, parts: [parts[0]] } : NOTHING, pointer.shift ? "toggle" : "only");
  }

  get drag(): Tool["drag"] {
    return this.editor.session.isEditable
      ? (pointer, start) => {
          this.box = new Box2().setFromPoints([start.pixel, pointer.pixel]);
          this.editor.viewport.resketch();
        }
      : undefined;
  }

  drop(pointer: Pointer, start: Pointer): void {
    const { session, viewport, options } = this.editor;
    const box = new Box2().setFromPoints([start.pixel, pointer.pixel]);
    const parts = partsWithin(session.shape, options.mode, viewport.camera, box);
    const positions = options.shows.objects ? positionsOf(session) : [];
    const isInside = (index: number) =>
      box.containsPoint(viewport.camera.project(positions[index]) ?? new Vector2(-1, -1));
    const objects = range(positions.length)
      .filter(isInside)
      .map((index) => part(index));
    this.box = undefined;
    this.choose(
      parts.length > 0 ? { kind: options.mode, parts } : { kind: "object", parts: objects },
      pointer.shift ? "add" : "only",
    );
  }

  end(): void {
    this.box = this.hovered = undefined;
  }

  hover(pointer: Pointer): void {
    this.hovered = pointer;
    if (this.editor.session.isEditable) {
      this.editor.viewport.resketch();
    }
  }

  /** What a click would take is looked up only here, and so once a frame at most. */
  private drawHover(pen: Pen, { pixel, ...rest }: Pointer): void {
    const { shape } = this.editor.session;
    const { kind, parts } = this.candidates({ ...rest, pixel, ray: pen.camera.rayAt(pixel) });
    if (kind === "object" || parts.length === 0) {
      return;
    }
    const outlines = kind === "cub" ? shape.partsOf("side", [parts[0].index]) : [parts[0]];
    for (const each of outlines.length > 100 ? [] : outlines) {
      const points = shape.verticesOf(kind === "cub" ? "side" : kind, each).map((vertex) => shape.vertex(vertex));
      pen.loop(points, COLORS.hover, kind === "edge" ? 3 : 1);
      if (kind === "vertex") {
        pen.ring(points[0], 7, COLORS.hover);
      }
    }
    pen.label(pixel.clone().addScalar(8), selectorsOf(shape, { kind, parts: [parts[0]] })[0].text);
  }

  draw(pen: Pen): void {
    const { session, viewport } = this.editor;
    if (this.box) {
      const { min, max } = this.box;
      Object.assign(pen.context, { fillStyle: `${COLORS.selection}22`, strokeStyle: COLORS.selection, lineWidth: 1 });
      pen.context.fillRect(min.x, min.y, max.x - min.x, max.y - min.y);
      pen.context.strokeRect(min.x, min.y, max.x - min.x, max.y - min.y);
    } else if (this.hovered && session.isEditable && viewport.element.matches(":hover:not(:active)")) {
      this.drawHover(pen, this.hovered);
    }
  }
}
