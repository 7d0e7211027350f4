// One form for the cooker's diagnostics and the check's findings.
import type { Diagnostic, Vec3 } from "cubby";

export interface Finding {
  code: string;
  severity: "note" | "warning" | "error";
  message: string;
  remedy: string;
  count: number;
  file?: string | null;
  line?: number;
  column?: number;
  position?: Vec3;
  /** The way from the spawn, as far as it goes, and the gap that ends it. */
  trail?: Vec3[];
  narrowest?: Vec3;
}

export const pointOf = ([x, y, z = 0]: number[]): Vec3 => ({ x, y, z });

export function findingOf({ code, severity, message, remedy, count, place }: Diagnostic): Finding {
  return {
    ...{ code, message, remedy, count, file: place.file, line: place.line, column: place.column },
    severity: (["note", "warning", "error"] as const)[severity],
    position: place.positionSize > 0 ? pointOf(place.position) : undefined,
  };
}

/** For what stopped a worker itself. */
export function failure(message: string): Finding {
  return { code: "", severity: "error", message, remedy: "", count: 1 };
}
