// Drags and turns the playground's shapes in Chromium, and reads its answers.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DEVICES, useSite } from './player.mjs';
import { sprites } from './screen.mjs';

const open = useSite();
const sprite = (player, name) => sprites(player.screen, name)[0];
const answer = (player) => player.page.locator('#result').textContent();
const dragOnto = (player, from, to) => player.drag(from, to.x - from.x, to.y - from.y);

async function openScene(name, device) {
  const player = await open('playground/', device);
  await player.page.getByRole('link', { name }).click();
  await player.page.locator('#scenes [aria-current]', { hasText: name }).waitFor();
  await player.frames(1);
  const { x, y, width, height } = await player.page.locator('canvas').boundingBox();
  const zoom = Math.min(width, height) / 680;
  /** From the scenes' coordinates to the page's. */
  const at = (across, down) => ({ x: x + width / 2 + across * zoom, y: y + height / 2 + down * zoom });
  return { player, at };
}

for (const [name, device] of Object.entries(DEVICES)) {
  test(`${name}: a contact comes and goes as a shape is dragged and turned`, async () => {
    const { player, at } = await openScene('Contacts', device);
    assert.match(await answer(player), /^other: ring\npoints: [1-9]/);
    await dragOnto(player, sprite(player, 'ship'), at(-100, 50));
    const gap = async () => Number((await answer(player)).match(/^other: circle\n.*\ndistance: (.*)/)[1]);
    // The wing's corner, at -187, 69, is 70.6 from the centre of a circle of radius 42.
    assert.ok(Math.abs((await gap()) - 28.6) < 1.5, await answer(player));

    await dragOnto(player, at(-100, 50 - 118), at(-200, 50));
    assert.ok(Math.abs(sprite(player, 'ship').angle + Math.PI / 2) < 0.03);
    await dragOnto(player, sprite(player, 'ship'), at(-140, 50));
    assert.match(await answer(player), /^other: circle\npoints: 2\nnormal: \(1, -?0(\.0\d)?\)/);
    assert.deepEqual(await player.close(), []);
  });
}

test('falling obstacles hit the ship, and the slider goes to 10,000 and shows the time', async () => {
  const { player, at } = await openScene('Hits', { ...DEVICES.desktop, realTime: true });
  const { page } = player;
  await dragOnto(player, sprite(player, 'ship'), at(-150, 0));
  assert.ok(Math.abs(sprite(player, 'ship').x - at(-150, 0).x) < 1);
  await page.getByRole('slider').press('End');
  while ((await page.locator('#obstacles').textContent()) !== '10,000') await player.frames(1);
  for (let i = 0; i < 200 && !/ms/.test(await page.locator('#time').textContent()); i++)
    await player.frames(3);
  assert.match(await page.locator('#time').textContent(), /\d\.\d\d ms$/);
  const hits = Number((await answer(player)).match(/^hits: (\d+)$/)[1]);
  // The ship covers about 4% of the board, and its box about 13%.
  assert.ok(hits > 200 && hits < 800, `${hits} hits`);
  assert.deepEqual(await player.close(), []);
});

test('a cast stops at a line with no thickness, and finds nothing on a short move', async () => {
  const { player, at } = await openScene('Casts', DEVICES.desktop);
  await dragOnto(player, sprite(player, 'ship'), at(10, 0));
  await dragOnto(player, at(290, -300), at(10, -330));
  // The nose, 70 ahead of the centre, meets the zigzag's lowest point.
  assert.match(await answer(player), /^collider: polyline\ntime: 0\.5[34]/);
  await dragOnto(player, at(10, -330), at(10, -150));
  assert.equal(await answer(player), 'null');
  assert.deepEqual(await player.close(), []);
});

test("some rays get away from the open board, and none from the ring's hole", async () => {
  const { player, at } = await openScene('Rays', DEVICES.desktop);
  assert.match(await answer(player), /hits: [12]\d\d$/);
  await dragOnto(player, at(-10, -70), sprite(player, 'ring'));
  assert.equal(await answer(player), 'rays: 360\nhits: 360');
  await player.page.getByRole('checkbox').check();
  await player.frames(1);
  assert.deepEqual(await player.close(), []);
});

test('a capsule dragged through a wall stops at it and slides along it', async () => {
  const { player, at } = await openScene('Sliding', DEVICES.desktop);
  await dragOnto(player, at(-190, 235), at(-190, 236));
  await dragOnto(player, at(-190, 236 - 52), at(-90, 236));
  for (const [from, to] of [[[-190, 236], [-120, 170]], [[-120, 170], [40, 170]]]) {
    await dragOnto(player, at(...from), at(...to));
  }
  await dragOnto(player, at(40, 170), at(300, 200));
  // The cup's left wall is at 100, and the capsule's radius is 20.
  assert.match(await answer(player), /^position: \(80(\.\d)?, 200(\.\d)?\)\ntouched: polygon \(-1, 0\)$/);
  assert.deepEqual(await player.close(), []);
});
