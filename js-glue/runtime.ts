// The loaded wasm instance: its exports, its memory, and the way that lists and errors pass through it.
// src/wasm/exchange.rs describes the other side.

import type * as Exports from 'hitpoly:exports';
import { version } from '../package.json';
import { HitpolyError } from './errors';
import { errorNamed } from './messages';

/** @internal */
export let wasm: typeof Exports;
/** All of the instance's memory. It is replaced when that grows, so keep no copy across a call. */
export let heap = new Float64Array(0);
/** The same memory, for reading ids. */
export let words = new Int32Array(0);
/** Where the last reply starts in `heap`. */
export let reply = 0;
/** Where in `heap` a gate is that lets no write through. */
export let shutGate = 0;
let inbox = 0;
let inboxLength = 0;
let isOpen = false;

/** Has `heap` on its prototype, where a JIT takes it for a constant and need not look it up for each move. */
export class OverHeap {
  /** @internal */
  declare _heap: Float64Array;
}

export function isAttached(): boolean {
  return isOpen;
}

export function attach(exports: unknown): void {
  const offered = Object(exports) as Record<string, unknown>;
  const missing = ['version', 'exchange_open', 'memory'].find((name) => !offered[name]);
  if (missing) throw new Error(`it is not this version's hitpoly.wasm: it does not export ${missing}`);
  const expected = version.split('.', 3).reduce((number, digits) => number * 1000 + parseInt(digits), 0);
  if ((offered as typeof Exports).version() !== expected)
    throw new Error(`it is not the hitpoly.wasm of version ${version}`);
  // An object with this many keys is a slow dictionary, until it is made a prototype.
  wasm = Object.create(Object.assign({}, offered)) as typeof Exports;
  done(wasm.exchange_open(), 'init');
  shutGate = addressInReply();
  isOpen = true;
}

export function requireAttached(what: string): void {
  if (!isOpen) {
    throw new HitpolyError(
      'NOT_INITIALIZED',
      `${what} was used before hitpoly had loaded: await init() first.`,
    );
  }
}

/** Follows every call into wasm. Gives its result, or throws the error in its reply. */
export function done(status: number, what: string): number {
  return status >= 0 ? status : catchUp(status, what);
}

function catchUp(status: number, what: string): number {
  // On iOS the old buffer may stay attached after growth, so only its identity tells.
  const { buffer } = wasm.memory;
  if (buffer !== heap.buffer) {
    OverHeap.prototype._heap = heap = new Float64Array(buffer);
    words = new Int32Array(buffer);
  }
  reply = wasm.reply_address() >>> 3;
  if (status < -1) return -2 - status;
  const numbers = reply + 1 + heap[reply];
  const key = String.fromCharCode.apply(null, Array.from(heap.subarray(reply + 1, numbers)));
  throw errorNamed(key, heap.subarray(numbers), what);
}

/** For a call that replies with one number. */
export function numberFrom(status: number, what: string): number {
  done(status, what);
  return heap[reply];
}

/** For a call that replies with an address: the index of that in `heap`. In `words` it is twice this. */
export function addressInReply(): number {
  return heap[reply] >>> 3;
}

/** Makes room in the inbox, and gives where it starts in `heap`. */
export function reserve(length: number, what: string): number {
  if (length > inboxLength) {
    done(wasm.inbox_reserve(length), what);
    inbox = addressInReply();
    inboxLength = length;
  }
  return inbox;
}

/** Fills the inbox, and gives the length. */
export function send(numbers: ArrayLike<number>, what: string): number {
  const at = reserve(numbers.length, what);
  for (let i = 0; i < numbers.length; i++) heap[at + i] = numbers[i];
  return numbers.length;
}
