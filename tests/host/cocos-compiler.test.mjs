// Cocos Creator may compile the package to ES5 in Babel's loose mode, which takes shortcuts: a method becomes
// an assignment, and whatever is spread is taken for an array.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import babel from '@babel/standalone';
import { root } from '../../scripts/lib/run.mjs';
import { cocosNode } from '../engines/mocks.mjs';
import { playScene, SCENE_HASH } from '../glue/scene.mjs';
import { folderWith } from '../support/folders.mjs';
import { MAIN_JOB_RESULT, mainJob } from '../support/main-job.mjs';

const read = (path) => readFileSync(join(root, 'dist', path));

function compiled(path) {
  const { code } = babel.transform(`${read(path)}`, { presets: [['env', { loose: true, modules: false }]] });
  assert.doesNotMatch(code, /\bregeneratorRuntime\.|=> /);
  return import(pathToFileURL(join(folderWith({ 'es5.mjs': code }), 'es5.mjs')));
}

test('the library and its adapter work as ES5', async () => {
  const [hitpoly, { attach, draw }] = await Promise.all(['hitpoly.mjs', 'engines/cocos.mjs'].map(compiled));
  await hitpoly.init({ wasm: read('hitpoly.wasm') });
  assert.equal(mainJob(hitpoly), MAIN_JOB_RESULT);
  assert.equal(playScene(hitpoly), SCENE_HASH);

  const worldMatrix = { m00: 1, m01: 0, m04: 0, m05: 1, m12: 100, m13: 200 };
  const node = cocosNode({ worldMatrix });
  const world = new hitpoly.World();
  const collider = attach(world, node, { type: 'rect', width: 10, height: 20 });
  assert.deepEqual(collider.bounds(), { x: 100, y: 180, width: 10, height: 20 });
  const points = new Set();
  const note = (x, y) => points.add(`${x},${y}`);
  const strokeColor = { clone: () => ({}) };
  draw(world, { node, strokeColor, clear() {}, stroke() {}, moveTo: note, lineTo: note });
  assert.deepEqual([...points].sort(), ['0,-20', '0,0', '10,-20', '10,0']);
});
