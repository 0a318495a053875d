// Easing crowds apart.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, assertFails, box, circle, U, World } from './helpers.mjs';
import { BUILDS, count, forAll, line, MOVERS, seeded, tileMap } from './stages.mjs';

const [CROWD, WALLS] = [2, 4];
const shapes = Object.keys(MOVERS);

const deepest = (world, layers) =>
  Math.max(0, ...world.pairs(CROWD, layers).map(([a, b]) => a.contact(b).depth));

test('each of a pair gives way by half the depth, times the strength', () => {
  forAll({ first: shapes, second: shapes, strength: [1, 0.4] }, ({ first, second, strength }) => {
    const world = new World();
    const a = world.add(MOVERS[first](20, 20), { layer: CROWD, mask: 0 });
    const b = world.add(MOVERS[second](20, 20), { layer: CROWD, x: 13.5, y: 1.3 });
    const { normal, depth } = a.contact(b);
    world.separate(CROWD, { iterations: 1, strength });
    const [x, y] = [normal.x, normal.y].map((share) => (share * depth * strength) / 2);
    assertClose(a, { x, y }, 1e-4);
    assertClose(b, { x: 13.5 - x, y: 1.3 - y }, 1e-4);
  });
});

test('sensors, the disabled and other layers play no part', () => {
  const world = new World();
  const all = [{}, { sensor: true }, { enabled: false }, { layer: 1 }].map((options, x) =>
    world.add(circle(10), { layer: CROWD, x, ...options }),
  );
  world.separate(CROWD);
  assert.deepEqual(
    all.map(({ x }) => x),
    [0, 1, 2, 3],
  );
  for (const [key, value] of Object.entries({ iterations: 1.5, strength: -1, solids: 'walls', solid: 1 })) {
    assertFails('INVALID_ARGUMENT', new RegExp(key), () => world.separate(CROWD, { [key]: value }));
  }
});

test('those on one spot part', () => {
  forAll({ kind: ['box', 'circle', 'capsule', 'compound', 'mixed'] }, ({ kind }) => {
    const world = new World();
    const crowd = count(12).map((index) =>
      world.add(MOVERS[kind === 'mixed' ? shapes[index % 4] : kind](20, 20), { layer: CROWD }),
    );
    for (let frame = 0; frame < 60; frame++) world.separate(CROWD);
    assert.ok(deepest(world, CROWD) < 0.05, `${deepest(world, CROWD)}`);
    const farthest = Math.max(...crowd.map(({ x, y }) => Math.hypot(x, y)));
    assert.ok(farthest < 120, `${farthest}`);
  });
});

test('solids never move, and no crowd is pressed into or through them', () => {
  forAll(
    { build: [...Object.keys(BUILDS), 'lines'], layers: [CROWD, CROWD | WALLS] },
    ({ build, layers }) => {
      const [world, random, s] = [new World(), seeded(3), 41.4];
      const ring = [
        [s, s],
        [4 * s, s],
        [4 * s, 3 * s],
        [s, 3 * s],
        [s, s],
      ];
      const walls =
        build === 'lines'
          ? [world.add(line(...ring), { layer: WALLS })]
          : BUILDS[build](world, tileMap(['#####', '#   #', '#   #', '#####'], s), { layer: WALLS });
      // Many more would jam in so small a room.
      const crowd = count(16).map((index) =>
        world.add(MOVERS[shapes[index % 3]](20, 20), {
          layer: CROWD,
          x: random(s, 3 * s),
          y: random(s, 2 * s),
        }),
      );
      for (let frame = 0; frame < 40; frame++) {
        for (const one of frame < 15 ? crowd : []) one.moveAndSlide(3, 2, { mask: WALLS });
        world.separate(layers, { solids: WALLS });
        assert.deepEqual(world.pairs(CROWD, WALLS), []);
        assert.ok(crowd.every(({ x, y }) => x > s - 1e-5 && x < 4 * s && y > s - 1e-5 && y < 3 * s));
      }
      assert.ok(walls.every(({ x, y }) => x === 0 && y === 0));
      assert.ok(deepest(world, CROWD) < 2, `${deepest(world, CROWD)}`);
    },
  );
});

test('a member gives way to a solid of its own crowd', () => {
  const world = new World();
  const boss = world.add(circle(30), { layer: WALLS });
  const minion = world.add(circle(10), { layer: CROWD, x: 35 });
  world.separate(CROWD | WALLS, { solids: WALLS });
  assertClose({ boss: boss.x, minion: minion.x }, { boss: 0, minion: 40 }, 1e-4);
});

test('the pushes extend a continuous path', () => {
  forAll({ solids: [0, WALLS] }, ({ solids }) => {
    const world = new World({ continuous: true });
    world.addRect(500, 500, 10, 10, { layer: WALLS });
    const runner = world.add(box(40), { layer: CROWD, y: -400 });
    world.add(box(40), { layer: CROWD, x: 10 });
    // It is passed on the way down, but not on a straight line to where the push ends.
    const coin = world.add(circle(1), { x: 39, y: -50, sensor: true });
    world.step();
    runner.moveTo(0, 0);
    world.separate(CROWD, { solids });
    world.step();
    assertClose(runner.x, -15, 1e-4);
    assert.deepEqual(world.pairs(CROWD, 1), [[runner, coin]]);
  });
});

test('each of a pair gives way in inverse proportion to its weight', () => {
  const cases = [
    [1, 3, -6, 2],
    [0.5, 0.5, -4, 4],
    [Infinity, 1e9, 0, 8],
    [1, Infinity, -8, 0],
    [Infinity, Infinity, 0, 0],
  ];
  forAll(
    { shape: [circle(10), box(20)], weights: cases, wallAt: [25, 9000] },
    ({ shape, weights: [first, second, left, right], wallAt }) => {
      const world = new World();
      world.addRect(-50, wallAt, 100, 10, { static: true });
      const a = world.add(shape, { weight: first });
      const b = world.add(shape, { x: 12 });
      b.weight = second;
      world.separate(1);
      assertClose({ a: a.x, b: b.x }, { a: left, b: 12 + right });
      const copy = world.add(shape, JSON.parse(JSON.stringify(a)));
      assert.deepEqual([a.weight, b.weight, copy.weight], [first, second, first]);
    },
  );
});

test('a weight must be above 0', () => {
  const world = new World();
  const collider = world.add(circle(1));
  for (const weight of [0, -1, NaN, -Infinity, '2']) {
    assertFails('INVALID_ARGUMENT', /options\.weight/, () => world.add(circle(1), { weight }));
    assertFails('INVALID_ARGUMENT', /weight.*above 0/, () => (collider.weight = weight));
  }
  assert.deepEqual([collider.weight, world.size], [1, 1]);
});

test('outlines that hit are parted, and those that only share a hollow are not', () => {
  forAll(
    { first: shapes, second: shapes, seed: count(4), bystanders: [0, 20] },
    ({ first, second, seed, bystanders }) => {
      const [world, random] = [new World(), seeded(seed)];
      const pose = () => ({
        layer: CROWD,
        x: random(0, 14),
        y: random(0, 14),
        rotation: random(0, 1),
        scaleX: seed % 2 ? -1 : 1,
      });
      const pair = [first, second].map((kind) => world.add(MOVERS[kind](20, 20), pose()));
      // A large crowd takes quicker pushes than a small one.
      for (const i of count(bystanders)) world.add(circle(1), { layer: CROWD, x: 999, y: 9 * i });
      const [hit, before] = [pair[0].contact(pair[1]), pair.map(({ x, y }) => [x, y])];
      for (let frame = 0; frame < 5; frame++) world.separate(CROWD);
      if (hit) assert.ok(deepest(world, CROWD) < 0.2, `${deepest(world, CROWD)}`);
      else
        assert.deepEqual(
          pair.map(({ x, y }) => [x, y]),
          before,
        );
    },
  );
  const world = new World();
  const [cup, pebble] = [world.add(U), world.add(MOVERS.sprite(20, 20), { x: 40, y: 70 })];
  world.separate(1);
  assert.deepEqual([cup.x, cup.y, pebble.x, pebble.y], [0, 0, 40, 70]);
});
