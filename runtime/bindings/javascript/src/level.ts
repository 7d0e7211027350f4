// The level as a game uses it: the generated queries, and the few that need more than a copy of their arguments.
import { readUrl } from "#read-url";
import { type Hits, type Rays, castRays, countRays, expectRoom, makeHits } from "./batches.js";
import { PLACED_TILE, TILE_CURSOR, VIEW, readPlacedTile, writeView } from "./codecs.js";
import { Memory } from "./memory.js";
import { Queries } from "./queries.js";
import { withRuntime } from "./runtime-module.js";
import {
  type FilterInput,
  type PlacedTile,
  type Properties,
  PropertyType,
  type Property,
  type ViewInput,
} from "./types.js";
import { checkU32, listAll, takeRecord } from "./values.js";

export type PropertyValue = string | number | boolean | PropertyValue[] | { [name: string]: PropertyValue };

/**
 * A cooked level. Its methods are the C runtime's functions, in camel case, and throw where those give a status.
 * One that gives an object takes a last argument `out`: pass an earlier result, and it is filled again with no garbage.
 */
export class Level extends Queries {
  /** Opens a copy of a blob, or the one at a URL, or under Node at a path. Call close() when it is no longer needed. */
  static async load(source: string | URL | Uint8Array | ArrayBuffer): Promise<Level> {
    const isAddress = typeof source === "string" || source instanceof URL;
    return withRuntime(isAddress ? await readUrl(source) : source, (memory, blob) => new Level(memory, blob));
  }

  private constructor(memory: Memory, blob: Uint8Array) {
    if (!(memory instanceof Memory)) {
      throw new TypeError("Open a level with `await Level.load(blob)`.");
    }
    super(memory, blob);
  }

  /** Casts many rays, with the same bits as one call for each. */
  raycastBatch(rays: Rays, filter?: FilterInput, out?: Hits): Hits {
    const count = countRays(rays, this.dimensions);
    const hits = out ?? makeHits(count, this.dimensions);
    expectRoom(hits, count, this.dimensions);
    castRays(this.begin(), rays, this.dimensions, filter, hits);
    return hits;
  }

  /** Gives 1 for each ray that nothing stops. */
  lineOfSightBatch(rays: Rays, filter?: FilterInput, out?: Uint8Array): Uint8Array {
    const count = countRays(rays, this.dimensions);
    const clear = out ?? new Uint8Array(count);
    if (!(clear instanceof Uint8Array) || clear.length < count) {
      throw new RangeError(`out must be a Uint8Array with room for ${count} rays.`);
    }
    castRays(this.begin(), rays, this.dimensions, filter, clear);
    return clear;
  }

  /** The tiles of a layer that overlap a view, or all of them, ready to draw and in the order to draw them. */
  visitTiles(layer: number, view?: ViewInput, out: PlacedTile[] = []): PlacedTile[] {
    const m = this.begin();
    const cursor = m.take(TILE_CURSOR.bytes);
    const tile = m.take(PLACED_TILE.bytes);
    const seen = view === undefined ? 0 : takeRecord(m, view, VIEW.bytes, writeView, "view");
    m.exports.cubby_visit_tiles(cursor, m.level, checkU32(layer, "layer"), seen);
    let count = 0;
    for (; m.exports.cubby_next_tile(cursor, tile) !== 0; count++) {
      out[count] = readPlacedTile(m, tile, out[count]);
    }
    out.length = count;
    return out;
  }

  /** All of a layer's tiles in the order to draw them, for a vertex buffer: each has 8 numbers of `corners`. */
  placeTiles(layer: number): { tiles: Uint32Array; corners: Float32Array } {
    const m = this.begin();
    const cursor = m.take(TILE_CURSOR.bytes);
    const tile = m.take(PLACED_TILE.bytes);
    const tiles: number[] = [];
    const corners: number[] = [];
    m.exports.cubby_visit_tiles(cursor, m.level, checkU32(layer, "layer"), 0);
    while (m.exports.cubby_next_tile(cursor, tile) !== 0) {
      tiles.push(m.view.getUint32(tile + PLACED_TILE.at.tile, true));
      for (let index = 0; index < 8; index++) {
        corners.push(m.view.getFloat32(tile + PLACED_TILE.at.corners + 4 * index, true));
      }
    }
    return { tiles: Uint32Array.from(tiles), corners: Float32Array.from(corners) };
  }

  /** The properties of an object or anything else as plain values. One that refers to an object gives its index. */
  readProperties(properties: Properties): Record<string, PropertyValue> {
    return Object.fromEntries(this.listProperties(properties).map((each) => [each.name, this.readProperty(each)]));
  }

  private listProperties(properties: Properties): Property[] {
    return listAll((index) => this.getProperty(properties, index));
  }

  private readProperty(property: Property): PropertyValue {
    switch (property.type) {
      case PropertyType.String:
      case PropertyType.File:
        return property.text;
      case PropertyType.Bool:
        return property.number !== 0;
      case PropertyType.Object:
        return property.object;
      case PropertyType.Class:
        return this.readProperties(property.members);
      case PropertyType.List:
        return this.listProperties(property.members).map((each) => this.readProperty(each));
      default:
        return property.number;
    }
  }
}
