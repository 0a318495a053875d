// Renders the drawings in www/art/ to the PNG files in www/sprites/, which are committed.
// Run `node scripts/render-art.mjs` after changing a drawing. The build traces their outlines.
import { mkdir, writeFile } from 'node:fs/promises';
import { chromium } from 'playwright-core';
import { items } from '../www/art/items.mjs';
import { rocks } from '../www/art/rocks.mjs';
import { scenery } from '../www/art/scenery.mjs';
import { ship } from '../www/art/ship.mjs';
import { ensureChromium, findChromium } from './system-packages.mjs';

const ships = Object.fromEntries([0, 0.22, 0.44, 0.66].map((roll, frame) => [`ship${frame}`, ship(roll)]));
const folders = { solid: { ...ships, ...rocks, ...items }, scenery };

await ensureChromium();
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  const page = await browser.newPage();
  for (const [folder, pictures] of Object.entries(folders)) {
    const directory = new URL(`../www/sprites/${folder}/`, import.meta.url);
    await mkdir(directory, { recursive: true });
    for (const [name, { width, height, svg }] of Object.entries(pictures)) {
      await page.setViewportSize({ width, height });
      await page.setContent(`<style>body { margin: 0 } svg { display: block }</style>${svg}`);
      await writeFile(new URL(`${name}.png`, directory), await page.screenshot({ omitBackground: true }));
    }
  }
} finally {
  await browser.close();
}
