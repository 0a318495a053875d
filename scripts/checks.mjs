// Every check that `./build.sh test` runs, in named groups.

import { existsSync, readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { findImportCycles } from './lib/import-cycles.mjs';
import { packageCommand } from './lib/npm.mjs';
import { BuildError, root, run, say, withLog } from './lib/run.mjs';
import { ensureChromium } from './system-packages.mjs';
import {
  ensureBenchPackages,
  ensureRustLinters,
  ensureWasmTestRunner,
  targetFolder,
  WASM_TARGET,
} from './toolchain.mjs';

const SOURCE_FOLDERS = ['engines', 'js-glue', 'scripts', 'tools/cli', 'tools/js'];
/** These start first, so that no core is left idle at the end. */
const SLOWEST = ['tests/browser', 'tests/install', 'wasm-pack test'];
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
  await run(process.execPath, ['--test', '--test-reporter=spec', '--test-concurrency=1', ...files], { env });
}

async function clippy() {
  await ensureRustLinters();
  const core = ['--no-default-features', '--features=exports'];
  const all = ['--workspace', '--all-targets'];
  for (const flags of [all, [...all, '--target', WASM_TARGET], [...core, '--target', WASM_TARGET]]) {
    // With a folder of its own, clippy does not wait for the lock of `cargo test`.
    await run('cargo', [
      'clippy',
      '-q',
      '--target-dir',
      targetFolder('clippy'),
      ...flags,
      '--',
      '-D',
      'warnings',
    ]);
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
  const [cycle] = await findImportCycles(root, files);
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
 * Runs one check, prints its output in one piece, and gives its line of the summary.
 * @param {Check} check
 */
async function runCheck({ name, run }) {
  say(`Checking: ${name}`);
  const start = Date.now();
  /** @type {Buffer[]} */
  const log = [];
  const error = await withLog(log, run).catch((/** @type {Error} */ error) => error);
  console.log(`\n--- ${name} ---\n${Buffer.concat(log)}${error?.message ?? ''}`);
  const seconds = Math.round((Date.now() - start) / 1000);
  return { passed: !error, line: `${error ? 'FAILED' : 'ok    '} ${name} (${seconds} s)` };
}

/**
 * Runs them all, one on each core, even after a failure. Returns whether they all passed.
 * @param {Check[]} checks
 */
export async function runChecks(checks) {
  if (checks.some((check) => check.name.startsWith('tests/'))) await ensureChromium();
  const rank = (/** @type {Check} */ check) => (SLOWEST.includes(check.name) ? 0 : 1);
  const waiting = checks.toSorted((a, b) => rank(a) - rank(b));
  /** @type {{ passed: boolean, line: string }[]} */
  const results = [];
  const work = async () => {
    for (let check; (check = waiting.shift());) results.push(await runCheck(check));
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  console.log(`\n${results.map(({ line }) => line).join('\n')}`);
  return results.every(({ passed }) => passed);
}
