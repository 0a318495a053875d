// The library itself in Chromium: the same bits as elsewhere, and outlines that lie on their sprites.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { root } from '../../../scripts/lib/run.mjs';
import { playAndReplay } from '../../glue/replay.mjs';
import { playScene, SCENE_HASH } from '../../glue/scene.mjs';
import { openPage, serve } from '../../support/browser.mjs';
import { hitpoly } from '../../support/library.mjs';
import { browser } from '../tabs.mjs';

const server = await serve(join(root, 'dist'));
after(() => server.close());
const { page } = await openPage(browser, `${server.url}hitpoly.mjs`);
const library = await page.evaluateHandle(async (url) => {
  const hitpoly = await import(url);
  await hitpoly.init();
  return { ...hitpoly };
}, `${server.url}hitpoly.mjs`);

test('the scripted scene has the hash that it has natively', async () => {
  assert.equal(await library.evaluate(playScene), SCENE_HASH);
});

test('a game that is rolled back and replayed has the hashes that it has in Node', async () => {
  for (const continuous of [false, true]) {
    assert.deepEqual(await library.evaluate(playAndReplay, continuous), playAndReplay(hitpoly, continuous));
  }
});

/** Draws a sprite as a game would, and counts the pixels where its edge and the drawn outline part. */
function compareOutline({ World }, pose) {
  const context = (size) => new OffscreenCanvas(size, size).getContext('2d');
  const [art, sprite, overlay] = [context(120), context(500), context(500)];
  art.fill(new Path2D('M0 0H20V50H50V0H70V70H0Z M5 55V65H30V55Z'));
  art.fill(new Path2D('M100 20m-15 0a15 15 0 1 0 30 0a15 15 0 1 0 -30 0'));
  Object.assign(art, { lineCap: 'round', lineWidth: 20 }).stroke(new Path2D('M20 95L100 105'));
  const parts = [
    {
      type: 'polygon',
      points: [0, 0, 20, 0, 20, 50, 50, 50, 50, 0, 70, 0, 70, 70, 0, 70],
      holes: [[5, 55, 5, 65, 30, 65, 30, 55]],
    },
    { type: 'circle', x: 100, y: 20, radius: 15 },
    { type: 'capsule', points: [20, 95, 100, 105], radius: 10 },
  ];
  sprite.translate(pose.x, pose.y);
  sprite.rotate(pose.rotation);
  sprite.scale(pose.scaleX, pose.scaleY);
  sprite.drawImage(art.canvas, -pose.pivotX, -pose.pivotY);
  const world = new World();
  world.add({ type: 'compound', parts }, pose);
  world.draw(overlay);

  const [drawn, lines] = [sprite, overlay].map((ctx) => ctx.getImageData(0, 0, 500, 500).data);
  const isSolid = (pixel) => drawn[4 * pixel + 3] >= 128;
  const isEdge = (pixel) => isSolid(pixel) !== isSolid(pixel + 1) || isSolid(pixel) !== isSolid(pixel + 500);
  // Outlines are green, and the box is grey.
  const isOutline = (pixel) => lines[4 * pixel + 3] > 60 && lines[4 * pixel + 1] > lines[4 * pixel] + 60;
  const around = Array.from({ length: 25 }, (_, i) => (Math.floor(i / 5) - 2) * 500 + (i % 5) - 2);
  const pixels = Array.from({ length: 500 * 490 }, (_, i) => i + 2500);
  const strays = (one, other) =>
    pixels.filter((at) => one(at) && !around.some((by) => other(at + by))).length;
  return {
    edges: pixels.filter(isEdge).length,
    bare: strays(isEdge, isOutline),
    adrift: strays(isOutline, isEdge),
  };
}

test('a sprite drawn with translate, rotate and scale lies under its outline from draw', async () => {
  const poses = [[0, 1, 1], [0.7, -1.5, 1.5], [-2, 1.8, -0.9]];
  for (const [rotation, scaleX, scaleY] of poses) {
    const pose = { x: 250, y: 240, rotation, scaleX, scaleY, pivotX: 40, pivotY: 70 };
    const { edges, ...strays } = await library.evaluate(compareOutline, pose);
    assert.ok(edges > 500);
    assert.deepEqual(strays, { bare: 0, adrift: 0 }, JSON.stringify(pose));
  }
});
