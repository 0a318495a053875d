// Finds or installs the Rust tools, and puts them first on this process's PATH.
// Downloads go to a cache outside the checkout. The user's default toolchain is never switched.

import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { ensurePackages } from './lib/npm.mjs';
import { BuildError, findProgram, once, output, root, run, say } from './lib/run.mjs';

export const WASM_TARGET = 'wasm32-unknown-unknown';

/** A release for which conda-forge has both the compiler and the wasm target. */
const CONDA_RUST = '1.96.0';
const WASM_PACK = '0.14.0';

export const cache =
  process.env.HITPOLY_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'hitpoly');

/**
 * A folder for intermediate files, beside cargo's own.
 * @param {string} name
 */
export function targetFolder(name) {
  return resolve(root, process.env.CARGO_TARGET_DIR ?? 'target', name);
}

const manifest = readFileSync(join(root, 'Cargo.toml'), 'utf8');

/** @param {RegExp} pattern */
function fromManifest(pattern) {
  const value = pattern.exec(manifest)?.[1];
  if (!value) throw new BuildError(`Cargo.toml has no line that matches ${pattern}.`);
  return value;
}

/** @param {string} prefix */
function putOnPath(prefix) {
  // The second is where conda puts programs on Windows.
  process.env.PATH = [join(prefix, 'bin'), join(prefix, 'Library/bin'), process.env.PATH].join(delimiter);
}

function rustIsRecent() {
  const minor = /^rustc 1\.(\d+)/.exec(output('rustc', ['--version']) ?? '')?.[1];
  return Number(minor) >= Number(fromManifest(/^rust-version = "1\.(\d+)/m));
}

function hasWasmTarget() {
  return existsSync(output('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET]) ?? '');
}

/** @param {string[]} args */
function rustup(...args) {
  return run('rustup', args, { env: { RUSTUP_MAX_RETRIES: '1' } }).then(() => true, () => false);
}

/**
 * Installs a program with cargo, unless that version is cached or on PATH already.
 * @param {string} crate
 * @param {string} program
 * @param {string} version
 */
async function cargoInstall(crate, program, version) {
  const prefix = join(cache, `${program}-${version}`);
  putOnPath(prefix);
  if (output(program, ['--version'])?.split(' ')[1] === version) return;
  say(`Compiling ${crate} ${version} into ${prefix} (once; a few minutes)`);
  await run('cargo', ['install', crate, '--version', version, '--root', prefix, '--force'], {
    // The tool's own speed hardly matters, and this shortens the wait.
    env: { CARGO_PROFILE_RELEASE_OPT_LEVEL: '1', CARGO_PROFILE_RELEASE_LTO: 'off' },
  });
}

const findConda = () => findProgram('micromamba', 'mamba', 'conda');

/**
 * @param {string} prefix
 * @param {string[]} packages
 */
async function condaInstall(prefix, packages) {
  say(`Installing ${packages.join(' ')} from conda-forge into ${prefix} (once)`);
  const options = ['-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge'];
  await run(findConda() ?? 'micromamba', ['create', ...options, ...packages], { stdio: ['ignore', 2, 2] });
  putOnPath(prefix);
}

export const ensureRust = once(async () => {
  // Once it has been needed it stays in use, since a change of compiler rebuilds everything.
  const prefix = join(cache, `rust-${CONDA_RUST}`);
  if (['lib', 'Library/lib'].some((folder) => existsSync(join(prefix, folder, 'rustlib', WASM_TARGET)))) {
    putOnPath(prefix);
  }
  if (rustIsRecent()) {
    if (!hasWasmTarget() && findProgram('rustup')) {
      say(`Adding Rust's ${WASM_TARGET} target`);
      await rustup('target', 'add', WASM_TARGET);
    }
    if (hasWasmTarget()) return;
  }
  if (!findConda()) return installWithRustup();
  await condaInstall(prefix, [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`, 'wasm-pack']);
});

async function ensureWasmPack() {
  const prefix = join(cache, `wasm-pack-${WASM_PACK}`);
  putOnPath(prefix);
  if (!findProgram('wasm-pack') && findConda()) {
    // Seconds, where compiling it takes minutes.
    await condaInstall(prefix, [`wasm-pack=${WASM_PACK}`]).catch((error) => console.error(error.message));
  }
  if (!findProgram('wasm-pack')) await cargoInstall('wasm-pack', 'wasm-pack', WASM_PACK);
}

/** For a Rust that is too old: a second toolchain, which only this build selects. */
async function installWithRustup() {
  say(`Looking for Rust ${CONDA_RUST} with rustup`);
  process.env.RUSTUP_TOOLCHAIN = CONDA_RUST;
  const options = ['--profile', 'minimal', '--target', WASM_TARGET, '--no-self-update'];
  if (!hasWasmTarget()) await rustup('toolchain', 'install', CONDA_RUST, ...options);
  if (hasWasmTarget()) return;
  throw new BuildError(
    `Could not get a recent Rust with the ${WASM_TARGET} target. Install rustup (https://rustup.rs), ` +
      'or micromamba where rustup cannot download, and run this again.',
  );
}

/** Returns the path of scripts/bindgen's program, which is compiled once for each state of its source. */
export const ensureBindgen = once(async () => {
  const source = join(root, 'scripts/bindgen');
  const hash = createHash('sha256');
  for (const file of ['Cargo.toml', 'Cargo.lock', 'src/main.rs']) {
    hash.update(readFileSync(join(source, file)));
  }
  const prefix = join(cache, `bindgen-${hash.digest('hex').slice(0, 12)}`);
  const program = join(prefix, 'bin', `hitpoly-bindgen${process.platform === 'win32' ? '.exe' : ''}`);
  if (!existsSync(program)) {
    say(`Compiling wasm-bindgen's library into ${prefix} (once)`);
    const args = ['--path', source, '--locked', '--root', prefix, '--target-dir', targetFolder('bindgen')];
    await run('cargo', ['install', '--quiet', '--force', ...args], { stdio: ['ignore', 2, 2] });
  }
  return program;
});

export const ensureRustLinters = once(async () => {
  if (!output('cargo', ['clippy', '--version']) || !output('cargo', ['fmt', '--version'])) {
    say('Adding clippy and rustfmt');
    if (!(await rustup('component', 'add', 'clippy', 'rustfmt'))) {
      throw new BuildError('The checks need clippy and rustfmt: install them as you installed Rust.');
    }
  }
});

/** What `wasm-pack test` needs. Its runner comes only with the whole wasm-bindgen command. */
export async function ensureWasmTestRunner() {
  await ensureWasmPack();
  await cargoInstall('wasm-bindgen-cli', 'wasm-bindgen', fromManifest(/^wasm-bindgen = "=([\d.]+)"/m));
}

/** The benchmark's rivals, which are kept out of the package's own install. */
export function ensureBenchPackages() {
  return ensurePackages(join(root, 'bench'), "the benchmark's rivals");
}
