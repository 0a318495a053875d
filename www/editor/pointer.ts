// Mouse, pen and fingers on the stage.

import type { Point } from 'hitpoly';
import { panning, toolGesture } from './gestures';
import type { Gesture } from './gestures';
import { distance } from './primitives';
import { REACH } from './stage';
import type { Stage } from './stage';

/** A press that wanders less than this is a click. */
const SLOP = 3;
const FINGER_SLOP = 8;
const FINGER_REACH = 2 * REACH;
const ZOOM_PER_WHEEL_PIXEL = 0.002;
const PIXELS_PER_WHEEL_LINE = 32;

export function listenToPointer(stage: Stage, isSpaceHeld: () => boolean): void {
  const { canvas, camera, history } = stage;
  const pressed = new Map<number, Point>();
  let gesture: Gesture | undefined;
  let hasMoved = false;

  const placeOf = (event: MouseEvent): Point => ({ x: event.offsetX, y: event.offsetY });

  function abandon(): void {
    gesture = stage.sketch = undefined;
    history.cancel();
  }

  addEventListener('pointerdown', (event) => {
    stage.isTouched = event.pointerType === 'touch';
    stage.refresh();
  });

  canvas.onpointerdown = (event) => {
    if (event.button === 2 || !history.entry) return;
    // A field that is being typed in applies its value first.
    canvas.focus({ preventScroll: true });
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, placeOf(event));
    hasMoved = false;
    stage.pointer = camera.toPicture(placeOf(event));
    if (pressed.size > 1) {
      // The first finger of a pinch was not meant as an edit.
      abandon();
    } else if (event.button === 1 || isSpaceHeld()) {
      gesture = panning(stage);
    } else {
      gesture = toolGesture(stage, stage.pointer, event.pointerType === 'touch' ? FINGER_REACH : REACH);
    }
    stage.refresh();
  };

  canvas.onpointermove = (event) => {
    const [from, to] = [pressed.get(event.pointerId), placeOf(event)];
    const slop = event.pointerType === 'touch' ? FINGER_SLOP : SLOP;
    if (from && (hasMoved || distance(from, to) > slop)) {
      hasMoved = true;
      const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
      if (other) camera.zoom(distance(to, other) / Math.max(distance(from, other), 1), other);
      else gesture?.drag(from, to);
      pressed.set(event.pointerId, to);
    }
    stage.pointer = camera.toPicture(to);
    stage.refresh();
  };

  canvas.onpointerup = (event) => {
    if (!pressed.delete(event.pointerId)) return;
    if (hasMoved) gesture?.drop?.();
    else gesture?.click?.();
    gesture = stage.sketch = undefined;
    history.commit();
    stage.refresh();
  };

  canvas.onpointercancel = (event) => {
    if (pressed.delete(event.pointerId)) abandon();
  };

  canvas.onpointerleave = (event) => {
    if (event.pointerType !== 'touch') stage.pointer = undefined;
    stage.refresh();
  };

  canvas.oncontextmenu = (event) => {
    event.preventDefault();
    // A finger resting on a point opens this menu too.
    if (stage.tool !== 'edit' || pressed.size > 0) return;
    stage.select(stage.handleAt(camera.toPicture(placeOf(event))));
    stage.deleteSelected('point');
  };

  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE;
    stage.zoom(Math.exp(-event.deltaY * unit * ZOOM_PER_WHEEL_PIXEL), placeOf(event));
  };
  canvas.addEventListener('wheel', onWheel, { passive: false });
}
