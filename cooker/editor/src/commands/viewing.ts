// The commands that look at a level and try it out.
import * as icons from "lucide";
import type { Editor } from "../editor.js";
import { NOTHING } from "../model/shape.js";
import { showReach, showWaypoints } from "../overlays.js";
import { ProbeTool } from "../tools/probe.js";
import { FlyTool, PlayTool } from "../tools/steering.js";
import { allFindings, goToFinding } from "../ui/findings.js";
import type { Viewpoint } from "../view/camera.js";
import type { Overlay } from "../view/options.js";
import type { ProbeKind } from "../worker/probe.js";
import { type Command, group } from "./command.js";

const after = <Item>(items: Item[], index: number): Item => items[(index + 1) % items.length];

function testing(editor: Editor): Command[] {
  const { session } = editor;
  const isEnabled = () => session.cooked !== undefined;
  const probe = (id: ProbeKind, label: string, title: string, keys: string, icon: icons.IconNode) => ({
    ...{ id, label, title, keys, icon, isEnabled, isActive: () => editor.tool.id === id },
    run: () => editor.use(editor.tool.id === id ? undefined : new ProbeTool(editor, id)),
  });
  const toggleGates = () => {
    const opens = session.openGates.includes(false);
    session.openGates.forEach((_, gate) => session.setGate(gate, opens));
  };
  const nextAgent = () => {
    editor.traveller = after(
      editor.travellers,
      editor.travellers.findIndex(({ name }) => name === editor.traveller?.name),
    );
    editor.say(`The agent is ${editor.traveller.name}.`);
  };
  const nextFinding = () => {
    const findings = allFindings(editor);
    goToFinding(
      editor,
      after(
        findings,
        findings.findIndex((each) => each === editor.finding),
      ),
    );
  };
  return [
    ...group("Test", {}, [
      probe("ray", "Ray", "Cast a ray", "Shift+R", icons.MoveUpRight),
      probe("sweep", "Sweep", "Sweep the agent's shape", "Shift+W", icons.CircleArrowRight),
      probe("path", "Path", "Find the agent's path, or prove a platformer's", "Shift+P", icons.Route),
      {
        ...{ id: "play", label: "Play", title: "Play the level as the agent", keys: "P", icon: icons.Play, isEnabled },
        isActive: () => editor.tool.id === "play",
        run: () =>
          editor.use(
            editor.tool.id === "play" ? undefined : editor.traveller && new PlayTool(editor, editor.traveller),
          ),
      },
    ]),
    ...group("Try", {}, [
      { id: "agent", label: "Next agent", title: "Take the next agent", keys: "Shift+A", isEnabled, run: nextAgent },
      {
        id: "gates",
        label: "Toggle all",
        title: "Open or close all the gates",
        keys: "Shift+N",
        isEnabled,
        run: toggleGates,
      },
      {
        ...{ id: "replay", label: "Replay", title: "Replay a platformer's proof", keys: "Shift+B", icon: icons.Repeat },
        isEnabled: () => editor.tool instanceof ProbeTool && editor.tool.canReplay,
        isActive: () => editor.tool instanceof ProbeTool && editor.tool.isReplaying,
        run: () => (editor.tool as ProbeTool).replay(),
      },
      {
        ...{ id: "finding", label: "Next", title: "Go to the next finding", keys: "F8", run: nextFinding },
        isEnabled: () => allFindings(editor).length > 0,
      },
    ]),
  ];
}

function looking(editor: Editor): Command[] {
  const { session, viewport } = editor;
  const { camera } = viewport;
  const isDeep = () => !camera.isFlat;
  const view = (id: Viewpoint, label: string, keys: string) => ({
    ...{ label, keys, title: `${label} view`, isOffered: isDeep, isActive: () => camera.viewpoint === id },
    id: `view-${id}`,
    run: () => camera.look(id),
  });
  const back = () => {
    editor.question = editor.finding = undefined;
    return editor.tool.id === "select" ? session.select(NOTHING) : editor.use();
  };
  return [
    ...group("View", {}, [
      view("perspective", "3D", "0"),
      view("top", "Top", "7"),
      view("front", "Front", "8"),
      view("side", "Side", "9"),
      {
        ...{ id: "frame", label: "Frame", title: "Frame the selection, or the whole level", keys: "F" },
        run: () => editor.frame(session.shape.pointsOf(session.selection)),
      },
      {
        ...{ id: "fly", label: "Fly", title: "Fly the camera", keys: "Shift+F", isOffered: isDeep },
        isActive: () => editor.tool.id === "fly",
        run: () => editor.use(editor.tool.id === "fly" ? undefined : new FlyTool(editor)),
      },
    ]),
    ...group("Camera", {}, [
      { id: "zoom-in", label: "Zoom in", title: "Zoom in", keys: "+ =", run: () => camera.zoom(0.8) },
      { id: "zoom-out", label: "Zoom out", title: "Zoom out", keys: "-", run: () => camera.zoom(1.25) },
      { id: "back", label: "Cancel", title: "Put the tool away, or select nothing", keys: "Escape", run: back },
    ]),
  ];
}

function showing(editor: Editor): Command[] {
  const { session, options, viewport } = editor;
  const { camera } = viewport;
  const isFlat = () => camera.isFlat;
  const isDeep = () => !camera.isFlat;
  const cut = (by: number) => () => {
    const heights = viewport.extent.map((point) => camera.up.dot(point)).sort((a, b) => b - a);
    const top = heights[0];
    const step = Math.max(
      options.grid,
      Math.ceil((top - heights[heights.length - 1]) / 24 / options.grid) * options.grid,
    );
    const ceiling = Math.min(options.ceiling, top - 0.01 * camera.unit) + by * step;
    options.ceiling = ceiling >= top - step / 2 ? Infinity : ceiling;
    editor.say(options.ceiling === Infinity ? "Nothing is cut off." : `Walls above ${ceiling.toFixed(1)} are cut off.`);
  };
  const overlay = (id: Overlay, label: string, title: string, keys: string, isOffered = () => true) => ({
    ...{ id, label, title, keys, isOffered, isActive: () => options.shows[id] },
    run() {
      options.shows[id] = !options.shows[id];
      return id === "reach" ? showReach(editor) : id === "waypoints" && showWaypoints(editor);
    },
  });
  const toggle = (id: "snaps" | "keepsJoined", label: string, title: string, keys: string) => ({
    ...{ id, label, title, keys, isActive: () => options[id], run: () => (options[id] = !options[id]) },
  });
  const regrid = (factor: number) => () => (options.grid = Math.min(Math.max(options.grid * factor, 1 / 16), 1024));
  return [
    ...group("Show", {}, [
      {
        id: "cut-lower",
        label: "Lower cut",
        title: "Cut off the upper floors",
        keys: ",",
        isOffered: isDeep,
        run: cut(-1),
      },
      {
        id: "cut-higher",
        label: "Raise cut",
        title: "Bring the upper floors back",
        keys: ".",
        isOffered: isDeep,
        run: cut(1),
      },
      overlay("cutaway", "Cutaway", "Cut away the near walls and the outside", "X", isDeep),
      overlay("edges", "Edges", "Show the edges of cubs", "Z", () => session.isEditable),
      overlay("art", "Art", "Show the tile art", "Alt+A", isFlat),
      overlay("solids", "Solids", "Show what is solid", "Alt+B", isFlat),
      overlay("cells", "Cells", "Show the cells", "Alt+C", isFlat),
      overlay("objects", "Objects", "Show the objects", "Alt+O"),
      overlay("waypoints", "Waypoints", "Show the waypoints", "Alt+W"),
      overlay("reach", "Reach", "Show where the agent can get to from the spawn", "Alt+R"),
    ]),
    ...group("Grid", { isOffered: () => session.isEditable }, [
      { id: "finer", label: "Finer", title: "Halve the grid", keys: "[", run: regrid(0.5) },
      { id: "coarser", label: "Coarser", title: "Double the grid", keys: "]", run: regrid(2) },
      toggle("snaps", "Snap", "Snap to the grid", "Q"),
      toggle("keepsJoined", "Joined", "Keep neighbours joined to what moves", "Shift+J"),
    ]),
  ];
}

export const viewingCommands = (editor: Editor): Command[] => [
  ...testing(editor),
  ...looking(editor),
  ...showing(editor),
];
