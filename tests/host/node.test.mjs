// `init` in Node.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import vm from 'node:vm';
import { serve } from '../../tools/cli/serve.mjs';
import { root } from '../../scripts/lib/run.mjs';
import { freshLibrary } from '../support/library.mjs';
import { MAIN_JOB_RESULT, mainJob } from '../support/main-job.mjs';

const path = join(root, 'dist/hitpoly.wasm');
const bytes = readFileSync(path);
const server = await serve(join(root, 'dist'));
after(() => server.close());

const sources = {
  'a path': path,
  'a file URL': pathToFileURL(path),
  'an address': `${server.url}hitpoly.wasm`,
  'a data URL': `data:application/wasm;base64,${bytes.toString('base64')}`,
  'a view of part of a buffer': Buffer.concat([Buffer.alloc(3), bytes]).subarray(3),
  "another realm's ArrayBuffer": vm.runInNewContext('Uint8Array').from(bytes).buffer,
};
for (const [name, wasm] of Object.entries(sources)) {
  test(`init takes ${name}`, async () => {
    const hitpoly = freshLibrary();
    await hitpoly.init({ wasm });
    assert.equal(mainJob(hitpoly), MAIN_JOB_RESULT);
  });
}

test('a failure says what was tried, and does not fail a call made meanwhile', async () => {
  const hitpoly = freshLibrary();
  const failures = [
    ['no-such.wasm', /"no-such\.wasm" \(ENOENT.*init\(\{ wasm/],
    [`${server.url}gone.wasm`, /gone\.wasm" \(HTTP 404\)/],
    [join(root, 'package.json'), /not a wasm file/],
    [bytes.subarray(0, 999), /the bytes given/],
  ].map(([wasm, message]) => assert.rejects(hitpoly.init({ wasm }), { code: 'LOAD_FAILED', message }));
  await Promise.all([...failures, hitpoly.init()]);
  assert.equal(mainJob(hitpoly), MAIN_JOB_RESULT);
});

test('a wrong argument is refused', async () => {
  for (const options of [path, bytes, null, { url: path }, { wasm: 7 }, { wasm: '' }, { wasm: {} }]) {
    await assert.rejects(freshLibrary().init(options), { code: 'INVALID_ARGUMENT' });
  }
});

test('instantiate may give an instance or { instance }, and is not called again', async () => {
  for (const pick of [(result) => result, (result) => result.instance]) {
    const hitpoly = freshLibrary();
    await hitpoly.init({ instantiate: (imports) => WebAssembly.instantiate(bytes, imports).then(pick) });
    await hitpoly.init({ instantiate: assert.fail });
    assert.equal(mainJob(hitpoly), MAIN_JOB_RESULT);
  }
});

test('a failure of instantiate is passed on, and init then works', async () => {
  const hitpoly = freshLibrary();
  for (const [instantiate, message] of [
    [() => Promise.reject({ errMsg: 'no such file' }), /instantiate \(no such file\)/],
    [() => JSON.parse(''), /JSON/],
    [async () => null, /gave no instance.*\{ instance \}/],
    [async () => ({ exports: {} }), /hitpoly\.wasm/],
  ]) {
    await assert.rejects(hitpoly.init({ instantiate }), { code: 'LOAD_FAILED', message });
  }
  for (const options of [{ instantiate: path }, { instantiate: assert.fail, wasm: path }]) {
    await assert.rejects(hitpoly.init(options), { code: 'INVALID_ARGUMENT' });
  }
  await hitpoly.init();
  assert.equal(mainJob(hitpoly), MAIN_JOB_RESULT);
});

test('a second init leaves worlds as they are', async () => {
  const { init, World } = freshLibrary();
  await init();
  const world = new World({ hero: [[0, 0], [9, 0], [0, 9]] });
  world.addRect(1, 1, 2, 2);
  await init({ wasm: bytes });
  assert.equal(world.step(0, 0), 1);
});

test('with no WebAssembly and no JIT, the error points to hitpoly/js, which works', () => {
  const script = `
    require('hitpoly').init().catch(async (error) => {
      const hitpoly = require('hitpoly/js');
      await hitpoly.init({ instantiate: () => console.log('unused') });
      console.log(error.code, error.message.includes('hitpoly/js'), (${mainJob})(hitpoly));
    });`;
  const args = ['--jitless', '-e', `delete globalThis.WebAssembly; ${script}`];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' });
  assert.equal(stdout.trim(), `LOAD_FAILED true ${MAIN_JOB_RESULT}`, stderr);
});
