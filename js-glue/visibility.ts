// What can be seen from a point. src/wasm/visibility.rs reads the options in the order given here.

import { checkDirection, checkNumber, checkSize, isObject } from './checks';
import { invalidArgument } from './errors';
import { FILTER, type Filter } from './filters';
import { OptionsRecord } from './options-record';
import { pointAt, records } from './results';
import { reply, unwrap, wasm, requireFullWasm } from './runtime';
import type { WorldState } from './state';
import type { Point, PointLike } from './types';

export interface VisibilityOptions<Data = unknown> extends Filter<Data> {
  /** How far can be seen, in pixels. */
  radius: number;
  /**
   * Where the middle of the cone points, as an angle in radians or as a vector. The default is 0, along x.
   */
  direction?: number | PointLike;
  /** The whole angle of the cone, in radians. By default the view is all round. */
  spread?: number;
}

const VISIBILITY = new OptionsRecord('options', {
  ...FILTER,
  // An angle crosses as a point with no y.
  direction: (value, name) =>
    isObject(value) ? checkDirection(value, name) : { x: checkNumber(value, name), y: NaN },
  spread: checkSize,
  radius: checkSize,
});

/** @internal */
export function visibility<Data>(world: WorldState<Data>, x: number, y: number, options: unknown): Point[] {
  requireFullWasm('query_visibility', 'visibility');
  const given = VISIBILITY.send(world, options);
  if (!VISIBILITY.wasSent(given, 'radius'))
    throw invalidArgument('options.radius', undefined, 'how far can be seen');
  const status = wasm.query_visibility(
    world.handleFor('visibility'),
    checkNumber(x, 'x'),
    checkNumber(y, 'y'),
    VISIBILITY.numberSent(given, 'radius'),
    given,
  );
  const count = unwrap(status, 'visibility');
  return records(reply, count, 2, pointAt);
}
