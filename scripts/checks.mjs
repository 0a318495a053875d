// Every check that `./build.sh test` runs, in named groups.

import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { findImportCycle } from './lib/import-cycles.mjs';
import { packageCommand } from './lib/npm.mjs';
import { BuildError, root, run, say } from './lib/run.mjs';
import { ensureChromium } from './system-packages.mjs';
import {
  ensureBenchPackages,
  ensureRustLinters,
  ensureWasmTestRunner,
  targetFolder,
  WASM_TARGET,
} from './toolchain.mjs';

const SOURCE_FOLDERS = ['engines', 'js-glue', 'scripts', 'tools/cli', 'tools/js'];
const BINDGEN = 'scripts/bindgen/Cargo.toml';

/**
 * Paths from the checkout's root.
 * @param {string} folder
 * @param {RegExp} name
 * @returns {string[]}
 */
function filesIn(folder, name) {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return entry.name === 'node_modules' ? [] : filesIn(path, name);
    return name.test(entry.name) ? [path] : [];
  });
}

/**
 * @param {string} folder
 * @param {Record<string, string>} [env]
 */
async function nodeTests(folder, env) {
  const files = filesIn(folder, /\.test\.mjs$/);
  // With no file named, Node would go looking for them.
  if (files.length === 0) throw new BuildError(`${folder} has no tests.`);
  await run(process.execPath, ['--test', '--test-reporter=spec', ...files], { env });
}

async function clippy() {
  await ensureRustLinters();
  for (const target of [[], ['--target', WASM_TARGET]]) {
    for (const features of [['--workspace']]) {
      say(`clippy ${[...target, ...features].join(' ')}`);
      await run('cargo', ['clippy', '-q', '--all-targets', ...target, ...features, '--', '-D', 'warnings']);
    }
  }
  const bindgen = ['--manifest-path', BINDGEN, '--target-dir', targetFolder('bindgen')];
  await run('cargo', ['clippy', '-q', ...bindgen, '--', '-D', 'warnings']);
}

async function typeScript() {
  await ensureBenchPackages();
  const nested = ['www', 'bench'].flatMap((folder) => filesIn(folder, /^tsconfig.*\.json$/));
  for (const project of ['tsconfig.json', 'tsconfig.minigame.json', ...nested]) {
    await run(...packageCommand('tsc', ['-p', project]));
  }
}

async function rustfmt() {
  await ensureRustLinters();
  for (const manifest of ['Cargo.toml', BINDGEN, 'tools/fuzz/Cargo.toml']) {
    await run('cargo', ['fmt', '--all', '--check', '--manifest-path', manifest]);
  }
}

async function importCycles() {
  const files = SOURCE_FOLDERS.flatMap((folder) => filesIn(folder, /(?<!\.d)\.(ts|mjs)$/));
  const cycle = await findImportCycle(root, files);
  if (cycle) throw new BuildError(`These import each other: ${cycle.join(' > ')}`);
}

async function wasmPackTest() {
  await ensureWasmTestRunner();
  await run('wasm-pack', ['test', '--node', '--mode', 'no-install']);
}

/** @typedef {{ name: string, group: string, needsBuild?: boolean, run(): Promise<void> }} Check */

/** @returns {Check[]} */
export function allChecks() {
  const testFolders = readdirSync(join(root, 'tests')).filter(
    (folder) => !folder.includes('.') && filesIn(`tests/${folder}`, /\.test\.mjs$/).length > 0,
  );
  return [
    { group: 'lint', name: 'rustfmt', run: rustfmt },
    { group: 'lint', name: 'ESLint', run: () => run(...packageCommand('eslint', ['--max-warnings=0', '.'])) },
    { group: 'lint', name: 'import cycles', run: importCycles },
    { group: 'lint', name: 'tsc', needsBuild: true, run: typeScript },
    { group: 'lint', name: 'clippy', run: clippy },
    { group: 'rust', name: 'cargo test', run: () => run('cargo', ['test', '--quiet', '--workspace']) },
    { group: 'rust', name: 'wasm-pack test', run: wasmPackTest },
    ...testFolders.map((group) => ({
      group,
      name: `tests/${group}`,
      needsBuild: true,
      run: () => nodeTests(`tests/${group}`),
    })),
    {
      group: 'js',
      name: 'tests/glue on hitpoly/js',
      needsBuild: true,
      run: () => nodeTests('tests/glue', { HITPOLY_BUILD: 'js' }),
    },
  ];
}

/**
 * Runs them all, even after a failure, and returns whether they all passed.
 * @param {Check[]} checks
 */
export async function runChecks(checks) {
  if (checks.some((check) => check.name.startsWith('tests/'))) await ensureChromium();
  const summary = [];
  let passed = true;
  for (const check of checks) {
    say(`Checking: ${check.name}`);
    const start = Date.now();
    const verdict = await check.run().then(
      () => 'ok    ',
      (error) => {
        console.error(error.message);
        passed = false;
        return 'FAILED';
      },
    );
    summary.push(`${verdict} ${check.name} (${Math.round((Date.now() - start) / 1000)} s)`);
  }
  console.log(`\n${summary.join('\n')}`);
  return passed;
}
