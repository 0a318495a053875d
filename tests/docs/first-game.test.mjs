// Makes the game of "Getting started" from that page's own command, script and HTML, and plays it.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'esbuild';
import { root } from '../../scripts/lib/run.mjs';
import { launchBrowser, openPage, serve } from '../support/browser.mjs';
import { copyOf, folderWith } from '../support/folders.mjs';
import { codeBlocks } from './markdown.mjs';

const block = (language, part) =>
  codeBlocks('docs/start.md', language).find(({ code }) => code.includes(part)).code;

async function makeGame() {
  const folder = folderWith({
    'images/ship.png': copyOf('www/sprites/solid/ship3.png'),
    'images/rock.png': copyOf('www/sprites/solid/pebble.png'),
    'hitpoly.wasm': copyOf('dist/hitpoly.wasm'),
    'index.html': `${block('html', 'canvas')}<link rel="icon" href="data:,">`,
  });
  const flags = block('sh', 'trace').trim().split(' ').slice(2);
  execFileSync(process.execPath, [join(root, 'dist/cli.js'), ...flags], { cwd: folder, stdio: 'pipe' });
  const contents = `${block('js', 'attach(')}Object.assign(window, { world, ship, rocks });`;
  await build({
    stdin: { contents, resolveDir: folder },
    outfile: join(folder, 'main.js'),
    bundle: true,
    format: 'esm',
    alias: { hitpoly: join(root, 'dist/hitpoly.mjs'), 'hitpoly/plain': join(root, 'dist/engines/plain.mjs') },
  });
  return folder;
}

/** Lets the test play each frame itself. */
function holdFrames() {
  window.requestAnimationFrame = (frame) => (window.nextFrame = frame);
  window.playFrame = () => {
    const frame = window.nextFrame;
    window.nextFrame = null;
    frame();
    return window.nextFrame ? 'playing' : 'over';
  };
}

test('the ship follows the mouse, and only a rock on its outline ends the game', async (t) => {
  const [browser, server] = await Promise.all([launchBrowser(), makeGame().then(serve)]);
  t.after(() => Promise.all([browser.close(), server.close()]));
  const prepare = (page) => page.addInitScript(holdFrames);
  const { page, problems } = await openPage(browser, server.url, { prepare });
  await page.waitForFunction('window.world', null, { polling: 50 });

  await page.hover('canvas', { position: { x: 100, y: 300 }, force: true });
  assert.equal(await page.evaluate('ship.x'), 60);
  const playWithRockAt = (x, y) =>
    page.evaluate(`Object.assign(rocks[0], { x: ship.x + ${x}, y: ship.y + ${y} }), playFrame()`);
  // The first rock is 15 px into the empty top-left corner of the ship's picture.
  assert.equal(await playWithRockAt(-25, -30), 'playing');
  assert.equal(await playWithRockAt(20, 30), 'over');
  assert.deepEqual(problems, []);
});
