// Runs the examples that print something. Each `console.log` is followed by a comment with what it prints.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/run.mjs';
import { codeBlocks, readPage } from './markdown.mjs';

for (const page of ['README.md', 'README.zh-CN.md', 'docs/migrating.md', 'docs/recipes.md']) {
  test(`the examples in ${page} print what their comments say`, () => {
    const examples = codeBlocks(page).filter(({ code }) => code.includes('console.log'));
    assert.ok(examples.length > 0);
    for (const { heading, code } of examples) {
      const promised = [...code.matchAll(/^console\.log.*; +\/\/ ([^:：\n]+)/gm)].map(([, value]) => value);
      const options = { cwd: root, input: code, encoding: 'utf8', env: { NO_COLOR: '1' } };
      const printed = execFileSync(process.execPath, ['--input-type=module'], options);
      assert.deepEqual(printed.trimEnd().split('\n'), promised, heading);
    }
  });
}

test('every link in the manual leads to a file', () => {
  const docs = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));
  const broken = ['README.md', 'README.zh-CN.md', ...docs.map((name) => `docs/${name}`)].flatMap((page) =>
    [...readPage(page).replace(/^```[^]*?^```|`.*?`/gm, '').matchAll(/\]\((?!https?:)([^)#]+)/g)]
      .filter(([, target]) => !existsSync(join(root, dirname(page), target)))
      .map(([, target]) => `${page}: ${target}`),
  );
  assert.deepEqual(broken, []);
});
