// An empty project outside the checkout that installs the package, and the ways in which it may use it.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { PNG } from 'pngjs';
import { npmCommand, packageCommand } from '../../scripts/lib/npm.mjs';
import { launchBrowser, openPage, serve } from '../support/browser.mjs';
import { folderWith, writeFiles } from '../support/folders.mjs';
import { MAIN_JOB_RESULT, mainJob } from '../support/main-job.mjs';

/** Returns what the program prints. */
export async function runIn(cwd, program, args, env = {}) {
  // An `npm test` above us would otherwise pass on its own settings, its folder among them.
  const outer = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_local)/.test(name),
  );
  const options = { cwd, env: { ...Object.fromEntries(outer), ...env }, maxBuffer: Infinity };
  const { stdout } = await promisify(execFile)(program, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout.trim();
}

export async function install(specifier, env) {
  const folder = folderWith({ 'package.json': '{ "name": "a-game", "private": true }' });
  const args = ['install', '--no-audit', '--no-fund', '--prefer-offline', specifier];
  await runIn(folder, ...npmCommand(args), env);
  return folder;
}

/** What a page leaves in `window.result`, and what went wrong on the way. */
export async function resultOfPage(url, options) {
  const browser = await launchBrowser();
  try {
    const { page, problems } = await openPage(browser, url, options);
    await page.waitForFunction('window.result').catch(() => assert.fail(`no result: ${problems}`));
    return { result: await page.evaluate('window.result'), problems };
  } finally {
    await browser.close();
  }
}

export const page = (body) => `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${body}`;

/** A solid 15 × 7 block at 4, 5, and with `twice` a second one below it. */
function blockPicture(twice) {
  const png = new PNG({ width: 32, height: 32 });
  for (const top of twice ? [5, 20] : [5]) {
    for (let y = top; y < top + 7; y++) png.data.fill(255, (y * 32 + 4) * 4, (y * 32 + 19) * 4);
  }
  return PNG.sync.write(png);
}

const TYPESCRIPT_GAME = `
  import { HitpolyError, init, World } from 'hitpoly';
  import type { Collider, InitOptions, Shape } from 'hitpoly';
  import * as plain from 'hitpoly/js';
  import { init as initTools, parsePoints } from 'hitpoly/tools';
  import file from './shapes.json' IMPORT_ATTRIBUTES;
  declare const console: { log(...values: unknown[]): void };

  export function mistakes(world: World, error: HitpolyError): void {
    // @ts-expect-error
    world.step('1', 2);
    // @ts-expect-error
    world.add({ type: 'circle' });
    // @ts-expect-error
    error.code === 'NO_SUCH_CODE';
  }

  const options: InitOptions = {};
  void Promise.all([init(options), plain.init(), initTools()]).then(() => {
    const hero: Shape = parsePoints('0,0\\n10,0\\n0,10');
    const world = new World({ hero });
    const rock: Collider = world.add(file.shapes.rock, { data: 'rock' });
    world.add(file.shapes.islands, { x: 100 });
    const hits: number[] = [world.step(0, 0), world.step(-20, 0), world.step(105, 21), world.step(5, 6)];
    console.log(hits.join(), world.hitAt(0) === rock, new plain.World().size);
  });`;

/** Declares the tests that every way of installing must pass. `project()` is the folder. */
export function testUsesOf(project) {
  const node = (file, source) => runIn(writeFiles(project(), { [file]: source }), process.execPath, [file]);

  for (const name of ['hitpoly', 'hitpoly/js']) {
    test(`require('${name}')`, async () => {
      const source = `const h = require('${name}'); h.init().then(() => console.log((${mainJob})(h)));`;
      assert.equal(await node('game.cjs', source), MAIN_JOB_RESULT);
    });

    test(`import from '${name}'`, async () => {
      const source = `import { init, World, HitpolyError } from '${name}';
        await init();
        console.log((${mainJob})({ World, HitpolyError }));`;
      assert.equal(await node('game.mjs', source), MAIN_JOB_RESULT);
    });
  }

  test('import and require give one library', async () => {
    const source = `import { createRequire } from 'node:module';
      for (const name of ['hitpoly', 'hitpoly/js', 'hitpoly/tools']) {
        const [imported, required] = [await import(name), createRequire(import.meta.url)(name)];
        const isShared = (key) => imported[key] === required[key];
        console.log('init' in imported && Object.keys(required).every(isShared));
      }`;
    assert.equal(await node('both.mjs', source), 'true\ntrue\ntrue');
  });

  test('strict TypeScript, with a shapes file from the command', async () => {
    const folder = writeFiles(project(), {
      'rock.png': blockPicture(false),
      'islands.png': blockPicture(true),
      'esm.mts': TYPESCRIPT_GAME.replace('IMPORT_ATTRIBUTES', "with { type: 'json' }"),
      'cjs.ts': TYPESCRIPT_GAME.replace('IMPORT_ATTRIBUTES', ''),
    });
    const command = ['hitpoly', 'trace', 'rock.png', 'islands.png', '--out', 'shapes.json'];
    await runIn(folder, ...npmCommand(['exec', '--no', '--', ...command]));
    // No DOM and no Node types, as in a mini-game; and the package's own declarations are checked too.
    const strict = ['--strict', '--exactOptionalPropertyTypes', '--lib', 'es2017', '--target', 'es2017'];
    const tsc = (...args) =>
      runIn(folder, ...packageCommand('tsc', [...strict, '--resolveJsonModule', ...args]));
    await tsc('--module', 'nodenext', '--outDir', 'out', 'esm.mts', 'cjs.ts');
    await tsc('--noEmit', '--module', 'esnext', '--moduleResolution', 'bundler', 'cjs.ts');
    await tsc('--noEmit', '--module', 'commonjs', '--esModuleInterop', 'cjs.ts');
    for (const file of ['out/esm.mjs', 'out/cjs.js']) {
      assert.equal(await runIn(folder, process.execPath, [file]), '1,0,1,1 true 0');
    }
  });

  test('a Vite production build, served from a sub-path', async (t) => {
    const folder = writeViteGame(project());
    await runIn(folder, ...packageCommand('vite', ['build', '--base', './', '--outDir', 'site']));
    const server = await serve(join(folder, 'site'), { base: '/games/one/' });
    t.after(() => server.close());
    assert.deepEqual(await resultOfPage(server.url), { result: MAIN_JOB_RESULT, problems: [] });
  });
}

export function writeViteGame(folder) {
  return writeFiles(folder, {
    'index.html': page('<script type="module" src="./main.js"></script>'),
    'main.js': `import * as hitpoly from 'hitpoly';
      hitpoly.init().then(() => (window.result = (${mainJob})(hitpoly)));`,
  });
}
