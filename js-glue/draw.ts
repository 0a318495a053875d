// Draws what wasm sees, for debugging. The points come from wasm, already placed.

import type { Collider } from './collider';
import { invalidArgument } from './errors';
import { done, heap, reply, wasm } from './runtime';

/** The little of a 2D context that `draw` uses: a browser's or a mini-game's will do. */
export interface DrawContext {
  strokeStyle: unknown;
  lineWidth: number;
  save(): void;
  restore(): void;
  beginPath(): void;
  closePath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  arc(x: number, y: number, radius: number, from: number, to: number): void;
  rect(x: number, y: number, width: number, height: number): void;
  stroke(): void;
}

const METHODS = ['save', 'restore', 'beginPath', 'closePath', 'moveTo', 'lineTo', 'arc', 'rect', 'stroke'];
const COLOURS = {
  box: 'rgba(128,128,128,0.5)',
  hit: '#ff3b30',
  hero: '#0a84ff',
  sensor: '#ffcc00',
  solid: '#34c759',
};

/** @internal */
export function drawColliders<Data>(
  ctx: DrawContext,
  colliders: readonly (Collider<Data> | undefined)[],
  hero: Collider<Data> | null,
  hits: ReadonlySet<unknown>,
): void {
  const offered = Object(ctx) as Record<string, unknown>;
  if (METHODS.some((name) => typeof offered[name] !== 'function')) {
    throw invalidArgument('ctx', ctx, "the result of canvas.getContext('2d')");
  }
  ctx.save();
  ctx.lineWidth = 1;
  for (const collider of colliders) {
    if (!collider?.enabled) continue;
    const length = done(wasm.collider_strokes(collider._state.open('draw'), collider._state.slot), 'draw');
    if (length === 0) continue;
    const outline = heap.slice(reply, reply + length);
    ctx.strokeStyle = COLOURS.box;
    ctx.beginPath();
    ctx.rect(outline[0], outline[1], outline[2] - outline[0], outline[3] - outline[1]);
    ctx.stroke();
    const isHit = collider === hero ? hits.size > 0 : hits.has(collider);
    ctx.strokeStyle =
      COLOURS[isHit ? 'hit' : collider === hero ? 'hero' : collider.sensor ? 'sensor' : 'solid'];
    ctx.beginPath();
    for (let at = 4; at < length;) at = addStroke(ctx, outline, at);
    ctx.stroke();
  }
  ctx.restore();
}

/** Adds the stroke that starts at `start` to the path, and gives where the next one starts. */
function addStroke(ctx: DrawContext, outline: Float64Array, start: number): number {
  const [isClosed, radius, count, x, y] = outline.subarray(start);
  const end = start + 3 + 2 * count;
  if (radius > 0) {
    const [farX, farY] = outline.subarray(end - 2);
    const side = Math.atan2(farY - y, farX - x) + Math.PI / 2;
    ctx.moveTo(x + radius * Math.cos(side), y + radius * Math.sin(side));
    ctx.arc(x, y, radius, side, side + Math.PI);
    ctx.arc(farX, farY, radius, side - Math.PI, side);
  } else {
    ctx.moveTo(x, y);
    for (let at = start + 5; at < end; at += 2) ctx.lineTo(outline[at], outline[at + 1]);
  }
  if (isClosed) ctx.closePath();
  return end;
}
