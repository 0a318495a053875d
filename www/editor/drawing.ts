// What becomes of a shape when a ring is closed, or a circle, rect or capsule is drawn.

import type { Point } from 'hitpoly';
import { checkHole, cutHole, hasArea, partsMeeting } from './cutting';
import { isValid } from './judge';
import { notify, notifyFailure, Refusal } from './notices';
import { addHole, addPart, isPolygon, keepOnly, partsOf, polygonOf, replacePart } from './outline';
import type { Json, JsonObject, Part } from './outline';
import { frameOf, withPictureSize } from './pictures';
import { primitiveOf } from './primitives';
import type { Entry, History } from './project';
import { t } from './text';
import type { Words } from './text';

function settle(history: History, shape: Json, change: Partial<Entry> = {}): void {
  history.edit({ ...change, shape: withPictureSize(shape, history.entry!), isEdited: true });
}

/** The editor has guessed between two readings of what was drawn, and one click gives the other. */
function offerInstead(history: History, words: Words, label: Words, other: Json): void {
  const { entry } = history;
  const accept = () => settle(history, other);
  notify(words, 'info', { label, holds: () => history.entry === entry, accept });
}

/** Holes that were cut in a photograph's rectangle carry over to what replaces it. */
function withHolesOf(frame: Part, drawn: JsonObject): Json {
  const holes = frame.rings.slice(1).map((hole) => hole.points);
  // What is faulty cannot be cut. It is kept as it is, to be mended.
  const add = isValid(drawn) && isValid(frame.shape) ? cutHole : addHole;
  return holes.reduce<Json>((shape, hole) => add(shape, hole), drawn) ?? drawn;
}

export function drawPart(history: History, drawn: JsonObject, change: Partial<Entry> = {}): void {
  const entry = history.entry!;
  const both = addPart(entry.shape, drawn);
  const isOver = isValid(drawn) && partsMeeting(entry.shape, drawn).length > 0;
  const frame = frameOf(entry);
  // A circle over an untouched trace is meant to stand for the sprite. A pen's ring may be a sword it lacks.
  const replacesTrace = isOver && primitiveOf(drawn) && entry.picture !== undefined && !entry.isEdited;
  if (frame) {
    const holed = withHolesOf(frame, drawn);
    const isAlone = partsOf(entry.shape).length === 1;
    const shape = isAlone ? keepOnly(entry.shape, holed) : replacePart(entry.shape, frame.path, () => holed);
    settle(history, shape, change);
    offerInstead(history, () => t().replacedRectangle, () => t().keepBoth, both);
  } else if (replacesTrace) {
    settle(history, keepOnly(entry.shape, drawn), change);
    offerInstead(history, () => t().replacedTrace, () => t().keepBoth, both);
  } else {
    settle(history, both, change);
    if (isOver) offerInstead(history, () => t().addedPart, () => t().keepNew, keepOnly(entry.shape, drawn));
  }
}

/** Returns whether it was cut. If not, the ring stays open to be put right. */
export function drawHole(history: History, ring: Point[]): boolean {
  const { name, shape } = history.entry!;
  try {
    checkHole(shape, ring);
    settle(history, cutHole(shape, ring), { draft: [] });
  } catch (error) {
    if (error instanceof Refusal) notify(error.words, 'warning');
    else notifyFailure(error, name, ({ entries }) => entries.some(({ draft }) => draft === ring));
    return false;
  }
  const met = partsMeeting(shape, polygonOf(ring));
  if (met.some((part) => hasArea(part) && !isPolygon(part))) notify(() => t().becamePolygon, 'warning');
  if (!met.every(hasArea)) notify(() => t().lineNotCut, 'warning');
  return true;
}
