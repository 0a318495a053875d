// A collider's plain properties, and reading them from the options of `world.add()`.

import { checkLayers, checkDirection, checkFlag, optionalNumber } from './checks';
import { checkWeight } from './crowd';
import { type Options, readOptions } from './options';
import { heap } from './runtime';
import type { Point, PointLike } from './types';

/** Where a shape is, and how it is turned and scaled. */
export interface Placement {
  x: number;
  y: number;
  rotation: number;
  scaleX: number;
  scaleY: number;
  pivotX: number;
  pivotY: number;
  skew: number;
}

/** A collider's properties, all but `shape` and `data`. */
export interface Settings extends Placement {
  layer: number;
  mask: number;
  enabled: boolean;
  sensor: boolean;
  /** A hint that it seldom moves, so it costs nothing while far away. `separate` never moves it. */
  static: boolean;
  oneWay: Readonly<Point> | null;
  /** Whether a continuous world sweeps its turn from step to step too. */
  sweepRotation: boolean;
  /** In `separate`, each of a pair gives way in inverse proportion to its weight: 1 by default. */
  weight: number;
}

/** What a collider starts with. */
export interface ColliderOptions<Data = unknown> extends Partial<Omit<Settings, 'oneWay'>> {
  /** Makes it solid only from this direction: `{ x: 0, y: -1 }` is a platform. */
  oneWay?: PointLike | null;
  data?: Data;
  /** It has no effect. It is accepted so that the result of `collider.toJSON()` can be passed whole. */
  removed?: boolean;
}

/** A collider's plain properties, which `world.add()` takes as its options. */
export interface ColliderJson extends Settings {
  removed: boolean;
}

const ALL_LAYERS = 0xffffffff;
const POSE_KEYS = ['x', 'y', 'rotation', 'scaleX', 'scaleY', 'pivotX', 'pivotY', 'skew'];
const OTHER_KEYS = ['layer', 'mask', 'enabled', 'sensor', 'static', 'oneWay', 'sweepRotation', 'weight'];
/** @internal */
export const COLLIDER_KEYS = [...POSE_KEYS, ...OTHER_KEYS, 'data'];
const ADD_KEYS = [...COLLIDER_KEYS, 'removed'];
const ADD_RECT_KEYS = ADD_KEYS.filter((key) => key !== 'x' && key !== 'y');

/**
 * `isRect` leaves out `x` and `y`, which `addRect` takes as arguments.
 * @internal
 */
export function readSettings(value: unknown, isRect: boolean): Settings {
  const given: Options = readOptions(value, 'options', isRect ? ADD_RECT_KEYS : ADD_KEYS);
  const { layer = 1, mask = ALL_LAYERS, enabled = true, sensor = false, static: isStatic = false } = given;
  const { sweepRotation = false, weight = 1 } = given;
  return {
    x: optionalNumber(given.x, 'options.x', 0),
    y: optionalNumber(given.y, 'options.y', 0),
    rotation: optionalNumber(given.rotation, 'options.rotation', 0),
    scaleX: optionalNumber(given.scaleX, 'options.scaleX', 1),
    scaleY: optionalNumber(given.scaleY, 'options.scaleY', 1),
    pivotX: optionalNumber(given.pivotX, 'options.pivotX', 0),
    pivotY: optionalNumber(given.pivotY, 'options.pivotY', 0),
    skew: optionalNumber(given.skew, 'options.skew', 0),
    layer: checkLayers(layer, 'options.layer'),
    mask: checkLayers(mask, 'options.mask'),
    enabled: checkFlag(enabled, 'options.enabled'),
    sensor: checkFlag(sensor, 'options.sensor'),
    static: checkFlag(isStatic, 'options.static'),
    oneWay: readOneWay(given.oneWay ?? null, 'options.oneWay'),
    sweepRotation: checkFlag(sweepRotation, 'options.sweepRotation'),
    // JSON stores a weight of Infinity as null.
    weight: checkWeight(weight ?? Infinity, 'options.weight'),
  };
}

/** @internal */
export function readPlacement(value: unknown): Placement {
  const given = readOptions(value, 'pose', POSE_KEYS);
  const read = (key: string, fallback = 0): number => optionalNumber(given[key], `pose.${key}`, fallback);
  return {
    x: read('x'),
    y: read('y'),
    rotation: read('rotation'),
    scaleX: read('scaleX', 1),
    scaleY: read('scaleY', 1),
    pivotX: read('pivotX'),
    pivotY: read('pivotY'),
    skew: read('skew'),
  };
}

/** @internal */
export function readOneWay(value: unknown, name: string): Settings['oneWay'] {
  return value === null ? null : Object.freeze(checkDirection(value, name));
}

/** @internal */
export const PLACEMENT_SIZE = 8;

/**
 * Writes a placement into the heap, as `placement_in` in src/wasm/colliders.rs reads it.
 * @internal
 */
export function writePlacement(at: number, placement: Placement): void {
  heap[at] = placement.x;
  heap[at + 1] = placement.y;
  heap[at + 2] = placement.rotation;
  heap[at + 3] = placement.scaleX;
  heap[at + 4] = placement.scaleY;
  heap[at + 5] = placement.pivotX;
  heap[at + 6] = placement.pivotY;
  heap[at + 7] = placement.skew;
}
