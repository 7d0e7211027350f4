// How the pointer's travel and typed numbers become a move, a turn, a scaling, an extrusion, a copy or a mirror.
import { MathUtils, Plane, Vector2, Vector3 } from "three";
import type { Editor } from "../editor.js";
import { copy, extrude, mirror } from "../model/build.js";
import { Refusal } from "../model/edit.js";
import { copyObjects } from "../model/objects.js";
import { type Joining, move, scale, turn } from "../model/transform.js";
import { axisVector, type Camera, nearestAxis } from "../view/camera.js";
import { type Constraint, Gesture, type Motion } from "./gesture.js";
import type { Pointer } from "./tool.js";

export type MotionKind = "move" | "turn" | "scale" | "extrude" | "copy" | "mirror";

const TURN_STEP = 15;
const SCALE_STEP = 0.05;

export const joiningOf = ({ options }: Editor): Joining => (options.keepsJoined ? "joined" : "alone");

/** The axis that work is done square to: up, or the one that a parallel view looks along. */
export function workingAxis(camera: Camera): number {
  return nearestAxis(camera.viewpoint === "perspective" ? camera.up : camera.forward);
}

/** Along a line, by how it runs on the screen. One that points at the camera follows the pointer up and down. */
function travelAlong(camera: Camera, pivot: Vector3, way: Vector3, [from, to]: [Pointer, Pointer]): number {
  const pixel = camera.pixelAt(pivot);
  if (Math.abs(way.dot(from.ray.direction)) > 0.97) {
    return (from.pixel.y - to.pixel.y) * pixel;
  }
  const normal = way.clone().cross(from.ray.direction).cross(way).normalize();
  return travelAcross(pivot, normal, [from, to]).dot(way);
}

function travelAcross(pivot: Vector3, normal: Vector3, ends: [Pointer, Pointer]): Vector3 {
  const plane = new Plane().setFromNormalAndCoplanarPoint(normal, pivot);
  const [from, to] = ends.map(({ ray }) => ray.intersectPlane(plane, new Vector3()));
  return from && to ? to.sub(from) : new Vector3();
}

function measureTravel(editor: Editor, pivot: Vector3, { axis, isPlane }: Constraint, ends?: [Pointer, Pointer]) {
  const { camera } = editor.viewport;
  if (ends === undefined) {
    return new Vector3();
  }
  const travel =
    axis !== undefined && !isPlane
      ? axisVector(axis, travelAlong(camera, pivot, axisVector(axis), ends))
      : travelAcross(pivot, axisVector(axis ?? workingAxis(camera)), ends);
  return travel.fromArray(travel.toArray().map((length) => editor.snap(length, ends[1])));
}

/** One typed number goes along the chosen axis. */
function offsetOf(numbers: number[], { axis = 0 }: Constraint): Vector3 {
  return numbers.length === 1 ? axisVector(axis, numbers[0]) : new Vector3().fromArray([...numbers, 0]);
}

function factorsOf(numbers: number[], { axis, isPlane = false }: Constraint): Vector3 {
  const applies = (each: number) => axis === undefined || (each === axis) !== isPlane;
  const factors = numbers.length === 1 ? [0, 1, 2].map((each) => (applies(each) ? numbers[0] : 1)) : [...numbers, 1];
  if (factors.some((factor) => factor <= 0)) {
    throw new Refusal("Scale by more than 0.");
  }
  return new Vector3().fromArray(factors);
}

function describeMotion(editor: Editor, kind: MotionKind, isByHandle: boolean): Pick<Motion, "measure" | "plan"> {
  const source = editor.session.source();
  const selection = editor.selected();
  const { camera } = editor.viewport;
  const pivot = source.shape.middleOf(selection);
  const bounds = source.shape.boundsOf(selection);
  const joining = joiningOf(editor);
  const spokes = (ends: Pointer[]) =>
    ends.map(({ pixel }) => pixel.clone().sub(camera.project(pivot) ?? new Vector2()));
  switch (kind) {
    case "move":
      return {
        measure: (constraint, ends) => measureTravel(editor, pivot, constraint, ends).toArray(),
        plan: (numbers, constraint) => move(source, selection, offsetOf(numbers, constraint), joining),
      };
    case "copy":
      return {
        measure(constraint, ends) {
          const axis = constraint.isPlane ? 0 : (constraint.axis ?? 0);
          const beside = axisVector(axis, bounds.getSize(new Vector3()).getComponent(axis) || editor.options.grid);
          return measureTravel(editor, pivot, constraint, ends).add(beside).toArray();
        },
        plan: (numbers, constraint) =>
          (selection.kind === "object" ? copyObjects : copy)(source, selection, offsetOf(numbers, constraint)),
      };
    case "turn":
      return {
        measure({ axis = workingAxis(camera) }, ends) {
          const [from, to] = spokes(ends ?? []);
          const clockwise = ends ? MathUtils.radToDeg(Math.atan2(from.cross(to), from.dot(to))) : 0;
          const pointsAway = pivot.clone().sub(camera.eye).getComponent(axis) > 0;
          return [editor.snap(pointsAway ? clockwise : -clockwise, ends?.[1], TURN_STEP)];
        },
        plan: ([degrees], { axis = workingAxis(camera) }) => turn(source, selection, axis, degrees, joining),
      };
    case "scale":
      return {
        measure(_, ends) {
          const [from, to] = spokes(ends ?? []).map((spoke) => spoke.length());
          return [
            ends ? Math.max(editor.snap(1 + (to - from) / Math.max(from, 60), ends[1], SCALE_STEP), SCALE_STEP) : 1,
          ];
        },
        plan: (numbers, constraint) => scale(source, selection, factorsOf(numbers, constraint), joining),
      };
    case "mirror":
      return {
        measure({ axis = 0 }, ends) {
          const isBack = ends !== undefined && travelAlong(camera, pivot, axisVector(axis), ends) < 0;
          return [(isBack ? bounds.min : bounds.max).getComponent(axis)];
        },
        plan: ([coordinate], { axis = 0 }) => mirror(source, selection, axis, coordinate),
      };
    case "extrude":
      return {
        measure(_, ends) {
          const travel = ends ? travelAlong(camera, pivot, source.shape.normalOf(selection.parts[0]), ends) : 0;
          return [editor.snap(travel + (isByHandle ? 0 : 4 * editor.options.grid), ends?.[1])];
        },
        plan: ([distance]) => extrude(source, selection, distance),
      };
  }
}

/** `grip` is where a handle of the gizmo was pressed. Without it, the motion starts from wherever the pointer is. */
export function beginMotion(editor: Editor, kind: MotionKind, constraint: Constraint = {}, grip?: Pointer): void {
  const { kind: selected } = editor.selected();
  const suits = { extrude: ["side"], mirror: ["cub"], copy: ["cub", "object"] }[kind as string] ?? [selected];
  if (!suits.includes(selected)) {
    throw new Refusal(`Select ${suits[0] === "side" ? "sides (press 2)" : "whole cubs (press 1)"} to ${kind}.`);
  }
  const motion: Motion = {
    id: kind,
    label: kind === "mirror" ? "Mirror at" : kind[0].toUpperCase() + kind.slice(1),
    pivot: editor.session.shape.middleOf(editor.selected()),
    takesAxis: kind !== "extrude",
    ...describeMotion(editor, kind, grip !== undefined),
  };
  editor.use(new Gesture(editor, motion, constraint, grip));
}
