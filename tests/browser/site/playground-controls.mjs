// Whatever a finger or a key does in the playground, everything stays within reach.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DEVICES } from '../player.mjs';
import { answer, chooseTab, dragOnto, figures, openScene, sprite } from '../playground-driver.mjs';

const { phone } = DEVICES;
const centreOf = async (locator) => {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
};

test('a lamp that is dropped on a turn button can be picked up again', async () => {
  const { player, at } = await openScene('rays', phone);
  for (const key of ['KeyQ', 'KeyE']) {
    const button = await centreOf(player.page.locator(`[data-key=${key}]`));
    await dragOnto(player, key === 'KeyQ' ? at(-10, -70) : sprite(player, 'ring'), button);
    assert.notEqual((await figures(player)).hits, '360');
    // It stops a fingertip above the button.
    await dragOnto(player, { x: button.x, y: button.y - 42 }, sprite(player, 'ring'));
    assert.equal((await figures(player)).hits, '360');
  }
  assert.deepEqual(await player.close(), []);
});

test('W, A, S and D move the lamp', async () => {
  const { player } = await openScene('rays', DEVICES.desktop);
  assert.notEqual((await figures(player)).hits, '360');
  // From -10, -70 into the ring's hole at 235, 30.
  for (const [key, distance] of [
    ['d', 300],
    ['s', 140],
    ['a', 55],
    ['w', 40],
  ]) {
    await player.page.keyboard.down(key);
    await player.wait(distance / 260);
    await player.page.keyboard.up(key);
  }
  assert.equal(await answer(player), 'rays: 360\nhits: 360');
  assert.deepEqual(await player.close(), []);
});

test('a thumb that slides from left to right turns the hero round', async () => {
  const { player } = await openScene('platformer', phone);
  const x = async (seconds) => (
    await player.wait(seconds),
    parseInt((await figures(player)).position.slice(1))
  );
  const placeOf = async (key) => Object.values(await centreOf(player.page.locator(`[data-key=${key}]`)));
  const start = await x(0.1);
  await player.fingers.down(await placeOf('ArrowLeft'));
  const left = await x(0.1);
  await player.fingers.move(await placeOf('ArrowRight'));
  const right = await x(0.2);
  await player.fingers.up();
  assert.ok(left < start - 10 && right > left + 25, `${start}, ${left}, ${right}`);
  assert.equal(await x(0.2), right);
  assert.deepEqual(await player.close(), []);
});

test('the buttons of the platformer cover only the rock under the level', async () => {
  for (const viewport of [
    { width: 568, height: 270 },
    { width: 320, height: 480 },
  ]) {
    const { player, at } = await openScene('platformer', { ...phone, viewport });
    const liftBottom = at(0, (17.3 * 680) / 21 - 340).y;
    for (const button of await player.page.locator('.pad.large button').all()) {
      assert.ok((await button.boundingBox()).y > liftBottom, JSON.stringify(viewport));
    }
    assert.deepEqual(await player.close(), []);
  }
});

test('the gun can be put neither in a shape nor outside the walls', async () => {
  const { player, at } = await openScene('bounce', DEVICES.desktop);
  /** The aiming line starts at the gun. */
  const gun = () =>
    player.page.evaluate(() => {
      const context = document.querySelector('canvas').getContext('2d');
      let start;
      context.moveTo = (x, y) => (start ??= { x, y });
      window.runFrames(1, 60);
      return start;
    });
  const gapToCircle = ({ x, y }, centre) => Math.hypot(x - centre.x, y - centre.y) - 42 - 12;
  await dragOnto(player, at(-20, 120), at(-255, 60));
  let place = await gun();
  const gap = gapToCircle(place, { x: -255, y: 50 });
  assert.ok(gap > -0.01 && gap < 5, JSON.stringify(place));

  await dragOnto(player, at(place.x, place.y), at(0, 140));
  await dragOnto(player, at(0, 140), at(450, 140));
  place = await gun();
  assert.ok(Math.abs(place.x - 322) < 0.01, JSON.stringify(place));

  await dragOnto(player, at(place.x, place.y), at(0, 140));
  await dragOnto(player, sprite(player, 'crystal'), at(0, 140));
  const crystal = sprite(player, 'crystal');
  assert.ok(Math.hypot(crystal.x - at(0, 140).x, crystal.y - at(0, 140).y) > 15, 'the crystal gives way');
  assert.deepEqual(await player.close(), []);
});

test("the sword's code follows its switch", async () => {
  const { player } = await openScene('sword', DEVICES.desktop);
  const code = player.page.locator('[data-scene=sword] pre');
  assert.match(await code.textContent(), /sweepRotation = true;/);
  await player.page.getByRole('checkbox', { name: 'Sweep the turn' }).uncheck();
  await player.frames(1);
  assert.match(await code.textContent(), /sweepRotation = false;/);
  assert.deepEqual(await player.close(), []);
});

test('on a phone every control is 44 px high, and no hint names a wheel or a key', async () => {
  const { player } = await openScene('hits', phone);
  const { page } = player;
  for (const tab of await page.locator('#scenes a').all()) {
    await chooseTab(player, tab);
    const controls = 'main a, main button, [type=range], label:has([type=checkbox])';
    const heights = await page.$$eval(controls, (nodes) => nodes.map((node) => node.offsetHeight));
    assert.deepEqual(
      heights.filter((height) => height > 0 && height < 44),
      [],
    );
    assert.doesNotMatch(await page.locator('aside').innerText(), /wheel|Keys|Space|\b[ADSW]\b(?! [a-z])/);
  }
  assert.deepEqual(await player.close(), []);

  const desktop = (await openScene('rays', DEVICES.desktop)).player;
  assert.match(await desktop.page.locator('aside').innerText(), /wheel[^]*W, A, S and D/);
  assert.deepEqual(await desktop.close(), []);
});
