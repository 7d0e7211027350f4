// The tools that are steered by keys that are held: the flying camera, and play.
import { MathUtils, Vector3 } from "three";
import type { Editor } from "../editor.js";
import { COLORS } from "../view/colors.js";
import type { Pen } from "../view/pen.js";
import type { Moment } from "../worker/play.js";
import type { Traveller } from "../worker/travellers.js";
import { drawTraveller } from "./probe.js";
import type { Tool } from "./tool.js";

const LONGEST_FRAME_SECONDS = 0.1;
const TURNING_PIXELS_A_SECOND = 350;
const STEERING = /^(Key[WASDQEC]|Arrow\w+|Space|Shift\w+)$/;

/** Keys go by their place on the keyboard, so that WASD keeps its shape in every layout. */
abstract class SteeredTool implements Tool {
  abstract readonly id: string;
  abstract readonly hint: string;
  readonly isModal = true;
  protected readonly held = new Set<string>();
  /** Keys that were let go before any frame saw them. */
  private readonly tapped = new Set<string>();
  private readonly listening = new AbortController();

  constructor(protected readonly editor: Editor) {}

  protected abstract advance(seconds: number): Promise<void> | void;

  begin(): void {
    const { signal } = this.listening;
    const { camera } = this.editor.viewport;
    addEventListener("keyup", ({ code }) => this.held.delete(code), { signal });
    addEventListener("blur", () => this.held.clear(), { signal });
    if (!camera.isFlat) {
      Object.assign(camera, { isFlying: true, viewpoint: "perspective" });
    }
    this.editor.viewport.redraw();
    this.editor.attempt(() => this.run());
  }

  private async run(): Promise<void> {
    for (let last = performance.now(); !this.listening.signal.aborted;) {
      const now = await new Promise<number>(requestAnimationFrame);
      if (!this.listening.signal.aborted) {
        const advanced = this.advance(MathUtils.clamp((now - last) / 1000, 0, LONGEST_FRAME_SECONDS));
        this.tapped.clear();
        await advanced;
      }
      last = now;
    }
  }

  end(): void {
    this.listening.abort();
    this.editor.viewport.camera.isFlying = false;
    this.editor.viewport.redraw();
    document.exitPointerLock();
  }

  key({ code, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const steers = STEERING.test(code) && !ctrlKey && !metaKey;
    if (steers) {
      [this.held, this.tapped].forEach((keys) => keys.add(code));
    }
    return steers;
  }

  click(): void {
    if (!this.editor.viewport.camera.isFlat) {
      this.editor.viewport.element.requestPointerLock()?.catch(() => undefined);
    }
  }

  protected isDown(...codes: string[]): number {
    return Number(codes.some((code) => this.held.has(code) || this.tapped.has(code)));
  }

  /** Where the keys steer in 3D. The arrows to the sides turn the camera. */
  protected wish(seconds: number, isLevel: boolean): Vector3 {
    const { camera } = this.editor.viewport;
    const turning = this.isDown("ArrowRight") - this.isDown("ArrowLeft");
    camera.turn({ x: turning * TURNING_PIXELS_A_SECOND * seconds, y: 0 });
    const forward = isLevel ? camera.up.clone().cross(camera.right) : camera.forward;
    const wish = forward.multiplyScalar(this.isDown("KeyW", "ArrowUp") - this.isDown("KeyS", "ArrowDown"));
    wish.addScaledVector(camera.right, this.isDown("KeyD") - this.isDown("KeyA"));
    wish.addScaledVector(camera.up, isLevel ? 0 : this.isDown("Space") - this.isDown("KeyC"));
    if (turning !== 0) {
      this.editor.viewport.redraw();
    }
    return wish.normalize().multiplyScalar(1 + 2 * this.isDown("ShiftLeft", "ShiftRight"));
  }
}

export class FlyTool extends SteeredTool {
  readonly id = "fly";
  readonly hint = "W, A, S and D fly, Space and C go up and down, Shift hurries. Drag to look. Esc lands.";

  protected advance(seconds: number): void {
    const { viewport } = this.editor;
    const wish = this.wish(seconds, false);
    if (wish.lengthSq() > 0) {
      viewport.camera.target.addScaledVector(wish, 14 * viewport.camera.unit * seconds);
      viewport.redraw();
    }
  }
}

export class PlayTool extends SteeredTool {
  readonly id = "play";
  moment?: Moment;
  private readonly restore: () => void;

  constructor(
    editor: Editor,
    private readonly traveller: Traveller,
  ) {
    super(editor);
    const { camera } = editor.viewport;
    const { viewpoint, yaw, pitch, distance } = camera;
    const target = camera.target.clone();
    const gates = editor.session.openGates;
    this.restore = () => {
      Object.assign(camera, { viewpoint, yaw, pitch, distance }).target.copy(target);
      gates.forEach(
        (isOpen, gate) => editor.session.openGates[gate] === !isOpen && editor.session.setGate(gate, isOpen),
      );
    };
  }

  private get walks(): boolean {
    return this.traveller.character.kind !== 0;
  }

  get hint(): string {
    if (this.editor.viewport.camera.isFlat) {
      const jumps = this.traveller.platformer ? "Space jumps, and with Down drops. " : "";
      return `The arrows, or W, A, S and D, move. ${jumps}E opens a gate or takes a link. Esc stops.`;
    }
    const rise = this.walks ? "Space jumps" : "Space and C go up and down";
    return `W, A, S and D move. ${rise}. Drag or click to look. E opens a gate. Esc stops.`;
  }

  override begin(): void {
    const { session, options, start, viewport } = this.editor;
    options.isPlaying = true;
    viewport.camera.pitch = 0;
    viewport.camera.distance = Math.min(viewport.camera.distance, 36 * viewport.camera.unit);
    this.editor.attempt(() => session.live.ask("startPlay", this.traveller, { ...start }));
    super.begin();
  }

  override end(): void {
    this.editor.options.isPlaying = false;
    this.restore();
    super.end();
  }

  protected async advance(seconds: number): Promise<void> {
    const { session, viewport } = this.editor;
    const across = this.isDown("KeyD", "ArrowRight") - this.isDown("KeyA", "ArrowLeft");
    const down = this.isDown("KeyS", "ArrowDown") - this.isDown("KeyW", "ArrowUp");
    const wish = viewport.camera.isFlat ? new Vector3(across, down, 0).normalize() : this.wish(seconds, this.walks);
    const controls = { wish: { ...wish }, jump: this.isDown("Space") > 0, use: this.isDown("KeyE") > 0 };
    const moment = await session.live.ask("advancePlay", controls, seconds);
    if (moment && this.editor.tool === this) {
      this.show(moment);
    }
  }

  private show(moment: Moment): void {
    const { session, viewport } = this.editor;
    const { camera } = viewport;
    const position = new Vector3().copy(moment.position);
    const hasMoved = this.moment === undefined || !position.equals(this.moment.position);
    moment.opened.forEach((gate) => session.setGate(gate, true));
    if (moment.news && moment.news !== this.moment?.news) {
      this.editor.say(moment.news);
    }
    this.moment = moment;
    if (hasMoved && camera.isFlat) {
      camera.target.copy(position);
    } else if (hasMoved) {
      const { height, radius } = this.traveller.character;
      camera.eye = position.addScaledVector(camera.up, Math.max(height / 2 - radius, 0));
    }
    if (hasMoved || moment.lifts.length > 0) {
      viewport[hasMoved ? "redraw" : "resketch"]();
      this.editor.changed();
    }
  }

  draw(pen: Pen): void {
    if (this.moment && pen.camera.isFlat) {
      this.moment.lifts.forEach(({ center, half }) => pen.box(center, half, COLORS.platform));
      drawTraveller(pen, this.traveller, this.moment.position, COLORS.hover);
    }
  }
}
