// Tracing into a file that is there already must lose nothing that a person made.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { transformSync } from 'esbuild';
import { box, sorted } from './support/measure.mjs';
import { layer, tmx } from './support/levels.mjs';
import { block, toPng } from './support/pictures.mjs';
import { workspace } from './support/tools.mjs';

const bar = (width) => toPng(block(32, 32, [4, 6, width, 8]));
const DRAWN = { type: 'circle', x: 1, y: 2, radius: 3 };
const stored = (ending) =>
  readFileSync(new URL(`fixtures/version-1/shapes.${ending}.txt`, import.meta.url), 'utf8');

/** A folder `art` that has been traced into `shapes.json` once. */
function project(t, files = { 'art/rock.png': bar(16), 'art/tree.png': bar(9) }) {
  const space = workspace(t, files);
  const text = () => readFileSync(space.path('shapes.json'), 'utf8');
  const write = (name, content) => {
    mkdirSync(dirname(space.path(name)), { recursive: true });
    writeFileSync(space.path(name), content);
  };
  const retrace = (...args) => {
    const { status, stderr } = space.run('trace', ...args, '--out', 'shapes.json');
    assert.equal(status, 0, stderr);
    return { ...JSON.parse(text()), stderr };
  };
  const edit = (change) => {
    const file = JSON.parse(text());
    change(file);
    write('shapes.json', JSON.stringify(file));
  };
  retrace('art', '--levels');
  return { ...space, text, write, retrace, edit };
}

function evaluate(text, ending) {
  if (ending === 'json') return JSON.parse(text);
  const module = { exports: {} };
  runInNewContext(transformSync(text, { loader: 'ts', format: 'cjs' }).code, { module });
  return JSON.parse(JSON.stringify(module.exports.default ?? module.exports));
}

test('what trace made is updated, and what a person changed or added is kept', (t) => {
  const { write, retrace, edit, text, path } = project(t);
  edit((file) => {
    Object.assign(file.shapes, { rock: DRAWN, zone: DRAWN });
    const { points, ...rest } = file.shapes.tree;
    file.shapes.tree = { points, ...rest };
    file.author = 'me';
  });
  write('art/tree.png', bar(20));
  const { shapes, author, stderr } = retrace('art');
  assert.deepEqual([shapes.rock, shapes.zone, author], [DRAWN, DRAWN, 'me']);
  assert.deepEqual(sorted(shapes.tree.points), box(4, 6, 20, 8));
  assert.match(stderr, /^Kept 2 .*: rock, zone$/m);
  const before = text();
  assert.equal(retrace('art', '-q').stderr, '');
  assert.deepEqual([text(), readdirSync(path('.'))], [before, ['art', 'shapes.json']]);
});

test('a kept shape whose picture has changed is named, and only --force replaces it', (t) => {
  const { write, retrace, edit } = project(t);
  edit(({ shapes }) => Object.assign(shapes, { rock: DRAWN, tree: DRAWN, zone: DRAWN }));
  write('art/rock.png', bar(20));
  const kept = retrace('art', '-q');
  assert.deepEqual(kept.shapes.rock, DRAWN);
  assert.match(kept.stderr, /^warning: .*another outline: rock\. .*--force.\n$/);
  assert.deepEqual(retrace('art').shapes.rock, DRAWN);
  const { shapes } = retrace('art/rock.png', '--force');
  assert.deepEqual([sorted(shapes.rock.points), shapes.tree, shapes.zone], [box(4, 6, 20, 8), DRAWN, DRAWN]);
});

test('edited levels are kept too, as are shapes drawn for blank pictures and names made blank', (t) => {
  const { write, retrace, edit } = project(t, {
    'art/a.tmx': tmx(layer('A')),
    'art/b.tmx': tmx(layer('A')),
    'art/empty.png': bar(0),
    'art/rock.png': bar(9),
  });
  edit((file) => {
    file.levels.a[0].name = 'Mine';
    Object.assign(file, { shapes: { empty: DRAWN }, blank: ['rock'] });
  });
  for (const name of ['a', 'b']) write(`art/${name}.tmx`, tmx(layer('B')));
  const { levels, shapes, blank } = retrace('art', '--levels');
  assert.deepEqual(
    [levels.a[0].name, levels.b[0].name, shapes, blank],
    ['Mine', 'B', { empty: DRAWN }, ['rock']],
  );
  assert.deepEqual(retrace('art', 'art/rock.png', '--force').levels, levels);
});

test('a traced shape goes with its picture, and stays when that is only not read', (t) => {
  const names = ['a/3', 'b/3', 'cut', 'edited', 'gone', 'ui/ok'];
  const { write, retrace, edit, text, path } = project(t, {
    ...Object.fromEntries(names.map((name) => [`art/${name}.png`, bar(9)])),
    'art/cut.png.meta': '{"uuid": "id", "subMetas": {}}',
  });
  const before = text();
  retrace('art/b/3.png');
  assert.equal(text(), before);
  edit(({ shapes }) => (shapes.edited = DRAWN));
  for (const name of ['gone', 'edited']) rmSync(path(`art/${name}.png`));
  write('art/cut.png', bar(9).subarray(0, 40));
  const { shapes, uuids, stderr } = retrace('art', '--exclude', 'ui');
  assert.deepEqual([Object.keys(shapes), uuids], [['a/3', 'b/3', 'cut', 'edited'], { id: 'cut' }]);
  assert.match(stderr, /^Removed 2 .*: gone, ok$/m);
});

test('an edit follows its picture when a clash changes the name', (t) => {
  const { write, retrace, edit, path } = project(t, { 'art/ui/rock.png': bar(9) });
  edit(({ shapes }) => (shapes.rock = DRAWN));
  write('art/rock.png', bar(20));
  const { shapes, stderr } = retrace('art');
  assert.deepEqual([shapes['ui/rock'], sorted(shapes.rock.points)], [DRAWN, box(4, 6, 20, 8)]);
  assert.match(stderr, /rock → ui\/rock/);
  rmSync(path('art/rock.png'));
  assert.deepEqual(retrace('art').shapes, { rock: DRAWN });
});

test('a file of version 0.1 opens whole, and is copied aside before anything in it is replaced', (t) => {
  for (const ending of ['json', 'js', 'mjs', 'ts']) {
    const [name, text] = [`shapes.${ending}`, stored(ending)];
    const { run, path } = workspace(t, { [name]: text, [`${name}.bak`]: 'older', 'rock.png': bar(20) });
    assert.match(run('trace', 'rock.png', '-o', name).stderr, /copied to shapes.\w+.2.bak .*: rock\./);
    const [old, now] = [text, readFileSync(path(name), 'utf8')].map((source) => evaluate(source, ending));
    assert.deepEqual([now.shapes.tree, now.levels], [old.shapes.tree, old.levels]);
    assert.equal(now.levels.cave.length, 2);
    assert.deepEqual(sorted(now.shapes.rock.points), box(4, 6, 20, 8));
    const copies = ['bak', '2.bak'].map((copy) => readFileSync(path(`${name}.${copy}`), 'utf8'));
    assert.deepEqual(copies, ['older', text]);
  }
});

test('a module that a formatter has rewritten is still a shapes file', (t) => {
  for (const ending of ['js', 'mjs', 'ts']) {
    const name = `shapes.${ending}`;
    const { run, path } = workspace(t, { 'rock.png': bar(9), 'tree.png': bar(9) });
    run('trace', '.', '-o', name);
    const formatted = readFileSync(path(name), 'utf8')
      .replace('[4,6]', '[5,6]')
      .replace(/"(\w+)":/g, '$1: ')
      .replaceAll('"', "'")
      .replaceAll(']]', '],\n]')
      .replace(/;$/gm, '')
      .replaceAll('\n', '\r\n');
    writeFileSync(path(name), `/* eslint-disable */ // it's mine {\n${formatted}`);
    assert.match(run('trace', name).stderr, /shapes file already/);
    assert.match(run('trace', '.', '-o', name).stderr, /Comments .* copied to .*\nKept 1 .*: rock\n/);
    assert.deepEqual(evaluate(readFileSync(path(name), 'utf8'), ending).shapes.rock.points[0], [5, 6]);
  }
});

test('a file that is not only a shapes file is never replaced, even with --force', (t) => {
  const causes = {
    'game.js': ["require('./js/main.js');\n", /not a shapes file/],
    'game.json': ['{"deviceOrientation": "portrait"}', /not a shapes file/],
    'nested.json': [`{"mine": ${stored('json')}}`, /not a shapes file/],
    'sound.bin': [Buffer.from([255, 0, 1]), /not a shapes file/],
    'inline.js': [`const file = ${stored('json')};\nstart(file);`, /code besides the shapes/],
    'before.js': [`require('./patch.js');\n${stored('js')}`, /code besides the shapes/],
    'after.ts': [`${stored('ts')}export const hero = shapes.rock;\n`, /code besides the shapes/],
    'cut.js': [stored('js').slice(0, -30), /damaged/],
    'merged.json': [stored('json').replace('    "tree"', '=======\n    "tree"'), /damaged/],
    'future.json': [stored('json').replace('"version": 1', '"version": 2'), /another version/],
  };
  const files = Object.fromEntries(Object.entries(causes).map(([name, [content]]) => [name, content]));
  const { run, path } = workspace(t, { ...files, 'rock.png': bar(9), 'empty.js': '\n' });
  for (const [name, [content, cause]] of Object.entries(causes)) {
    const { status, stderr } = run('trace', 'rock.png', '--force', '-o', name);
    assert.deepEqual([status, readFileSync(path(name))], [2, Buffer.from(content)], name);
    assert.match(stderr, cause, name);
  }
  assert.equal(run('trace', 'rock.png', '-o', 'empty.js').status, 0);
});
