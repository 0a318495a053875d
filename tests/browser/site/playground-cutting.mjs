// The playground's scenes of vision, slicing and digging, in Chromium.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DEVICES } from '../player.mjs';
import { dragOnto, figures, openScene, sprite } from '../playground-driver.mjs';
import { sprites } from '../screen.mjs';

for (const [name, device] of Object.entries(DEVICES)) {
  test(`${name}: the gem is seen in the cone, and hidden behind a shape or behind the ship`, async () => {
    const { player, at } = await openScene('vision', device);
    const gemAt = async (x, y) => {
      await dragOnto(player, sprite(player, 'gem'), at(x, y));
      return (await figures(player)).gem;
    };
    assert.equal((await figures(player)).gem, 'seen');
    assert.equal(await gemAt(325, 10), 'hidden');
    assert.equal(await gemAt(-60, 240), 'hidden');
    await player.page.getByRole('slider').fill('360');
    await player.frames(1);
    assert.equal((await figures(player)).gem, 'seen');
    assert.deepEqual(await player.close(), []);
  });

  test(`${name}: a swipe parts a sprite into textured pieces of the same total area`, async () => {
    const { player, at } = await openScene('slice', device);
    const before = await figures(player);
    await dragOnto(player, at(0, -250), at(0, 0));
    assert.deepEqual(await figures(player), before, 'a line that ends inside parts nothing');

    await dragOnto(player, at(-330, -195), at(-90, -195));
    await player.wait(0.3);
    const after = await figures(player);
    assert.deepEqual([after.cuts, Number(after.pieces)], ['1', Number(before.pieces) + 1]);
    assert.ok(Math.abs(after['total area'] - before['total area']) <= 1);
    const [upper, lower] = sprites(player.screen, 'ring')
      .map(({ y }) => y)
      .sort((a, b) => a - b);
    assert.ok(upper < at(0, -200).y && lower > at(0, -190).y, 'the two halves drift apart');

    await player.page.getByRole('button', { name: 'Start again' }).click();
    await player.page.getByRole('checkbox').check();
    await player.frames(1);
    assert.deepEqual(await figures(player), before);
    assert.deepEqual(await player.close(), []);
  });

  test(`${name}: the hero falls down a new shaft, and walks along a new tunnel`, async () => {
    const { player, at } = await openScene('dig', device);
    const { page, fingers } = player;
    const read = async (seconds) => {
      await player.wait(seconds, 30);
      const all = await figures(player);
      const [x, y] = all.position.match(/-?\d+/g).map(Number);
      return { floor: all.floor, x, y, dug: Number(all['area dug']) };
    };
    const hold = async (key, seconds) => {
      const button = fingers && (await page.locator(`[data-key=${key}]`).boundingBox());
      await (fingers ? fingers.down([button.x + 20, button.y + 20]) : page.keyboard.down(key));
      const hero = await read(seconds);
      await (fingers ? fingers.up() : page.keyboard.up(key));
      return hero;
    };
    const start = await read(0.5);
    assert.deepEqual([start.floor, start.dug], ['ground', 0]);

    await dragOnto(player, at(start.x, start.y), at(start.x, 100));
    await dragOnto(player, at(start.x, 100), at(200, 100));
    const walked = await read(0.8).then(() => hold('ArrowRight', 1));
    // The tunnel's floor is a brush's radius of 27 below the stroke, and the hero walks at 180 a second.
    assert.ok(walked.floor === 'ground' && Math.abs(walked.y - 127) <= 2, JSON.stringify(walked));
    assert.ok(Math.abs(walked.x - start.x - 180) < 5 && walked.dug > 54 * 400, JSON.stringify(walked));

    const bottom = await hold('ArrowDown', 2);
    assert.deepEqual([bottom.floor, bottom.y], ['rock', 210]);
    assert.deepEqual(await player.close(), []);
  });
}

test('Space slices without a pointer, again and again', async () => {
  const { player } = await openScene('slice', DEVICES.desktop);
  const before = await figures(player);
  for (let cut = 0; cut < 12; cut++) {
    await player.page.keyboard.press('Space');
    await player.frames(2);
  }
  const after = await figures(player);
  assert.ok(after.cuts === '12' && after.pieces > 30, JSON.stringify(after));
  assert.ok(Math.abs(after['total area'] - before['total area']) <= 2);
  assert.deepEqual(await player.close(), []);
});
