// The options of `world.add()`.

import { bits, direction, flag, optionalNumber } from './checks';
import { type Options, readOptions } from './options';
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
  /** A hint that it is scenery, which costs nothing while far away. It changes speed, never an answer. */
  static: boolean;
  oneWay: Readonly<Point> | null;
  /** Whether a continuous world sweeps its turn from step to step too. */
  sweepRotation: boolean;
}

/** What a collider starts with. */
export interface ColliderOptions<Data = unknown> extends Partial<Omit<Settings, 'oneWay'>> {
  /** Makes it solid only from this direction: `{ x: 0, y: -1 }` is a platform. */
  oneWay?: PointLike | null;
  data?: Data;
}

const ALL_LAYERS = 0xffffffff;
const POSE_KEYS = 'x y rotation scaleX scaleY pivotX pivotY skew'.split(' ');
const KEYS = [...POSE_KEYS, ...'layer mask enabled sensor static oneWay sweepRotation data'.split(' ')];
const RECT_KEYS = KEYS.slice(2);

/**
 * `isRect` leaves out `x` and `y`, which `addRect` takes as arguments.
 * @internal
 */
export function readSettings(value: unknown, isRect: boolean): Settings {
  const given: Options = readOptions(value, 'options', isRect ? RECT_KEYS : KEYS);
  const { layer = 1, mask = ALL_LAYERS, enabled = true, sensor = false, static: isStatic = false } = given;
  const { sweepRotation = false } = given;
  return {
    x: optionalNumber(given.x, 'options.x', 0),
    y: optionalNumber(given.y, 'options.y', 0),
    rotation: optionalNumber(given.rotation, 'options.rotation', 0),
    scaleX: optionalNumber(given.scaleX, 'options.scaleX', 1),
    scaleY: optionalNumber(given.scaleY, 'options.scaleY', 1),
    pivotX: optionalNumber(given.pivotX, 'options.pivotX', 0),
    pivotY: optionalNumber(given.pivotY, 'options.pivotY', 0),
    skew: optionalNumber(given.skew, 'options.skew', 0),
    layer: bits(layer, 'options.layer'),
    mask: bits(mask, 'options.mask'),
    enabled: flag(enabled, 'options.enabled'),
    sensor: flag(sensor, 'options.sensor'),
    static: flag(isStatic, 'options.static'),
    oneWay: readOneWay(given.oneWay ?? null, 'options.oneWay'),
    sweepRotation: flag(sweepRotation, 'options.sweepRotation'),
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
  return value === null ? null : Object.freeze(direction(value, name));
}

/**
 * As `placement_in` in src/wasm/colliders.rs reads it.
 * @internal
 */
export function placementNumbers({
  x,
  y,
  rotation,
  scaleX,
  scaleY,
  pivotX,
  pivotY,
  skew,
}: Placement): number[] {
  return [x, y, rotation, scaleX, scaleY, pivotX, pivotY, skew];
}
