// The game under real fingers, and on a phone that is turned.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DEVICES, open } from '../player.mjs';
import { figure, lives, placeOf, shows, sprites, words } from '../screen.mjs';

const PHONE = DEVICES.phone;
const ship = (screen) => sprites(screen, 'ship')[0];
const placeOfText = (player, text) => [placeOf(player.screen, text).x, placeOf(player.screen, text).y];

/** How far the ship has flown sideways, once `action` is done and it has come to rest. */
async function flight(player, action) {
  const before = ship(player.screen);
  await action();
  return Math.round(ship(await player.wait(0.4)).x - before.x) + 0;
}

test('a second finger or a palm never stops the drag, whichever came first', async () => {
  const player = await open('', PHONE);
  const { fingers } = player;
  const slide = (to, id) => fingers.move(to, id);
  await player.tap('Play');
  await fingers.down([100, 500]);
  await fingers.down([380, 600], 1);
  assert.equal(await flight(player, () => slide([160, 500])), 60);
  assert.equal(await flight(player, () => slide([384, 602], 1)), 0, 'the palm shifts');
  await fingers.up();
  await fingers.down([200, 400]);
  assert.equal(await flight(player, () => slide([240, 400])), 40);
  await fingers.cancel();

  await fingers.down([380, 600]);
  await fingers.down([200, 400], 1);
  assert.equal(await flight(player, () => slide([170, 400], 1)), -30);
  const both = () => slide([200, 400], 1).then(() => slide([300, 600]));
  assert.equal(await flight(player, both), 30, 'two fingers at once do not both steer');
  assert.deepEqual(await player.close(), []);
});

test('only a tap presses a button: not a drag from it, a cancelled touch or a resting palm', async () => {
  const player = await open('', PHONE);
  const { fingers } = player;
  await player.tap('Play');
  const [x, y] = placeOfText(player, 'Boxes');
  assert.equal(await flight(player, () => fingers.drag([x, y], [x + 30, y])), 30);
  await fingers.down([x, y]);
  await fingers.cancel();
  await fingers.down([x, y], 1);
  await player.frames(1);
  await fingers.drag([200, 400], [170, 400]);
  await player.wait(0.7);
  await fingers.up(1);
  assert.equal(lives(await player.wait(1.2)), 3, 'the pebble has passed, judged by outlines');

  await player.tap('Boxes');
  for (let second = 0; second < 120 && !shows(player.screen, 'Game over'); second++) await player.wait(1, 20);
  const again = placeOfText(player, 'Play again');
  await fingers.drag(again, [again[0] + 40, again[1]]);
  assert.ok(shows(await player.frames(1), 'Game over'));
  assert.equal(lives(await player.tap('Play again')), 3);
  assert.deepEqual(await player.close(), []);
});

test('a turn of the phone pauses the round, with the ship in sight and the pebble on course', async () => {
  const player = await open('', PHONE);
  await player.tap('Play');
  await player.wait(0.5);
  const turned = await player.turn();
  assert.ok(shows(turned, 'Paused'));
  assert.ok(ship(turned).y > 100 && ship(turned).y < 390 - 50, `${ship(turned).y}`);
  await player.tap('Resume');
  const passed = await player.wait(1.8);
  assert.deepEqual([lives(passed), figure(passed, 'False hits by boxes')], [3, 1]);
  assert.equal(await flight(player, () => player.fingers.drag([80, 200], [120, 200])), 40);
  assert.ok(shows(await player.turn(), 'Paused'));
  assert.deepEqual(await player.close(), []);
});

for (const [width, height] of [[844, 390], [667, 375]]) {
  test(`at ${width} × ${height} every word is on the screen, and 12 px or more`, async () => {
    const player = await open('', { ...PHONE, viewport: { width, height } });
    const screens = [player.screen, await player.tap('Play'), await player.wait(2.3)];
    assert.match(words(player.screen).join(), /Near miss/);
    await player.page.keyboard.press('p');
    screens.push(await player.frames(1));
    const isLegible = ({ size, x, y }) => size >= 12 && x > 0 && x < width && y > 48 && y < height;
    assert.deepEqual(screens.flatMap(({ texts }) => texts).filter((text) => !isLegible(text)), []);
    assert.ok(shows(await player.tap('Menu'), 'Play'));
    assert.deepEqual(await player.close(), []);
  });
}
