// Plays the playground's platformer in Chromium, by keys and by touch. Places are in tiles.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DEVICES } from '../player.mjs';
import { figures, openScene } from '../playground-driver.mjs';

const TILE = 680 / 21;
/** In tiles a second. */
const SPEED = 180 / TILE;

async function start(device) {
  const { player } = await openScene('platformer', device);
  const { page, fingers } = player;
  const buttonOf = async (key) => {
    const { x, y } = await page.locator(`[data-key=${key}]`).boundingBox();
    return [x + 20, y + 20];
  };
  const read = async () => {
    const all = await figures(player);
    const [column, row] = all.position.match(/-?\d+/g).map((place) => (Number(place) + 340) / TILE);
    return { ...all, column, row };
  };
  const hold = async (keys, seconds, hertz) => {
    for (const [id, key] of keys.entries()) {
      await (fingers ? fingers.down(await buttonOf(key), id) : page.keyboard.down(key));
    }
    await player.wait(seconds, hertz);
    for (const [id, key] of keys.entries()) await (fingers ? fingers.up(id) : page.keyboard.up(key));
    return read();
  };
  const walkTo = async (column) => {
    const way = column - (await read()).column;
    return hold([way > 0 ? 'ArrowRight' : 'ArrowLeft'], Math.abs(way) / SPEED);
  };
  const waitFor = async (isSo) => {
    for (let tenths = 0; tenths < 100; tenths++) {
      const now = await hold([], 0.1);
      if (isSo(now)) return now;
    }
    assert.fail(`${isSo} never held: ${JSON.stringify(await read())}`);
  };
  return { player, hold, walkTo, waitFor };
}

function assertStands(hero, floor, column, row) {
  const isThere = Math.abs(hero.column - column) < 0.1 && Math.abs(hero.row - row) < 0.05;
  assert.ok(hero.floor === floor && isThere, JSON.stringify(hero));
}

for (const [name, device] of Object.entries(DEVICES)) {
  test(`${name}: the hero breaks a brick, crosses the hill and the stairs, and uses a plank`, async () => {
    const { player, hold, walkTo } = await start(device);
    await walkTo(2.5);
    await hold(['ArrowUp'], 0.1);
    assert.equal((await hold([], 0.5)).bricks, '4');

    const onSlope = await walkTo(3.5);
    assert.ok(onSlope.row > 16.2 && onSlope.row < 16.5);
    assert.deepEqual(await hold([], 0.5), onSlope);
    // It is on the ground over the crest, and loses no speed up or down.
    assert.equal((await walkTo(5.4)).floor, 'ground');
    assertStands(await walkTo(10.5), 'ground', 10.5, 16);

    await hold(['ArrowUp', 'ArrowLeft'], 3 / SPEED);
    const onPlank = await hold([], 0.5);
    assertStands(onPlank, 'plank', 7.5, 14);
    assert.equal(onPlank.gems, '1 / 7');
    await hold(['ArrowDown'], 0.1);
    assertStands(await hold([], 0.5), 'ground', 7.5, 16.75);
    await hold(['ArrowUp'], 0.1);
    assertStands(await hold([], 0.7), 'plank', 7.5, 14);
    assert.deepEqual(await player.close(), []);
  });
}

test('the crusher sends the hero back to the start, and the lift and the ferry carry it', async () => {
  const { player, hold, walkTo, waitFor } = await start(DEVICES.desktop);
  await walkTo(15.5);
  await waitFor(({ crushed }) => crushed === '1');
  assertStands(await hold([], 0.1), 'ground', 2, 17);

  await walkTo(19);
  const atTop = await waitFor(({ row }) => row < 10.01);
  assertStands(atTop, 'lift', 19, 10);
  assertStands(await walkTo(15.7), 'ground', 15.7, 10);
  let hero = atTop;
  for (let jumps = 0; jumps < 15 && hero.floor !== 'ferry'; jumps++) {
    await hold(['Space'], 0.1);
    hero = await hold([], 0.7);
  }
  assert.deepEqual([hero.floor, hero.crushed], ['ferry', '1']);
  await waitFor(({ floor, column }) => floor === 'ferry' && column < 7);
  assert.deepEqual(await player.close(), []);
});

test('a jump reaches the plank on a slow screen and on a fast one', async () => {
  const { player, hold, walkTo } = await start(DEVICES.desktop);
  await walkTo(6.5);
  for (const hertz of [20, 144]) {
    await hold(['KeyW'], 0.1, hertz);
    assertStands(await hold([], 0.7, hertz), 'plank', 6.5, 14);
    await hold(['KeyS'], 0.6, hertz);
  }
  assert.deepEqual(await player.close(), []);
});
