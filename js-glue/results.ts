// What questions give back, and how it is read from wasm's replies.

import type { Collider } from './collider';
import { heap, replyAt } from './runtime';
import type { Point } from './types';

/** When and where two things meet. */
export interface Impact {
  /** The share of the move that is done by then, from 0 to 1. */
  time: number;
  point: Point;
  /** Of length 1, pointing away from the other collider. */
  normal: Point;
}

/** The first collider that a ray or a move runs into. */
export interface CastHit<Data = unknown> extends Impact {
  collider: Collider<Data>;
}

export interface Contact {
  /** Where the two outlines cross, from left to right. None if one shape is inside the other. */
  points: Point[];
  /** `normal` times `depth` is the shortest move that frees the whole shape. */
  normal: Point;
  depth: number;
}

/** Where a collider is now, and the move that took it there. */
export interface Move {
  x: number;
  y: number;
  dx: number;
  dy: number;
}

export interface Slide<Data = unknown> extends Move {
  /** What blocked the move, in order. A floor's normal is `{ x: 0, y: -1 }`. */
  touched: { collider: Collider<Data>; normal: Point }[];
}

/** @internal */
export function pointAt(at: number): Point {
  return { x: heap[at], y: heap[at + 1] };
}

/**
 * Reads a reply of `length` numbers as records of `stride` each, after the first `skipped`.
 * @internal
 */
export function records<Item>(
  length: number,
  stride: number,
  read: (at: number) => Item,
  skipped = 0,
): Item[] {
  const items: Item[] = [];
  const start = replyAt();
  for (let at = start + skipped; at < start + length; at += stride) items.push(read(at));
  return items;
}

/** @internal */
export function impactAt(at: number): Impact {
  return { time: heap[at + 1], point: pointAt(at + 2), normal: pointAt(at + 4) };
}
