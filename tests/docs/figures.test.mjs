// The committed figures are what the library answers today, and the package has them.

import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { test } from 'node:test';
import { drawFigures } from '../../scripts/build-figures.mjs';
import { root } from '../../scripts/lib/run.mjs';
import { allPages, linksOf, readPage } from './markdown.mjs';

const figures = await drawFigures();

test('no figure is stale', () => {
  const committed = (path) => existsSync(join(root, path)) && readFileSync(join(root, path), 'utf8');
  const stale = [...figures].filter(([path, svg]) => committed(path) !== svg).map(([path]) => path);
  assert.deepEqual(stale, [], `Run ./build.sh figures, and look at ${stale.join(', ')}`);
});

test('no figure is left over from a drawing that has gone', () => {
  const files = readdirSync(join(root, 'docs/images')).map((name) => `docs/images/${name}`);
  const others = files.filter((path) => path.endsWith('.svg') && !figures.has(path));
  // The benchmark draws this one.
  assert.deepEqual(others, ['docs/images/performance.svg']);
});

test('the package has every picture that the manual shows', () => {
  const { files } = JSON.parse(readPage('package.json'));
  const pictures = allPages()
    .flatMap((page) => linksOf(readPage(page)).map((link) => posix.join(posix.dirname(page), link)))
    .filter((path) => /\.(svg|png|jpg)$/.test(path));
  assert.ok(pictures.length > 0);
  assert.deepEqual(pictures.filter((path) => !files.includes(posix.dirname(path))), []);
});
