// Cocos Creator reads every script with Babel 7.19's TypeScript parser, which must find only JavaScript.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { parse } from '@babel/parser';
import { withPlainComparisons } from '../../scripts/lib/plain-comparisons.mjs';
import { root } from '../../scripts/lib/run.mjs';

function isPlainJavaScript(code) {
  const { program } = parse(code, { sourceType: 'unambiguous', plugins: ['typescript'] });
  return !JSON.stringify(program, (key, value) => (key === 'loc' ? undefined : value)).includes('"type":"TS');
}

test('comparisons that look like generics are bracketed, and mean the same', () => {
  assert.throws(() => isPlainJavaScript('x=c<4294967295&c>=0'));
  assert.equal(isPlainJavaScript('x=a<b|c>(d)'), false);
  for (const expression of ['c<4294967295&c>=0', 'a<b|c>(d)', 'a<<b<c<<d', '(a<b)+(c<d)', '[a<b,c>(d)]+1']) {
    const code = withPlainComparisons(expression);
    const [before, after] = [expression, code].map((text) => new Function('a,b,c,d', `return ${text}`));
    assert.ok(isPlainJavaScript(code), code);
    for (const values of [[1, 2, 3, 4], [4, 3, 2, 1]]) assert.equal(after(...values), before(...values));
  }
});

for (const file of ['hitpoly.mjs', 'js/hitpoly-js.mjs', 'js/hitpoly-js.js', 'engines/cocos.mjs']) {
  test(file, () => assert.ok(isPlainJavaScript(readFileSync(join(root, 'dist', file), 'utf8'))));
}
