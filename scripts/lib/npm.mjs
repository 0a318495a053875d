// npm and its packages' programs. On Windows their commands are .cmd files, which only a shell can start,
// so Node is given the script behind each.

import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root, run, say } from './run.mjs';

/** The packages that are named otherwise than their programs. @type {Record<string, string>} */
const PACKAGE_OF = { tsc: 'typescript', 'wasm-opt': 'binaryen', wasm2js: 'binaryen' };

/**
 * The program and the arguments that run npm.
 * @param {string[]} args
 * @returns {[string, string[]]}
 */
export function npmCommand(args) {
  const besideNode = join(dirname(process.execPath), 'node_modules/npm/bin/npm-cli.js');
  const script = [process.env.npm_execpath, besideNode]
    // Yarn and pnpm set that variable too.
    .find((path) => path?.endsWith('npm-cli.js') && existsSync(path));
  return script ? [process.execPath, [script, ...args]] : ['npm', args];
}

/**
 * The program and the arguments that run a program from one of the build's packages.
 * @param {string} name
 * @param {string[]} args
 * @returns {[string, string[]]}
 */
export function packageCommand(name, args) {
  const folder = join(root, 'node_modules', PACKAGE_OF[name] ?? name);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  return [process.execPath, [join(folder, bin[name]), ...args]];
}

/**
 * Installs what the lock file in `folder` lists, unless that has been done since it last changed.
 * @param {string} folder
 * @param {string} what
 * @param {{ proof?: string, justInstalled?: boolean }} [options] `proof` is a package that must be there
 */
export async function ensurePackages(folder, what, { proof = '', justInstalled = false } = {}) {
  const changed = (/** @type {string} */ file) =>
    statSync(join(folder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const isCurrent = changed('node_modules/.package-lock.json') >= changed('package-lock.json');
  if ((isCurrent || justInstalled) && existsSync(join(folder, 'node_modules', proof))) return;
  say(`Installing ${what}`);
  const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'];
  await run(...npmCommand(args), { cwd: folder, stdio: ['ignore', 2, 2] });
}
