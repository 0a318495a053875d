// A collider's pose. It is written straight into wasm's memory wherever wasm has allowed that, and worked on
// there only when something comes near.

import { ALLOWANCE, ROTATION, SCALE } from './abi';
import { number, optionalNumber } from './checks';
import { hide } from './hidden';
import { done, heap, OverHeap, reply, reserve, wasm } from './runtime';
import type { Settings } from './settings';
import type { ColliderState } from './state';

/** Where a collider is, and how it is turned and scaled. */
export class Posed<Data> extends OverHeap {
  /** @internal */
  declare readonly _state: ColliderState<Data>;

  /** @internal */
  constructor(state: ColliderState<Data>) {
    super();
    hide(this, '_state', state);
  }

  /** Moves the pivot. */
  moveTo(x: number, y: number): void {
    const state = this._state;
    const memory = this._heap;
    // An open gate is 1e18. Both are within ±1e9 if their squares add up to less, and neither is NaN.
    if (typeof x === 'number' && typeof y === 'number' && x * x + y * y < memory[state.gate]) {
      const at = state.at;
      memory[at] = x;
      memory[at + 1] = y;
    } else {
      done(wasm.collider_move(state.open('moveTo'), state.slot, number(x, 'x'), number(y, 'y')), 'moveTo');
    }
  }

  /** Sets them at once. What is left out stays. */
  setPose(x: number, y: number, rotation?: number, scaleX?: number, scaleY?: number): void {
    const state = this._state;
    const memory = this._heap;
    const at = state.at;
    const turn = rotation === undefined ? memory[at + ROTATION] : rotation;
    if (
      typeof x === 'number' &&
      typeof y === 'number' &&
      typeof turn === 'number' &&
      x * x + y * y + turn * turn < memory[state.gate] &&
      memory[at + ALLOWANCE] > 0 &&
      (((scaleX === undefined || scaleX === memory[at + SCALE]) &&
        (scaleY === undefined || scaleY === memory[at + SCALE + 1])) ||
        writesScales(at, scaleX, scaleY))
    ) {
      memory[at] = x;
      memory[at + 1] = y;
      memory[at + ROTATION] = turn;
    } else {
      sendPose(state, 'setPose', x, y, rotation, scaleX, scaleY);
    }
  }

  /** Places the shape as `ctx.setTransform` would its picture, skew included. The pivot stays. */
  setMatrix(a: number, b: number, c: number, d: number, e: number, f: number): void {
    const state = this._state;
    const at = reserve(6, 'setMatrix');
    heap[at] = number(a, 'a');
    heap[at + 1] = number(b, 'b');
    heap[at + 2] = number(c, 'c');
    heap[at + 3] = number(d, 'd');
    heap[at + 4] = number(e, 'e');
    heap[at + 5] = number(f, 'f');
    sendMatrix(state);
  }

  /**
   * For the engines' adapters. A JIT allocates the fractions that it passes, but not those in an object.
   * @internal
   */
  _setMatrix({ a, b, c, d, e, f }: Record<'a' | 'b' | 'c' | 'd' | 'e' | 'f', number>): void {
    if (!(a * a + b * b + c * c + d * d + e * e + f * f < 1e18)) return this.setMatrix(a, b, c, d, e, f);
    const state = this._state;
    const at = reserve(6, 'setMatrix');
    const memory = this._heap;
    memory[at] = a;
    memory[at + 1] = b;
    memory[at + 2] = c;
    memory[at + 3] = d;
    memory[at + 4] = e;
    memory[at + 5] = f;
    sendMatrix(state);
  }

  /**
   * As `_setMatrix`, for `setPose`: the position is `e, f`, and the scales are `a` and `d`.
   * @internal
   */
  _setPose({ a, d, e, f, rotation }: Record<'a' | 'd' | 'e' | 'f' | 'rotation', number>): void {
    const { at, gate } = this._state;
    const memory = this._heap;
    const allowance = memory[at + ALLOWANCE];
    const isAllowed =
      e * e + f * f + rotation * rotation < memory[gate] &&
      Math.abs(a) <= allowance &&
      Math.abs(d) <= allowance &&
      a * d * a * d > 1e-100;
    if (isAllowed) {
      memory[at] = e;
      memory[at + 1] = f;
      memory[at + ROTATION] = rotation;
      memory[at + SCALE] = a;
      memory[at + SCALE + 1] = d;
    } else if (
      rotation !== memory[at + ROTATION] ||
      a !== memory[at + SCALE] ||
      d !== memory[at + SCALE + 1]
    ) {
      this.setPose(e, f, rotation, a, d);
    } else if (e !== memory[at] || f !== memory[at + 1]) {
      this.moveTo(e, f);
    }
  }

  /** Jumps there and starts its path there: for wrap-around, respawning and pools. */
  teleport(x: number, y: number): void {
    const state = this._state;
    done(
      wasm.collider_teleport(state.open('teleport'), state.slot, number(x, 'x'), number(y, 'y')),
      'teleport',
    );
  }

  get x(): number {
    const state = this._state;
    return state.slot < 0 ? state.settings.x : this._heap[state.at];
  }
  set x(value: number) {
    this.moveTo(value, this.y);
  }

  get y(): number {
    const state = this._state;
    return state.slot < 0 ? state.settings.y : this._heap[state.at + 1];
  }
  set y(value: number) {
    this.moveTo(this.x, value);
  }

  /** In radians about the pivot, as in `ctx.rotate`. */
  get rotation(): number {
    const state = this._state;
    return state.slot < 0 ? state.settings.rotation : this._heap[state.at + ROTATION];
  }
  set rotation(value: number) {
    const state = this._state;
    const memory = this._heap;
    const at = state.at;
    if (typeof value === 'number' && value * value < memory[state.gate] && memory[at + ALLOWANCE] > 0) {
      memory[at + ROTATION] = value;
    } else if (value !== memory[at + ROTATION] || state.slot < 0) {
      sendPose(state, 'rotation', this.x, this.y, number(value, 'rotation'));
    }
  }

  /** A negative scale flips, and a scale of 0 hits nothing. */
  get scaleX(): number {
    const state = this._state;
    return state.slot < 0 ? state.settings.scaleX : this._heap[state.at + SCALE];
  }
  set scaleX(value: number) {
    if (!writesScale(this._state, SCALE, value)) {
      sendPose(this._state, 'scaleX', this.x, this.y, undefined, number(value, 'scaleX'));
    }
  }

  get scaleY(): number {
    const state = this._state;
    return state.slot < 0 ? state.settings.scaleY : this._heap[state.at + SCALE + 1];
  }
  set scaleY(value: number) {
    if (!writesScale(this._state, SCALE + 1, value)) {
      sendPose(this._state, 'scaleY', this.x, this.y, undefined, undefined, number(value, 'scaleY'));
    }
  }

  /** The point of the shape, in its own pixels, that sits at `x, y`. */
  get pivotX(): number {
    return this._state.settings.pivotX;
  }
  set pivotX(value: number) {
    const state = this._state;
    if (value !== state.settings.pivotX || state.slot < 0) sendPivot(state, 'pivotX', value);
  }

  get pivotY(): number {
    return this._state.settings.pivotY;
  }
  set pivotY(value: number) {
    const state = this._state;
    if (value !== state.settings.pivotY || state.slot < 0) sendPivot(state, 'pivotY', value);
  }

  /** In radians. Between scale and rotation, it adds `y * tan(skew)` to x. */
  get skew(): number {
    return this._state.settings.skew;
  }
  set skew(value: number) {
    const state = this._state;
    if (value !== state.settings.skew || state.slot < 0) sendPivot(state, 'skew', value);
  }
}

/** For a collider whose gate is open. False if wasm has to be told. */
function writesScales(at: number, across = heap[at + SCALE], down = heap[at + SCALE + 1]): boolean {
  if (typeof across !== 'number' || typeof down !== 'number') return false;
  const memory = heap;
  const most = memory[at + ALLOWANCE] * memory[at + ALLOWANCE];
  if (!(across * across <= most && down * down <= most && across * across * down * down > 1e-100))
    return false;
  memory[at + SCALE] = across;
  memory[at + SCALE + 1] = down;
  return true;
}

/** False if wasm has to be told. */
function writesScale<Data>({ at, gate, slot }: ColliderState<Data>, offset: number, value: number): boolean {
  if (value === heap[at + offset]) return slot >= 0;
  const allowance = heap[gate] > 0 ? heap[at + ALLOWANCE] : 0;
  if (!(typeof value === 'number' && Math.abs(value) <= allowance && value * value > 1e-100)) return false;
  heap[at + offset] = value;
  return true;
}

/** The inbox has it. */
function sendMatrix<Data>(state: ColliderState<Data>): void {
  const hasSkew = done(wasm.collider_matrix(state.open('setMatrix'), state.slot), 'setMatrix');
  const skew = hasSkew ? heap[reply] : 0;
  if (skew === state.settings.skew) return;
  // As `state.change`, to which a JIT would pass the fraction in a new object.
  (state.settings as Settings).skew = skew;
  state.saved = null;
}

function sendPose<Data>(
  state: ColliderState<Data>,
  what: string,
  x: unknown,
  y: unknown,
  rotation?: unknown,
  scaleX?: unknown,
  scaleY?: unknown,
): void {
  const { at } = state;
  const status = wasm.collider_pose(
    state.open(what),
    state.slot,
    number(x, 'x'),
    number(y, 'y'),
    optionalNumber(rotation, 'rotation', heap[at + ROTATION]),
    optionalNumber(scaleX, 'scaleX', heap[at + SCALE]),
    optionalNumber(scaleY, 'scaleY', heap[at + SCALE + 1]),
  );
  done(status, what);
}

function sendPivot<Data>(
  state: ColliderState<Data>,
  key: 'pivotX' | 'pivotY' | 'skew',
  value: unknown,
): void {
  const { settings } = state;
  const checked = number(value, key);
  const status = wasm.collider_pivot(
    state.open(key),
    state.slot,
    key === 'pivotX' ? checked : settings.pivotX,
    key === 'pivotY' ? checked : settings.pivotY,
    key === 'skew' ? checked : settings.skew,
  );
  done(status, key);
  state.change(key, checked);
}
