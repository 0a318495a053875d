// The examples in the WeChat guide, run as they are written.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/run.mjs';
import { copyOf, folderWith } from '../support/folders.mjs';
import { createHost } from '../support/minigame-host.mjs';

const examplesIn = (page) => readFileSync(join(root, 'docs', page), 'utf8').match(/(?<=```js\n)[^`]+/g);
const examples = examplesIn('wechat.md');
const example = (part) => examples.find((code) => code.includes(part));

test('the first example prints what it says', async () => {
  const files = { 'game.js': example('console.log'), 'miniprogram_npm/hitpoly': copyOf('miniprogram_dist') };
  const printed = await new Promise((log, error) => {
    createHost(folderWith(files), { globals: { console: { log, error } } }).require('game.js');
  });
  assert.equal(printed, 1);
});

for (const hasWasm of [true, false]) {
  test(`the fallback starts the game ${hasWasm ? 'with' : 'without'} wasm`, async () => {
    const folder = folderWith({
      'game.js': example('startGame'),
      hitpoly: copyOf('miniprogram_dist'),
      'hitpoly/hitpoly-js.js': copyOf('dist/js/hitpoly-js.js'),
    });
    let host;
    const World = await new Promise((startGame) => {
      host = createHost(folder, { hasWasm, globals: { startGame } });
      host.require('game.js');
    });
    assert.equal(World === host.require('hitpoly/index.js').World, hasWasm);
    assert.equal(new World().size, 0);
  });
}
