// The loop of `eachPair`. It reads the pairs where wasm left them, and copies them only if its callback is
// about to change that list or a member of it.

import { ID_WORDS, SLOT_MASK } from './abi';
import type { Collider } from './collider';
import { heap32 } from './runtime';
import type { WorldState } from './state';

const PAIR_WORDS = 2 * ID_WORDS;

export type PairVisitor<Data> = (a: Collider<Data>, b: Collider<Data>) => unknown;

/** A pool of loops that are not running. A callback may start a loop of its own, so one is not enough. */
const idle: PairLoop<unknown>[] = [];
let idleCount = 0;

export class PairLoop<Data> {
  /** The range in `heap32` of the pairs that are still to come. `copyRest` empties it. */
  private next = 0;
  private end = 0;
  private readonly copied: (Collider<Data> | undefined)[] = [];
  private copiedCount = 0;

  /** Visits `count` pairs, whose ids start at `first` in `heap32`. Gives how many it did not skip. */
  static run<Data>(world: WorldState<Data>, first: number, count: number, visit: PairVisitor<Data>): number {
    const loop = (idleCount > 0 ? idle[--idleCount] : new PairLoop()) as PairLoop<Data>;
    const { bySlot } = world;
    let at = first;
    loop.end = first + count * PAIR_WORDS;
    world.loop = loop;
    try {
      while (at < loop.end) {
        const a = bySlot[heap32[at] & SLOT_MASK] as Collider<Data>;
        const b = bySlot[heap32[at + ID_WORDS] & SLOT_MASK] as Collider<Data>;
        loop.next = at += PAIR_WORDS;
        visit(a, b);
      }
      return (at - first) / PAIR_WORDS + loop.visitCopied(visit);
    } finally {
      if (world.loop === loop) world.loop = null;
      while (loop.copiedCount > 0) loop.copied[--loop.copiedCount] = undefined;
      idle[idleCount++] = loop as PairLoop<unknown>;
    }
  }

  /** Copies the pairs that are still to come out of wasm, whose list is about to change. */
  copyRest(world: WorldState<Data>): void {
    for (let at = this.next; at < this.end; at += ID_WORDS) {
      this.copied[this.copiedCount++] = world.bySlot[heap32[at] & SLOT_MASK];
    }
    this.end = 0;
    world.loop = null;
  }

  /** Skips the pairs with a member that the callback has removed or disabled. */
  private visitCopied(visit: PairVisitor<Data>): number {
    let visited = 0;
    for (let i = 0; i < this.copiedCount; i += 2) {
      const a = this.copied[i] as Collider<Data>;
      const b = this.copied[i + 1] as Collider<Data>;
      if (a.removed || b.removed || !a.enabled || !b.enabled) continue;
      visited++;
      visit(a, b);
    }
    return visited;
  }
}
