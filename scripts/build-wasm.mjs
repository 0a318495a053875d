// The game's wasm. Stable Rust's standard library is built with features that iOS mini-games refuse, so the
// binary is lowered to WebAssembly 1.0 after it is linked.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cargoWasm } from './lib/cargo.mjs';
import { packageCommand } from './lib/npm.mjs';
import { BuildError, root, run, say } from './lib/run.mjs';
import { withQuickCopying } from './lib/wasm-copying.mjs';
import { withoutCustomSection, withoutExports } from './lib/wasm-sections.mjs';
import { ensureBindgen, targetFolder } from './toolchain.mjs';
import { brokenRules } from './wasm-rules.mjs';

/** `memory.grow` is unreliable on iOS, so an ordinary game must fit in what there is at the start. */
const INITIAL_MEMORY = 8 * 1024 * 1024;
const STACK_SIZE = 256 * 1024;

/** Each feature that the standard library uses, and the pass that rewrites it. */
const LOWERING = [
  '--mvp-features',
  '--enable-mutable-globals',
  '--enable-call-indirect-overlong',
  ...['--enable-bulk-memory', '--enable-bulk-memory-opt', '--llvm-memory-copy-fill-lowering'],
  ...['--enable-nontrapping-float-to-int', '--llvm-nontrapping-fptoint-lowering'],
  ...['--enable-sign-ext', '--signext-lowering'],
];

/** The stack ends at address 0, so nothing else is near there. */
const OPTIMISING = ['--zero-filled-memory', '--low-memory-unused', '-O3', '--gufa', '-O3'];

/** These serve wasm-bindgen's own JavaScript, which is not shipped, and some are globals. */
const isInternal = (/** @type {string} */ name) => name.startsWith('__');

const wasmOpt = (/** @type {string[]} */ ...args) => run(...packageCommand('wasm-opt', args));

/**
 * Writes the types that the glue imports as 'hitpoly:exports'.
 * @param {string} signatures wasm-bindgen's declarations of the raw exports
 */
function writeExportTypes(signatures) {
  const kept = signatures
    .split('\n')
    .filter((line) => !isInternal(line.replace('export const ', '')))
    // A mini-game has no `WebAssembly`, even as a type.
    .map((line) => line.replace('WebAssembly.Memory', '{ readonly buffer: ArrayBuffer }'));
  mkdirSync(join(root, 'target/types'), { recursive: true });
  writeFileSync(join(root, 'target/types/exports.d.ts'), kept.join('\n'));
}

/**
 * Returns the path of the finished file.
 * @param {{ names?: boolean, debug?: boolean }} options `names` keeps function names, for a profiler.
 *   `debug` keeps them and the assertions, and skips the slow optimising.
 */
export async function buildGameWasm({ names = false, debug = false }) {
  say("Compiling the game's wasm");
  const name = 'game';
  const rustFlags = [
    '-Ctarget-cpu=mvp',
    `-Clink-arg=--initial-memory=${INITIAL_MEMORY}`,
    `-Clink-arg=-zstack-size=${STACK_SIZE}`,
  ];
  const profile = debug ? 'checked' : 'release';
  const [bindgen, linked] = await Promise.all([ensureBindgen(), cargoWasm({ name, rustFlags, profile })]);
  const folder = targetFolder(name);
  const plain = join(folder, 'plain.wasm');
  const bound = join(folder, 'plain_bg.wasm');
  const finished = join(folder, 'hitpoly.wasm');

  // wasm-bindgen would believe this section, and add externref and a second table.
  writeFileSync(plain, withoutCustomSection(readFileSync(linked), 'target_features'));
  await run(bindgen, [plain, folder, 'plain']);
  writeExportTypes(readFileSync(`${bound}.d.ts`, 'utf8'));
  writeFileSync(bound, withoutExports(readFileSync(bound), isInternal));

  await wasmOpt(bound, '-o', bound, ...LOWERING, '--debuginfo', '--strip-target-features');
  if (debug) return bound;
  writeFileSync(bound, await withQuickCopying(readFileSync(bound)));
  const sections = names ? ['--debuginfo'] : ['--strip-debug', '--strip-producers'];
  await wasmOpt(bound, '-o', finished, '--mvp-features', ...OPTIMISING, ...sections);

  const broken = brokenRules(readFileSync(finished));
  if (broken.length > 0) throw new BuildError(`A phone would refuse ${finished}:\n${broken.join('\n')}`);
  return finished;
}
