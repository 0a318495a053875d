// `hitpoly/tools` from Node, a page and a bundler, and the server of `hitpoly edit`.

import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { build } from 'vite';
import { root } from '../../scripts/lib/run.mjs';
import { launchBrowser, openPage, serve } from '../support/browser.mjs';
import { CLI, tools, workspace } from './support/tools.mjs';

const WASM = join(root, 'dist/tools/hitpoly-tools.wasm');

test('require and import share one library, which exports what the manual lists', () => {
  const required = createRequire(import.meta.url)('hitpoly/tools');
  assert.deepEqual({ ...required }, { ...tools });
  assert.deepEqual(Object.keys(tools), [
    'HitpolyError',
    'fromAtlas',
    'fromLdtk',
    'fromPhysicsEditor',
    'fromPicture',
    'fromPsd',
    'fromSvg',
    'fromTiled',
    'init',
    'parsePoints',
    'trace',
  ]);
});

test('init may fail and be tried again', () => {
  const script = `
    const { init, parsePoints } = require('hitpoly/tools');
    const use = async () => parsePoints('0,0 9,0 0,9').type;
    const wasm = require('node:url').pathToFileURL(process.argv[1]);
    const steps = [
      use,
      () => init({ wasm: 'missing.wasm' }),
      () => init({ wasm: new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]) }),
      () => init({ wasm: 5 }),
      () => init('a.wasm'),
      () => Promise.all([init({ wasm }), init()]).then(use),
    ];
    (async () => {
      for (const step of steps) console.log(await step().catch((error) => error.code));
    })();`;
  const { stdout, stderr } = spawnSync(process.execPath, ['-e', script, WASM], {
    cwd: root,
    encoding: 'utf8',
  });
  assert.equal(
    stdout,
    'NOT_INITIALIZED\nLOAD_FAILED\nLOAD_FAILED\nINVALID_ARGUMENT\nINVALID_ARGUMENT\npolygon\n',
    stderr,
  );
});

test('the wasm has no way to a file or the network, and none of the game in it', () => {
  const module = new WebAssembly.Module(readFileSync(WASM));
  const imports = WebAssembly.Module.imports(module);
  assert.ok(imports.every(({ name }) => name.startsWith('__wb')));
  assert.doesNotMatch(
    readFileSync(join(root, 'dist/tools/tools.mjs'), 'utf8'),
    /new Function|eval\(|XMLHttp|node:/,
  );
  assert.deepEqual(
    imports.filter(({ name }) => /fetch|open|read|require/i.test(name)),
    [],
  );
  const game = WebAssembly.Module.exports(
    new WebAssembly.Module(readFileSync(join(root, 'dist/hitpoly.wasm'))),
  );
  const own = WebAssembly.Module.exports(module).map(({ name }) => name);
  assert.deepEqual(
    game.map(({ name }) => name).filter((name) => own.includes(name)),
    ['memory'],
  );
});

test('a page traces a canvas, with the module as it is and through Vite', async (t) => {
  const html = (from) => `<link rel="icon" href="data:,"><script type="module">
    import { init, trace } from '${from}';
    init().then(() => {
      const context = new OffscreenCanvas(32, 32).getContext('2d');
      context.fillRect(2, 3, 15, 7);
      document.title = trace(context.getImageData(0, 0, 32, 32)).points.sort().join(' ');
    });
  </script>`;
  const { path } = workspace(t, {
    'plain.html': html('./tools/tools.mjs'),
    'index.html': html('hitpoly/tools'),
    'node_modules/.keep': '',
  });
  cpSync(join(root, 'dist/tools'), path('tools'), { recursive: true });
  symlinkSync(root, path('node_modules/hitpoly'));
  await build({ root: path('.'), base: './', logLevel: 'error' });
  const [browser, server] = await Promise.all([launchBrowser(), serve(path('.'))]);
  t.after(() => Promise.all([browser.close(), server.close()]));
  for (const address of ['plain.html', 'dist/']) {
    const { page, problems } = await openPage(browser, server.url + address);
    await page.waitForFunction(() => document.title);
    assert.deepEqual([await page.title(), problems], ['17,10 17,3 2,10 2,3', []]);
  }
});

test("edit serves the editor's files, and no others, to this computer alone", async (t) => {
  const { path } = workspace(t, {
    'www/editor/index.html': 'the editor',
    'www/editor/a.wasm': '',
    'www/secret.txt': 'no',
  });
  cpSync(CLI, path('cli.js'));
  const server = spawn(process.execPath, [path('cli.js'), 'edit', '--port', '0']);
  t.after(() => server.kill());
  const [url, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(await once(server.stdout, 'data'));
  assert.equal(await (await fetch(`${url}?lang=zh`)).text(), 'the editor');
  assert.equal((await fetch(`${url}a.wasm`)).headers.get('content-type'), 'application/wasm');
  assert.equal((await fetch(url, { method: 'POST' })).status, 405);
  const statusOf = async (options) =>
    (await once(get({ host: '127.0.0.1', port, ...options }), 'response'))[0].resume().statusCode;
  for (const outside of ['/../secret.txt', '/%2e%2e/secret.txt', '/%', '//'])
    assert.equal(await statusOf({ path: outside }), 404);
  assert.equal(await statusOf({ headers: { host: 'elsewhere.test' } }), 403);
  const second = spawnSync(process.execPath, [path('cli.js'), 'edit', '--port', port], { encoding: 'utf8' });
  assert.deepEqual(
    [second.status, second.stderr],
    [1, `error: Port ${port} is in use: give another with --port.\n`],
  );
});
