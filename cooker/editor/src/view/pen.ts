// Draws over the view in screen pixels: thick lines, markers and labels. It costs no new picture of the level.
import { Vector2, Vector3, type Vector3Like } from "three";
import type { Camera } from "./camera.js";

const FONT = "600 11px system-ui, sans-serif";
const SHADOW = "#0c0e12";

export class Pen {
  readonly context: CanvasRenderingContext2D;
  private labels: DOMRect[] = [];

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly camera: Camera,
  ) {
    this.context = canvas.getContext("2d") as CanvasRenderingContext2D;
  }

  clear(): void {
    const { x, y } = this.camera.size.clone().multiplyScalar(devicePixelRatio).round();
    if (this.canvas.width !== x || this.canvas.height !== y) {
      Object.assign(this.canvas, { width: x, height: y });
    }
    this.context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.context.clearRect(0, 0, x, y);
    Object.assign(this.context, { font: FONT, lineJoin: "round", lineCap: "round", textBaseline: "middle" });
    this.labels = [];
  }

  /** Undefined if it is off the screen. */
  onScreen(point: Vector3Like): Vector2 | undefined {
    const at = this.camera.project(point);
    return at && at.x >= 0 && at.y >= 0 && at.x <= this.camera.size.x && at.y <= this.camera.size.y ? at : undefined;
  }

  /** The part of a line that is in front of the camera. */
  private clip(from: Vector3Like, to: Vector3Like): (Vector2 | undefined)[] {
    const [near, far] = [from, to].map((point) => this.camera.depthOf(point));
    const crossing = new Vector3().lerpVectors(from, to, near / (near - far) + (near < 0 ? 1e-4 : -1e-4));
    return [near < 0 ? crossing : from, far < 0 ? crossing : to].map((point) => this.camera.project(point));
  }

  line(points: Vector3Like[], color: string, width = 2, dashes: number[] = []): void {
    const { context } = this;
    context.beginPath();
    for (let index = 1; index < points.length; index++) {
      const [from, to] = this.clip(points[index - 1], points[index]);
      if (from && to) {
        context.moveTo(from.x, from.y);
        context.lineTo(to.x, to.y);
      }
    }
    context.setLineDash(dashes);
    Object.assign(context, { strokeStyle: `${SHADOW}90`, lineWidth: width + 2 }).stroke();
    Object.assign(context, { strokeStyle: color, lineWidth: width }).stroke();
    context.setLineDash([]);
  }

  loop(points: Vector3Like[], color: string, width = 2): void {
    this.line([...points, ...points.slice(0, 1)], color, width);
  }

  /** Upright in a 2D level. */
  box({ x, y }: Vector3Like, half: { x: number; y: number }, color: string): void {
    const corners = [-1, 1, 1, -1].map((side, at) => ({
      x: x + side * half.x,
      y: y + (at < 2 ? -half.y : half.y),
      z: 0,
    }));
    this.loop(corners, color);
  }

  ring(center: Vector3Like, pixels: number, color: string): void {
    const at = this.camera.project(center);
    if (at) {
      this.context.beginPath();
      this.context.arc(at.x, at.y, pixels, 0, 2 * Math.PI);
      Object.assign(this.context, { strokeStyle: color, lineWidth: 2 }).stroke();
    }
  }

  dot(at: Vector2, pixels: number, color: string, letter = ""): void {
    const { context } = this;
    context.beginPath();
    context.arc(at.x, at.y, pixels, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: color }).fill();
    Object.assign(context, { strokeStyle: SHADOW, lineWidth: 1.5 }).stroke();
    Object.assign(context, { fillStyle: SHADOW, textAlign: "center" }).fillText(letter, at.x, at.y + 0.5);
  }

  /** Which way the axes point, in a corner of the view. */
  compass(colors: string[]): void {
    const { context, camera } = this;
    const middle = new Vector2(camera.size.x - 46, 46);
    const upward = camera.right.cross(camera.forward);
    colors.forEach((color, axis) => {
      const tip = new Vector2(camera.right.getComponent(axis), -upward.getComponent(axis))
        .multiplyScalar(26)
        .add(middle);
      Object.assign(context, { strokeStyle: color, lineWidth: 2 }).stroke(
        new Path2D(`M${middle.toArray()}L${tip.toArray()}`),
      );
      this.dot(tip, 8, color, "XYZ"[axis]);
    });
  }

  /** Beside a point. One that would cover an earlier label is left out. */
  label(at: Vector2, text: string, color = "#e8edf5"): void {
    const { context } = this;
    const shown = text.length > 48 ? `${text.slice(0, 47)}…` : text;
    const box = new DOMRect(at.x + 11, at.y - 9, context.measureText(shown).width + 10, 18);
    const covers = (other: DOMRect) =>
      box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom;
    if (shown !== "" && !this.labels.some(covers)) {
      this.labels.push(box);
      context.beginPath();
      context.roundRect(box.x, box.y, box.width, box.height, 4);
      Object.assign(context, { fillStyle: `${SHADOW}d0` }).fill();
      Object.assign(context, { fillStyle: color, textAlign: "left" }).fillText(shown, box.x + 5, at.y + 0.5);
    }
  }
}
