// Draws the colliders' outlines and boxes, for debugging.

import type { Collider } from './collider';
import { invalidArgument } from './errors';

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
  rect(x: number, y: number, width: number, height: number): void;
  stroke(): void;
}

const METHODS = ['save', 'restore', 'beginPath', 'closePath', 'moveTo', 'lineTo', 'rect', 'stroke'];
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
    const strokes = collider.outline();
    if (strokes.length === 0) continue;
    const { x, y, width, height } = collider.bounds();
    ctx.strokeStyle = COLOURS.box;
    ctx.beginPath();
    ctx.rect(x, y, width, height);
    ctx.stroke();
    const isHit = collider === hero ? hits.size > 0 : hits.has(collider);
    ctx.strokeStyle =
      COLOURS[isHit ? 'hit' : collider === hero ? 'hero' : collider.sensor ? 'sensor' : 'solid'];
    ctx.beginPath();
    for (const stroke of strokes) {
      ctx.moveTo(stroke[0].x, stroke[0].y);
      for (let i = 1; i < stroke.length; i++) ctx.lineTo(stroke[i].x, stroke[i].y);
      if (stroke.closed) ctx.closePath();
    }
    ctx.stroke();
  }
  ctx.restore();
}
