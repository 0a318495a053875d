// The calls that move a collider among solids: their options and their results.

import * as abi from './abi';
import { direction, flag, MAX_COORDINATE, number, optionalSize, size, times } from './checks';
import type { Collider } from './collider';
import { invalidArgument } from './errors';
import { type Filter, FILTER_KEYS, maskIn, onlyMaskIn, sendIgnored } from './filters';
import { type Options, readOptions } from './options';
import { collidersAt, type PartOf, pointAt, records } from './results';
import { done, heap, reply, wasm } from './runtime';
import type { ColliderState, WorldState } from './state';
import type { Point, PointLike } from './types';

export interface MoveOptions<Data = unknown> extends Filter<Data> {
  /** A push-out that is longer than this is not made, and `stuck` says why. */
  maxPush?: number;
}

export interface WalkOptions<Data = unknown> extends MoveOptions<Data> {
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
}

export interface BounceOptions<Data = unknown> extends Filter<Data> {
  /** It stops at the impact after so many: 8 by default. */
  maxBounces?: number;
  /** Whether to move nothing, for an aiming line. */
  dryRun?: boolean;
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
  /** Where the way ends. */
  x: number;
  y: number;
  /** In which it is going by then, of length 1. */
  direction: Point;
  bounces: Bounce<Data>[];
}

const MOVE_KEYS = [...FILTER_KEYS, 'maxPush'];
const WALK_KEYS = [...MOVE_KEYS, 'up', 'maxSlope', 'snap', 'stepHeight', 'dropThrough', 'carry'];
const IS_WALK_KEY: Record<string, unknown> = {};
for (const key of WALK_KEYS) IS_WALK_KEY[key] = true;
const BOUNCE_KEYS = [...FILTER_KEYS, 'maxBounces', 'dryRun'];
const UP = { x: 0, y: -1 };
const MAX_SLOPE = (50 * Math.PI) / 180;
const QUARTER_TURN = Math.PI / 2;
const MOST_BOUNCES = 100000;

/** @internal */
export function pushOut<Data>(state: ColliderState<Data>, options: unknown): Move | HeldMove<Data> {
  const given = readOptions(options, 'filter', MOVE_KEYS);
  const maxPush = optionalSize(given.maxPush, 'filter.maxPush', abi.NONE);
  const mask = maskIn(given);
  const ignored = sendIgnored(state.world, given);
  const { x, y } = pointAt(state.at);
  const count = done(
    wasm.collider_push_out(state.open('pushOut'), state.slot, maxPush, mask, ignored),
    'pushOut',
  );
  const end = pointAt(state.at);
  const move = { x: end.x, y: end.y, dx: end.x - x, dy: end.y - y };
  return maxPush === abi.NONE ? move : Object.assign(move, { stuck: collidersAt(state.world, reply, count) });
}

/** @internal */
export function slide<Data>(
  state: ColliderState<Data>,
  dx: number,
  dy: number,
  options: unknown,
): Slide<Data> {
  let mask = options === undefined ? abi.NONE : onlyMaskIn(options);
  let maxPush = abi.NONE;
  let ignored = 0;
  if (mask === undefined) {
    const given = readOptions(options, 'filter', MOVE_KEYS);
    maxPush = optionalSize(given.maxPush, 'filter.maxPush', abi.NONE);
    mask = maskIn(given);
    ignored = sendIgnored(state.world, given);
  }
  const { slot, at } = state;
  // Without a JIT, a call to check these would cost as much as the slide.
  if (!(typeof dx === 'number' && typeof dy === 'number' && dx * dx + dy * dy < 1e18 && slot >= 0)) {
    state.open('moveAndSlide');
    number(dx, 'dx');
    number(dy, 'dy');
  }
  const x = heap[at];
  const y = heap[at + 1];
  const status = wasm.collider_slide(state.world.handle, slot, dx, dy, maxPush, mask, ignored);
  const count = status >= 0 ? status : done(status, 'moveAndSlide');
  return slideAt(state, reply, count, x, y);
}

function touchAt<Data>({ bySlot }: WorldState<Data>, at: number): Touch<Data> {
  const memory = heap;
  const normal = { x: memory[at + abi.TOUCH_NORMAL], y: memory[at + abi.TOUCH_NORMAL + 1] };
  return { collider: bySlot[memory[at] | 0] as Collider<Data>, normal, part: memory[at + abi.PART] | 0 };
}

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
  const x = memory[state.at];
  const y = memory[state.at + 1];
  const stuck = memory[start] > 0 ? collidersAt(world, first + count * abi.TOUCH_SIZE, memory[start]) : [];
  return { x, y, dx: x - fromX, dy: y - fromY, touched, stuck };
}

/**
 * Without a JIT, a call for each check would cost as much as the walk. So they are made only in doubt.
 * @internal
 */
export function walk<Data>(state: ColliderState<Data>, dx: number, dy: number, options: unknown): Walk<Data> {
  let given = options as Options;
  let isPlain = typeof options === 'object' && options !== null && options.constructor === Object;
  if (isPlain) for (const key in given) if (IS_WALK_KEY[key] !== true) isPlain = false;
  if (!isPlain) given = readOptions(options, 'options', WALK_KEYS);
  const { maxSlope = MAX_SLOPE, snap = 8, stepHeight = 0, dropThrough = false, carry = true } = given;
  const up = given.up === undefined ? UP : direction(given.up, 'options.up');
  const maxPush = given.maxPush === undefined ? abi.NONE : size(given.maxPush, 'options.maxPush');
  const mask = maskIn(given);
  const ignored = given.ignore === undefined ? 0 : sendIgnored(state.world, given);
  const { world, slot, at } = state;
  const isSound =
    typeof maxSlope === 'number' &&
    typeof snap === 'number' &&
    typeof stepHeight === 'number' &&
    typeof dx === 'number' &&
    typeof dy === 'number' &&
    typeof dropThrough === 'boolean' &&
    typeof carry === 'boolean' &&
    maxSlope >= 0 &&
    maxSlope <= QUARTER_TURN &&
    snap >= 0 &&
    stepHeight >= 0 &&
    dx * dx + dy * dy + snap + stepHeight < MAX_COORDINATE &&
    slot >= 0;
  if (!isSound) {
    if (size(maxSlope, 'options.maxSlope') > QUARTER_TURN)
      throw invalidArgument('options.maxSlope', maxSlope, 'radians, up to Math.PI / 2');
    size(snap, 'options.snap');
    size(stepHeight, 'options.stepHeight');
    state.open('walk');
    number(dx, 'dx');
    number(dy, 'dy');
    flag(dropThrough, 'options.dropThrough');
    flag(carry, 'options.carry');
  }
  const fromX = heap[at];
  const fromY = heap[at + 1];
  const status = wasm.collider_walk(
    world.handle,
    slot,
    dx,
    dy,
    up.x,
    up.y,
    maxSlope as number,
    snap as number,
    stepHeight as number,
    dropThrough ? 1 : 0,
    carry ? 1 : 0,
    maxPush,
    mask,
    ignored,
  );
  const count = status >= 0 ? status : done(status, 'walk');
  const slid = slideAt(state, reply + abi.WALK_SLIDE, count, fromX, fromY);
  const memory = heap;
  const floor = memory[reply];
  const wall = reply + abi.WALK_WALL;
  const ceiling = reply + abi.WALK_CEILING;
  const normal = reply + abi.WALK_FLOOR_NORMAL;
  return {
    x: slid.x,
    y: slid.y,
    dx: slid.dx,
    dy: slid.dy,
    touched: slid.touched,
    stuck: slid.stuck,
    floor: floor < 0 ? null : (world.bySlot[floor | 0] as Collider<Data>),
    floorNormal: floor < 0 ? null : { x: memory[normal], y: memory[normal + 1] },
    wall: memory[wall] === 0 && memory[wall + 1] === 0 ? null : pointAt(wall),
    ceiling: memory[ceiling] === 0 && memory[ceiling + 1] === 0 ? null : pointAt(ceiling),
  };
}

/** @internal */
export function bounce<Data>(
  state: ColliderState<Data>,
  dx: number,
  dy: number,
  options: unknown,
): Bounced<Data> {
  const given = readOptions(options, 'options', BOUNCE_KEYS);
  const { maxBounces = 8, dryRun = false } = given;
  const mask = maskIn(given);
  const ignored = sendIgnored(state.world, given);
  const status = wasm.collider_bounce(
    state.open('moveAndBounce'),
    state.slot,
    number(dx, 'dx'),
    number(dy, 'dy'),
    times(maxBounces, 'options.maxBounces', MOST_BOUNCES),
    +flag(dryRun, 'options.dryRun'),
    mask,
    ignored,
  );
  const count = done(status, 'moveAndBounce');
  const bounces = records(reply + abi.BOUNCED_BOUNCES, count, abi.BOUNCE_SIZE, (at) => ({
    collider: state.world.at(at),
    point: pointAt(at + abi.BOUNCE_POINT),
    normal: pointAt(at + abi.BOUNCE_NORMAL),
    x: heap[at + abi.BOUNCE_POSITION],
    y: heap[at + abi.BOUNCE_POSITION + 1],
    part: heap[at + abi.PART] | 0,
  }));
  return { x: heap[reply], y: heap[reply + 1], direction: pointAt(reply + abi.BOUNCED_DIRECTION), bounces };
}
