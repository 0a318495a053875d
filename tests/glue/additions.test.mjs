// Closest points, watches with a margin, and rays and casts that see sensors.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, assertFails, box, circle, names, U, World } from './helpers.mjs';

test('closestPoints gives a point on each outline, and null on a hit', () => {
  const world = new World();
  const cup = world.add(U);
  const ball = world.add(circle(5), { x: 45, y: 50 });
  const expected = { point: { x: 40, y: 50 }, otherPoint: { x: 30, y: 50 }, distance: 10 };
  assert.deepEqual(ball.closestPoints(cup), expected);
  assert.deepEqual(cup.closestPoints(ball).point, expected.otherPoint);
  ball.x = 35;
  assert.deepEqual(ball.closestPoints(cup), {
    point: { x: 30, y: 50 },
    otherPoint: { x: 30, y: 50 },
    distance: 0,
  });
  ball.x = 34;
  assert.equal(ball.closestPoints(cup), null);
  Object.assign(ball, { x: 45, enabled: false });
  assert.deepEqual(ball.closestPoints(cup), expected);
  ball.scaleX = 0;
  assert.equal(ball.closestPoints(cup), null);
  assertFails('INVALID_ARGUMENT', /other/, () => ball.closestPoints(null));
});

test('a huge tile map knows its bounds and its nearest tile as tiles come and go', () => {
  const world = new World();
  const side = 3000;
  const cells = new Uint8Array(side * side);
  const map = world.add({ type: 'tiles', columns: side, rows: side, tileWidth: 8, tileHeight: 8, cells });
  const ball = world.add(circle(10), { x: -1000, y: 84 });
  assert.equal(ball.closestPoints(map), null);
  assert.equal(ball.nearest(), null);
  map.setTile(2000, 10, 1);
  map.setTile(2500, 2900, 1);
  assert.deepEqual(map.bounds(), { x: 16_000, y: 80, width: 4008, height: 23_128 });
  assert.deepEqual(ball.closestPoints(map).otherPoint, { x: 16_000, y: 84 });
  assert.equal(ball.distanceTo(map), 16_990);
  assert.equal(ball.nearest({ within: 16_989 }), null);
  assert.equal(ball.nearest(), map);
  map.setTile(2000, 10, 0);
  assert.deepEqual(map.bounds(), { x: 20_000, y: 23_200, width: 8, height: 8 });
});

const pairsOf = (list) => list.map((pair) => names(pair).join(''));

test('a watch with a margin keeps pairs that rest against each other', () => {
  const world = new World();
  const apple = world.add(circle(10), { data: 'a' });
  const pear = world.add(circle(10), { x: 20.5, data: 'p' });
  const watches = [undefined, { margin: 0 }, { margin: 1 }].map((options) => world.watch(1, 1, options));
  const counts = () => (world.step(), watches.map((watch) => watch.pairs().length));
  assert.deepEqual(counts(), [0, 0, 1]);
  assert.deepEqual(apple.impact(pear), { time: 0, point: { x: 10.25, y: 0 }, normal: { x: -1, y: 0 } });
  const snapshot = world.save();
  pear.x = 20;
  assert.deepEqual(counts(), [0, 1, 1]);
  pear.x = 19;
  assert.deepEqual(counts(), [1, 1, 1]);
  assert.deepEqual([watches[2].entered(), watches[2].exited()], [[], []]);
  pear.x = 21.1;
  assert.deepEqual(counts(), [0, 0, 0]);
  assert.deepEqual(pairsOf(watches[2].exited()), ['ap']);
  world.restore(snapshot);
  assert.deepEqual(counts(), [0, 0, 1]);
  assertFails('INVALID_ARGUMENT', /options\.margin/, () => world.watch(1, 1, { margin: -1 }));
  assertFails('INVALID_ARGUMENT', /gap/, () => world.watch(1, 1, { gap: 1 }));
});

test("a box at rest has its floor's normal, and comes after the hits of a continuous world", () => {
  const world = new World({ continuous: true });
  const floor = world.addRect(-100, 10, 200, 10, { layer: 2, static: true, data: 'f' });
  const crate = world.add(box(10), { data: 'c' });
  const shot = world.add(circle(1), { x: 50, data: 's' });
  const watch = world.watch(1, 2, { margin: 0 });
  world.step();
  shot.y = 100;
  world.step();
  assert.deepEqual(pairsOf(watch.pairs()), ['sf', 'cf']);
  assertClose(crate.impact(floor), { time: 1, point: { y: 10 }, normal: { x: 0, y: -1 } });
});

test('a watch with a margin lists what distanceTo finds among every pair', () => {
  let seed = 5;
  const random = (range) => ((seed = (seed * 48271) % 2147483647) / 2147483647) * range;
  const shapes = [
    circle(9),
    box(20, 12),
    U,
    {
      type: 'polyline',
      points: [
        [0, 0],
        [30, 5],
        [40, 30],
      ],
    },
  ];
  for (const [layersA, layersB] of [
    [1, 1],
    [1, 2],
    [2, 1],
    [3, 2],
    [1, 3],
  ]) {
    const world = new World();
    const all = Array.from({ length: 120 }, (_, i) => {
      const layer = 1 + Math.floor(random(3));
      const pose = { x: random(600), y: random(600), rotation: random(6) };
      const kind = { static: layer === 2 && i % 2 === 0, sensor: i % 7 === 0, enabled: i % 11 !== 0 };
      return world.add(shapes[i % 4], { ...pose, ...kind, layer, data: i });
    });
    const watch = world.watch(layersA, layersB, { margin: 8 });
    world.step();
    const fits = (a, b) => a.enabled && b.enabled && (a.layer & layersA) !== 0 && (b.layer & layersB) !== 0;
    const expected = all.flatMap((a) =>
      all
        .filter((b) => fits(a, b) && (a.data < b.data || !fits(b, a)) && a.distanceTo(b) <= 8)
        .map((b) => [a, b]),
    );
    assert.ok(expected.length > world.pairs(layersA, layersB).length + 5);
    assert.deepEqual(watch.pairs().map(names), expected.map(names));
  }
});

test('a ray sees sensors if it is asked to', () => {
  const world = new World();
  world.addRect(20, -5, 10, 10, { sensor: true, data: 'zone' });
  world.addRect(50, -5, 10, 10, { data: 'wall' });
  const seen = (filter) => names(world.raycastAll(0, 0, 100, 0, filter).map(({ collider }) => collider));
  assert.deepEqual(
    [seen(), seen({ sensors: 0 }), seen({ sensors: true })],
    [['wall'], ['wall'], ['zone', 'wall']],
  );
  assertClose(world.raycast(0, 0, 100, 0, { sensors: true }), { time: 0.2, normal: { x: -1, y: 0 } });
  assertFails('INVALID_ARGUMENT', /filter\.sensors/, () => world.raycast(0, 0, 1, 1, { sensors: 'yes' }));
});

test('a cast sees sensors if it is asked to, and a move never takes the option', () => {
  const world = new World();
  world.addRect(20, -50, 10, 100, { sensor: true, data: 'zone' });
  world.addRect(50, -50, 10, 100, { data: 'wall' });
  const ball = world.add(circle(5));
  for (const turn of [0, 1]) {
    const seen = (sensors) => names(ball.castAll(100, 0, { turn, sensors }).map(({ collider }) => collider));
    assert.deepEqual([seen(false), seen(true)], [['wall'], ['zone', 'wall']]);
    assertClose(ball.cast(100, 0, { turn, sensors: true }).time, 0.15, 1e-6);
  }
  assertFails('INVALID_ARGUMENT', /sensors/, () => ball.moveAndSlide(1, 0, { sensors: true }));
});
