// The game's wasm. Stable Rust's standard library is built with features that iOS mini-games refuse, so the
// binary is lowered to WebAssembly 1.0 after it is linked.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cargoWasm, targetFolder } from './lib/cargo.mjs';
import { BuildError, npmProgram, run, say } from './lib/run.mjs';
import { withQuickCopying } from './lib/wasm-copying.mjs';
import { withoutPanicMessages } from './lib/wasm-panics.mjs';
import { withoutCustomSection, withoutExports } from './lib/wasm-sections.mjs';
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

/** Chosen by what is left after brotli. The stack ends at address 0, so nothing else is near there. */
const SHRINKING = [
  ...['--zero-filled-memory', '--low-memory-unused'],
  ...['-O3', '--skip-pass=local-cse', '--reorder-functions-by-name'],
];

/**
 * Returns the path of the finished file.
 * @param {{ names?: boolean }} options `names` keeps function names, for a profiler
 */
export async function buildGameWasm({ names = false }) {
  say("Compiling the game's wasm");
  const name = 'game';
  const rustFlags = [
    '-Ctarget-cpu=mvp',
    // Copying each loop's test in front of it costs bytes, and gains no speed here.
    '-Cllvm-args=-rotation-max-header-size=0',
    `-Clink-arg=--initial-memory=${INITIAL_MEMORY}`,
    `-Clink-arg=-zstack-size=${STACK_SIZE}`,
  ];
  const linked = await cargoWasm({ name, rustFlags });
  const folder = targetFolder(name);
  const plain = join(folder, 'plain.wasm');
  const bound = join(folder, 'plain_bg.wasm');
  const finished = join(folder, 'hitpoly.wasm');

  // wasm-bindgen would believe this section, and add externref and a second table.
  writeFileSync(plain, withoutCustomSection(readFileSync(linked), 'target_features'));
  await run('wasm-bindgen', [plain, '--target', 'web', '--no-typescript', '--out-dir', folder]);
  // These serve wasm-bindgen's own JavaScript, which is not shipped, and some are globals.
  const exported = withoutExports(readFileSync(bound), (name) => name.startsWith('__'));
  writeFileSync(bound, withoutPanicMessages(exported));

  await run(npmProgram('wasm-opt'), [
    bound,
    '-o',
    bound,
    ...LOWERING,
    '--debuginfo',
    '--strip-target-features',
  ]);
  writeFileSync(bound, await withQuickCopying(readFileSync(bound)));
  await run(npmProgram('wasm-opt'), [
    ...[bound, '-o', finished, '--mvp-features', ...SHRINKING],
    ...[names ? '--debuginfo' : '--strip-debug', '--strip-producers', '--strip-target-features'],
  ]);

  const broken = brokenRules(readFileSync(finished));
  if (broken.length > 0) throw new BuildError(`A phone would refuse ${finished}:\n${broken.join('\n')}`);
  return finished;
}
