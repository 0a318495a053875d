// Moves many colliders from one typed array. Wasm checks the numbers, and they are then copied in blocks.

import { number, tagOf } from './checks';
import type { Collider } from './collider';
import { HitpolyError, invalidArgument } from './errors';
import type { Members } from './members';
import { heap, reserve, wasm } from './runtime';

/** Colliders that move together. `world.group()` makes it, and it needs no freeing. */
export interface Group {
  /** Takes `x, y` for each member in turn, and skips removed ones. A bad number refuses the whole move. */
  moveTo(xy: Float64Array | Float32Array): void;
}

/** Shorter blocks are quicker to copy number by number. */
const SHORTEST_BLOCK = 16;

/** @internal */
export class ColliderGroup<Data> implements Group {
  private readonly members: Members<Data>;
  private readonly colliders: readonly Collider<Data>[];
  /** For each run of neighbours in the heap: where it starts and ends in `xy`, and where it goes. */
  private readonly blocks: number[] = [];
  /** The indices of the static members, which wasm must be told about. */
  private readonly others: number[] = [];
  private plannedAt = -1;
  /** The last array whose type was checked. Asking for a type makes garbage. */
  private accepted: unknown = this;

  constructor(members: Members<Data>, colliders: readonly Collider<Data>[]) {
    this.members = members;
    this.colliders = colliders;
  }

  moveTo(xy: Float64Array | Float32Array): void {
    const { members, colliders, blocks, others } = this;
    members.open('group.moveTo');
    if (xy !== this.accepted && !/^Float(32|64)Array$/.test(tagOf(xy))) {
      throw invalidArgument('xy', xy, 'a Float64Array or a Float32Array');
    }
    this.accepted = xy;
    if (xy.length !== 2 * colliders.length) {
      const expected = `an x and a y for each of the ${colliders.length} colliders`;
      throw new HitpolyError('INVALID_ARGUMENT', `xy has ${xy.length} numbers: pass ${expected}.`);
    }
    if (this.plannedAt !== members.removals) this.plan();

    const input = reserve(xy.length, 'group.moveTo');
    const positions = heap;
    positions.set(xy, input);
    if (!wasm.input_in_range()) this.checkEach(xy);
    for (let i = 0; i < blocks.length; i += 3) {
      const end = input + blocks[i + 1];
      let from = input + blocks[i];
      let to = blocks[i + 2];
      if (end - from >= SHORTEST_BLOCK) positions.copyWithin(to, from, end);
      else while (from < end) positions[to++] = positions[from++];
    }
    for (let i = 0; i < others.length; i++)
      colliders[others[i]].moveTo(xy[2 * others[i]], xy[2 * others[i] + 1]);
  }

  private plan(): void {
    const { colliders, blocks, others } = this;
    blocks.length = others.length = 0;
    for (let i = 0; i < colliders.length; i++) {
      const at = colliders[i]._writableAt;
      if (at === 0) {
        if (!colliders[i].removed) others.push(i);
      } else if (i > 0 && colliders[i - 1]._writableAt === at - 2) {
        blocks[blocks.length - 2] += 2;
      } else {
        blocks.push(2 * i, 2 * i + 2, at);
      }
    }
    this.plannedAt = this.members.removals;
  }

  private checkEach(xy: Float64Array | Float32Array): void {
    for (let i = 0; i < xy.length; i++) if (!this.colliders[i >> 1].removed) number(xy[i], `xy[${i}]`);
  }
}
