// The place in the level that the pointer stands for.
import { Plane, Vector3 } from "three";
import type { Editor } from "../editor.js";
import { axisVector } from "../view/camera.js";
import { workingAxis } from "./motions.js";
import type { Pointer } from "./tool.js";

/** The cosine of the steepest slope that counts as a floor. */
const FLOOR = 0.7;

/** Where the pointer meets the working plane through a point, snapped within that plane. */
export function spotOnPlane(editor: Editor, pointer: Pointer, through: Vector3): Vector3 {
  const axis = workingAxis(editor.viewport.camera);
  const plane = new Plane().setFromNormalAndCoplanarPoint(axisVector(axis), through);
  const point = pointer.ray.intersectPlane(plane, new Vector3()) ?? through.clone();
  const snapped = point.toArray().map((value) => editor.snap(value, pointer));
  return point.fromArray(snapped).setComponent(axis, through.getComponent(axis));
}

function floorUnder({ viewport }: Editor, { ray }: Pointer): Vector3 | undefined {
  const wall = viewport.wallAlong(ray);
  return wall && wall.normal.dot(viewport.camera.up) > FLOOR ? wall.point : undefined;
}

/** On the floor that is pointed at, or else on the ground. */
export function spotOnFloor(editor: Editor, pointer: Pointer): Vector3 {
  const { camera } = editor.viewport;
  const isFromAbove = camera.viewpoint === "perspective" || camera.viewpoint === "top";
  const middle = camera.target.clone().divideScalar(editor.options.grid).round().multiplyScalar(editor.options.grid);
  return spotOnPlane(editor, pointer, isFromAbove ? (floorUnder(editor, pointer) ?? new Vector3()) : middle);
}

/** In the air, just off the wall that is pointed at. Undefined if there is none. */
export function spotOffWall({ viewport }: Editor, { ray }: Pointer, clearance: number): Vector3 | undefined {
  const wall = viewport.wallAlong(ray);
  return wall?.point.addScaledVector(wall.normal, clearance);
}
