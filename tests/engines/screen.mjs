// Runs a page of pages/ in Chromium, and compares colliders with the pixels that its engine draws.
//
// A page exports `start()`, which gives `{ adapter, cases, refusals, create, render, overlay, kit, toWorld?
// }`. `create(picture)` empties the scene and returns a new sprite at its middle. Each case is `[picture,
// change(sprite), outlines?]`, as is each refusal. `kit` is for pages/games.mjs.

import { join } from 'node:path';
import { build } from 'esbuild';
import { PNG } from 'pngjs';
import { root } from '../../scripts/lib/run.mjs';
import { openPage, serve } from '../support/browser.mjs';
import { writeFiles } from '../support/folders.mjs';

export const SIDE = 400;
/** The tracer's tolerance at the largest scale used, and the blur of a stretched picture. */
const BLUR = 2;

export async function bundleInto(folder, contents, alias = {}) {
  const head = '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0; background: #000">';
  writeFiles(folder, { 'index.html': `${head}<script type="module" src="main.js"></script>` });
  const adapters = ['cocos', 'laya', 'phaser', 'pixi', 'plain'].map((name) => [
    `hitpoly/${name}`,
    join(root, `dist/engines/${name}.mjs`),
  ]);
  await build({
    ...{
      stdin: { contents, resolveDir: folder },
      outfile: join(folder, 'main.js'),
      bundle: true,
      format: 'esm',
    },
    alias: { hitpoly: join(root, 'dist/hitpoly.mjs'), ...Object.fromEntries(adapters), ...alias },
    nodePaths: [join(root, 'node_modules')],
    tsconfigRaw: {},
  });
}

/** Opens the folder's page, and waits until `ready` is true in it. */
export async function openFolder(browser, folder, ready) {
  const server = await serve(folder);
  const opened = await openPage(browser, server.url, { viewport: { width: SIDE, height: SIDE } });
  const close = () => Promise.all([opened.context.close(), server.close()]);
  await opened.page.waitForFunction(ready, null, { timeout: 120_000 }).catch(async (error) => {
    await close();
    throw new Error(`${error.message}\n${opened.problems.join('\n')}`);
  });
  return { ...opened, close };
}

export async function openEngine(browser, folder, file, alias) {
  const main = `import { init, World } from 'hitpoly';
    import outlines from './shapes.json';
    import * as games from ${JSON.stringify(join(root, 'tests/engines/pages/games.mjs'))};
    import { start } from ${JSON.stringify(file)};
    await init();
    Object.assign(window, { World, outlines, games, engine: await start() });`;
  await bundleInto(folder, main, alias);
  return openFolder(browser, folder, 'window.engine');
}

/** The change comes between `attach` and `sync`, with no render to bring the engine's matrices up to date. */
export function showCase(page, name) {
  return page.evaluate(async (name) => {
    const { engine, World, outlines } = window;
    const [picture, change, given = outlines] = engine.cases[name];
    const sprite = await engine.create(picture);
    await engine.render();
    window.world?.free();
    window.world = new World();
    window.collider = engine.adapter.attach(window.world, sprite, given);
    change(sprite);
    engine.adapter.sync(window.world);
    await engine.render();
  }, name);
}

/** The message with which `attach` refuses the sprite, and how many colliders that left. */
export function refusalOf(page, name) {
  return page.evaluate(async (name) => {
    const { engine, World, outlines } = window;
    const [picture, change] = engine.refusals[name];
    const [sprite, world] = [await engine.create(picture), new World()];
    change(sprite);
    try {
      engine.adapter.attach(world, sprite, outlines);
    } catch (error) {
      return `${error.code} ${world.size} ${error.message}`;
    }
  }, name);
}

export const screenshot = async (page) => PNG.sync.read(await page.screenshot()).data;

/** The pixels that are well inside the art, and those well clear of it, each as `[x, y, x, y, ...]`. */
export async function sortedPixels(page) {
  const data = await screenshot(page);
  const [painted, clear] = [[], []];
  const side = 2 * BLUR + 1;
  for (let y = BLUR; y < SIDE - BLUR; y += 2) {
    for (let x = BLUR; x < SIDE - BLUR; x += 2) {
      let lit = 0;
      for (let i = 0; i < side * side; i++) {
        const at = 4 * ((y - BLUR + Math.floor(i / side)) * SIDE + x - BLUR + (i % side));
        if (data[at] + data[at + 1] + data[at + 2] > 127) lit++;
      }
      if (lit === side * side) painted.push(x + 0.5, y + 0.5);
      if (lit === 0) clear.push(x + 0.5, y + 0.5);
    }
  }
  return { painted, clear };
}

/** How many of those pixels the world is wrong about. */
export async function disagreement(page) {
  const { painted, clear } = await sortedPixels(page);
  const [inPainted, inClear] = await page.evaluate(
    (json) => {
      const { world, engine: { toWorld = (x, y) => [x, y] } = {} } = window;
      const countInside = (xy) =>
        xy.filter((x, i) => i % 2 === 0 && world.queryPoint(...toWorld(x, xy[i + 1])).length > 0).length;
      return JSON.parse(json).map(countInside);
    },
    JSON.stringify([painted, clear]),
  );
  return { isDrawn: painted.length > 80, bare: painted.length / 2 - inPainted, adrift: inClear };
}

export const AGREES = { isDrawn: true, bare: 0, adrift: 0 };

/** Draws the overlay alone, and counts its green pixels, and those of them that are off every outline. */
export async function overlayPixels(page) {
  await page.evaluate(async () => {
    const { engine, world, collider } = window;
    world.add({ type: 'capsule', points: [40, 40, 90, 60], radius: 20 });
    const overlay = engine.overlay(collider.data);
    // The first drawing must not stay.
    const gone = world.addRect(300, 300, 50, 50);
    engine.adapter.draw(world, overlay);
    gone.remove();
    engine.adapter.draw(world, overlay);
    await engine.render();
  });
  const data = await screenshot(page);
  const green = [];
  for (let i = 0; i < SIDE * SIDE; i++) {
    if (data[4 * i + 1] > data[4 * i] + 60) green.push([(i % SIDE) + 0.5, Math.floor(i / SIDE) + 0.5]);
  }
  const astray = await page.evaluate((places) => {
    const {
      world,
      engine: { toWorld = (x, y) => [x, y] },
    } = window;
    const isOnOutline = ([x, y]) => {
      const around = [-3, 0, 3].flatMap((dx) =>
        [-3, 0, 3].map((dy) => world.queryPoint(x + dx, y + dy).length),
      );
      return around.includes(0) && around.includes(1);
    };
    return places.filter((place) => !isOnOutline(toWorld(...place))).length;
  }, green);
  return { green: green.length, astray };
}
