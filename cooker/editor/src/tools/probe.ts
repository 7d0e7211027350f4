// A ray, a sweep or a path, whose ends can be dragged while the runtime answers. A platformer's path is a proof.
import type { Vec3 } from "cubby";
import { Vector3 } from "three";
import type { Editor } from "../editor.js";
import { COLORS, isGoal } from "../view/colors.js";
import type { Pen } from "../view/pen.js";
import type { Answer, ProbeKind } from "../worker/probe.js";
import type { Traveller } from "../worker/travellers.js";
import { spotOffWall } from "./spots.js";
import type { Pointer, Tool } from "./tool.js";

const GRIP_PIXELS = 16;

/** The outline of a traveller whose centre is at a point. */
export function drawTraveller(pen: Pen, { character, platformer }: Traveller, center: Vec3, color: string): void {
  if (platformer?.size) {
    pen.box(center, { x: platformer.size.x / 2, y: platformer.size.y / 2 }, color);
  } else {
    pen.ring(center, Math.max(character.radius / pen.camera.pixelAt(center), 2), color);
  }
}

export class ProbeTool implements Tool {
  readonly hint = "Drag A or B, or click to put B there. In 3D, Shift drags it up and down. Esc puts it away.";
  readonly ends: Vector3[];
  answer?: Answer;
  /** When the replay of a proof began. */
  private replayStart?: number;
  private held?: number;

  constructor(
    private readonly editor: Editor,
    readonly id: ProbeKind,
  ) {
    const { tool, start, session, viewport } = editor;
    const goal = session.cooked?.scene.objects.find(isGoal)?.center;
    const ahead = start.clone().addScaledVector(viewport.camera.right, 4 * viewport.camera.unit);
    this.ends = tool instanceof ProbeTool ? tool.ends : [start, goal ? new Vector3().copy(goal) : ahead];
  }

  begin(): void {
    this.ask();
  }

  get canReplay(): boolean {
    return this.answer?.tickRate !== undefined && this.answer.points.length > 1;
  }

  get isReplaying(): boolean {
    return this.replayStart !== undefined;
  }

  replay(): void {
    this.replayStart = performance.now();
    this.editor.changed();
  }

  ask(): void {
    const { session, traveller } = this.editor;
    const [from, to] = this.ends.map(({ x, y, z }) => ({ x, y, z }));
    if (traveller === undefined) {
      return;
    }
    const lane = this.id === "path" && traveller.platformer ? session.slow : session.live;
    const failed = (error: Error): Answer => ({ text: error.message, arrives: false, points: [] });
    void lane
      .ask("probe", { kind: this.id, from, to, traveller })
      .catch(failed)
      .then((answer) => {
        this.answer = answer ?? this.answer;
        this.replayStart = undefined;
        this.editor.changed();
      });
  }

  private moveEnd(end: number, pointer: Pointer): void {
    const { viewport, traveller } = this.editor;
    const { camera } = viewport;
    const old = this.ends[end];
    const facing = viewport.facingPoint(pointer.ray, old);
    const { radius = 0, height = 0 } = traveller?.character ?? {};
    if (pointer.shift && !camera.isFlat) {
      old.addScaledVector(camera.up, facing.sub(old).dot(camera.up));
    } else {
      old.copy(spotOffWall(this.editor, pointer, Math.max(camera.unit, 1.1 * radius, 0.55 * height)) ?? facing);
    }
    this.ask();
  }

  private endAt({ pixel }: Pointer): number | undefined {
    const isNear = (end: Vector3) =>
      (this.editor.viewport.camera.project(end)?.distanceTo(pixel) ?? Infinity) < GRIP_PIXELS;
    return [1, 0].find((end) => isNear(this.ends[end]));
  }

  /** A drag that starts on neither end draws a new line. */
  drag(pointer: Pointer, start: Pointer): void {
    if (this.held === undefined && this.endAt(start) === undefined) {
      this.moveEnd(0, start);
      this.held = 1;
    }
    this.held ??= this.endAt(start);
    this.moveEnd(this.held ?? 1, pointer);
  }

  drop(): void {
    this.held = undefined;
  }

  click(pointer: Pointer): void {
    this.moveEnd(1, pointer);
  }

  private drawReplay(pen: Pen, traveller: Traveller, { points, tickRate = 60 }: Answer): void {
    const tick = Math.floor(((performance.now() - (this.replayStart ?? 0)) / 1000) * tickRate);
    drawTraveller(pen, traveller, points[Math.min(tick, points.length - 1)], COLORS.hover);
    if (tick < points.length) {
      this.editor.viewport.resketch();
    } else {
      this.replayStart = undefined;
      this.editor.changed();
    }
  }

  draw(pen: Pen): void {
    const { answer, ends } = this;
    const { traveller } = this.editor;
    const color = answer?.arrives ? COLORS.good : COLORS.bad;
    const last = answer?.points.at(-1);
    if (answer && last && traveller) {
      pen.line([last, ends[1]], "#9aa5b5", 1, [3, 5]);
      pen.line(answer.points, color, 3);
      if (this.id !== "ray") {
        drawTraveller(pen, traveller, last, color);
      }
      if (answer.normal) {
        const tip = new Vector3().copy(last).addScaledVector(answer.normal, 30 * pen.camera.pixelAt(last));
        pen.line([last, tip], COLORS.platform);
      }
      if (this.isReplaying) {
        this.drawReplay(pen, traveller, answer);
      }
    }
    ends.forEach((end, index) => {
      const at = pen.onScreen(end);
      if (at) {
        pen.dot(at, 10, COLORS.hover, "AB"[index]);
      }
    });
  }
}
