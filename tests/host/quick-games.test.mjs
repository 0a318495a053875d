// Quick-game hosts, with the mini-game's build and with the module that an engine would bundle.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { buildSync } from 'esbuild';
import { root } from '../../scripts/lib/run.mjs';
import { copyOf, folderWith } from '../support/folders.mjs';
import { MAIN_JOB_RESULT, mainJob } from '../support/main-job.mjs';
import { createHost } from '../support/minigame-host.mjs';

const WASM = copyOf('dist/hitpoly.wasm');
const entryPoints = [join(root, 'dist/hitpoly.mjs')];
const bundled = buildSync({ entryPoints, bundle: true, format: 'cjs', write: false, logLevel: 'error' });
const BUILDS = { 'the module': bundled.outputFiles[0].text, 'index.js': copyOf('miniprogram_dist/index.js') };
const PLAY = `(options) => require('./lib.js').init(options).then(() => (${mainJob})(require('./lib.js')))`;

const HUAWEI = { vendor: 'qg' };
const STANDARD = { vendor: 'qg', standardWasm: true };

for (const [name, library] of Object.entries(BUILDS)) {
  const play = (host, files, options) =>
    createHost(folderWith({ 'lib.js': library, ...files }), host).run(PLAY, options);

  describe(name, () => {
    for (const [kind, host] of Object.entries({ 'qg.instantiate': HUAWEI, 'a file system': STANDARD })) {
      test(`loads through ${kind}, from the usual places or a path`, async () => {
        for (const path of ['hitpoly/hitpoly.wasm', 'libs/hitpoly.wasm']) {
          assert.equal(await play(host, { [path]: WASM }), MAIN_JOB_RESULT);
        }
        assert.equal(await play(host, { 'a/b.wasm': WASM }, { wasm: './a/b.wasm' }), MAIN_JOB_RESULT);
      });

      test(`names the cure when ${kind} finds no file`, async () => {
        const message = /^(?!.*fetch).*"libs\/hitpoly\.wasm" \(.*no such file.*npx hitpoly setup/;
        await assert.rejects(play(host, {}), { code: 'LOAD_FAILED', message });
      });
    }

    test('does not blame iOS where there is no wasm', async () => {
      const message = /^(?!.*Lockdown).*qg\.instantiate.*hitpoly\/js/;
      await assert.rejects(play({ vendor: 'qg', hasWasm: false }, {}), { code: 'LOAD_FAILED', message });
    });

    test('takes a loader of any other kind', async () => {
      const instantiate = (imports) => WebAssembly.instantiate(readFileSync(WASM.from), imports);
      assert.equal(await play({ hasWasm: false }, {}, { instantiate }), MAIN_JOB_RESULT);
    });
  });
}

test('the module takes bytes, or uses a fetch that an engine supplies', async () => {
  const folder = folderWith({ 'lib.js': BUILDS['the module'] });
  const wasm = readFileSync(WASM.from);
  assert.equal(await createHost(folder, STANDARD).run(PLAY, { wasm }), MAIN_JOB_RESULT);
  const host = createHost(folder, { ...STANDARD, globals: { fetch: async () => new Response(wasm) } });
  assert.equal(await host.run(PLAY, { wasm: 'remote/hitpoly.wasm' }), MAIN_JOB_RESULT);
});
