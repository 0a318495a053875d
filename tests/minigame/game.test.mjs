// Runs dist/minigame/, as it is, in the simulated host.

import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { figure, lives, placeOf, score, shows, sprites, words } from '../browser/screen.mjs';
import { copyOf, folderWith } from '../support/folders.mjs';
import { Phone, PROJECT, until, WINDOW } from './phone.mjs';

const FALSE_HITS = 'False hits by boxes';
const TIMES_OF_HORDE_AND_DIG = /✓\nWhole frame, 300 chasers\n[\d.]+ µs\n✓\nOne dig and a ray\n[\d.]+ µs/;
const ship = (screen) => sprites(screen, 'ship')[0];

/** The self-test repeats each job for 60 ms a trial. On this clock, that is once. */
function runSelfTest(phone, label = 'Self-test') {
  phone.tap(label);
  phone.millisecondsAReading = 40;
  const screen = phone.frames(14);
  phone.millisecondsAReading = 0;
  return words(screen).join('\n');
}

test('the folder is a portrait game project that needs no account and no npm step', () => {
  const read = (file) => readFileSync(join(PROJECT, file), 'utf8');
  const { compileType, appid } = JSON.parse(read('project.config.json'));
  assert.deepEqual([compileType, appid], ['game', 'touristappid']);
  assert.equal(JSON.parse(read('game.json')).deviceOrientation, 'portrait');
  const required = new Set([...read('game.js').matchAll(/require\("(.*?)"\)/g)].map(([, path]) => path));
  assert.deepEqual([...required].sort(), ['./hitpoly/hitpoly-js.js', './hitpoly/index.js', './shapes.js']);
});

test('20,000 frames of touches go through game overs and restarts, in both modes', async () => {
  const storage = new Map();
  const phone = await Phone.start({ storage });
  const memoryAtStart = phone.host.memoryBytes();
  phone.tap('Play');
  phone.touch('Start', { x: 195, y: 600 });
  const results = [];
  const seen = new Set();
  let [popUps, livesBefore] = [0, 3];
  for (let frame = 0; frame < 20000; frame++) {
    phone.touch('Move', { x: 195 + 170 * Math.sin(frame / 47), y: 600 - 160 * Math.sin(frame / 131) ** 2 });
    const screen = phone.frames(1);
    for (const text of words(screen)) seen.add(text.replace(/\d+/g, 'N'));
    for (const { name } of screen.images) seen.add(name);
    const newestPopUp = words(screen).findLast((text) => text.startsWith('Box hit'));
    // A pop-up is gone before the shield is, so one that shows as a life goes is new.
    if (newestPopUp && lives(screen) < livesBefore) popUps++;
    livesBefore = lives(screen);
    assert.ok(figure(screen, FALSE_HITS) >= popUps, `frame ${frame}`);
    if (!shows(screen, 'Game over')) continue;
    assert.equal(lives(screen), 0);
    results.push({ score: score(screen), falseHits: figure(screen, FALSE_HITS), popUps });
    popUps = 0;
    phone.tap(results.length % 2 ? 'Boxes' : 'Outlines');
    const fresh = phone.tap('Play again');
    assert.deepEqual([lives(fresh), score(fresh), figure(fresh, FALSE_HITS)], [3, 0, 0]);
  }
  assert.ok(results.length >= 4, `${results.length} rounds`);
  assert.ok(results.some(({ falseHits }) => falseHits > 1));
  assert.ok(
    results.some((result) => result.popUps >= 3),
    'a round that ended on a false hit',
  );
  assert.ok(Number(storage.get('best')) >= Math.max(...results.map((result) => result.score)));
  for (const sight of ['Near miss N px  +N', 'Box hit, N px away!', '+N', 'Triple shot', 'ship3', 'bullet']) {
    assert.ok(seen.has(sight), `never saw ${sight}`);
  }
  assert.equal(phone.host.memoryBytes(), memoryAtStart);
  assert.deepEqual([phone.host.logs, phone.host.addedGlobals(), phone.canvases.length], [[], [], 1]);
});

test('the canvas is sharp, and the words keep clear of the notch, the menu and the home bar', async () => {
  const phone = await Phone.start();
  assert.deepEqual([phone.canvases[0].width, phone.canvases[0].height], [390 * 3, 844 * 3]);
  for (const screen of [phone.screen, phone.tap('Play')]) {
    for (const { text, y } of screen.texts) {
      assert.ok(y > WINDOW.safeArea.top + 50 && y < WINDOW.safeArea.bottom - 10, `${text} at ${y}`);
    }
  }
});

test('one finger flies on while another works the switch, and a cancelled touch lets go', async () => {
  const phone = await Phone.start();
  const start = ship(phone.tap('Play'));
  phone.touch('Start', { x: 100, y: 400 });
  phone.tap('Overlay');
  phone.touch('Move', { x: 160, y: 400 });
  phone.touch('Cancel', { x: 160, y: 400 });
  phone.touch('Move', { x: 300, y: 400 });
  assert.equal(Math.round(ship(phone.frames(40)).x - start.x), 60);
});

test('a crash flashes where the outlines meet', async () => {
  const phone = await Phone.start();
  phone.tap('Play');
  phone.touch('Start', { x: 200, y: 600 });
  phone.touch('Move', { x: 110, y: 570 });
  for (let frame = 0; frame < 150 && lives(phone.screen) === 3; frame++) phone.frames(1);
  // The second flash is the pebble breaking, at its centre. Its edge is 9 to 15 px away on this screen.
  const [contact, pebble] = sprites(phone.screen, 'flash');
  const fromCentre = Math.hypot(contact.x - pebble.x, contact.y - pebble.y);
  assert.ok(fromCentre > 9 && fromCentre < 15, `${fromCentre} px`);
  assert.ok(contact.x < pebble.x && contact.x > ship(phone.screen).x);
});

test('going to the background pauses the round', async () => {
  const phone = await Phone.start();
  phone.tap('Play');
  const [before] = sprites(phone.frames(30), 'pebble');
  phone.listeners.Hide();
  phone.milliseconds += 60000;
  assert.deepEqual(sprites(phone.frames(30), 'pebble')[0], before);
  const [after] = sprites(phone.tap('Resume'), 'pebble');
  assert.ok(after.y > before.y && after.y < before.y + 5);
});

test('a Chinese phone gets Chinese, and a choice of language is kept', async () => {
  const storage = new Map();
  const phone = await Phone.start({ language: 'zh_CN', storage });
  assert.match(runSelfTest(phone, '自检'), /全部通过/);
  phone.tap('返回');
  phone.tap('English');
  placeOf((await Phone.start({ language: 'zh_CN', storage })).screen, 'Play');
});

const HOSTS = {
  'a current phone': {},
  'base library 2.13.0': { old: true, bareInstance: true },
  'a host whose old memory stays attached': { growth: 'keeps-old-buffer' },
};

for (const [name, options] of Object.entries(HOSTS)) {
  test(`the self-test passes on ${name}, and really grows the memory`, async () => {
    const phone = await Phone.start(options);
    const before = phone.host.memoryBytes();
    const report = runSelfTest(phone);
    assert.match(report, /All passed/);
    assert.match(report, /^WeChat 8\.0\.1 · SDK [\d.]+ · ios\nAcme One · iOS 15$/m);
    assert.match(report, /^hitpoly [\d.]+ µs · plain JS [\d.]+ µs$/m);
    assert.match(report, TIMES_OF_HORDE_AND_DIG);
    assert.ok(phone.host.memoryBytes() > before);
  });
}

test('with the core wasm the self-test passes, and says what it skipped', async () => {
  const folder = folderWith({
    '.': copyOf('dist/minigame'),
    'hitpoly/hitpoly.wasm': copyOf('dist/hitpoly-core.wasm'),
  });
  const report = runSelfTest(await Phone.start({ folder }));
  assert.match(report, /All passed/);
  assert.match(report, /chasers\nSkipped: not in hitpoly-core\.wasm\n.*\nOne dig and a ray\nSkipped: /);
});

test('where memory cannot grow, the self-test says so and the game still plays', async () => {
  const phone = await Phone.start({ growth: 'fails' });
  const report = runSelfTest(phone);
  assert.match(report, /1 failed[^]*×\nMemory growth.*\nLIMIT/);
  phone.tap('Back');
  assert.equal(lives(phone.tap('Play')), 3);
});

test('the self-test copies its results and the versions, or says that it cannot', async () => {
  const phone = await Phone.start();
  runSelfTest(phone);
  phone.tap('Copy results');
  await sleep();
  assert.match(
    phone.clipboard,
    /^Self-test: All passed\nhitpoly \d.* 390 × 844 @3x\nWeChat 8\.0\.1 · SDK 3\.8/,
  );
  assert.match(phone.clipboard, /^✓ Fast bullets: 3 \/ 3$/m);
  phone.refusesClipboard = true;
  phone.frames(1);
  phone.tap('Copied');
  await sleep();
  placeOf(phone.frames(1), 'Cannot copy');
});

test('with no wasm the game plays on hitpoly/js, and the self-test gives the error', async () => {
  const phone = await Phone.start({ hasWasm: false });
  placeOf(phone.screen, 'No WebAssembly: running on hitpoly/js');
  const report = runSelfTest(phone);
  assert.match(report, /1 failed[^]*×\nWebAssembly loads\nLOAD_FAILED[^]*✓\nhitpoly\/js runs in its place/);
  assert.match(report, TIMES_OF_HORDE_AND_DIG);
  phone.tap('Back');
  phone.tap('Play');
  const screen = phone.frames(138);
  assert.deepEqual([lives(screen), figure(screen, FALSE_HITS), score(screen)], [3, 1, 50]);
});

test('a missing picture is named, and Try again loads it', async () => {
  const folder = folderWith();
  cpSync(PROJECT, folder, { recursive: true, filter: (path) => !path.endsWith('ring.png') });
  const phone = await Phone.start({ folder });
  assert.match(words(phone.frames(1)).join('\n'), /×\nPictures load\nsprites\/solid\/ring\.png/);
  cpSync(PROJECT, folder, { recursive: true });
  assert.match(words(phone.tap('Try again')).join(), /Loading/);
  await until(() => shows(phone.frames(1), 'Play'));
  assert.equal(lives(phone.tap('Play')), 3);
});
