// hitpoly/js is a translation of the wasm, so the two must agree to the last bit.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as wasm from 'hitpoly';
import * as plain from 'hitpoly/js';
import { playAndReplay } from '../glue/replay.mjs';

await Promise.all([wasm.init(), plain.init()]);

const SHAPES = [
  [[0, 0], [9, 0], [9, 30], [21, 30], [21, 0], [30, 0], [30, 39], [0, 39]],
  { type: 'polygon', points: [[0, 0], [50, 0], [25, 50]], holes: [[[18, 8], [32, 8], [25, 24]]] },
  { type: 'rect', width: 24, height: 11 },
  { type: 'circle', radius: 13 },
  { type: 'capsule', points: [[0, 0], [20, 9]], radius: 5 },
  { type: 'polyline', points: [[0, 0], [20, 20], [40, 0]] },
];

/** Plays a seeded scene, and returns the answers of each frame. */
function play({ World }, continuous) {
  let seed = 7;
  const random = (low, high) => low + ((seed = (seed * 48271) % 2147483647) / 2147483647) * (high - low);
  const world = new World({ hero: SHAPES[0], continuous });
  const { hero } = world;
  const place = () => [random(0, 300), random(0, 300)];
  const others = Array.from({ length: 36 }, (_, data) => {
    const [x, y] = place();
    return world.add(SHAPES[data % SHAPES.length], { x, y, data, layer: 2, static: data % 5 === 0 });
  });
  const names = (_, value) => (value instanceof hero.constructor ? (value.data ?? 'hero') : value);
  return Array.from({ length: 200 }, (_, frame) => {
    const mover = others[frame % others.length];
    Object.assign(mover, { rotation: random(-7, 7), scaleX: random(0.5, 1.5) }).moveTo(...place());
    const count = world.step(...place());
    const answers = [
      world.hits().map((hit) => [hit, hero.contact(hit), hero.impact(hit)]),
      [world.entered(), world.exited(), world.pairs(2, 2), world.raycast(...place(), ...place())],
      [hero.distanceTo(mover), hero.near(30), hero.cast(90, -40), hero.pushOut(), hero.moveAndSlide(35, 50)],
    ];
    return { count, answers: JSON.stringify(answers, names) };
  });
}

for (const continuous of [false, true]) {
  test(`both builds give the same answers${continuous ? ', in continuous mode' : ''}`, () => {
    const expected = play(wasm, continuous);
    assert.notEqual(plain.World, wasm.World);
    assert.ok(expected.filter((frame) => frame.count > 0).length > 50);
    assert.deepEqual(play(plain, continuous), expected);
  });

  test(`both builds replay a rollback alike${continuous ? ', in continuous mode' : ''}`, () => {
    assert.deepEqual(playAndReplay(plain, continuous), playAndReplay(wasm, continuous));
  });
}

test('filling a large world copies memory a few times, not at every 64 KB', (t) => {
  let copies = 0;
  const { ArrayBuffer } = globalThis;
  t.mock.method(globalThis, 'ArrayBuffer', function (length) {
    copies++;
    return new ArrayBuffer(length);
  });
  const world = new plain.World();
  const rects = Array.from({ length: 100_000 }, (_, i) => world.addRect(2 * i, 0, 1, 1));
  t.mock.restoreAll();
  assert.ok(copies > 0 && copies < 12, `${copies} copies`);
  for (const i of [0, 54_321, 99_999]) assert.ok(world.queryPoint(2 * i + 0.5, 0.5)[0] === rects[i]);
  world.free();
});
