// Two tests of crossing edges that need no world, for games that move over from testing edges by hand.

import { checkNumber } from './checks';
import { readPoint, readPoints } from './points';
import { pointAt } from './results';
import { unwrap, reply, requireLoaded, send, wasm } from './runtime';
import type { Point, PointLike, Points } from './types';

/**
 * Whether an edge of the obstacle `corners` properly crosses an edge of the outline `area` placed at `x, y`.
 * It tests edges only: containment and touching are false.
 */
export function lineJudge(corners: Points, x: number, y: number, area: Points): boolean {
  requireLoaded('lineJudge');
  const numbers: number[] = [];
  const cornerCount = readPoints(corners, numbers, 'INVALID_ARGUMENT', 'corners');
  readPoints(area, numbers, 'INVALID_ARGUMENT', 'area');
  const length = send(numbers, 'lineJudge');
  return (
    unwrap(wasm.line_judge(length, cornerCount, checkNumber(x, 'x'), checkNumber(y, 'y')), 'lineJudge') > 0
  );
}

/** Where the segments `ab` and `cd` properly cross, or `null`. */
export function segmentIntersection(a: PointLike, b: PointLike, c: PointLike, d: PointLike): Point | null {
  requireLoaded('segmentIntersection');
  const numbers: number[] = [];
  [a, b, c, d].forEach((point, i) => readPoint(point, numbers, 'INVALID_ARGUMENT', 'abcd'[i]));
  send(numbers, 'segmentIntersection');
  return unwrap(wasm.segment_intersection(), 'segmentIntersection') > 0 ? pointAt(reply) : null;
}
