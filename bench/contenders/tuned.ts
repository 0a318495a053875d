// The same test as plain.ts, tuned for a JIT: one flat typed array, and the rect's four edges written out.

import { behindBoxTest } from './boxed';

function crosses(
  ax: number,
  ay: number,
  bx: number,
  by: number,
  cx: number,
  cy: number,
  dx: number,
  dy: number,
): boolean {
  const ex = bx - ax;
  const ey = by - ay;
  if ((ex * (cy - ay) - ey * (cx - ax)) * (ex * (dy - ay) - ey * (dx - ax)) >= 0) return false;
  const fx = dx - cx;
  const fy = dy - cy;
  return (fx * (ay - cy) - fy * (ax - cx)) * (fx * (by - cy) - fy * (bx - cx)) < 0;
}

export const tuned = behindBoxTest((outline) => {
  const own = Float64Array.from([...outline, outline[0]].flat());
  const points = own.slice();
  return {
    turn(angle) {
      const cos = Math.cos(angle);
      const sin = Math.sin(angle);
      for (let i = 0; i < own.length; i += 2) {
        points[i] = own[i] * cos - own[i + 1] * sin;
        points[i + 1] = own[i] * sin + own[i + 1] * cos;
      }
    },
    hits(left, top, width, height) {
      const right = left + width;
      const bottom = top + height;
      for (let i = 2, end = points.length; i < end; i += 2) {
        const ax = points[i - 2];
        const ay = points[i - 1];
        const bx = points[i];
        const by = points[i + 1];
        if (
          crosses(ax, ay, bx, by, left, top, right, top) ||
          crosses(ax, ay, bx, by, right, top, right, bottom) ||
          crosses(ax, ay, bx, by, right, bottom, left, bottom) ||
          crosses(ax, ay, bx, by, left, bottom, left, top)
        ) {
          return true;
        }
      }
      return false;
    },
  };
});
