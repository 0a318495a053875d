// The options that choose the colliders which a query sees.

import { checkLayers } from './checks';
import type { Collider } from './collider';
import { IGNORED_COLLIDERS } from './options-record';

/** Chooses the colliders that a query sees. */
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
  /** The ray passes whatever it starts on or in until it has left it, as a reflected ray must. */
  skipStart?: boolean;
  /** Sensors stop the ray too. */
  sensors?: boolean;
}

export interface CastFilter<Data = unknown> extends Filter<Data> {
  /** The collider also turns by so many radians during the move, at an even rate. */
  turn?: number;
  /** The cast passes whatever it starts inside, until it has left that. */
  skipStart?: boolean;
  /** Whether sensors stop the cast too. */
  sensors?: boolean;
}

export interface AreaFilter<Data = unknown> extends HitFilter<Data> {
  /** Whether the boundary counts too. */
  touching?: boolean;
}

export interface NearestFilter<Data = unknown> extends Filter<Data> {
  /** The widest gap that counts. There is none by default. */
  within?: number;
}

/**
 * The first two fields of every options record that has a filter.
 * @internal
 */
export const FILTER = { mask: checkLayers, ignore: IGNORED_COLLIDERS };
