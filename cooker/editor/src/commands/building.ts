// The commands that change a level.
import * as icons from "lucide";
import type { Vector3 } from "three";
import type { Editor } from "../editor.js";
import { bridge, surround } from "../model/build.js";
import { freshName } from "../model/document.js";
import { Refusal } from "../model/edit.js";
import type { JsonObject } from "../model/json-text.js";
import { mark } from "../model/marks.js";
import { deleteSelection } from "../model/revise.js";
import { type PartKind, part, type Selection } from "../model/shape.js";
import { move } from "../model/transform.js";
import { beginMotion, joiningOf, type MotionKind } from "../tools/motions.js";
import { PlaceTool } from "../tools/place.js";
import { StampTool } from "../tools/stamp.js";
import { chooseFrom } from "../ui/dialogs.js";
import { axisVector, nearestAxis } from "../view/camera.js";
import { drawnCubs } from "../view/cubs.js";
import type { GizmoKind } from "../view/options.js";
import { type Command, group } from "./command.js";

const USUAL_MATERIALS = ["wall", "metal", "stone", "wood", "glass"];

function selecting(editor: Editor): Command[] {
  const { session, options } = editor;
  const cubsOf = ({ kind, parts }: Selection) =>
    kind === "object" ? [] : [...new Set(parts.map(({ index }) => index))];
  const mode = (id: PartKind, label: string, keys: string, icon: icons.IconNode) => ({
    ...{ id, label, keys, icon, title: `Select ${label.toLowerCase()}` },
    isActive: () => options.mode === id,
    run() {
      options.mode = id;
      editor.use();
      session.select({ kind: id, parts: id === "cub" ? cubsOf(session.selection).map((cub) => part(cub)) : [] });
    },
  });
  const all = () =>
    session.select(session.shape.select(options.mode, session.shape.partsOf(options.mode, drawnCubs(session.shape))));
  const grow = () => {
    const { shape } = session;
    const { kind, parts } = editor.selected();
    const grown = (kind === "cub" || kind === "side" ? parts : []).flatMap(({ index, face }) => {
      const layerOf = (cub: number) =>
        kind === "side" && shape.gridOf(cub).isLattice ? shape.placeOf(cub)[face >> 1] : 0;
      const alike = shape.cubsOfGrid(shape.cub(index).grid).filter((cub) => layerOf(cub) === layerOf(index));
      return alike.filter((cub) => face < shape.cub(cub).faceCount).map((cub) => part(cub, face));
    });
    session.select(grown.length > 0 ? shape.select(kind, grown) : session.selection);
  };
  return group("Select", { isOffered: () => session.isEditable }, [
    mode("cub", "Cubs", "1", icons.Box),
    mode("side", "Sides", "2", icons.Square),
    mode("edge", "Edges", "3", icons.Slash),
    mode("vertex", "Vertices", "4", icons.CircleDot),
    { id: "all", label: "All", title: "Select everything", keys: "A Ctrl+A", icon: icons.SquareDashed, run: all },
    {
      id: "grow",
      label: "Whole",
      title: "Select the whole step, or its whole side",
      keys: "L",
      icon: icons.Expand,
      run: grow,
    },
  ]);
}

function shaping(editor: Editor): Command[] {
  const { session, options, viewport } = editor;
  const gizmo = (id: GizmoKind, label: string, keys: string, icon: icons.IconNode) => ({
    ...{ id, label, keys, icon, title: `${label} the selection, by the gizmo, the pointer or typed numbers` },
    isActive: () => options.gizmo === id,
    run(byKey?: boolean) {
      options.gizmo = id;
      return byKey && session.selection.parts.length > 0 ? beginMotion(editor, id) : editor.use();
    },
  });
  const motion = (id: MotionKind, label: string, title: string, keys: string, icon: icons.IconNode) => ({
    ...{ id, label, title, keys, icon, isActive: () => editor.tool.id === id, run: () => beginMotion(editor, id) },
  });
  const nudge = (label: string, keys: string, way: () => Vector3, sign: number) => ({
    ...{ id: `nudge-${label}`, label, keys, title: `Nudge the selection ${label} by one square` },
    run() {
      const axis = nearestAxis(way());
      const by = axisVector(axis, sign * Math.sign(way().getComponent(axis)) * options.grid);
      editor.apply((source) => move(source, editor.selected(), by, joiningOf(editor)));
    },
  });
  const { camera } = viewport;
  const isLevel = () => camera.viewpoint === "perspective" || camera.viewpoint === "top";
  const onward = () => (isLevel() ? camera.up.clone().cross(camera.right) : camera.up);
  const upward = () => (isLevel() ? camera.up : camera.forward);
  const isOffered = () => session.isEditable;
  return [
    ...group("Shape", { isOffered }, [
      gizmo("move", "Move", "G", icons.Move),
      gizmo("turn", "Turn", "R", icons.RotateCw),
      gizmo("scale", "Scale", "S", icons.Scaling),
      motion("extrude", "Extrude", "Extrude the selected sides into a tunnel", "E", icons.ArrowRightFromLine),
      {
        ...{ id: "bridge", label: "Bridge", title: "Bridge two selected sides", keys: "J", icon: icons.Spline },
        run: () => editor.apply((source) => bridge(source, editor.selected())),
      },
      motion("copy", "Copy", "Copy the selection", "D Ctrl+D", icons.Copy),
      motion("mirror", "Mirror", "Make a mirrored copy of the selected cubs", "I", icons.FlipHorizontal2),
      {
        ...{
          id: "delete",
          label: "Delete",
          title: "Delete the selection",
          keys: "Delete Backspace",
          icon: icons.Trash2,
        },
        run: () => editor.apply((source) => deleteSelection(source, editor.selected())),
      },
    ]),
    ...group("Nudge", { isOffered }, [
      nudge("left", "ArrowLeft", () => camera.right, -1),
      nudge("right", "ArrowRight", () => camera.right, 1),
      nudge("onward", "ArrowUp", onward, 1),
      nudge("back", "ArrowDown", onward, -1),
      nudge("up", "PageUp", upward, 1),
      nudge("down", "PageDown", upward, -1),
    ]),
  ];
}

function adding(editor: Editor): Command[] {
  const { session, options, viewport } = editor;
  const tool = (
    make: () => StampTool | PlaceTool,
    label: string,
    title: string,
    keys: string,
    icon: icons.IconNode,
  ) => {
    const { id } = make();
    return { id, label, title, keys, icon, isActive: () => editor.tool.id === id, run: () => editor.use(make()) };
  };
  const isOffered = () => session.isEditable;
  return [
    ...group("Stamp", { isOffered }, [
      tool(() => new StampTool(editor, "box"), "Box", "Stamp a box", "B", icons.Cuboid),
      tool(() => new StampTool(editor, "ring"), "Ring", "Stamp a ring", "O", icons.Torus),
      tool(() => new StampTool(editor, "cylinder"), "Cylinder", "Stamp a cylinder", "C", icons.Cylinder),
      tool(() => new StampTool(editor, "stairs"), "Stairs", "Stamp stairs", "T", icons.ChartNoAxesColumnIncreasing),
      tool(() => new StampTool(editor, "rock"), "Rock", "Stamp a rock, or as air a cave", "K", icons.Mountain),
      {
        ...{
          id: "as-solid",
          label: "As solid",
          title: "Stamp as solid, and not as air",
          keys: "V",
          icon: icons.PaintBucket,
        },
        isActive: () => options.stampsSolid,
        run: () => (options.stampsSolid = !options.stampsSolid),
      },
      {
        ...{ id: "outside", label: "Outside", keys: "U", icon: icons.Globe },
        title: "Add an outside, or open the selected sides on to it",
        run: () => editor.apply((source) => surround(source, session.selection, viewport.camera.unit)),
      },
    ]),
    ...group("Place", { isOffered }, [
      tool(() => new PlaceTool(editor, "spawn"), "Spawn", "Place a spawn", "Shift+S", icons.PersonStanding),
      tool(() => new PlaceTool(editor, "goal"), "Goal", "Place a goal", "Shift+G", icons.Flag),
      tool(() => new PlaceTool(editor, "key"), "Key", "Place a key", "Shift+K", icons.KeyRound),
      tool(() => new PlaceTool(editor, "link"), "Link", "Place a link, such as a lift", "Shift+L", icons.Link),
      tool(() => new PlaceTool(editor, "object"), "Object", "Place any other object", "Shift+O", icons.MapPin),
    ]),
  ];
}

function marking(editor: Editor): Command[] {
  const { session } = editor;
  const need = (kind: PartKind) => {
    if (editor.selected().kind !== kind) {
      throw new Refusal(
        kind === "side" ? "Select sides (press 2) for this mark." : "Select cubs (press 1) for this mark.",
      );
    }
    return session.selection.parts;
  };
  const apply = (marks: () => JsonObject) => () => editor.apply((source) => mark(source, editor.selected(), marks()));
  const sidesAre = (key: "wall" | "sky" | "gate") => need("side").every((side) => session.shape.marksOf(side)[key]);
  const cubsAre = (key: "solid" | "material") => need("cub").every(({ index }) => session.shape.cub(index)[key]);
  const gate = () => (sidesAre("gate") ? { gate: false } : { gate: freshName(session.text ?? "", "door") });
  const material = async () => {
    const key = editor.selected().kind === "cub" ? "walls" : "material";
    const known = session.cooked?.scene.materials.filter(({ solid }) => solid).map(({ name }) => name) ?? [];
    const names = [...new Set([...known, ...USUAL_MATERIALS])];
    const name = await chooseFrom("Choose a material, or name a new one", names, (label) => ({ label }), String);
    return name && apply(() => ({ [key]: name }))();
  };
  const entry = (label: string, title: string, keys: string, icon: icons.IconNode, run: () => unknown) => ({
    ...{ id: label.toLowerCase(), label, title, keys, icon, run },
  });
  return group("Mark", { isOffered: () => session.isEditable }, [
    entry("Material", "Mark the material of walls", "M", icons.Palette, material),
    entry(
      "Wall",
      "Mark sides as thin walls, or unmark them",
      "W",
      icons.BrickWall,
      apply(() => ({ wall: !sidesAre("wall") })),
    ),
    entry(
      "Sky",
      "Mark sides as sky, or unmark them",
      "Y",
      icons.Cloud,
      apply(() => ({ sky: !sidesAre("sky") })),
    ),
    entry("Gate", "Mark sides as a gate, or unmark them", "N", icons.DoorClosed, apply(gate)),
    entry(
      "Water",
      "Fill cubs with water, or drain them",
      "H",
      icons.Droplet,
      apply(() => ({ material: !cubsAre("material") && "water" })),
    ),
    entry(
      "Solid",
      "Make cubs solid, or air again",
      "Shift+V",
      icons.Package,
      apply(() => ({ solid: !cubsAre("solid") })),
    ),
  ]);
}

export function buildingCommands(editor: Editor): Command[] {
  const added = adding(editor);
  const isStamp = (command: Command) => command.group === "Stamp";
  return [
    ...selecting(editor),
    ...added.filter(isStamp),
    ...shaping(editor),
    ...marking(editor),
    ...added.filter((each) => !isStamp(each)),
  ];
}
