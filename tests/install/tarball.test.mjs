// The package from `npm pack`: in Node, under bundlers, in a browser, and after a mini-game's "Build npm".

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { after, describe, test } from 'node:test';
import { build } from 'esbuild';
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
  const adapters = ['cocos.js', 'laya.js', 'phaser.js', 'pixi.js', 'plain.js'];
  const from = join(installed, manifest.miniprogram);
  assert.deepEqual(readdirSync(from), ['hitpoly.wasm', 'hitpoly.wasm.br', 'index.js', ...adapters].sort());
  const host = createHost(folderWith({ 'miniprogram_npm/hitpoly': { from } }));
  const game = `() => require('hitpoly').init().then(() => (${mainJob})(require('hitpoly')))`;
  assert.equal(await host.run(game), MAIN_JOB_RESULT);
});

const BOTH_LIBRARIES = `import * as hitpoly from 'hitpoly';
  import * as tools from 'hitpoly/tools';
  Promise.all([hitpoly.init(), tools.init()]).then(
    () => (window.result = tools.parsePoints('0,0 9,0 0,9') && (${mainJob})(hitpoly)),
    (error) => (window.result = error.message),
  );`;

for (const name of ['vite5', 'vite6', 'vite7', 'vite']) {
  test(`the development server of ${name}`, async (t) => {
    const { createServer } = await import(name);
    const root = writeFiles(writeViteGame(project), { 'main.js': BOTH_LIBRARIES });
    const vite = await createServer({
      ...{ root, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } },
      optimizeDeps: { force: true, entries: 'index.html' },
    });
    t.after(() => vite.close());
    await vite.listen();
    assert.deepEqual(await resultOfPage(vite.resolvedUrls.local[0]), PASSED);
  });
}

describe('an IIFE bundle from esbuild, which copies no wasm', () => {
  async function resultIn(folder, contents, before = '') {
    writeFiles(folder, { 'iife.html': page(`${before}<script src="js/iife.js"></script>`) });
    const outfile = join(folder, 'js/iife.js');
    await build({ stdin: { contents, resolveDir: project }, outfile, bundle: true, logLevel: 'error' });
    const site = await serve(folder, { base: '/game/' });
    return resultOfPage(`${site.url}iife.html`).finally(() => site.close());
  }
  const wasm = { from: join(installed, 'dist/hitpoly.wasm') };
  const gameAlone = `import * as hitpoly from 'hitpoly';
    hitpoly.init().then(() => (window.result = (${mainJob})(hitpoly)));`;

  test('finds the files beside itself', async () => {
    const tools = { from: join(installed, 'dist/tools/hitpoly-tools.wasm') };
    const folder = folderWith({ 'js/hitpoly.wasm': wasm, 'js/hitpoly-tools.wasm': tools });
    assert.deepEqual(await resultIn(folder, BOTH_LIBRARIES), PASSED);
  });

  test('finds them in node_modules', async () => {
    assert.equal((await resultIn(project, BOTH_LIBRARIES)).result, MAIN_JOB_RESULT);
  });

  test('finds at once what setup copies for Laya, and then what is in libs/', async () => {
    const inLaya = (path) => resultIn(folderWith({ [path]: wasm }), gameAlone, '<script>Laya = {}</script>');
    assert.deepEqual(await inLaya('hitpoly/hitpoly.wasm'), PASSED);
    assert.equal((await inLaya('libs/hitpoly.wasm')).result, MAIN_JOB_RESULT);
  });

  for (const name of ['hitpoly', 'hitpoly/tools']) {
    test(`or else ${name} says where it looked, and the cure`, async () => {
      const contents = `import { init } from '${name}';
        init().catch((error) => (window.result = error.code + error.message));`;
      const { result } = await resultIn(folderWith(), contents);
      assert.match(result, /^LOAD_FAILED.*game\/js\/hitpoly.*HTTP 404.*init\(\{ wasm/);
    });
  }
});

test('a module with the address that a Cocos build gives it finds what setup copies', async (t) => {
  const folder = folderWith({
    'index.html': page('<script>cc = {}</script><script src="assets/main/index.js"></script>'),
    'hitpoly/hitpoly.wasm': { from: join(installed, 'dist/hitpoly.wasm') },
  });
  const contents = `import * as hitpoly from 'hitpoly';
    hitpoly.init().then(() => (window.result = (${mainJob})(hitpoly)));`;
  await build({
    ...{ stdin: { contents, resolveDir: project }, outfile: join(folder, 'assets/main/index.js') },
    ...{ bundle: true, define: { 'import.meta.url': '"chunks:///_virtual/hitpoly.mjs"' } },
  });
  const site = await serve(folder, { base: '/web-mobile/' });
  t.after(() => site.close());
  assert.deepEqual(await resultOfPage(site.url), PASSED);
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

  test('an adapter by script tag', async () => {
    const body = `<script src="${DIST}/hitpoly.min.js"></script>
      <script src="${DIST}/engines/pixi.min.js"></script>
      <script>window.result = [typeof hitpoly.World, ...Object.keys(hitpoly.pixi)]</script>`;
    const calls = ['attach', 'attachSkeleton', 'draw', 'moveSprites', 'setSpace', 'sync'];
    assert.deepEqual((await resultOf(body)).result, ['function', ...calls]);
  });

  test('hitpoly/js by script tag', async () => {
    const body = `<script src="${DIST}/js/hitpoly-js.min.js"></script><script>${play}</script>`;
    assert.deepEqual(await resultOf(body), PASSED);
  });
});
