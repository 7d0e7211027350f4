// Turns the pointer's events in the view into moves of the camera and calls of the tool.
import { Vector2 } from "three";
import type { Editor } from "../editor.js";
import type { Pointer } from "./tool.js";

const DRAG_PIXELS = 4;

export function pointerOf({ viewport }: Editor, event: MouseEvent): Pointer {
  const { left, top } = viewport.element.getBoundingClientRect();
  const pixel = new Vector2(event.clientX - left, event.clientY - top);
  return { pixel, ray: viewport.camera.rayAt(pixel), shift: event.shiftKey, ctrl: event.ctrlKey || event.metaKey };
}

function moveCamera({ viewport }: Editor, event: PointerEvent, button: number, by: Vector2): void {
  const { camera } = viewport;
  const isParallel = camera.viewpoint !== "perspective";
  if (camera.isFlat || button === 1 || (!camera.isFlying && event.shiftKey) || (isParallel && !event.altKey)) {
    camera.pan(by);
  } else {
    camera.turn(by);
  }
  viewport.redraw();
}

export function listenToPointer(editor: Editor): void {
  const { element, camera } = editor.viewport;
  let press: { start: Pointer; last: Vector2; button: number; isCamera: boolean; isDrag: boolean } | undefined;
  element.addEventListener("pointerdown", (event) => {
    const start = pointerOf(editor, event);
    const isCamera = event.button !== 0 || event.altKey || editor.tool.drag === undefined;
    press = { start, last: start.pixel, button: event.button, isCamera, isDrag: false };
    if (document.pointerLockElement === null) {
      element.setPointerCapture(event.pointerId);
    }
    element.focus();
  });
  element.addEventListener("pointermove", (event) => {
    const pointer = (editor.pointer = pointerOf(editor, event));
    if (document.pointerLockElement === element) {
      moveCamera(editor, event, 0, new Vector2(event.movementX, event.movementY).multiplyScalar(0.4));
    } else if (press === undefined) {
      editor.attempt(() => editor.tool.hover?.(pointer));
    } else if ((press.isDrag ||= pointer.pixel.distanceTo(press.start.pixel) > DRAG_PIXELS)) {
      const { start, last, button, isCamera } = press;
      press.last = pointer.pixel;
      editor.attempt(() =>
        isCamera
          ? moveCamera(editor, event, button, pointer.pixel.clone().sub(last))
          : editor.tool.drag?.(pointer, start),
      );
    }
  });
  element.addEventListener("pointerup", (event) => {
    const ended = press;
    const pointer = pointerOf(editor, event);
    press = undefined;
    if (ended?.button === 0 && !(ended.isDrag && ended.isCamera)) {
      editor.attempt(() => (ended.isDrag ? editor.tool.drop?.(pointer, ended.start) : editor.tool.click?.(pointer)));
    } else if (ended?.button === 2 && !ended.isDrag && editor.tool.isModal) {
      editor.use();
    }
    editor.changed();
  });
  element.addEventListener("pointercancel", () => (press = undefined));
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      const { ray } = pointerOf(editor, event);
      const wall = camera.viewpoint === "perspective" ? editor.viewport.wallAlong(ray) : undefined;
      if (wall && !camera.isFlying) {
        // The target comes to the wall's depth, so that zooming slows as it nears what is pointed at.
        const { eye } = camera;
        camera.distance = wall.point.clone().sub(eye).dot(camera.forward);
        camera.eye = eye;
      }
      camera.zoom(Math.exp(pixels * (event.ctrlKey ? 0.01 : 0.0015)), editor.viewport.facingPoint(ray));
      editor.viewport.redraw();
    },
    { passive: false },
  );
}
