// The queries that take a filter. src/wasm/queries.rs reads their options in the order given here.

import { checkFlag, checkNumber, checkPair, checkSize } from './checks';
import type { Collider } from './collider';
import { FILTER } from './filters';
import { OptionsRecord } from './options-record';
import { collidersAt, pointAt } from './results';
import { heap, reply, reserve, unwrap, wasm } from './runtime';
import { PLACEMENT_SIZE, readPlacement, writePlacement } from './settings';
import { readShape, sendShape } from './shapes';
import type { ColliderState, WorldState } from './state';
import type { Point } from './types';

/** Where two colliders that do not hit are nearest to each other. */
export interface ClosestPoints {
  /** On the outline of the collider that was asked. */
  point: Point;
  /** On the outline of the other collider. */
  otherPoint: Point;
  /** The gap, as `distanceTo` gives it. */
  distance: number;
}

const AREA = new OptionsRecord('filter', { ...FILTER, touching: checkFlag, minDepth: checkSize });
const RAY = new OptionsRecord('filter', { ...FILTER, skipStart: checkFlag, sensors: checkFlag });
const CAST = new OptionsRecord('filter', {
  ...FILTER,
  turn: checkNumber,
  skipStart: checkFlag,
  sensors: checkFlag,
});
const HITS = new OptionsRecord('filter', { ...FILTER, minDepth: checkSize });
const NEAR = new OptionsRecord('filter', FILTER);
const NEAREST = new OptionsRecord('filter', {
  ...FILTER,
  within: (value, name) => (value === Infinity ? value : checkSize(value, name)),
});

function collidersFound<Data>(world: WorldState<Data>, status: number, call: string): Collider<Data>[] {
  const count = unwrap(status, call);
  return collidersAt(world, reply, count);
}

/**
 * A point is a rect of no size.
 * @internal
 */
export function inRect<Data>(
  world: WorldState<Data>,
  call: 'queryPoint' | 'queryRect',
  x: number,
  y: number,
  width: number,
  height: number,
  filter: unknown,
): Collider<Data>[] {
  const given = AREA.send(world, filter);
  const status = wasm.query_rect(
    world.handleFor(call),
    checkNumber(x, 'x'),
    checkNumber(y, 'y'),
    checkSize(width, 'width'),
    checkSize(height, 'height'),
    given,
  );
  return collidersFound(world, status, call);
}

/** @internal */
export function inCircle<Data>(
  world: WorldState<Data>,
  x: number,
  y: number,
  radius: number,
  filter: unknown,
): Collider<Data>[] {
  const given = AREA.send(world, filter);
  const status = wasm.query_circle(
    world.handleFor('queryCircle'),
    checkNumber(x, 'x'),
    checkNumber(y, 'y'),
    checkSize(radius, 'radius'),
    given,
  );
  return collidersFound(world, status, 'queryCircle');
}

/** @internal */
export function inShape<Data>(
  world: WorldState<Data>,
  shape: unknown,
  pose: unknown,
  filter: unknown,
): Collider<Data>[] {
  const call = 'queryShape';
  const source = readShape(shape, 'shape');
  const placement = readPlacement(pose);
  const options = AREA.copy(filter);
  // Sending the shape overwrites the inbox, so it goes first.
  const handle = sendShape(source);
  const given = AREA.send(world, options);
  const ignored = AREA.numberSent(given, 'ignore');
  writePlacement(reserve(ignored + PLACEMENT_SIZE, call) + ignored, placement);
  return collidersFound(world, wasm.query_shape(world.handleFor(call), handle, given), call);
}

/**
 * Gives the number of impacts, and leaves them in the reply.
 * @internal
 */
export function castRay<Data>(
  world: WorldState<Data>,
  call: 'raycast' | 'raycastAll',
  x0: number,
  y0: number,
  x1: number,
  y1: number,
  filter: unknown,
): number {
  const given = RAY.send(world, filter);
  const handle = world.handleFor(call);
  checkPair(x0, y0, 'x0', 'y0');
  checkPair(x1, y1, 'x1', 'y1');
  return unwrap(wasm.query_ray(handle, x0, y0, x1, y1, call === 'raycastAll' ? 1 : 0, given), call);
}

/**
 * Gives the number of impacts, and leaves them in the reply.
 * @internal
 */
export function castCollider<Data>(
  state: ColliderState<Data>,
  call: 'cast' | 'castAll',
  dx: number,
  dy: number,
  filter: unknown,
): number {
  const given = CAST.send(state.world, filter);
  const handle = state.handleForMotion(call, dx, dy);
  return unwrap(wasm.query_cast(handle, state.slot, dx, dy, call === 'castAll' ? 1 : 0, given), call);
}

/** @internal */
export function hits<Data>(state: ColliderState<Data>, filter: unknown): Collider<Data>[] {
  const given = HITS.send(state.world, filter);
  return collidersFound(state.world, wasm.query_hits(state.handleFor('hits'), state.slot, given), 'hits');
}

/** @internal */
export function near<Data>(state: ColliderState<Data>, distance: number, filter: unknown): Collider<Data>[] {
  const given = NEAR.send(state.world, filter);
  const status = wasm.query_near(state.handleFor('near'), state.slot, checkSize(distance, 'distance'), given);
  return collidersFound(state.world, status, 'near');
}

/** @internal */
export function nearest<Data>(state: ColliderState<Data>, filter: unknown): Collider<Data> | null {
  const given = NEAREST.send(state.world, filter);
  const count = unwrap(wasm.query_nearest(state.handleFor('nearest'), state.slot, given), 'nearest');
  return count > 0 ? state.world.colliderAt(reply) : null;
}

/** @internal */
export function closestPoints<Data>(state: ColliderState<Data>, other: Collider<Data>): ClosestPoints | null {
  const status = wasm.pair_closest_points(state.handleFor('closestPoints'), state.slot, state.slotOf(other));
  if (unwrap(status, 'closestPoints') === 0) return null;
  return { point: pointAt(reply + 1), otherPoint: pointAt(reply + 3), distance: heap[reply] };
}
