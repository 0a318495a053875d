import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hitpoly } from '../support/library.mjs';
import { assertFails, box, circle, names, World } from './helpers.mjs';
import { playAndReplay } from './replay.mjs';

for (const continuous of [false, true]) {
  test(`a replay gives every answer again${continuous ? ', in a continuous world' : ''}`, () => {
    const [first, ...replays] = playAndReplay(hitpoly, continuous);
    assert.deepEqual(replays, [first, first]);
  });
}

test('removed colliders come back as the same objects, and added ones are removed', () => {
  const world = new World({ hero: box(10) });
  const { hero } = world;
  const data = { health: 3 };
  const rock = world.add(box(10), { x: 5, rotation: 0.1, mask: -1, data });
  world.step();
  const [snapshot, properties] = [world.save(), rock.toJSON()];

  Object.assign(rock, { x: 70, layer: 8, shape: circle(2), pivotY: 4, sweepRotation: true, data: 'other' });
  data.health = 2;
  rock.remove();
  const late = (world.hero = world.add(circle(5), { x: 8, y: 9 }));
  world.step();
  world.restore(snapshot);

  assert.deepEqual([rock.toJSON(), rock.shape, rock.data], [properties, box(10), { health: 2 }]);
  assert.ok(
    rock.data === data && world.hero === hero && world.hits()[0] === rock && world.entered()[0] === rock,
  );
  assert.deepEqual([late.removed, late.x, late.y, world.size], [true, 8, 9, 2]);
  assertFails('REMOVED', /removed/, () => late.moveTo(0, 0));
  rock.x = 50;
  assert.equal(world.step(), 0);
});

test('a released shape stays released, but its colliders get their outline back', () => {
  const world = new World();
  const shared = world.shape(box(30));
  const rock = world.add(shared);
  const snapshot = world.save();
  rock.shape = box(1);
  shared.release();
  world.restore(snapshot);
  assert.deepEqual([rock.shape === shared, rock.bounds().width], [true, 30]);
  assertFails('REMOVED', /released/, () => world.add(shared));
});

test('groups keep their members', () => {
  const world = new World();
  const [first, second] = [world.add(box(1)), world.add(box(1))];
  const snapshot = world.save();
  first.remove();
  const late = world.add(box(1));
  const [old, young] = [world.group([first, second]), world.group([late, second])];
  for (const group of [old, young]) group.moveTo(Float64Array.of(1, 1, 2, 2));
  world.restore(snapshot);
  old.moveTo(Float64Array.of(3, 3, 4, 4));
  young.moveTo(Float64Array.of(5, 5, 6, 6));
  assert.deepEqual([first.x, second.x, late.x], [3, 6, 1]);
});

test('a page of scenery that comes back as one of movers is not found twice', () => {
  const world = new World();
  const addRow = (isStatic) =>
    Array.from({ length: 128 }, (_, i) =>
      world.addRect(20 * i, 0, 10, 10, { static: isStatic, layer: isStatic ? 1 : 2 }),
    );
  addRow(true);
  const snapshot = world.save();
  addRow(true);
  assert.equal(world.pairs(1, 1).length, 128);
  world.restore(snapshot);
  addRow(false);
  assert.deepEqual([world.pairs(3, 3).length, world.pairs(2, 3).length], [128, 128]);
});

test('watches and extensions are restored', () => {
  const world = new World();
  ['a', 'b'].forEach((data) => world.add(box(10), { data }));
  const restored = [];
  const extension = (value) => ({ save: () => value, restore: (saved) => restored.push(saved) });
  const early = world.watch(1, 1);
  world._extensions.early = extension(7);
  world.step();
  const snapshot = world.save();
  early.stop();
  const late = world.watch(1, 1);
  world._extensions.late = extension(8);
  world.restore(snapshot);
  assert.deepEqual([early.entered().map(names), restored], [[['a', 'b']], [7, undefined]]);
  assertFails('REMOVED', /stopped/, () => late.pairs());
});

test('a restore inside eachPair skips the pairs of what it removes', () => {
  const world = new World();
  const snapshot = world.save();
  for (let i = 0; i < 4; i++) world.add(circle(5));
  assert.equal(
    world.eachPair(1, 1, () => world.restore(snapshot)),
    1,
  );
});

test('a ring of reused snapshots holds memory flat, and does not copy a tile map', () => {
  const world = new World({ continuous: true });
  const cells = new Uint8Array(1000 * 1000).fill(1);
  const map = world.add(
    { type: 'tiles', columns: 1000, rows: 1000, tileWidth: 8, tileHeight: 8, cells },
    { y: 900, layer: 2 },
  );
  const movers = Array.from({ length: 300 }, (_, i) =>
    world.add(circle(9), { x: (i % 20) * 16, y: (i >> 4) * 30 }),
  );
  world.watch(1, 1);
  const ring = [];
  const bytes = () => map._heap.byteLength;
  const play = (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      movers[frame % 8].moveAndSlide(frame % 16 < 8 ? 1 : -1, 0, { mask: 2 });
      map.setTile(frame % 1000, frame % 977, frame % 3);
      world.step();
      const reuse = ring[frame % 8];
      ring[frame % 8] = world.save(reuse);
      assert.ok(reuse === undefined || reuse === ring[frame % 8]);
      if (frame % 8 === 7) world.restore(ring[5]);
    }
  };
  const atFirst = bytes();
  play(64);
  const settled = bytes();
  assert.ok(settled - atFirst < 4 * cells.length, 'eight snapshots take less than one copy of the map');
  play(400);
  assert.ok(bytes() - settled <= 2 ** 17, `${bytes() - settled} more bytes`);
});

test("another world's snapshot, a released one or something else gets a clear error", () => {
  const [world, other] = [new World(), new World()];
  const [released, foreign] = [world.save(), other.save()];
  released.release();
  released.release();
  const rock = world.add(box(1));
  for (const call of ['restore', 'save']) {
    assertFails('REMOVED', /has been released/, () => world[call](released));
    assertFails('INVALID_ARGUMENT', /another world's snapshot/, () => world[call](foreign));
    assertFails('INVALID_ARGUMENT', /a snapshot from world.save/, () => world[call](rock));
  }
  assertFails('INVALID_ARGUMENT', /snapshot is undefined/, () => world.restore());
  assert.deepEqual([rock.removed, JSON.stringify(foreign)], [false, '{}']);
  other.free();
  assertFails('FREED', /freed/, () => other.restore(foreign));
  assertFails('FREED', /freed/, () => other.save());
  foreign.release();
});
