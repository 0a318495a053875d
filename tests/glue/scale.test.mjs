// Large worlds and large shapes stay right, and memory stays flat. Their speed is in the benchmark.

import assert from 'node:assert/strict';
import { mock, test } from 'node:test';
import { build, freshLibrary } from '../support/library.mjs';
import { assertClose, assertFails, box, U, World } from './helpers.mjs';

const needsWasm = { skip: build === 'js' && 'hitpoly/js has no wasm memory to watch' };

/** A library of its own, whose spare memory is used up so that any leak shows as growth. */
async function watchedLibrary() {
  const instantiate = mock.method(WebAssembly, 'instantiate');
  const library = freshLibrary();
  await library.init();
  const { memory } = (await instantiate.mock.calls[0].result).instance.exports;
  instantiate.mock.restore();
  const filler = new library.World();
  for (const size = memory.buffer.byteLength; memory.buffer.byteLength === size; ) filler.addRect(0, 0, 1, 1);
  const assertFlat = (warmUps, times, job) => {
    for (let i = 0; i < warmUps; i++) job(i);
    const size = memory.buffer.byteLength;
    for (let i = 0; i < times; i++) job(i);
    assert.equal(memory.buffer.byteLength, size);
  };
  return { World: library.World, assertFlat };
}

const ring = (count, radiusAt) =>
  Float64Array.from(
    { length: 2 * count },
    (_, i) => radiusAt(i >> 1) * Math[i % 2 ? 'sin' : 'cos']((2 * Math.PI * (i >> 1)) / count),
  );

test('a million colliders come and go in flat memory', needsWasm, async () => {
  const { World, assertFlat } = await watchedLibrary();
  const world = new World({ hero: U, continuous: true });
  assertFlat(1000, 1_000_000, (i) => {
    const rect = world.addRect(5, 5, 5, 5, { static: i % 2 === 0 });
    if (i % 100 === 0) assert.equal(world.step(0, 0), 1);
    rect.remove();
  });
});

test('ten thousand worlds come and go in flat memory', needsWasm, async () => {
  const { World, assertFlat } = await watchedLibrary();
  assertFlat(10, 10_000, () => {
    const world = new World({ hero: U, continuous: true });
    world.add(world.shape(U), { static: true, x: 20 });
    world.hero.moveAndSlide(5, 5);
    world.step();
    world.pairs(1, 1);
    world.free();
    assert.throws(() => new World({ hero: [] }));
  });
});

test('a world holds a million colliders, and no more', () => {
  const world = new World({ hero: box(3) });
  const shape = world.shape(box(1));
  for (let i = 1; i < 1e6; i++) world.add(shape, { x: i, static: i % 2 === 0 });
  assertFails('LIMIT', /1000000 colliders/, () => world.add(shape));
  assert.equal(world.step(777_000, 0), 3);
  assert.deepEqual(world.hits().map(({ x }) => x), [777_000, 777_001, 777_002]);
  world.free();
});

test('thousands on one spot, and one huge among tiny ones', () => {
  const world = new World({ hero: U });
  for (let i = 0; i < 5000; i++) world.addRect(5, 5, 5, 5, { layer: 2, static: i % 2 === 0 });
  for (let i = 0; i < 5000; i++) world.addRect(200 + (i % 70) * 9, (i / 70) * 9, 1, 1, { layer: 4 });
  const huge = world.addRect(150, -5e8, 1e9, 1e9, { layer: 8 });
  world.addRect(200, 0, 0.5, 0.5, { layer: 8 });
  assert.deepEqual([world.step(0, 0), world.entered().length], [5000, 5000]);
  assert.deepEqual(
    [world.pairs(1, 2).length, world.pairs(2, 4).length, world.pairs(4, 8).length],
    [5000, 0, 5001],
  );
  assert.deepEqual([world.pairs(12, 12).length, huge.hits().length], [5002, 5001]);
  assert.deepEqual(world.hero.pushOut({ mask: 2 }), { x: 10, y: 0, dx: 10, dy: 0, stuck: [] });
});

test('an outline of 100,000 spikes is read, and one crossing in it is found', () => {
  const star = ring(100_000, (i) => (i % 2 ? 500 : 1000));
  const world = new World({ hero: star });
  assert.deepEqual([world.queryPoint(999, 0).length, world.queryPoint(999, 0.03).length], [1, 0]);
  star[80_001] += 0.5;
  assertFails('INVALID_SHAPE', /edge (39999|40000) /, () => world.add(star));
});

test('two outlines of 10,000 points, one in the hole of the other', () => {
  const world = new World({ hero: ring(10_000, () => 999) });
  const frame = world.add({
    type: 'polygon',
    points: ring(4, () => 3000),
    holes: [ring(10_000, () => 1000)],
  });
  assert.equal(world.step(0, 0), 0);
  assertClose(world.hero.distanceTo(frame), 1, 1e-3);
  assertClose(world.hero.cast(0, 4).time, 0.25, 1e-3);
  assert.equal(world.step(1.5, 0), 1);
  const neighbour = world.add(world.hero.shape, { x: 1996.5, rotation: 1 });
  assertClose(world.hero.contact(neighbour), { depth: 3, normal: { x: -1 } }, 1e-3);
});

test('two outlines of 100 points find their way out at any depth, though they are all spikes', () => {
  const world = new World({ hero: ring(100, (i) => (i % 2 ? 20 : 300)) });
  const other = world.add(world.hero.shape, { x: 3, rotation: 1 });
  world.hero.pushOut();
  assert.deepEqual([world.step(), world.hero.distanceTo(other) < 1e-6], [0, true]);
});

test('a ball that pokes through a fine ring of line goes back in', () => {
  const world = new World({ hero: { type: 'circle', radius: 270 } });
  world.add({ type: 'polyline', points: ring(2143, () => 300) }, { x: 40, rotation: 1 });
  assertClose(world.hero.pushOut(), { dx: 10, dy: 0 }, 0.1);
});

test('an upright line deep in a tile map comes out at the surface', () => {
  const world = new World({ hero: { type: 'polyline', points: [0, 0, 0, 30] } });
  const cells = new Uint8Array(60 * 60).fill(1);
  world.add({ type: 'tiles', columns: 60, rows: 60, tileWidth: 16, tileHeight: 16, cells });
  world.hero.moveTo(483, 400);
  assertClose(world.hero.pushOut(), { dx: 0, dy: -430 }, 1e-6);
});

test('a mover whose every way out leads through a fine outline is stuck, and not refused', () => {
  const world = new World({ hero: { type: 'circle', radius: 270 } });
  const band = { type: 'polygon', points: ring(1400, (i) => 100 - (i % 2)), holes: [ring(700, () => 90)] };
  const holder = world.add(band, { x: 40 });
  assert.deepEqual(world.hero.moveAndSlide(0, 0).stuck, [holder]);
});

test('a way out that is too intricate is refused, and moves nothing', () => {
  const world = new World({ hero: ring(20_000, (i) => (i % 2 ? 100 : 1000)) });
  world.add(world.hero.shape, { x: 3, rotation: 1 });
  assertFails('LIMIT', /too intricate/, () => world.hero.moveAndSlide(1, 1));
  assert.deepEqual([world.hero.x, world.step()], [0, 1]);
});
