// Batches of rays over typed arrays. They pass through the module's memory in pieces that stay in the cache.
import { FILTER, HIT2, HIT3, RAY2, RAY3, writeFilter } from "./codecs.js";
import { type Memory, NONE } from "./memory.js";
import type { FilterInput } from "./types.js";
import { takeRecord } from "./values.js";

const PIECE = 1024;

/** `from` and `to` hold two numbers for each ray in 2D, and three in 3D. */
export interface Rays {
  from: Float32Array;
  to: Float32Array;
  /** The cell that holds each start, if known. */
  cells?: Uint32Array;
}

/** The fields of Hit2 or Hit3, as columns. A ray that cannot be answered reads as a hit at fraction 0. */
export interface Hits {
  hit: Uint8Array;
  fraction: Float32Array;
  point: Float32Array;
  normal: Float32Array;
  cell: Uint32Array;
  material: Uint8Array;
}

export function countRays(rays: Rays, dimensions: number): number {
  const count = rays?.from instanceof Float32Array ? rays.from.length / dimensions : NaN;
  const cellsFit = rays?.cells === undefined || (rays.cells instanceof Uint32Array && rays.cells.length === count);
  if (
    !Number.isInteger(count) ||
    !(rays.to instanceof Float32Array) ||
    rays.to.length !== rays.from.length ||
    !cellsFit
  ) {
    throw new TypeError(
      `Rays need Float32Arrays from and to, of ${dimensions} numbers a ray, and may have a Uint32Array of cells.`,
    );
  }
  return count;
}

export function makeHits(count: number, dimensions: number): Hits {
  return {
    hit: new Uint8Array(count),
    fraction: new Float32Array(count),
    point: new Float32Array(count * dimensions),
    normal: new Float32Array(count * dimensions),
    cell: new Uint32Array(count),
    material: new Uint8Array(count),
  };
}

export function expectRoom(hits: Hits, count: number, dimensions: number): void {
  const rays = Math.min(hits.hit.length, hits.fraction.length, hits.cell.length, hits.material.length);
  if (!(rays >= count && Math.min(hits.point.length, hits.normal.length) >= count * dimensions)) {
    throw new RangeError(`The hits have no room for ${count} rays. Use the result of a batch that was as large.`);
  }
}

function writeRays(m: Memory, at: number, rays: Rays, first: number, end: number, dimensions: number): void {
  const { from, to, cells } = rays;
  const { floats, words } = m;
  const stride = (dimensions === 2 ? RAY2 : RAY3).bytes >> 2;
  for (let ray = first, word = at >> 2; ray < end; ray++, word += stride) {
    const place = ray * dimensions;
    floats[word] = from[place]!;
    floats[word + 1] = from[place + 1]!;
    floats[word + dimensions] = to[place]!;
    floats[word + dimensions + 1] = to[place + 1]!;
    if (dimensions === 3) {
      floats[word + 2] = from[place + 2]!;
      floats[word + 5] = to[place + 2]!;
    }
    words[word + 2 * dimensions] = cells ? cells[ray]! : NONE;
  }
}

function readHits(m: Memory, at: number, hits: Hits, first: number, end: number, dimensions: number): void {
  const { hit, fraction, point, normal, cell, material } = hits;
  const { floats, words, bytes } = m;
  const layout = dimensions === 2 ? HIT2 : HIT3;
  const { hit: hitAt, material: materialAt, fraction: fractionAt, cell: cellAt } = layout.at;
  const stride = layout.bytes;
  for (let ray = first, byte = at; ray < end; ray++, byte += stride) {
    const place = ray * dimensions;
    const word = byte >> 2;
    point[place] = floats[word]!;
    point[place + 1] = floats[word + 1]!;
    normal[place] = floats[word + dimensions]!;
    normal[place + 1] = floats[word + dimensions + 1]!;
    if (dimensions === 3) {
      point[place + 2] = floats[word + 2]!;
      normal[place + 2] = floats[word + 5]!;
    }
    fraction[ray] = floats[(byte + fractionAt) >> 2]!;
    cell[ray] = words[(byte + cellAt) >> 2]!;
    hit[ray] = bytes[byte + hitAt]!;
    material[ray] = bytes[byte + materialAt]!;
  }
}

/** `out` takes hits, or else a 1 for each clear line of sight. */
export function castRays(
  m: Memory,
  rays: Rays,
  dimensions: number,
  filter: FilterInput | undefined,
  out: Hits | Uint8Array,
): void {
  const { exports } = m;
  const count = rays.from.length / dimensions;
  const blocking = filter === undefined ? 0 : takeRecord(m, filter, FILTER.bytes, writeFilter, "filter");
  const source = m.take(Math.min(count, PIECE) * RAY3.bytes);
  const answers = m.take(Math.min(count, PIECE) * HIT3.bytes);
  for (let first = 0; first < count; first += PIECE) {
    const end = Math.min(first + PIECE, count);
    writeRays(m, source, rays, first, end, dimensions);
    if (out instanceof Uint8Array) {
      exports[dimensions === 2 ? "cubby_line_of_sight_batch2" : "cubby_line_of_sight_batch3"](
        m.level,
        source,
        end - first,
        blocking,
        answers,
      );
      for (let ray = first; ray < end; ray++) {
        out[ray] = m.bytes[answers + ray - first]!;
      }
    } else {
      exports[dimensions === 2 ? "cubby_raycast_batch2" : "cubby_raycast_batch3"](
        m.level,
        source,
        end - first,
        blocking,
        answers,
      );
      readHits(m, answers, out, first, end, dimensions);
    }
  }
}
