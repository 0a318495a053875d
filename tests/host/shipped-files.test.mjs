// The rules and sizes that the shipped files are held to, and that each rule can fail.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { brotliDecompressSync } from 'node:zlib';
import { root } from '../../scripts/lib/run.mjs';
import { brokenRules } from '../../scripts/wasm-rules.mjs';
import { assemble } from './assemble.mjs';

const read = (path) => readFileSync(join(root, path));

const REFUSED = {
  'an exported global': '(global (export "g") i32 (i32.const 0))',
  'an i64 parameter': '(func (export "f") (param i64))',
  'an i64 result': '(func) (func (export "f") (result i64) i64.const 0)',
  'an import': '(import "env" "f" (func))',
  'a second table': '(table 1 funcref) (table 1 funcref)',
  externref: '(func (param externref))',
  'passive data': '(memory 1) (data "x")',
  'memory.copy': '(memory 1) (func (memory.copy (i32.const 0) (i32.const 0) (i32.const 0)))',
  'sign extension': '(func (result i32) (i32.extend8_s (i32.const 0)))',
  'a saturating conversion': '(func (result i32) (i32.trunc_sat_f64_s (f64.const 0)))',
  'two results': '(func (result i32 i32) i32.const 0 i32.const 0)',
  SIMD: '(func (drop (v128.const i32x4 0 0 0 0)))',
  'a tail call': '(func return_call 0)',
};
for (const [name, fields] of Object.entries(REFUSED)) {
  test(`the rules refuse ${name}`, () => assert.equal(brokenRules(assemble(fields)).length, 1));
}

test('the rules allow i64 and globals that are not exported', () => {
  const fields = '(global (mut i32) (i32.const 0)) (func (param i64)) (func (export "f") (local i64))';
  assert.deepEqual(brokenRules(assemble(fields)), []);
});

test('every copy of the wasm is the same, and keeps the rules', () => {
  const wasm = read('miniprogram_dist/hitpoly.wasm');
  assert.deepEqual(brokenRules(wasm), []);
  assert.ok(wasm.equals(read('dist/hitpoly.wasm')));
  assert.ok(wasm.equals(brotliDecompressSync(read('miniprogram_dist/hitpoly.wasm.br'))));
});

const SIZES = [
  ['miniprogram_dist/index.js', 80],
  ['miniprogram_dist/hitpoly.wasm.br', 320],
  ['dist/hitpoly-core.wasm.br', 170],
];

for (const [name, kilobytes] of SIZES) {
  test(`${name} is within ${kilobytes} KB`, () => {
    const { length } = read(name);
    assert.ok(length <= kilobytes * 1024, `it is ${(length / 1024).toFixed(1)} KB`);
  });
}

test('the glue has native classes and plain fields', () => {
  assert.doesNotMatch(read('dist/hitpoly.mjs').toString(), /__publicField|__private|__async|WeakMap/);
});

test("no built file names the builder's folders", () => {
  // A checkout in /src, say, cannot be told from the paths of Rust's own sources.
  const folders = [`${homedir()}/.`, ...(root.split('/').length > 2 ? [`${root}/`] : [])];
  for (const top of ['dist', 'miniprogram_dist']) {
    for (const path of readdirSync(join(root, top), { recursive: true }).map((name) => join(top, name))) {
      if (!statSync(join(root, path)).isFile()) continue;
      for (const folder of folders) assert.ok(!read(path).includes(folder), `${path} holds ${folder}`);
    }
  }
});

test('every crate in the list of licences comes with the terms of one', () => {
  const [, ...sections] = String(read('dist/THIRD-PARTY-LICENSES.txt')).split(/^(\S+) v\d.*\n=+$/m);
  assert.ok(sections.includes('dlmalloc') && sections.includes('i_overlay'));
  for (let i = 0; i < sections.length; i += 2) {
    assert.match(sections[i + 1], /warrant/i, sections[i]);
    assert.doesNotMatch(sections[i + 1], /hitpoly authors/, sections[i]);
  }
});
