// The list of what the cooker and the check have found.
import type { Editor } from "../editor.js";
import { NOTHING, part } from "../model/shape.js";
import { itemOfFinding } from "../overlays.js";
import { fileName } from "../session/file-set.js";
import type { Finding } from "../worker/findings.js";
import { type Child, h } from "./dom.js";

/** While the level does not cook, that is all that there is to say. */
export function allFindings({ session }: Editor): Finding[] {
  return session.errors.length > 0 ? session.errors : session.findings;
}

export function goToFinding(editor: Editor, finding: Finding): void {
  const { session } = editor;
  const [step, object] = ["steps", "objects"].map((list) => itemOfFinding(editor, finding, list));
  editor.finding = finding;
  if (object >= 0 && object < session.shape.outline.positions.length) {
    session.select({ kind: "object", parts: [part(object)] });
  } else if (step >= 0) {
    session.select(NOTHING, step);
  } else if (session.isEditable && finding.file === session.path && finding.line) {
    editor.showLine(finding.line, finding.column ?? 1);
  }
  if (finding.position) {
    editor.frame([finding.position, ...(finding.narrowest ? [finding.narrowest] : [])]);
  }
  editor.changed();
}

export function placeText({ file, line }: Finding): string {
  return [file && fileName(file), line].filter(Boolean).join(":");
}

export function renderFindings(editor: Editor): Child {
  return allFindings(editor).map((finding, index) =>
    h(
      "button",
      {
        id: `finding-${index}`,
        className: finding.severity,
        ariaCurrent: String(finding === editor.finding),
        onclick: () => goToFinding(editor, finding),
      },
      h("b", {}, finding.severity),
      h(
        "span",
        {},
        finding.message,
        finding.count > 1 && ` (${finding.count} places)`,
        ". ",
        h("em", {}, finding.remedy),
      ),
      h("small", {}, `${placeText(finding)} ${finding.code}`),
    ),
  );
}
