// Moves many colliders from one typed array. Wasm checks the numbers, and they are then copied in blocks.

import { checkNumber, tagOf } from './checks';
import type { Collider } from './collider';
import { HitpolyError, invalidArgument } from './errors';
import { defineHidden, exemptFromVue } from './hidden';
import { unwrap, heap, reserve, wasm } from './runtime';
import type { WorldState } from './state';

/** Colliders that move together. `world.group()` makes it, and it needs no freeing. */
export interface Group {
  /** Takes `x, y` for each member in turn, and skips removed ones. A bad number refuses the whole move. */
  moveTo(xy: Float64Array | Float32Array): void;
  /** Writes each member's `x, y` into the array, and leaves a removed one's place as it is. */
  positions(xy: Float64Array | Float32Array): void;
}

type Positions = Float64Array | Float32Array;

/** Shorter blocks are quicker to copy number by number. */
const SHORTEST_BLOCK = 16;

/** Where a group's members lie in the heap. */
class GroupLayout<Data> {
  readonly world: WorldState<Data>;
  readonly colliders: readonly Collider<Data>[];
  /** Three numbers for each run of members that are adjacent in the heap: its start and end in `xy`, and its
   * place in the heap. */
  readonly blocks: number[] = [];
  /** The indices of the static members, which wasm must be told about. */
  readonly statics: number[] = [];
  /** The inbox as an array of the length of `xy`. Making one makes garbage, so it is kept. */
  private staged = heap;
  private plannedAt = -1;
  /** The last array whose type was checked. Asking for a type makes garbage. */
  private accepted: unknown = this;

  constructor(world: WorldState<Data>, colliders: readonly Collider<Data>[]) {
    this.world = world;
    this.colliders = colliders;
  }

  /**
   * Checks the array and brings the blocks up to date. Gives where the inbox starts, which has room for it.
   */
  prepare(xy: Positions, call: string): number {
    const { world, colliders } = this;
    world.handleFor(call);
    if (xy !== this.accepted && !/^Float(32|64)Array$/.test(tagOf(xy))) {
      throw invalidArgument('xy', xy, 'a Float64Array or a Float32Array');
    }
    this.accepted = xy;
    if (xy.length !== 2 * colliders.length) {
      const expected = `an x and a y for each of the ${colliders.length} colliders`;
      throw new HitpolyError('INVALID_ARGUMENT', `xy has ${xy.length} numbers: pass ${expected}.`);
    }
    if (this.plannedAt !== world.membershipVersion) this.plan();
    return reserve(xy.length, call);
  }

  viewOfInbox(inbox: number): Float64Array {
    const { staged } = this;
    if (staged.buffer === heap.buffer && staged.byteOffset === 8 * inbox) return staged;
    return (this.staged = heap.subarray(inbox, inbox + 2 * this.colliders.length));
  }

  private plan(): void {
    const { colliders, blocks, statics } = this;
    blocks.length = statics.length = 0;
    let follower = -1;
    for (let i = 0; i < colliders.length; i++) {
      const { poseAt: at, slot, settings } = colliders[i]._state;
      if (slot < 0 || settings.static) {
        if (slot >= 0) statics.push(i);
        follower = -1;
        continue;
      }
      if (at === follower) blocks[blocks.length - 2] += 2;
      else blocks.push(2 * i, 2 * i + 2, at);
      follower = at + 2;
    }
    this.plannedAt = this.world.membershipVersion;
  }
}

exemptFromVue(GroupLayout, 'GroupLayout');

function copy(to: number, from: number, length: number): void {
  const memory = heap;
  if (length >= SHORTEST_BLOCK) memory.copyWithin(to, from, from + length);
  else for (let i = 0; i < length; i++) memory[to + i] = memory[from + i];
}

/** @internal */
export class ColliderGroup<Data> implements Group {
  declare private readonly layout: GroupLayout<Data>;

  constructor(world: WorldState<Data>, colliders: readonly Collider<Data>[]) {
    defineHidden(this, 'layout', new GroupLayout(world, colliders));
  }

  moveTo(xy: Positions): void {
    const { layout } = this;
    const { world, colliders, blocks, statics } = layout;
    const inbox = layout.prepare(xy, 'group.moveTo');
    heap.set(xy, inbox);
    if (unwrap(wasm.world_begin_moves(world.handle, colliders.length), 'group.moveTo') === 0) {
      for (let i = 0; i < xy.length; i++) if (!colliders[i >> 1].removed) checkNumber(xy[i], `xy[${i}]`);
    }
    // Only these can fail, for want of memory, so they go first.
    for (let i = 0; i < statics.length; i++)
      colliders[statics[i]].moveTo(xy[2 * statics[i]], xy[2 * statics[i] + 1]);
    const allowsDirectWrites = heap[world.writeLimitAt] > 0;
    for (let i = 0; i < blocks.length; i += 3) {
      if (allowsDirectWrites) copy(blocks[i + 2], inbox + blocks[i], blocks[i + 1] - blocks[i]);
      else for (let k = blocks[i]; k < blocks[i + 1]; k += 2) colliders[k >> 1].moveTo(xy[k], xy[k + 1]);
    }
  }

  positions(xy: Positions): void {
    const { layout } = this;
    const { colliders, blocks, statics } = layout;
    const inbox = layout.prepare(xy, 'group.positions');
    heap.set(xy, inbox);
    for (let i = 0; i < blocks.length; i += 3)
      copy(inbox + blocks[i], blocks[i + 2], blocks[i + 1] - blocks[i]);
    for (let i = 0; i < statics.length; i++)
      copy(inbox + 2 * statics[i], colliders[statics[i]]._state.poseAt, 2);
    xy.set(layout.viewOfInbox(inbox));
  }

  /** So that a game can save or log an object that holds a group. */
  toJSON(): object {
    return { size: this.layout.colliders.length };
  }
}
