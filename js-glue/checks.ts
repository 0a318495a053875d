// Checks on what a game passes in. Each names the argument, its value and the remedy.

import { HitpolyError, invalidArgument } from './errors';
import type { Point } from './types';

export const MAX_COORDINATE = 1e9;
export const MAX_POINTS = 100000;

export function isNumber(value: unknown): value is number {
  return typeof value === 'number' && value <= MAX_COORDINATE && value >= -MAX_COORDINATE;
}

export function checkNumber(value: unknown, name: string): number {
  if (typeof value === 'number' && value <= MAX_COORDINATE && value >= -MAX_COORDINATE) return value;
  if (typeof value === 'number' && isFinite(value)) {
    throw new HitpolyError('LIMIT', `${name} is ${value}: keep it within ±${MAX_COORDINATE}.`);
  }
  throw invalidArgument(name, value, 'a finite number');
}

/** As `checkNumber` for both of a point's numbers, in one call: calls are slow where there is no JIT. */
export function checkPair(x: unknown, y: unknown, xName: string, yName: string): void {
  if (typeof x === 'number' && typeof y === 'number' && x * x + y * y < 1e18) return;
  checkNumber(x, xName);
  checkNumber(y, yName);
}

export function optionalNumber(value: unknown, name: string, fallback: number): number {
  return value === undefined ? fallback : checkNumber(value, name);
}

/** A number that is not negative. */
export function checkSize(value: unknown, name: string): number {
  if (checkNumber(value, name) < 0) throw invalidArgument(name, value, '0 or more');
  return value as number;
}

/** A set of 32 layers, signed or not, as JavaScript's bit operators make them. */
export function checkLayers(value: unknown, name: string): number {
  if (typeof value === 'number' && (value === (value | 0) || value === value >>> 0)) return value;
  throw invalidArgument(name, value, 'a whole number of 32 bits, such as 1 << 3');
}

/** A yes or a no. Games also write these as 1 and 0, and `null` is no. */
export function checkFlag(value: unknown, name: string): boolean {
  if (value === true || value === 1) return true;
  if (value === false || value === 0 || value === null) return false;
  throw invalidArgument(name, value, 'true or false');
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** The class that a value was made by, whichever realm that was in. */
export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** An array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && /\d(Clamped)?Array$/.test(tagOf(value)));
}

export function checkInteger(value: unknown, name: string): number {
  if (checkNumber(value, name) % 1 !== 0) throw invalidArgument(name, value, 'a whole number');
  return value as number;
}

/** A whole number from 0 to `most`. */
export function checkCount(value: unknown, name: string, most: number): number {
  if (checkInteger(checkSize(value, name), name) <= most) return value as number;
  throw new HitpolyError('LIMIT', `${name} is ${value}: keep it within ${most}.`);
}

export function isTileId(value: unknown): value is number {
  return typeof value === 'number' && value === value >>> 0;
}

export const TILE_ID = 'a whole number from 0 to 4294967295';

/** `{ x, y }` or `[x, y]`, with a length above 0. */
export function checkDirection(value: unknown, name: string): Point {
  const expected = 'a direction, such as { x: 0, y: -1 }';
  if (!isObject(value)) throw invalidArgument(name, value, expected);
  const isPair = Array.isArray(value) && value.length === 2;
  const x = isPair ? value[0] : value.x;
  const y = isPair ? value[1] : value.y;
  if (!isNumber(x)) checkNumber(x, `${name}.x`);
  if (!isNumber(y)) checkNumber(y, `${name}.y`);
  if (x === 0 && y === 0)
    throw new HitpolyError('INVALID_ARGUMENT', `${name} has no length: pass ${expected}.`);
  return { x: x as number, y: y as number };
}
