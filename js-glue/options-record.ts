// Passes a call's options to wasm as one record. Only the options that the game gave are written, so every
// default lives in Rust alone. src/wasm/options.rs is the other side.

import { readOptions, type Options } from './options';
import { callCount, heap, optionsAt, reserve } from './runtime';
import type { WorldState } from './state';
import type { Point } from './types';

/** Throws unless the value suits the option called `name`. */
type Check = (value: unknown, name: string) => number | boolean | Point;

interface Field {
  /** Its place in the record, and its bit in the result of `send`. */
  index: number;
  name: string;
  check: Check;
}

/** Stands in for the check of the option `ignore`, whose colliders go through the inbox. */
export const IGNORED_COLLIDERS: Check = () => 0;

/** The options of one kind of call. */
export class OptionsRecord {
  private readonly fields: Record<string, Field | undefined> = Object.create(null);
  private readonly keys: string[];

  /**
   * @param name what errors call the argument
   * @param checks in the order in which the call's export reads them
   */
  constructor(
    private readonly name: string,
    checks: Record<string, Check>,
  ) {
    this.keys = Object.keys(checks);
    this.keys.forEach((key, index) => {
      this.fields[key] = { index, name: `${name}.${key}`, check: checks[key] };
    });
  }

  /** A plain copy, for which all of the game's getters have run. It throws at an unknown key. */
  copy(options: unknown): Options {
    const given = readOptions(options, this.name, this.keys);
    const copy: Record<string, unknown> = {};
    for (const key of this.keys) copy[key] = given[key];
    return copy;
  }

  /**
   * Checks and writes the options. Returns a bitmask of those that were set, for the export's argument
   * `given`. `isCopy` says that `options` came from `copy`, and so has no getters.
   */
  send<Data>(world: WorldState<Data>, options: unknown, isCopy = false): number {
    if (options === undefined) return 0;
    const isPlain = typeof options === 'object' && options !== null && options.constructor === Object;
    const values = isPlain ? (options as Options) : this.copy(options);
    const callsBefore = callCount;
    let given = 0;
    for (const key in values) {
      const field = this.fields[key];
      if (field === undefined) {
        // This throws, unless the key is only inherited, as from a script that extends `Object.prototype`.
        readOptions(values, this.name, this.keys);
        continue;
      }
      const value = values[key];
      if (value === undefined) continue;
      const checked =
        field.check === IGNORED_COLLIDERS
          ? sendIgnored(world, value, field.name)
          : field.check(value, field.name);
      const at = optionsAt + 2 * field.index;
      if (typeof checked === 'object') {
        heap[at] = checked.x;
        heap[at + 1] = checked.y;
      } else {
        heap[at] = +checked;
      }
      given |= 1 << field.index;
    }
    // One of the game's getters may have made a call of its own, which overwrites the record and the inbox.
    return isCopy || callCount === callsBefore ? given : this.send(world, this.copy(options), true);
  }

  /** Follows `send`, and tells whether the game gave an option. */
  wasSent(given: number, key: string): boolean {
    return (given & (1 << (this.fields[key] as Field).index)) !== 0;
  }

  /** Follows `send`, and gives the number that it wrote for an option, or 0. */
  numberSent(given: number, key: string): number {
    const { index } = this.fields[key] as Field;
    return given & (1 << index) ? heap[optionsAt + 2 * index] : 0;
  }

  /** Follows `send`, to supply a point for an option that the game left out. Gives the new `given`. */
  supply(given: number, key: string, { x, y }: Point): number {
    const { index } = this.fields[key] as Field;
    if (given & (1 << index)) return given;
    heap[optionsAt + 2 * index] = x;
    heap[optionsAt + 2 * index + 1] = y;
    return given | (1 << index);
  }
}

/** Puts the slots of the colliders at the start of the inbox, and gives their number. */
function sendIgnored<Data>(world: WorldState<Data>, ignore: unknown, name: string): number {
  if (ignore === null) return 0;
  const isList = Array.isArray(ignore);
  const length = isList ? ignore.length : 1;
  const at = reserve(length, name);
  let count = 0;
  for (let i = 0; i < length; i++) {
    const { slot } = world.stateOf(isList ? ignore[i] : ignore, name);
    if (slot >= 0) heap[at + count++] = slot;
  }
  return count;
}
