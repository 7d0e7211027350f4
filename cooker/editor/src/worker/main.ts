// A worker: all the cooking, checking and querying happens here, in WebAssembly, so that the page never waits for it.
import { type Context, context, onLevel } from "./context.js";
import { checkLevel, cookLevel, exportGltf, listLevels, outlineLevel } from "./cooking.js";
import { explain } from "./explain.js";
import { advancePlay, startPlay } from "./play.js";
import { probe } from "./probe.js";
import { findReach, listWaypoints } from "./reach.js";

const jobs = {
  outlineLevel,
  cookLevel,
  listLevels,
  exportGltf,
  checkLevel: onLevel(checkLevel),
  explain: onLevel(explain),
  probe: onLevel(probe),
  findReach: onLevel(findReach),
  listWaypoints: onLevel(listWaypoints),
  startPlay: onLevel(startPlay),
  advancePlay: onLevel(advancePlay),
};

export type Jobs = typeof jobs;

export interface Request {
  job: keyof Jobs;
  values: unknown[];
  changed: Partial<Context>;
}

export type Reply = { isReady: true } | { result: unknown } | { error: string };

/** The large arrays of a scene, which are handed over and not copied. */
function buffersIn(value: unknown, found: Set<ArrayBuffer>): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) {
    return value instanceof Uint8Array ? found : found.add(value.buffer as ArrayBuffer);
  }
  if (typeof value === "object" && value !== null) {
    Object.values(value).forEach((each) => buffersIn(each, found));
  }
  return found;
}

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  Object.assign(context, data.changed);
  try {
    const result = await (jobs[data.job] as (...values: unknown[]) => unknown)(...data.values);
    postMessage({ result } satisfies Reply, { transfer: [...buffersIn(result, new Set())] });
  } catch (error) {
    postMessage({ error: error instanceof Error ? error.message : String(error) } satisfies Reply);
  }
});
postMessage({ isReady: true } satisfies Reply);
