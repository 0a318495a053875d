// The one glue serves hitpoly-core.wasm too.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/run.mjs';
import { brokenRules } from '../../scripts/wasm-rules.mjs';
import { freshLibrary } from '../support/library.mjs';

test('the core wasm plays a frame, and a call that it lacks says which file has it', async () => {
  const wasm = readFileSync(join(root, 'dist/hitpoly-core.wasm'));
  assert.deepEqual(brokenRules(wasm), []);
  const { init, World } = freshLibrary();
  await init({ wasm });
  const world = new World({ hero: { type: 'circle', radius: 5 } });
  const ground = world.addRect(-50, 20, 100, 10);
  const brush = { type: 'circle', radius: 3 };
  const lasso = { type: 'polygon', points: [0, 0, 9, 9, 9, 0, 0, 9], fill: 'nonzero' };
  const missing = [
    ...['subtract', 'unite', 'intersect'].map((name) => () => ground[name](brush)),
    ...['islands', 'area', 'centroid', 'triangles', 'convexParts'].map((name) => () => ground[name]()),
    () => ground.slice([0, 0, 0, 99]),
    () => ground.overlapArea(world.hero),
    () => world.add(lasso),
    () => world.visibility(0, 0, { radius: 9 }),
    () => world.navigation({ solids: 1, radius: 5 }),
  ];
  for (const call of missing) assert.throws(call, { code: 'UNSUPPORTED', message: /Use hitpoly\.wasm/ });
  assert.equal(world.hero.walk(0, 99).floor, ground);
  assert.equal(world.step(0, 20), 1);
});
