// What a press on the stage goes on to do, with each tool.

import type { Point } from 'hitpoly';
import { isSecondPress } from './double-click';
import { spriteBoxOf } from './figure';
import { tidy } from './handles';
import { notify } from './notices';
import { dragged, fitted } from './primitives';
import type { PrimitiveKind } from './primitives';
import type { Stage } from './stage';
import { t } from './text';

/** Places are on the stage. */
export interface Gesture {
  drag(from: Point, to: Point): void;
  /** Released without having moved. */
  click?(): void;
  /** Released after a drag. */
  drop?(): void;
}

export function panning(stage: Stage, click?: () => void): Gesture {
  return { drag: (from, to) => stage.camera.pan(to.x - from.x, to.y - from.y), click };
}

/** `place` is in the picture's pixels. */
export function toolGesture(stage: Stage, place: Point, reach: number): Gesture | undefined {
  switch (stage.tool) {
    case 'probe':
      return undefined;
    case 'edit':
      return editing(stage, place, reach);
    case 'pen':
    case 'hole':
      return panning(stage, () => {
        if (isSecondPress() || stage.closesDraft(place, reach)) stage.closeDraft();
        else stage.extendDraft(place);
      });
    default:
      return sketching(stage, stage.tool, stage.snap(place));
  }
}

function editing(stage: Stage, place: Point, reach: number): Gesture {
  const handle = stage.handleAt(place, reach);
  const edge = handle ? undefined : stage.edgeAt(place, reach);
  if (edge) stage.insertOnEdge(edge);
  else stage.select(handle ?? stage.primitiveAt(place, reach));
  if (!stage.selection) return panning(stage);

  const { role, point } = stage.selection;
  const target = ({ x, y }: Point): Point => {
    if (role === 'rim') return { x, y };
    // What is held moves as far as the pointer does, and does not jump to it.
    const [dx, dy] = [x - place.x, y - place.y];
    if (role !== 'centre') return stage.snap({ x: point.x + dx, y: point.y + dy });
    // A centre may lie between pixels, with the sides on them.
    return { x: tidy(point.x + stage.round(dx)), y: tidy(point.y + stage.round(dy)) };
  };
  return { drag: (_, to) => stage.moveSelected(target(stage.camera.toPicture(to))) };
}

function sketching(stage: Stage, kind: PrimitiveKind, start: Point): Gesture {
  return {
    drag(_, to) {
      stage.sketch = dragged(kind, start, stage.snap(stage.camera.toPicture(to)), stage.round);
    },
    drop: () => stage.sketch && stage.addPrimitive(stage.sketch),
    click() {
      const box = stage.history.entry && spriteBoxOf(stage.history.entry);
      if (box) stage.addPrimitive(fitted(kind, box));
      else notify(() => t().dragToDraw);
    },
  };
}
