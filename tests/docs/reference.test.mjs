// The reference has all that the package exports, and the manual names nothing that the package lacks.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/run.mjs';
import { allPages, codeSpansOf, readPage } from './markdown.mjs';
import { packageEntries, publicApi } from './public-api.mjs';

const api = publicApi();
const names = new Set(api.map(({ name }) => name));
const wordsOf = (spans) => new Set(spans.flatMap((span) => span.match(/\w+/g) ?? []));

/** What the first column of each table names: `world.add` for "`world.add(shape, options?)`". */
function rowNamesOf(text) {
  const firstCells = [...text.matchAll(/^\| (.*?) \|/gm)].map(([, cell]) => cell);
  return new Set(firstCells.flatMap(codeSpansOf).map((span) => span.split('(')[0]));
}

test('the type declarations have all that each entry exports when it runs', async () => {
  for (const { entry } of packageEntries()) {
    const declared = api.filter((item) => item.entry === entry).map(({ name }) => name);
    const exported = Object.keys(await import(entry)).filter((name) => name !== 'default');
    const classes = { World: 'new World', Collider: 'collider.remove', HitpolyError: 'error.code' };
    assert.ok(exported.length > 0, entry);
    assert.deepEqual(exported.filter((name) => !declared.includes(classes[name] ?? name)), [], entry);
  }
});

for (const page of ['docs/api.md', 'docs/api.zh-CN.md']) {
  const text = readPage(page);

  test(`${page} has a row for every call and property`, () => {
    const rows = rowNamesOf(text);
    assert.deepEqual([...names].filter((name) => !rows.has(name)), []);
  });

  test(`${page} names every option, and every key of a result`, () => {
    const words = wordsOf(codeSpansOf(text));
    const missing = api.flatMap(({ name, keys }) =>
      keys.filter((key) => !words.has(key)).map((key) => `${name}: ${key}`),
    );
    assert.deepEqual([...new Set(missing)], []);
  });

  test(`${page} has a row for every error code`, () => {
    const [union] = readPage('js-glue/errors.ts').match(/type ErrorCode =[^;]+/);
    const listed = [...rowNamesOf(text)].filter((name) => /^[A-Z_]+$/.test(name));
    assert.deepEqual(listed.sort(), union.match(/(?<=')[A-Z_]+/g).sort());
  });
}

test('no page of the manual names a call that does not exist', () => {
  const CALL = /\b(?:world|collider|group|watch|nav|snapshot)\.[a-zA-Z]+/g;
  const unknown = allPages()
    .filter((page) => !page.startsWith('CHANGELOG') && !/architecture|building/.test(page))
    .flatMap((page) =>
      codeSpansOf(readPage(page))
        .flatMap((span) => span.match(CALL) ?? [])
        .filter((name) => !names.has(name))
        .map((name) => `${page}: ${name}`),
    );
  assert.deepEqual(unknown, []);
});

for (const ending of ['.md', '.zh-CN.md']) {
  test(`the ${ending} pages on the commands have the flags that --help lists, and no others`, () => {
    const help = execFileSync(process.execPath, [join(root, 'dist/cli.js'), '--help'], { encoding: 'utf8' });
    const flagsIn = (text) => [...new Set(text.match(/--[a-z][a-z-]+/g))].sort();
    const pages = ['outlines', 'editor', 'loading'].map((name) => readPage(`docs/${name}${ending}`));
    assert.deepEqual(flagsIn(pages.flatMap(codeSpansOf).join(' ')), flagsIn(help));
  });
}
