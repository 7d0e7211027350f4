// A blob that is open in a module's memory, and all that was made for it.
import { LEVEL_INFO, OPEN_OPTIONS, readLevelInfo, writeOpenOptions } from "./codecs.js";
import { CubbyError } from "./errors.js";
import type { Memory, Owner } from "./memory.js";
import { takeRecord } from "./values.js";

export function expectBlob(blob: Uint8Array | ArrayBuffer): Uint8Array {
  const bytes = blob instanceof ArrayBuffer ? new Uint8Array(blob) : blob;
  if (!(bytes instanceof Uint8Array)) {
    throw new TypeError("A level opens from the bytes of a cooked blob, as a Uint8Array or an ArrayBuffer.");
  }
  return bytes;
}

export class OpenLevel {
  /** @internal */
  dimensions = 0;
  /** @internal */
  readonly owner: Owner = { address: 0, blocks: new Set(), workspaces: {} };

  /** Every blob is verified, so that a damaged one is an error and never a wrong read. */
  constructor(
    private readonly memory: Memory,
    blob: Uint8Array | ArrayBuffer,
  ) {
    try {
      this.open(expectBlob(blob));
    } catch (error) {
      this.close();
      throw error;
    }
  }

  private open(bytes: Uint8Array): void {
    const m = this.memory.begin(this.owner);
    const level = m.keep(m.exports.cubby_level_size());
    const copy = m.keep(bytes.length);
    m.bytes.set(bytes, copy);
    const options = takeRecord(m, {}, OPEN_OPTIONS.bytes, writeOpenOptions, "options");
    m.check(m.exports.cubby_open_memory(level, copy, bytes.length, options), "open");
    const size = m.exports.cubby_unpack_size(level);
    m.check(size !== 0 ? m.exports.cubby_unpack(level, m.keep(size), size) : 0, "open");
    const info = m.take(LEVEL_INFO.bytes);
    m.exports.cubby_get_level_info(info, level);
    this.dimensions = readLevelInfo(m, info).dimensions;
    this.owner.address = level;
  }

  /** Frees the level, with its gates, bodies, tiles and fields. Results are copies, and stay good. */
  close(): void {
    for (const block of this.owner.blocks) {
      this.release(block);
    }
    this.owner.address = 0;
  }

  /** @internal */
  release(block: number): void {
    if (this.owner.blocks.delete(block)) {
      this.memory.exports.free(block);
    }
  }

  /** @internal Starts a call. */
  begin(): Memory {
    if (this.owner.address === 0) {
      throw new CubbyError("The level is closed. Open it again.");
    }
    return this.memory.begin(this.owner);
  }

  /** @internal Starts a call that only one of the modules has. */
  beginIn(dimensions: number, name: string): Memory {
    if (dimensions !== this.dimensions) {
      throw new CubbyError(`${name}() is for ${dimensions}D levels, and this one is ${this.dimensions}D.`);
    }
    return this.begin();
  }
}
