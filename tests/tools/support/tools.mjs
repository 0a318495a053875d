// The built tools, the command, and scratch folders to run it in.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import * as tools from 'hitpoly/tools';
import { root } from '../../../scripts/lib/run.mjs';

await tools.init();

export { tools };

export const CLI = join(root, 'dist/cli.js');

/** A folder that holds `files` until the test ends. `run` calls the command in it. */
export function workspace(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'hitpoly-'));
  t.after(() => rmSync(folder, { recursive: true }));
  const path = (name) => join(folder, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }
  const runIn = (locale, ...args) => {
    const env = { ...process.env, LC_ALL: locale };
    return spawnSync(process.execPath, [CLI, ...args], {
      cwd: folder,
      env,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
  };
  const run = (...args) => runIn('C', ...args);
  const trace = (...args) => {
    const { status, stdout, stderr } = run('trace', ...args);
    assert.equal(status, 0, stderr);
    return { ...JSON.parse(stdout), stderr };
  };
  return { path, run, runIn, trace };
}

/** Calls a reader with `files` beside its file. Returns its result, and its warnings as one text. */
export function reading(reader, content, files = {}, options = {}) {
  const warnings = [];
  const open = (path) => (Object.hasOwn(files, path) ? files[path] : undefined);
  const result = reader(content, { ...options, open, onWarning: (message) => warnings.push(message) });
  return [result, warnings.join('\n')];
}

export function refuses(action, code, message = /./) {
  assert.throws(action, (error) => {
    assert.ok(error instanceof tools.HitpolyError, error.stack);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return true;
  });
}

/** Numbers from 0 up to 1, the same for the same seed. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/** A copy with a few bytes changed. */
export function corrupt(bytes, random, count = 3, within = bytes.length) {
  const copy = Buffer.from(bytes);
  for (let i = 0; i < count; i++) copy[Math.floor(random() * within)] ^= 1 + Math.floor(random() * 255);
  return copy;
}
