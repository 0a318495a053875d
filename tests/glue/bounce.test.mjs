// Bouncing, and the paths that moves leave in a continuous world.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, assertFails, box, circle, names, World } from './helpers.mjs';
import { BUILDS, count, forAll, Game, LEFT, MOVERS, RIGHT, seeded, tileMap, UP } from './stages.mjs';

const mover = Object.keys(MOVERS);
const ROOM = ['######', '#    #', '#    #', '#    #', '######'];

/** Where a point ends that goes to and fro between two walls. */
function folded(place, low, high) {
  const period = 2 * (high - low);
  const phase = (((place - low) % period) + period) % period;
  return low + Math.min(phase, period - phase);
}

test('in a room of tiles, a mover ends where the mirrors put it', () => {
  forAll({ mover, build: Object.keys(BUILDS), s: [32, 375 / 9] }, ({ mover, build, s }) => {
    const [world, random] = [new World(), seeded(1)];
    BUILDS[build](world, tileMap(ROOM, s));
    const ball = world.add(MOVERS[mover](16, 16));
    for (let shot = 0; shot < 24; shot++) {
      // Half of them are aimed at seams and corners.
      const [x, y] = shot % 2 ? [random(s, 4 * s), random(s, 3 * s)] : [s + 8 * (shot % 3), 2 * s - 8];
      const [dx, dy] =
        shot % 2 ? [random(-400, 400), random(-400, 400)] : [(25 * (shot % 5) * s) / 8, (100 * s) / 8];
      ball.moveTo(x, y);
      const end = ball.moveAndBounce(dx, dy, { maxBounces: 100 });
      assertClose(end, { x: folded(x + dx, s, 5 * s - 16), y: folded(y + dy, s, 4 * s - 16) }, 1e-4);
      assert.deepEqual([ball.x, ball.y, ball.hits()], [end.x, end.y, []]);
      assertClose(Math.abs(end.direction.x), Math.abs(dx) / Math.hypot(dx, dy), 1e-6);
    }
  });
});

test('it tells each bounce, and stops at the impact after the last allowed', () => {
  const world = new World();
  const [left, right] = [-20, 100].map((x) => world.addRect(x, -500, 20, 1000));
  const ball = world.add(circle(10), { x: 50 });
  const aimed = ball.moveAndBounce(1000, 0, { maxBounces: 2, dryRun: true });
  assert.equal(ball.x, 50);
  assert.deepEqual(aimed, {
    x: 90,
    y: 0,
    direction: RIGHT,
    bounces: [
      { collider: right, part: 0, point: { x: 100, y: 0 }, normal: LEFT, x: 90, y: 0 },
      { collider: left, part: 0, point: { x: 0, y: 0 }, normal: RIGHT, x: 10, y: 0 },
    ],
    stoppedBy: { collider: right, part: 0, point: { x: 100, y: 0 }, normal: LEFT, x: 90, y: 0 },
    stuck: [],
  });
  assert.deepEqual(ball.moveAndBounce(1000, 0, { maxBounces: 2 }), aimed);
  assert.equal(ball.moveAndBounce(1e4, 0).bounces.length, 8);
  ball.x = 50;
  assertClose(ball.moveAndBounce(100, 0, { maxBounces: 0 }), { x: 90, direction: RIGHT });
  assert.equal(ball.moveAndBounce(100, 0, { ignore: right }).x, 190);
  assertClose(Math.hypot(...Object.values(ball.moveAndBounce(0, 0).direction)), 1);
  for (const maxBounces of [-1, 1.5, NaN]) {
    assertFails('INVALID_ARGUMENT', /maxBounces/, () => ball.moveAndBounce(1, 0, { maxBounces }));
  }
});

test('a ball is mirrored in the normal of a corner or of a curve', () => {
  for (const target of [box(50), circle(10)]) {
    const world = new World();
    world.add(target);
    const ball = world.add(circle(target.radius ? 5 : 15), { x: -9, y: -52 });
    const { bounces, direction, x, y } = ball.moveAndBounce(0, 65);
    assertClose(bounces[0], { x: -9, y: -12, normal: { x: -0.6, y: -0.8 } }, 1e-6);
    assertClose({ direction, x, y }, { direction: { x: -0.96, y: -0.28 }, x: -33, y: -19 }, 1e-5);
  }
});

test('it starts with a push-out, which is no bounce', () => {
  const world = new World();
  world.addRect(-100, 0, 200, 50);
  const ball = world.add(circle(10), { y: -7 });
  const end = ball.moveAndBounce(0, -5);
  assertClose(end, { y: -15, direction: UP }, 1e-5);
  assert.deepEqual(end.bounces, []);
});

test('among random obstacles it travels the whole length, and is never in one', () => {
  forAll({ mover, seed: count(6) }, ({ mover, seed }) => {
    const [world, random] = [new World(), seeded(seed)];
    world.add(tileMap(ROOM, 80));
    for (const name of Object.keys(MOVERS)) {
      world.add(MOVERS[name](30, 40), { x: random(80, 400), y: random(80, 320), rotation: random(0, 7) });
    }
    const ball = world.add(MOVERS[mover](12, 12), { x: 240, y: 200 });
    ball.pushOut();
    let direction = { x: 0.6, y: 0.8 };
    for (let frame = 0; frame < 100; frame++) {
      const start = { x: ball.x, y: ball.y };
      const end = ball.moveAndBounce(60 * direction.x, 60 * direction.y, { maxBounces: 200 });
      const way = [start, ...end.bounces, end];
      const legs = way.slice(1).map(({ x, y }, index) => Math.hypot(x - way[index].x, y - way[index].y));
      assertClose(
        legs.reduce((a, b) => a + b),
        60,
        1e-3,
      );
      assert.ok(ball.hits().length === 0 && Math.abs(end.x - 240) <= 160 && Math.abs(end.y - 200) <= 120);
      direction = end.direction;
    }
  });
});

test('the legs of a bounce are its path in a continuous world, but not those of a dry run', () => {
  const world = new World({ continuous: true, hero: circle(2) });
  world.addRect(-500, 100, 1000, 20, { data: 'floor' });
  world.add(circle(5), { x: 50, y: 50, sensor: true, data: 'on the way' });
  world.add(circle(5), { x: 98, y: 0, sensor: true, data: 'on the chord' });
  world.step(0, 0);
  world.hero.moveAndBounce(196, 196, { dryRun: true });
  assert.equal(world.step(), 0);
  world.hero.moveAndBounce(196, 196);
  world.step();
  assert.deepEqual(names(world.hits()), ['on the way']);
});

test('the legs of a walk are its path, which hits neither the ground nor its lift', () => {
  forAll({ mover: ['box', 'capsule', 'sprite'] }, ({ mover }) => {
    const game = new Game({ mover, continuous: true });
    const { world } = game;
    game.build('tiles', ['   /`   ', '  /##`  ', '########'], 375 / 9);
    world.add(circle(2), { x: 167, y: -15, sensor: true, data: 'coin' });
    game.drop(20, 0);
    world.hero = game.hero;
    world.step();
    assertClose(game.frame(290), { x: 310, dy: 0 }, 1e-5);
    world.step();
    assert.deepEqual(names(world.hits()), ['coin']);

    const lift = world.addRect(1000, 0, 200, 10);
    game.drop(1100, -5);
    world.step();
    for (let frame = 0; frame < 40; frame++) {
      lift.moveTo(lift.x + 1.3, lift.y + 5 * Math.sin(frame / 4));
      game.frame([0, 2, -1][frame % 3]);
      assert.equal(world.step(), 0, `frame ${frame}`);
    }
  });
});
