// Picture files, judged by what Chromium draws for them.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { launchBrowser } from '../support/browser.mjs';
import { areaOf, box, sorted } from './support/measure.mjs';
import { chunk, drawn, picture, toPng } from './support/pictures.mjs';
import { FLAG, flag } from './support/sheets.mjs';
import { corrupt, refuses, seeded, tools, workspace } from './support/tools.mjs';

const FIXTURES = new URL('fixtures/pictures/', import.meta.url);
const FILES = Object.fromEntries(
  readdirSync(FIXTURES)
    .filter((name) => /\.(webp|jpg)$/.test(name))
    .map((name) => [name, readFileSync(new URL(name, FIXTURES))]),
);
const PLAIN = toPng(drawn(...FLAG));
const [AFTER_HEADER, BEFORE_END] = [33, PLAIN.length - 12];
const withChunk = (at, extra) => Buffer.concat([PLAIN.subarray(0, at), extra, PLAIN.subarray(at)]);
const spoilt = (bytes) => Buffer.concat([bytes.subarray(0, -1), Buffer.from([bytes.at(-1) ^ 1])]);
const exif = (turn, isBigEndian) =>
  chunk(
    'eXIf',
    Buffer.from(
      isBigEndian
        ? `4d4d002a0000000800010112000300000001000${turn}000000000000`
        : `49492a0008000000010012010300010000000${turn}00000000000000`,
      'hex',
    ),
  );

test('each file has the outline of what a browser draws', async (t) => {
  const files = {
    ...FILES,
    'bad text': withChunk(AFTER_HEADER, spoilt(chunk('tEXt', 'Title\0flag'))),
    'bad text at the end': withChunk(BEFORE_END, spoilt(chunk('tEXt', 'Title\0flag'))),
    'no end': PLAIN.subarray(0, BEFORE_END),
    'half an end': PLAIN.subarray(0, BEFORE_END + 6),
    'junk after the end': Buffer.concat([PLAIN, Buffer.from('junk')]),
    'Exif too late': withChunk(BEFORE_END, exif(6)),
    'Exif damaged': withChunk(AFTER_HEADER, chunk('eXIf', 'MM\0*\xff\xff')),
  };
  for (let turn = 1; turn <= 8; turn++) files[`Exif ${turn}`] = withChunk(AFTER_HEADER, exif(turn, turn % 2));
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();
  const distinct = new Set();
  for (const [name, bytes] of Object.entries(files)) {
    const pixels = await page.evaluate(
      async (file) => {
        const image = Object.assign(new Image(), {
          src: URL.createObjectURL(new Blob([new Uint8Array(file)])),
        });
        await image.decode();
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
        context.drawImage(image, 0, 0);
        return {
          width: image.width,
          height: image.height,
          data: [...context.getImageData(0, 0, image.width, image.height).data],
        };
      },
      [...bytes],
    );
    const shape = tools.fromPicture(bytes, { onWarning() {} });
    assert.deepEqual(shape, tools.trace(pixels), name);
    distinct.add(JSON.stringify(shape));
  }
  // The flag eight ways, and its rectangle two.
  assert.equal(distinct.size, 10);
});

test('the command takes WebP and JPEG by their content', (t) => {
  const { shapes, stderr } = workspace(t, {
    'a.png': FILES['lossy.webp'],
    'b.jpg': FILES['turned.jpg'],
  }).trace('a.png', 'b.jpg');
  assert.deepEqual([shapes.a, sorted(shapes.b.points)], [flag, box(0, 0, 8, 9)]);
  assert.match(stderr, /warning: b.jpg: The picture has no transparency/);
});

test('a corrupted WebP or JPEG never traps', () => {
  for (const bytes of Object.values(FILES)) {
    for (let seed = 0; seed < 40; seed++) {
      try {
        tools.fromPicture(corrupt(bytes, seeded(seed), 1).subarray(0, seed % 4 ? Infinity : seed), {
          onWarning() {},
        });
      } catch (error) {
        assert.match(
          `${error.code} ${error.message}`,
          /^(INVALID_FILE|INVALID_SHAPE|LIMIT) (?!The input is damaged)/,
        );
      }
    }
  }
});

test('the limit counts pixels, so a long strip is traced', (t) => {
  const strip = picture(9600, 128, (x, y) => Math.hypot((x % 128) - 64, y - 64) < 40);
  assert.equal(
    Object.keys(workspace(t, { 'run.png': toPng(strip) }).trace('run.png', '--grid', '128').shapes).length,
    75,
  );
  for (const [width, height] of [
    [65535, 6],
    [6, 65535],
  ]) {
    const wedge = picture(width, height, (x, y) => x / width + y / height < 1);
    assert.ok(Math.abs(areaOf(tools.trace(wedge)) / (width * height) - 0.5) < 0.1);
    assert.equal(tools.trace(wedge, { maxPoints: 3, onWarning() {} }).points.length, 3);
  }
  refuses(() => tools.trace({ width: 65536, height: 1, data: [] }), 'LIMIT', /65535 on a side/);
  refuses(() => tools.trace({ width: 8193, height: 8192, data: [] }), 'LIMIT', /8192 × 8192 pixels in all/);
});
