// Keeps what is drawn over the level up to date: the pen's sketch, the reach, the waypoints and the probe's answer.
import type { Editor } from "./editor.js";
import { itemAt, offsetOf } from "./model/json-text.js";
import { part } from "./model/shape.js";
import type { Gizmo } from "./tools/gizmo.js";
import { ProbeTool } from "./tools/probe.js";
import { COLORS } from "./view/colors.js";
import { drawFindings, drawObjects } from "./view/markers.js";
import type { Finding } from "./worker/findings.js";

/** The step or the object of the edited text that a finding points at, or -1. */
export function itemOfFinding({ session }: Editor, { file, line, column = 1 }: Finding, list: string): number {
  const { text, path } = session;
  return text !== undefined && file === path && line ? itemAt(text, list, offsetOf(text, line, column)) : -1;
}

/** An edit that fails is marked where the cooker says, or else on what its step built or was aimed at. */
function drawFailure(editor: Editor): void {
  const { session, viewport } = editor;
  const error = session.errors.find(({ severity }) => severity === "error");
  if (error === undefined) {
    return;
  }
  const built = session.shape.cubsOfStep(itemOfFinding(editor, error, "steps")).map((cub) => part(cub));
  const near = session.selection.parts.length > 0 ? session.selection : ({ kind: "cub", parts: built } as const);
  const position = error.position ?? (near.parts.length > 0 ? session.shape.middleOf(near) : undefined);
  const at = position && viewport.pen.onScreen(position);
  if (at) {
    drawFindings(viewport.pen, [{ ...error, position }]);
    viewport.pen.label(at.addScalar(14), error.message, COLORS.bad);
  }
}

function sketch(editor: Editor, gizmo: Gizmo): void {
  const { session, options, viewport, tool, question, finding } = editor;
  const { pen, camera } = viewport;
  drawFailure(editor);
  if (options.shows.objects) {
    drawObjects(pen, session);
  }
  if (!options.isPlaying) {
    drawFindings(pen, session.errors.length > 0 ? [] : session.findings, finding);
  }
  if (question && tool.id === "select") {
    pen.ring(question.point, 7, COLORS.selection);
  }
  if (!camera.isFlat && !options.isPlaying) {
    pen.compass(COLORS.axes);
  }
  tool.draw?.(pen);
  gizmo.draw();
}

export function showWaypoints(editor: Editor): void {
  const { session, options, viewport } = editor;
  editor.attempt(async () => {
    const points = options.shows.waypoints && session.cooked ? await session.slow.ask("listWaypoints") : undefined;
    viewport.showWaypoints(options.shows.waypoints ? points : undefined);
  });
}

export function showReach(editor: Editor): void {
  const { session, options, viewport, traveller, start } = editor;
  editor.attempt(async () => {
    const reach =
      options.shows.reach && traveller ? await session.slow.ask("findReach", traveller, { ...start }) : undefined;
    editor.reach = options.shows.reach ? reach : undefined;
    viewport.showReach(editor.reach);
    editor.changed();
  });
}

export function keepOverlays(editor: Editor, gizmo: Gizmo): void {
  const { session, viewport } = editor;
  viewport.onSketch = () => sketch(editor, gizmo);
  session.on(["scene"], () => showWaypoints(editor));
  session.on(["scene"], () => editor.tool.id === "play" && editor.use());
  session.on(["scene", "gates"], () => {
    showReach(editor);
    if (editor.tool instanceof ProbeTool) {
      editor.tool.ask();
    }
  });
}
