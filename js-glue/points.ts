// Reads points, and lists of points, in each of the forms that a game may write them.

import { isList, isNumber, isObject, MAX_POINTS, checkNumber } from './checks';
import { describe, type ErrorCode, HitpolyError } from './errors';

/** Appends `x, y`. `index`, if given, is the point's place in the list called `name`. */
export function readPoint(
  point: unknown,
  into: number[],
  code: ErrorCode,
  name: string,
  index?: number,
): void {
  const isPair = isList(point);
  const { x, y } = isPair
    ? { x: point[0], y: point[1] }
    : isObject(point)
      ? point
      : { x: undefined, y: undefined };
  const fits = isPair ? point.length === 2 : x !== undefined || y !== undefined;
  if (fits && isNumber(x) && isNumber(y)) {
    into.push(x, y);
    return;
  }
  const path = index === undefined ? name : `${name}[${index}]`;
  if (!fits)
    throw new HitpolyError(code, `${path} is ${describe(point)}: write a point as [x, y] or { x, y }.`);
  checkNumber(x, path + (isPair ? '[0]' : '.x'));
  checkNumber(y, path + (isPair ? '[1]' : '.y'));
}

/** Appends `x, y` for each point, and gives the number of points. `code` is for a list of the wrong form. */
export function readPoints(list: unknown, into: number[], code: ErrorCode, name: string): number {
  if (!isList(list)) {
    throw new HitpolyError(
      code,
      `${name} is ${describe(list)}: pass a list of points, such as [[0, 0], [9, 0], [0, 9]].`,
    );
  }
  const length = list.length;
  const isFlat = !isObject(list[0]);
  const count = isFlat ? length / 2 : length;
  if (count > MAX_POINTS) throw tooManyPoints(name, count);
  for (let i = 0; i < length; i++) {
    const item = list[i];
    if (!isFlat) readPoint(item, into, code, name, i);
    else into.push(isNumber(item) ? item : checkNumber(item, `${name}[${i}]`));
  }
  if (count % 1 !== 0) {
    throw new HitpolyError(
      code,
      `${name} has ${length} numbers: a flat list needs an x and a y for each point.`,
    );
  }
  return count;
}

export function tooManyPoints(name: string, count: number): HitpolyError {
  const remedy = 'Simplify it, or split it among colliders.';
  return new HitpolyError(
    'LIMIT',
    `${name} has ${count} points or more, and the limit is ${MAX_POINTS}. ${remedy}`,
  );
}
