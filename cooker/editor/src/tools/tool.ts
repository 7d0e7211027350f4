// A tool decides what the pointer's main button, and some keys, do in the view.
import type { Ray, Vector2 } from "three";
import type { Pen } from "../view/pen.js";

export interface Pointer {
  pixel: Vector2;
  ray: Ray;
  shift: boolean;
  ctrl: boolean;
}

export interface Tool {
  /** The id of the command that is shown as active. */
  readonly id: string;
  /** What can be done now, for the status bar. */
  readonly hint: string;
  /** It is in the middle of something, and takes every key. */
  readonly isModal?: boolean;
  begin?(): void;
  end?(): void;
  hover?(pointer: Pointer): void;
  /** Without this, dragging moves the camera. */
  drag?(pointer: Pointer, start: Pointer): void;
  drop?(pointer: Pointer, start: Pointer): void;
  click?(pointer: Pointer): void;
  /** Returns whether it took the key. */
  key?(event: KeyboardEvent): boolean;
  draw?(pen: Pen): void;
}
