// Each engine's atlas, over one sheet that holds the same sprite turned every way.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { box, sorted } from './support/measure.mjs';
import { block, picture, toPng } from './support/pictures.mjs';
import { SHEET, cocosAtlas, flag, plist } from './support/sheets.mjs';
import { corrupt, reading, refuses, seeded, tools, workspace } from './support/tools.mjs';

const FILES = { 'sheet.png': SHEET, 'second.png': SHEET };
const read = (text, name, files = FILES) => reading(tools.fromAtlas, text, files, { name })[0];
const flags = (...names) => Object.fromEntries(names.map((name) => [name, flag]));
const json = JSON.stringify;

const cocos = (format, up, turned) =>
  plist({ frames: { 'up.png': up, ...(turned && { 'turned.png': turned }) }, metadata: { format } });
const format2 = (x, rotated) => ({
  frame: `{{${x}, 0}, {7, 5}}`,
  offset: '{0, 0.5}',
  sourceSize: '{9, 8}',
  ...rotated,
});
const format3 = (x, textureRotated, aliases) => ({
  textureRect: `{{${x},0},{7,5}}`,
  spriteSize: '{7,5}',
  spriteOffset: '{0,0.5}',
  spriteSourceSize: '{9,8}',
  textureRotated,
  aliases,
});
const laya = (idx) => ({
  frame: { idx, x: 0, y: 0, w: 7, h: 5 },
  spriteSourceSize: { x: 1, y: 1 },
  sourceSize: { w: 9, h: 8 },
});
const oldRegion = (name, rotate, x, index) =>
  `${name}\n  rotate: ${rotate}\n  xy: ${x}, 0\n  size: 7, 5\n` +
  `  orig: 9, 8\n  offset: 1, 2\n  index: ${index}\n`;
const newRegion = (degrees, x) => `by/${degrees}\nbounds:${x},0,7,5\noffsets:1,2,9,8\nrotate:${degrees}\n`;
const trim = { frameX: -1, frameY: -1, frameWidth: 9, frameHeight: 8 };
const SubTexture = [
  { name: 'up', x: 0, y: 0, width: 7, height: 5, ...trim },
  { name: 'turned', x: 7, y: 0, width: 5, height: 7, rotated: true, ...trim },
];
const attributes = (fields) =>
  Object.entries(fields)
    .map(([key, value]) => `${key}="${value}"`)
    .join(' ');

/** The file's name, its text, and the names of its frames. */
const ATLASES = {
  'Cocos format 0': [
    'sheet.plist',
    cocos(0, {
      x: 0,
      y: 0,
      width: 7,
      height: 5,
      offsetX: 0,
      offsetY: 0.5,
      originalWidth: 9,
      originalHeight: -8,
    }),
    ['up.png'],
  ],
  'Cocos format 1': ['sheet.plist', cocos(1, format2(0)), ['up.png']],
  'Cocos format 2': [
    'sheet.plist',
    cocos(2, format2(0, { rotated: false }), format2(7, { rotated: true })),
    ['up.png', 'turned.png'],
  ],
  'Cocos format 3': [
    'sheet.plist',
    cocos(3, format3(0, false, ['also']), format3(7, true, [])),
    ['up.png', 'turned.png', 'also'],
  ],
  LayaAir: [
    'ui.atlas',
    json({
      frames: { 'a.png': laya(0), 'b.png': laya(1) },
      meta: { image: 'sheet.png,second.png', prefix: 'res/ui/' },
    }),
    ['res/ui/a.png', 'res/ui/b.png'],
  ],
  'LayaAir with no prefix': ['sheet.atlas', json({ frames: { 'a.png': laya(0) } }), ['sheet/a.png']],
  'libGDX as .txt': ['sprites.txt', `sheet.png\nrepeat: none\n${oldRegion('up', false, 0, -1)}`, ['up']],
  'old libGDX': [
    'a.atlas',
    `\nsheet.png\nformat: RGBA8888\nrepeat: none\n${oldRegion('up', false, 0, -1)}` +
      `\nsecond.png\nsize: 24,7\n${oldRegion('walk', true, 12, 0)}`,
    ['up', 'walk_0'],
  ],
  Spine: [
    'a.atlas.txt',
    `sheet.png\nsize:24,7\nfilter:Linear,Linear\n${[
      [0, 0],
      [90, 12],
      [180, 17],
      [270, 7],
    ]
      .map((turn) => newRegion(...turn))
      .join('')}`,
    ['by/0', 'by/90', 'by/180', 'by/270'],
  ],
  Starling: [
    'a.xml',
    `<TextureAtlas imagePath="sheet.png">` +
      `\n${SubTexture.map((one) => `<SubTexture ${attributes(one)}/>\n`).join('')}</TextureAtlas>`,
    ['up', 'turned'],
  ],
  DragonBones: [
    'a_tex.json',
    json({ imagePath: 'sheet.png', width: 24, height: 7, SubTexture }),
    ['up', 'turned'],
  ],
  Egret: [
    'a.json',
    json({
      file: 'sheet.png',
      frames: { up_png: { x: 0, y: 0, w: 7, h: 5, offX: 1, offY: 1, sourceW: 9, sourceH: 8 } },
    }),
    ['up_png'],
  ],
};

for (const [engine, [name, text, frames]] of Object.entries(ATLASES)) {
  test(`the frames of ${engine} come back as the sprite was drawn`, (t) => {
    for (const saved of [text, `\ufeff${text.replaceAll('\n', '\r\n')}`]) {
      assert.deepEqual(reading(tools.fromAtlas, saved, FILES, { name }), [flags(...frames), '']);
    }
    const pictures = text.includes('second.png') ? FILES : { 'sheet.png': SHEET };
    assert.deepEqual(workspace(t, { ...pictures, [name]: text }).trace('.').shapes, flags(...frames));
  });
}

test('no corrupted atlas traps', () => {
  for (const [name, text] of Object.values(ATLASES)) {
    for (let seed = 0; seed < 100; seed++) {
      try {
        read(corrupt(Buffer.from(text), seeded(seed), 1), name);
      } catch (error) {
        assert.match(
          `${error.code} ${error.message}`,
          /^(INVALID_FILE|INVALID_SHAPE|LIMIT) (?!The input is damaged)/,
        );
      }
    }
  }
});

test('a binary property list is read, over a WebP sheet', () => {
  const fixture = (name) => readFileSync(new URL(`fixtures/pictures/${name}`, import.meta.url));
  assert.deepEqual(tools.fromAtlas(fixture('flag.plist'), { open: fixture }), flags('flag.png'));
});

test('a binary property list that uses each value twice, over and over, is a limit', () => {
  const LEVELS = 60;
  const objects = [Buffer.from([0xd1, 1, 2]), Buffer.from('\x56frames', 'latin1')];
  for (let i = 0; i < LEVELS; i++) objects.push(Buffer.from([0xa2, i + 3, i + 3]));
  objects.push(Buffer.from([9]));
  let end = 8;
  const offsets = objects.map(({ length }) => (end += length) - length);
  const trailer = Buffer.alloc(32);
  [trailer[6], trailer[7], trailer[15], trailer[31]] = [1, 1, objects.length, end];
  refuses(
    () => read(Buffer.concat([Buffer.from('bplist00'), ...objects, Buffer.from(offsets), trailer])),
    'LIMIT',
  );
});

test("an Egret movie clip's textures are named by their ids", () => {
  const clip = json({
    mc: { run: { frames: [{ res: 'A1', x: -3, y: -5 }] } },
    res: { A1: { x: 0, y: 0, w: 7, h: 5 } },
  });
  assert.deepEqual(
    read(clip, 'sheet.json').A1.points,
    flag.points.map(([x, y]) => [x - 1, y - 1]),
  );
});

test('a frame that Cocos draws between pixels, or over its edge, lands there', () => {
  const shifted = (offset) => read(cocos(2, { ...format2(0), offset }), 'sheet.plist')['up.png'];
  for (const [offset, dx, dy] of [
    ['{0.5,0}', 0.5, 0.5],
    ['{-3,-4.5}', -3, 5],
  ]) {
    assert.deepEqual(shifted(offset), { ...flag, points: flag.points.map(([x, y]) => [x + dx, y + dy]) });
  }
});

test("inner padding is no part of Aseprite's frames", () => {
  const sheet = toPng(block(8, 7, [2, 2, 4, 3]));
  for (const [x, y, w, h] of [
    [0, 0, 4, 3],
    [5, 6, 20, 20],
  ]) {
    const a = {
      frame: { x: 0, y: 0, w: 8, h: 7 },
      spriteSourceSize: { x, y, w: 4, h: 3 },
      sourceSize: { w, h },
    };
    assert.deepEqual(
      sorted(read(json({ frames: { a } }), 'a.json', { 'a.png': sheet }).a.points),
      box(x, y, 4, 3),
    );
  }
});

test("a polygon-packed frame takes none of its neighbour's pixels", () => {
  const isOwn = (x, y) => x + y < 14;
  const files = {
    'a.png': toPng(picture(19, 17, (x, y) => x >= 3 && y >= 1 && (isOwn(x - 3, y - 1) || x + y > 22))),
  };
  const own = tools.trace(picture(16, 16, isOwn));
  const frame = {
    frame: { x: 3, y: 1, w: 16, h: 16 },
    verticesUV: [
      [3, 1],
      [19, 1],
      [3, 17],
    ],
    triangles: [[0, 1, 2]],
  };
  for (const a of [frame, { ...frame, triangles: [0, 1, 2] }]) {
    assert.deepEqual(read(json({ frames: { a } }), 'a.json', files).a, own);
  }
  const entry = {
    textureRect: '{{3,1},{16,16}}',
    spriteOffset: '{0,0}',
    spriteSourceSize: '{16,16}',
    verticesUV: '3 1 19 1 3 17',
    triangles: '0 1 2',
  };
  assert.deepEqual(read(cocos(3, entry), 'a.plist', files)['up.png'], own);
  refuses(
    () => read(cocos(3, { ...entry, triangles: '0 1 3' }), 'a.plist', files),
    'INVALID_FILE',
    /Frame "up.png": Its "triangles"/,
  );
  const [, warnings] = reading(tools.fromAtlas, `sheet.png\n${newRegion(0, 0)}${newRegion(90, 3)}`, FILES, {
    name: 'a.atlas',
  });
  assert.match(warnings, /"by\/90" and "by\/0" overlap/);
});

test('a LayaAir frame has one name: the prefix, then its filename or else its key', (t) => {
  const frame = { ...laya(0), spriteSourceSize: { x: 1, y: 1, w: 7, h: 5 } };
  const frames = { 'a.png': frame, k1: { ...frame, filename: 'b.png' } };
  const text = json({ frames, meta: { image: 'sheet.png', prefix: 'ui/' } });
  const { trace } = workspace(t, { 'sheet.png': SHEET, 'ui.atlas': text, 'ui.json': text });
  for (const input of ['ui.atlas', 'ui.json', '.']) {
    const { shapes, stderr } = trace(input, '-q');
    assert.deepEqual([shapes, stderr], [flags('ui/a.png', 'ui/b.png'), '']);
  }
});

test('a LayaAir frame may reach past its sheet, whose transparent edge the packer crops', () => {
  const frames = { a: { frame: { x: 2, y: 0, w: 10, h: 9 } } };
  const files = { 'ui.png': toPng(block(8, 6, [4, 2, 4, 4])) };
  assert.deepEqual(read(json({ frames }), 'ui.atlas', files), {
    'ui/a': tools.trace(block(10, 9, [2, 2, 4, 4])),
  });
});

test("Aseprite's inner padding is recorded for the adapters", (t) => {
  const frame = (side) => ({
    frame: { x: 0, y: 0, w: side, h: side },
    spriteSourceSize: { x: 0, y: 0, w: 4, h: 4 },
  });
  const { shapes, padding } = workspace(t, {
    'a.json': json({ frames: { padded: frame(8), plain: frame(4) } }),
    'a.png': toPng(block(8, 8, [2, 2, 4, 4])),
  }).trace('.');
  assert.deepEqual([padding, shapes.padded.size], [{ padded: 2 }, [4, 4]]);
});

test('the offset of a frame that is not trimmed is ignored, as engines ignore it', () => {
  const cropped = { frame: { x: 0, y: 0, w: 7, h: 5 }, sourceSize: { w: 7, h: 5 } };
  const a = { ...cropped, trimmed: false, spriteSourceSize: { x: 30, y: 9, w: 7, h: 5 } };
  const shapes = read(json({ frames: { a, b: cropped } }), 'sheet.json');
  assert.deepEqual([shapes.a, shapes.a.size], [shapes.b, [7, 5]]);
});

test("an atlas that names a missing picture, or another atlas's, gets the picture of its own name", (t) => {
  const other = toPng(block(24, 7, [0, 0, 24, 6]));
  const bones = (imagePath) => json({ imagePath, SubTexture: SubTexture.slice(0, 1) });
  const packer = (size) => json({ frames: { up: laya(0) }, meta: { image: 'old.png', size } });
  for (const [name, text, beside, warning] of [
    ['hero.json', bones('texture.png'), {}, /texture.png, which is missing, so hero.png was used/],
    ['hero.json', bones('old.png'), { 'old.png': other }, /does not seem to be its own/],
    [
      'hero.plist',
      cocosAtlas(['up'], 'old.png'),
      { 'old.png': other, 'old.plist': cocosAtlas(['a']) },
      /own/,
    ],
    ['hero.json', packer({ w: 24, h: 7 }), { 'old.png': toPng(block(30, 9, [0, 0, 9, 9])) }, /own/],
    ['hero.plist', cocosAtlas(['up'], 'hero.pvr.ccz'), { 'hero.pvr.ccz': 'CCZ!' }, /own/],
    ['hero.atlas.txt', `old.png\nrepeat: none\n${oldRegion('up', false, 0, -1)}`, {}, /missing/],
  ]) {
    const { shapes, stderr } = workspace(t, { [name]: text, 'hero.png': SHEET, ...beside }).trace('.', '-q');
    assert.deepEqual([shapes.up, shapes.hero], [flag, undefined], text);
    assert.match(stderr, warning);
  }
  const pages = ATLASES['old libGDX'][1].replace('second.png', 'sheet2.png');
  assert.deepEqual(read(pages, 'new.atlas', { 'new.png': SHEET, 'new2.png': SHEET }), flags('up', 'walk_0'));
  // A picture that only shares the atlas's name is left alone, and so is an `open` that throws.
  assert.deepEqual(read(packer(), 'hero.json', { 'old.png': SHEET, 'hero.png': other }), flags('up'));
  const open = (path) => (path === 'old.png' ? SHEET : assert.fail(path));
  assert.deepEqual(tools.fromAtlas(packer(), { name: 'hero.json', open }), flags('up'));
});

test('a faulty atlas is refused with its cause', () => {
  const text = cocosAtlas(['a']);
  for (const [faulty, files, cause] of [
    [text, {}, /Its picture sheet.png: There is no such file/],
    [cocosAtlas(['a'], 'sheet.pvr.ccz'), { 'sheet.pvr.ccz': 'CCZ!' }, /compressed PVR texture/],
    [text.slice(0, -30), FILES, /cut short/],
    [text.replace('{9,8}', '{9}'), FILES, /Frame "a": Its "sourceSize"/],
    [text.replace('{{0,0}', '{{20,0}'), FILES, /outside its 24 × 7 picture/],
    ['<svg/>', FILES, /not a kind of file that fromAtlas reads/],
  ]) {
    refuses(() => read(faulty, 'a', files), 'INVALID_FILE', cause);
  }
  refuses(() => tools.fromAtlas(text, { open: () => 5 }), 'INVALID_ARGUMENT', /open\("sheet.png"\) is 5/);
});
