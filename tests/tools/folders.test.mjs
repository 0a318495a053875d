// What the command takes from a folder, and what it says of the rest.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { layer, tmx } from './support/levels.mjs';
import { block, toPng } from './support/pictures.mjs';
import { SHEET, cocosAtlas, flag, plist } from './support/sheets.mjs';
import { workspace } from './support/tools.mjs';

const ROCK = toPng(block(32, 32, [4, 6, 16, 8]));
const fixture = (name) => readFileSync(new URL(`fixtures/pictures/${name}`, import.meta.url));
const warned = (stderr) => stderr.match(/(?<=^warning: ).*/gm) ?? [];

test('JPEGs and maps are taken only when a flag asks', (t) => {
  const { trace } = workspace(t, {
    'rock.png': ROCK,
    'flag.webp': fixture('lossless.webp'),
    'sky.jpg': fixture('baseline.jpg'),
    'cave.tmx': tmx(layer('A')),
  });
  const plain = trace('.');
  assert.deepEqual([Object.keys(plain.shapes), plain.levels], [['rock', 'flag'], undefined]);
  assert.match(warned(plain.stderr).join('\n'), /^cave.tmx: Skipped.*--levels.\nsky.jpg: Skipped.*--jpeg/);
  const all = trace('.', '--jpeg', '--levels');
  assert.deepEqual([Object.keys(all.shapes), Object.keys(all.levels)], [['rock', 'flag', 'sky'], ['cave']]);
  assert.deepEqual(Object.keys(trace('.', '--layers', 'A').levels), ['cave']);
});

test('files that only share an ending with a kind that is read are passed over in silence', (t) => {
  const { shapes, stderr } = workspace(t, {
    'rock.png': ROCK,
    'fire.plist': plist({ maxParticles: 9 }),
    'pom.xml': '<project/>',
    'empty.json': '',
    'binary.json': '\0\0\x01',
    'rock.png.meta': '{"subMetas": {}}',
    'points.json': '[0,0,9,0,0,9]',
    'App.tsx': '<App/>',
    'hero.json': '{"skeleton": {"spine": "4.1"}}',
  }).trace('.', '-q');
  assert.deepEqual([Object.keys(shapes), stderr], [['rock'], '']);
});

test('a file of a new kind that cannot be read is a warning, and its picture is traced as before', (t) => {
  const { trace, run } = workspace(t, {
    'sheet.png': SHEET,
    'sheet.plist': cocosAtlas(['good', 'bad']).replace(/(bad.*?)\{\{0,0\}/, '$1{{99,0}'),
    'cut.webp': fixture('lossless.webp').subarray(0, 30),
    'lost.atlas': 'gone.png\nsize:1,1\na\nbounds:0,0,1,1\n',
    'cave.tmx': '<map',
  });
  const { shapes, stderr } = trace('.', '--levels');
  assert.deepEqual(Object.keys(shapes), ['sheet']);
  assert.deepEqual(
    warned(stderr).map((line) => line.split('. ')[0]),
    ['cave.tmx', 'cut.webp', 'lost.atlas', 'sheet.plist'].map((name) => `${name}: Skipped`),
  );
  assert.equal(run('trace', 'sheet.plist').status, 1);
});

test('an atlas of a kind that is not read is mentioned', (t) => {
  const { stderr } = workspace(t, {
    'sheet.png': SHEET,
    'sheet.xml': '<TextureAtlas><sprite n="a"/></TextureAtlas>',
  }).trace('.');
  assert.match(stderr, /warning: sheet.xml: Skipped. This seems to be an atlas/);
});

test('a new kind gives way when its name is taken, wherever it comes in the folder', (t) => {
  const { trace } = workspace(t, {
    'a.plist': cocosAtlas(['rock', 'pole']),
    'sheet.png': SHEET,
    'art/rock.webp': fixture('lossless.webp'),
    'rock.png': ROCK,
  });
  const { shapes, stderr } = trace('.');
  assert.deepEqual([shapes.rock.size, shapes.pole, Object.keys(shapes)], [[32, 32], flag, ['rock', 'pole']]);
  assert.equal(
    warned(stderr).filter((line) => /name is taken \(first by rock.png\): rock/.test(line)).length,
    2,
  );
  assert.deepEqual(Object.keys(trace('.', '--full-names').shapes), ['rock', 'a/rock', 'a/pole', 'art/rock']);
});

test('a sheet that is named, or cut by --grid, is traced whatever lies beside it', (t) => {
  const { trace } = workspace(t, { 'a.plist': cocosAtlas(['pole']), 'sheet.png': SHEET });
  assert.deepEqual(Object.keys(trace('.', 'sheet.png').shapes), ['sheet', 'pole']);
  assert.deepEqual(Object.keys(trace('.', '--grid', '12x7').shapes), ['sheet_0', 'sheet_1', 'pole']);
});

test(
  'links that lead nowhere and names that are not UTF-8 fail no folder',
  { skip: process.platform !== 'linux' },
  (t) => {
    const { trace, path } = workspace(t, { 'rock.png': ROCK });
    const inGbk = (ending) =>
      Buffer.concat([Buffer.from(path('./')), Buffer.from(`/\xd6\xf7\xbd\xc7${ending}`, 'latin1')]);
    for (const name of ['loop', 'loop.png']) symlinkSync(name, path(name));
    for (const ending of ['.png', '.txt']) writeFileSync(inGbk(ending), ROCK);
    mkdirSync(inGbk(''));
    const { shapes, stderr } = trace('.');
    assert.deepEqual(Object.keys(shapes), ['rock']);
    assert.deepEqual(
      warned(stderr).map((line) => /itself|not UTF-8/.exec(line)[0]),
      ['itself', 'not UTF-8', 'not UTF-8'],
    );
  },
);

test('a file of a kind that is not read is named, with what to export instead', (t) => {
  const causes = {
    'hero.aseprite': ['\0\0\0\0\xe0\xa5', /document of Aseprite. Export it as a PNG/],
    'hero.ktx': [Buffer.from('\xabKTX 11', 'latin1'), /compressed KTX texture/],
    'hero.json': [
      '{"skeleton": {"hash": "a", "spine": "4.1"}, "bones": [{"x": 1}]}',
      /Spine animation. Give its atlas/,
    ],
    'hero_ske.json': ['{"armature": [{"animation": [{"frame": []}]}]}', /DragonBones animation/],
    'hero.prefab': [
      '[{"__type__": "cc.Prefab", "data": {"__id__": 1}}]',
      /prefab or settings of Cocos Creator/,
    ],
    'set.tsx': ['<?xml version="1.0"?><tileset/>', /Tiled tileset.*Give the .tmx/],
    'set.json': ['{"tilecount": 4, "tilewidth": 8, "type": "tileset"}', /Tiled tileset/],
    'bodies.pes': ['<data/>', /project of PhysicsEditor/],
    'page.svg': ['<!DOCTYPE html>\n<html lang="en">', /web page/],
    'lfs.png': ['version https://git-lfs.github.com/spec/v1\n', /git lfs pull/],
    'package.json': [
      '{\n  "name": "@me/game",\n  "version": "1.0.0"\n}',
      /This JSON file is damaged, or of a kind that is not read. Export a PNG/,
    ],
    'data.xml': ['<!-- <svg> --><levels/>', /<levels> XML file/],
    'bodies.lua': ['return { { density = 2, shape = @ } }', /\.lua file/],
    'typo.json': ['[[0, 0], [9, 0], [0]]', /Line 1.*not a point/],
  };
  const files = Object.fromEntries(Object.entries(causes).map(([name, [content]]) => [name, content]));
  const { stderr } = workspace(t, files).run('trace', ...Object.keys(files));
  for (const [name, [, cause]] of Object.entries(causes))
    assert.match(stderr, new RegExp(`^error: ${name}: .*${cause.source}`, 'm'));
});
