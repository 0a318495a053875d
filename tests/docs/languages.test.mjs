// Each NAME.zh-CN.md keeps in step with its NAME.md, and every link leads somewhere.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/run.mjs';
import { allPages, anchorsOf, linksOf, readPage, structureOf } from './markdown.mjs';

const CHINESE = /\.zh-CN\.md$/;
const pages = allPages();

for (const page of pages.filter((name) => CHINESE.test(name))) {
  const english = page.replace(CHINESE, '.md');
  test(`${page} has the headings and the code of ${english}, and each links to the other`, () => {
    assert.deepEqual(structureOf(readPage(page)), structureOf(readPage(english)));
    for (const [from, to] of [
      [page, english],
      [english, page],
    ]) {
      assert.ok(linksOf(readPage(from)).includes(posix.basename(to)), `${from} does not link to ${to}`);
    }
  });
}

test('only a translated comment may differ', () => {
  const page = (level, code) => structureOf(`${level} A\n\n\`\`\`js\n${code}\n\`\`\`\n`);
  const original = page('##', "load('http://a/b'); // one");
  assert.deepEqual(page('##', "load('http://a/b');   // 一"), original);
  assert.notDeepEqual(page('##', "load('http://a/c'); // one"), original);
  assert.notDeepEqual(page('###', "load('http://a/b'); // one"), original);
});

test('every link leads to a file, and to a heading in it', () => {
  const broken = pages.flatMap((page) =>
    linksOf(readPage(page))
      .filter((link) => {
        const [path, anchor] = decodeURI(link).split('#');
        const target = path ? posix.join(posix.dirname(page), path) : page;
        if (!existsSync(`${root}/${target}`)) return true;
        return anchor && target.endsWith('.md') && !anchorsOf(readPage(target)).includes(anchor);
      })
      .map((link) => `${page}: ${link}`),
  );
  assert.deepEqual(broken, []);
});
