// The options that narrow what a question sees.

import { NONE } from './abi';
import { bits } from './checks';
import type { Collider } from './collider';
import type { Options } from './options';
import { heap, reserve } from './runtime';
import type { WorldState } from './state';

/** Narrows what a question sees. */
export interface Filter<Data = unknown> {
  /** The layers to see, in place of the collider's own mask. */
  mask?: number;
  ignore?: Collider<Data> | readonly Collider<Data>[] | null;
}

export interface HitFilter<Data = unknown> extends Filter<Data> {
  /** Only hits deeper than this count, as `contact` measures depth. */
  minDepth?: number;
}

export interface RayFilter<Data = unknown> extends Filter<Data> {
  /** Passes whatever it starts on or in until it has left it, so that a ray can be reflected. */
  skipStart?: boolean;
}

export interface CastFilter<Data = unknown> extends Filter<Data> {
  /** The mover also turns by so many radians, evenly. */
  turn?: number;
}

export interface AreaFilter<Data = unknown> extends HitFilter<Data> {
  /** Whether the boundary counts too. */
  touching?: boolean;
}

export interface NearestFilter<Data = unknown> extends Filter<Data> {
  /** The widest gap that counts. There is none by default. */
  within?: number;
}

/** @internal */
export const FILTER_KEYS = ['mask', 'ignore'];

/** @internal */
export function maskIn(filter: Options): number {
  const { mask } = filter;
  return mask === undefined ? NONE : bits(mask, 'filter.mask') >>> 0;
}

/**
 * The mask of the commonest filter, a plain object with a good `mask` and nothing else. Any other has to be
 * read in full.
 * @internal
 */
export function onlyMaskIn(filter: unknown): number | undefined {
  if (typeof filter !== 'object' || filter === null || filter.constructor !== Object) return undefined;
  for (const key in filter) if (key !== 'mask') return undefined;
  const { mask } = filter as Options;
  return typeof mask === 'number' && mask === (mask | 0) ? mask >>> 0 : undefined;
}

/**
 * Puts the slots of the ignored colliders in the inbox, and gives their number. Reading a filter may run a
 * game's getters, so this comes after the rest of it.
 * @internal
 */
export function sendIgnored<Data>(world: WorldState<Data>, filter: Options): number {
  const { ignore } = filter;
  if (ignore === undefined || ignore === null) return 0;
  const isList = Array.isArray(ignore);
  const length = isList ? ignore.length : 1;
  const at = reserve(length, 'filter.ignore');
  let count = 0;
  for (let i = 0; i < length; i++) {
    const { slot } = world.own(isList ? ignore[i] : ignore, 'filter.ignore');
    if (slot >= 0) heap[at + count++] = slot;
  }
  return count;
}
