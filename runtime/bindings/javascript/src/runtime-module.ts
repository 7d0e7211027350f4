// The runtime's WebAssembly modules. There is a whole one for 2D and a whole one for 3D, and a page fetches only
// the one that its levels need.
import { readUrl } from "#read-url";
import { CubbyError } from "./errors.js";
import { Memory, type Module } from "./memory.js";
import { expectBlob } from "./open-level.js";
import { Status } from "./types.js";

/** Of `dimensions` in blob_header. */
const DIMENSIONS_OFFSET = 40;

const loading = new Map<2 | 3, Promise<Memory>>();

async function instantiate(dimensions: 2 | 3): Promise<Memory> {
  // Bundlers find a file only by a name that is spelt out.
  const url =
    dimensions === 2 ? new URL("./runtime2.wasm", import.meta.url) : new URL("./runtime3.wasm", import.meta.url);
  const { instance } = await WebAssembly.instantiate(await readUrl(url), {
    env: { emscripten_notify_memory_growth: () => undefined },
  });
  (instance.exports._initialize as () => void)();
  return new Memory(instance.exports as unknown as Module);
}

function loadRuntime(dimensions: 2 | 3): Promise<Memory> {
  const promise = loading.get(dimensions) ?? instantiate(dimensions);
  loading.set(dimensions, promise);
  // A fetch that failed may be tried again.
  promise.catch(() => loading.delete(dimensions));
  return promise;
}

/** Calls `open` with the module for a blob. One of format 1 does not say which, so the 2D module is asked first. */
export async function withRuntime<Opened>(
  source: Uint8Array | ArrayBuffer,
  open: (memory: Memory, blob: Uint8Array) => Opened,
): Promise<Opened> {
  const blob = expectBlob(source);
  const dimensions = blob[DIMENSIONS_OFFSET];
  try {
    return open(await loadRuntime(dimensions === 3 ? 3 : 2), blob);
  } catch (error) {
    if (dimensions === 0 && error instanceof CubbyError && error.status === Status.ErrorVersion) {
      return open(await loadRuntime(3), blob);
    }
    throw error;
  }
}
