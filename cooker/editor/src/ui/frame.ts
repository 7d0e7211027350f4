// The page round the view: its bars, its notices, and when each panel is made again.
import { CircleQuestionMark, Search } from "lucide";
import { group } from "../commands/command.js";
import type { Commands } from "../commands/commands.js";
import type { Editor } from "../editor.js";
import type { Files } from "../files.js";
import { isEmptyLevel } from "../model/document.js";
import { ProbeTool } from "../tools/probe.js";
import { PlayTool } from "../tools/steering.js";
import { type Child, h, Panel } from "./dom.js";
import { allFindings, goToFinding, placeText, renderFindings } from "./findings.js";
import { renderInspector } from "./inspector.js";
import { SourceView } from "./source.js";
import { renderSteps } from "./steps.js";

const TOOL_GROUPS = ["Select", "Stamp", "Shape", "Mark", "Place", "Test"];
const MOST_WANTED = 6;

const byId = (id: string) => document.getElementById(id) as HTMLElement;
const cluster = (label: string, ...content: Child[]) =>
  h("div", { className: "cluster", role: "group", ariaLabel: label }, content);

export class Frame {
  showsWelcome = false;
  private readonly source: SourceView;
  private readonly panels: Panel[];

  constructor(
    private readonly editor: Editor,
    private readonly commands: Commands,
    private readonly files: Files,
  ) {
    const { session } = editor;
    this.source = new SourceView(editor, byId("source") as HTMLTextAreaElement);
    this.addCommands();
    editor.showLine = (line, column) => this.source.goTo(line, column);
    const tried = ({ tool } = editor) =>
      tool instanceof ProbeTool ? [tool.answer, tool.isReplaying] : [tool instanceof PlayTool && tool.moment];
    const inspected = () =>
      session.selection.parts.length > 0 && editor.tool.id === "select"
        ? [session.selection, session.selection.kind === "object" && session.text]
        : [
            ...[session.selection, session.cooked, session.openGates, editor.tool, ...tried()],
            ...[editor.traveller, editor.question, editor.explanations, editor.reach],
          ];
    this.panels = [
      new Panel(
        byId("top"),
        () => this.top(),
        () => [commands.state, document.title, files.levels],
      ),
      new Panel(
        byId("tools"),
        () => this.tools(),
        () => [commands.state],
      ),
      new Panel(
        byId("views"),
        () => this.views(),
        () => [commands.state, editor.options.grid],
      ),
      new Panel(byId("notices"), () => this.notices()),
      new Panel(byId("verdict"), () => this.verdict()),
      new Panel(byId("tabs"), () => commands.buttons("Tabs")),
      new Panel(byId("status"), () => this.status()),
      new Panel(byId("inspector"), () => renderInspector(editor, commands, files), inspected),
      new Panel(
        byId("steps"),
        () => renderSteps(editor),
        () => [session.text, session.step, session.errors[0]],
      ),
      new Panel(
        byId("findings"),
        () => renderFindings(editor),
        () => [allFindings(editor), editor.finding],
      ),
    ];
    editor.onChange(() => this.refresh());
    session.on(["level", "text"], () => (this.showsWelcome = false));
  }

  get isCurrent(): boolean {
    return this.panels.every((panel) => panel.isCurrent);
  }

  private addCommands(): void {
    const { commands, source, editor } = this;
    const tab = (id: string, label: string, title: string, keys: string, isSource: boolean) => ({
      ...{
        id,
        label,
        title,
        keys,
        isActive: () => source.isShown === isSource,
        run: () => (source.isShown = isSource),
      },
    });
    commands.all.push(
      ...group("Help", {}, [
        {
          id: "search",
          label: "Actions",
          title: "Search the actions",
          keys: "Ctrl+K /",
          icon: Search,
          run: () => commands.search(),
        },
        {
          ...{ id: "help", label: "Help", title: "How to begin", keys: "?", icon: CircleQuestionMark },
          run: () => (this.showsWelcome = !this.showsWelcome),
        },
      ]),
      ...group("Tabs", { isOffered: () => editor.session.isEditable }, [
        tab("steps", "Steps", "Show the building steps", "5", false),
        tab("source", "Source", "Show the source text", "6", true),
      ]),
    );
  }

  private refresh(): void {
    const { path, workspace, isEditable } = this.editor.session;
    document.title = `${workspace.unsaved.length > 0 ? "• " : ""}${path} – Cubby`;
    document.body.classList.toggle("viewing", !isEditable);
    byId("view").classList.toggle("aiming", this.editor.tool.id !== "select");
    byId("steps").hidden = this.source.isShown;
    this.panels.forEach((panel) => panel.refresh());
  }

  private top(): Child {
    const { commands } = this;
    const { path, workspace } = this.editor.session;
    const level = this.files.levels.length > 1 ? commands.button(commands.get("levels"), path) : h("span", {}, path);
    return [
      h("h1", {}, "Cubby"),
      cluster("File", commands.buttons("File")),
      cluster("History", commands.buttons("History")),
      h(
        "div",
        { id: "level", title: path },
        level,
        workspace.unsaved.length > 0 && h("b", { id: "unsaved" }, "unsaved"),
      ),
      cluster("Export", commands.buttons("Export")),
      cluster("Help", commands.buttons("Help")),
    ];
  }

  private tools(): Child {
    return [...TOOL_GROUPS, "Show"].map((name) => {
      const buttons = this.commands.buttons(name);
      return buttons.length > 0 && h("section", { className: name.toLowerCase() }, h("h2", {}, name), buttons);
    });
  }

  private views(): Child {
    const { commands, editor } = this;
    const [finer, coarser, ...toggles] = commands.buttons("Grid");
    return [
      cluster("View", commands.buttons("View")),
      finer && cluster("Grid", h("output", { id: "grid" }, `Grid ${editor.options.grid}`), finer, coarser, toggles),
    ];
  }

  private welcome(): Child {
    const { commands } = this;
    const key = (text: string) => h("kbd", {}, text);
    return h(
      "aside",
      { id: "welcome" },
      h("h2", {}, "How to begin"),
      h("p", {}, "Right-drag to orbit, and scroll to zoom. A level is air dug out of rock."),
      h(
        "p",
        {},
        "Press ",
        key("2"),
        ", click a wall, and drag its orange knob to dig a tunnel. ",
        key("B"),
        " drags out a room.",
      ),
      h("p", {}, key("P"), " plays the level. Drop your own maps or a folder here to see them."),
      h(
        "div",
        { className: "actions" },
        ["new", "samples"].map((id) => Object.assign(commands.button(commands.get(id)), { id: `begin-${id}` })),
        Object.assign(commands.button(commands.get("help"), "Close"), { id: "begin-close" }),
      ),
    );
  }

  /** A panel that looks the same keeps its old elements, so these buttons look up what they act on when pressed. */
  private notices(): Child {
    const { editor, files, commands } = this;
    const { session } = editor;
    const { wanted } = files;
    const error = session.errors.find(({ severity }) => severity === "error");
    const notice = (id: string, className: string, text: string, ...actions: Child[]) =>
      h("div", { id, className: `notice ${className}`, role: "alert" }, h("span", {}, text), actions);
    const action = (label: string, run: () => unknown) => h("button", { onclick: () => editor.attempt(run) }, label);
    const names = wanted.slice(0, MOST_WANTED).join(", ") + (wanted.length > MOST_WANTED ? " and more" : "");
    const kept = session.cooked ? " The last good level is shown." : "";
    return [
      wanted.length > 0 &&
        notice(
          "wanted",
          "warning",
          `This level needs ${names}. Drop ${wanted.length > 1 ? "them" : "it"} here, or open the whole folder.`,
          action("Locate…", () => commands.get("open").run()),
        ),
      [...session.workspace.conflicts].map((path) =>
        notice(
          "conflict",
          "warning",
          `${path} has changed on disk, and so has your copy.`,
          action("Load the one on disk", () => files.reload(path)),
        ),
      ),
      error &&
        notice(
          "failure",
          "error",
          `${[placeText(error), error.message].filter(Boolean).join(": ")}. ${error.remedy}${kept}`,
          session.isEditable && action("Show", () => goToFinding(editor, session.errors[0])),
        ),
      editor.notice && notice("notice", "", editor.notice),
      session.isCooking && !session.cooked && !error && notice("cooking", "", `Cooking ${session.path}…`),
      isEmptyLevel(session.text ?? "") &&
        notice("empty", "", "All is rock so far. Press B, and drag on the grid to dig a room."),
      this.showsWelcome && this.welcome(),
    ];
  }

  private verdict(): Child {
    const { session } = this.editor;
    const count = allFindings(this.editor).length;
    const summary = session.isChecking ? "Checking…" : session.errors.length > 0 ? "" : session.summary;
    return [
      h(
        "h2",
        {},
        count === 0 ? (session.isChecking ? "Findings" : "No findings") : `${count} finding${count > 1 ? "s" : ""}`,
      ),
      h("span", { id: "summary", title: summary }, summary),
      count > 0 && this.commands.button(this.commands.get("finding")),
    ];
  }

  private status(): Child {
    const { session, tool } = this.editor;
    const { cooked, cookMilliseconds, isCooking, errors } = session;
    const time = isCooking
      ? "Cooking…"
      : errors.length > 0
        ? "Does not cook"
        : `Cooked in ${Math.round(cookMilliseconds)} ms`;
    return [
      h("span", { id: "hint", title: tool.hint }, tool.hint),
      (cooked || isCooking) && h("span", { id: "time" }, time),
      cooked &&
        errors.length === 0 &&
        h("code", { id: "hash", title: "The content hash, as cubby info prints it" }, cooked.hash),
    ];
  }
}
