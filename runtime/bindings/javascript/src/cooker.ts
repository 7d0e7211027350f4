// Cubby's cooker and its tools, over files in memory. They run on the calling thread, so a page should use a worker.
import * as C from "./codecs.js";
import { type Files, memory, takeOptions } from "./cooker-module.js";
import { CubbyError } from "./errors.js";
import type { Memory } from "./memory.js";
import { OpenLevel } from "./open-level.js";
import * as T from "./types.js";
import { checkBool, takeRecord } from "./values.js";

export { type Blockout, buildMesh } from "./blockout.js";
export type { FileContents, Files } from "./cooker-module.js";

/** A diagnostic as a compiler would print it, with its remedy on a second line. */
export function formatDiagnostic({ place, message, code, remedy }: T.Diagnostic): string {
  const where = [place.file, place.line, place.column].filter(Boolean).join(":");
  return `${where && `${where}: `}${message} [${code}]\n    ${remedy}`;
}

/** A source that could not be cooked. */
export class CookError extends CubbyError {
  override readonly name = "CookError";
  readonly errors: T.Diagnostic[];

  constructor(readonly result: T.CookResult) {
    const errors = result.diagnostics.filter((each) => each.severity === T.Severity.Error);
    super(errors.map(formatDiagnostic).join("\n") || "The cooker ran out of memory.");
    this.errors = errors;
  }
}

/** Cooks the source at `path` among `files`, or throws a CookError. The result's `blob` opens with Level.load(). */
export function cook(files: Files, path: string, options: T.CookOptionsInput = {}): T.CookResult {
  const m = memory.begin();
  const at = m.take(C.COOK_RESULT.bytes);
  m.exports.cubby_cook_file(at, m.takeString(path, "path"), takeOptions(files, options));
  m.refresh();
  const result = C.readCookResult(m, at);
  m.exports.cubby_cook_result_free(at);
  if (result.status !== T.CookStatus.Ok) {
    throw new CookError(result);
  }
  return result;
}

type Tool<Request> = (files: Files, request: Request, options?: T.CookOptionsInput) => T.Inspection;

function makeTool<Request>(
  name: "check" | "diff" | "view" | "export" | "list",
  size: number,
  write: (m: Memory, at: number, value: Request, name: string) => void,
): Tool<Request> {
  return (files, request, options = {}) => {
    const m = memory.begin();
    const at = m.take(C.INSPECTION.bytes);
    m.exports[`cubby_inspect_${name}`](at, takeRecord(m, request, size, write, "request"), takeOptions(files, options));
    m.refresh();
    const result = C.readInspection(m, at);
    m.exports.cubby_inspection_free(at);
    return result;
  };
}

/** Finds what is broken or unplayable. Like the other tools, it gives its failures in `status` and `diagnostics`. */
export const check = makeTool("check", C.CHECK_REQUEST.bytes, C.writeCheckRequest);
/** Says what changed for the player. */
export const diff = makeTool("diff", C.DIFF_REQUEST.bytes, C.writeDiffRequest);
/** Draws a level. */
export const view = makeTool("view", C.VIEW_REQUEST.bytes, C.writeViewRequest);
/** Writes a level's colliders or meshes in another format. */
export const exportLevel = makeTool("export", C.EXPORT_REQUEST.bytes, C.writeExportRequest);

/** Finds the levels in a folder, an archive or an LDtk project. */
export const list = makeTool("list", C.SOURCE.bytes, C.writeSource);

/** Says which step built each cub of a source, and which rule made each thing solid. Failures are in `status`. */
export function outline(files: Files, path: string, options: T.CookOptionsInput = {}): T.Outline {
  const m = memory.begin();
  const at = m.take(C.OUTLINE.bytes);
  m.exports.cubby_outline_file(at, m.takeString(path, "path"), takeOptions(files, options));
  m.refresh();
  const result = C.readOutline(m, at);
  m.exports.cubby_outline_free(at);
  return result;
}

function takeGates(m: Memory, open: readonly boolean[]): number {
  const size = m.exports.cubby_gates_size(m.level);
  const gates = m.exports.cubby_gates_init(m.level, m.take(size), size);
  open.forEach((isOpen, gate) => m.exports.cubby_gates_set(m.level, gates, gate, checkBool(isOpen, "open")));
  return gates;
}

/**
 * Proves that a platformer can get somewhere in a cooked level, or that it cannot. `open` says whether each gate is open
 * at the start; those that it leaves out are as they were cooked.
 */
export function proveJump(
  blob: Uint8Array,
  request: Omit<T.ProofRequestInput, "gates">,
  open: readonly boolean[] = [],
): T.Proof {
  const level = new OpenLevel(memory, blob);
  try {
    const m = level.begin();
    const at = m.take(C.PROOF.bytes);
    const asked = takeRecord(m, request, C.PROOF_REQUEST.bytes, C.writeProofRequest, "request");
    m.putAddress(asked + C.PROOF_REQUEST.at.gates, takeGates(m, open));
    m.exports.cubby_prove_jump(at, m.level, asked, 0);
    m.refresh();
    const proof = C.readProof(m, at);
    m.exports.cubby_proof_free(at);
    if (proof.status !== T.CookStatus.Ok) {
      throw new CubbyError("proveJump() needs a 2D level, and a platformer with a size, a gravity and a run speed.");
    }
    return proof;
  } finally {
    level.close();
  }
}
