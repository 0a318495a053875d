// Compiling the crate to wasm.

import { homedir } from 'node:os';
import { join } from 'node:path';
import { ensureRust, targetFolder, WASM_TARGET } from '../toolchain.mjs';
import { once, output, run } from './run.mjs';

/**
 * Returns the path of the .wasm. Each `name` has a target folder of its own, so that
 * builds with different flags do not undo each other.
 * @param {{ name: string, crate?: string, cargoFlags?: string[], rustFlags?: string[], profile?: string }}
 * build
 */
export async function cargoWasm({
  name,
  crate = 'hitpoly',
  cargoFlags = [],
  rustFlags = [],
  profile = 'release',
}) {
  const folder = targetFolder(name);
  // Panic locations name source files, which must not give away the builder's folders.
  const remap = [
    `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), '.cargo')}=cargo`,
    `--remap-path-prefix=${output('rustc', ['--print', 'sysroot'])}=rust`,
  ];
  // Link-time optimisation is skipped unless the cdylib is built alone.
  const args = ['rustc', '--lib', '--crate-type', 'cdylib', '--profile', profile, '--target', WASM_TARGET];
  await run('cargo', [...args, '-p', crate, '--target-dir', folder, ...cargoFlags], {
    stdio: ['ignore', 2, 2],
    env: { CARGO_ENCODED_RUSTFLAGS: [...rustFlags, ...remap].join('\x1f') },
  });
  return join(folder, WASM_TARGET, profile, `${crate.replace('-', '_')}.wasm`);
}

/** The longest job of a first build. */
export const compileTools = once(async () => {
  await ensureRust();
  return cargoWasm({ name: 'tools', crate: 'hitpoly-tools', profile: 'tools' });
});
