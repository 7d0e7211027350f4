// Finds the cubs, sides, edges and vertices that are drawn under the pointer, or within a box on the screen.
import { type Box2, Line3, type Ray, type Vector2, Vector3 } from "three";
import { type Part, part, type PartKind, type Shape } from "../model/shape.js";
import type { Camera } from "./camera.js";
import { drawnCubs } from "./cubs.js";

const REACH_PIXELS = 14;

interface Crossing {
  side: Part;
  distance: number;
  /** Of sides in one place, how likely this is the one that is seen. */
  rank: number;
}

function crossingsOf(shape: Shape, ray: Ray): Crossing[] {
  const crossings: Crossing[] = [];
  const [a, b, c, hit] = [0, 1, 2, 3].map(() => new Vector3());
  for (const cub of drawnCubs(shape)) {
    const { faceCount, solid, material } = shape.cub(cub);
    for (let face = 0; face < faceCount; face++) {
      const corners = shape.cornersOf(cub, face);
      shape.vertex(corners[0], a);
      for (let at = 2; at < corners.length; at++) {
        if (ray.intersectTriangle(a, shape.vertex(corners[at - 1], b), shape.vertex(corners[at], c), false, hit)) {
          const side = part(cub, face);
          const { gate, wall } = shape.marksOf(side);
          const isEntered = shape.normalOf(side).dot(ray.direction) < 0;
          const rank = gate || wall ? 3 : isEntered ? (solid || material ? 2 : 0) : solid ? 0 : 1;
          crossings.push({ side, distance: hit.distanceTo(ray.origin), rank });
          break;
        }
      }
    }
  }
  return crossings.sort((one, other) => one.distance - other.distance);
}

/** All the sides along a ray: first the one that is seen at `seenAt`, and then the rest from front to back. */
export function sidesAlong(shape: Shape, ray: Ray, seenAt: number | undefined, slack: number): Part[] {
  const crossings = crossingsOf(shape, ray);
  const miss = ({ distance }: Crossing) => Math.abs(distance - (seenAt ?? crossings.at(-1)?.distance ?? 0));
  const least = Math.min(...crossings.map(miss));
  const there = crossings.filter((each) => miss(each) <= least + slack);
  const [seen] = there.sort((one, other) => other.rank - one.rank || other.side.index - one.side.index);
  return [...new Set([seen, ...crossings])].flatMap((each) => each?.side ?? []);
}

/** The edges or vertices near a pixel, the nearest first. Of those that cover each other, the front one is first. */
export function partsNear(shape: Shape, kind: PartKind, camera: Camera, pixel: Vector2): Part[] {
  const { vertices } = shape.outline;
  const projected = Array.from({ length: vertices.length / 3 }, (_, index) => camera.project(shape.vertex(index)));
  const pointer = new Vector3(pixel.x, pixel.y, 0);
  const [line, nearest] = [new Line3(), new Vector3()];
  const found: { part: Part; score: number }[] = [];
  for (const { index, face } of shape.partsOf("side", drawnCubs(shape))) {
    shape.cornersOf(index, face).forEach((vertex, corner, corners) => {
      const [from, to] = [vertex, kind === "edge" ? corners[(corner + 1) % corners.length] : vertex].map(
        (v) => projected[v],
      );
      if (from === undefined || to === undefined || (kind === "edge" && from.distanceTo(to) < 1)) {
        return;
      }
      line.start.set(from.x, from.y, 0);
      line.end.set(to.x, to.y, 0);
      const distance = pointer.distanceTo(
        kind === "edge" ? line.closestPointToPoint(pointer, true, nearest) : line.start,
      );
      if (distance <= REACH_PIXELS) {
        const depth = camera.depthOf(shape.vertex(vertex)) / camera.lens.far;
        found.push({ part: part(index, face, corner), score: Math.round(distance) + depth / 2 });
      }
    });
  }
  const parts = found.sort((one, other) => one.score - other.score).map((each) => each.part);
  return shape.select(kind, parts).parts;
}

/** Those that lie wholly within the box, however deep. */
export function partsWithin(shape: Shape, kind: PartKind, camera: Camera, box: Box2): Part[] {
  const isInside = Array.from({ length: shape.outline.vertices.length / 3 }, (_, index) => {
    const at = camera.project(shape.vertex(index));
    return at !== undefined && box.containsPoint(at);
  });
  const holds = (each: Part) => shape.verticesOf(kind, each).every((vertex) => isInside[vertex]);
  return shape.partsOf(kind, drawnCubs(shape)).filter(holds);
}
