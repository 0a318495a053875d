// The calls that move a collider among solids: their options and their results.

import * as abi from './abi';
import { Adaptable } from './adapter';
import { checkCount, checkDirection, checkFlag, checkLayers, checkSize } from './checks';
import type { Collider } from './collider';
import { invalidArgument } from './errors';
import { FILTER, type Filter } from './filters';
import { OptionsRecord } from './options-record';
import { collidersAt, type PartOf, pointAt, records } from './results';
import { unwrap, heap, optionsAt, reply, wasm } from './runtime';
import type { ColliderState, WorldState } from './state';
import type { Point, PointLike } from './types';

export interface MoveOptions<Data = unknown> extends Filter<Data> {
  /** A push-out that is longer than this is not made, and `stuck` says why. */
  maxPush?: number;
}

export interface SlideOptions<Data = unknown> extends MoveOptions<Data> {
  /**
   * It slips round a corner that it clips by up to so many px: 0 by default. A slide does so at doorways, and
   * a walk at ceilings while it rises.
   */
  cornerSlip?: number;
}

export interface WalkOptions<Data = unknown> extends SlideOptions<Data> {
  /** Against gravity: `{ x: 0, y: -1 }` by default. Cocos has `{ x: 0, y: 1 }`. */
  up?: PointLike;
  /** In radians: up to this is floor, and steeper is wall. It is 50° by default. */
  maxSlope?: number;
  /** It stays on ground that steps down by up to this: 8 px by default. */
  snap?: number;
  /** It steps onto ledges up to this: 0 by default. */
  stepHeight?: number;
  /** Whether one-way colliders let it through in this call. */
  dropThrough?: boolean;
  /** Whether it moves with what it stands on, as it does by default. */
  carry?: boolean;
  /** The layers that it pushes along the floor, such as crates: none by default. */
  push?: number;
}

export interface BounceOptions<Data = unknown> extends Filter<Data> {
  /** It stops at the impact after so many: 8 by default. */
  maxBounces?: number;
  /** Whether to move nothing, for an aiming line. */
  dryRun?: boolean;
  /** The layers at which it stops instead of bouncing: none by default. */
  stopOn?: number;
}

/** Where a collider is now, and the move that took it there. */
export interface Move {
  x: number;
  y: number;
  dx: number;
  dy: number;
}

export interface HeldMove<Data = unknown> extends Move {
  /** What holds it, if it could not be pushed out. Otherwise it is empty. */
  stuck: Collider<Data>[];
}

export interface Touch<Data = unknown> extends PartOf<Data> {
  /** A floor's is `{ x: 0, y: -1 }`. */
  normal: Point;
}

export interface Slide<Data = unknown> extends HeldMove<Data> {
  /** What blocked the move, in order. */
  touched: Touch<Data>[];
}

export interface Walk<Data = unknown> extends Slide<Data> {
  /** What it stands on. */
  floor: Collider<Data> | null;
  floorNormal: Point | null;
  /** How far the point that it stands on has moved since its last `walk`. It is zero with no floor. */
  floorMotion: Point;
  /** The normal of a wall that blocked it. */
  wall: Point | null;
  /** The normal of a ceiling that blocked it. */
  ceiling: Point | null;
}

export interface Bounce<Data = unknown> extends PartOf<Data> {
  point: Point;
  normal: Point;
  /** Where the mover was. */
  x: number;
  y: number;
}

export interface Bounced<Data = unknown> {
  /** Where the move ends. */
  x: number;
  y: number;
  /** The unit direction of travel at the end. */
  direction: Point;
  bounces: Bounce<Data>[];
  /** The impact that ended the move early: one on the layers `stopOn`, or the one after the last bounce. */
  stoppedBy: Bounce<Data> | null;
  /** What holds it, if it could not be pushed out. Otherwise it is empty. */
  stuck: Collider<Data>[];
}

const MAX_BOUNCES = 100000;

function checkSlope(value: unknown, name: string): number {
  if (checkSize(value, name) > Math.PI / 2) throw invalidArgument(name, value, 'radians, up to Math.PI / 2');
  return value as number;
}

// src/wasm/motion.rs reads the options in these orders.
const PUSH_OUT = new OptionsRecord('filter', { ...FILTER, maxPush: checkSize });
/** @internal */
export const SLIDE = new OptionsRecord('filter', { ...FILTER, maxPush: checkSize, cornerSlip: checkSize });
const WALK = new OptionsRecord('options', {
  ...FILTER,
  maxPush: checkSize,
  cornerSlip: checkSize,
  up: checkDirection,
  maxSlope: checkSlope,
  snap: checkSize,
  stepHeight: checkSize,
  dropThrough: checkFlag,
  carry: checkFlag,
  push: checkLayers,
});
const BOUNCE = new OptionsRecord('options', {
  ...FILTER,
  maxBounces: (value, name) => checkCount(value, name, MAX_BOUNCES),
  dryRun: checkFlag,
  stopOn: checkLayers,
});

/** The part of `Collider` that moves it among solids. */
export class Movable<Data> extends Adaptable<Data> {
  /** Makes the shortest move that frees it from everything solid, and that passes through no solid. */
  pushOut(options?: MoveOptions<Data>): HeldMove<Data> {
    const state = this._state;
    const given = PUSH_OUT.send(state.world, options);
    const start = pointAt(state.poseAt);
    const count = unwrap(wasm.collider_push_out(state.handleFor('pushOut'), state.slot, given), 'pushOut');
    const { x, y } = pointAt(state.poseAt);
    return { x, y, dx: x - start.x, dy: y - start.y, stuck: collidersAt(state.world, reply, count) };
  }

  /** Moves as far as it can, sliding along what is solid. */
  moveAndSlide(dx: number, dy: number, options?: SlideOptions<Data>): Slide<Data> {
    const state = this._state;
    const given = sendLoneMask(options) ? 1 : SLIDE.send(state.world, options);
    const world = state.handleForMotion('moveAndSlide', dx, dy);
    const fromX = heap[state.poseAt];
    const fromY = heap[state.poseAt + 1];
    const count = unwrap(wasm.collider_slide(world, state.slot, dx, dy, given), 'moveAndSlide');
    return slideAt(state, reply, count, fromX, fromY);
  }

  /** `moveAndSlide` for a character under gravity: it stands on slopes, climbs steps and rides platforms. */
  walk(dx: number, dy: number, options?: WalkOptions<Data>): Walk<Data> {
    const state = this._state;
    let given = WALK.send(state.world, options);
    if (state.defaultUp !== null) given = WALK.supply(given, 'up', state.defaultUp);
    const world = state.handleForMotion('walk', dx, dy);
    const fromX = heap[state.poseAt];
    const fromY = heap[state.poseAt + 1];
    const count = unwrap(wasm.collider_walk(world, state.slot, dx, dy, given), 'walk');
    state.hasWalked = true;
    const slid = slideAt(state, reply + abi.WALK_SLIDE, count, fromX, fromY);
    return {
      x: slid.x,
      y: slid.y,
      dx: slid.dx,
      dy: slid.dy,
      touched: slid.touched,
      stuck: slid.stuck,
      floor: heap[reply] < 0 ? null : state.world.colliderAt(reply),
      floorNormal: optionalNormalAt(reply + abi.WALK_FLOOR_NORMAL),
      floorMotion: pointAt(reply + abi.WALK_FLOOR_MOTION),
      wall: optionalNormalAt(reply + abi.WALK_WALL),
      ceiling: optionalNormalAt(reply + abi.WALK_CEILING),
    };
  }

  /** Moves by the length of `dx, dy`, reflected at each impact. */
  moveAndBounce(dx: number, dy: number, options?: BounceOptions<Data>): Bounced<Data> {
    const state = this._state;
    const given = BOUNCE.send(state.world, options);
    const world = state.handleForMotion('moveAndBounce', dx, dy);
    const count = unwrap(wasm.collider_bounce(world, state.slot, dx, dy, given), 'moveAndBounce');
    const impactCount = count + heap[reply + abi.BOUNCED_WAS_STOPPED];
    const bounces = records(reply + abi.BOUNCED_BOUNCES, impactCount, abi.BOUNCE_SIZE, (at) => ({
      collider: state.world.colliderAt(at),
      point: pointAt(at + abi.BOUNCE_POINT),
      normal: pointAt(at + abi.BOUNCE_NORMAL),
      x: heap[at + abi.BOUNCE_POSITION],
      y: heap[at + abi.BOUNCE_POSITION + 1],
      part: heap[at + abi.PART] | 0,
    }));
    const stoppedBy = impactCount > count ? (bounces.pop() as Bounce<Data>) : null;
    const stuckAt = reply + abi.BOUNCED_BOUNCES + impactCount * abi.BOUNCE_SIZE;
    return {
      x: heap[reply],
      y: heap[reply + 1],
      direction: pointAt(reply + abi.BOUNCED_DIRECTION),
      bounces,
      stoppedBy,
      stuck: collidersAt(state.world, stuckAt, heap[reply + abi.BOUNCED_STUCK_COUNT]),
    };
  }
}

/** Most slides pass only `mask`, the record's first option. If so, this writes it and returns true. */
function sendLoneMask(options: unknown): boolean {
  if (typeof options !== 'object' || options === null || options.constructor !== Object) return false;
  for (const key in options) if (key !== 'mask') return false;
  const { mask } = options as Filter;
  if (typeof mask !== 'number' || mask !== (mask | 0)) return false;
  heap[optionsAt] = mask;
  return true;
}

function touchAt<Data>({ bySlot }: WorldState<Data>, at: number): Touch<Data> {
  const memory = heap;
  const normal = { x: memory[at + abi.TOUCH_NORMAL], y: memory[at + abi.TOUCH_NORMAL + 1] };
  return { collider: bySlot[memory[at] | 0] as Collider<Data>, normal, part: memory[at + abi.PART] | 0 };
}

/** Reads what `put_slide` in src/wasm/motion.rs wrote, with `count` touches. */
function slideAt<Data>(
  state: ColliderState<Data>,
  start: number,
  count: number,
  fromX: number,
  fromY: number,
): Slide<Data> {
  const { world } = state;
  const memory = heap;
  const first = start + abi.SLIDE_TOUCHES;
  // Most moves touch one thing, and a literal is by far the cheapest way to make a list.
  const touched = count > 0 ? [touchAt(world, first)] : [];
  for (let i = 1; i < count; i++) touched.push(touchAt(world, first + i * abi.TOUCH_SIZE));
  const x = memory[state.poseAt];
  const y = memory[state.poseAt + 1];
  const stuck = memory[start] > 0 ? collidersAt(world, first + count * abi.TOUCH_SIZE, memory[start]) : [];
  return { x, y, dx: x - fromX, dy: y - fromY, touched, stuck };
}

/** A normal of 0, 0 stands for none. */
function optionalNormalAt(at: number): Point | null {
  return heap[at] === 0 && heap[at + 1] === 0 ? null : { x: heap[at], y: heap[at + 1] };
}
