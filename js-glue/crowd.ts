// `world.separate`, which eases a crowd apart, and the weights by which its members give way.

import { checkCount, checkLayers, checkNumber, checkSize } from './checks';
import { invalidArgument } from './errors';
import { OptionsRecord } from './options-record';
import { unwrap, wasm } from './runtime';
import type { ColliderState, WorldState } from './state';

export interface SeparateOptions {
  /** How many times it goes over the pairs: 2 by default. With 1, a dense crowd never comes to rest. */
  iterations?: number;
  /** How much of an overlap each iteration removes: 1, or all of it, by default. */
  strength?: number;
  /** The layers of the colliders that block the pushes and are never pushed: none by default. */
  solids?: number;
}

const MAX_ITERATIONS = 1000;

const SEPARATE = new OptionsRecord('options', {
  iterations: (value, name) => checkCount(value, name, MAX_ITERATIONS),
  strength: checkSize,
  solids: checkLayers,
});

/** @internal */
export function separate<Data>(world: WorldState<Data>, layers: number, options: unknown): void {
  const given = SEPARATE.send(world, options);
  unwrap(wasm.world_separate(world.handleFor('separate'), checkLayers(layers, 'layers'), given), 'separate');
}

/** @internal */
export function checkWeight(value: unknown, name: string): number {
  if (value === Infinity || (typeof value === 'number' && value > 0 && checkNumber(value, name)))
    return value;
  throw invalidArgument(name, value, 'a number above 0, or Infinity');
}

/** @internal */
export function setWeight<Data>(state: ColliderState<Data>, value: unknown): void {
  const weight = checkWeight(value, 'weight');
  unwrap(wasm.collider_weight(state.handleFor('weight'), state.slot, weight), 'weight');
  state.change('weight', weight);
}
