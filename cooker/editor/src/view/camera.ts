// Where the view looks from. It turns about a target, whichever way is up in the level.
import { Box3, MathUtils, Matrix4, OrthographicCamera, PerspectiveCamera, type Ray, Raycaster, Sphere } from "three";
import { Vector2, type Vector2Like, Vector3, type Vector3Like } from "three";

export type Viewpoint = "perspective" | "top" | "front" | "side";

const ANGLES = { perspective: [0.6, 0.62], top: [0, Math.PI / 2], front: [0, 0], side: [Math.PI / 2, 0] };
const FIELD_OF_VIEW = { orbiting: 45, flying: 70 };
const MARGIN = 1.12;
const LEAST_FRAMED = 9;
const RADIANS_PER_PIXEL = 0.006;

export class Camera {
  viewpoint: Viewpoint = "perspective";
  /** A 2D level is seen only from the front. */
  isFlat = false;
  isFlying = false;
  readonly up = new Vector3(0, 1, 0);
  readonly target = new Vector3();
  distance = 40;
  yaw = ANGLES.perspective[0];
  pitch = ANGLES.perspective[1];
  readonly size = new Vector2(1, 1);
  /** What must lie between the near and far planes. */
  readonly world = new Sphere(new Vector3(), 50);
  unit = 1;

  private readonly perspective = new PerspectiveCamera();
  private readonly orthographic = new OrthographicCamera();
  private readonly toScreen = new Matrix4();

  get lens(): PerspectiveCamera | OrthographicCamera {
    return this.viewpoint === "perspective" ? this.perspective : this.orthographic;
  }

  /** Level, and to the right on the screen. */
  get right(): Vector3 {
    const east = new Vector3(Math.abs(this.up.x) < 0.9 ? 1 : 0, 0, Math.abs(this.up.x) < 0.9 ? 0 : 1);
    return east.projectOnPlane(this.up).normalize().applyAxisAngle(this.up, this.yaw);
  }

  get forward(): Vector3 {
    return this.up.clone().cross(this.right).applyAxisAngle(this.right, -this.pitch);
  }

  get eye(): Vector3 {
    return this.target.clone().addScaledVector(this.forward, -this.distance);
  }

  set eye(eye: Vector3) {
    this.target.copy(eye).addScaledVector(this.forward, this.distance);
  }

  private get spread(): number {
    return Math.tan(MathUtils.degToRad(FIELD_OF_VIEW[this.isFlying ? "flying" : "orbiting"]) / 2);
  }

  /** Brings the lens up to date with the fields above. */
  update(): void {
    const { lens, eye, size, forward } = this;
    const far = eye.distanceTo(this.world.center) + 4 * this.world.radius + this.distance;
    const height = this.distance * this.spread;
    const width = (height * size.x) / size.y;
    const near = Math.max(this.isFlying ? 0.05 * this.unit : this.distance / 100, far / 1e5);
    Object.assign(this.perspective, {
      near,
      far,
      aspect: size.x / size.y,
      fov: MathUtils.radToDeg(2 * Math.atan(this.spread)),
    });
    Object.assign(this.orthographic, { left: -width, right: width, top: height, bottom: -height, near: -far, far });
    lens.position.copy(eye);
    lens.up.crossVectors(this.right, forward);
    lens.lookAt(this.target);
    lens.updateProjectionMatrix();
    lens.updateMatrixWorld();
    this.toScreen.multiplyMatrices(lens.projectionMatrix, lens.matrixWorldInverse);
  }

  /** How far a point lies in front of the near plane. */
  depthOf({ x, y, z }: Vector3Like): number {
    const row = this.lens.matrixWorldInverse.elements;
    return -(row[2] * x + row[6] * y + row[10] * z + row[14]) - this.lens.near;
  }

  /** In CSS pixels from the top left of the view. Undefined behind the camera. */
  project(point: Vector3Like): Vector2 | undefined {
    const { x, y } = new Vector3().copy(point).applyMatrix4(this.toScreen);
    return this.depthOf(point) < 0 ? undefined : new Vector2(((1 + x) * this.size.x) / 2, ((1 - y) * this.size.y) / 2);
  }

  /** Through a pixel. In a parallel view it starts in front of everything. */
  rayAt({ x, y }: Vector2): Ray {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * x) / this.size.x - 1, 1 - (2 * y) / this.size.y), this.lens);
    return caster.ray.recast(this.viewpoint === "perspective" ? 0 : this.lens.near);
  }

  /** The length that one pixel covers at a point. */
  pixelAt(point: Vector3Like): number {
    const depth = this.viewpoint === "perspective" ? this.depthOf(point) + this.lens.near : this.distance;
    return (2 * Math.abs(depth) * this.spread) / this.size.y;
  }

  look(viewpoint: Viewpoint): void {
    this.viewpoint = this.isFlat ? "front" : viewpoint;
    [this.yaw, this.pitch] = ANGLES[this.viewpoint];
  }

  /** Orbits the target, or while flying turns on the spot. */
  turn({ x, y }: Vector2Like): void {
    const { eye } = this;
    this.viewpoint = "perspective";
    this.yaw -= x * RADIANS_PER_PIXEL;
    this.pitch = MathUtils.clamp(this.pitch + y * RADIANS_PER_PIXEL, -Math.PI / 2, Math.PI / 2);
    if (this.isFlying) {
      this.eye = eye;
    }
  }

  pan({ x, y }: Vector2): void {
    const pixel = this.pixelAt(this.target);
    const upward = this.right.cross(this.forward);
    this.target.addScaledVector(this.right, -x * pixel).addScaledVector(upward, y * pixel);
  }

  /** `about` stays where it is on the screen. */
  zoom(factor: number, about = this.target.clone()): void {
    const distance = MathUtils.clamp(this.distance * factor, this.unit / 20, 100 * this.world.radius);
    this.target.lerp(about, 1 - distance / this.distance);
    this.distance = distance;
  }

  /** Comes as near as shows all the points, but no nearer than shows a room. */
  frame(points: Vector3Like[]): void {
    const { right, forward, spread } = this;
    const toView = new Matrix4().makeBasis(right, right.clone().cross(forward), forward).transpose();
    const seen = points.map((point) => new Vector3().copy(point).applyMatrix4(toView));
    const middle = new Box3().setFromPoints(seen).getCenter(new Vector3());
    const needed = (point: Vector3) => {
      const { x, y, z } = point.sub(middle);
      const reach = Math.max(Math.abs(y), (Math.abs(x) * this.size.y) / this.size.x);
      return (MARGIN * reach) / spread - (this.viewpoint === "perspective" ? z : 0);
    };
    this.distance = seen.reduce((most, point) => Math.max(most, needed(point)), (LEAST_FRAMED * this.unit) / spread);
    this.target.copy(middle).applyMatrix4(toView.transpose());
  }
}

/** The axis that a direction lies most nearly along. */
export function nearestAxis({ x, y, z }: Vector3Like): number {
  const lengths = [x, y, z].map(Math.abs);
  return lengths.indexOf(Math.max(...lengths));
}

export const axisVector = (axis: number, length = 1): Vector3 => new Vector3().setComponent(axis, length);
