// The picture of the level. It is drawn only when something has changed.
import { Box3, Color, ColorManagement, GridHelper, Group, LinearSRGBColorSpace, Plane, type Ray, Scene } from "three";
import { Quaternion, Vector3, type Vector3Like, WebGLRenderer } from "three";
import { range } from "../model/shape.js";
import { findFile, resolve, sourceFileOf } from "../session/file-set.js";
import type { Session } from "../session/session.js";
import type { Reach } from "../worker/reach.js";
import { Camera } from "./camera.js";
import { COLORS } from "./colors.js";
import { CubsView, drawnCubs } from "./cubs.js";
import { dots, empty, ON_TOP } from "./drawables.js";
import { loadImage, MapView } from "./map.js";
import type { Options } from "./options.js";
import { Pen } from "./pen.js";
import { type WallHit, Walls } from "./walls.js";

// Colours are given as they are to be shown, and tile art must come out as it was painted.
ColorManagement.enabled = false;

const GRID_LINES = 80;

export class Viewport {
  readonly camera = new Camera();
  readonly pen: Pen;
  /** Called each time that the pen's canvas has been cleared. */
  onSketch: () => void = () => undefined;
  /** The images that the level names and that are not among the files. */
  missingImages: string[] = [];

  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly walls = new Walls();
  private readonly map = new MapView();
  private readonly cubs = new CubsView();
  private readonly waypoints = new Group();
  private readonly reach = new Group();
  private readonly ground = new GridHelper(GRID_LINES, GRID_LINES, "#20252f", "#20252f");
  private reachSpacing = 1;
  private needs: "nothing" | "sketch" | "all" = "nothing";
  private isFramed = false;

  constructor(
    readonly element: HTMLElement,
    private readonly session: Session,
    private readonly options: Options,
  ) {
    const [picture, sketch] = element.querySelectorAll("canvas");
    this.renderer = new WebGLRenderer({ canvas: picture, antialias: true });
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.pen = new Pen(sketch, this.camera);
    this.scene.background = new Color(COLORS.background);
    Object.assign(this.ground, { renderOrder: -1 }).material.depthWrite = false;
    this.scene.add(this.ground, this.walls, this.map, this.cubs, this.waypoints, this.reach);
    new ResizeObserver(() => this.resize()).observe(element);
    picture.addEventListener("webglcontextrestored", () => this.redraw());
    session.on(["level"], () => (this.isFramed = false));
    session.on(["scene"], () => this.showScene());
    session.on(["shape"], () => this.cubs.show(session.shape));
    session.on(["selection"], () => this.cubs.showSelection(session.shape, session.selection));
    session.on(["scene", "shape", "selection", "gates"], () => this.redraw());
    this.resize();
  }

  get isCurrent(): boolean {
    return this.needs === "nothing";
  }

  /** The vertices of what was built by hand, without its outside; or else those of the whole level. */
  get extent(): Vector3Like[] {
    const { shape, cooked } = this.session;
    const built = shape.pointsOf({ kind: "cub", parts: shape.partsOf("cub", drawnCubs(shape)) });
    if (built.length > 0 || cooked === undefined) {
      return built.length > 0 ? built : [-16, 16].flatMap((x) => [-16, 16].map((z) => ({ x, y: 0, z })));
    }
    const { walls, minimum, maximum } = cooked.scene;
    const vertices = walls?.vertices ?? [];
    const corners = range(vertices.length / 8).map((index) => new Vector3().fromArray(vertices, 8 * index));
    return corners.length > 0 ? corners : [minimum, maximum];
  }

  private resize(): void {
    this.camera.size.set(this.element.clientWidth || 1, this.element.clientHeight || 1);
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(this.camera.size.x, this.camera.size.y, false);
    this.redraw();
  }

  private showScene(): void {
    const { camera, session } = this;
    const scene = session.cooked?.scene;
    this.walls.show(scene);
    this.map.show(scene);
    void this.showArt();
    if (scene) {
      camera.up.copy(scene.up);
      new Box3()
        .set(new Vector3().copy(scene.minimum), new Vector3().copy(scene.maximum))
        .getBoundingSphere(camera.world);
      camera.world.radius = Math.max(camera.world.radius, 50 * scene.unit);
    }
    if (!this.isFramed) {
      Object.assign(camera, { isFlat: scene?.dimensions === 2, unit: scene?.unit ?? 1 }).up.copy(session.up);
      this.options.reset(camera.unit);
      camera.look("perspective");
      camera.frame(this.extent);
      this.isFramed = scene !== undefined || !session.isCooking;
    }
  }

  private async showArt(): Promise<void> {
    const { cooked, workspace, path } = this.session;
    const art = cooked?.scene.art ?? [];
    const paths = art.map(({ image }) => resolve(sourceFileOf(workspace.files, path), image.path));
    const found = paths.map((each) => findFile(workspace.files, each));
    this.missingImages = [...new Set(paths.filter((_, index) => found[index] === undefined))];
    this.session.inputs.push(...new Set(found.flatMap((file) => file?.path ?? [])));
    const images = await Promise.all(found.map((file) => file && loadImage(file.blob)));
    if (cooked === this.session.cooked) {
      this.map.showArt(art, images);
      this.redraw();
    }
  }

  showWaypoints(points: Float32Array | undefined): void {
    empty(this.waypoints);
    this.waypoints.add(dots(points ?? [], 5, { color: COLORS.waypoint, order: 2e6, depthTest: !this.camera.isFlat }));
    this.redraw();
  }

  showReach(reach: Reach | undefined): void {
    empty(this.reach);
    const look = { order: 1e6, opacity: 0.8, ...(this.camera.isFlat ? ON_TOP : {}) };
    this.reach.add(dots(reach?.reached ?? [], 6, { color: COLORS.good, ...look }));
    this.reach.add(dots(reach?.cutOff ?? [], 6, { color: COLORS.bad, ...look }));
    this.reachSpacing = reach?.spacing ?? 1;
    this.redraw();
  }

  /** The wall that is seen along a ray. */
  wallAlong(ray: Ray): WallHit | undefined {
    return this.walls.pick(ray);
  }

  /** Where a ray meets the plane through a point that faces the camera. */
  facingPoint(ray: Ray, through = this.camera.target): Vector3 {
    const plane = new Plane().setFromNormalAndCoplanarPoint(this.camera.forward, through);
    return ray.intersectPlane(plane, new Vector3()) ?? through.clone();
  }

  /** The camera is brought up to date at once, for whatever is picked before the next frame. */
  redraw(): void {
    this.camera.update();
    this.adjust();
    this.resketch();
    this.needs = "all";
  }

  /** For a change in only what the pen draws. */
  resketch(): void {
    if (this.needs === "nothing") {
      this.needs = "sketch";
      requestAnimationFrame(() => this.draw());
    }
  }

  private adjust(): void {
    const { camera, options } = this;
    const { openGates } = this.session;
    const isInside = options.isPlaying && !camera.isFlat;
    const ceiling = isInside ? Infinity : options.ceiling;
    this.walls.adjust({ cutsAway: options.shows.cutaway, isInside, ceiling, spacing: options.grid, openGates });
    this.map.art.visible = options.shows.art;
    this.map.solids.visible = options.shows.solids;
    this.map.cells.visible = options.shows.cells;
    this.map.adjust(openGates);
    this.cubs.visible = !isInside;
    this.cubs.edges.visible = options.shows.edges;
    this.cubs.adjust(options.mode);
    const size = camera.isFlat
      ? Math.min(Math.max((0.5 * this.reachSpacing) / camera.pixelAt(camera.target), 1.5), 12)
      : 6;
    this.reach.children.forEach((each) => ((each as ReturnType<typeof dots>).material.size = size));
    this.placeGround(!isInside && this.session.isEditable);
  }

  /** The grid lies on the ground, or faces a parallel view, and thins out with distance. */
  private placeGround(isShown: boolean): void {
    const { camera, ground } = this;
    const normal = camera.viewpoint === "perspective" ? camera.up : camera.forward;
    const doublings = Math.ceil(Math.log2((18 * camera.pixelAt(camera.target)) / this.options.grid));
    const spacing = this.options.grid * 2 ** Math.max(doublings, 0);
    ground.visible = isShown;
    ground.scale.setScalar(spacing);
    ground.position.copy(camera.target).divideScalar(spacing).round().multiplyScalar(spacing).projectOnPlane(normal);
    ground.quaternion.copy(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), normal));
  }

  private draw(): void {
    if (this.needs === "all") {
      this.renderer.render(this.scene, this.camera.lens);
    }
    this.needs = "nothing";
    this.pen.clear();
    this.onSketch();
  }
}
