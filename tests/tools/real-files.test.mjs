// Other people's sprites, atlas and Photoshop files, each checked against its pixels.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { launchBrowser } from '../support/browser.mjs';
import { dataPath, needsData, readDataJson } from '../support/data.mjs';
import { hitpoly } from '../support/library.mjs';
import { assertFollows, box, contains, distanceTo, maskOf, partsOf, sorted } from './support/measure.mjs';
import { mergedPicture } from './support/photoshop.mjs';
import { picture } from './support/pictures.mjs';
import { refuses, tools, workspace } from './support/tools.mjs';

const read = (...parts) => readFileSync(dataPath(...parts));
const fromPsd = (name) => tools.fromPsd(read('photoshop', `${name}.psd`), { onWarning() {} });

/** Away from the outline, where smoothing and strokes blur it, a pixel is solid just if it is inside. */
function assertCovers(shape, { width, height, data }, margin, label) {
  let solid = 0;
  for (let i = 0; i < width * height; i++) {
    const [x, y, isSolid] = [(i % width) + 0.5, Math.floor(i / width) + 0.5, data[4 * i + 3] >= 128];
    assert.ok(
      contains(shape, x, y) === isSolid || distanceTo(shape, x, y) <= margin,
      `${label} at ${x}, ${y}`,
    );
    solid += isSolid;
  }
  assert.ok(solid > 100, label);
}

test('every sprite is within the bound of its pixels', needsData, (t) => {
  const { shapes, stderr } = workspace(t).trace(dataPath('sprites'));
  const files = readdirSync(dataPath('sprites')).filter((name) => name.endsWith('.png'));
  const world = new hitpoly.World();
  for (const file of files) {
    const shape = shapes[file.slice(0, -4)];
    assertFollows(shape, maskOf(PNG.sync.read(read('sprites', file))), 1.5, file);
    world.add(shape);
  }
  assert.equal(world.size, Object.keys(shapes).length);
  assert.equal(shapes['knight-trap'].parts.length, 4);
  assert.equal(shapes.keyBlue.holes.length, 1);
  assert.deepEqual(stderr.match(/(?<=warning: .*)[\w-]+(?=\.png)/g), ['knight-shadow']);
});

test('every frame of the atlas is within the bound of its untrimmed pixels', needsData, (t) => {
  const { shapes } = workspace(t).trace(dataPath('atlas'));
  const { frames } = readDataJson('atlas', 'emoji.json');
  const sheet = PNG.sync.read(read('atlas', 'emoji.png'));
  assert.deepEqual(Object.keys(shapes), Object.keys(frames));
  for (const [name, { frame, spriteSourceSize: trim, sourceSize }] of Object.entries(frames)) {
    const sprite = picture(sourceSize.w, sourceSize.h, (x, y) => {
      const [u, v] = [x - trim.x, y - trim.y];
      return (
        u >= 0 &&
        u < frame.w &&
        v >= 0 &&
        v < frame.h &&
        sheet.data[4 * ((frame.y + v) * sheet.width + frame.x + u) + 3]
      );
    });
    assertFollows(shapes[name], maskOf(sprite), 1.5, name);
  }
});

test("shape layers and their operations match Photoshop's own picture", needsData, () => {
  for (const name of [
    'path-combine',
    'path-exclude',
    'path-intersect-all',
    'path-subtract-second',
    'shape-layer',
  ]) {
    const [shape, ...others] = Object.values(fromPsd(name));
    assert.equal(others.length, 0);
    assertCovers(shape, mergedPicture(read('photoshop', `${name}.psd`)), 1, name);
  }
});

test('a saved path has its Unicode name, and a work path comes with the layers', needsData, () => {
  assert.deepEqual(Object.keys(fromPsd('unicode_pathname')), ['ユニコード']);
  const shapes = fromPsd('vector-mask2');
  assert.deepEqual(sorted(shapes['Work Path'].points), box(2, 2, 6, 6));
  // The layer is the one patch of pure blue in the picture's top-left quarter.
  const { data } = mergedPicture(read('photoshop', 'vector-mask2.psd'));
  for (let i = 0; i < 100; i++) {
    const [x, y] = [i % 10, Math.floor(i / 10)];
    assert.equal(contains(shapes['Rectangle 1'], x + 0.5, y + 0.5), data[4 * (32 * y + x)] === 0);
  }
  // It is the sign ®.
  assert.deepEqual(
    partsOf(shapes['Shape 2']).map((part) => part.holes.length),
    [1, 1],
  );
});

test('real Photoshop files that are cut short are refused', needsData, () => {
  for (const name of readdirSync(dataPath('photoshop')).filter((file) => file.endsWith('.psd'))) {
    const file = read('photoshop', name);
    for (let end = file.length - 1; end > 0; end -= 499) {
      refuses(() => tools.fromPsd(file.subarray(0, end)), 'INVALID_FILE', /cut short|not a Photoshop/);
    }
  }
});

test("Photoshop's SVG files match what Chromium fills", needsData, async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const { shapes, stderr } = workspace(t).trace(
    dataPath('photoshop/drop-shadow.svg'),
    dataPath('photoshop/group-path-2.svg'),
  );
  assert.deepEqual(stderr.match(/[\w-]+(?=\.svg: .*outside its viewBox)/g), ['group-path-2']);
  for (const [name, left, top] of [
    ['drop-shadow', 0, 0],
    ['group-path-2', 1100, 720],
  ]) {
    await page.setContent(read('photoshop', `${name}.svg`).toString());
    const spots = Array.from({ length: 80 * 80 }, (_, i) => [
      left + 6 * (i % 80),
      top + 6 * Math.floor(i / 80),
    ]);
    const filled = await page.evaluate(
      (all) => all.map(([x, y]) => document.querySelector('path').isPointInFill(new DOMPoint(x, y))),
      spots,
    );
    assert.ok(filled.filter(Boolean).length > 400);
    spots.forEach(([x, y], i) => {
      assert.ok(
        contains(shapes[name], x, y) === filled[i] || distanceTo(shapes[name], x, y) <= 0.25,
        `${name} at ${x}, ${y}`,
      );
    });
  }
});
