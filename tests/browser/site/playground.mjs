// Drags and turns the playground's shapes in Chromium, and reads its answers.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { DEVICES, open } from '../player.mjs';
import { answer, chooseTab, dragOnto, openScene, sprite } from '../playground-driver.mjs';

for (const [name, device] of Object.entries(DEVICES)) {
  test(`${name}: a contact comes and goes as a shape is dragged and turned`, async () => {
    const { player, at } = await openScene('contacts', device);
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

test('with two overlaps, the way out frees the shape from both', async () => {
  const { player, at } = await openScene('contacts', DEVICES.desktop);
  await dragOnto(player, sprite(player, 'ship'), at(170, 135));
  const text = await answer(player);
  assert.equal(text.match(/^other: /gm).length, 2);
  const [dx, dy] = text.match(/^way out: \((.*), (.*)\)$/m).slice(1).map(Number);
  const along = (share) => at(170 + dx * share, 135 + dy * share);
  await dragOnto(player, at(170, 135), along(0.95));
  assert.match(await answer(player), /^depth: /m);
  await dragOnto(player, along(0.95), along(1.01));
  assert.match(await answer(player), /^contact: none$/m);
  assert.deepEqual(await player.close(), []);
});

test('the debug view paints a hit red', async () => {
  const { player } = await openScene('contacts', DEVICES.desktop);
  await player.page.getByRole('checkbox').check();
  const colours = await player.page.evaluate(() => {
    const context = document.querySelector('canvas').getContext('2d');
    const used = [];
    context.stroke = () => used.push(context.strokeStyle);
    window.runFrames(1, 60);
    return used;
  });
  // The ship and the ring, and the six shapes that nothing hits.
  const count = (colour) => colours.filter((used) => used === colour).length;
  assert.deepEqual([count('#ff3b30'), count('#34c759')], [2, 6]);
  assert.deepEqual(await player.close(), []);
});

test('the keys work before the board is clicked, and after a click on a control', async () => {
  const { player } = await openScene('hits', DEVICES.desktop);
  for (const control of [undefined, 'checkbox', 'slider']) {
    if (control) await player.page.getByRole(control).click();
    const before = sprite(player, 'ship');
    for (const key of ['ArrowRight', 'e']) await player.page.keyboard.press(key);
    await player.frames(1);
    const after = sprite(player, 'ship');
    assert.ok(after.x > before.x && after.angle > before.angle, control);
  }
  assert.deepEqual(await player.close(), []);
});

test('a palm neither stops a drag nor starts one, and a button on the board turns the shape', async () => {
  const { player, at } = await openScene('contacts', DEVICES.phone);
  const { fingers } = player;
  const place = (...point) => Object.values(at(...point));
  await fingers.down(place(112, 30));
  await fingers.move(place(50, 0));
  await fingers.down(place(-210, -180), 1);
  await fingers.move(place(-208, -178), 1);
  await fingers.move(place(0, -50));
  await fingers.up();
  await player.wait(0.3);
  await fingers.down(place(0, -50));
  await fingers.move(place(-60, 20));
  await fingers.cancel();
  await player.frames(1);
  const { x, y } = sprite(player, 'ship');
  assert.ok(Math.hypot(x - at(-60, 20).x, y - at(-60, 20).y) < 1);

  const button = await player.page.locator('[data-key=KeyE]').boundingBox();
  await fingers.down([button.x + 20, button.y + 20]);
  await player.wait(0.5);
  await fingers.up();
  await player.wait(0.5);
  assert.ok(Math.abs(sprite(player, 'ship').angle - 1.2) < 0.01);
  assert.deepEqual(await player.close(), []);
});

test('a turn of the phone leaves the lamp and the shapes within reach', async () => {
  const landscape = { ...DEVICES.phone, viewport: { width: 890, height: 360 } };
  const { player, at } = await openScene('rays', landscape);
  await dragOnto(player, at(-10, -70), at(510, -300));
  await dragOnto(player, sprite(player, 'ship'), at(-500, 140));
  await player.turn();
  assert.ok(sprite(player, 'ship').x > 0);
  const board = await player.page.locator('canvas').boundingBox();
  const lamp = { x: board.width - 20, y: board.y + board.height / 2 - (300 * board.width) / 680 };
  await dragOnto(player, lamp, sprite(player, 'ring'));
  assert.equal(await answer(player), 'rays: 360\nhits: 360');
  assert.deepEqual(await player.close(), []);
});

for (const locale of ['en-GB', 'zh-CN']) {
  test(`at 375 × 553, either way up, every tab and read-out is in sight (${locale})`, async () => {
    const small = { ...DEVICES.phone, viewport: { width: 375, height: 553 }, locale };
    const player = await open('playground/', small);
    const cutOff = (nodes) => nodes.filter((node) => {
      const { top, right, bottom } = node.getBoundingClientRect();
      return top < 0 || right > innerWidth || bottom > innerHeight;
    }).map((node) => node.textContent);
    for (let turns = 0; turns < 2; turns++) {
      for (const tab of await player.page.locator('#scenes a').all()) {
        await chooseTab(player, tab);
        if ((await tab.getAttribute('href')) === '#contacts') {
          const [ship, ring] = ['ship', 'ring'].map((name) => sprite(player, name));
          await player.drag(ship, (ring.x - ship.x) * 0.47, (ring.x - ship.x) * 0.85);
          assert.equal(await player.page.locator('#result div').count(), 3);
        }
        const wanted = '#scenes a, #result span, output, [type=range]';
        assert.deepEqual(await player.page.$$eval(wanted, cutOff), []);
        if (locale === 'zh-CN') assert.doesNotMatch(await answer(player), /[a-z]/);
      }
      await player.turn();
    }
    assert.deepEqual(await player.close(), []);
  });
}

test('falling obstacles hit the ship, and the slider goes to 10,000 and shows the time', async () => {
  const { player, at } = await openScene('hits', { ...DEVICES.desktop, realTime: true });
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
  const { player, at } = await openScene('casts', DEVICES.desktop);
  await dragOnto(player, sprite(player, 'ship'), at(10, 0));
  await dragOnto(player, at(290, -300), at(10, -330));
  // The nose, 70 ahead of the centre, meets the zigzag's lowest point.
  assert.match(await answer(player), /^collider: polyline\ntime: 0\.5[34]/);
  await dragOnto(player, at(10, -330), at(10, -150));
  assert.equal(await answer(player), 'Nothing is in the way.');
  assert.deepEqual(await player.close(), []);
});

test("some rays get away from the open board, and none from the ring's hole", async () => {
  const { player, at } = await openScene('rays', DEVICES.desktop);
  assert.match(await answer(player), /hits: [12]\d\d$/);
  await dragOnto(player, at(-10, -70), sprite(player, 'ring'));
  assert.equal(await answer(player), 'rays: 360\nhits: 360');
  await player.page.getByRole('checkbox').check();
  await player.frames(1);
  assert.deepEqual(await player.close(), []);
});

test('a capsule dragged through a wall stops at it and slides along it', async () => {
  const { player, at } = await openScene('sliding', DEVICES.desktop);
  await dragOnto(player, at(-190, 235), at(-190, 236));
  await dragOnto(player, at(-190, 236 - 52), at(-90, 236));
  for (const [from, to] of [[[-190, 236], [-120, 170]], [[-120, 170], [40, 170]]]) {
    await dragOnto(player, at(...from), at(...to));
  }
  await dragOnto(player, at(40, 170), at(300, 200));
  // The cup's left wall is at 100, and the capsule's radius is 20.
  assert.match(await answer(player), /^position: \(80(\.\d)?, 200(\.\d)?\)\ntouched: polygon \(-1, 0\)$/);
  await player.page.mouse.click(at(-255, 50).x, at(-255, 50).y);
  await player.frames(1);
  assert.equal(await answer(player), 'position: (-255, 50)');
  assert.deepEqual(await player.close(), []);
});

/** Plays some frames, and gives the circles that the last one filled, as `{ x, y, radius, colour }`. */
const circlesDrawn = (player, frames) =>
  player.page.evaluate((count) => {
    const context = document.querySelector('canvas').getContext('2d');
    let [circles, circle] = [[], undefined];
    context.clearRect = () => (circles = []);
    context.arc = (x, y, radius) => (circle = { x, y, radius });
    context.fill = (path) => path ?? circles.push({ ...circle, colour: context.fillStyle });
    window.runFrames(count, 60);
    return circles;
  }, frames);

test('a crowd gathers at the bait, and stays apart and out of the ship', async () => {
  const { player, at } = await openScene('crowd', DEVICES.desktop);
  await player.page.getByRole('slider').fill('100');
  await dragOnto(player, at(0, 0), at(-150, 110));
  const crowd = (await circlesDrawn(player, 420)).slice(0, 100);
  assert.equal(await player.page.textContent('#members'), '100');
  const distances = crowd.map(({ x, y }) => Math.hypot(x + 150, y - 110)).sort((a, b) => a - b);
  assert.ok(distances[0] > 25 && distances[60] < 250, `${distances[0]}, ${distances[60]}`);
  const overlap = (a, b) => a.radius + b.radius - Math.hypot(a.x - b.x, a.y - b.y);
  const deepest = Math.max(...crowd.flatMap((a, i) => crowd.slice(0, i).map((b) => overlap(a, b))));
  assert.ok(deepest > 0 && deepest < 6, `${deepest} px deep`);
  assert.deepEqual(await player.close(), []);
});

test('the aiming line is mirrored at the walls, and the ball keeps to it', async () => {
  const { player, at } = await openScene('bounce', DEVICES.phone);
  assert.match(await answer(player), /^collider: crystal\nbounces: [1-9]/);
  await dragOnto(player, at(-20, 120), at(-20, 150));
  await dragOnto(player, at(60, -40), at(200, 150));
  // 342 px to the right wall, 644 to the left one, and the last 514 to the right again.
  assert.equal(await answer(player), 'collider: wall\nbounces: 2\ndirection: (1, 0)');
  await player.wait(2);
  const places = [];
  for (let i = 0; i < 20; i++) {
    places.push((await circlesDrawn(player, 6)).find(({ colour }) => colour === '#8ff3ff'));
  }
  const xs = places.map(({ x }) => x);
  assert.ok(places.every(({ x, y }) => Math.abs(y - 150) < 1 && Math.abs(x) <= 322));
  assert.ok(Math.min(...xs) < -240 && Math.max(...xs) > 240, xs.join());
  assert.deepEqual(await player.close(), []);
});

test('a swept sword strikes every target at any speed, and an unswept one misses most', async () => {
  const { player } = await openScene('sword', DEVICES.phone);
  const swing = async () => (await player.wait(1.2), answer(player));
  assert.equal(await swing(), 'hits: 240 / 240\nmissed: 0');
  await player.page.getByRole('slider').fill('120');
  assert.equal(await swing(), 'hits: 240 / 240\nmissed: 0');
  await player.page.getByRole('checkbox', { name: 'Sweep the turn' }).uncheck();
  assert.match(await swing(), /^hits: [1-3]\d \/ 240\nmissed: 2\d\d$/);
  assert.deepEqual(await player.close(), []);
});
