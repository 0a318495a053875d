// Sectors, ellipses, the capsule of one point, and keys that are on the wrong shape.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, assertFails, box, U, World } from './helpers.mjs';
import { count, seeded } from './stages.mjs';

test('a sector holds the points within its radius and its angle', () => {
  const random = seeded(1);
  for (const spread of [0.01, 1, Math.PI, 5, 2 * Math.PI - 1e-9, 2 * Math.PI, 7]) {
    const world = new World();
    const direction = 14 * random() - 7;
    world.add({ type: 'sector', radius: 80, spread, direction, x: 5, y: -7 });
    for (const angle of count(300).map(() => (2 * random() - 1) * Math.min(Math.PI, spread))) {
      const isHit = (distance) =>
        world.queryPoint(
          5 + distance * Math.cos(direction + angle),
          -7 + distance * Math.sin(direction + angle),
        ).length > 0;
      const isInFan = Math.abs(angle) < spread / 2;
      assert.deepEqual([0.1, 79.995, 80.001].map(isHit), [isInFan, isInFan, false], `${spread} at ${angle}`);
    }
  }
});

test("a sector points towards larger x, or along its direction's vector", () => {
  const world = new World();
  const fan = { type: 'sector', radius: 10, spread: Math.PI };
  assertClose(world.add(fan).bounds(), { x: 0, y: -10, width: 10, height: 20 });
  assertClose(world.add({ ...fan, direction: { x: 0, y: -3 } }).bounds(), {
    x: -10,
    y: -10,
    width: 20,
    height: 10,
  });
});

test('an ellipse is within 0.004 px of the true one', () => {
  const world = new World();
  const egg = world.add({ type: 'ellipse', radiusX: 200, radiusY: 30, x: 7 });
  assert.deepEqual(egg.bounds(), { x: -193, y: -30, width: 400, height: 60 });
  for (const angle of count(500)) {
    const dot = world.add({
      type: 'circle',
      radius: 0.004,
      x: 7 + 200 * Math.cos(angle),
      y: 30 * Math.sin(angle),
    });
    assert.ok(dot.overlaps(egg) && !egg.contains(dot));
  }
});

test('a capsule of one point is a circle', () => {
  const world = new World();
  assert.equal(world.add({ type: 'capsule', points: [[3, 4]], radius: 2 }).area(), 4 * Math.PI);
  assertFails('INVALID_SHAPE', /points/, () => world.add({ type: 'capsule', points: [], radius: 2 }));
});

test('a sector or an ellipse with no area is refused', () => {
  const world = new World();
  assertFails('INVALID_SHAPE', /no area/, () => world.add({ type: 'sector', radius: 5, spread: 0 }));
  assertFails('INVALID_SHAPE', /no area/, () => world.add({ type: 'sector', radius: -5, spread: 1 }));
  assertFails('INVALID_SHAPE', /no area/, () => world.add({ type: 'ellipse', radiusX: 5, radiusY: 0 }));
  assertFails('INVALID_ARGUMENT', /shape\.spread/, () => world.add({ type: 'sector', radius: 5 }));
  assertFails('LIMIT', /points/, () => world.add({ type: 'ellipse', radiusX: 1e9, radiusY: 1 }));
});

test('a key on the wrong shape says where it belongs', () => {
  const world = new World();
  const refuses = (shape, pattern) => assertFails('INVALID_SHAPE', pattern, () => world.add(shape));
  refuses(
    { type: 'polyline', points: U, radius: 3 },
    /shape\.radius .* 'polyline': it belongs to .*'capsule'/,
  );
  refuses({ type: 'polygon', points: U, x: 3 }, /shape\.x .* world\.add\(shape, \{ x \}\)/);
  refuses({ ...box(5), sensor: true }, /world\.add\(shape, \{ sensor \}\)/);
  refuses({ type: 'compound', parts: [box(5), { ...box(5), rotation: 1 }] }, /shape\.parts\[1\]\.rotation/);
  assert.equal(world.add({ ...box(5), size: [5, 5], name: 'crate', radius: undefined }).area(), 25);
});
