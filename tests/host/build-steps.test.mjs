// The build's patches of the wasm, and its guards.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { findImportCycle } from '../../scripts/lib/import-cycles.mjs';
import { packageCommand } from '../../scripts/lib/npm.mjs';
import { run } from '../../scripts/lib/run.mjs';
import { withQuickCopying } from '../../scripts/lib/wasm-copying.mjs';
import { withoutCustomSection, withoutExports } from '../../scripts/lib/wasm-sections.mjs';
import { folderWith } from '../support/folders.mjs';
import { assemble } from './assemble.mjs';

test('a patch of the wasm that matches nothing fails', async () => {
  const wasm = assemble('(func (export "kept"))');
  assert.throws(() => withoutCustomSection(wasm, 'target_features'), /no section "target_features"/);
  assert.throws(() => withoutExports(wasm, (name) => name !== 'kept'), /none of the exports/);
  await assert.rejects(withQuickCopying(wasm), /0 functions of \(dst src size\)/);
});

test('copying and filling by words do what the instructions do, in hitpoly/js too', async () => {
  const call = (name) => `(func (export "${name}") (param i32 i32 i32)
    (memory.${name} (local.get 0) (local.get 1) (local.get 2)))`;
  const original = assemble(`(memory (export "memory") 1) ${call('copy')} ${call('fill')}`);
  const file = join(folderWith({ 'a.wasm': original }), 'a.wasm');
  const lowering = ['--enable-bulk-memory', '--llvm-memory-copy-fill-lowering', '--debuginfo'];
  await run(...packageCommand('wasm-opt', [file, '-o', file, ...lowering]));
  const quick = await withQuickCopying(readFileSync(file));
  writeFileSync(file, quick);
  await run(...packageCommand('wasm2js', [file, '--emscripten', '--mvp-features', '-o', `${file}.js`]));
  const instances = [original, quick].map((wasm) => new WebAssembly.Instance(new WebAssembly.Module(wasm)));
  const asJs = new Function(`${readFileSync(`${file}.js`, 'utf8')}; return instantiate({});`)();
  const [expected, patched, translated] = [...instances, { exports: asJs }].map(({ exports }) => {
    const bytes = new Uint8Array(exports.memory.buffer, 0, 128);
    const after = (name, ...args) => {
      bytes.forEach((_, i) => (bytes[i] = i + 1));
      exports[name](...args);
      return bytes.join();
    };
    const sizes = [0, 1, 7, 8, 9, 27, 40, 67];
    const cases = sizes.flatMap((size) => [0, 9, 12, 13, 16, 21, 30].map((to) => [to, size]));
    return cases.flatMap(([to, size]) => [after('copy', to, 12, size), after('fill', to, 0x1f3, size)]);
  });
  assert.deepEqual(patched, expected);
  assert.deepEqual(translated, expected);
});

test('an import cycle is found, unless only types close it', async () => {
  const cycleWith = (last) => {
    const files = {
      'a.ts': "import { b } from './b'; export class A { b = b; }",
      'b.ts': "export { c as b } from './c';",
      'c.ts': last,
    };
    return findImportCycle(folderWith(files), ['a.ts']);
  };
  const cycle = await cycleWith("import { A } from './a'; export const c = () => new A();");
  assert.deepEqual(cycle.slice(1).sort(), ['a.ts', 'b.ts', 'c.ts']);
  assert.equal(await cycleWith("import type { A } from './a'; export const c = (a: A) => a;"), undefined);
});
