// Draws a level's objects, links and findings, and finds the objects under the pointer.
import type { LevelObject } from "cubby";
import { Vector2, type Vector3Like } from "three";
import type { Session } from "../session/session.js";
import type { Finding } from "../worker/findings.js";
import type { Camera } from "./camera.js";
import { COLORS, lookOfObject } from "./colors.js";
import type { Pen } from "./pen.js";

const MOST_MARKERS = 1500;
const MOST_LABELS = 40;
const PICKING_PIXELS = 10;
const POLYLINE = 5;

/** The outline comes sooner than the cook, so in a level that is being edited it says where an object is. */
export function positionsOf(session: Session): Vector3Like[] {
  const objects = session.cooked?.scene.objects ?? [];
  return session.isEditable ? session.shape.outline.positions : objects.map((object) => object.center);
}

const outlineOf = ({ points }: LevelObject) => points.map(({ x, y }) => ({ x, y, z: 0 }));

export function drawObjects(pen: Pen, session: Session): void {
  const { objects = [], links = [] } = session.cooked?.scene ?? {};
  const { kind, parts } = session.selection;
  const selected = new Set(kind === "object" ? parts.map(({ index }) => index) : []);
  links.forEach(({ ends }) => pen.line(ends, COLORS.link, 1.5, [5, 5]));
  const seen = positionsOf(session).flatMap((position, index) => {
    const at = pen.onScreen(position);
    const object = objects[index] ?? { name: "", className: "", key: "", roles: 0, points: [] };
    return at ? [{ at, object, isSelected: selected.has(index), ...lookOfObject(object) }] : [];
  });
  const shown = seen.sort((a, b) => b.letter.length - a.letter.length).slice(0, MOST_MARKERS);
  for (const { at, object, color, letter, isSelected } of shown.toReversed()) {
    if (object.points.length > 0 && object.tile === 0) {
      pen[object.shape === POLYLINE ? "line" : "loop"](outlineOf(object), color, 1);
    }
    if (isSelected) {
      pen.dot(at, 11, COLORS.selection);
    }
    pen.dot(at, letter ? 8 : shown.length > 60 ? 3 : 4.5, color, letter);
  }
  const labelled = shown.length > MOST_LABELS ? shown.filter(({ letter }) => letter).slice(0, MOST_LABELS) : shown;
  labelled.forEach(({ at, object }) => pen.label(at, object.name || object.className));
}

export function drawFindings(pen: Pen, findings: Finding[], chosen?: Finding): void {
  if (chosen?.trail) {
    pen.line(chosen.trail, COLORS.bad, 2.5, [7, 6]);
  }
  if (chosen?.narrowest) {
    pen.ring(chosen.narrowest, 9, COLORS.bad);
  }
  for (const finding of findings) {
    const at = finding.position && pen.onScreen(finding.position);
    const color = finding.severity === "error" ? COLORS.bad : COLORS.platform;
    if (at && finding.position) {
      pen.ring(finding.position, finding === chosen ? 22 : 13, color);
      pen.dot(at.add(new Vector2(-11, -11)), 6.5, color, "!");
    }
  }
}

/** The nearest marker within reach of a pixel. */
export function markerAt(session: Session, camera: Camera, pixel: Vector2): number | undefined {
  const distances = positionsOf(session).map((position) => camera.project(position)?.distanceTo(pixel) ?? Infinity);
  const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
  return least <= PICKING_PIXELS ? distances.indexOf(least) : undefined;
}

/** The objects of a 2D level whose drawn shapes cover a point. */
export function shapesAt(session: Session, pen: Pen, { x, y }: Vector3Like): number[] {
  const covers = ({ points }: LevelObject) => {
    const path = new Path2D();
    points.forEach((point) => path.lineTo(point.x, point.y));
    return pen.context.isPointInPath(path, x * devicePixelRatio, y * devicePixelRatio, "evenodd");
  };
  return (session.cooked?.scene.objects ?? []).flatMap((object, index) => (covers(object) ? [index] : []));
}
