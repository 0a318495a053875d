// The manual in the built site, and the links between its guides and the playground's scenes.

import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../../scripts/lib/run.mjs';
import { DEVICES, open } from '../player.mjs';

const SITE = join(root, 'dist/www');
const matches = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
const playground = readFileSync(join(SITE, 'playground/index.html'), 'utf8');
const SCENES = matches(playground, /<section data-scene="(\w+)"/g);

test('each scene has one guide in each language', () => {
  assert.ok(SCENES.length >= 12);
  for (const language of ['en', 'zh']) {
    const link = new RegExp(`class="guide" lang="${language}" data-scene="(\\w+)"`, 'g');
    assert.deepEqual(matches(playground, link).sort(), SCENES.toSorted(), language);
  }
});

test('every link and picture of the site leads to a file of it, and to a heading or a scene there', () => {
  const leadsSomewhere = (url) => {
    if (url.protocol !== 'file:') return url.hostname !== 'localhost';
    const file = url.pathname.endsWith('/') ? new URL('index.html', url) : url;
    if (!existsSync(file)) return false;
    const anchor = decodeURIComponent(url.hash.slice(1));
    if (!anchor) return true;
    if (file.pathname.endsWith('playground/index.html')) return SCENES.includes(anchor);
    return readFileSync(file, 'utf8').includes(` id="${anchor}"`);
  };
  const pages = readdirSync(SITE, { recursive: true }).filter((path) => path.endsWith('.html'));
  assert.ok(pages.length > 30);
  const broken = pages.flatMap((page) =>
    matches(readFileSync(join(SITE, page), 'utf8'), /<(?:a|img|link) [^>]*?(?:href|src)="(.*?)"/g)
      .filter((link) => !leadsSomewhere(new URL(link, pathToFileURL(join(SITE, page)))))
      .map((link) => `${page}: ${link}`),
  );
  assert.deepEqual(broken, []);
});

for (const [locale, device, guide, tab] of [
  ['en-GB', DEVICES.desktop, /^Read the guide/, 'Bounce'],
  ['zh-CN', DEVICES.phone, /^阅读指南/, '反弹'],
]) {
  test(`in ${locale}, a scene leads to its guide, whose pictures load and which leads back`, async () => {
    const player = await open('playground/#bounce', { ...device, locale });
    const { page } = player;
    await page.getByRole('link', { name: guide }).click();
    await page.waitForURL('**/manual/docs/motion*');
    assert.equal(await page.getAttribute('html', 'lang'), locale.replace('-GB', ''));
    assert.ok(await page.locator(':target').isVisible());
    const widths = await page.$$eval('article img', (images) => images.map((image) => image.naturalWidth));
    assert.deepEqual([...new Set(widths)], [640]);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), device.viewport.width);

    await page.click('article a[href$="#bounce"]');
    await page.waitForURL('**/playground/**');
    await player.ready();
    assert.equal(await page.locator('#scenes [aria-current]').innerText(), tab);
    assert.deepEqual(await player.close(), []);
  });
}
