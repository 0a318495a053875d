import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hitpoly } from '../support/library.mjs';
import {
  areaOf,
  assertFollows,
  box,
  contains,
  maskOf,
  partsOf,
  pointCount,
  sorted,
} from './support/measure.mjs';
import { block, disc, drawn, picture } from './support/pictures.mjs';
import { refuses, seeded, tools } from './support/tools.mjs';

const { trace } = tools;
const onWarning = () => {};

function assertAccepted(shape) {
  const world = new hitpoly.World();
  world.add(shape);
  assert.equal(world.size, 1);
  world.free();
}

/** Noise of any density, in grains of 1 to 3 pixels, or blobs with a ragged edge. */
function randomPicture(random) {
  const [width, height] = [random(), random()].map((share) => 1 + Math.floor(share * 28));
  const [density, grain, raggedness] = [random(), 1 + Math.floor(random() * 3), random() * 2];
  const noise = Array.from({ length: 32 * 32 }, random);
  const [a, b, c] = [random(), random(), random() * 6];
  return random() < 0.6
    ? picture(width, height, (x, y) => noise[Math.floor(y / grain) * 32 + Math.floor(x / grain)] < density)
    : picture(
        width,
        height,
        (x, y) => Math.sin(a * x + c) + Math.sin(b * y) > raggedness * (noise[y * 32 + x] - 0.5),
      );
}

test('a 15 × 7 block gives its four corners, wherever it is', () => {
  for (let y = 0; y <= 32 - 7; y++) {
    for (let x = 0; x <= 32 - 15; x++) {
      const { points, ...rest } = trace(block(32, 32, [x, y, 15, 7]));
      assert.deepEqual(sorted(points), box(x, y, 15, 7));
      assert.deepEqual(rest, { type: 'polygon', size: [32, 32] });
    }
  }
});

test('a solid picture gives its rectangle, however thin it is and whatever the tolerance', () => {
  for (const [width, height] of [
    [1, 18],
    [18, 1],
    [2, 2],
    [1, 4],
    [3, 200],
    [8192, 1],
    [1, 8192],
  ]) {
    for (const tolerance of [0, 1, 50]) {
      assert.deepEqual(
        sorted(
          trace(
            picture(width, height, () => true),
            { tolerance },
          ).points,
        ),
        box(0, 0, width, height),
      );
    }
  }
});

test('a picture with nothing solid says why', () => {
  refuses(() => trace(picture(8, 8, () => 0)), 'INVALID_SHAPE', /empty: every pixel is transparent/);
  refuses(
    () =>
      trace(
        picture(8, 8, () => 90),
        { threshold: 128 },
      ),
    'INVALID_SHAPE',
    /highest alpha is 90.*Lower the threshold/,
  );
  refuses(() => trace(drawn('#..', '..#')), 'INVALID_SHAPE', /only specks under 4 px²/);
});

test('a faint picture is traced at half its highest alpha, and dropping most pixels gets a warning', () => {
  const traced = (alphaAt) => {
    const warnings = [];
    const shape = tools.trace(picture(20, 4, alphaAt), { onWarning: (message) => warnings.push(message) });
    return [sorted(shape.points), warnings.join()];
  };
  const [shadow, lowered] = traced((x) => (x < 5 ? 90 : x < 8 ? 45 : 44));
  assert.deepEqual(shadow, box(0, 0, 8, 4));
  assert.match(lowered, /threshold of 45, half its highest alpha of 90/);
  assert.deepEqual(traced((x, y) => (x + y === 0 ? 130 : 70))[0], box(0, 0, 20, 4));
  const [core, dropped] = traced((x) => (x < 5 ? 255 : 100));
  assert.deepEqual(core, box(0, 0, 5, 4));
  assert.match(dropped, /threshold of 128 drops 75% of the visible pixels/);
  assert.equal(traced((x) => (x < 5 ? 255 : 9))[1], '');
});

test('a solid picture of one pixel is not a speck', () => {
  assert.deepEqual(sorted(trace(picture(1, 1, () => true)).points), box(0, 0, 1, 1));
});

test('alpha at the threshold is solid', () => {
  const ramp = picture(256, 4, (x) => x);
  assert.deepEqual(sorted(trace(ramp).points), box(128, 0, 128, 4));
  assert.deepEqual(sorted(trace(ramp, { threshold: 1 }).points), box(1, 0, 255, 4));
  assert.deepEqual(sorted(trace(ramp, { threshold: 255 }).points), box(255, 0, 1, 4));
});

test('an island in a hole is a part of its own, and goes when holes are filled', () => {
  const target = picture(20, 20, (x, y) => Math.floor(Math.min(x, y, 19 - x, 19 - y) / 2) % 2 === 0);
  const shape = trace(target);
  assert.equal(shape.type, 'compound');
  assert.deepEqual(
    shape.parts.map((part) => [part.points, ...(part.holes ?? [])].map(sorted)),
    [[box(0, 0, 20, 20), box(2, 2, 16, 16)], [box(4, 4, 12, 12), box(6, 6, 8, 8)], [box(8, 8, 4, 4)]],
  );
  assert.deepEqual(sorted(trace(target, { holes: false }).points), box(0, 0, 20, 20));
  const world = new hitpoly.World();
  world.add(shape);
  assert.deepEqual(
    [1, 3, 5, 7, 9].map((at) => world.queryPoint(at, 10).length),
    [1, 0, 1, 0, 1],
  );
});

test('specks and pinholes under minArea go, and those of just that area stay', () => {
  const art = drawn('#########..##', '#.###..##..##', '#####..##....', '#########..#.');
  const counts = (minArea) => partsOf(trace(art, { minArea })).map((part) => part.holes?.length ?? 0);
  assert.deepEqual([counts(0), counts(4), counts(4.5)], [[2, 0, 0], [1, 0], [0]]);
});

test('a diagonal line of single pixels is one part that keeps its body', () => {
  for (const isOn of [(x, y) => x === y, (x, y) => x + y === 39, (x, y) => y === x >> 1]) {
    const shape = trace(picture(40, 40, isOn));
    assert.equal(shape.type, 'polygon');
    assert.ok(shape.points.length <= 8 && areaOf(shape) >= 29, JSON.stringify(shape));
  }
});

test('tolerance 0 follows the pixels exactly', () => {
  const shape = trace(drawn('#..', '##.', '###'), { tolerance: 0 });
  assert.deepEqual(
    sorted(shape.points),
    sorted([
      [0, 0],
      [1, 0],
      [1, 1],
      [2, 1],
      [2, 2],
      [3, 2],
      [3, 3],
      [0, 3],
    ]),
  );
});

test('a slope of any angle is one edge', () => {
  for (let rise = 20; rise <= 200; rise += 9) {
    const { points } = trace(picture(200, 200, (x, y) => (y + 0.5) * 200 < (x + 0.5) * rise));
    assert.ok(points.length <= 6, `${points.length} points for a rise of ${rise}`);
  }
});

test('random bitmaps give valid shapes within the bound', () => {
  let traced = 0;
  for (let seed = 0; seed < 500; seed++) {
    const random = seeded(seed);
    const image = randomPicture(random);
    const options = {
      tolerance: [0, 0.3, 0.5, 1, 1, 2, 6][seed % 7],
      minArea: [0, 4, 9][seed % 3],
      holes: seed % 5 > 0,
    };
    const mask = maskOf(image, options);
    if (mask.isEmpty) {
      refuses(() => trace(image, options), 'INVALID_SHAPE', /empty|specks/);
      continue;
    }
    const shape = trace(image, options);
    assertAccepted(shape);
    assertFollows(shape, mask, options.tolerance + 0.5, `seed ${seed}`);
    traced++;
  }
  assert.ok(traced > 400);
});

test('random bitmaps keep to any cap on points, and stay valid', () => {
  for (let seed = 0; seed < 500; seed++) {
    const image = randomPicture(seeded(seed));
    if (maskOf(image).isEmpty) continue;
    const maxPoints = 3 + (seed % 30);
    const shape = trace(image, { maxPoints, onWarning });
    assert.ok(pointCount(shape) <= maxPoints, `seed ${seed}`);
    assertAccepted(shape);
  }
});

test('a cap that is not reached changes nothing, and a tight one keeps the main body', () => {
  assert.deepEqual(trace(disc(64), { maxPoints: 500 }), trace(disc(64)));
  const art = picture(
    90,
    60,
    (x, y) => (x < 60 && !(x > 28 && x < 33 && y > 28 && y < 33)) || (x > 84 && y < 4),
  );
  const warnings = [];
  const shape = trace(art, { maxPoints: 4, onWarning: (message) => warnings.push(message) });
  assert.deepEqual(sorted(shape.points), box(0, 0, 60, 60));
  assert.match(warnings.join(), /left out 2 of the 3 islands and holes/);
});

test('more points than a shape holds is a limit, which a cap gets round', () => {
  const dots = picture(510, 510, (x, y) => x % 3 < 2 && y % 3 < 2);
  refuses(() => trace(dots), 'LIMIT', /115600 points/);
  assertAccepted(trace(dots, { maxPoints: 100_000, onWarning }));
});

test('the largest picture is traced from corner to corner', () => {
  const data = new Uint8Array(8192 * 8192 * 4);
  for (let y = 0; y < 8192; y++) data.fill(255, y * 8192 * 4, (y * 8192 + y + 1) * 4);
  const shape = trace({ width: 8192, height: 8192, data });
  assert.ok(shape.points.length <= 5 && contains(shape, 4000, 4002) && !contains(shape, 4002, 4000));
});

test('mistaken arguments are named', () => {
  const image = disc(8);
  refuses(() => trace({ width: 1e5, height: 1e5, data: new Uint8Array(4) }), 'LIMIT', /8192 × 8192/);
  for (const [args, message] of [
    [['hero.png'], /image is the string "hero.png"/],
    [[null], /image is null/],
    [[{ ...image, width: 0 }], /image.width is 0/],
    [[{ ...image, height: 8.5 }], /image.height is 8.5/],
    [[{ ...image, height: 9 }], /image.data.length is 256: pass 288 bytes/],
    [[{ ...image, data: new Float32Array(64) }], /image.data/],
    [[image, 2], /options/],
    [[image, { tolerence: 2 }], /no option "tolerence"/],
    [[image, { tolerance: NaN }], /tolerance is NaN/],
    [[image, { tolerance: '2' }], /tolerance is the string/],
    [[image, { threshold: 0.5 }], /threshold is 0.5: pass a whole number from 1 to 255/],
    [[image, { maxPoints: 2 }], /maxPoints is 2/],
    [[image, { minArea: -1 }], /minArea is -1/],
    [[image, { holes: 0 }], /holes is 0/],
    [[image, { onWarning: true }], /onWarning/],
  ]) {
    refuses(() => trace(...args), 'INVALID_ARGUMENT', message);
  }
  assert.deepEqual(trace({ ...image, data: [...image.data] }, { maxPoints: Infinity }), trace(image));
});
