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

test("the template's sprites hit by their drawn size", async () => {
  const square = { type: 'rect', size: [186, 130], width: 186, height: 130 };
  const folder = folderWith({
    'game.js': example('attach('),
    'shapes.js': `module.exports = ${JSON.stringify({ shapes: { hero: square, enemy: square } })};`,
    hitpoly: copyOf('miniprogram_dist'),
  });
  const sprite = (name, x) => ({
    x,
    y: 0,
    width: 80,
    height: 80,
    visible: true,
    img: { src: `images/${name}.png` },
  });
  const [player, enemy] = [sprite('hero', 0), sprite('enemy', 200)];
  const requestAnimationFrame = (loop) => (enemy.x -= 10) > 0 && loop();
  const hitAt = await new Promise((done) => {
    const globals = { player, enemy, requestAnimationFrame, gameOver: () => done(enemy.x) };
    createHost(folder, { globals }).require('game.js');
  });
  assert.equal(hitAt, 70);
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
