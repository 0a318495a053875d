// PNG files, sprite sheets and atlases, through the command.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { box, sorted } from './support/measure.mjs';
import { block, drawn, picture, rawPng, toPng } from './support/pictures.mjs';
import { flag, isFlag } from './support/sheets.mjs';
import { corrupt, seeded, workspace } from './support/tools.mjs';

test('PNG of every colour type and depth, interlaced too, gives the same outline', (t) => {
  const files = {};
  const depths = { 0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16] };
  for (const type of [0, 2, 3, 4, 6]) {
    for (const depth of depths[type]) {
      const half = 2 ** (depth - 1);
      const form = {
        0: { on: [0], off: [1], transparency: [0, 1] },
        2: { on: [1, 2, 4], off: [1, 2, 3], transparency: [0, 1, 0, 2, 0, 3] },
        3: { on: [1], off: [0], palette: [9, 9, 9, 9, 9, 9], transparency: [127] },
        4: { on: [0, half], off: [half, half - 1] },
        6: { on: [0, 0, 0, half], off: [half, half, half, half - 1] },
      }[type];
      const samplesAt = (x, y) => (isFlag(x, y) ? form.on : form.off);
      for (const interlaced of [false, true]) {
        files[`${type}-${depth}-${interlaced}.png`] = rawPng({
          width: 9,
          height: 8,
          type,
          depth,
          interlaced,
          samplesAt,
          ...form,
        });
      }
    }
  }
  assert.deepEqual(Object.values(workspace(t, files).trace('.').shapes), Array(30).fill(flag));
});

test('a picture with no alpha channel gives its rectangle, with a warning', (t) => {
  const file = rawPng({ width: 5, height: 3, type: 2, depth: 8, samplesAt: (x) => [x, 0, 0] });
  const { shapes, stderr } = workspace(t, { 'wall.png': file }).trace('wall.png');
  assert.deepEqual(sorted(shapes.wall.points), box(0, 0, 5, 3));
  assert.match(stderr, /warning: wall.png: .*no alpha channel/);
});

test('every PNG that is cut short or corrupted before its end chunk is refused', (t) => {
  const samplesAt = (x, y) => [Number(isFlag(x, y))];
  const file = rawPng({
    width: 9,
    height: 8,
    type: 3,
    depth: 8,
    samplesAt,
    palette: [0, 0, 0, 9, 9, 9],
    transparency: [0],
  });
  const files = {};
  const whole = file.length - 12;
  for (let end = 0; end < whole; end++) files[`cut${end}.png`] = file.subarray(0, end);
  for (let seed = 0; seed < 300; seed++) files[`bad${seed}.png`] = corrupt(file, seeded(seed), 1, whole);
  const { status, stderr } = workspace(t, files).run('trace', ...Object.keys(files));
  assert.equal(status, 1);
  const refusals = stderr.match(
    /^error: \w+\.png: .*(PNG.*(damaged|cut short)|is empty|the limit is 8192)/gm,
  );
  assert.equal(refusals.length, Object.keys(files).length, stderr);
});

test('a header that claims a huge size is a limit', (t) => {
  const claim = (width, height) => rawPng({ width, height, type: 6, depth: 16 });
  const { stderr } = workspace(t, { 'a.png': claim(2 ** 31 - 1, 2 ** 31 - 1), 'b.png': claim(1, 8193) }).run(
    'trace',
    '*.png',
  );
  assert.match(
    stderr,
    /a.png: The picture is 2147483647 × 2147483647, and the limit.*\n.*b.png: .* 1 × 8193/,
  );
});

test('a grid numbers its cells in reading order, and skips blank ones', (t) => {
  for (const [margin, spacing] of [
    [0, 0],
    [2, 1],
  ]) {
    const [across, down] = [9 + spacing, 8 + spacing];
    const sheet = picture(3 * across - spacing + 2 * margin, 2 * down - spacing + 2 * margin, (x, y) => {
      const cell = Math.floor((y - margin) / down) * 3 + Math.floor((x - margin) / across);
      return (
        cell !== 1 &&
        cell < 6 &&
        x - margin < 3 * across &&
        isFlag((x - margin) % across, (y - margin) % down)
      );
    });
    const flags = ['--grid', '9x8', `--margin=${margin}`, `--spacing=${spacing}`];
    const { shapes, stderr } = workspace(t, { 'walk.png': toPng(sheet) }).trace('walk.png', ...flags);
    assert.deepEqual(shapes, { walk_0: flag, walk_2: flag, walk_3: flag, walk_4: flag, walk_5: flag });
    assert.deepEqual(stderr.match(/warning.*/g), [
      'warning: walk.png: No shape for 1 cell with nothing to outline: 1',
    ]);
  }
});

test('a grid that does not fit, or holds nothing, says so', (t) => {
  const { run } = workspace(t, {
    'a.png': toPng(block(20, 20, [0, 0, 5, 5])),
    'b.png': toPng(picture(8, 8, () => 0)),
  });
  assert.match(run('trace', 'a.png', '--grid', '8x10').stderr, /warning: .*leave pixels over/);
  assert.match(run('trace', 'a.png', '--grid', '21x10').stderr, /error: .*do not fit/);
  assert.match(run('trace', 'b.png', '--grid', '4x4').stderr, /error: .*empty/);
});

// The flag's 7 × 5 pixels twice, hard against each other: upright, then turned clockwise.
const SHEET = toPng(
  drawn(
    '############',
    '#####..#####',
    '###......###',
    '##........##',
    '##........##',
    '...........#',
    '...........#',
  ),
);
const trimmed = { trimmed: true, spriteSourceSize: { x: 1, y: 1, w: 7, h: 5 }, sourceSize: { w: 9, h: 8 } };
const FRAMES = {
  'up.png': { frame: { x: 0, y: 0, w: 7, h: 5 }, rotated: false, ...trimmed },
  'hero/turned': { frame: { x: 7, y: 0, w: 7, h: 5 }, rotated: true, ...trimmed },
};
const LIST = Object.entries(FRAMES).map(([filename, frame]) => ({ filename, ...frame }));
const HASH = JSON.stringify({ frames: FRAMES, meta: { image: 'sheet.png', size: { w: 12, h: 7 } } });

test('trimmed and rotated frames come back as the sprite was drawn, in each form of atlas', (t) => {
  const { trace } = workspace(t, {
    'art/sheet.png': SHEET,
    'art/more/second.png': SHEET,
    'art/hash.json': `\ufeff${HASH.replace(/:\d+/g, '$&.0')}`,
    'art/sheet.json': JSON.stringify({ frames: LIST }),
    'art/multi.json': JSON.stringify({
      textures: [
        { image: 'sheet.png', frames: [LIST[0]] },
        { image: 'more/second.png', frames: [LIST[1]] },
      ],
    }),
  });
  for (const atlas of ['hash', 'sheet', 'multi']) {
    assert.deepEqual(trace(`art/${atlas}.json`).shapes, { 'up.png': flag, 'hero/turned': flag });
  }
});

test("an atlas's picture is not traced again as a sprite", (t) => {
  const { trace } = workspace(t, {
    'sheet.png': SHEET,
    'atlas.json': HASH,
    'game.json': '{"anims": [{"frames": [{"frame": "up.png"}]}]}',
  });
  for (const paths of [['.'], ['sheet.png', 'atlas.json']]) {
    assert.deepEqual(Object.keys(trace(...paths).shapes), ['up.png', 'hero/turned']);
  }
});

test('a faulty atlas is named with its cause', (t) => {
  const cases = [
    [HASH.replace('sheet.png', 'gone.png'), /Its picture gone.png: There is no such file/],
    [HASH.replace('sheet.png', 'atlas.json'), /This is not a PNG/],
    [HASH.replace('"x":7', '"x":8'), /Frame "hero\/turned": .*outside its 12 × 7 picture/],
    [HASH.replace('"x":7', '"x":4294967295'), /outside its 12 × 7 picture/],
    [HASH.replace('"x":7', '"x":-1'), /not TexturePacker JSON.*line 1/],
    [HASH.replace('"w":9', '"w":5'), /do not fit its sourceSize/],
    [HASH.replace('"w":9', '"w":900000'), /the limit is 8192/],
    [HASH.replace('hero/turned', 'up.png').replace('"w":9', '"w":10'), /The name "up.png" is taken/],
  ];
  for (const [text, cause] of cases) {
    const { status, stderr } = workspace(t, { 'sheet.png': SHEET, 'atlas.json': text }).run(
      'trace',
      'atlas.json',
    );
    assert.equal(status, 1);
    assert.match(stderr, new RegExp(`error: atlas.json: .*${cause.source}`));
  }
});

test('an atlas that is cut short anywhere is refused, and a corrupted one never traps', (t) => {
  const cut = Object.fromEntries(Array.from(HASH, (_, end) => [`cut${end}.json`, HASH.slice(0, end)]));
  const bad = Object.fromEntries(
    Array.from(HASH, (_, seed) => [`bad${seed}.json`, corrupt(Buffer.from(HASH), seeded(seed), 1)]),
  );
  const { run } = workspace(t, { 'sheet.png': SHEET, ...cut, ...bad });
  assert.equal(run('trace', ...Object.keys(cut)).stderr.match(/^error: cut/gm).length, HASH.length);
  const { status, stderr } = run('trace', '--full-names', ...Object.keys(bad));
  assert.equal(status, 1);
  assert.doesNotMatch(stderr, /too complex/);
});
