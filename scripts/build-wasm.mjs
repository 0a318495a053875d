// The game's wasm. Stable Rust's standard library is built with features that iOS mini-games refuse, so the
// binary is lowered to WebAssembly 1.0 after it is linked.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runBinaryen } from './lib/binaryen.mjs';
import { cargoWasm } from './lib/cargo.mjs';
import { BuildError, root, run, say } from './lib/run.mjs';
import { lowered } from './lib/wasm-lowering.mjs';
import { ensureBindgen, targetFolder } from './toolchain.mjs';
import { brokenRules } from './wasm-rules.mjs';

/** `memory.grow` is unreliable on iOS, so an ordinary game must fit in what there is at the start. */
const INITIAL_MEMORY = 8 * 1024 * 1024;
const STACK_SIZE = 256 * 1024;

/** The stack ends at address 0, so nothing else is near there. */
const OPTIMISING = ['--zero-filled-memory', '--low-memory-unused', '-O3', '--gufa', '-O3'];

/**
 * Writes the types that the glue imports as 'hitpoly:exports'.
 * @param {string} signatures wasm-bindgen's declarations of the raw exports
 */
function writeExportTypes(signatures) {
  // A mini-game has no `WebAssembly`, even as a type.
  const types = signatures.replace('WebAssembly.Memory', '{ readonly buffer: ArrayBuffer }');
  mkdirSync(join(root, 'target/types'), { recursive: true });
  writeFileSync(join(root, 'target/types/exports.d.ts'), types);
}

/**
 * Returns the path of the finished file.
 * @param {object} options
 * @param {boolean} [options.core] leaves out cutting and routes
 * @param {boolean} [options.names] keeps function names, for a profiler
 * @param {boolean} [options.debug] keeps names and assertions, and skips the slow optimising
 */
export async function buildGameWasm({ core = false, names = false, debug = false }) {
  say(`Compiling the game's ${core ? 'core ' : ''}wasm`);
  const name = core ? 'core' : 'game';
  const cargoFlags = core ? ['--no-default-features', '--features=exports'] : [];
  const rustFlags = [
    '-Ctarget-cpu=mvp',
    `-Clink-arg=--initial-memory=${INITIAL_MEMORY}`,
    `-Clink-arg=-zstack-size=${STACK_SIZE}`,
  ];
  const profile = debug ? 'checked' : 'release';
  const compiled = cargoWasm({ name, cargoFlags, rustFlags, profile });
  const [bindgen, linked] = await Promise.all([ensureBindgen(), compiled]);
  const folder = targetFolder(name);
  const bound = join(folder, 'bound_bg.wasm');
  const finished = join(folder, 'hitpoly.wasm');

  await run(bindgen, ['game', linked, folder, 'bound']);
  if (!core) writeExportTypes(readFileSync(`${bound}.d.ts`, 'utf8'));
  writeFileSync(bound, lowered(readFileSync(bound)));
  if (debug) return bound;
  const sections = names ? ['--debuginfo'] : [];
  await runBinaryen('wasm-opt', bound, finished, ['--mvp-features', ...OPTIMISING, ...sections]);

  const broken = brokenRules(readFileSync(finished));
  if (broken.length > 0) throw new BuildError(`A phone would refuse ${finished}:\n${broken.join('\n')}`);
  return finished;
}
