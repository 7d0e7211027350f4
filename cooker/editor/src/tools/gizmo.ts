// The handles on the selection. They are SVG, which keeps them sharp and lets the browser tell which one is pressed.
import { Vector2, type Vector3 } from "three";
import type { Editor } from "../editor.js";
import { range, type Selection } from "../model/shape.js";
import { axisVector } from "../view/camera.js";
import { COLORS } from "../view/colors.js";
import type { Constraint } from "./gesture.js";
import { beginMotion, type MotionKind } from "./motions.js";
import { pointerOf } from "./pointing.js";

const ARM_PIXELS = 72;
const EXTRUDE_PIXELS = 112;

interface Handle {
  name: string;
  kind: MotionKind;
  constraint: Constraint;
  color: string;
  /** SVG paths: one that is stroked, and one that is filled. */
  line: string;
  tip: string;
}

const pathOf = (points: Vector2[]): string =>
  `M${points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join("L")}`;
const disc = ({ x, y }: Vector2, r: number): string =>
  `M${x - r},${y}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
const square = ({ x, y }: Vector2, half: number): string =>
  `M${x - half},${y - half}h${2 * half}v${2 * half}h${-2 * half}z`;

function arrowhead(from: Vector2, to: Vector2): string {
  const way = to.clone().sub(from).setLength(14);
  const across = new Vector2(-way.y, way.x).multiplyScalar(0.42);
  return `${pathOf([to.clone().add(way), to.clone().add(across), to.clone().sub(across)])}z`;
}

function svg(tag: string, attributes: Record<string, string>, ...children: Element[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag) as SVGElement;
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children);
  return element;
}

export class Gizmo {
  private handles: Handle[] = [];
  private pivot?: { selection: Selection; point: Vector3 };

  constructor(
    private readonly editor: Editor,
    private readonly layer: SVGElement,
  ) {
    layer.addEventListener("pointerdown", (event) => {
      const name = (event.target as Element).closest("[data-handle]")?.getAttribute("data-handle");
      const handle = this.handles.find((each) => each.name === name);
      if (handle && event.button === 0 && !event.altKey && !event.shiftKey) {
        editor.attempt(() => beginMotion(editor, handle.kind, handle.constraint, pointerOf(editor, event)));
      }
    });
  }

  /** `at` gives the place on the screen of an offset from the pivot, measured in arms. */
  private handlesOfAxis(axis: number, at: (offset: Vector3) => Vector2): Handle[] {
    const kind = this.editor.options.gizmo;
    const [u, v] = [axisVector((axis + 1) % 3), axisVector((axis + 2) % 3)];
    const inPlane = (a: number, b: number) => at(u.clone().multiplyScalar(a).addScaledVector(v, b));
    const common = { kind, name: `${kind}-${"xyz"[axis]}`, constraint: { axis }, color: COLORS.axes[axis] };
    const facing = Math.abs(this.editor.viewport.camera.forward.getComponent(axis));
    if (kind === "turn") {
      const circle = range(49).map((count) =>
        inPlane(Math.cos((count * Math.PI) / 24), Math.sin((count * Math.PI) / 24)),
      );
      return facing < 0.1 ? [] : [{ ...common, line: pathOf(circle), tip: "" }];
    }
    const [from, to] = [0.25, 1].map((length) => at(axisVector(axis, length)));
    const arm = { ...common, line: pathOf([from, to]), tip: kind === "move" ? arrowhead(from, to) : square(to, 6) };
    const corners = [inPlane(0.3, 0.3), inPlane(0.52, 0.3), inPlane(0.52, 0.52), inPlane(0.3, 0.52)];
    const plane = {
      name: `${common.name}-plane`,
      constraint: { axis, isPlane: true },
      line: "",
      tip: `${pathOf(corners)}z`,
    };
    return [...(facing < 0.97 ? [arm] : []), ...(facing > 0.3 && kind === "move" ? [{ ...common, ...plane }] : [])];
  }

  private layOut(): Handle[] {
    const { session, viewport, options, tool } = this.editor;
    const { selection, shape } = session;
    if (selection.parts.length === 0 || tool.id !== "select") {
      return [];
    }
    this.pivot = this.pivot?.selection === selection ? this.pivot : { selection, point: shape.middleOf(selection) };
    const pivot = this.pivot.point;
    const middle = viewport.pen.onScreen(pivot);
    if (middle === undefined) {
      return [];
    }
    const arm = ARM_PIXELS * viewport.camera.pixelAt(pivot);
    const at = (offset: Vector3) => viewport.camera.project(pivot.clone().addScaledVector(offset, arm)) ?? middle;
    const handles = range(3).flatMap((axis) => this.handlesOfAxis(axis, at));
    if (options.gizmo === "scale") {
      handles.push({
        name: "scale-all",
        kind: "scale",
        constraint: {},
        color: COLORS.hover,
        line: disc(middle, 13),
        tip: "",
      });
    }
    if (selection.kind === "side" && shape.cub(selection.parts[0].index).hasSides) {
      const way = at(shape.normalOf(selection.parts[0])).sub(middle);
      const reach = (way.length() < 15 ? new Vector2(-0.5, -1) : way).setLength(EXTRUDE_PIXELS);
      const knob = middle.clone().add(reach);
      const line = `${pathOf([middle.clone().addScaledVector(reach, 0.8), knob])}`;
      handles.push({
        name: "extrude",
        kind: "extrude",
        constraint: {},
        color: COLORS.selection,
        line,
        tip: disc(knob, 9),
      });
    }
    return handles;
  }

  draw(): void {
    const handles = this.layOut();
    if (JSON.stringify(handles) === JSON.stringify(this.handles)) {
      return;
    }
    this.handles = handles;
    const groups = handles.map(({ name, color, line, tip }) =>
      svg(
        "g",
        { "data-handle": name, color },
        Object.assign(svg("title", {}), { textContent: `Drag to ${name.replaceAll("-", " ")}` }),
        svg("path", { class: "grip", d: line }),
        svg("path", { class: "line", d: line }),
        svg("path", { class: "tip", d: tip }),
      ),
    );
    this.layer.replaceChildren(...groups);
  }
}
