// The WebAssembly module's memory: room for one call's arguments, and the blocks that a level owns.
import { CubbyError } from "./errors.js";
import type { Exports } from "./exports.js";
import type { Queries } from "./queries.js";

/** The index of nothing: no cell, gate, object, layer or body. */
export const NONE = 0xffffffff;

const ARENA_BYTES = 1 << 17;
const MOST_BYTES = 2 ** 31 - 1;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export interface Module extends Exports {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(address: number): void;
  /** These two are in batches.c. */
  cubby_cast_piece(level: number, rays: number, first: number, count: number, filter: number, answers: number): void;
  cubby_see_piece(level: number, rays: number, first: number, count: number, filter: number, answers: number): void;
}

export type Workspace = "scratch" | "planner" | "jump_planner";

/** What a call needs to know of the level that it is made on. */
export interface Owner {
  address: number;
  blocks: Set<number>;
  workspaces: Partial<Record<Workspace, number>>;
}

/** State that lives in a level's memory. Closing the level frees it too. */
export class Handle<Kind extends string> {
  constructor(
    readonly level: Queries,
    readonly kind: Kind,
    /** @internal 0 once it is closed. */
    public address: number,
  ) {}

  /** Frees it now. Closing it again does nothing. */
  close(): void {
    this.level.release(this.address);
    this.address = 0;
  }
}

export class Memory {
  view = new DataView(new ArrayBuffer(0));
  bytes = new Uint8Array(0);
  words = new Uint32Array(0);
  floats = new Float32Array(0);
  level = 0;
  private owner: Owner | undefined;
  private readonly arena: number;
  private used = 0;
  private readonly overflow: number[] = [];

  constructor(readonly exports: Module) {
    this.arena = this.allocate(ARENA_BYTES);
  }

  /** Memory that has grown has a new buffer. */
  refresh(): void {
    if (this.bytes.length === 0) {
      this.view = new DataView(this.exports.memory.buffer);
      this.bytes = new Uint8Array(this.exports.memory.buffer);
      this.words = new Uint32Array(this.exports.memory.buffer);
      this.floats = new Float32Array(this.exports.memory.buffer);
    }
  }

  allocate(size: number): number {
    const address = size >= 0 && size <= MOST_BYTES ? this.exports.malloc(Math.max(size, 1)) >>> 0 : 0;
    if (address === 0) {
      throw new CubbyError(`There is no room for ${size} more bytes. Close the levels that are no longer needed.`);
    }
    this.refresh();
    return address;
  }

  /** Starts a call, and gives up what the last one took. */
  begin(owner?: Owner): this {
    this.owner = owner;
    this.level = owner?.address ?? 0;
    this.used = 0;
    while (this.overflow.length > 0) {
      this.exports.free(this.overflow.pop() ?? 0);
    }
    return this;
  }

  /** Bytes that last until the next call. */
  reserve(size: number): number {
    let address = this.arena + this.used;
    if (this.used + size <= ARENA_BYTES) {
      this.used += (size + 7) & ~7;
    } else {
      address = this.allocate(size);
      this.overflow.push(address);
    }
    return address;
  }

  /** The same, zeroed. */
  take(size: number): number {
    const address = this.reserve(size);
    this.bytes.fill(0, address, address + size);
    return address;
  }

  /** Bytes that last as long as the level. */
  keep(size: number): number {
    const address = this.allocate(size >>> 0);
    this.owner?.blocks.add(address);
    return address;
  }

  /** The handle that a function made in a kept block, which is freed if there is none. */
  made(handle: number, block: number, name: string): number {
    if (handle === 0) {
      this.owner?.blocks.delete(block);
      this.exports.free(block);
      throw new CubbyError(`${name}() cannot be done with these arguments. Check its indices, sizes and places.`);
    }
    return handle >>> 0;
  }

  workspace(kind: Workspace): number {
    return this.owner?.workspaces[kind] ?? this.makeWorkspace(kind);
  }

  private makeWorkspace(kind: Workspace): number {
    const size = this.exports[`cubby_${kind}_size`](this.level);
    const address = this.exports[`cubby_${kind}_init`](this.level, this.keep(size), size) >>> 0;
    if (this.owner) {
      this.owner.workspaces[kind] = address;
    }
    return address;
  }

  addressOf(handle: Handle<string>, kind: string): number {
    if (!(handle instanceof Handle) || handle.kind !== kind) {
      throw new TypeError(`${kind} must be made by the level, as with level.createGates().`);
    }
    if (handle.level.owner !== this.owner || handle.address === 0) {
      throw new CubbyError(`These ${kind} are closed, or belong to another level. Make new ones from this level.`);
    }
    return handle.address;
  }

  check(status: number, name: string): void {
    if (status !== 0) {
      throw new CubbyError(`${name}(): ${this.readString(this.exports.cubby_status_text(status))}`, status);
    }
  }

  putAddress(at: number, address: number): void {
    this.view.setUint32(at, address, true);
  }

  putRange(at: number, address: number, countAt: number, count: number): void {
    this.putAddress(at, address);
    this.putAddress(countAt, count);
  }

  takeBytes(bytes: Uint8Array, name: string): number {
    if (!(bytes instanceof Uint8Array)) {
      throw new TypeError(`${name} must be a Uint8Array.`);
    }
    const address = this.take(bytes.length + 1);
    this.bytes.set(bytes, address);
    return address;
  }

  takeString(text: string, name: string): number {
    if (typeof text !== "string" || text.includes("\0")) {
      throw new TypeError(`${name} must be a string, with no zero character.`);
    }
    return this.takeBytes(encoder.encode(text), name);
  }

  readBytes(address: number, size: number): Uint8Array {
    return this.bytes.slice(address, address + size);
  }

  readText(address: number, size: number): string {
    return decoder.decode(this.bytes.subarray(address, address + size));
  }

  readString(address: number): string {
    return address === 0 ? "" : this.readText(address, this.bytes.indexOf(0, address) - address);
  }
}
