// A way out that is too intricate is refused soon. The core counts its work itself, so this counts the
// instructions that it really runs, in a copy of the wasm with a meter in it. Neither depends on the clock.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { mock, test } from 'node:test';
import loadWabt from 'wabt';
import { build, freshLibrary } from '../support/library.mjs';

/** Instructions. A desktop runs about this many in a tenth of a second. */
const QUICK = 1.1e9;
/** For shapes with few enough corners that the search nearly always ends in an answer. */
const PATIENT = 4.5 * QUICK;

/** Adds the length of each straight run of instructions to an exported global. */
async function withMeter(bytes) {
  const wabt = await loadWabt();
  const module = wabt.readWasm(bytes, {});
  module.generateNames();
  module.applyNames();
  const [lines, run] = [[], []];
  const endRun = () => {
    if (run.length > 0) lines.push(`global.get $meter i64.const ${run.length} i64.add global.set $meter`);
    for (const line of run.splice(0)) lines.push(line);
  };
  for (const line of module.toText({}).split('\n')) {
    if (/^ {4,}[a-z]/.test(line)) {
      run.push(line);
      if (/^ *(loop|if|else|end|br_if)\b/.test(line)) endRun();
      continue;
    }
    endRun();
    if (line.startsWith('  (memory')) lines.push('(global $meter (export "meter") (mut i64) (i64.const 0))');
    lines.push(line);
  }
  return wabt.parseWat('metered.wat', lines.join('\n')).toBinary({}).buffer;
}

async function meteredLibrary() {
  const wasm = await withMeter(readFileSync(new URL('../../dist/hitpoly.wasm', import.meta.url)));
  const instantiate = mock.method(WebAssembly, 'instantiate');
  const library = freshLibrary();
  await library.init({ wasm });
  const { meter } = (await instantiate.mock.calls[0].result).instance.exports;
  instantiate.mock.restore();
  return { World: library.World, meter };
}

const { World, meter } = build === 'wasm' ? await meteredLibrary() : {};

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

const calls = {
  contact: (mover, other) => mover.contact(other),
  pushOut: (mover) => mover.pushOut(),
  moveAndSlide: (mover) => mover.moveAndSlide(1, 1),
};

for (const [name, call, shape, obstacle, pose, most] of [
  ['a jagged line on a smooth outline', 'contact', line(jagged(2000, 250)), smooth(2600, 100), onTop, QUICK],
  ['a jagged outline on a rough line', 'pushOut', jagged(3400, 250), line(jagged(900, 20)), onTop, QUICK],
  ['two jagged lines', 'moveAndSlide', line(jagged(1500, 20)), zigzag(2700, 250), onTop, QUICK],
  ['outlines of 20,000 spikes', 'moveAndSlide', spiky(40_000), spiky(40_000), onTop, QUICK],
  ['dots on spikes', 'contact', dots(800), spiky(3000), onTop, QUICK],
  ['a box in the midst of solid rock', 'pushOut', smooth(4, 9), rock, { x: -8000, y: -8000 }, QUICK],
  ['a fine line on the same outline', 'contact', line(smooth(3000)), smooth(4000), onTop, PATIENT],
]) {
  test(`${call} gives up soon on ${name}`, { skip: !meter && 'only wasm can be metered' }, (t) => {
    const world = new World();
    const [mover, other] = [world.add(shape), world.add(obstacle, pose)];
    meter.value = 0n;
    assert.throws(() => calls[call](mover, other), { code: 'LIMIT', message: /too intricate/ });
    t.diagnostic(`${meter.value} instructions`);
    assert.ok(meter.value > most / 10 && meter.value < most, `${meter.value} instructions`);
    world.free();
  });
}
