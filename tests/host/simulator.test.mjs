// The simulated host must itself refuse what a phone refuses, or the tests that use it prove nothing.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { folderWith } from '../support/folders.mjs';
import { createHost } from '../support/minigame-host.mjs';
import { assemble } from './assemble.mjs';

const folder = folderWith({
  'new-syntax.js': 'module.exports = wx?.x;',
  'module.cjs': '',
  'data.json': '{}',
  'leak.js': 'GameGlobal.TextDecoder = 1;',
  'good.wasm': assemble('(memory (export "memory") 1)'),
  'global.wasm': assemble('(global (export "g") i32 (i32.const 0))'),
});

test('it lacks what phones lack', () => {
  const host = createHost(folder);
  const names = `WebAssembly TextDecoder TextEncoder URL fetch performance queueMicrotask globalThis self
    window document BigInt WeakRef FinalizationRegistry Proxy Buffer process atob [].flat Object.fromEntries`;
  for (const name of names.split(/\s+/)) assert.equal(host.evaluate(`typeof ${name}`), 'undefined', name);
  assert.throws(() => host.evaluate('new Function("")'), /Code generation/);
});

test('it runs only uploaded ES2017 files, and notices a new global', () => {
  const host = createHost(folder);
  assert.throws(() => host.require('new-syntax.js'), /not ES2017/);
  for (const path of ['module.cjs', 'data.json']) assert.throws(() => host.require(path), /not defined/);
  host.require('leak.js');
  assert.deepEqual(host.addedGlobals(), ['TextDecoder']);
  assert.throws(() => createHost(folderWith({ 'big.png': Buffer.alloc(4 * 1024 * 1024 + 1) })), /4 MB/);
});

test('its loader takes only the plain path of a file that iOS accepts', async () => {
  const { instantiate } = createHost(folder).evaluate('WXWebAssembly');
  assert.ok((await instantiate('good.wasm', {})).instance);
  await assert.rejects(instantiate(assemble(''), {}), /only support/);
  await assert.rejects(instantiate('./good.wasm', {}), { errMsg: /no such file/ });
  await assert.rejects(instantiate('global.wasm', {}), /invalid wasm file/);
});

test('its memory grows in three ways', async () => {
  const oldLengthAfterGrowth = async (growth) => {
    const loader = createHost(folder, { growth }).evaluate('WXWebAssembly');
    const { memory } = (await loader.instantiate('good.wasm', {})).instance.exports;
    const view = new Uint8Array(memory.buffer);
    memory.grow(1);
    assert.notEqual(memory.buffer, view.buffer);
    return view.length;
  };
  assert.equal(await oldLengthAfterGrowth('detaches'), 0);
  assert.equal(await oldLengthAfterGrowth('keeps-old-buffer'), 65536);
  await assert.rejects(oldLengthAfterGrowth('fails'), RangeError);
});
