// `world.separate`, which eases a crowd apart.

import { checkCount, checkLayers, checkSize } from './checks';
import { OptionsRecord } from './options-record';
import { unwrap, wasm } from './runtime';
import type { WorldState } from './state';

export interface SeparateOptions {
  /** How many passes it makes: 2 by default. */
  iterations?: number;
  /** Each of a pair gives way by half the depth times this, which is 1 by default. */
  strength?: number;
  /** The layers of the walls that block the pushes: none by default. */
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
