// What the tools, the panels and the commands share: the session, the view, and the tool in hand.
import type { Vec3 } from "cubby";
import { Vector3 } from "three";
import { type Change, Refusal, type Source } from "./model/edit.js";
import type { Selection } from "./model/shape.js";
import { Session } from "./session/session.js";
import { SelectTool } from "./tools/select.js";
import type { Pointer, Tool } from "./tools/tool.js";
import { isSpawn } from "./view/colors.js";
import { Options } from "./view/options.js";
import { Viewport } from "./view/viewport.js";
import type { Explanation, Question } from "./worker/explain.js";
import type { Finding } from "./worker/findings.js";
import type { Reach } from "./worker/reach.js";
import type { Traveller } from "./worker/travellers.js";

const NOTICE_MILLISECONDS = 6000;

export class Editor {
  readonly session = new Session();
  readonly options = new Options();
  readonly viewport: Viewport;
  private readonly selectTool = new SelectTool(this);
  tool: Tool = this.selectTool;
  /** Where the pointer last was in the view. */
  pointer?: Pointer;
  /** What was last clicked in a level that is only viewed. */
  question?: Question;
  explanations: Explanation[] = [];
  finding?: Finding;
  reach?: Reach;
  notice = "";
  /** Opens the source at a place. The panels provide it. */
  showLine: (line: number, column: number) => void = () => undefined;

  private chosenTraveller?: Traveller;
  private noticeTimer = 0;
  private readonly listeners: (() => void)[] = [];

  constructor(view: HTMLElement) {
    this.viewport = new Viewport(view, this.session, this.options);
    this.session.on(["level"], () => {
      this.question = this.finding = this.chosenTraveller = undefined;
      this.use();
    });
    this.session.on(["scene"], () => this.attempt(() => this.explain()));
    this.session.on(["selection", "findings", "gates"], () => this.changed());
    this.session.on(["text", "files", "status"], () => this.listeners.forEach((listener) => listener()));
  }

  /** Called when anything that the panels show may have changed. */
  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  changed(): void {
    this.listeners.forEach((listener) => listener());
    this.viewport.resketch();
  }

  use(tool: Tool = this.selectTool): void {
    const earlier = this.tool;
    this.tool = tool;
    earlier.end?.();
    tool.begin?.();
    this.changed();
  }

  say(notice: string): void {
    this.notice = notice;
    clearTimeout(this.noticeTimer);
    this.noticeTimer = window.setTimeout(() => this.notice && this.say(""), NOTICE_MILLISECONDS);
    this.changed();
  }

  /** Runs an action, and says why if it cannot be done. */
  attempt(action: () => unknown): void {
    const explain = (error: unknown) => this.say(error instanceof Error ? error.message : String(error));
    try {
      Promise.resolve(action()).catch(explain);
    } catch (error) {
      explain(error);
    }
  }

  async explain(): Promise<void> {
    const { question, session } = this;
    const answer = question && session.cooked ? await session.live.ask("explain", question) : [];
    this.explanations = answer ?? this.explanations;
    this.changed();
  }

  /** The selection, which an action needs to have something in it. */
  selected(): Selection {
    if (this.session.selection.parts.length === 0) {
      throw new Refusal("Select something first.");
    }
    return this.session.selection;
  }

  apply(plan: (source: Source) => Change): void {
    this.attempt(() => this.session.commit(plan(this.session.source())));
  }

  /** As apply(), for a change that needs only the text, and so can mend one that fails to build. */
  amend(plan: (source: Source) => Change): void {
    this.attempt(() => this.session.commit(plan({ text: this.session.text ?? "", shape: this.session.shape })));
  }

  snap(value: number, pointer?: Pointer, step = this.options.grid): number {
    return this.options.snaps === Boolean(pointer?.ctrl) ? Number(value.toFixed(2)) : Math.round(value / step) * step;
  }

  get travellers(): Traveller[] {
    return this.session.cooked?.scene.travellers ?? [];
  }

  /** The agent of queries, of reach and of play. By default it is the first that has a size. */
  get traveller(): Traveller | undefined {
    return (
      this.chosenTraveller ?? this.travellers.find(({ character, platformer }) => character.radius > 0 || platformer)
    );
  }

  set traveller(traveller: Traveller | undefined) {
    this.chosenTraveller = traveller;
    this.session.announce("gates");
  }

  /** The first spawn, or else the middle of the view. */
  get start(): Vector3 {
    return new Vector3().copy(this.session.cooked?.scene.objects.find(isSpawn)?.center ?? this.viewport.camera.target);
  }

  frame(points: Vec3[]): void {
    this.viewport.camera.frame(points.length > 0 ? points : this.viewport.extent);
    this.viewport.redraw();
  }
}
