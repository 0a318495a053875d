// Runs the canvas recipe against the real library, and compares the collider with the pixels drawn.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { build } from 'esbuild';
import { PNG } from 'pngjs';
import { root } from '../../scripts/lib/run.mjs';
import { launchBrowser, openPage, serve } from '../support/browser.mjs';
import { codeBlocks } from './markdown.mjs';

const SIDE = 600;
/** The tracer's tolerance, at the largest scale used here, and the blur of a turned picture. */
const BLUR = 3;

/** For each recipe: poses for the ship, in the renderer's own terms, and where it keeps a position. */
const RECIPES = {
  'Plain canvas': {
    poses: [
      (ship) => Object.assign(ship, { scaleX: -0.8, scaleY: 0.6, rotation: 0.7, pivotX: 110, pivotY: 250 }),
    ],
    moveRock: (rock, x, y) => Object.assign(rock, { x, y, scaleX: 0.1, scaleY: 0.1 }),
  },
};

let folder, browser, server;

before(async () => {
  folder = mkdtempSync(join(tmpdir(), 'hitpoly-recipes-'));
  // A banked ship has no symmetry that could hide a wrong flip.
  copyFileSync(join(root, 'www/sprites/solid/ship3.png'), join(folder, 'ship.png'));
  copyFileSync(join(root, 'www/sprites/solid/pebble.png'), join(folder, 'rock.png'));
  copyFileSync(join(root, 'dist/hitpoly.wasm'), join(folder, 'hitpoly.wasm'));
  const trace = [join(root, 'dist/cli.js'), 'trace', 'ship.png', 'rock.png', '--out', 'shapes.json'];
  execFileSync(process.execPath, trace, { cwd: folder, stdio: 'pipe' });
  const head = '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">';
  writeFileSync(join(folder, 'index.html'), `${head}<script type="module" src="main.js"></script>`);
  [browser, server] = await Promise.all([launchBrowser(), serve(folder)]);
});

after(async () => {
  await Promise.all([browser?.close(), server?.close()]);
  rmSync(folder, { recursive: true });
});

async function openRecipe(name) {
  const { code } = codeBlocks('docs/recipes.md').find(({ heading }) => heading === name);
  await build({
    stdin: { contents: code.replace('new World()', '(window.world = new World())'), resolveDir: folder },
    outfile: join(folder, 'main.js'),
    bundle: true,
    format: 'esm',
    alias: { hitpoly: join(root, 'dist/hitpoly.mjs') },
  });
  const opened = await openPage(browser, server.url, { viewport: { width: SIDE, height: SIDE } });
  await opened.page.waitForFunction(() => window.world?.hero && window.world.queryPoint(60, 60).length);
  await opened.page.evaluate(() => ([window.rock] = window.world.queryPoint(60, 60)));
  return opened;
}

const settle = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });

/** A grid of places on the screen that are well inside the art, and of those well clear of it. */
async function samplePixels(page, margin) {
  const { data } = PNG.sync.read(await page.screenshot({ omitBackground: true }));
  const [painted, clear] = [[], []];
  for (let y = margin; y < SIDE - margin; y += 5) {
    for (let x = margin; x < SIDE - margin; x += 5) {
      const alphas = [];
      for (let row = y - margin; row <= y + margin; row++) {
        for (let column = x - margin; column <= x + margin; column++) {
          alphas.push(data[(row * SIDE + column) * 4 + 3]);
        }
      }
      if (alphas.every((alpha) => alpha > 200)) painted.push([x + 0.5, y + 0.5]);
      if (alphas.every((alpha) => alpha === 0)) clear.push([x + 0.5, y + 0.5]);
    }
  }
  return { painted, clear };
}

const countInside = (page, places) =>
  page.evaluate((all) => all.filter(([x, y]) => window.world.queryPoint(x, y).length).length, places);

for (const [name, { poses, moveRock }] of Object.entries(RECIPES)) {
  test(`${name}: the collider lies on a flipped, rotated, anchored sprite`, async () => {
    const { page, context, problems } = await openRecipe(name);
    for (const pose of poses) {
      await page.evaluate(`void (${pose})(world.hero)`);
      await settle(page);
      const { painted, clear } = await samplePixels(page, BLUR);
      assert.ok(painted.length > 400, `only ${painted.length} places are painted`);
      assert.equal(await countInside(page, painted), painted.length, String(pose));
      assert.equal(await countInside(page, clear), 0, String(pose));
    }

    const { painted, clear } = await samplePixels(page, 10);
    const nearestToCentre = (places) =>
      places.reduce((a, b) =>
        Math.hypot(a[0] - 300, a[1] - 300) < Math.hypot(b[0] - 300, b[1] - 300) ? a : b,
      );
    for (const [places, alpha] of [[painted, 0.5], [clear, 1]]) {
      await page.evaluate(`void (${moveRock})(rock, ${nearestToCentre(places)})`);
      await settle(page);
      assert.equal(await page.evaluate('rock.data.alpha'), alpha);
    }
    assert.deepEqual(problems, []);
    await context.close();
  });
}
