// Watches: pairs that are followed from step to step. Wasm keeps the lists, and a game's call copies one.

import { checkLayers, checkSize } from './checks';
import type { Collider } from './collider';
import { defineHidden } from './hidden';
import { OptionsRecord } from './options-record';
import { heap, numberFrom, reply, unwrap, wasm } from './runtime';
import type { WorldState } from './state';

type Pair<Data> = [Collider<Data>, Collider<Data>];

/** The pairs between two sets of layers, as of the last `step`. `world.watch()` makes it. */
export interface Watch<Data = unknown> {
  /** Every `[a, b]` that the last step found, as `world.pairs` gives them. */
  pairs(): Pair<Data>[];
  /** The pairs that began at the last step. */
  entered(): Pair<Data>[];
  /** The pairs that ended at the last step. Removing or disabling a collider ends its pairs. */
  exited(): Pair<Data>[];
  /** Ends it. A second call does nothing. */
  stop(): void;
}

export interface WatchOptions {
  /** Pairs whose gap is at most so many pixels count too. With 0, those that touch do. */
  margin?: number;
}

const WATCH = new OptionsRecord('options', { margin: checkSize });

/** As `watch_list` in src/wasm/watches.rs numbers them. */
const LISTS = ['pairs', 'entered', 'exited'] as const;

/** @internal */
export class PairWatch<Data> implements Watch<Data> {
  declare private readonly world: WorldState<Data>;
  /** Names the watch in wasm. */
  declare private readonly id: number;

  constructor(world: WorldState<Data>, layersA: unknown, layersB: unknown, options: unknown) {
    const given = WATCH.send(world, options);
    const status = wasm.watch_begin(
      world.handleFor('watch'),
      checkLayers(layersA, 'layersA'),
      checkLayers(layersB, 'layersB'),
      given,
    );
    defineHidden(this, 'id', numberFrom(status, 'watch'));
    defineHidden(this, 'world', world);
  }

  pairs(): Pair<Data>[] {
    return this.list('pairs');
  }

  entered(): Pair<Data>[] {
    return this.list('entered');
  }

  exited(): Pair<Data>[] {
    return this.list('exited');
  }

  stop(): void {
    const { handle } = this.world;
    if (handle >= 0) unwrap(wasm.watch_stop(handle, this.id), 'stop');
  }

  private list(name: (typeof LISTS)[number]): Pair<Data>[] {
    const { world } = this;
    const count = unwrap(wasm.watch_list(world.handleFor(name), this.id, LISTS.indexOf(name)), name);
    const memberAt = (at: number) =>
      heap[at] >= 0 ? world.colliderAt(at) : (world.removedColliders.get(-1 - heap[at]) as Collider<Data>);
    const pairs: Pair<Data>[] = [];
    for (let i = 0; i < count; i++) pairs.push([memberAt(reply + 2 * i), memberAt(reply + 2 * i + 1)]);
    return pairs;
  }
}
