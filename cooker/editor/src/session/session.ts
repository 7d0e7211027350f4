// The level that is open: its text, what the workers have made of that, and what is selected in it.
import { Vector3 } from "three";
import { isEmptyLevel } from "../model/document.js";
import { type Change, Refusal, type Source } from "../model/edit.js";
import { History, type Revert } from "../model/history.js";
import { EMPTY_OUTLINE, type PackedOutline } from "../model/outline.js";
import { NOTHING, type Selection, Shape } from "../model/shape.js";
import type { Context } from "../worker/context.js";
import type { Cooked } from "../worker/cooking.js";
import { failure, type Finding } from "../worker/findings.js";
import { Lane } from "./lane.js";
import { Workspace } from "./workspace.js";

/** A check cooks the level again, so it waits for a pause in the editing. */
const CHECK_DELAY_MILLISECONDS = 250;
const NO_BLOB = new Uint8Array();

export type Topic = "level" | "text" | "shape" | "scene" | "selection" | "findings" | "gates" | "files" | "status";

export class Session {
  workspace = new Workspace({ files: [] });
  path = "";
  history = new History();
  /** Of the last text that could be built, and that could be cooked. They stay in view while a later one fails. */
  shape = new Shape(EMPTY_OUTLINE);
  cooked?: Cooked;
  selection: Selection = NOTHING;
  /** The step that is shown with its fields. */
  step?: number;
  /** Why the text cannot be cooked, if it cannot. */
  errors: Finding[] = [];
  findings: Finding[] = [];
  summary = "";
  inputs: string[] = [];
  missing: string[] = [];
  openGates: boolean[] = [];
  cookMilliseconds = 0;

  /** Quick answers, cooks, checks, and whatever else is slow, each have a worker, so that none waits for another. */
  readonly live = new Lane(() => this.context());
  readonly slow = new Lane(() => this.context());
  private readonly cooker = new Lane(() => this.context());
  private readonly checker = new Lane(() => this.context());

  /** An action that is still being dragged or typed. It is shown, and is not yet part of the text. */
  private draft?: Change;
  private texts: Record<string, string> = {};
  private shapeText?: string;
  private revision = 0;
  private readonly answered = { outline: 0, cook: 0, check: 0 };
  private checkTimer = 0;
  private readonly gateChoices = new Map<string, boolean>();
  private readonly listeners: [Topic[], () => void][] = [];

  on(topics: Topic[], listener: () => void): void {
    this.listeners.push([topics, listener]);
  }

  announce(...changed: Topic[]): void {
    this.listeners.forEach(([topics, listener]) => topics.some((topic) => changed.includes(topic)) && listener());
  }

  private context(): Context {
    const blob = this.cooked?.wholeBlob ?? NO_BLOB;
    return { files: this.workspace.files, texts: this.texts, path: this.path, blob, open: this.openGates };
  }

  /** Only a .cubs.json file is edited here. */
  get text(): string | undefined {
    return this.workspace.documents.get(this.path)?.text;
  }

  get isEditable(): boolean {
    return this.text !== undefined;
  }

  get isOutlining(): boolean {
    return this.answered.outline < this.revision;
  }

  get isCooking(): boolean {
    return this.answered.cook < this.revision;
  }

  get isChecking(): boolean {
    return this.answered.check < this.revision;
  }

  get up(): Vector3 {
    return new Vector3().copy(this.cooked?.scene.up ?? this.shape.outline.up);
  }

  /** What an action starts from. */
  source(): Source {
    if (this.text === undefined || this.text !== this.shapeText) {
      throw new Refusal(this.isOutlining ? "The level is still being built." : "Undo or mend the failed edit first.");
    }
    return { text: this.text, shape: this.shape };
  }

  async open(workspace: Workspace, path: string): Promise<void> {
    const blob = workspace.files.blobs.get(path);
    const mayBeCubs = /\.json$/i.test(path) && blob && /"format"\s*:\s*"cubs"/.test(await blob.text().catch(() => ""));
    if (mayBeCubs || /\.cubs\.json$/i.test(path)) {
      await workspace.edit(path);
    }
    [this.live, this.slow, this.cooker, this.checker].forEach((lane) => lane.cancel());
    Object.assign(this, {
      workspace,
      path,
      shape: new Shape(EMPTY_OUTLINE),
      selection: NOTHING,
      history: new History(),
    });
    this.cooked = this.step = this.draft = this.shapeText = undefined;
    this.errors = this.findings = [];
    this.inputs = this.missing = [];
    this.summary = "";
    this.gateChoices.clear();
    this.rebuild();
    this.announce("level", "text", "shape", "scene", "selection", "findings", "files");
  }

  select(selection: Selection, step?: number): void {
    const built = selection.kind === "object" ? [] : selection.parts.map(({ index }) => this.shape.gridOf(index).step);
    this.selection = selection;
    this.step = step ?? (built.length > 0 && built.every((each) => each === built[0]) ? built[0] : undefined);
    this.announce("selection");
  }

  /** To end a preview, give it the text as it is. */
  preview(change: Change): void {
    const isShown = change.text === (this.draft?.text ?? this.text);
    this.draft = change.text === this.text ? undefined : change;
    if (!isShown) {
      this.rebuild(change.select);
    }
  }

  commit(change: Change, path = this.path): void {
    const document = this.workspace.documents.get(path);
    if (document === undefined || change.text === document.text) {
      this.preview({ ...change, text: this.text ?? "" });
      return;
    }
    const isShown = change.text === this.draft?.text;
    this.history.record(path, change.label, document.text, change.text);
    document.text = change.text;
    this.step = change.step;
    this.draft = undefined;
    if (!isShown) {
      this.rebuild(change.select);
    } else if (!this.isCooking) {
      this.checkSoon();
    }
    this.announce("text");
  }

  /** Takes what history.undo() or redo() gave. */
  revert(revert: Revert | undefined): void {
    const document = revert && this.workspace.documents.get(revert.path);
    if (revert && document) {
      document.text = revert.apply(document.text);
      this.rebuild();
      this.announce("text");
    }
  }

  setGate(gate: number, isOpen: boolean): void {
    this.gateChoices.set(this.cooked?.scene.gates[gate].name ?? "", isOpen);
    this.openGates = this.openGates.with(gate, isOpen);
    this.announce("gates");
  }

  /** Has the workers read the level again, as it now is. */
  rebuild(select?: Change["select"]): void {
    const revision = ++this.revision;
    const text = this.draft?.text ?? this.text;
    const edited = [...this.workspace.documents].map(([path, each]) => [path, path === this.path ? text : each.text]);
    this.texts = Object.fromEntries(edited);
    clearTimeout(this.checkTimer);
    if (text !== undefined && isEmptyLevel(text)) {
      this.showEmptyLevel(text);
    } else {
      void this.outline(revision, text, select);
      void this.cook(revision);
    }
    this.announce("status");
  }

  private showEmptyLevel(text: string): void {
    Object.assign(this.answered, { outline: this.revision, cook: this.revision, check: this.revision });
    Object.assign(this, { cooked: undefined, errors: [], findings: [], summary: "" });
    this.takeShape(EMPTY_OUTLINE, text);
    this.announce("scene", "findings");
  }

  private takeShape(outline: PackedOutline, text: string, select?: Change["select"]): void {
    const shape = new Shape(outline);
    this.selection = select ? select(shape) : shape.carry(this.selection, this.shape);
    this.shape = shape;
    this.shapeText = text;
    this.announce("shape", "selection");
  }

  /** Whether an answer is newer than all before it. It may be older than the text, as while something is dragged. */
  private isNews(kind: keyof Session["answered"], revision: number, answer: unknown): boolean {
    const isNews = answer !== undefined && revision > this.answered[kind];
    this.answered[kind] = isNews ? revision : this.answered[kind];
    return isNews;
  }

  private async outline(revision: number, text: string | undefined, select?: Change["select"]): Promise<void> {
    if (text === undefined) {
      this.answered.outline = revision;
      return;
    }
    const answer = await this.live.ask("outlineLevel").catch(() => ({ outline: undefined }));
    if (this.isNews("outline", revision, answer) && answer?.outline) {
      this.takeShape(answer.outline, text, select);
    }
    this.announce("status");
  }

  private async cook(revision: number): Promise<void> {
    const started = performance.now();
    const answer = await this.cooker.ask("cookLevel").catch((error: Error) => ({
      ...{ cooked: undefined, inputs: this.inputs, missing: [] },
      findings: [failure(`the cooker stopped: ${error.message}`)],
    }));
    if (answer === undefined || !this.isNews("cook", revision, answer)) {
      return;
    }
    const { cooked, findings, inputs, missing } = answer;
    Object.assign(this, { inputs, missing, errors: cooked ? [] : findings });
    if (cooked) {
      this.cooked = cooked;
      this.openGates = cooked.scene.gates.map(({ name, open }) => this.gateChoices.get(name) ?? open);
      this.announce("scene");
      this.cookMilliseconds = performance.now() - started;
    }
    if (!this.isCooking && this.draft === undefined) {
      this.checkSoon();
    }
    this.announce("findings", "files", "status");
  }

  private checkSoon(): void {
    if (this.errors.length > 0 || this.cooked === undefined) {
      this.answered.check = this.revision;
    } else {
      this.checkTimer = window.setTimeout(() => void this.check(this.revision), CHECK_DELAY_MILLISECONDS);
    }
  }

  private async check(revision: number): Promise<void> {
    const answer = await this.checker
      .ask("checkLevel")
      .catch((error: Error) => ({ findings: [failure(`the check stopped: ${error.message}`)], summary: "" }));
    if (this.isNews("check", revision, answer)) {
      Object.assign(this, answer);
      this.announce("findings", "status");
    }
  }
}
