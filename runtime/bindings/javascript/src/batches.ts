// Batches of rays over typed arrays. Their answers leave the module's memory in pieces that stay in the cache.
import { FILTER, writeFilter } from "./codecs.js";
import type { Memory } from "./memory.js";
import type { FilterInput } from "./types.js";
import { takeRecord } from "./values.js";

const PIECE = 256; // as in batches.c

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

type Column = Uint8Array | Uint32Array | Float32Array;

/** Each module's hit_arrays, and views of it. Those are kept, since new ones would be garbage. */
const pieces = new WeakMap<Memory, { at: number; views: Hits }>();

function findPiece(m: Memory, dimensions: number): Hits {
  const kept = pieces.get(m);
  // When memory grows, its old views become empty.
  if (kept?.views.hit.length === PIECE) {
    return kept.views;
  }
  const at = kept?.at ?? m.allocate((10 + 8 * dimensions) * PIECE);
  const { buffer } = m.bytes;
  const views = {
    hit: new Uint8Array(buffer, at, PIECE),
    material: new Uint8Array(buffer, at + PIECE, PIECE),
    fraction: new Float32Array(buffer, at + 2 * PIECE, PIECE),
    cell: new Uint32Array(buffer, at + 6 * PIECE, PIECE),
    point: new Float32Array(buffer, at + 10 * PIECE, PIECE * dimensions),
    normal: new Float32Array(buffer, at + (10 + 4 * dimensions) * PIECE, PIECE * dimensions),
  };
  pieces.set(m, { at, views });
  return views;
}

/** Gives the address of a ray_arrays. */
function takeRays(m: Memory, { from, to, cells }: Rays): number {
  const at = m.reserve(12 + from.byteLength + to.byteLength + (cells?.byteLength ?? 0));
  const fromAt = at + 12;
  const toAt = fromAt + from.byteLength;
  const cellsAt = toAt + to.byteLength;
  m.putAddress(at, fromAt);
  m.putAddress(at + 4, toAt);
  m.putAddress(at + 8, cells ? cellsAt : 0);
  m.floats.set(from, fromAt >>> 2);
  m.floats.set(to, toAt >>> 2);
  if (cells) {
    m.words.set(cells, cellsAt >>> 2);
  }
  return at;
}

function copyColumn(source: Column, target: Column, first: number, count: number): void {
  if (count === source.length) {
    target.set(source, first);
    return;
  }
  for (let index = 0; index < count; index++) {
    target[first + index] = source[index]!;
  }
}

function copyHits(piece: Hits, hits: Hits, first: number, count: number, dimensions: number): void {
  copyColumn(piece.hit, hits.hit, first, count);
  copyColumn(piece.fraction, hits.fraction, first, count);
  copyColumn(piece.point, hits.point, first * dimensions, count * dimensions);
  copyColumn(piece.normal, hits.normal, first * dimensions, count * dimensions);
  copyColumn(piece.cell, hits.cell, first, count);
  copyColumn(piece.material, hits.material, first, count);
}

/** `out` takes hits, or else a 1 for each clear line of sight. */
export function castRays(
  m: Memory,
  rays: Rays,
  dimensions: number,
  filter: FilterInput | undefined,
  out: Hits | Uint8Array,
): void {
  const total = rays.from.length / dimensions;
  const blocking = filter === undefined ? 0 : takeRecord(m, filter, FILTER.bytes, writeFilter, "filter");
  const batch = takeRays(m, rays);
  const piece = findPiece(m, dimensions);
  for (let first = 0; first < total; first += PIECE) {
    const count = Math.min(PIECE, total - first);
    if (out instanceof Uint8Array) {
      m.exports.cubby_see_piece(m.level, batch, first, count, blocking, piece.hit.byteOffset);
      copyColumn(piece.hit, out, first, count);
    } else {
      m.exports.cubby_cast_piece(m.level, batch, first, count, blocking, piece.hit.byteOffset);
      copyHits(piece, out, first, count, dimensions);
    }
  }
}
