// The adapters of Phaser, PixiJS and plain canvases, against the pixels that are drawn in Chromium.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { root } from '../../scripts/lib/run.mjs';
import { codeBlocks } from '../docs/markdown.mjs';
import { launchBrowser } from '../support/browser.mjs';
import { artFolder } from './art.mjs';
import {
  AGREES,
  bundleInto,
  disagreement,
  openEngine,
  openFolder,
  overlayPixels,
  refusalOf,
  showCase,
} from './screen.mjs';

const [browser, folder] = [await launchBrowser(), artFolder()];
after(() => browser.close());

const ENGINES = {
  'Phaser 3': { file: 'phaser', heading: 'Phaser', alias: { phaser: 'phaser3' } },
  'Phaser 4': { file: 'phaser', heading: 'Phaser' },
  'PixiJS 7': { file: 'pixi', alias: { 'pixi.js': 'pixi7' } },
  'PixiJS 8': { file: 'pixi', heading: 'PixiJS' },
  'a plain canvas': { file: 'plain' },
};

/** Runs in the page. What `enabled` is after each change, and at last whether the collider was removed. */
function phaserStates() {
  const { engine, World, outlines } = window;
  const [world, sprite] = [new World(), engine.create('ship')];
  const collider = engine.adapter.attach(world, sprite, outlines);
  const container = engine.scene.add.container(0, 0, [sprite]);
  const layer = engine.scene.add.layer([container]);
  const states = [
    () => sprite.setVisible(false),
    () => sprite.setActive(false),
    () => sprite.setActive(true),
    () => container.setActive(false),
    () => container.setActive(true),
    () => layer.removeFromDisplayList(),
    () => layer.addToDisplayList(),
    () => container.removeFromDisplayList(),
    () => container.addToDisplayList(),
    () => container.destroy(),
  ].map((change) => {
    change();
    engine.adapter.sync(world);
    return collider.removed ? 'removed' : collider.enabled ? 'on' : 'off';
  });
  return states.join(' ');
}

for (const [name, { file, heading, alias }] of Object.entries(ENGINES)) {
  test(name, async (t) => {
    const path = join(root, `tests/engines/pages/${file}.mjs`);
    const { page, problems, close } = await openEngine(browser, folder, path, alias);
    t.after(close);
    for (const each of await page.evaluate('Object.keys(engine.cases)')) {
      await t.test(each, async () => {
        await showCase(page, each);
        assert.deepEqual(await disagreement(page), AGREES);
      });
    }
    if (file !== 'plain') {
      await t.test('the overlay lies on the outlines, though its own parents are moved', async () => {
        const { green, astray } = await overlayPixels(page);
        assert.ok(green > 500, `only ${green} pixels are green`);
        assert.equal(astray, 0);
      });
    }
    for (const reason of await page.evaluate('Object.keys(engine.refusals)')) {
      await t.test(`it refuses a sprite: ${reason}`, async () => {
        assert.match(await refusalOf(page, reason), new RegExp(`^INVALID_ARGUMENT 0 .*${reason}`));
      });
    }
    for (const game of await page.evaluate('Object.keys(games)')) {
      await t.test(`it plays the ${game}`, async () => {
        assert.deepEqual(await page.evaluate(`games.${game}(engine, World, outlines)`), []);
        assert.deepEqual(await disagreement(page), AGREES);
      });
    }
    await t.test('a collider that is 4 px off is noticed', async () => {
      await showCase(page, 'as it comes');
      await page.evaluate('void (collider.x += 4)');
      const { bare, adrift } = await disagreement(page);
      assert.ok(bare > 0 && adrift > 0);
    });
    if (file === 'phaser') {
      await t.test('it follows active and the display list, but not visible', async () => {
        assert.equal(await page.evaluate(phaserStates), 'on off on off on off on off on removed');
      });
    }
    assert.deepEqual(problems, []);
  });

  if (!heading) continue;
  test(`the manual's game, in ${name}`, async (t) => {
    const { code } = codeBlocks('docs/engines.md').find((block) => block.heading === heading);
    await bundleInto(folder, code.replace('new World()', '(window.world = new World())'), alias);
    const { page, problems, close } = await openFolder(browser, folder, 'window.world?.hero');
    t.after(close);
    await page.waitForFunction('world.size === 2');
    await page.evaluate('void ([window.rock] = world.queryRect(0, 0, 120, 120))');
    await page.evaluate('void Object.assign(rock.data, { x: 180, y: 165 })');
    await page.waitForFunction('rock.removed');
    assert.deepEqual(problems, []);
  });
}
