// The build's patches of the wasm, and its guards.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { findImportCycles } from '../../scripts/lib/import-cycles.mjs';
import { packageCommand } from '../../scripts/lib/npm.mjs';
import { run } from '../../scripts/lib/run.mjs';
import { lowered } from '../../scripts/lib/wasm-lowering.mjs';
import { brokenRules } from '../../scripts/wasm-rules.mjs';
import { folderWith } from '../support/folders.mjs';
import { assemble } from './assemble.mjs';

test('lowered conversions and sign extensions give what the instructions do', () => {
  const cases = ['i32', 'i64'].flatMap((to) => [
    ...['f32', 'f64'].flatMap((from) =>
      ['s', 'u'].map((sign) => [`${to}.trunc_sat_${from}_${sign}`, from, to]),
    ),
    ...[8, 16].map((bits) => [`${to}.extend${bits}_s`, to, to]),
  ]);
  const functions = cases.map(
    ([op, from, to]) => `(func (export "${op}") (param ${from}) (result ${to}) (${op} (local.get 0)))`,
  );
  const original = assemble(`(memory 1) ${functions.join('')}`);
  const floats = [0, 0.9, 1, 7.5, 2 ** 31 - 1, 2 ** 31, 2 ** 32, 2 ** 63, 2 ** 64, 1e300, Infinity, NaN];
  const inputs = { f32: floats, f64: floats, i32: [127, 128, 40000], i64: [127n, 128n, 40000n] };
  const [expected, found] = [original, lowered(original)].map((wasm) => {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(wasm));
    return cases.map(([op, from]) => [op, ...inputs[from].flatMap((x) => [exports[op](x), exports[op](-x)])]);
  });
  assert.deepEqual(found, expected);
  const featuresOf = (wasm) => brokenRules(wasm).filter((rule) => rule.includes('WebAssembly 1.0'));
  assert.deepEqual([featuresOf(original).length, featuresOf(lowered(original))], [1, []]);
});

test('copying and filling by words do what the instructions do, in hitpoly/js too', async () => {
  const call = (name) => `(func (export "${name}") (param i32 i32 i32)
    (memory.${name} (local.get 0) (local.get 1) (local.get 2)))`;
  const original = assemble(`(memory (export "memory") 1) ${call('copy')} ${call('fill')}`);
  const quick = lowered(original);
  const file = join(folderWith({ 'a.wasm': quick }), 'a.wasm');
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
