// What queries give back, and how it is read from wasm's replies.

import { IMPACT_NORMAL, IMPACT_POINT, IMPACT_SIZE, IMPACT_TIME, PART } from './abi';
import type { Collider } from './collider';
import { defineHidden } from './hidden';
import { heap, reply } from './runtime';
import type { WorldState } from './state';
import type { Point } from './types';

/** When and where two things meet. */
export interface Impact {
  /** The share of the move that is done by then, from 0 to 1. */
  time: number;
  point: Point;
  /** Of length 1, pointing away from the other collider. */
  normal: Point;
}

/** A collider, and which of its parts is meant. */
export interface PartOf<Data = unknown> {
  collider: Collider<Data>;
  /**
   * A tile map's cell (`row * columns + column`), a compound's top-level part, or 0. The lowest, if several.
   */
  part: number;
}

/** The first collider that a ray or a move runs into. */
export interface CastHit<Data = unknown> extends Impact, PartOf<Data> {}

export interface Contact {
  /** Where the two outlines cross, from left to right. None if one shape is inside the other. */
  points: Point[];
  /** `normal` times `depth` is the shortest move that frees the whole shape. */
  normal: Point;
  depth: number;
}

/** A ring or a line of an outline. A ring does not repeat its first point. */
export interface Stroke extends Array<Point> {
  /** Whether it is a ring. */
  readonly closed: boolean;
}

/** An axis-aligned box, from its top-left corner. */
export interface Bounds {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** @internal */
export function pointAt(at: number): Point {
  return { x: heap[at], y: heap[at + 1] };
}

/**
 * Reads `count` records of `stride` numbers each.
 * @internal
 */
export function records<Item>(
  start: number,
  count: number,
  stride: number,
  read: (at: number) => Item,
): Item[] {
  const items: Item[] = [];
  for (let i = 0; i < count; i++) items.push(read(start + i * stride));
  return items;
}

/** @internal */
export function collidersAt<Data>(world: WorldState<Data>, start: number, count: number): Collider<Data>[] {
  const colliders: Collider<Data>[] = [];
  for (let i = 0; i < count; i++) colliders.push(world.colliderAt(start + i));
  return colliders;
}

/** @internal */
export function impactAt(at: number): Impact {
  return {
    time: heap[at + IMPACT_TIME],
    point: pointAt(at + IMPACT_POINT),
    normal: pointAt(at + IMPACT_NORMAL),
  };
}

/** @internal */
export function castHitAt<Data>(world: WorldState<Data>, at: number): CastHit<Data> {
  const memory = heap;
  return {
    collider: world.bySlot[memory[at] | 0] as Collider<Data>,
    time: memory[at + IMPACT_TIME],
    point: { x: memory[at + IMPACT_POINT], y: memory[at + IMPACT_POINT + 1] },
    normal: { x: memory[at + IMPACT_NORMAL], y: memory[at + IMPACT_NORMAL + 1] },
    part: memory[at + PART] | 0,
  };
}

/**
 * The impacts in the last reply.
 * @internal
 */
export function castHits<Data>(world: WorldState<Data>, count: number): CastHit<Data>[] {
  return records(reply, count, IMPACT_SIZE, (at) => castHitAt(world, at));
}

/**
 * Reads the last reply, as `collider_outline` in src/wasm/colliders.rs writes it.
 * @internal
 */
export function strokes(length: number): Stroke[] {
  const list: Stroke[] = [];
  for (let at = reply; at < reply + length; at += 2 + 2 * heap[at + 1]) {
    const points = records(at + 2, heap[at + 1], 2, pointAt);
    defineHidden(points, 'closed', heap[at] > 0);
    list.push(points as Stroke);
  }
  return list;
}
