// Mouse, pen and fingers on the stage.

import type { Point } from 'hitpoly';
import { insertPoint, ringsOf } from './outline';
import { distance, REACH } from './stage';
import type { Stage } from './stage';

/** What a press goes on to do. Places are on the stage. */
interface Gesture {
  drag(from: Point, to: Point): void;
  /** Released without having moved. */
  click?(): void;
}

/** A press that wanders less than this is a click. */
const SLOP = 3;
const FINGER_REACH = 2 * REACH;
const ZOOM_PER_WHEEL_PIXEL = 0.002;
const PIXELS_PER_WHEEL_LINE = 32;

export function listenToPointer(stage: Stage, isSpaceHeld: () => boolean): void {
  const { canvas, camera, history } = stage;
  const pressed = new Map<number, Point>();
  let gesture: Gesture | undefined;
  let hasMoved = false;

  const placeOf = (event: MouseEvent): Point => ({ x: event.offsetX, y: event.offsetY });

  canvas.onpointerdown = (event) => {
    if (event.button === 2 || !history.entry) return;
    // A field that is being typed in applies its value first.
    canvas.focus();
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, placeOf(event));
    hasMoved = false;
    stage.pointer = camera.toPicture(placeOf(event));
    if (pressed.size > 1) {
      // The first finger of a pinch was not meant as an edit.
      history.cancel();
      gesture = undefined;
    } else if (event.button === 1 || isSpaceHeld()) {
      gesture = panning(stage);
    } else {
      gesture = toolGesture(stage, stage.pointer, event.pointerType === 'touch' ? FINGER_REACH : REACH);
    }
    stage.refresh();
  };

  canvas.onpointermove = (event) => {
    const [from, to] = [pressed.get(event.pointerId), placeOf(event)];
    if (from && (hasMoved || distance(from, to) > SLOP)) {
      hasMoved = true;
      const other = [...pressed].find(([id]) => id !== event.pointerId)?.[1];
      if (other) camera.zoom(distance(to, other) / Math.max(distance(from, other), 1), other);
      else gesture?.drag(from, to);
      pressed.set(event.pointerId, to);
    }
    stage.pointer = camera.toPicture(to);
    stage.refresh();
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!pressed.delete(event.pointerId)) return;
    if (event.type === 'pointerup' && !hasMoved) gesture?.click?.();
    gesture = undefined;
    history.commit();
    stage.refresh();
  };

  canvas.onpointerleave = (event) => {
    if (event.pointerType !== 'touch') stage.pointer = undefined;
    stage.refresh();
  };

  canvas.ondblclick = () => {
    if (stage.isDrawing) stage.closeDraft();
  };

  canvas.oncontextmenu = (event) => {
    event.preventDefault();
    // A finger resting on a point opens this menu too.
    if (stage.tool !== 'edit' || pressed.size > 0) return;
    stage.selected = stage.handleAt(camera.toPicture(placeOf(event)));
    stage.deleteSelected('point');
  };

  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE;
    stage.zoom(Math.exp(-event.deltaY * unit * ZOOM_PER_WHEEL_PIXEL), placeOf(event));
  };
  canvas.addEventListener('wheel', onWheel, { passive: false });
}

function panning(stage: Stage, click?: () => void): Gesture {
  return { drag: (from, to) => stage.camera.pan(to.x - from.x, to.y - from.y), click };
}

/** `place` is in the picture's pixels. */
function toolGesture(stage: Stage, place: Point, reach: number): Gesture | undefined {
  if (stage.tool === 'probe') return undefined;
  if (stage.isDrawing) {
    const closes = stage.closesDraft(place, reach);
    return panning(stage, () => (closes ? stage.closeDraft() : stage.extendDraft(place)));
  }
  const handle = stage.handleAt(place, reach);
  const edge = handle ? undefined : stage.edgeAt(place, reach);
  if (!handle && !edge) return panning(stage, () => (stage.selected = undefined));

  stage.selected = handle ?? edge;
  if (edge) {
    const ring = ringsOf(stage.shape)[edge.ring];
    stage.previewShape(insertPoint(stage.shape, ring, edge.index, stage.snap(edge.point)));
  }
  return { drag: (_, to) => stage.moveSelected(stage.snap(stage.camera.toPicture(to))) };
}
