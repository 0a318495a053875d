// Builds the demo twice from one source: dist/www/, a static site, and dist/minigame/, a WeChat project.

import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { buildManual } from './build-manual.mjs';
import { root, run, say } from './lib/run.mjs';

const TRACED = 'dist/minigame/shapes.js';
const GUIDES = "<!-- The build puts each scene's link to its guide here. -->";

/** @param {[from: string, to: string][]} pairs paths from the checkout's root */
function copy(pairs) {
  for (const [from, to] of pairs) cpSync(join(root, from), join(root, to), { recursive: true });
}

/**
 * @param {string} entry
 * @param {string} outfile
 * @param {import('esbuild').BuildOptions} options
 */
function bundle(entry, outfile, options) {
  const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  return build({
    absWorkingDir: root,
    entryPoints: [entry],
    outfile,
    bundle: true,
    target: 'es2017',
    charset: 'utf8',
    // In place of www/tsconfig.json, whose paths lead to the library's source and not to its package.
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false, alwaysStrict: true } },
    define: { HITPOLY_VERSION: JSON.stringify(version) },
    ...options,
  });
}

/** The game's code stays readable, and requires the library and the outlines as a user's game would. */
async function buildMinigame() {
  copy([
    ['www/minigame', 'dist/minigame'],
    ['www/sprites', 'dist/minigame/sprites'],
    ['miniprogram_dist/index.js', 'dist/minigame/hitpoly/index.js'],
    ['miniprogram_dist/hitpoly.wasm', 'dist/minigame/hitpoly/hitpoly.wasm'],
    ['dist/js/hitpoly-js.js', 'dist/minigame/hitpoly/hitpoly-js.js'],
  ]);
  /** @type {Record<string, string>} */
  const beside = {
    hitpoly: './hitpoly/index.js',
    'hitpoly/js': './hitpoly/hitpoly-js.js',
    'traced-outlines': './shapes.js',
  };
  /** @type {import('esbuild').Plugin} */
  const leaveBeside = {
    name: 'leave-beside',
    setup(bundler) {
      bundler.onResolve({ filter: /^[^.]/ }, ({ path }) =>
        path in beside ? { path: beside[path], external: true } : undefined,
      );
    },
  };
  await bundle('www/game/hosts/wechat.ts', 'dist/minigame/game.js', {
    format: 'cjs',
    plugins: [leaveBeside],
  });
}

async function buildSite() {
  copy([
    ['www/index.html', 'dist/www/index.html'],
    ['www/sprites', 'dist/www/sprites'],
    ['dist/hitpoly.wasm', 'dist/www/hitpoly.wasm'],
    // Some servers do not know .mjs for JavaScript.
    ['dist/js/hitpoly-js.mjs', 'dist/www/hitpoly-js.js'],
  ]);
  cpSync(join(root, 'www/site'), join(root, 'dist/www/site'), {
    recursive: true,
    filter: (path) => !path.endsWith('.ts'),
  });
  /** @type {import('esbuild').BuildOptions} */
  const options = {
    format: 'esm',
    minify: true,
    supported: { 'import-meta': true, 'dynamic-import': true },
    alias: { 'traced-outlines': `./${TRACED}` },
  };
  await bundle('www/game/hosts/browser.ts', 'dist/www/game.js', options);
  await bundle('www/playground/main.ts', 'dist/www/playground/playground.js', options);
  const guides = buildManual().join('\n      ');
  const playground = readFileSync(join(root, 'www/playground/index.html'), 'utf8');
  writeFileSync(join(root, 'dist/www/playground/index.html'), playground.replace(GUIDES, () => guides));
}

export default async function buildWww() {
  say("Tracing the demo's sprites, and building the game, the playground and the manual");
  rmSync(join(root, 'dist/minigame'), { recursive: true, force: true });
  mkdirSync(join(root, 'dist/minigame'), { recursive: true });
  const trace = ['dist/cli.js', 'trace', '-q', 'www/sprites/solid', '--tolerance', '1.5', '--out', TRACED];
  await run(process.execPath, trace);
  await Promise.all([buildMinigame(), buildSite()]);
}
