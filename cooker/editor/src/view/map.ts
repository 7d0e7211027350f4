// Draws a 2D level: its art, and over that its solids and cells.
import { BufferAttribute, BufferGeometry, DoubleSide, Group, LinearFilter, Mesh, NearestFilter } from "three";
import { ShaderMaterial, Texture, Vector2, Vector4 } from "three";
import type { Art } from "../worker/art.js";
import type { Area } from "../worker/plane.js";
import type { Scene } from "../worker/scene.js";
import { colorOfMaterial, COLORS } from "./colors.js";
import { empty, lines, ON_TOP, triangles } from "./drawables.js";

// Quads of one layer may come from several images, so their order goes into the depth buffer.
const vertexShader = `
  uniform vec2 size;
  attribute vec4 source;
  varying vec2 pixel;
  flat varying vec4 bounds;
  void main() {
    int corner = gl_VertexID & 3;
    vec2 across = vec2(corner == 1 || corner == 2, corner >= 2);
    vec2 extent = source.z == 0.0 ? size : source.zw;
    pixel = source.xy + across * extent;
    bounds = vec4(source.xy + 0.5, source.xy + extent - 0.5);
    vec2 place = position.xy + (source.z == 0.0 ? across * size : vec2(0.0));
    gl_Position = vec4((projectionMatrix * modelViewMatrix * vec4(place, 0.0, 1.0)).xy, 0.9 - position.z * 2.5e-7, 1.0);
  }`;

// Keeping within the bounds stops a tile's neighbours in the sheet from showing as seams.
const fragmentShader = `
  uniform sampler2D image;
  uniform vec2 size;
  uniform vec4 tint;
  uniform vec4 unseen;
  varying vec2 pixel;
  flat varying vec4 bounds;
  void main() {
    vec4 color = texture2D(image, clamp(pixel, bounds.xy, bounds.zw) / size);
    if (color.a < 0.02 || (unseen.a > 0.0 && distance(color.rgb, unseen.rgb) < 0.002)) discard;
    gl_FragColor = color * tint;
  }`;

const textures = new WeakMap<Blob, Promise<Texture<ImageBitmap> | undefined>>();

/** Undefined for a file that the browser cannot show. */
export function loadImage(blob: Blob): Promise<Texture<ImageBitmap> | undefined> {
  const settings = { magFilter: NearestFilter, minFilter: LinearFilter, generateMipmaps: false, needsUpdate: true };
  const load = () =>
    createImageBitmap(blob, { premultiplyAlpha: "none" }).then(
      (bitmap) => Object.assign(new Texture(bitmap), settings),
      () => undefined,
    );
  textures.set(blob, textures.get(blob) ?? load());
  return textures.get(blob) as Promise<Texture<ImageBitmap> | undefined>;
}

function channelsOf(color: number): Vector4 {
  return new Vector4().fromArray([16, 8, 0, 24].map((shift) => ((color >>> shift) & 255) / 255));
}

function meshOfArt({ corners, sources, tint, opacity, image }: Art, texture: Texture<ImageBitmap>): Mesh {
  const geometry = new BufferGeometry().setAttribute("position", new BufferAttribute(corners, 3));
  geometry.setAttribute("source", new BufferAttribute(sources, 4));
  const pattern = [0, 1, 2, 0, 2, 3];
  const indices = new Uint16Array(corners.length / 2).map((_, at) => 4 * Math.floor(at / 6) + pattern[at % 6]);
  const uniforms = {
    image: { value: texture },
    size: { value: new Vector2(texture.image.width, texture.image.height) },
    tint: { value: channelsOf(tint).multiply(new Vector4(1, 1, 1, opacity)) },
    unseen: { value: channelsOf(image.transparentColor) },
  };
  const look = { vertexShader, fragmentShader, uniforms, transparent: true, side: DoubleSide, forceSinglePass: true };
  return Object.assign(new Mesh(geometry.setIndex(new BufferAttribute(indices, 1)), new ShaderMaterial(look)), {
    frustumCulled: false,
  });
}

function colorOfArea(scene: Scene, { material, gate, isSensor }: Area): string {
  const filling = scene.materials[material];
  const color = filling && colorOfMaterial(filling, true);
  return gate < scene.gates.length ? COLORS.gate : isSensor && !filling?.solid ? COLORS.sensor : color;
}

export class MapView extends Group {
  readonly art = new Group();
  readonly solids = new Group();
  readonly cells = new Group();
  private areas: { area: Area; mesh: ReturnType<typeof triangles> }[] = [];
  private textures = new Set<Texture>();

  constructor() {
    super();
    this.add(this.art, this.solids, this.cells);
  }

  show(scene: Scene | undefined): void {
    [this.solids, this.cells].forEach(empty);
    this.areas = [];
    if (scene?.plane === undefined) {
      return;
    }
    const { areas, walls, platforms, portals } = scene.plane;
    const order = 1e6;
    this.areas = areas.map((area) => ({
      area,
      mesh: triangles(area.triangles, { color: colorOfArea(scene, area), order, ...ON_TOP }),
    }));
    this.areas.forEach(({ mesh }) => this.solids.add(mesh));
    this.solids.add(lines(walls, { color: "#dce8ff", order: order + 2, ...ON_TOP }));
    this.solids.add(lines(platforms, { color: COLORS.platform, order: order + 2, ...ON_TOP }));
    this.cells.add(lines(portals, { color: COLORS.waypoint, opacity: 0.55, order: order + 1, ...ON_TOP }));
  }

  showArt(art: Art[], images: (Texture<ImageBitmap> | undefined)[]): void {
    empty(this.art);
    const used = new Set(images.filter((image) => image !== undefined));
    this.textures.forEach((texture) => used.has(texture as Texture<ImageBitmap>) || texture.dispose());
    this.textures = used;
    art.forEach((each, renderOrder) => {
      const image = images[renderOrder];
      if (image) {
        this.art.add(Object.assign(meshOfArt(each, image), { renderOrder }));
      }
    });
  }

  adjust(openGates: boolean[]): void {
    const hasArt = this.art.visible && this.art.children.length > 0;
    this.areas.forEach(({ area, mesh }) => (mesh.material.opacity = openGates[area.gate] ? 0.12 : hasArt ? 0.36 : 0.7));
  }
}
