// How long `trace` takes, from RGBA pixels in JavaScript to a checked shape.

import { createRequire } from 'node:module';
import { join } from 'node:path';

const SIDES = [256, 512, 1024, 2048, 4096];

/**
 * Whether the point at `x, y` is solid in a picture that is `side` pixels wide.
 * @type {Record<string, (x: number, y: number, side: number) => boolean>}
 */
const PICTURES = {
  // One drawing at every size: a gear with a hole.
  sprite: (x, y, side) => isGear((2 * x) / side - 1, (2 * y) / side - 1),
  // The outline grows with the area too: a gear in every 256 × 256 pixels.
  sheet: (x, y) => isGear((x % 256) / 128 - 1, (y % 256) / 128 - 1),
};

/**
 * @param {number} x from -1 to 1
 * @param {number} y
 */
function isGear(x, y) {
  const radius = Math.hypot(x, y);
  return radius > 0.25 && radius < 0.8 + 0.15 * Math.sin(12 * Math.atan2(y, x));
}

/**
 * @typedef {object} Row
 * @property {string} picture
 * @property {number} side its width and its height
 * @property {number} points in the outline
 * @property {number} ms the median time of a call
 * @property {number} nsPerPixel
 */

/**
 * @param {string} dist the build to measure
 * @returns {Promise<Row[]>}
 */
export default async function benchmarkTrace(dist) {
  /** @type {typeof import('../tools/js/index')} */
  const { init, trace } = createRequire(import.meta.url)(join(dist, 'tools/node.cjs'));
  await init();
  return Object.entries(PICTURES).flatMap(([picture, isSolid]) =>
    SIDES.map((side) => {
      const image = { width: side, height: side, data: new Uint8Array(4 * side * side) };
      for (let i = 0; i < side * side; i++) {
        if (isSolid((i % side) + 0.5, Math.floor(i / side) + 0.5, side)) image.data[4 * i + 3] = 255;
      }
      // This first call is also the warm-up.
      const shape = trace(image);
      const parts = shape.type === 'compound' ? shape.parts : [shape];
      const points = parts.flatMap((part) => [part.points, ...(part.holes ?? [])]).flat().length;
      const times = Array.from({ length: side <= 1024 ? 21 : 5 }, () => {
        const start = performance.now();
        trace(image);
        return performance.now() - start;
      });
      const ms = times.sort((a, b) => a - b)[times.length >> 1];
      return { picture, side, points, ms, nsPerPixel: (ms * 1e6) / side ** 2 };
    }),
  );
}
