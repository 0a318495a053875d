// A phone whose memory cannot grow. tests/memory.rs fails each allocation in turn; this runs out for real.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { test } from 'node:test';

async function exhaust(library) {
  const { init, World } = require(library);
  await init();
  const small = new World({ hero: { type: 'circle', radius: 5 } });
  small.addRect(0, 0, 9, 9);
  small.step();
  small.step();
  const world = new World();
  const tile = world.shape({ type: 'rect', width: 16, height: 16 });
  const huge = world.addRect(-5, -5, 3000, 3000, { layer: 2 });
  const outcome = (call) => {
    try {
      call();
      return 'answered';
    } catch (error) {
      return error.code ?? String(error);
    }
  };
  const calls = {
    add() {
      for (let i = 0; ; i++)
        world.add(tile, { x: (i % 200) * 16, y: Math.floor(i / 200) * 16, static: true });
    },
    raycast: () => world.raycast(-9, -9, 3200, 3200, { mask: 1 }),
    pairs: () => world.pairs(1, 2),
    queryRect: () => world.queryRect(0, 0, 3200, 3200),
    pushOut: () => huge.pushOut(),
    moveAndSlide: () => huge.moveAndSlide(1, 1),
    save: () => world.save(),
  };
  const outcomes = Object.fromEntries(Object.entries(calls).map(([name, call]) => [name, outcome(call)]));
  const stepsWhileFull = small.step(1, 1);
  world.free();
  console.log(
    JSON.stringify({
      outcomes,
      stepsWhileFull,
      after: new World({ hero: [0, 0, 9, 0, 0, 9] }).queryPoint(1, 1).length,
    }),
  );
}

test('with 8 MB and no more, every call answers or gives LIMIT, and all worlds go on', () => {
  const library = createRequire(import.meta.url).resolve('hitpoly');
  const script = `(${exhaust})(${JSON.stringify(library)})`;
  const printed = execFileSync(process.execPath, ['--wasm-max-mem-pages=128', '-e', script], {
    encoding: 'utf8',
  });
  const { outcomes, ...rest } = JSON.parse(printed);
  assert.deepEqual([outcomes.add, outcomes.raycast, outcomes.pairs], ['LIMIT', 'answered', 'LIMIT']);
  for (const outcome of Object.values(outcomes)) assert.match(outcome, /^(LIMIT|answered)$/);
  assert.deepEqual(rest, { stepsWhileFull: 1, after: 1 });
});
