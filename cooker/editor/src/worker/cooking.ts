// The jobs that read sources: outline, cook, check, list and export.
import { type CookResult, CookStatus, CubbyError, ExportFormat, Level, ReportFormat, Severity, type Vec3 } from "cubby";
import { check, cook, CookError, exportLevel, list, outline } from "cubby/cooker";
import { type PackedOutline, packOutline } from "../model/outline.js";
import { fileName, findFile } from "../session/file-set.js";
import { bytesOf, context, files, type Opened } from "./context.js";
import { failure, type Finding, findingOf, pointOf } from "./findings.js";
import { describeScene, type Scene } from "./scene.js";

export interface Cooked {
  /** What the game will get, and the same with nothing omitted, which is what is shown. */
  blob: Uint8Array;
  wholeBlob: Uint8Array;
  hash: string;
  scene: Scene;
}

export interface CookOutcome {
  cooked?: Cooked;
  findings: Finding[];
  /** The files that were read, and those that the level needs and that are not there. */
  inputs: string[];
  missing: string[];
}

export function outlineLevel(): { outline?: PackedOutline; findings: Finding[] } {
  const result = outline(files, context.path);
  return result.status === CookStatus.Ok
    ? { outline: packOutline(result), findings: [] }
    : { findings: result.diagnostics.map(findingOf) };
}

async function withLevel<Result>(blob: Uint8Array, use: (level: Level) => Promise<Result> | Result): Promise<Result> {
  const level = await Level.load(blob);
  try {
    return await use(level);
  } finally {
    level.close();
  }
}

function describe(blob: Uint8Array, isSource: boolean): Promise<Cooked> {
  return withLevel(blob, async (level) => {
    const { contentHash, omitted } = level.getLevelInfo();
    const wholeBlob = isSource && omitted !== 0 ? cook(files, context.path, { omitNothing: true }).blob : blob;
    const scene =
      wholeBlob === blob
        ? describeScene(level, blob)
        : await withLevel(wholeBlob, (all) => describeScene(all, wholeBlob));
    return { blob, wholeBlob, hash: contentHash.toString(16).padStart(16, "0"), scene };
  });
}

function tryCook(): CookResult {
  try {
    return cook(files, context.path);
  } catch (error) {
    if (error instanceof CookError) {
      return error.result;
    }
    throw error;
  }
}

async function openBlob(file: Blob): Promise<CookOutcome> {
  const outcome = { inputs: [context.path], missing: [] };
  try {
    return { ...outcome, cooked: await describe(bytesOf(file), false), findings: [] };
  } catch (error) {
    if (!(error instanceof CubbyError)) {
      throw error;
    }
    return { ...outcome, findings: check(files, { levels: [{ path: context.path }] }).diagnostics.map(findingOf) };
  }
}

export async function cookLevel(): Promise<CookOutcome> {
  const file = findFile(context.files, context.path);
  if (file !== undefined && /\.cubby$/i.test(context.path)) {
    return openBlob(file.blob);
  }
  const { status, blob, diagnostics, inputs } = tryCook();
  const complaints = diagnostics.filter(({ code }) => code.startsWith("missing-"));
  const isWanted = (path: string) => complaints.some(({ message }) => message.includes(fileName(path)));
  const findings = diagnostics.filter(({ severity }) => severity !== Severity.Note).map(findingOf);
  return {
    cooked: status === CookStatus.Ok ? await describe(blob, true) : undefined,
    findings: status === CookStatus.OutOfMemory ? [failure("the cooker ran out of memory")] : findings,
    inputs: inputs.filter((input) => input.exists && !input.isFolder).map((input) => input.path),
    missing: inputs.filter((input) => !input.exists && isWanted(input.path)).map((input) => input.path),
  };
}

interface Reported extends Omit<Finding, "position" | "trail"> {
  position?: number[];
  trail?: number[][];
  gap?: { position: number[] };
  layer?: string;
  tile?: number[];
  object?: number;
  cub?: number;
}

function locate(level: Level, { position, layer, tile, object, cub }: Reported): Vec3 | undefined {
  if (position !== undefined) {
    return pointOf(position);
  }
  if (layer !== undefined && tile !== undefined) {
    return { ...level.coordToWorld(level.findLayer(layer), { column: tile[0], row: tile[1] }), z: 0 };
  }
  if (object !== undefined) {
    return level.getObject(level.findObjectById(object))?.center;
  }
  return cub === undefined ? undefined : level.getCub(cub)?.center;
}

export function checkLevel({ level }: Opened): { findings: Finding[]; summary: string } {
  const result = check(files, { levels: [{ path: context.path }], format: ReportFormat.Json });
  if (result.text === "") {
    return { findings: result.diagnostics.map(findingOf), summary: "" };
  }
  const report = JSON.parse(result.text) as { findings: Reported[]; levels: { summary: string | null }[] };
  const findings = report.findings.map((each) => ({
    ...each,
    position: locate(level, each),
    narrowest: each.gap && pointOf(each.gap.position),
    trail: each.trail?.map(pointOf),
  }));
  return { findings, summary: report.levels[0]?.summary ?? "" };
}

/** The levels among the files, with each of a project or an archive apart, and then what could be opened as one. */
export function listLevels(): { levels: string[]; others: string[] } {
  const found = JSON.parse(list(files, { path: "." }).text || "{}") as { levels?: string[]; others?: string[] };
  const tidy = (paths: string[] = []) => paths.map((path) => path.replace(/^\.\//, ""));
  const blobs = [...context.files.blobs.keys()].filter((path) => /\.cubby$/i.test(path));
  return { levels: [...new Set([...tidy(found.levels), ...blobs])], others: tidy(found.others) };
}

export function exportGltf(): string {
  const level = { path: context.path, blob: context.blob };
  const result = exportLevel(files, { level, format: ExportFormat.Gltf });
  if (result.status !== CookStatus.Ok) {
    throw new Error(result.diagnostics.at(-1)?.message);
  }
  return result.text;
}
