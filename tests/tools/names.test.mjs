// What the command calls shapes whose names clash, and the ids that it records for Cocos Creator.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { box, sorted } from './support/measure.mjs';
import { block, toPng } from './support/pictures.mjs';
import { SHEET, cocosAtlas, flag, plist } from './support/sheets.mjs';
import { workspace } from './support/tools.mjs';

const json = JSON.stringify;
/** Each is told by the width of its picture. */
const pictures = (...paths) =>
  Object.fromEntries(paths.map((path, index) => [path, toPng(block(20 + index, 20, [2, 2, 8, 8]))]));
const sourcesOf = (paths, shapes) =>
  Object.fromEntries(Object.entries(shapes).map(([name, { size }]) => [name, paths[size[0] - 20]]));

test('pictures with one name get as much of their path as tells them apart', (t) => {
  const expected = {
    'boss/run/3': 'art/boss/run/3.png',
    'jump/3': 'art/hero/jump/3.png',
    'hero/run/3': 'art/hero/run/3.png',
    4: 'art/hero/run/4.png',
    rock: 'art/rock.png',
    'ui/rock': 'art/ui/rock.png',
  };
  const paths = Object.values(expected);
  const { trace } = workspace(t, pictures(...paths));
  for (const inputs of [['art'], paths, ['art/ui', 'art/hero', 'art/boss', 'art/rock.png']])
    assert.deepEqual(sourcesOf(paths, trace(...inputs).shapes), expected);
  assert.match(trace('art').stderr, /4 names were shared.*: boss\/run\/3, jump\/3/);
  assert.equal(sourcesOf(paths, trace('art', '--full-names').shapes)['hero/run/4'], expected[4]);
  const twoRoots = trace('art/boss', 'art/hero', '--full-names').shapes;
  assert.deepEqual(Object.keys(twoRoots), ['boss/run/3', 'jump/3', 'hero/run/3', 'run/4']);
});

test("a frame keeps its name from a picture elsewhere, and takes its atlas's from another frame", (t) => {
  const { shapes } = workspace(t, {
    'packed/a.plist': cocosAtlas(['rock', 'pole']),
    'packed/b.plist': cocosAtlas(['pole']),
    'packed/sheet.png': SHEET,
    ...pictures('raw/rock.png'),
  }).trace('.');
  assert.deepEqual([Object.keys(shapes), shapes.rock], [['rock', 'a/pole', 'b/pole', 'raw/rock'], flag]);
});

test('of two files that only their ending tells apart, the PNG keeps the name', (t) => {
  const jpeg = readFileSync(new URL('fixtures/pictures/baseline.jpg', import.meta.url));
  const { trace, run } = workspace(t, { 'rock.jpg': jpeg, ...pictures('rock.png') });
  const { shapes, stderr } = trace('.', '--jpeg');
  assert.deepEqual([Object.keys(shapes), shapes.rock.size], [['rock'], [20, 20]]);
  assert.match(stderr, /rock.jpg: Skipped. The name "rock" is taken by rock.png/);
  assert.equal(run('trace', 'rock.jpg', 'rock.png').status, 1);
});

test('a body from PhysicsEditor takes the place of the outline of its picture or frame', (t) => {
  const body = { anchorpoint: '{0,0}', fixtures: [{ polygons: [['{0,0}', '{3,0}', '{3,2}', '{0,2}']] }] };
  const { trace } = workspace(t, {
    'a/bodies.plist': plist({ bodies: { rock: body, pole: body, tree: body, 3: body } }),
    'packed/a.plist': cocosAtlas(['pole.png']),
    'packed/sheet.png': SHEET,
    ...pictures('a/rock.png', 'b/rock.png', 'c/tree.png', 'run/3.png', 'jump/3.png'),
  });
  const { shapes } = trace('.');
  const points = (name) => sorted(shapes[name].points);
  // The anchor is the bottom-left corner, so each body needs the height of its picture.
  for (const name of ['a/rock', 'tree']) assert.deepEqual(points(name), box(0, 18, 3, 2), name);
  for (const name of ['pole', 'pole.png']) assert.deepEqual(points(name), box(0, 6, 3, 2), name);
  for (const name of ['b/rock', 'run/3', 'jump/3']) assert.deepEqual(points(name), box(2, 2, 8, 8), name);
  assert.deepEqual(trace('a/rock.png', 'a/bodies.plist').shapes.rock, shapes['a/rock']);
});

test("the ids in Cocos Creator's .meta files lead to the shapes' names", (t) => {
  const { uuids } = workspace(t, {
    ...pictures('run/3.png', 'jump/3.png', 'unity.png', 'laya.png'),
    'run/3.png.meta': json({ uuid: 'run', subMetas: { f9941: { uuid: 'run@f9941', name: 'spriteFrame' } } }),
    'jump/3.png.meta': json({ uuid: 'jump', subMetas: { 3: { uuid: 'frame' } } }),
    'unity.png.meta': 'fileFormatVersion: 2\n',
    'laya.png.meta': json({ uuid: 'laya' }),
    'sheet.png': SHEET,
    'v2.plist': cocosAtlas(['hero/a.png']),
    'v2.plist.meta': json({ uuid: 'v2', subMetas: { 'hero-a.png': { uuid: 'a' } } }),
    'v3.plist': cocosAtlas(['hero/b.png']),
    'v3.plist.meta': json({ uuid: 'v3', subMetas: { '1c2d3': { uuid: 'v3@1c2d3', name: 'hero-b' } } }),
  }).trace('.');
  assert.deepEqual(uuids, {
    run: 'run/3',
    jump: 'jump/3',
    frame: 'jump/3',
    a: 'hero/a.png',
    'v3@1c2d3': 'hero/b.png',
  });
});
