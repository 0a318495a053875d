// The part of a world that its colliders and groups share: its handle, and who is in which slot.

import { bits, flag } from './checks';
import { readOptions } from './options';
import { Collider } from './collider';
import { HitpolyError, invalidArgument } from './errors';
import { type CastHit, impactAt, records } from './results';
import { heap, replyAt, send } from './runtime';

const FILTER_KEYS = ['mask', 'ignore'];
const AREA_FILTER_KEYS = ['mask', 'ignore', 'touching'];
const NO_FILTER: readonly number[] = [];

export class Members<Data> {
  /** Of the world in wasm, or -1 once that is freed. */
  handle: number;
  readonly bySlot: (Collider<Data> | undefined)[] = [];
  hero: Collider<Data> | null = null;
  size = 0;
  /** Tells groups when to look at their members again. */
  removals = 0;

  constructor(handle: number) {
    this.handle = handle;
  }

  /** The handle, for a call named `what`. */
  open(what: string): number {
    if (this.handle < 0)
      throw new HitpolyError('FREED', `${what}: the world has been freed. Make a new World.`);
    return this.handle;
  }

  /** The value as a collider of this world, removed or not. */
  own(value: unknown, name: string): Collider<Data> {
    if (!(value instanceof Collider)) throw invalidArgument(name, value, 'a collider from world.add()');
    if (value._members !== this) {
      throw new HitpolyError(
        'INVALID_ARGUMENT',
        `${name} is another world's collider: pass one of this world.`,
      );
    }
    return value as Collider<Data>;
  }

  /** Makes the filter the input of the next call, and gives the handle. `mayTouch` allows `touching`. */
  sendFilter(filter: unknown, what: string, mayTouch = false): number {
    let numbers = NO_FILTER;
    if (filter !== undefined) {
      const {
        mask,
        ignore,
        touching = false,
      } = readOptions(filter, 'filter', mayTouch ? AREA_FILTER_KEYS : FILTER_KEYS);
      const listed: unknown[] = Array.isArray(ignore)
        ? Array.from(ignore)
        : ignore === undefined || ignore === null
          ? []
          : [ignore];
      const ignored = listed.map((item) => this.own(item, 'filter.ignore')).filter((item) => !item.removed);
      const seen = mask === undefined ? -1 : bits(mask, 'filter.mask') >>> 0;
      numbers = [seen, Number(flag(touching, 'filter.touching'))].concat(ignored.map((item) => item._slot));
    }
    send(numbers, what);
    return this.open(what);
  }

  /** The collider whose slot is at this place in the heap. */
  at(at: number): Collider<Data> {
    return this.bySlot[heap[at] | 0] as Collider<Data>;
  }

  listFrom(length: number): Collider<Data>[] {
    return records(length, 1, (at) => this.at(at));
  }

  castHitFrom(length: number): CastHit<Data> | null {
    return length > 0 ? Object.assign({ collider: this.at(replyAt()) }, impactAt(replyAt())) : null;
  }
}
