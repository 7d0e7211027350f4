// Draws the cooked walls of a 3D level. They face the air, so leaving out their backs cuts the near ones away.
import { BufferAttribute, BufferGeometry, Color, DoubleSide, FrontSide, Group, InterleavedBuffer } from "three";
import { InterleavedBufferAttribute, Mesh, type Ray, Raycaster, ShaderMaterial, Sphere, Vector3, Vector4 } from "three";
import type { Scene } from "../worker/scene.js";
import type { WallGroup } from "../worker/walls.js";
import { colorOfMaterial, COLORS } from "./colors.js";
import { empty } from "./drawables.js";

const vertexShader = `
  uniform vec3 up;
  varying vec2 grid;
  varying vec3 place;
  varying float light;
  void main() {
    grid = uv;
    place = position;
    light = 0.64 + 0.26 * dot(normal, up) + 0.17 * dot(normal, vec3(0.85, 0.2, 0.2));
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

// The lines of the grid are a pixel wide, and fade before they crowd.
const fragmentShader = `
  uniform vec3 color;
  uniform float opacity;
  uniform float spacing;
  uniform vec4 cut;
  varying vec2 grid;
  varying vec3 place;
  varying float light;
  void main() {
    vec2 squares = grid / spacing;
    vec2 pixel = max(fwidth(squares), 1e-6);
    vec2 line = (1.0 - min(abs(fract(squares - 0.5) - 0.5) / pixel, 1.0)) * (1.0 - smoothstep(0.08, 0.25, pixel));
    if (dot(place, cut.xyz) > cut.w) discard;
    gl_FragColor = vec4(color * (gl_FrontFacing ? light : 0.42) * (1.0 - 0.16 * max(line.x, line.y)), opacity);
  }`;

export interface WallHit {
  point: Vector3;
  normal: Vector3;
  distance: number;
}

export interface WallLook {
  cutsAway: boolean;
  /** The camera is in the air of the level, where nothing need be cut away and no back is seen. */
  isInside: boolean;
  /** All that is higher than this is left out. */
  ceiling: number;
  spacing: number;
  openGates: boolean[];
}

export class Walls extends Group {
  private meshes: { mesh: Mesh<BufferGeometry, ShaderMaterial>; group: WallGroup; opacity: number }[] = [];
  private readonly shared = { up: { value: new Vector3() }, spacing: { value: 1 }, cut: { value: new Vector4() } };

  show(scene: Scene | undefined): void {
    empty(this);
    this.meshes = [];
    if (scene?.walls === undefined) {
      return;
    }
    this.shared.up.value.copy(scene.up);
    const vertices = new InterleavedBuffer(scene.walls.vertices, 8);
    for (const group of scene.walls.groups) {
      const geometry = new BufferGeometry().setIndex(new BufferAttribute(group.indices, 1));
      geometry.setAttribute("position", new InterleavedBufferAttribute(vertices, 3, 0));
      geometry.setAttribute("normal", new InterleavedBufferAttribute(vertices, 3, 3));
      geometry.setAttribute("uv", new InterleavedBufferAttribute(vertices, 2, 6));
      geometry.boundingSphere = new Sphere(new Vector3(), Infinity);
      const material = scene.materials[group.material] ?? { name: "wall", solid: true };
      const isGate = group.gate < scene.gates.length;
      const color = new Color(isGate ? COLORS.gate : colorOfMaterial(material));
      const uniforms = { ...this.shared, color: { value: color }, opacity: { value: 1 } };
      const look = { vertexShader, fragmentShader, uniforms, polygonOffset: true, polygonOffsetFactor: 1 };
      const mesh = new Mesh(geometry, new ShaderMaterial({ ...look, polygonOffsetUnits: 1, forceSinglePass: true }));
      const isClear = !material.solid || /glass|clip/i.test(material.name);
      this.meshes.push({ mesh, group, opacity: isClear ? 0.5 : isGate ? 0.85 : 1 });
      this.add(mesh);
    }
  }

  adjust({ cutsAway, isInside, ceiling, spacing, openGates }: WallLook): void {
    const { x, y, z } = this.shared.up.value;
    this.shared.cut.value.set(x, y, z, Math.min(ceiling, 1e30));
    this.shared.spacing.value = spacing;
    for (const { mesh, group, opacity: own } of this.meshes) {
      const isGhost = group.isOutside && cutsAway && !isInside;
      const opacity = isGhost ? 0.07 : openGates[group.gate] ? 0.16 : own;
      mesh.material.uniforms.opacity.value = opacity;
      mesh.userData.isPickable = opacity > 0.2;
      mesh.material.setValues({
        transparent: opacity < 1,
        depthWrite: opacity === 1,
        side: cutsAway || isInside ? FrontSide : DoubleSide,
      });
    }
  }

  /** The first wall that is seen along a ray. */
  pick(ray: Ray): WallHit | undefined {
    const { x, y, z, w: ceiling } = this.shared.cut.value;
    const seen = this.meshes.map(({ mesh }) => mesh).filter((mesh) => mesh.userData.isPickable);
    const hits = new Raycaster(ray.origin, ray.direction).intersectObjects(seen, false);
    const hit = hits.find(({ point }) => point.dot({ x, y, z }) <= ceiling);
    return hit?.face ? { point: hit.point, normal: hit.face.normal, distance: hit.distance } : undefined;
  }
}
