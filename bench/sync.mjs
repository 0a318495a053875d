// What the adapters' `sync` costs in Chromium, beside reading the same sprites' matrices from the engine.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { chromium } from 'playwright-core';
import { root } from '../scripts/lib/run.mjs';
import { ensureChromium, findChromium } from '../scripts/system-packages.mjs';

const ADAPTERS = ['cocos', 'laya', 'phaser', 'pixi'];

/**
 * @param {string} dist the build to measure
 * @returns {Promise<import('./program').Table>}
 */
export default async function benchmarkSync(dist) {
  await ensureChromium();
  const { outputFiles } = buildSync({
    entryPoints: [join(root, 'bench/sync-page.ts')],
    bundle: true,
    write: false,
    globalName: 'bench',
  });
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu'] });
  try {
    const page = await browser.newPage();
    for (const file of ['hitpoly.min.js', ...ADAPTERS.map((name) => `engines/${name}.min.js`)]) {
      await page.addScriptTag({ path: join(dist, file) });
    }
    await page.addScriptTag({ content: outputFiles[0].text });
    return await page.evaluate(`bench.run([${readFileSync(join(dist, 'hitpoly.wasm')).join()}])`);
  } finally {
    await browser.close();
  }
}
