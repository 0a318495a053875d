// The questions that need no collider: areas, shapes and rays.

import { NONE } from './abi';
import { flag, number, optionalSize } from './checks';
import type { Collider } from './collider';
import { FILTER_KEYS, maskIn, onlyMaskIn, sendIgnored } from './filters';
import { readOptions } from './options';
import { collidersAt } from './results';
import { done, heap, reply, reserve, wasm } from './runtime';
import { placementNumbers, readPlacement } from './settings';
import { readShape, sendDraft } from './shapes';
import type { WorldState } from './state';

const AREA_KEYS = [...FILTER_KEYS, 'touching', 'minDepth'];
const RAY_KEYS = [...FILTER_KEYS, 'skipStart'];

function readAreaFilter(filter: unknown) {
  const given = readOptions(filter, 'filter', AREA_KEYS);
  const { touching = false, ignore } = given;
  return {
    minDepth: optionalSize(given.minDepth, 'filter.minDepth', 0),
    mask: maskIn(given),
    touching: +flag(touching, 'filter.touching'),
    ignore,
  };
}

/**
 * As `query_area` in src/wasm/questions.rs takes a point, a rect or a circle.
 * @internal
 */
export function inArea<Data>(
  state: WorldState<Data>,
  what: string,
  x: number,
  y: number,
  width: number,
  height: number,
  filter: unknown,
): Collider<Data>[] {
  const given = readAreaFilter(filter);
  const ignored = sendIgnored(state, given);
  const status = wasm.query_area(
    state.open(what),
    number(x, 'x'),
    number(y, 'y'),
    width,
    height,
    given.touching,
    given.minDepth,
    given.mask,
    ignored,
  );
  const count = done(status, what);
  return collidersAt(state, reply, count);
}

/** @internal */
export function inShape<Data>(
  state: WorldState<Data>,
  shape: unknown,
  pose: unknown,
  filter: unknown,
): Collider<Data>[] {
  const what = 'queryShape';
  const draft = readShape(shape, 'shape');
  const placement = placementNumbers(readPlacement(pose));
  const given = readAreaFilter(filter);
  // The shape goes through the inbox too, and so goes first.
  const handle = sendDraft(draft);
  const ignored = sendIgnored(state, given);
  const inbox = reserve(ignored + placement.length, what);
  heap.set(placement, inbox + ignored);
  const status = wasm.query_shape(
    state.open(what),
    handle,
    given.touching,
    given.minDepth,
    given.mask,
    ignored,
  );
  const count = done(status, what);
  return collidersAt(state, reply, count);
}

/**
 * Gives the number of impacts, and leaves them in the reply.
 * @internal
 */
export function castRay<Data>(
  state: WorldState<Data>,
  what: 'raycast' | 'raycastAll',
  x0: number,
  y0: number,
  x1: number,
  y1: number,
  filter: unknown,
): number {
  let mask = filter === undefined ? NONE : onlyMaskIn(filter);
  let skipsStart = false;
  let ignored = 0;
  if (mask === undefined) {
    const given = readOptions(filter, 'filter', RAY_KEYS);
    const { skipStart = false } = given;
    skipsStart = flag(skipStart, 'filter.skipStart');
    mask = maskIn(given);
    ignored = sendIgnored(state, given);
  }
  const { handle } = state;
  const areNumbers =
    typeof x0 === 'number' && typeof y0 === 'number' && typeof x1 === 'number' && typeof y1 === 'number';
  // Without a JIT, the calls that check these would cost as much as the ray.
  if (!(areNumbers && x0 * x0 + y0 * y0 + x1 * x1 + y1 * y1 < 1e18 && handle >= 0)) {
    state.open(what);
    number(x0, 'x0');
    number(y0, 'y0');
    number(x1, 'x1');
    number(y1, 'y1');
  }
  const all = what === 'raycastAll' ? 1 : 0;
  const status = wasm.query_ray(handle, x0, y0, x1, y1, skipsStart ? 1 : 0, all, mask, ignored);
  return status >= 0 ? status : done(status, what);
}
