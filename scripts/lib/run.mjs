// Running other programs, and telling the user what is going on.

import { AsyncLocalStorage } from 'node:async_hooks';
import { spawn, spawnSync } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The checkout. */
export const root = fileURLToPath(new URL('../..', import.meta.url)).replace(/[\\/]$/, '');

/** A failure that its message explains in full, so it is shown with no stack. */
export class BuildError extends Error {}

/** Where a job of `withLog` collects its output. @type {AsyncLocalStorage<Buffer[]>} */
const currentLog = new AsyncLocalStorage();

/**
 * Runs a job, and collects in `log` all that it would print, so that jobs side by side do not mix their
 * output.
 * @param {Buffer[]} log
 * @param {() => Promise<void>} job
 */
export function withLog(log, job) {
  return currentLog.run(log, job);
}

/**
 * Progress goes to standard error, which keeps `npm pack --json` readable.
 * @param {string} message
 */
export function say(message) {
  console.error(`==> ${message}`);
}

/**
 * Runs a program in the checkout with its output shown, and rejects if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options] `env` adds to the environment
 * @returns {Promise<void>}
 */
export function run(program, args, options = {}) {
  return new Promise((resolve, reject) => {
    const env = { ...process.env, ...options.env };
    const log = currentLog.getStore();
    /** @type {import('node:child_process').StdioOptions} */
    const stdio = log ? ['ignore', 'pipe', 'pipe'] : (options.stdio ?? 'inherit');
    const child = spawn(program, args, { cwd: root, ...options, stdio, env });
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => log?.push(chunk));
    child
      .on('error', (error) => reject(new BuildError(`Could not start ${program}: ${error.message}`)))
      .on('close', (status, signal) => {
        if (status === 0) resolve();
        else reject(new BuildError(`Failed (${signal ?? status}): ${program} ${args.join(' ')}`));
      });
  });
}

/**
 * What a program prints, or `undefined` if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 */
export function output(program, args) {
  const result = spawnSync(program, args, { cwd: root, encoding: 'utf8', maxBuffer: 1 << 26 });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/**
 * The full path of the first of these programs that exists. A bare name is looked up on PATH.
 * @param {...string} names
 */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  // The other endings in PATHEXT are scripts, which only a shell can start.
  const ending = process.platform === 'win32' ? '.exe' : '';
  return names
    .flatMap((name) => (isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name + ending))))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/**
 * A job that the first call starts, and that later calls only wait for.
 * @template Result
 * @param {() => Promise<Result>} job
 */
export function once(job) {
  /** @type {Promise<Result> | undefined} */
  let started;
  return () => (started ??= job());
}
