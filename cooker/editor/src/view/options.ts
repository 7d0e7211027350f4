// How the level is shown and built on. None of this is saved with it.
import type { PartKind } from "../model/shape.js";

export type Overlay = "art" | "solids" | "cells" | "waypoints" | "reach" | "objects" | "edges" | "cutaway";
export type GizmoKind = "move" | "turn" | "scale";

export class Options {
  mode: PartKind = "cub";
  gizmo: GizmoKind = "move";
  grid = 1;
  snaps = true;
  keepsJoined = true;
  stampsSolid = false;
  isPlaying = false;
  /** Walls that are higher than this are not drawn. */
  ceiling = Infinity;
  readonly shows: Record<Overlay, boolean> = {
    ...{ art: true, solids: true, objects: true, edges: true, cutaway: true },
    ...{ cells: false, waypoints: false, reach: false },
  };

  /** For a level that has just been opened. */
  reset(unit: number): void {
    this.grid = unit;
    this.ceiling = Infinity;
  }
}
