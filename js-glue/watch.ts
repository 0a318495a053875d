// Pairs that are followed from step to step. Wasm keeps the lists, and they become arrays only when asked
// for.

import { bits } from './checks';
import type { Collider } from './collider';
import { HitpolyError } from './errors';
import { hide } from './hidden';
import { done, heap, reply, wasm } from './runtime';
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

/** As `watch_list` in src/wasm/events.rs numbers them. */
const LISTINGS = ['pairs', 'entered', 'exited'] as const;

/** @internal */
export class PairWatch<Data> implements Watch<Data> {
  declare private readonly world: WorldState<Data>;
  /** Stands for it among the world's watches, even when it is called through a Proxy. */
  declare private readonly serial: number;

  constructor(world: WorldState<Data>, layersA: unknown, layersB: unknown) {
    done(wasm.watch_begin(world.open('watch'), bits(layersA, 'layersA'), bits(layersB, 'layersB')), 'watch');
    hide(this, 'world', world);
    hide(this, 'serial', world.watching.begin());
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
    const { handle, watching } = this.world;
    const index = watching.serials.indexOf(this.serial);
    if (index < 0 || handle < 0) return;
    done(wasm.watch_stop(handle, index), 'stop');
    watching.end(index);
  }

  private list(listing: (typeof LISTINGS)[number]): Pair<Data>[] {
    const { world } = this;
    const { bySlot, watching } = world;
    const handle = world.open(listing);
    const index = watching.serials.indexOf(this.serial);
    if (index < 0) {
      throw new HitpolyError('REMOVED', `${listing}: the watch has been stopped. Call world.watch() again.`);
    }
    const count = done(wasm.watch_list(handle, index, LISTINGS.indexOf(listing)), listing);
    const memberAt = (at: number): Collider<Data> => {
      const slot = heap[at] | 0;
      return (watching.departedFrom(slot, listing === 'exited') ?? bySlot[slot]) as Collider<Data>;
    };
    const pairs: Pair<Data>[] = [];
    for (let i = 0; i < count; i++) pairs.push([memberAt(reply + 2 * i), memberAt(reply + 2 * i + 1)]);
    return pairs;
  }
}
