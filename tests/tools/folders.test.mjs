// What the command takes from a folder, and what it says of the rest.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { layer, tmx } from './support/levels.mjs';
import { block, picture, toPng } from './support/pictures.mjs';
import { SHEET, cocosAtlas, plist } from './support/sheets.mjs';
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
  assert.deepEqual([Object.keys(plain.shapes), plain.levels], [['flag', 'rock'], undefined]);
  assert.match(warned(plain.stderr).join('\n'), /^cave.tmx: Skipped.*--levels.\nsky.jpg: Skipped.*--jpeg/);
  const all = trace('.', '--jpeg', '--levels');
  assert.deepEqual([Object.keys(all.shapes), Object.keys(all.levels)], [['flag', 'rock', 'sky'], ['cave']]);
  assert.deepEqual(Object.keys(trace('.', '--layers', 'A').levels), ['cave']);
});

test('files that only share an ending with a kind that is read are passed over in silence', (t) => {
  const { shapes, stderr } = workspace(t, {
    'rock.png': ROCK,
    'fire.plist': plist({ maxParticles: 9 }),
    'pom.xml': '<project/>',
    'empty.json': '',
    'notes.txt': Buffer.from('\xd6\xf7\xbd\xc7', 'latin1'),
    'rock.png.meta': '{"subMetas": {}}',
    'points.json': '[0,0,9,0,0,9]',
    'App.tsx': '<App/>',
    'hero.json': '{"skeleton": {"spine": "4.1"}}',
  }).trace('.', '-q');
  assert.deepEqual([Object.keys(shapes), stderr], [['rock'], '']);
});

test('a faulty file of any kind is a warning in a folder, and an error when it is named', (t) => {
  const faulty = {
    'cave.tmx': '<map',
    'cut.json': '{"frames": {"a": {"frame": {',
    'cut.png': ROCK.subarray(0, 40),
    'cut.svg': '<svg',
    'cut.webp': fixture('lossless.webp').subarray(0, 30),
    'font.png': toPng(picture(700, 700, (x, y) => x % 4 < 2 && y % 4 < 2)),
    'lost.atlas': 'gone.png\nsize:1,1\na\nbounds:0,0,1,1\n',
    'sheet.plist': cocosAtlas(['good', 'bad']).replace(/(bad.*?)\{\{0,0\}/, '$1{{99,0}'),
  };
  const { trace, run } = workspace(t, { ...faulty, 'sheet.png': SHEET, 'rock.png': ROCK });
  const { shapes, stderr } = trace('.', '--levels');
  assert.deepEqual(Object.keys(shapes), ['rock']);
  assert.deepEqual(
    warned(stderr).map((line) => line.split('. ')[0]),
    Object.keys(faulty).map((name) => `${name}: Skipped`),
  );
  assert.match(run('trace', ...Object.keys(faulty)).stderr, /^8 errors/m);
});

test('blank pictures, frames and cells are listed, and faint ones are traced', (t) => {
  const frame = (x, w = 8) => ({ frame: { x, y: 0, w: 8, h: 8 }, sourceSize: { w, h: 8 } });
  const frames = { solid: frame(0), glow: frame(8), gone: frame(16), huge: frame(0, 90000) };
  const { trace, run } = workspace(t, {
    'empty.png': toPng(picture(8, 8, () => 0)),
    'fx.json': JSON.stringify({ frames }),
    'fx.png': toPng(picture(24, 8, (x) => [255, 60, 0][x >> 3])),
    'shadow.png': toPng(picture(8, 8, () => 40)),
  });
  const { shapes, blank, stderr } = trace('.');
  assert.deepEqual(
    [Object.keys(shapes), blank],
    [
      ['solid', 'glow', 'shadow'],
      ['empty', 'gone'],
    ],
  );
  assert.deepEqual([shapes.glow, shapes.shadow], [shapes.solid, shapes.solid]);
  assert.match(stderr, /empty.png: It is listed as blank[^]*"huge": Skipped[^]*1 faint frame .*: glow/);
  assert.deepEqual(trace('fx.png', '--grid', '8').blank, ['fx_2']);
  assert.equal(run('trace', 'empty.png').status, 1);
});

test('--exclude skips names and paths, with the pictures of excluded atlases', (t) => {
  const pictures = ['rock', 'rock_shadow', 'ui/ok', 'fx/a/boom', 'fx/b/ring'].map((name) => [
    `art/${name}.png`,
    ROCK,
  ]);
  const { trace } = workspace(t, {
    ...Object.fromEntries(pictures),
    'art/a.plist': cocosAtlas(['pole']),
    'art/sheet.png': SHEET,
  });
  const all = Object.keys(trace('art').shapes);
  for (const [patterns, gone] of [
    [
      ['UI/', '*_shadow.png'],
      ['rock_shadow', 'ok'],
    ],
    [['fx/**'], ['boom', 'ring']],
    [
      ['art\\fx\\a', './art/rock.png'],
      ['boom', 'rock'],
    ],
    [['**/{boom,ok}.png'], ['boom', 'ok']],
    [['*.plist'], ['pole']],
  ]) {
    const { shapes, stderr } = trace('art', '-q', ...patterns.flatMap((pattern) => ['--exclude', pattern]));
    assert.deepEqual([Object.keys(shapes), stderr], [all.filter((name) => !gone.includes(name)), '']);
  }
  assert.match(trace('art', '--exclude', 'uii').stderr, /warning: --exclude uii: No file/);
});

test("LDtk's backups and a project's build folders are passed over", (t) => {
  const project = (intGridCsv) => {
    const layer = { __identifier: 'A', __type: 'IntGrid', __cWid: 2, __cHei: 1, __gridSize: 8, intGridCsv };
    return JSON.stringify({ defs: {}, levels: [{ identifier: 'Cave', layerInstances: [layer] }] });
  };
  const { shapes, levels } = workspace(t, {
    'assets/game/backups/a1_2026-01-01_10-00-00/game.ldtk': project([1, 0]),
    'assets/elsewhere/a1_2026-01-01_10-00-00_crash/game.ldtk': project([1, 0]),
    'assets/game.ldtk': project([1, 1]),
    'assets/library/book.png': ROCK,
    'library/4f/4f01.png': ROCK,
    'settings/project.json': '{}',
  }).trace('.', '--levels');
  assert.deepEqual([Object.keys(shapes), Object.keys(levels)], [['book'], ['Cave']]);
  assert.deepEqual(levels.Cave[0].shape.cells, [1, 1]);
});

test('an atlas of a kind that is not read is mentioned', (t) => {
  const { stderr } = workspace(t, {
    'sheet.png': SHEET,
    'sheet.xml': '<TextureAtlas><sprite n="a"/></TextureAtlas>',
  }).trace('.');
  assert.match(stderr, /warning: sheet.xml: Skipped. This seems to be an atlas/);
});

test('a sheet that is named, or cut by --grid, is traced whatever lies beside it', (t) => {
  const { trace } = workspace(t, { 'a.plist': cocosAtlas(['pole']), 'sheet.png': SHEET });
  assert.deepEqual(Object.keys(trace('.', 'sheet.png').shapes), ['pole', 'sheet']);
  assert.deepEqual(Object.keys(trace('.', '--grid', '12x7').shapes), ['pole', 'sheet_0', 'sheet_1']);
});

test(
  'links that lead nowhere and names that are not UTF-8 fail no folder',
  { skip: process.platform !== 'linux' },
  (t) => {
    const { trace, path } = workspace(t, { 'rock.png': ROCK });
    const inGbk = (ending) =>
      Buffer.concat([Buffer.from(path('./')), Buffer.from(`/\xd6\xf7\xbd\xc7${ending}`, 'latin1')]);
    for (const name of ['loop', 'loop.png']) symlinkSync(name, path(name));
    for (const ending of ['.png', '.doc']) writeFileSync(inGbk(ending), ROCK);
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
    'bodies.pes': ['PYED\0\0\0\x06', /project of PhysicsEditor/],
    'physics.xml': ['<?xml version="1.0"?><bodydef/>', /XML export, for libGDX.*Phaser or Cocos exporter/],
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
