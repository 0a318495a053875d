// The build's patches of the wasm, and its guards.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { findImportCycles } from '../../scripts/lib/import-cycles.mjs';
import { packageCommand } from '../../scripts/lib/npm.mjs';
import { run } from '../../scripts/lib/run.mjs';
import { lowered } from '../../scripts/lib/wasm-lowering.mjs';
import { folderWith } from '../support/folders.mjs';
import { assemble } from './assemble.mjs';

test('lowering fails if it finds no copying to replace', () => {
  assert.throws(() => lowered(assemble('(memory 1) (func (export "kept"))')), /no function __memory_copy/);
});

test('copying and filling by words do what the instructions do, in hitpoly/js too', async () => {
  const call = (name) => `(func (export "${name}") (param i32 i32 i32)
    (memory.${name} (local.get 0) (local.get 1) (local.get 2)))`;
  const original = assemble(`(memory (export "memory") 1) ${call('copy')} ${call('fill')}`);
  const quick = lowered(original);
  const file = join(folderWith({ 'a.wasm': Buffer.from(quick) }), 'a.wasm');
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
    const sizes = [0, 1, 7, 8, 9, 27, 32, 40, 44, 64, 67, 72];
    const cases = sizes.flatMap((size) => [0, 9, 12, 13, 16, 21, 30].map((to) => [to, size]));
    return cases.flatMap(([to, size]) => [after('copy', to, 12, size), after('fill', to, 0x1f3, size)]);
  });
  assert.deepEqual(patched, expected);
  assert.deepEqual(translated, expected);
});

test('an import cycle is found, unless only types close it', async () => {
  const cycleWith = async (last) => {
    const files = {
      'a.ts': "import { b } from './b'; export class A { b = b; }",
      'b.ts': "export { c as b } from './c';",
      'c.ts': last,
    };
    return (await findImportCycles(folderWith(files), ['a.ts']))[0];
  };
  const cycle = await cycleWith("import { A } from './a'; export const c = () => new A();");
  assert.deepEqual(cycle.sort(), ['a.ts', 'b.ts', 'c.ts']);
  assert.equal(await cycleWith("import type { A } from './a'; export const c = (a: A) => a;"), undefined);
});
