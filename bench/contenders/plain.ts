// Plain JavaScript as a game usually has it: lists of points, and one function for any two segments.
// Like any test of edges alone, it misses a rect that is wholly inside the outline.

import type { Outline } from '../scenes';
import { behindBoxTest } from './boxed';

type Point = Outline[number];

const side = (a: Point, b: Point, p: Point): number =>
  (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);

const crosses = (a: Point, b: Point, c: Point, d: Point): boolean =>
  side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;

export const plain = behindBoxTest((outline) => {
  const points: Outline = outline.map(([x, y]) => [x, y]);
  const corners: Outline = [
    [0, 0],
    [0, 0],
    [0, 0],
    [0, 0],
  ];
  return {
    turn(angle) {
      const cos = Math.cos(angle);
      const sin = Math.sin(angle);
      for (let i = 0; i < outline.length; i++) {
        points[i][0] = outline[i][0] * cos - outline[i][1] * sin;
        points[i][1] = outline[i][0] * sin + outline[i][1] * cos;
      }
    },
    hits(x, y, width, height) {
      corners[0][0] = corners[3][0] = x;
      corners[1][0] = corners[2][0] = x + width;
      corners[0][1] = corners[1][1] = y;
      corners[2][1] = corners[3][1] = y + height;
      for (let i = 0, previous = points.length - 1; i < points.length; previous = i++) {
        for (let k = 0, last = 3; k < 4; last = k++) {
          if (crosses(points[previous], points[i], corners[last], corners[k])) return true;
        }
      }
      return false;
    },
  };
});
