// Overlaps so intricate that the search for a way out may give up. Each call must either answer correctly, or
// throw a clear LIMIT that changes nothing. Either way the world must go on working.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build, freshLibrary } from '../support/library.mjs';

const library = freshLibrary();
await library.init();

/** Fractions that follow no pattern of an outline. */
const noise = (i) => (i * i * 0.618_034 + i * 0.414_214) % 1;
const ring = (count, radiusAt) =>
  Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    return [radiusAt(i) * Math.cos(angle), radiusAt(i) * Math.sin(angle)];
  });
const smooth = (count, radius = 300) => ring(count, () => radius);
const jagged = (count, depth) => ring(count, (i) => 300 - noise(i) * depth);
const spiky = (count) => ring(count, (i) => (i % 2 ? 50 : 300));
const line = (points) => ({ type: 'polyline', points });
const zigzag = (count, height) =>
  line(Array.from({ length: count }, (_, i) => [(600 * i) / count - 300, noise(i) * height]));
const dots = (count) => ({
  type: 'compound',
  parts: ring(count, (i) => 300 * noise(i)).map(([x, y]) => ({ type: 'circle', x, y, radius: 5 })),
});
const cells = new Uint8Array(2000 * 2000).fill(1);
const rock = { type: 'tiles', columns: 2000, rows: 2000, tileWidth: 8, tileHeight: 8, cells };
const onTop = { x: 3, y: 1, rotation: 1 };

/** Each call, with a check of its answer. */
const calls = {
  contact: {
    run: (mover, other) => mover.contact(other),
    check({ normal, depth }, mover, other) {
      const { x, y } = mover;
      const hitsAfter = (distance) => {
        mover.moveTo(x + normal.x * distance, y + normal.y * distance);
        return mover.overlaps(other);
      };
      assert.ok(hitsAfter(depth - 0.01), 'a shorter move must not be enough');
      assert.ok(!hitsAfter(depth), 'the move must separate the two');
    },
  },
  pushOut: { run: (mover) => mover.pushOut(), check: checkFreeOrStuck },
  moveAndSlide: { run: (mover) => mover.moveAndSlide(1, 1), check: checkFreeOrStuck },
};

function checkFreeOrStuck(result, mover, other) {
  assert.ok(result.stuck || (mover.contact(other)?.depth ?? 0) < 0.01, 'neither free nor stuck');
}

function checkWorldWorks(world) {
  const box = world.addRect(50_000, 0, 10, 10);
  const wall = world.addRect(50_008, -20, 50, 50);
  assert.equal(box.contact(wall).depth, 2);
  box.pushOut();
  assert.equal(box.x, 49_998);
}

for (const [name, call, shape, obstacle, pose] of [
  ['two outlines of 40 spikes', 'contact', spiky(80), spiky(80), onTop],
  ['two jagged outlines', 'pushOut', jagged(200, 100), jagged(150, 100), onTop],
  ['a jagged line on a smooth outline', 'contact', line(jagged(2000, 250)), smooth(2600, 100), onTop],
  ['a jagged outline on a rough line', 'pushOut', jagged(3400, 250), line(jagged(900, 20)), onTop],
  ['two jagged lines', 'moveAndSlide', line(jagged(1500, 20)), zigzag(2700, 250), onTop],
  ['outlines of 20,000 spikes', 'moveAndSlide', spiky(40_000), spiky(40_000), onTop],
  ['dots on spikes', 'contact', dots(800), spiky(3000), onTop],
  ['a box in the midst of solid rock', 'pushOut', smooth(4, 9), rock, { x: -8000, y: -8000 }],
  ['a fine line on the same outline', 'contact', line(smooth(3000)), smooth(4000), onTop],
]) {
  const skip = build !== 'wasm' && 'the same search takes far longer without WebAssembly';
  test(`${call} answers or refuses cleanly for ${name}`, { skip }, (t) => {
    const world = new library.World();
    const [mover, other] = [world.add(shape), world.add(obstacle, pose)];
    const state = () => [mover.toJSON(), other.toJSON(), mover.overlaps(other)];
    const before = state();
    let answer, refusal;
    try {
      answer = calls[call].run(mover, other);
    } catch (error) {
      refusal = error;
    }
    t.diagnostic(refusal ? 'refused' : 'answered');
    if (refusal) {
      assert.equal(refusal.code, 'LIMIT');
      assert.match(refusal.message, /too intricate/);
      assert.deepEqual(state(), before);
    } else {
      calls[call].check(answer, mover, other);
    }
    checkWorldWorks(world);
    world.free();
  });
}
