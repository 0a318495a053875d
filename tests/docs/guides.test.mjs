// A reader can reach every page, figure and playground scene, in either language.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/run.mjs';
import { allPages, chinesePage, englishPages, linksOf, readPage, structureOf } from './markdown.mjs';

const FOR_CONTRIBUTORS = ['docs/architecture.md', 'docs/building.md'];
const guides = englishPages().filter((page) => !FOR_CONTRIBUTORS.includes(page));

test('every page for game makers is in Chinese too, and the README of its language links to it', () => {
  const others = guides.filter((page) => page !== 'README.md');
  for (const inLanguage of [(page) => page, chinesePage]) {
    const linked = linksOf(readPage(inLanguage('README.md'))).map((link) => link.split('#')[0]);
    assert.deepEqual(others.map(inLanguage).filter((page) => !linked.includes(page)), []);
  }
});

test('a Chinese page leads to Chinese pages and figures, where there are any', () => {
  const strays = guides.flatMap((english) =>
    linksOf(readPage(chinesePage(english)))
      .filter((link) => /(?<!\.zh-CN)\.(md|svg)(#|$)/.test(link) && !english.endsWith(link))
      .filter((link) => !/architecture\.md|building\.md|performance\.svg/.test(link))
      .map((link) => `${chinesePage(english)}: ${link}`),
  );
  assert.deepEqual(strays, []);
});

test("the README's example is that of the WeChat guide, which tests/host runs", () => {
  const exampleOf = (page) => structureOf(readPage(page)).find((block) => block.includes('attach('));
  assert.match(exampleOf('README.md'), /^js\n/);
  assert.equal(exampleOf('README.md'), exampleOf('docs/wechat.md'));
});

test('some page shows each picture', () => {
  const shown = allPages().flatMap((page) => linksOf(readPage(page)).map((link) => link.split('/').pop()));
  assert.deepEqual(readdirSync(join(root, 'docs/images')).filter((name) => !shown.includes(name)), []);
});

test('one guide in each language links to each scene of the playground', () => {
  const scenes = [...readPage('www/playground/main.ts').matchAll(/\{ (\w+) \} from '\.\/scenes\/\1'/g)];
  const linked = (pages, query) =>
    pages
      .flatMap((page) => [...readPage(page).matchAll(/\/playground\/([^#)]*)#(\w+)\)/g)])
      .filter((match) => match[1] === query)
      .map((match) => match[2]);
  const wanted = scenes.map(([, scene]) => scene).sort();
  assert.ok(wanted.length > 0);
  assert.deepEqual(linked(guides, '').sort(), wanted);
  assert.deepEqual(linked(guides.map(chinesePage), '?lang=zh').sort(), wanted);
});
