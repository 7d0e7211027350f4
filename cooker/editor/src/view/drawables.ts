// Short ways to make what three.js draws, and to let go of it.
import { BufferAttribute, BufferGeometry, DoubleSide, type Group, LineBasicMaterial, LineSegments } from "three";
import { type Material, type MaterialParameters, Mesh, MeshBasicMaterial, Points, PointsMaterial } from "three";

type Look = Partial<MaterialParameters> & { color: string; order: number };

/** Drawn over all that came before. */
export const ON_TOP = { depthTest: false };

export function geometryOf(positions: Float32Array | number[]): BufferGeometry {
  const numbers = positions instanceof Float32Array ? positions : new Float32Array(positions);
  return new BufferGeometry().setAttribute("position", new BufferAttribute(numbers, 3));
}

function drawable<Made extends Mesh | LineSegments | Points>(made: Made, { order, color, ...look }: Look): Made {
  (made.material as Material).setValues({ transparent: true, depthWrite: false, ...look });
  (made.material as MeshBasicMaterial).color.set(color);
  return Object.assign(made, { renderOrder: order, frustumCulled: false });
}

export const lines = (positions: Float32Array | number[], look: Look) =>
  drawable(new LineSegments(geometryOf(positions), new LineBasicMaterial()), look);

export const triangles = (positions: Float32Array | number[], look: Look) =>
  drawable(new Mesh(geometryOf(positions), new MeshBasicMaterial({ side: DoubleSide, forceSinglePass: true })), look);

export const dots = (positions: Float32Array | number[], size: number, look: Look) =>
  drawable(new Points(geometryOf(positions), new PointsMaterial({ size, sizeAttenuation: false })), look);

/** Materials are left to the collector: disposing of the last of a kind would have its shader compiled again. */
export function empty(group: Group): void {
  group.traverse((child) => (child as Partial<Mesh>).geometry?.dispose());
  group.clear();
}
