// What the pages share: loading on a bad line or without WebAssembly, storage, and the language.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DEVICES, open } from '../player.mjs';
import { chooseTab } from '../playground-driver.mjs';
import { figure, lives, score, shows, words } from '../screen.mjs';

const { desktop } = DEVICES;

/** Holds back the matching requests, until the returned function is called. */
async function holdBack(page, pattern) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(pattern, (route) => released.then(() => route.continue()));
  return release;
}

const spoil = (pattern) => (page) =>
  page.route(pattern, (route) => route.fulfill({ body: '<spoilt', contentType: 'text/javascript' }));

async function framesUntil(player, text) {
  for (let tries = 0; tries < 1000 && !shows(await player.frames(1), text); tries++) {
    await player.page.waitForTimeout(20);
  }
  assert.ok(shows(player.screen, text), words(player.screen).join('\n'));
}

test('on a slow line the game says that it is loading, before its script has come and after', async () => {
  let sendScript, sendSky;
  const prepare = async (page) => {
    [sendScript, sendSky] = [await holdBack(page, '**/game.js'), await holdBack(page, '**/sky.png')];
  };
  const player = await open('', { ...desktop, isStalled: true, prepare });
  await player.page.getByText('Loading…').waitFor();
  sendScript();
  const isNearlyDone = () => window.drawnSoFar().texts.some(({ text }) => text === 'Loading… 96%');
  await player.page.waitForFunction(isNearlyDone, null, { polling: 20 });
  sendSky();
  await player.ready();
  assert.ok(shows(player.screen, 'Play'));
  assert.equal(await player.page.isVisible('#loading'), false);
  assert.deepEqual(await player.close(), []);
});

for (const pattern of ['**/ring.png', '**/hitpoly{.wasm,-js.js}']) {
  test(`when ${pattern} fails, the game and the playground say so and try again`, async () => {
    const player = await open('', { ...desktop, prepare: spoil(pattern) });
    const { page } = player;
    assert.match(words(await player.frames(3)).join(' '), /Could not load.*(ring\.png|LOAD_FAILED)/);
    await page.unrouteAll();
    await player.tap('Try again');
    await framesUntil(player, 'Play');

    await spoil(pattern)(page);
    await page.getByRole('link', { name: 'Playground' }).click();
    await page.getByText('The playground could not load').waitFor();
    await page.unrouteAll();
    await page.getByRole('button', { name: 'Try again' }).click();
    await player.ready();
    assert.match(await page.textContent('#result'), /^hits: \d/);
    assert.deepEqual(await player.close(), []);
  });
}

async function playOpening(prepare) {
  const player = await open('', { ...desktop, prepare });
  assert.ok(shows(player.screen, 'No WebAssembly: running on hitpoly/js'));
  await player.tap('Play');
  const screen = await player.wait(2.3);
  assert.deepEqual([lives(screen), figure(screen, 'False hits by boxes'), score(screen)], [3, 1, 50]);
  await player.page.getByRole('link', { name: 'Playground' }).click();
  await player.page.getByText('runs on the slower').waitFor();
  return player;
}

test('with a damaged wasm file, the game and the playground run on hitpoly/js', async () => {
  const player = await playOpening(spoil('**/hitpoly.wasm'));
  assert.match(await player.page.textContent('#result'), /\d/);
  assert.deepEqual(await player.close(), []);
});

test('in a browser with no WebAssembly, the game and every scene run on hitpoly/js', async () => {
  const player = await playOpening((page) => page.addInitScript('delete window.WebAssembly'));
  for (const tab of await player.page.locator('#scenes a').all()) {
    await chooseTab(player, tab);
    await player.frames(1);
    assert.match(await player.page.textContent('#result'), /\d/);
  }
  assert.deepEqual(await player.close(), []);
});

test('hitpoly/js is not fetched where the wasm loads', async () => {
  const asked = [];
  const prepare = (page) => page.on('request', (request) => asked.push(request.url()));
  const player = await open('', { ...desktop, prepare });
  assert.deepEqual(asked.join().match(/hitpoly(\.wasm|-js)/g), ['hitpoly.wasm']);
  assert.deepEqual(await player.close(), []);
});

test('a round that began earlier leaves a higher best score from another tab alone', async () => {
  const player = await open('', desktop);
  await player.tap('Play');
  assert.equal(score(await player.wait(2.3)), 50);
  const other = await player.context.newPage();
  await other.goto(new URL('site/icon.svg', player.page.url()).href);
  await other.evaluate(() => localStorage.setItem('hitpoly.best', '9000'));
  await player.page.waitForFunction(() => localStorage['hitpoly.best'] === '9000', null, { polling: 20 });
  await player.page.keyboard.press('p');
  assert.equal(figure(await player.frames(1), 'Best'), 9000);
  await player.tap('Menu');
  assert.equal(await player.page.evaluate(() => localStorage['hitpoly.best']), '9000');
  assert.deepEqual(await player.close(), []);
});

test('the self-test passes, follows the language, and copies its results, on plain HTTP too', async () => {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const player = await open('', { ...DEVICES.phone, realTime: true, permissions });
  const { page } = player;
  const clipboard = await page.evaluateHandle(() => navigator.clipboard);
  const copied = () => clipboard.evaluate((kept) => kept.readText());
  await player.tap('Self-test');
  assert.ok(shows(await player.frames(14), 'All passed'), words(player.screen).join('\n'));
  assert.match(words(player.screen).join('\n'), /^hitpoly [\d.]+ µs · plain JS [\d.]+ µs$/m);
  await player.tap('Copy results');
  await framesUntil(player, 'Copied');
  assert.match(
    await copied(),
    /^Self-test: All passed\nhitpoly \d.*\nMozilla.*\n(✓ .*\n){9}✓ Frame.* µs\n✓ .* crowd .* µs\n/,
  );
  assert.match(await copied(), /\n✓ Whole frame, 300 chasers: [\d.]+ µs\n✓ One dig and a ray: [\d.]+ µs$/);

  await page.click('#language');
  assert.match(words(await player.frames(1)).join('\n'), /全部通过[^]*高速子弹[^]*纯 JS/);
  await page.evaluate(() => Object.defineProperty(navigator, 'clipboard', { value: undefined }));
  await player.tap('已复制');
  assert.match(await copied(), /^自检: 全部通过\n/);
  assert.ok(shows(await player.tap('返回'), '开始游戏'));
  assert.deepEqual(await player.close(), []);
});

test('read-outs follow the language, Back keeps it, and the playground has one Chinese name', async () => {
  const player = await open('?lang=en', desktop);
  const { page } = player;
  await page.getByRole('link', { name: 'Playground' }).click();
  await page.waitForURL('**/playground/');
  await player.ready();
  await page.click('#language');
  await player.frames(1);
  assert.match(await page.textContent('#result'), /^碰撞数：\d/);
  await page.goBack();
  await player.ready();
  assert.ok(shows(player.screen, '开始游戏'));

  // Playwright turns off the cache that brings a page back as it was left, so this plays its part.
  await page.evaluate(() => {
    localStorage.setItem('hitpoly.language', 'en');
    dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }));
  });
  assert.ok(shows(await player.frames(1), 'Play'));

  await player.tap('中文');
  for (const link of ['试验场', '编辑器', '试验场']) await page.getByRole('link', { name: link }).click();
  await page.waitForURL('**/playground/');
  assert.deepEqual(await player.close(), []);
});
