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
export let heap32 = new Int32Array(0);
/** Where the last reply starts in `heap`. */
export let reply = 0;
/** The place in `heap` of a 0, which static and removed colliders use as their direct-write limit. */
export let zeroWriteLimitAt = 0;
/** Where the options record starts in `heap`. */
export let optionsAt = 0;
/** Counts the calls into wasm, so that one made by a game's getter can be noticed. It wraps round. */
export let callCount = 0;
let inbox = 0;
let inboxLength = 0;
let hasLoaded = false;

/** Has `heap` on its prototype. A JIT treats it as a constant there, and need not load it for each move. */
export class HeapUser {
  /** @internal */
  declare _heap: Float64Array;
}

export function isLoaded(): boolean {
  return hasLoaded;
}

/** Starts to use a new instance, or throws if it is not this version's. */
export function useInstance(exports: unknown): void {
  const offered = Object(exports) as Record<string, unknown>;
  const missing = ['version', 'exchange_open', 'memory'].find((name) => !offered[name]);
  if (missing) throw new Error(`it is not this version's hitpoly.wasm: it does not export ${missing}`);
  const expected = version.split('.', 3).reduce((number, digits) => number * 1000 + parseInt(digits), 0);
  if ((offered as typeof Exports).version() !== expected)
    throw new Error(`it is not the hitpoly.wasm of version ${version}`);
  // An object with this many keys is a slow dictionary, until it is made a prototype.
  wasm = Object.create(Object.assign({}, offered)) as typeof Exports;
  unwrap(wasm.exchange_open(), 'init');
  optionsAt = addressInReply();
  zeroWriteLimitAt = heap[reply + 1] >>> 3;
  hasLoaded = true;
}

export function requireLoaded(call: string): void {
  if (!hasLoaded) {
    throw new HitpolyError(
      'NOT_INITIALIZED',
      `${call} was used before hitpoly had loaded: await init() first.`,
    );
  }
}

/** Takes the status of every call into wasm. Gives its result, or throws the error in its reply. */
export function unwrap(status: number, call: string): number {
  callCount = (callCount + 1) & 0xffffff;
  return status >= 0 ? status : renewViews(status, call);
}

/**
 * Handles a negative status, after which memory may have grown or the reply may have moved. -1 is an error,
 * and any other is the result `-2 - status`.
 */
function renewViews(status: number, call: string): number {
  // On iOS the old buffer may stay attached after growth, so only its identity tells.
  const { buffer } = wasm.memory;
  if (buffer !== heap.buffer) {
    HeapUser.prototype._heap = heap = new Float64Array(buffer);
    heap32 = new Int32Array(buffer);
  }
  reply = wasm.reply_address() >>> 3;
  if (status < -1) return -2 - status;
  const numbers = reply + 1 + heap[reply];
  const key = String.fromCharCode.apply(null, Array.from(heap.subarray(reply + 1, numbers)));
  throw errorNamed(key, heap.subarray(numbers), call);
}

/**
 * For the calls that hitpoly-core.wasm leaves out. `needed` is one of the exports that the call uses.
 * @internal
 */
export function requireFullWasm(needed: keyof typeof Exports, call: string): void {
  if (wasm[needed]) return;
  const remedy = 'Use hitpoly.wasm, which has it: run "npx hitpoly setup" without --core';
  throw new HitpolyError(
    'UNSUPPORTED',
    `${call} is not in hitpoly-core.wasm, which the game loaded. ${remedy}.`,
  );
}

/** For a call that replies with one number. */
export function numberFrom(status: number, call: string): number {
  unwrap(status, call);
  return heap[reply];
}

/** For a call that replies with an address: the index of that in `heap`. In `heap32` it is twice this. */
export function addressInReply(): number {
  return heap[reply] >>> 3;
}

/** Makes room in the inbox, and gives where it starts in `heap`. */
export function reserve(length: number, call: string): number {
  if (length > inboxLength) {
    unwrap(wasm.inbox_reserve(length), call);
    inbox = addressInReply();
    inboxLength = length;
  }
  return inbox;
}

/** Copies the numbers into the inbox, and gives how many there are. */
export function send(numbers: ArrayLike<number>, call: string): number {
  const at = reserve(numbers.length, call);
  heap.set(numbers, at);
  return numbers.length;
}
