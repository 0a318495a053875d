// Swept rotation, in the scenes that it is for. tests/core/turns.rs checks it against fine sampling.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, box, circle, World } from './helpers.mjs';

const SWORD = [
  [0, -2],
  [110, -2],
  [120, 0],
  [110, 2],
  [0, 2],
];

function slain(degreesAFrame, options) {
  const world = new World({ continuous: true });
  const sword = (world.hero = world.add(SWORD, { layer: 1, ...options }));
  for (let i = 0; i < 360; i++) {
    const angle = (i * Math.PI) / 180;
    world.add(circle(3), {
      x: 100 * Math.cos(angle),
      y: 100 * Math.sin(angle),
      layer: 2,
      static: i % 2 === 0,
    });
  }
  const watch = world.watch(1, 2);
  const [byStep, byWatch] = [new Set(), new Set()];
  for (let degrees = 0; degrees <= 360; degrees += Math.abs(degreesAFrame)) {
    // As an engine does, it keeps the angle within one turn.
    sword.rotation = (((Math.sign(degreesAFrame) * degrees) % 360) * Math.PI) / 180;
    world.step();
    world.hits().forEach((enemy) => byStep.add(enemy));
    watch.entered().forEach(([, enemy]) => byWatch.add(enemy));
  }
  assert.equal(byWatch.size, byStep.size);
  return byStep.size;
}

test('a sword hits all of a ring of enemies, at any speed', () => {
  assert.ok(slain(24, {}) < 120);
  for (const degrees of [15, 24, -24, 120]) assert.equal(slain(degrees, { sweepRotation: true }), 360);
  assert.equal(slain(24, { sweepRotation: true, static: true }), 360);
});

function flipper(isStatic = false) {
  const world = new World({ continuous: true, hero: circle(2) });
  const blade = world.add(box(100, 4), { pivotY: 4, rotation: -0.3, sweepRotation: true, static: isStatic });
  world.step(80, 2);
  return { world, blade, ball: world.hero };
}

test('a flipper strikes a ball on the side that it comes from', () => {
  for (const isStatic of [false, true]) {
    const { world, blade, ball } = flipper(isStatic);
    blade.rotation = 0.3;
    assert.equal(world.step(), 1);
    const expected = { time: 0.5, point: { x: 80, y: 0 }, normal: { x: 0, y: 1 } };
    assertClose(ball.impact(blade), expected, 1e-5);
    // Turning on after the step changes nothing about the frame just closed.
    blade.rotation = 2;
    assert.equal(world.pairs(1, 1).length, 1);
    assertClose(ball.impact(blade), expected, 1e-5);
    assert.equal(world.step(), 0);
  }
});

test('a frame with a flip, a teleport or a spell in a pool is not swept, and the next is', () => {
  const breaks = [
    (blade) => (blade.scaleY = -1),
    (blade) => blade.teleport(0, 0),
    (blade) => Object.assign(blade, { enabled: false }, { enabled: true }),
    (blade) => Object.assign(blade, { sweepRotation: false }, { sweepRotation: true }),
  ];
  for (const interrupt of breaks) {
    const { world, blade } = flipper();
    blade.rotation = 0.3;
    interrupt(blade);
    assert.equal(world.step(), 0, String(interrupt));
    blade.rotation = -0.3;
    assert.equal(world.step(), 1, String(interrupt));
  }
});

test('it turns the shorter way round, and only in a continuous world', () => {
  const { world, blade } = flipper();
  blade.rotation = -0.3 + 3.5;
  assert.equal(world.step(), 0);

  const plain = new World({ hero: circle(2) });
  const other = plain.add(box(100, 4), { rotation: -0.3, sweepRotation: true });
  plain.step(80, 2);
  other.rotation = 0.3;
  assert.deepEqual([plain.step(), other.sweepRotation], [0, true]);
});

test('a cast turns the mover, by any number of turns, and moves nothing', () => {
  const world = new World();
  const door = world.add(box(100, 4), { pivotY: 4 });
  const [near, far] = [world.add(circle(5), { x: -5, y: 60 }), world.add(circle(5), { x: -60, y: -5 })];
  const hits = door.castAll(0, 0, { turn: 4 * Math.PI });
  assert.ok(hits.length === 2 && hits[0].collider === near && hits[1].collider === far);
  assertClose(hits, [{ time: 1 / 8, point: { x: 0, y: 60 }, normal: { x: 1, y: 0 } }, { time: 1 / 4 }], 1e-5);
  assert.ok(door.cast(0, 0, { turn: -4 }).collider === far);
  assert.deepEqual([door.cast(0, 0, { turn: 1.5 }), door.rotation], [null, 0]);
});

test('rolling along a floor, or turning away from it, is no impact', () => {
  const world = new World();
  world.add({ type: 'tiles', columns: 50, rows: 1, tileWidth: 16, tileHeight: 16, cells: Array(50).fill(1) });
  const wheel = world.add(circle(10), { x: 20, y: -10, layer: 2, mask: 1 });
  const lid = world.add(box(50, 5), { x: 32, pivotY: 5, layer: 2, mask: 1 });
  assert.deepEqual([wheel.cast(700, 0, { turn: 70 }), lid.cast(0, 0, { turn: -1 })], [null, null]);
  assertClose(lid.cast(0, 0, { turn: 1 }), { time: 0, normal: { x: 0, y: -1 } }, 1e-6);
});

test('a one-way platform stops a turn from its solid side alone', () => {
  const world = new World();
  world.addRect(50, 0, 100, 5, { oneWay: { x: 0, y: -1 } });
  const mallet = world.add({ ...circle(5), x: 100 }, { rotation: -0.5 });
  assertClose(mallet.cast(0, 0, { turn: 1 }), { time: 0.5 - Math.asin(0.05), normal: { x: 0, y: -1 } }, 1e-6);
  mallet.rotation = 0.5;
  assert.equal(mallet.cast(0, 0, { turn: -1 }), null);
});
