// The picture of a 2D level: its tiles, tile objects and images, as quads that the runtime has placed.
import { type Image, type Layer, LayerKind, type Level, type LevelObject, type TileInfo } from "cubby";
import { fileName } from "../session/file-set.js";
import { context } from "./context.js";

/** So many have their corners numbered in 16 bits. Batches that are off the screen are not drawn. */
export const MOST_QUADS = 16384;

/** Quads of one layer that show parts of one image. */
export interface Art {
  image: Image;
  opacity: number;
  tint: number;
  /** For each corner, x, y and how many quads lie beneath it. */
  corners: Float32Array;
  /** For each corner, the x, y, width and height of its quad's part of the image. A width of 0 is all of it. */
  sources: Uint16Array;
}

type Source = Pick<TileInfo, "image" | "x" | "y" | "width" | "height">;

const FLIP_X = 0x80000000;
const FLIP_Y = 0x40000000;

class Painter {
  readonly art: Art[] = [];
  private readonly batches = new Map<string, { image: Image; corners: number[]; sources: number[] }>();
  private count = 0;
  private look = { opacity: 1, tint: 0xffffffff };

  beginLayer(look: Pick<Layer, "opacity" | "tint">): void {
    this.finish();
    this.look = { opacity: look.opacity, tint: look.tint };
  }

  add({ image, x, y, width, height }: Source, points: ArrayLike<number>, first = 0): void {
    const batch = this.batches.get(image.path) ?? { image, corners: [], sources: [] };
    this.batches.set(image.path, batch);
    for (let at = first; at < first + 8; at += 2) {
      batch.corners.push(points[at], points[at + 1], this.count);
      batch.sources.push(x, y, width, height);
    }
    this.count++;
    if (batch.corners.length === 12 * MOST_QUADS) {
      this.finish();
    }
  }

  /** An image's size may be known only once the page has loaded it, so its quad starts as a point. */
  addImage(image: Image, x: number, y: number): void {
    this.add({ image, x: 0, y: 0, width: 0, height: 0 }, [x, y, x, y, x, y, x, y]);
  }

  finish(): Art[] {
    for (const { image, corners, sources } of this.batches.values()) {
      this.art.push({ image, ...this.look, corners: new Float32Array(corners), sources: new Uint16Array(sources) });
    }
    this.batches.clear();
    return this.art;
  }
}

/** An object's box runs clockwise from its top left, and its tile may be flipped within it. */
function cornersOf({ points, tile }: LevelObject): number[] {
  const flips = ((tile & FLIP_X) !== 0 ? 1 : 0) ^ ((tile & FLIP_Y) !== 0 ? 3 : 0);
  return [0, 1, 2, 3].flatMap((corner) => [points[corner ^ flips].x, points[corner ^ flips].y]);
}

export function describeArt(level: Level, objects: LevelObject[]): Art[] {
  const painter = new Painter();
  const known = new Map<number, TileInfo | undefined>();
  const addTile = (tile: number, points: ArrayLike<number>, first = 0) => {
    if (!known.has(tile)) {
      known.set(tile, level.getTileInfo(level.animateTile(tile, 0n)));
    }
    const info = known.get(tile);
    if (info !== undefined && info.image.path !== "" && info.width > 0) {
      painter.add(info, points, first);
    }
  };
  if (/\.png$/i.test(context.path)) {
    painter.addImage({ path: fileName(context.path), width: 0, height: 0, transparentColor: 0 }, 0, 0);
  }
  for (const [index, layer] of level.listLayers().entries()) {
    painter.beginLayer(layer);
    if (layer.visible && layer.kind === LayerKind.Tiles) {
      const { tiles, corners } = level.placeTiles(index);
      tiles.forEach((tile, count) => addTile(tile, corners, 8 * count));
    } else if (layer.visible && layer.image.path !== "") {
      painter.addImage(layer.image, layer.offset.x, layer.offset.y);
    } else if (layer.visible) {
      const members = objects.slice(layer.firstObject, layer.firstObject + layer.objectCount);
      const shown = members.filter(({ tile, visible, points }) => tile !== 0 && visible && points.length === 4);
      shown.sort((a, b) => (layer.drawByIndex ? 0 : a.position.y - b.position.y));
      shown.forEach((object) => addTile(object.tile, cornersOf(object)));
    }
  }
  return painter.finish();
}
