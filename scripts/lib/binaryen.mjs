// Binaryen's programs. They take most of the time of a warm build, so none is run twice on the same input.

import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageCommand } from './npm.mjs';
import { root, run } from './run.mjs';

/**
 * Makes `output` from `input`, unless the same version has already done so with the same flags.
 * @param {'wasm-opt' | 'wasm2js'} program
 * @param {string} input
 * @param {string} output
 * @param {string[]} flags
 */
export async function runBinaryen(program, input, output, flags) {
  const { version } = JSON.parse(readFileSync(join(root, 'node_modules/binaryen/package.json'), 'utf8'));
  const hash = createHash('sha256').update([version, ...flags].join()).update(readFileSync(input));
  const [digest, stamp] = [hash.digest('hex'), `${output}.sha256`];
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  // A run that is interrupted must not leave a stamp beside half a file.
  rmSync(stamp, { force: true });
  await run(...packageCommand(program, [input, '-o', output, ...flags]));
  writeFileSync(stamp, digest);
}
