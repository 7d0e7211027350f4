// Puts the editor together.
import { buildingCommands } from "./commands/building.js";
import { Commands } from "./commands/commands.js";
import { filingCommands } from "./commands/filing.js";
import { viewingCommands } from "./commands/viewing.js";
import { Editor } from "./editor.js";
import { Files } from "./files.js";
import { keepOverlays } from "./overlays.js";
import { Gizmo } from "./tools/gizmo.js";
import { listenToPointer } from "./tools/pointing.js";
import { h } from "./ui/dom.js";
import { Frame } from "./ui/frame.js";

async function start(): Promise<void> {
  const view = document.getElementById("view") as HTMLElement;
  const editor = new Editor(view);
  const { session, viewport } = editor;
  const files = new Files(editor);
  const commands = new Commands(editor);
  commands.all.push(...filingCommands(editor, files), ...buildingCommands(editor), ...viewingCommands(editor));
  const frame = new Frame(editor, commands, files);
  keepOverlays(editor, new Gizmo(editor, view.querySelector("svg") as SVGElement));
  listenToPointer(editor);
  frame.showsWelcome = !(await files.start());
  editor.changed();
  view.focus();

  // For scripts that drive the page: where a point is in the view, and whether all that is shown is up to date.
  const isWorking = () => session.isOutlining || session.isCooking || session.live.isBusy || session.slow.isBusy;
  const isSettled = () => !isWorking() && !commands.isWaiting && viewport.isCurrent && frame.isCurrent;
  Object.assign(window, { cubby: { editor, commands, isSettled } });
}

start().catch((error: Error) => {
  const needs = "The editor needs a browser of 2024 or later, with WebGL 2 switched on.";
  document.body.replaceChildren(h("p", { className: "notice error" }, `${needs} ${error.message}`));
});
