// The panel that describes whatever is selected, clicked or being tried.
import type { Ruling } from "cubby";
import type { Commands } from "../commands/commands.js";
import type { Editor } from "../editor.js";
import type { Files } from "../files.js";
import { pointOf } from "../model/edit.js";
import { ProbeTool } from "../tools/probe.js";
import { PlayTool } from "../tools/steering.js";
import { colorOfMaterial } from "../view/colors.js";
import type { Explanation } from "../worker/explain.js";
import { type Child, h } from "./dom.js";
import { control, row, section } from "./fields.js";
import { renderSelection } from "./selection.js";

const MOST_GATES = 100;

function gateRow({ session }: Editor, gate: number): Child {
  const { name, needs } = session.cooked?.scene.gates[gate] ?? {};
  const tick = h("input", { id: `gate-${gate}`, type: "checkbox", defaultChecked: session.openGates[gate] });
  tick.onchange = () => session.setGate(gate, tick.checked);
  return (
    name !== undefined &&
    h("label", { className: "gate" }, tick, h("span", {}, name), needs && h("small", {}, `needs ${needs}`))
  );
}

function gates(editor: Editor, commands: Commands): Child {
  const shown = editor.session.openGates.slice(0, MOST_GATES);
  const more =
    editor.session.openGates.length > MOST_GATES && h("p", { className: "quiet" }, "Click any other gate in the view.");
  const title = ["Open gates", commands.button(commands.get("gates"))];
  return (
    shown.length > 0 &&
    section(
      title,
      shown.map((_, gate) => gateRow(editor, gate)),
      more,
    )
  );
}

function agent(editor: Editor, commands: Commands): Child {
  const { traveller, travellers, reach } = editor;
  if (traveller === undefined) {
    return undefined;
  }
  const options = travellers.map(({ name }) => h("option", { defaultSelected: name === traveller.name }, name));
  const choice = h("select", { id: "agent", ariaLabel: "Agent" }, options);
  choice.onchange = () => (editor.traveller = travellers[choice.selectedIndex]);
  const size = (key: "radius" | "height" | "stepHeight", label: string) => {
    const resize = (value: unknown) =>
      (editor.traveller = {
        ...traveller,
        character: { ...traveller.character, [key]: Math.max(Number(value) || 0, 0) },
      });
    return row(
      label,
      control(`agent-${key}`, { key: label, kind: "number" }, Number(traveller.character[key].toFixed(4)), resize),
    );
  };
  const counts =
    reach &&
    `Green is reached from the spawn: ${reach.reached.length / 3} places. Red is cut off: ${reach.cutOff.length / 3}.`;
  return section(
    ["Agent", commands.button(commands.get("agent"))],
    row("agent", choice),
    !traveller.platformer && size("radius", "radius"),
    traveller.character.kind !== 0 && [size("height", "height"), size("stepHeight", "step")],
    reach && h("p", { id: "reach", className: "quiet" }, reach.remark || counts),
  );
}

function probe(tool: ProbeTool, commands: Commands): Child {
  const end = (index: number) => {
    const set = (value: unknown) => {
      tool.ends[index].fromArray([value ?? [0, 0, 0]].flat().map((each) => Number(each) || 0));
      tool.ask();
    };
    const shown = pointOf(tool.ends[index]).map((each) => Number(each.toFixed(2)));
    return row("AB"[index], control(`end-${"ab"[index]}`, { key: "AB"[index], kind: "point" }, shown, set));
  };
  return section(
    [commands.get(tool.id).label, tool.canReplay && commands.button(commands.get("replay"))],
    h("p", { id: "answer", className: tool.answer?.arrives ? "good" : "bad" }, tool.answer?.text ?? "…"),
    [end(0), end(1)],
  );
}

function ruling(editor: Editor, files: Files, { outcome, reason, change, line }: Ruling): Child {
  const opposite = change.includes('"make": "empty"') ? "empty" : "solid";
  const copy = () =>
    editor.attempt(() => navigator.clipboard.writeText(change).then(() => editor.say("The rule is copied.")));
  return [
    h("p", { className: "ruling" }, h("b", {}, outcome), `: ${reason}`, line > 0 && `, at line ${line} of cubby.json`),
    change && [
      h("p", { className: "quiet" }, `To make it ${opposite}, add to the rules of cubby.json:`),
      h("code", {}, change),
      h(
        "div",
        { className: "actions" },
        h("button", { onclick: () => editor.attempt(() => files.addRule(change)) }, "Add this rule"),
        h("button", { onclick: copy }, "Copy"),
      ),
    ],
  ];
}

function card(editor: Editor, files: Files, { title, facts, ruling: decided, gate }: Explanation): Child {
  return section(
    title,
    facts.map(([name, value]) => value && row(name, h("output", {}, value))),
    gate !== undefined && gateRow(editor, gate),
    decided && ruling(editor, files, decided),
  );
}

function overview({ session, viewport }: Editor): Child {
  const scene = session.cooked?.scene;
  if (scene === undefined) {
    return undefined;
  }
  const counts = { cubs: session.shape.cubCount, cells: scene.cellCount, objects: scene.objects.length };
  const swatches = scene.materials.map((material) => {
    const swatch = h("i", {});
    swatch.style.background = colorOfMaterial(material, viewport.camera.isFlat);
    return h("span", {}, swatch, material.name);
  });
  const sizes = Object.entries(counts).flatMap(([name, count]) =>
    count > 0 ? `${count.toLocaleString("en")} ${name}` : [],
  );
  return section("Level", h("p", {}, sizes.join(" · ")), h("div", { className: "legend" }, swatches));
}

export function renderInspector(editor: Editor, commands: Commands, files: Files): Child {
  const { tool, session, question, explanations } = editor;
  if (tool instanceof PlayTool) {
    const place = Object.values(tool.moment?.position ?? {}).map((each) => each.toFixed(1));
    return [
      section("Playing", row("position", h("output", { id: "position" }, place.join(", ")))),
      gates(editor, commands),
    ];
  }
  if (tool instanceof ProbeTool) {
    return [probe(tool, commands), agent(editor, commands), gates(editor, commands)];
  }
  if (session.selection.parts.length > 0) {
    return renderSelection(editor);
  }
  return question && explanations.length > 0
    ? explanations.map((each) => card(editor, files, each))
    : [overview(editor), agent(editor, commands), gates(editor, commands)];
}
