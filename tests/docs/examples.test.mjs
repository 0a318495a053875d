// Runs every example that prints something. Each `console.log` is followed by a comment with what it prints.
// A translation has the same code, which languages.test.mjs checks, so only its comments are compared here.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { root } from '../../scripts/lib/run.mjs';
import { chinesePage, codeBlocks, englishPages } from './markdown.mjs';

/** The examples for mini-games use `require`, and tests/host runs those. */
const examplesIn = (page) =>
  codeBlocks(page).filter(({ code }) => code.startsWith('import') && code.includes('console.log'));

const promisedBy = ({ code }) =>
  [...code.matchAll(/^console\.log.*; +\/\/ ([^:：\n]+)/gm)].map(([, value]) => value);

const pages = englishPages().filter((page) => examplesIn(page).length > 0);

test('the guides have examples to run', () => {
  for (const guide of ['start', 'hits', 'motion']) assert.ok(pages.includes(`docs/${guide}.md`), guide);
});

for (const page of pages) {
  test(`the examples in ${page} print what their comments say, in both languages`, () => {
    const examples = examplesIn(page);
    for (const example of examples) {
      const options = { cwd: root, input: example.code, encoding: 'utf8', env: { NO_COLOR: '1' } };
      const printed = execFileSync(process.execPath, ['--input-type=module'], options);
      assert.deepEqual(printed.trimEnd().split('\n'), promisedBy(example), example.heading);
    }
    assert.deepEqual(examplesIn(chinesePage(page)).map(promisedBy), examples.map(promisedBy));
  });
}
