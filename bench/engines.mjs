// Bundles a program of the benchmark behind the shipped library, and runs it on one engine.

import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { targetFolder } from '../scripts/lib/cargo.mjs';
import { findProgram, root } from '../scripts/lib/run.mjs';

const jsc = findProgram(
  'jsc',
  '/System/Library/Frameworks/JavaScriptCore.framework/Versions/Current/Helpers/jsc',
);

/** @type {Record<string, (string | undefined)[]>} */
export const ENGINES = { node: [process.execPath], jsc: [jsc], nojit: [jsc, '--useJIT=false'] };

/** Kenney's ship where the test data is at hand, and otherwise a concave outline of the same size. */
function ship() {
  const file = join(root, '../shared/data/sprites/outlines.json');
  if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8')).playerShip1_orange.points;
  return Array.from({ length: 29 }, (_, i) => {
    const turn = (2 * Math.PI * i) / 29;
    const reach = 0.8 + 0.2 * Math.cos(4 * turn);
    return [Math.round(50 + 50 * reach * Math.cos(turn)), Math.round(38 + 38 * reach * Math.sin(turn))];
  });
}

/** What the peers expect of a host, and JavaScriptCore's shell lacks. */
const SHIMS = `
  globalThis.report = typeof print === 'function' ? print : console.log;
  globalThis.console ??= { log() {}, warn() {} };
  globalThis.TextDecoder ??= class { decode(bytes = []) { return String.fromCharCode(...bytes); } };
`;

/**
 * Gives what the program reports.
 * @param {string} program its file name
 * @param {string[]} command the engine and its flags
 * @param {object} settings joined to the global `match`
 * @returns {unknown}
 */
export function runOn(program, [engine, ...flags], settings) {
  const entryPoints = [join(root, 'bench', program)];
  const [bundle] = buildSync({ entryPoints, bundle: true, write: false, logLevel: 'error' }).outputFiles;
  const match = { ...settings, ship: ship(), wasm: [...readFileSync(join(root, 'dist/hitpoly.wasm'))] };
  const library = readFileSync(join(root, 'dist/hitpoly.min.js'), 'utf8');
  const file = join(targetFolder('bench'), 'program.cjs');
  mkdirSync(targetFolder('bench'), { recursive: true });
  writeFileSync(file, [SHIMS, library, `var match = ${JSON.stringify(match)};`, bundle.text].join('\n'));
  const { stdout, stderr } = spawnSync(engine, [...flags, file], { encoding: 'utf8' });
  try {
    return JSON.parse(stdout);
  } catch {
    throw new Error(`${program} failed on ${engine}:\n${stdout}${stderr.slice(-2000)}`);
  }
}
