// The package from `npm pack`: in Node, under bundlers, in a browser, and after a mini-game's "Build npm".

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { after, describe, test } from 'node:test';
import { build } from 'esbuild';
import { createServer } from 'vite';
import { npmCommand } from '../../scripts/lib/npm.mjs';
import { root } from '../../scripts/lib/run.mjs';
import { serve } from '../support/browser.mjs';
import { folderWith, writeFiles } from '../support/folders.mjs';
import { MAIN_JOB_RESULT, mainJob } from '../support/main-job.mjs';
import { createHost } from '../support/minigame-host.mjs';
import { install, page, resultOfPage, runIn, testUsesOf, writeViteGame } from './consumer.mjs';

const packed = folderWith();
await runIn(root, ...npmCommand(['pack', '--ignore-scripts', '--pack-destination', packed]));
const project = await install(join(packed, readdirSync(packed)[0]));
const installed = join(project, 'node_modules/hitpoly');
const manifest = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));

const server = await serve(project, { mimeTypes: { '.wasm': 'text/plain' } });
after(() => server.close());

const PASSED = { result: MAIN_JOB_RESULT, problems: [] };

function resultOf(body, options) {
  writeFiles(project, { 'pages/test.html': page(body) });
  return resultOfPage(`${server.url}pages/test.html`, options);
}

testUsesOf(() => project);

test('it brings no other package, and holds every file that it names', () => {
  assert.deepEqual(readdirSync(join(project, 'node_modules')).filter((name) => name[0] !== '.'), ['hitpoly']);
  const files = readdirSync(installed, { recursive: true }).map((path) => path.replaceAll(sep, '/'));
  const named = JSON.stringify({ ...manifest, files: [] }).match(/(?<="(\.\/)?)dist\/[^"]+/g);
  for (const path of [...named, 'dist/www/editor/index.html']) assert.ok(files.includes(path), path);
});

test('a mini-game runs what "Build npm" copies, which is only the game\'s files', async () => {
  const from = join(installed, manifest.miniprogram);
  assert.deepEqual(readdirSync(from), ['hitpoly.wasm', 'hitpoly.wasm.br', 'index.js']);
  const host = createHost(folderWith({ 'miniprogram_npm/hitpoly': { from } }));
  const game = `() => require('hitpoly').init().then(() => (${mainJob})(require('hitpoly')))`;
  assert.equal(await host.run(game), MAIN_JOB_RESULT);
});

test("Vite's development server", async (t) => {
  const options = { root: writeViteGame(project), logLevel: 'error', server: { host: '127.0.0.1', port: 0 } };
  const vite = await (await createServer(options)).listen();
  t.after(() => vite.close());
  assert.deepEqual(await resultOfPage(vite.resolvedUrls.local[0]), PASSED);
});

test('a bundle that both imports and requires it holds one library', async () => {
  const contents = `import { init } from 'hitpoly';
    init({ wasm: '../node_modules/hitpoly/dist/hitpoly.wasm' })
      .then(() => (window.result = (${mainJob})(require('hitpoly'))));`;
  const outfile = join(project, 'pages/bundle.js');
  await build({ stdin: { contents, resolveDir: project }, outfile, bundle: true, logLevel: 'error' });
  assert.deepEqual(await resultOf('<script src="bundle.js"></script>'), PASSED);
});

describe('in a browser, from a server that sends the wrong MIME type', () => {
  const DIST = '../node_modules/hitpoly/dist';
  const play = `hitpoly.init().then(() => (window.result = (${mainJob})(hitpoly)));`;

  test('by script tag', async () => {
    const body = `<script src="${DIST}/hitpoly.min.js"></script><script>${play}</script>`;
    assert.deepEqual(await resultOf(body), PASSED);
  });

  test('as a module', async () => {
    const body = `<script type="module">import * as hitpoly from '${DIST}/hitpoly.mjs'; ${play}</script>`;
    assert.deepEqual(await resultOf(body), PASSED);
  });

  test('in a worker', async () => {
    const worker = `import * as hitpoly from '${DIST}/hitpoly.mjs';
      hitpoly.init().then(() => postMessage((${mainJob})(hitpoly)));`;
    writeFiles(project, { 'pages/worker.js': worker });
    const start = "new Worker('worker.js', { type: 'module' }).onmessage = (e) => (window.result = e.data)";
    assert.deepEqual(await resultOf(`<script>${start}</script>`), PASSED);
  });

  test('a page in place of the wasm is named as one', async () => {
    const { result } = await resultOf(`<script src="${DIST}/hitpoly.min.js"></script><script>
      hitpoly.init({ wasm: 'test.html' }).catch((error) => (window.result = error.code + error.message));
    </script>`);
    assert.match(result, /^LOAD_FAILED.*"test\.html" \(that is a web page.*init\(\{ wasm: url/);
  });

  test('with no WebAssembly, a game can fall back on hitpoly/js', async () => {
    const body = `<script type="module">
      import { init } from '${DIST}/hitpoly.mjs';
      const error = await init().catch((error) => error);
      const hitpoly = error.message.includes('hitpoly/js') && (await import('${DIST}/js/hitpoly-js.mjs'));
      ${play}</script>`;
    const prepare = (tab) => tab.addInitScript('delete window.WebAssembly');
    assert.deepEqual(await resultOf(body, { prepare }), PASSED);
  });

  test('hitpoly/js by script tag', async () => {
    const body = `<script src="${DIST}/js/hitpoly-js.min.js"></script><script>${play}</script>`;
    assert.deepEqual(await resultOf(body), PASSED);
  });
});
