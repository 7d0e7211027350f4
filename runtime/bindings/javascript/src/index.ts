// Cubby's runtime, for browsers and Node.
export type { Hits, Rays } from "./batches.js";
export { CubbyError } from "./errors.js";
export { Level, type PropertyValue } from "./level.js";
export { NONE } from "./memory.js";
export type { Bodies, Field, Gates, Tiles } from "./queries.js";
export * from "./types.js";
export { version } from "./version.js";
