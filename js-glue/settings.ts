// The options of `world.add()`.

import { bits, flag, optionalNumber } from './checks';
import { readOptions } from './options';

/** A collider's properties, all but `data`. */
export interface Settings {
  x: number;
  y: number;
  rotation: number;
  scaleX: number;
  scaleY: number;
  pivotX: number;
  pivotY: number;
  layer: number;
  mask: number;
  enabled: boolean;
  sensor: boolean;
  /** A hint that it is scenery, which costs nothing while far away. It changes speed, never an answer. */
  static: boolean;
}

/** What a collider starts with. */
export interface ColliderOptions<Data = unknown> extends Partial<Settings> {
  data?: Data;
}

const ALL_LAYERS = 0xffffffff;
const RECT_KEYS = 'rotation scaleX scaleY pivotX pivotY layer mask enabled sensor static data'.split(' ');
const KEYS = ['x', 'y', ...RECT_KEYS];

/**
 * `isRect` leaves out `x` and `y`, which `addRect` takes as arguments.
 * @internal
 */
export function readSettings(value: unknown, isRect: boolean): Settings {
  const given = readOptions(value, 'options', isRect ? RECT_KEYS : KEYS);
  const { layer = 1, mask = ALL_LAYERS, enabled = true, sensor = false, static: isStatic = false } = given;
  return {
    x: optionalNumber(given.x, 'options.x', 0),
    y: optionalNumber(given.y, 'options.y', 0),
    rotation: optionalNumber(given.rotation, 'options.rotation', 0),
    scaleX: optionalNumber(given.scaleX, 'options.scaleX', 1),
    scaleY: optionalNumber(given.scaleY, 'options.scaleY', 1),
    pivotX: optionalNumber(given.pivotX, 'options.pivotX', 0),
    pivotY: optionalNumber(given.pivotY, 'options.pivotY', 0),
    layer: bits(layer, 'options.layer'),
    mask: bits(mask, 'options.mask'),
    enabled: flag(enabled, 'options.enabled'),
    sensor: flag(sensor, 'options.sensor'),
    static: flag(isStatic, 'options.static'),
  };
}
