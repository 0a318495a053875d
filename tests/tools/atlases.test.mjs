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

test("a LayaAir atlas that is TexturePacker's JSON too keeps its short names", (t) => {
  const frame = { ...laya(0), spriteSourceSize: { x: 1, y: 1, w: 7, h: 5 } };
  const text = json({ frames: { 'a.png': frame }, meta: { image: 'sheet.png', prefix: 'ui/' } });
  const { trace } = workspace(t, { 'sheet.png': SHEET, 'ui.atlas': text, 'ui.json': text });
  assert.deepEqual(trace('ui.atlas').shapes, flags('ui/a.png', 'a.png'));
  assert.deepEqual(trace('ui.json').shapes, flags('a.png'));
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
