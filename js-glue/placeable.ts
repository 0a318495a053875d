// A collider's pose. Most changes are direct writes into wasm's memory, which need no call.
//
// Wasm keeps two numbers that say when a direct write is allowed:
// - The world's direct-write limit is 1e18, or 0 while an index must be told of each move. Numbers whose
//   squares add up to less are within ±1e9 and are not NaN, so one comparison checks the arguments too.
// - A collider's `max_direct_scale` is the scale up to which any rotation is known to be within the limits.
// The first takes one comparison wherever a position is written, and `writeScales` applies the second.

import { MAX_DIRECT_SCALE, ROTATION, SCALE } from './abi';
import { checkNumber } from './checks';
import { defineHidden } from './hidden';
import { heap, HeapUser, reply, reserve, unwrap, wasm } from './runtime';
import type { ColliderState } from './state';

/** Unless `(scaleX * scaleY) ** 2` is over this, the collider may be flat, which wasm must be told. */
const MIN_SQUARED_AREA_SCALE = 1e-100;

/** Where a collider is, and how it is turned and scaled. */
export class Placeable<Data> extends HeapUser {
  /** @internal */
  declare readonly _state: ColliderState<Data>;

  /** @internal */
  constructor(state: ColliderState<Data>) {
    super();
    defineHidden(this, '_state', state);
  }

  /** Moves the pivot. */
  moveTo(x: number, y: number): void {
    const state = this._state;
    const memory = this._heap;
    if (typeof x === 'number' && typeof y === 'number' && x * x + y * y < memory[state.writeLimitAt]) {
      const at = state.poseAt;
      memory[at] = x;
      memory[at + 1] = y;
    } else {
      const world = state.handleFor('moveTo');
      unwrap(wasm.collider_move(world, state.slot, checkNumber(x, 'x'), checkNumber(y, 'y')), 'moveTo');
    }
  }

  /** Sets the position, the rotation and the scales at once. What is left out stays. */
  setPose(x: number, y: number, rotation?: number, scaleX?: number, scaleY?: number): void {
    const state = this._state;
    const memory = this._heap;
    const at = state.poseAt;
    const angle = rotation === undefined ? memory[at + ROTATION] : rotation;
    const keepsScales =
      (scaleX === undefined || scaleX === memory[at + SCALE]) &&
      (scaleY === undefined || scaleY === memory[at + SCALE + 1]);
    if (
      typeof x === 'number' &&
      typeof y === 'number' &&
      typeof angle === 'number' &&
      x * x + y * y + angle * angle < memory[state.writeLimitAt] &&
      memory[at + MAX_DIRECT_SCALE] > 0 &&
      (keepsScales || writeGivenScales(at, scaleX, scaleY))
    ) {
      memory[at] = x;
      memory[at + 1] = y;
      memory[at + ROTATION] = angle;
    } else {
      sendPose(state, x, y, rotation, scaleX, scaleY);
    }
  }

  /** Places the shape as `ctx.setTransform` would its picture, skew included. The pivot stays. */
  setMatrix(a: number, b: number, c: number, d: number, e: number, f: number): void {
    const state = this._state;
    const at = reserve(6, 'setMatrix');
    heap[at] = checkNumber(a, 'a');
    heap[at + 1] = checkNumber(b, 'b');
    heap[at + 2] = checkNumber(c, 'c');
    heap[at + 3] = checkNumber(d, 'd');
    heap[at + 4] = checkNumber(e, 'e');
    heap[at + 5] = checkNumber(f, 'f');
    unwrap(wasm.collider_matrix(state.handleFor('setMatrix'), state.slot), 'setMatrix');
    if (heap[reply] !== state.settings.skew) state.change('skew', heap[reply]);
  }

  /** Moves the pivot without sweeping the way there: for wrap-around, respawning and pools. */
  teleport(x: number, y: number): void {
    const state = this._state;
    const world = state.handleFor('teleport');
    unwrap(wasm.collider_teleport(world, state.slot, checkNumber(x, 'x'), checkNumber(y, 'y')), 'teleport');
  }

  get x(): number {
    const state = this._state;
    return state.slot < 0 ? state.settings.x : this._heap[state.poseAt];
  }
  set x(value: number) {
    this.moveTo(value, this.y);
  }

  get y(): number {
    const state = this._state;
    return state.slot < 0 ? state.settings.y : this._heap[state.poseAt + 1];
  }
  set y(value: number) {
    this.moveTo(this.x, value);
  }

  /** In radians about the pivot, as in `ctx.rotate`. */
  get rotation(): number {
    const state = this._state;
    return state.slot < 0 ? state.settings.rotation : this._heap[state.poseAt + ROTATION];
  }
  set rotation(value: number) {
    this.setPose(this.x, this.y, checkNumber(value, 'rotation'));
  }

  /** A negative scale flips, and a scale of 0 hits nothing. */
  get scaleX(): number {
    const state = this._state;
    return state.slot < 0 ? state.settings.scaleX : this._heap[state.poseAt + SCALE];
  }
  set scaleX(value: number) {
    this.setPose(this.x, this.y, undefined, checkNumber(value, 'scaleX'));
  }

  get scaleY(): number {
    const state = this._state;
    return state.slot < 0 ? state.settings.scaleY : this._heap[state.poseAt + SCALE + 1];
  }
  set scaleY(value: number) {
    this.setPose(this.x, this.y, undefined, undefined, checkNumber(value, 'scaleY'));
  }

  /** The point of the shape, in its own pixels, that sits at `x, y`. */
  get pivotX(): number {
    return this._state.settings.pivotX;
  }
  set pivotX(value: number) {
    sendPivotOrSkew(this._state, 'pivotX', value);
  }

  get pivotY(): number {
    return this._state.settings.pivotY;
  }
  set pivotY(value: number) {
    sendPivotOrSkew(this._state, 'pivotY', value);
  }

  /** In radians. Between scale and rotation, it adds `y * tan(skew)` to x. */
  get skew(): number {
    return this._state.settings.skew;
  }
  set skew(value: number) {
    sendPivotOrSkew(this._state, 'skew', value);
  }
}

/**
 * Writes new scales for the pose at `at` if `max_direct_scale` allows them, and tells whether it did. They
 * come as the `a` and `d` of an object, since a JIT allocates each fraction that it passes to a call.
 * @internal
 */
export function writeScales(at: number, { a, d }: { a: number; d: number }): boolean {
  const max = heap[at + MAX_DIRECT_SCALE];
  const isAllowed = a * a <= max * max && d * d <= max * max && a * d * a * d > MIN_SQUARED_AREA_SCALE;
  if (isAllowed) {
    heap[at + SCALE] = a;
    heap[at + SCALE + 1] = d;
  }
  return isAllowed;
}

const givenScales = { a: NaN, d: NaN };

/** As `writeScales`, for a game's arguments. */
function writeGivenScales(at: number, scaleX = heap[at + SCALE], scaleY = heap[at + SCALE + 1]): boolean {
  if (typeof scaleX !== 'number' || typeof scaleY !== 'number') return false;
  givenScales.a = scaleX;
  givenScales.d = scaleY;
  return writeScales(at, givenScales);
}

function sendPose<Data>(
  state: ColliderState<Data>,
  x: number,
  y: number,
  rotation = heap[state.poseAt + ROTATION],
  scaleX = heap[state.poseAt + SCALE],
  scaleY = heap[state.poseAt + SCALE + 1],
): void {
  const status = wasm.collider_pose(
    state.handleFor('setPose'),
    state.slot,
    checkNumber(x, 'x'),
    checkNumber(y, 'y'),
    checkNumber(rotation, 'rotation'),
    checkNumber(scaleX, 'scaleX'),
    checkNumber(scaleY, 'scaleY'),
  );
  unwrap(status, 'setPose');
}

function sendPivotOrSkew<Data>(
  state: ColliderState<Data>,
  key: 'pivotX' | 'pivotY' | 'skew',
  value: number,
): void {
  const { settings } = state;
  const world = state.handleFor(key);
  if (checkNumber(value, key) === settings[key]) return;
  const status = wasm.collider_pivot(
    world,
    state.slot,
    key === 'pivotX' ? value : settings.pivotX,
    key === 'pivotY' ? value : settings.pivotY,
    key === 'skew' ? value : settings.skew,
  );
  unwrap(status, key);
  state.change(key, value);
}
