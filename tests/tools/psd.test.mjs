import assert from 'node:assert/strict';
import { test } from 'node:test';
import { areaOf, box, outlineSamples, sorted } from './support/measure.mjs';
import {
  EXCLUDE,
  INTERSECT,
  SAME_COMPONENT,
  SUBTRACT,
  UNION,
  psd,
  rectangle,
  subpath,
} from './support/photoshop.mjs';
import { corrupt, refuses, seeded, tools } from './support/tools.mjs';

const fromPsd = (bytes, options) => tools.fromPsd(bytes, { onWarning() {}, ...options });
const layerOf = (subpaths, flags) => fromPsd(psd({ layers: [{ name: 'a', subpaths, flags }] })).a;
const BASE = rectangle(UNION, 0, 0, 20, 20);

const SAMPLE = {
  resources: [
    [1025, '', rectangle(UNION, 1, 2, 3, 4)],
    [2000, 'hit', rectangle(UNION, -8, 6, 80, 8)],
  ],
  layers: [{ name: '主角', subpaths: [BASE] }],
};

test('the work path, saved paths and layers are found in PSD and PSB, at 8 and 16 bits', () => {
  for (const form of [{}, { large: true }, { deep: true }, { large: true, deep: true }]) {
    const shapes = Object.entries(fromPsd(psd({ ...SAMPLE, ...form })));
    assert.deepEqual(
      shapes.map(([name, { size, points }]) => [name, size, sorted(points)]),
      [
        ['Work Path', [64, 64], box(1, 2, 3, 4)],
        ['hit', [64, 64], box(-8, 6, 80, 8)],
        ['主角', [64, 64], box(0, 0, 20, 20)],
      ],
    );
  }
});

test('operations apply in order', () => {
  const second = (operation) => areaOf(layerOf([BASE, rectangle(operation, 10, 10, 20, 30)]));
  assert.deepEqual([UNION, SUBTRACT, INTERSECT, EXCLUDE].map(second), [900, 300, 100, 800]);
  assert.equal(areaOf(layerOf([BASE, rectangle(SUBTRACT, 5, 5, 10, 10), rectangle(UNION, 8, 8, 2, 2)])), 304);
  const frame = [rectangle(SUBTRACT, 2, 2, 16, 16), rectangle(SAME_COMPONENT, 5, 5, 10, 10)];
  assert.equal(areaOf(layerOf([BASE, ...frame])), 400 - 256 + 100);
});

test('subtracting first, or inverting the mask, starts from the whole page', () => {
  assert.equal(areaOf(layerOf([rectangle(SUBTRACT, 8, 8, 10, 10)])), 64 * 64 - 100);
  assert.equal(areaOf(layerOf([BASE], 1)), 64 * 64 - 400);
});

test('curves keep within the tolerance, and an open path is closed straight', () => {
  const k = 30 * 0.5523;
  const knots = [
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
  ].map(([x, y]) => [-k, 0, k].map((h) => [32 + 30 * x - h * y, 32 + 30 * y + h * x]));
  const file = psd({ resources: [[2000, 'a', subpath(UNION, knots)]] });
  for (const tolerance of [undefined, 0.05]) {
    const strays = outlineSamples(fromPsd(file, { tolerance }).a).map(([x, y]) =>
      Math.abs(Math.hypot(x - 32, y - 32) - 30),
    );
    assert.ok(Math.max(...strays) <= (tolerance ?? 0.25));
  }
  assert.ok(
    Math.abs(areaOf(layerOf([subpath(UNION, knots, { open: true })])) - (0.75 * Math.PI + 0.5) * 900) < 25,
  );
});

test('no layer is lost to its name', () => {
  const names = ['Shape', 'Shape', 'Shape (2)', '__proto__', ''];
  const warnings = [];
  const layers = [...names.map((name) => ({ name, subpaths: [BASE] })), { name: 'blank', subpaths: [] }];
  const shapes = fromPsd(psd({ layers }), { onWarning: (message) => warnings.push(message) });
  assert.deepEqual(Object.keys(shapes), ['Shape', 'Shape (3)', 'Shape (2)', '__proto__', 'Path']);
  assert.match(warnings.join(), /"Shape \(3\)".*"blank" encloses nothing/);
});

test('a file with no path, or no Photoshop file, is refused', () => {
  refuses(() => fromPsd(psd({})), 'INVALID_SHAPE', /no path or shape layer/);
  refuses(() => fromPsd(Buffer.from('hello')), 'INVALID_FILE', /not a Photoshop file/);
  refuses(() => fromPsd('hero.psd'), 'INVALID_ARGUMENT', /bytes is the string/);
});

test('a huge size in the header, or a huge file, is a limit', () => {
  const file = psd(SAMPLE);
  file.writeUInt32BE(0xffffffff, 14);
  refuses(() => fromPsd(file), 'LIMIT', /64 × 4294967295/);
  refuses(() => fromPsd(new ArrayBuffer(2 ** 28 + 1)), 'LIMIT', /256 MB/);
});

test('cut-short and corrupted files are refused, or give valid shapes', () => {
  const file = psd(SAMPLE);
  for (let end = 0; end < file.length; end++) {
    refuses(() => fromPsd(file.subarray(0, end)), 'INVALID_FILE', /Photoshop/);
  }
  let refused = 0;
  for (let seed = 0; seed < 2000; seed++) {
    try {
      fromPsd(corrupt(file, seeded(seed), 3, file.length - 64 * 64));
    } catch (error) {
      assert.match(
        `${error.code} ${error.message}`,
        /^INVALID_FILE .*Photoshop|^INVALID_SHAPE .*no path|^LIMIT/,
      );
      refused++;
    }
  }
  assert.ok(refused > 200);
});
