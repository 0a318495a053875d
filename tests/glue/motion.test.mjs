// Contacts, casts, sliding and continuous worlds, as games use them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, box, circle, names, U, World } from './helpers.mjs';

const [ENEMY, BULLET] = [2, 4];
const UP = { x: 0, y: -1 };
const LEFT = { x: -1, y: 0 };

test('a contact is the shortest way out of the whole U', () => {
  const world = new World({ hero: U });
  const cases = [
    [[-13, 10, 20, 20], 7, LEFT, [[0, 10], [0, 30]]],
    [[-5, -15, 110, 20], 5, UP, [[0, 5], [30, 5], [70, 5], [100, 5]]],
    [[25, 40, 50, 20], 60, UP, [[30, 40], [30, 60], [70, 40], [70, 60]]],
    [[28, 40, 38, 20], 2, { x: 1, y: 0 }, [[30, 40], [30, 60]]],
    [[28, 40, 40, 20], 2, { x: 1, y: 0 }, [[30, 40], [30, 60]]],
    [[4, 50, 10, 10], 14, LEFT, []],
    [[0, 50, 10, 10], 10, LEFT, []],
  ];
  for (const [rect, depth, normal, points] of cases) {
    const expected = { points: points.map(([x, y]) => ({ x, y })), normal, depth };
    assert.deepEqual(world.addRect(...rect).contact(world.hero), expected, `${rect}`);
  }
  assert.equal(world.addRect(30, 40, 40, 60).contact(world.hero), null);
});

test('two circles part along the line of their centres', () => {
  const world = new World({ hero: circle(5) });
  const contact = world.add(circle(5), { x: 4.8, y: 6.4 }).contact(world.hero);
  assertClose(contact, {
    depth: 2,
    normal: { x: 0.6, y: 0.8 },
    points: [
      { x: 0, y: 5 },
      { x: 4.8, y: 1.4 },
    ],
  });
  assert.equal(contact.points.length, 2);
});

test('a spiky outline finds its way out from the middle of a huge circle', () => {
  const spike = (_, i) => [Math.cos, Math.sin].map((part) => (i % 2 ? 5 : 10) * part((i * Math.PI) / 45));
  const parts = [0, 1, 2].map((x) => Array.from({ length: 90 }, spike).map(([px, py]) => [px + x, py]));
  const world = new World({ hero: { type: 'compound', parts } });
  assertClose(world.hero.contact(world.add(circle(1e5), { y: 50 })).depth, 1e5 - 40, 0.1);
});

test('a circle too small for rounding to see still has a normal', () => {
  const world = new World({ hero: circle(1e-17) });
  world.add(circle(1e-17), { x: 5 });
  assert.deepEqual([world.raycast(2, 0, 8, 0).normal, world.hero.cast(10, 0).normal], [LEFT, LEFT]);
});

test('pushOut clears everything at once, and sensors block nothing', () => {
  const world = new World({ hero: box(16) });
  for (let x = 0; x < 160; x += 16) world.addRect(x, 100, 16, 16);
  world.addRect(64, 0, 16, 100);
  world.addRect(0, 0, 64, 100, { sensor: true });
  world.hero.moveTo(51, 88);
  assert.deepEqual(world.hero.pushOut(), { x: 48, y: 84, dx: -3, dy: -4, stuck: [] });
  assert.deepEqual(world.hero.pushOut(), { x: 48, y: 84, dx: 0, dy: 0, stuck: [] });
  assert.equal(world.hero.cast(-40, 0), null);
});

test('a cast is exact, and sliding or brushing is no impact', () => {
  const world = new World({ hero: U });
  const rect = world.addRect(30, -50, 40, 20);
  assert.deepEqual(rect.cast(0, 260).normal, UP);
  assert.deepEqual([rect.cast(0, 260).time, rect.cast(0, 130), rect.y], [0.5, null, -50]);
  rect.moveTo(-60, 0);
  assert.equal(rect.cast(40, -40), null);
  rect.moveTo(5, 5);
  assertClose(rect.cast(3, 4), { time: 0, normal: { x: -0.6, y: -0.8 } });
});

test('a fast bullet hits a thin wall and a polyline, but only in a continuous world', () => {
  for (const continuous of [true, false]) {
    const world = new World({ hero: box(2), continuous });
    const line = world.add({ type: 'polyline', points: [[1502, -50], [1502, 50]] });
    const wall = world.addRect(502, -50, 1, 100, { static: true });
    world.step(0, 0);
    world.step(2000, 0);
    assert.deepEqual(world.hits(), continuous ? [wall, line] : []);
    const impact = { time: 0.25, point: { x: 502, y: 1 }, normal: LEFT };
    assert.deepEqual(world.hero.impact(wall), continuous ? impact : null);
    assert.deepEqual([world.step(2000, 0), world.hero.impact(wall)], [0, null]);
  }
});

test('flying side by side, teleporting, appearing and leaving are no hits', () => {
  const world = new World({ hero: box(10), continuous: true });
  const wingman = world.addRect(10, 0, 10, 10);
  const rock = world.addRect(3000, 1000, 10, 10);
  for (let x = 0; x <= 3000; x += 500) {
    wingman.moveTo(x + 10, 0);
    assert.equal(world.step(x, 0), 0);
  }
  rock.teleport(3000, -1000);
  world.add(box(10)).moveTo(6000, 5);
  assert.equal(world.step(), 0);
  rock.enabled = false;
  world.step();
  rock.enabled = true;
  rock.moveTo(3000, 1000);
  assert.equal(world.step(), 0);
  rock.moveTo(3000, 5);
  assert.equal(world.step(), 1);
  rock.moveTo(3000, -1000);
  assert.deepEqual([world.step(), world.exited()], [0, [rock]]);
});

test('leaving one prong and passing through the other is a hit', () => {
  const world = new World({ hero: box(2), continuous: true });
  const u = world.add(U);
  world.step(10, 50);
  assert.equal(world.step(242, 50), 1);
  assert.equal(world.hero.impact(u).time, 0.25);
});

test('a pooled bullet hits point-blank, and meets the nearer enemy first', () => {
  const world = new World({ continuous: true });
  const [far, near] = [600, 200].map((x) => world.add(U, { x, layer: ENEMY, data: x }));
  const bullet = world.add(circle(1), { layer: BULLET, enabled: false });
  const fire = (from, to) => {
    bullet.enabled = true;
    bullet.teleport(from, 50);
    bullet.moveTo(to, 50);
    world.step();
    const pairs = world.pairs(BULLET, ENEMY);
    bullet.enabled = false;
    return pairs.map(([, enemy]) => [enemy, bullet.impact(enemy).time]);
  };
  world.step();
  assert.deepEqual(fire(290, 400), [[near, 0]]);
  assert.deepEqual(fire(-1, 799), [[near, 0.25], [far, 0.75]]);
  assert.deepEqual(world.pairs(BULLET, ENEMY), []);
});

test('a hero slides on solid tiles and collects the coins on its way, in one frame', () => {
  const world = new World({ hero: box(16), continuous: true });
  for (let x = 0; x < 320; x += 16) world.addRect(x, 100, 16, 16, { static: true, data: 'tile' });
  const coin = (x, y, data) => world.add(circle(3), { x, y, sensor: true, data });
  coin(150, 95, 'second');
  coin(80, 95, 'first');
  coin(110, 45, 'on the straight line, which it did not take');
  world.step(0, 0);
  const { touched, ...move } = world.hero.moveAndSlide(200, 336);
  assert.deepEqual(move, { x: 200, y: 84, dx: 200, dy: 84, stuck: [] });
  assert.ok(touched.length > 0);
  for (const { collider, normal } of touched) assert.deepEqual([collider.data, normal], ['tile', UP]);
  world.step();
  assert.deepEqual(names(world.hits()), ['first', 'second']);
});

test('a slide that starts in a hit is pushed out first, and reports floor and wall', () => {
  const world = new World({ hero: box(16) });
  const [floor, wall] = [world.addRect(0, 100, 200, 16), world.addRect(100, 0, 16, 100)];
  world.hero.moveTo(50, 87);
  const touched = [{ collider: floor, normal: UP, part: 0 }, { collider: wall, normal: LEFT, part: 0 }];
  assert.deepEqual(world.hero.moveAndSlide(80, 5), { x: 84, y: 84, dx: 34, dy: -3, touched, stuck: [] });
});

test('in a plain world, a reported hit has an impact at time 0 inside both', () => {
  const world = new World({ hero: U });
  const rect = world.addRect(25, 40, 10, 10);
  assert.equal(world.hero.impact(rect), null);
  world.step(0, 0);
  const { time, point, normal } = rect.impact(world.hero);
  assert.deepEqual([time, world.queryPoint(point.x, point.y, { touching: true }).length], [0, 2]);
  assertClose(Math.hypot(normal.x, normal.y), 1);
});
