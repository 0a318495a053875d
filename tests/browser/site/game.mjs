// Plays the built game in Chromium.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DEVICES, open } from '../player.mjs';
import { figure, lives, score, shows, sprites, words } from '../screen.mjs';

const FALSE_HITS = 'False hits by boxes';
/** By then the opening pebble has crossed the corner of the ship's box, and nothing else has come near. */
const OPENING_SECONDS = 2.3;
const ship = (screen) => sprites(screen, 'ship')[0];

function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

for (const [name, device] of Object.entries(DEVICES)) {
  test(`${name}: a pass through the corner of the box harms only in box mode`, async () => {
    const player = await open('', device);
    await player.tap('Play');
    assert.equal(figure(player.screen, FALSE_HITS), 0);
    const byOutlines = await player.wait(OPENING_SECONDS);
    assert.equal(lives(byOutlines), 3);
    assert.equal(figure(byOutlines, FALSE_HITS), 1);
    assert.match(words(byOutlines).join('\n'), /^Near miss \d+ px +\+50$/m);
    assert.equal(score(byOutlines), 50);

    await player.page.reload();
    await player.ready();
    await player.tap('Play');
    await player.tap('Boxes');
    const byBoxes = await player.wait(OPENING_SECONDS);
    assert.equal(lives(byBoxes), 2);
    assert.equal(figure(byBoxes, FALSE_HITS), 1);
    assert.match(words(byBoxes).join('\n'), /^Box hit, \d+ px away!$/m);
    assert.equal(score(byBoxes), 0);
    assert.deepEqual(await player.close(), []);
  });

  test(`${name}: the ship follows a drag and banks, and a true hit costs a life`, async () => {
    const player = await open('', device);
    const start = ship(await player.tap('Play'));
    await player.drag({ x: start.x + 60, y: start.y + 40 }, -90, -30);
    const banked = ship(await player.frames(5));
    assert.notEqual(banked.name, 'ship0');
    assert.ok(banked.mirrored);
    const rested = ship(await player.wait(0.6));
    assert.equal(rested.name, 'ship0');
    assertNear(rested.x, start.x - 90, 1);
    assertNear(rested.y, start.y - 30, 1);

    // That has put the ship in the pebble's way.
    const hit = await player.wait(OPENING_SECONDS - 0.6);
    assert.equal(lives(hit), 2);
    assert.equal(figure(hit, FALSE_HITS), 0);
    assert.deepEqual(await player.close(), []);
  });

  test(`${name}: the canvas has a pixel for each of the screen's, and the page does not scroll`, async () => {
    const player = await open('', device);
    for (const height of [device.viewport.height, 600]) {
      await player.page.setViewportSize({ width: device.viewport.width, height });
      await player.page.waitForFunction(() => {
        const canvas = document.querySelector('canvas');
        const { width, height, bottom } = canvas.getBoundingClientRect();
        const sharp = [canvas.width / width, canvas.height / height].every(
          (ratio) => Math.abs(ratio - devicePixelRatio) < 0.01,
        );
        return sharp && bottom <= innerHeight && document.documentElement.scrollWidth <= innerWidth;
      }, null, { polling: 20 });
    }
    assert.deepEqual(await player.close(), []);
  });
}

test('the title screen shows a box hit that the outline denies, and a true one', async () => {
  const player = await open('', DEVICES.desktop);
  const verdicts = (screen) => words(screen).filter((text) => text === 'hit' || text === 'clear');
  assert.deepEqual(verdicts(await player.wait(1.1)), ['hit', 'clear']);
  assert.deepEqual(verdicts(await player.wait(1.1)), ['hit', 'hit']);
  assert.deepEqual(verdicts(await player.wait(1.1)), ['clear', 'clear']);
  assert.deepEqual(await player.close(), []);
});

test('keys fly the ship, and everything goes as fast at 120 Hz as at 60', async () => {
  const ends = [];
  for (const hertz of [60, 120]) {
    const player = await open('', DEVICES.desktop);
    await player.page.keyboard.press('Space');
    const start = ship(await player.wait(0.1, hertz));
    await player.page.keyboard.down('ArrowRight');
    await player.wait(0.3, hertz);
    await player.page.keyboard.up('ArrowRight');
    const screen = await player.wait(1, hertz);
    assert.ok(ship(screen).x > start.x + 100);
    ends.push([ship(screen), sprites(screen, 'pebble')[0]].flatMap(({ x, y }) => [x, y]));
    assert.deepEqual(await player.close(), []);
  }
  ends[0].forEach((value, index) => assertNear(ends[1][index], value, 0.5));
});

test('the game pauses when its tab is hidden, until the player resumes', async () => {
  const player = await open('', DEVICES.desktop);
  await player.tap('Play');
  const [before] = sprites(await player.wait(0.5), 'pebble');
  await player.page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
    delete document.hidden;
  });
  const paused = await player.wait(1);
  assert.ok(shows(paused, 'Paused'));
  assert.deepEqual(sprites(paused, 'pebble')[0], before);
  await player.tap('Resume');
  assert.ok(sprites(await player.wait(0.2), 'pebble')[0].y > before.y);
  assert.deepEqual(await player.close(), []);
});

test('a round ends, starts afresh, and its best score outlives a reload', async () => {
  const player = await open('', DEVICES.desktop);
  await player.tap('Play');
  await player.tap('Boxes');
  for (let second = 0; second < 120 && !shows(player.screen, 'Game over'); second++) await player.wait(1, 20);
  const best = figure(player.screen, 'Best');
  assert.ok(best > 0);
  const fresh = await player.tap('Play again');
  assert.deepEqual([lives(fresh), score(fresh), figure(fresh, FALSE_HITS)], [3, 0, 0]);

  await player.page.reload();
  await player.ready();
  await player.tap('Play');
  await player.page.keyboard.press('p');
  assert.equal(figure(await player.frames(1), 'Best'), best);
  assert.deepEqual(await player.close(), []);
});

test('the language follows the browser, can be changed, and carries to the other pages', async () => {
  const player = await open('', { ...DEVICES.desktop, locale: 'zh-CN' });
  const { page } = player;
  assert.ok(shows(player.screen, '开始游戏'));
  assert.ok(shows(await player.tap('English'), 'Play'));
  for (const [link, path] of [['Playground', 'playground/'], ['Editor', 'editor/'], ['Game', '']]) {
    await page.getByRole('link', { name: link }).click();
    await page.waitForURL(`**/some/sub-path/${path}`);
    await page.locator('html[lang=en]').waitFor();
  }
  assert.deepEqual(await player.close(), []);
});
