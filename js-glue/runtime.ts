// The loaded wasm instance: its exports, its memory, and the way that lists and errors pass through it.
// src/wasm/exchange.rs describes the other side.

import { version } from '../package.json';
import messages from '../src/messages.json';
import { type ErrorCode, HitpolyError } from './errors';

type Call = (...args: (number | boolean)[]) => number;

const CALLS = [
  'version',
  'reply_address',
  'input_reserve',
  'input_in_range',
  'draft_part',
  'shape_keep',
  'shape_release',
  'line_judge',
  'segment_intersection',
  'world_new',
  'world_free',
  'world_clear',
  'world_set_hero',
  'world_step',
  'world_changed',
  'world_pairs',
  'collider_add',
  'collider_remove',
  'collider_move',
  'collider_teleport',
  'collider_pose',
  'collider_reshape',
  'collider_filter',
  'collider_push_out',
  'collider_slide',
  'collider_outline',
  'query_rect',
  'query_ray',
  'query_hits',
  'query_near',
  'query_cast',
  'pair_overlaps',
  'pair_distance',
  'pair_contact',
  'pair_impact',
] as const;

type Exports = Record<(typeof CALLS)[number], Call> & { memory: { buffer: ArrayBuffer } };

export let wasm: Exports;
/** All of the instance's memory. It is replaced when that grows, so keep no copy across a call. */
export let heap = new Float64Array(0);
let memory: Exports['memory'] | undefined;
let buffer: ArrayBuffer | undefined;

/** Has `heap` on its prototype, where a JIT takes it for a constant and need not look it up for each move. */
export class OverHeap {
  /** @internal */
  declare _heap: Float64Array;
}

export function isAttached(): boolean {
  return memory !== undefined;
}

export function attach(exports: unknown): void {
  const offered = Object(exports) as Record<string, unknown>;
  const missing =
    CALLS.find((name) => typeof offered[name] !== 'function') ?? (offered.memory ? '' : 'memory');
  if (missing) throw new Error(`it is not this version's hitpoly.wasm: it does not export ${missing}`);
  const expected = version.split('.', 3).reduce((number, digits) => number * 1000 + parseInt(digits), 0);
  if ((offered as Exports).version() !== expected)
    throw new Error(`it is not the hitpoly.wasm of version ${version}`);
  // An object with this many keys is a slow dictionary, until it is made a prototype.
  wasm = Object.create(Object.assign({}, offered)) as Exports;
  memory = wasm.memory;
}

export function requireAttached(what: string): void {
  if (!isAttached()) {
    throw new HitpolyError(
      'NOT_INITIALIZED',
      `${what} was used before hitpoly had loaded: await init() first.`,
    );
  }
}

/** Follows every call into wasm. Gives the length of the reply, or throws the error in it. */
export function done(status: number, what: string): number {
  // On iOS the old buffer may stay attached after growth, so only its identity tells.
  const current = (memory as Exports['memory']).buffer;
  if (current !== buffer) OverHeap.prototype._heap = heap = new Float64Array((buffer = current));
  if (status < 0) throw replyAsError(what);
  return status;
}

/** Where the reply starts in `heap`. */
export function replyAt(): number {
  return wasm.reply_address() >>> 3;
}

/** For a call that replies with one number. */
export function numberFrom(status: number, what: string): number {
  done(status, what);
  return heap[replyAt()];
}

/** Makes room for an input, and gives where it starts in `heap`. */
export function reserve(length: number, what: string): number {
  return numberFrom(wasm.input_reserve(length), what) >>> 3;
}

export function send(numbers: ArrayLike<number>, what: string): void {
  const at = reserve(numbers.length, what);
  for (let i = 0; i < numbers.length; i++) heap[at + i] = numbers[i];
}

function replyAsError(what: string): HitpolyError {
  const row = heap[replyAt()];
  const first = replyAt() + 1;
  let next = first;
  const [code, template] = messages[row];
  const error = new HitpolyError(
    code as ErrorCode,
    `${what}: ${template.replace(/\{\}/g, () => `${heap[next++]}`)}`,
  );
  // The first row is a ring that crosses itself.
  if (row === 0) {
    const edge = (at: number) => ({ ring: heap[at + 1], index: heap[at] });
    error.crossing = { x: heap[first + 4], y: heap[first + 5], edges: [edge(first), edge(first + 2)] };
  }
  return error;
}
