// One-way colliders against casts, rays and slides.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, assertFails, box, World } from './helpers.mjs';
import { DOWN, forAll, line, MOVERS, rect, RIGHT, tileMap, UP } from './stages.mjs';

const mover = Object.keys(MOVERS);
const PLATFORMS = {
  rect: rect(0, 0, 100, 10),
  line: line([0, 0], [100, 0]),
  polygon: [[0, 0], [100, 0], [90, 10], [10, 10]],
  tiles: tileMap(['##########'], 10),
};
const platform = Object.keys(PLATFORMS);

test('only the faces that lean its way block casts, slides and bounces', () => {
  forAll({ mover, platform }, ({ mover, platform }) => {
    const world = new World();
    const ledge = world.add(PLATFORMS[platform], { oneWay: UP });
    const hero = world.add(MOVERS[mover](20, 30), { x: 43, y: 50 });
    assert.equal(hero.cast(0, -130), null);
    for (let frame = 0; frame < 26; frame++) assert.deepEqual(hero.moveAndSlide(0, -5).touched, []);
    assertClose(hero.cast(0, 100), { time: 0.5, normal: UP });
    assertClose(hero.moveAndBounce(0, 100, { dryRun: true }), { y: -80, direction: UP }, 1e-5);
    for (let frame = 0; frame < 5; frame++) {
      const slid = hero.moveAndSlide(2, 100);
      assertClose(slid, { dx: 2, y: -30 }, 1e-5);
      assert.equal(slid.touched[0].collider, ledge);
      assertClose(hero.cast(0, 5).time, 0, 1e-5);
    }
  });
});

test('it never pushes out, blocks nothing that is inside it, and changes no hit', () => {
  forAll({ mover, platform: ['rect', 'line', 'polygon'] }, ({ mover, platform }) => {
    const world = new World();
    const ledge = world.add(PLATFORMS[platform], { oneWay: UP });
    const hero = world.add(MOVERS[mover](20, 30), { x: 40, y: -28 });
    assert.deepEqual(hero.hits(), [ledge]);
    assertClose(hero.contact(ledge).depth, 2, 1e-5);
    assertClose(hero.pushOut(), { dx: 0, dy: 0 }, 0);
    assert.equal(hero.cast(0, 100), null);
    const { dy, touched, stuck } = hero.moveAndSlide(0, 100);
    assert.deepEqual([dy, touched, stuck], [100, [], []]);
  });
});

test('a box passes it from the side', () => {
  const world = new World();
  world.add(PLATFORMS.rect, { oneWay: UP });
  const hero = world.add(box(20), { x: -50, y: -10 });
  assert.equal(hero.cast(200, 0), null);
  assert.equal(hero.moveAndSlide(200, 0).dx, 200);
});

test('it stops only the rays that come at its open side', () => {
  forAll({ platform }, ({ platform }) => {
    const world = new World();
    world.add(PLATFORMS[platform], { oneWay: UP });
    for (const x of [45, 50]) {
      assertClose(world.raycast(x, -50, x, 50), { time: 0.5, normal: UP });
      assert.equal(world.raycast(x, 50, x, -50), null);
      assert.equal(world.raycast(x, 5, x, 50), null);
    }
    assert.equal(world.raycast(-50, 5, 150, 5), null);
  });
});

test('it turns and flips with the shape', () => {
  const poses = [
    [{ scaleY: -2 }, DOWN],
    [{ scaleX: -1 }, UP],
    [{ rotation: Math.PI / 2 }, RIGHT],
    [{ rotation: 0.4, scaleX: 3 }, { x: Math.sin(0.4), y: -Math.cos(0.4) }],
    [{ skew: 0.5 }, UP],
  ];
  for (const [pose, { x, y }] of poses) {
    const world = new World();
    const ledge = world.add(rect(-50, -2, 100, 4), { ...pose, oneWay: UP });
    assert.deepEqual(ledge.oneWay, UP);
    assertClose(world.raycast(50 * x, 50 * y, 0, 0).normal, { x, y });
    assert.equal(world.raycast(-50 * x, -50 * y, 50 * x, 50 * y), null);
    const hero = world.add(box(4), { x: -50 * x, y: -50 * y });
    assert.deepEqual(hero.moveAndSlide(100 * x, 100 * y).touched, []);
    assertClose(hero.moveAndSlide(-100 * x, -100 * y).touched[0].normal, { x, y });
  }
});

test('it may be switched off, and must be a direction', () => {
  const world = new World();
  const ledge = world.add(PLATFORMS.rect);
  assert.equal(ledge.oneWay, null);
  ledge.oneWay = UP;
  for (const bad of [true, { x: 0, y: 0 }, { x: NaN, y: 1 }]) {
    assertFails('INVALID_ARGUMENT', /oneWay/, () => (ledge.oneWay = bad));
  }
  assert.equal(world.raycast(50, 50, 50, -50), null);
  ledge.oneWay = null;
  assert.equal(world.raycast(50, 50, 50, -50).collider, ledge);
});
