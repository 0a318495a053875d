// Runs the examples that print something. Each `console.log` is followed by a comment with what it prints.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { root } from '../../scripts/lib/run.mjs';
import { codeBlocks } from './markdown.mjs';

const PAGES = [
  'README.md',
  'README.zh-CN.md',
  'docs/crowds.md',
  'docs/crowds.zh-CN.md',
  'docs/cutting.md',
  'docs/cutting.zh-CN.md',
  'docs/events.md',
  'docs/events.zh-CN.md',
  'docs/migrating.md',
  'docs/migrating.zh-CN.md',
  'docs/recipes.md',
  'docs/recipes.zh-CN.md',
  'docs/routes.md',
  'docs/routes.zh-CN.md',
  'docs/shapes.md',
  'docs/shapes.zh-CN.md',
  'docs/visibility.md',
  'docs/visibility.zh-CN.md',
];

for (const page of PAGES) {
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
