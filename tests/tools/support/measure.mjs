// Slow and plain geometry, to judge the tools by.

import assert from 'node:assert/strict';

export const partsOf = (shape) => shape.parts ?? [shape];
export const ringsOf = (shape) => partsOf(shape).flatMap((part) => [part.points, ...(part.holes ?? [])]);
export const pointCount = (shape) => ringsOf(shape).flat().length;
export const sorted = (points) => [...points].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
export const box = (x, y, width, height) =>
  sorted([
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ]);

const sidesOf = (ring) => ring.map((point, i) => [point, ring[(i + 1) % ring.length]]);
const ringArea = (ring) =>
  Math.abs(sidesOf(ring).reduce((sum, [a, b]) => sum + a[0] * b[1] - a[1] * b[0], 0)) / 2;

export function areaOf(shape) {
  const solid = partsOf(shape).reduce((sum, part) => sum + ringArea(part.points), 0);
  return partsOf(shape)
    .flatMap((part) => part.holes ?? [])
    .reduce((rest, hole) => rest - ringArea(hole), solid);
}

function inRing(ring, x, y) {
  const crosses = ([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((bx - ax) * (y - ay)) / (by - ay);
  return sidesOf(ring).filter(crosses).length % 2 === 1;
}

export function contains(shape, x, y) {
  return partsOf(shape).some(
    ({ points, holes = [] }) => inRing(points, x, y) && !holes.some((hole) => inRing(hole, x, y)),
  );
}

function distanceToSides(sides, x, y) {
  let least = Infinity;
  for (const [a, b] of sides) {
    const [dx, dy, px, py] = [b[0] - a[0], b[1] - a[1], x - a[0], y - a[1]];
    const t = Math.max(0, Math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy)));
    least = Math.min(least, (px - t * dx) ** 2 + (py - t * dy) ** 2);
  }
  return Math.sqrt(least);
}

export const distanceTo = (shape, x, y) => distanceToSides(ringsOf(shape).flatMap(sidesOf), x, y);

/** Points along the sides, at most half a pixel apart. */
function samplesOf(sides) {
  return sides.flatMap(([a, b]) => {
    const steps = Math.ceil(2 * Math.hypot(b[0] - a[0], b[1] - a[1]));
    return Array.from({ length: steps + 1 }, (_, i) =>
      a.map((from, axis) => from + ((b[axis] - from) * i) / steps),
    );
  });
}

export const outlineSamples = (shape) => samplesOf(ringsOf(shape).flatMap(sidesOf));

/** The greatest distance from the outline to the edge of the solid pixels, or back. */
export function strayOf(shape, { width, height, solid }) {
  const edge = [];
  for (let y = 0; y <= height; y++) {
    for (let x = 0; x <= width; x++) {
      if (solid(x, y) !== solid(x - 1, y))
        edge.push([
          [x, y],
          [x, y + 1],
        ]);
      if (solid(x, y) !== solid(x, y - 1))
        edge.push([
          [x, y],
          [x + 1, y],
        ]);
    }
  }
  const outline = ringsOf(shape).flatMap(sidesOf);
  const farthest = (from, to) =>
    samplesOf(from).reduce((most, [x, y]) => Math.max(most, distanceToSides(to, x, y)), 0);
  return Math.max(farthest(edge, outline), farthest(outline, edge));
}

/** The outline keeps within `bound` of the mask's edge, and has the solid side inside. */
export function assertFollows(shape, mask, bound, label) {
  const stray = strayOf(shape, mask);
  assert.ok(stray <= bound, `${label}: strays ${stray} px, over ${bound}`);
  for (let y = 0; y < mask.height; y++) {
    for (let x = 0; x < mask.width; x++) {
      if (contains(shape, x + 0.5, y + 0.5) === mask.solid(x, y)) continue;
      assert.ok(
        distanceTo(shape, x + 0.5, y + 0.5) <= bound,
        `${label}: pixel ${x}, ${y} is on the wrong side`,
      );
    }
  }
}

/** Which pixels count, found by flood fill: those over the threshold, less specks and plus pinholes. */
export function maskOf({ width, height, data }, { threshold = 128, minArea = 4, holes = true } = {}) {
  // A clear border makes the outside one region.
  const pitch = width + 2;
  const cells = new Uint8Array(pitch * (height + 2));
  const at = (x, y) => (y + 1) * pitch + x + 1;
  for (let i = 0; i < width * height; i++)
    cells[at(i % width, Math.floor(i / width))] = data[4 * i + 3] >= threshold;
  const straight = [-1, 1, -pitch, pitch];
  const steps = [straight, [...straight, -pitch - 1, -pitch + 1, pitch - 1, pitch + 1]];
  const regions = [];
  const seen = new Uint8Array(cells.length);
  cells.forEach((value, start) => {
    if (seen[start]) return;
    const members = [start];
    seen[start] = 1;
    for (const cell of members) {
      for (const next of steps[value].map((step) => cell + step)) {
        if (cells[next] === value && !seen[next]) {
          seen[next] = 1;
          members.push(next);
        }
      }
    }
    regions.push({ value, members, inner: [] });
    // Regions are met from the outside in, so the pixel above the first belongs to the one around it.
    regions.find((region) => region.members.includes(start - pitch))?.inner.push(regions.at(-1));
  });
  const enclosed = (region) => [...region.members, ...region.inner.flatMap(enclosed)];
  const prune = (region) => {
    for (const inner of region.inner) {
      const all = enclosed(inner);
      if (all.length < Math.min(minArea, width * height) || (!holes && !inner.value))
        all.forEach((cell) => (cells[cell] = region.value));
      else prune(inner);
    }
  };
  prune(regions[0]);
  return { width, height, solid: (x, y) => cells[at(x, y)] === 1, isEmpty: !cells.includes(1) };
}
