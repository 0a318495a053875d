// The calls that a frame is made of, against plain loops over the same colliders.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, assertFails, box, circle, names, U, World } from './helpers.mjs';

const seeded = (seed) => (low, high) =>
  low + ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * (high - low);
const LASER = {
  type: 'polyline',
  points: [
    [0, 0],
    [900, 0],
  ],
};
const MIXES = {
  even: () => circle(12),
  mixed: (random) =>
    [circle(2), circle(12), circle(90), box(9, 30), box(400, 6), U, LASER][Math.floor(random(0, 2.64) ** 2)],
};

function crowd(mix, seed, count = 260, side = 700) {
  const [world, random] = [new World(), seeded(seed)];
  const add = (_, data) => {
    // Some are parked far away, as pools do.
    const [x, y] = data % 50 === 7 ? [-9999, 1e6] : [random(0, side), random(0, side)];
    return world.add(MIXES[mix](random), {
      x,
      y,
      rotation: data % 3 ? 0 : random(0, 7),
      layer: 1 + (data % 3),
      static: data % 9 === 0,
      data,
    });
  };
  return { world, random, all: Array.from({ length: count }, add) };
}

function plainPairs(all, layersA, layersB) {
  const fits = (a, b) => a.layer & layersA && b.layer & layersB;
  const once = (a, b) => fits(a, b) && (a.data < b.data || !fits(b, a));
  return all.flatMap((a) => all.filter((b) => once(a, b) && a.overlaps(b)).map((b) => [a.data, b.data]));
}

for (const mix of Object.keys(MIXES)) {
  test(`pairs and eachPair of ${mix} sizes are those of a double loop`, () => {
    for (const seed of [1, 2]) {
      const { world, all } = crowd(mix, seed);
      for (const layers of [
        [3, 3],
        [1, 2],
        [2, 3],
      ]) {
        const [expected, visited] = [plainPairs(all, ...layers), []];
        assert.ok(expected.length > 30);
        assert.deepEqual(world.pairs(...layers).map(names), expected);
        assert.equal(
          world.eachPair(...layers, (a, b) => visited.push([a.data, b.data])),
          expected.length,
        );
        assert.deepEqual(
          visited.sort((p, q) => p[0] - q[0] || p[1] - q[1]),
          expected,
        );
      }
    }
  });

  test(`questions between moves of ${mix} sizes get what a plain loop does, indexed or not`, () => {
    const { world, all, random } = crowd(mix, 3);
    const [group, xy] = [world.group(all), new Float64Array(2 * all.length)];
    const moves = [
      (one) => one.moveTo(one.x + random(-3, 3), one.y + random(-3, 3)),
      (one) => one.moveTo(random(0, 700), random(0, 700)),
      (one) => one.setPose(one.x, one.y, random(0, 7), ...Array(2).fill(random(0.5, 2))),
      (one) => (one.rotation = random(0, 7)),
      (one) => (one.scaleY = [0, -1, 1.5][Math.floor(random(0, 3))]),
      (one) => (one.pivotX = random(-40, 40)),
      (one) => (one.enabled = !one.enabled),
    ];
    const pick = (list) => list[Math.floor(random(0, list.length))];
    for (let turn = 0; turn < 400; turn++) {
      if (turn % 100 === 60) {
        group.positions(xy);
        group.moveTo(xy.map((value) => value + 17));
      }
      for (let count = turn % 40 === 0 ? 100 : 1; count > 0; count--) pick(moves)(pick(all));
      const asker = pick(all);
      const ray = [random(0, 700), random(0, 700), random(-900, 1600), random(0, 700)];
      const [hits, nearest, found] = [asker.hits(), asker.nearest(), world.raycast(...ray)];
      assert.deepEqual(names(hits), names(all.filter((other) => asker.overlaps(other))));
      if (turn % 8 !== 0) continue;
      const others = all.filter((other) => other !== asker && other.enabled && other.scaleY !== 0);
      const gaps = others.map((other) => asker.distanceTo(other));
      const canAsk = asker.enabled && asker.scaleY !== 0;
      assert.equal(nearest, canAsk ? others[gaps.indexOf(Math.min(...gaps))] : null);
      const alone = (one) => {
        const { x, y, rotation, scaleX, scaleY, pivotX, enabled } = one;
        const own = new World();
        own.add(one.shape, { x, y, rotation, scaleX, scaleY, pivotX, enabled });
        const time = own.raycast(...ray)?.time ?? Infinity;
        own.free();
        return time;
      };
      if (turn % 40 === 8) assert.equal(found?.time ?? Infinity, Math.min(...all.map(alone)));
    }
  });
}

test('a pose that is only written reaches the step, however far it swings', () => {
  const world = new World({ hero: box(10) });
  const blade = world.add(box(100, 4), { x: -80, y: 2, rotation: Math.PI });
  const hitsAt = (...pose) => (blade.setPose(-80, 2, ...pose), world.step(0, 0));
  assert.deepEqual(
    [hitsAt(3), hitsAt(0), hitsAt(0, 0.5), hitsAt(Math.PI, -1), hitsAt(0, 0), hitsAt(0, 9)],
    [0, 1, 0, 1, 0, 1],
  );
  blade.setPose(1, 2);
  assertClose(blade, { x: 1, y: 2, rotation: 0, scaleX: 9, scaleY: 1 });
  assertFails('INVALID_ARGUMENT', /scaleY is NaN/, () => blade.setPose(7, 7, 1, 1, NaN));
  assertFails('INVALID_ARGUMENT', /rotation is null/, () => blade.setPose(7, 7, null));
  assertFails('LIMIT', /smaller scale/, () => blade.setPose(7, 7, 1, 1e9));
  assertClose(blade, { x: 1, y: 2, rotation: 0, scaleX: 9, scaleY: 1 });
});

test('a matrix places every point as a canvas would, and the properties say the same', () => {
  const [world, random] = [new World(), seeded(4)];
  const placed = world.add(U, { pivotX: 20, pivotY: -7 });
  for (let turn = 0; turn < 200; turn++) {
    const [a, b, c, d, e, f] = Array.from({ length: 6 }, (_, i) => random(-2, 2) * (i < 4 ? 1 : 99));
    placed.setMatrix(a, b, c, d, e, f);
    const { x, y, rotation, scaleX, scaleY, skew, pivotX, pivotY } = placed;
    const twin = world.add(U, { x, y, rotation, scaleX, scaleY, skew, pivotX, pivotY });
    const [xs, ys] = [U.map(([u, v]) => a * u + c * v + e), U.map(([u, v]) => b * u + d * v + f)];
    const expected = { x: Math.min(...xs), y: Math.min(...ys), width: Math.max(...xs) - Math.min(...xs) };
    for (const collider of [placed, twin]) assertClose(collider.bounds(), expected, 1e-7);
    assert.deepEqual([pivotX, pivotY], [20, -7]);
  }
});

test('a matrix keeps the signs of the scales, and flips the one that keeps the rotation', () => {
  const sprite = new World().add(U);
  const poseBy = (a, d) => (
    sprite.setMatrix(a, 0, 0, d, 0, 0),
    [sprite.rotation, sprite.scaleX, sprite.scaleY, sprite.skew]
  );
  assert.deepEqual(poseBy(-2, 1), [0, -2, 1, 0]);
  assert.deepEqual(poseBy(-2, -1), [0, -2, -1, 0]);
  assert.deepEqual([poseBy(0, 1).map(Math.abs), sprite.hits()], [[0, 0, 0, 0], []]);
  assert.deepEqual(poseBy(-2, -1), [0, -2, -1, 0]);
  assert.deepEqual(poseBy(2, 1).map(Math.abs), [Math.PI, 2, 1, 0]);
});

test("eachPair's callback may change anything, and what it removes or disables is skipped", () => {
  const world = new World();
  const all = Array.from({ length: 30 }, (_, data) => world.add(circle(5), { x: data / 10, data }));
  const gone = new Set();
  const count = world.eachPair(1, 1, (a, b) => {
    assert.ok(all.includes(a) && all.includes(b) && !gone.has(a) && !gone.has(b));
    assert.equal(a.impact(b).time, 0);
    a.remove();
    b.enabled = false;
    gone.add(a).add(b);
    // It takes the removed one's slot.
    world.add(circle(5));
    world.eachPair(1, 1, () => {});
  });
  assert.deepEqual([count, gone.size], [15, 30]);
  assert.throws(() => world.eachPair(1, 1, () => assert.fail('stop')), /stop/);
  assert.equal(
    world.eachPair(1, 1, () => world.free()),
    1,
  );
});

test('an impact is that of the time of the hit, whatever has happened since', () => {
  for (const [shotShape, targetShape] of [
    [circle(5), circle(9)],
    [box(8), box(20)],
    [circle(5), U],
    [U, U],
  ]) {
    const world = new World();
    const [shot, target] = [world.add(shotShape, { x: 7, y: 3 }), world.add(targetShape, { layer: 2 })];
    world.hero = shot;
    for (const find of [() => world.pairs(1, 2), () => world.step()]) {
      shot.shape = shotShape;
      shot.setPose(7, 3, 0);
      find();
      const impact = shot.impact(target);
      assert.equal(world.queryPoint(impact.point.x, impact.point.y, { touching: true }).length, 2);
      shot.setPose(-9999, -9999, 2);
      shot.shape = box(1);
      assert.deepEqual(shot.impact(target), impact);
    }
  }
});

test('nearest takes a limit, and the one added first wins a tie', () => {
  const world = new World({ hero: circle(10) });
  const [left, right] = [-50, 50].map((x) => world.add(circle(10), { x }));
  const far = world.addRect(9e8, 0, 1, 1, { layer: 2 });
  const filters = [undefined, { ignore: left }, { within: 30 }, { within: 29.9 }, { mask: 2 }, { mask: 4 }];
  assert.deepEqual(
    filters.map((filter) => world.hero.nearest(filter)),
    [left, right, left, null, far, null],
  );
});

test("a group's positions are the reverse of its move", () => {
  const world = new World();
  const all = Array.from({ length: 300 }, (_, i) => world.addRect(i, -i, 1, 1, { static: i % 70 === 1 }));
  const group = world.group(all);
  all[4].remove();
  for (const Type of [Float64Array, Float32Array]) {
    const xy = new Type(600).fill(0.5);
    group.positions(xy);
    assert.deepEqual(
      [...xy],
      all.flatMap(({ x, y, removed }) => (removed ? [0.5, 0.5] : [x, y])),
    );
  }
  assertFails('INVALID_ARGUMENT', /2 numbers/, () => group.positions(new Float64Array(2)));
});
