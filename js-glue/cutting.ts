// The calls that cut a collider, measure it, and give its area as polygons and triangles.
// src/wasm/cutting.rs describes the replies.

import { checkInteger, checkNumber, checkSize, isObject } from './checks';
import type { Collider } from './collider';
import { invalidArgument } from './errors';
import { OptionsRecord } from './options-record';
import { readPoints } from './points';
import { type Bounds, pointAt, records } from './results';
import { heap, numberFrom, reply, requireFullWasm, reserve, send, unwrap, wasm } from './runtime';
import { PLACEMENT_SIZE, readPlacement, writePlacement } from './settings';
import { readShape, sendShape } from './shapes';
import type { ColliderState } from './state';
import type { Point } from './types';

/** A connected piece of a collider. */
export interface Piece {
  /** In the collider's own space, so `world.add(piece.shape, collider.toJSON())` puts it where it was. */
  shape: { type: 'polygon'; points: Point[]; holes: Point[][] };
  /** In the world. */
  area: number;
  /** In the world. */
  centroid: Point;
}

/** Triangles in a collider's own space. */
export interface Triangles {
  /** `x, y` for each corner. */
  vertices: Float32Array;
  /** Three corners for each triangle. It is a `Uint32Array` only if there are over 65,535 corners. */
  indices: Uint16Array | Uint32Array;
}

export interface ConvexPartsOptions {
  /** The most points in one part, from 3 up. The default is 8, which is Box2D's limit. */
  maxPoints?: number;
}

const OPERATIONS = { subtract: 0, unite: 1, intersect: 2 };

const CONVEX_PARTS = new OptionsRecord('options', {
  maxPoints(value, name) {
    if (checkInteger(value, name) < 3) throw invalidArgument(name, value, '3 or more');
    return value as number;
  },
});

/** The world's handle, if the collider is still in it and the loaded wasm can cut. */
function handleFor<Data>(state: ColliderState<Data>, call: string): number {
  requireFullWasm('collider_cut', call);
  return state.handleFor(call);
}

/** @internal */
export function cut<Data>(
  state: ColliderState<Data>,
  call: keyof typeof OPERATIONS,
  shape: unknown,
  pose: unknown,
): number {
  const source = readShape(shape, 'shape');
  const placement = readPlacement(pose);
  const world = handleFor(state, call);
  // Sending the shape overwrites the inbox, so it goes first.
  const brush = sendShape(source);
  writePlacement(reserve(PLACEMENT_SIZE, call), placement);
  return numberFrom(wasm.collider_cut(world, state.slot, OPERATIONS[call], brush), call);
}

/** @internal */
export function slice<Data>(state: ColliderState<Data>, points: unknown): Piece[] {
  const numbers: number[] = [];
  readPoints(points, numbers, 'INVALID_ARGUMENT', 'points');
  const world = handleFor(state, 'slice');
  return piecesInReply(unwrap(wasm.collider_slice(world, state.slot, send(numbers, 'slice')), 'slice'));
}

/** @internal */
export function islands<Data>(state: ColliderState<Data>): Piece[] {
  const world = handleFor(state, 'islands');
  return piecesInReply(unwrap(wasm.collider_islands(world, state.slot), 'islands'));
}

/** @internal */
export function area<Data>(state: ColliderState<Data>): number {
  const world = handleFor(state, 'area');
  return numberFrom(wasm.collider_area(world, state.slot), 'area');
}

/** @internal */
export function centroid<Data>(state: ColliderState<Data>): Point | null {
  const world = handleFor(state, 'centroid');
  return unwrap(wasm.collider_centroid(world, state.slot), 'centroid') > 0 ? pointAt(reply) : null;
}

/** @internal */
export function overlapArea<Data>(state: ColliderState<Data>, other: Collider<Data>): number {
  const world = handleFor(state, 'overlapArea');
  return numberFrom(wasm.pair_overlap_area(world, state.slot, state.slotOf(other)), 'overlapArea');
}

/** @internal */
export function triangles<Data>(state: ColliderState<Data>, rect: Bounds | undefined): Triangles {
  const numbers = rect === undefined ? [] : readRect(rect);
  const world = handleFor(state, 'triangles');
  const status = wasm.collider_triangles(world, state.slot, send(numbers, 'triangles'));
  const indexCount = unwrap(status, 'triangles');
  const vertexCount = heap[reply];
  const indicesAt = reply + 1 + 2 * vertexCount;
  const indices = heap.subarray(indicesAt, indicesAt + indexCount);
  return {
    vertices: new Float32Array(heap.subarray(reply + 1, indicesAt)),
    indices: vertexCount > 0xffff ? new Uint32Array(indices) : new Uint16Array(indices),
  };
}

/** @internal */
export function convexParts<Data>(state: ColliderState<Data>, options: unknown): Point[][] {
  const given = CONVEX_PARTS.send(state.world, options);
  const world = handleFor(state, 'convexParts');
  const count = unwrap(wasm.collider_convex_parts(world, state.slot, given), 'convexParts');
  const parts: Point[][] = [];
  readRings(reply, count, parts);
  return parts;
}

function readRect(rect: unknown): number[] {
  if (!isObject(rect)) throw invalidArgument('rect', rect, '{ x, y, width, height }');
  return [
    checkNumber(rect.x, 'rect.x'),
    checkNumber(rect.y, 'rect.y'),
    checkSize(rect.width, 'rect.width'),
    checkSize(rect.height, 'rect.height'),
  ];
}

/** Appends `count` rings from the heap, and gives where they end. */
function readRings(start: number, count: number, rings: Point[][]): number {
  let at = start;
  for (let i = 0; i < count; i++) {
    rings.push(records(at + 1, heap[at], 2, pointAt));
    at += 1 + 2 * heap[at];
  }
  return at;
}

function piecesInReply(count: number): Piece[] {
  const pieces: Piece[] = [];
  for (let at = reply; pieces.length < count; ) {
    const rings: Point[][] = [];
    const end = readRings(at + 4, heap[at + 3], rings);
    const shape = { type: 'polygon' as const, points: rings[0], holes: rings.slice(1) };
    pieces.push({ shape, area: heap[at], centroid: pointAt(at + 1) });
    at = end;
  }
  return pieces;
}
