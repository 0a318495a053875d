// Groups, which move many colliders from one typed array. Positions are copied in blocks, and any loop over
// the members runs in wasm. src/wasm/group.rs is the other side.

import { checkNumber, tagOf } from './checks';
import type { Collider } from './collider';
import { HitpolyError, invalidArgument } from './errors';
import { defineHidden, exemptFromVue } from './hidden';
import { SLIDE, type SlideOptions } from './motion';
import { unwrap, heap, reserve, wasm } from './runtime';
import type { WorldState } from './state';

/** Two numbers for each member of a group, in the members' order. */
export type GroupArray = Float64Array | Float32Array;

/** Colliders that move together. `world.group()` makes it, and it needs no freeing. */
export interface Group<Data = unknown> {
  /** Takes `x, y` for each member in turn, and skips removed ones. A bad number refuses the whole move. */
  moveTo(xy: GroupArray): void;
  /**
   * Does `moveAndSlide` for each member in turn, from its `dx, dy` in the array. It skips removed members,
   * and makes no results and no garbage. A bad number refuses the whole move.
   */
  moveAndSlide(moves: GroupArray, filter?: SlideOptions<Data>): void;
  /** Writes each member's `x, y` into the array, and leaves a removed one's place as it is. */
  positions(xy: GroupArray): void;
}

/** Shorter blocks are quicker to copy number by number. */
const SHORTEST_BLOCK = 16;

/**
 * A group's members, and where they lie in the heap.
 * @internal
 */
export class GroupLayout<Data> {
  /** Three numbers for each run of members that are adjacent in the heap: its start and end in a
   * `GroupArray`, and its place in the heap. */
  readonly blocks: number[] = [];
  /** The indices of the static members, whose moves wasm must be told of. */
  readonly statics: number[] = [];
  /** Each member's slot, or -1 if it has been removed. */
  private readonly slots: Float64Array;
  /** The inbox as an array with a pair for each member. Making a view makes garbage, so it is kept. */
  private inboxView = heap;
  private membershipVersion = -1;
  /** The last two arrays whose type was checked. Asking for a type makes garbage. */
  private checked: unknown = this;
  private checkedBefore: unknown = this;

  constructor(
    readonly world: WorldState<Data>,
    readonly colliders: readonly Collider<Data>[],
  ) {
    this.slots = new Float64Array(colliders.length);
  }

  /** Checks the world and an array that the call names `name`, and brings the layout up to date. */
  check(array: GroupArray, name: string, call: string): void {
    const { world, colliders } = this;
    world.handleFor(call);
    if (array !== this.checked && array !== this.checkedBefore) {
      const isFloats = array instanceof Float64Array || /^Float(32|64)Array$/.test(tagOf(array));
      if (!isFloats) throw invalidArgument(name, array, 'a Float64Array or a Float32Array');
      this.checkedBefore = this.checked;
      this.checked = array;
    }
    if (array.length !== 2 * colliders.length) {
      const expected = `an x and a y for each of the ${colliders.length} colliders`;
      throw new HitpolyError('INVALID_ARGUMENT', `${name} has ${array.length} numbers: pass ${expected}.`);
    }
    if (this.membershipVersion !== world.membershipVersion) this.locateMembers();
  }

  /** Throws at the first bad number of a member that has not been removed. */
  checkNumbers(array: GroupArray, name: string): void {
    for (let i = 0; i < array.length; i++)
      if (this.slots[i >> 1] >= 0) checkNumber(array[i], `${name}[${i}]`);
  }

  /**
   * Call `check` first. Lays out the inbox for `group_in`: room for the pairs, and then the slots. The first
   * `skipped` numbers of the inbox are left as they are. Gives where the pairs start in the heap.
   */
  sendSlots(call: string, skipped = 0): number {
    const { slots } = this;
    const pairsAt = reserve(skipped + 3 * slots.length, call) + skipped;
    heap.set(slots, pairsAt + 2 * slots.length);
    return pairsAt;
  }

  /** Copies the pairs at this place in the heap into the array. */
  receivePairs(pairsAt: number, array: GroupArray): void {
    if (this.inboxView.buffer !== heap.buffer || this.inboxView.byteOffset !== 8 * pairsAt) {
      this.inboxView = heap.subarray(pairsAt, pairsAt + array.length);
    }
    array.set(this.inboxView);
  }

  private locateMembers(): void {
    const { colliders, blocks, statics } = this;
    blocks.length = statics.length = 0;
    let blockEnd = -1;
    for (let i = 0; i < colliders.length; i++) {
      const { poseAt, slot, settings } = colliders[i]._state;
      this.slots[i] = slot < 0 ? -1 : slot;
      if (slot < 0 || settings.static) {
        if (slot >= 0) statics.push(i);
        blockEnd = -1;
        continue;
      }
      if (poseAt === blockEnd) blocks[blocks.length - 2] += 2;
      else blocks.push(2 * i, 2 * i + 2, poseAt);
      blockEnd = poseAt + 2;
    }
    this.membershipVersion = this.world.membershipVersion;
  }
}

exemptFromVue(GroupLayout, 'GroupLayout');

/**
 * The layout of an argument that must be one of this world's groups.
 * @internal
 */
export function layoutOf<Data>(group: unknown, world: WorldState<Data>, name: string): GroupLayout<Data> {
  if (group instanceof ColliderGroup && group._layout.world === world) return group._layout;
  throw invalidArgument(name, group, "a group from this world's group()");
}

function copy(to: number, from: number, length: number): void {
  const memory = heap;
  if (length >= SHORTEST_BLOCK) memory.copyWithin(to, from, from + length);
  else for (let i = 0; i < length; i++) memory[to + i] = memory[from + i];
}

/** @internal */
export class ColliderGroup<Data> implements Group<Data> {
  declare readonly _layout: GroupLayout<Data>;

  constructor(world: WorldState<Data>, colliders: readonly Collider<Data>[]) {
    defineHidden(this, '_layout', new GroupLayout(world, colliders));
  }

  moveTo(xy: GroupArray): void {
    const layout = this._layout;
    const { world, colliders, blocks, statics } = layout;
    layout.check(xy, 'xy', 'group.moveTo');
    const inbox = reserve(xy.length, 'group.moveTo');
    heap.set(xy, inbox);
    const areInRange = unwrap(wasm.world_begin_moves(world.handle, colliders.length), 'group.moveTo');
    if (!areInRange) layout.checkNumbers(xy, 'xy');
    // Only the moves of static members can fail, for want of memory, so they go first.
    for (let i = 0; i < statics.length; i++)
      colliders[statics[i]].moveTo(xy[2 * statics[i]], xy[2 * statics[i] + 1]);
    const allowsDirectWrites = heap[world.writeLimitAt] > 0;
    for (let i = 0; i < blocks.length; i += 3) {
      if (allowsDirectWrites) copy(blocks[i + 2], inbox + blocks[i], blocks[i + 1] - blocks[i]);
      else for (let k = blocks[i]; k < blocks[i + 1]; k += 2) colliders[k >> 1].moveTo(xy[k], xy[k + 1]);
    }
  }

  moveAndSlide(moves: GroupArray, filter?: SlideOptions<Data>): void {
    const call = 'group.moveAndSlide';
    const layout = this._layout;
    const { world, colliders } = layout;
    const given = SLIDE.send(world, filter);
    const ignoredCount = SLIDE.numberSent(given, 'ignore');
    layout.check(moves, 'moves', call);
    const pairsAt = layout.sendSlots(call, ignoredCount);
    heap.set(moves, pairsAt);
    try {
      unwrap(wasm.group_slide(world.handle, colliders.length, ignoredCount, given), call);
    } catch (error) {
      // If a number was at fault, this error names it.
      layout.checkNumbers(moves, 'moves');
      throw error;
    }
  }

  positions(xy: GroupArray): void {
    const layout = this._layout;
    const { colliders, blocks, statics } = layout;
    layout.check(xy, 'xy', 'group.positions');
    const inbox = reserve(xy.length, 'group.positions');
    heap.set(xy, inbox);
    for (let i = 0; i < blocks.length; i += 3)
      copy(inbox + blocks[i], blocks[i + 2], blocks[i + 1] - blocks[i]);
    for (let i = 0; i < statics.length; i++)
      copy(inbox + 2 * statics[i], colliders[statics[i]]._state.poseAt, 2);
    layout.receivePairs(inbox, xy);
  }

  /** So that a game can save or log an object that holds a group. */
  toJSON(): object {
    return { size: this._layout.colliders.length };
  }
}
