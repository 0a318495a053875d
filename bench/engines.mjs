// Bundles a program of the benchmark behind the shipped library, and runs it on one engine.

import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { findProgram, root } from '../scripts/lib/run.mjs';
import { targetFolder } from '../scripts/toolchain.mjs';

mkdirSync(targetFolder('bench'), { recursive: true });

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
  globalThis.console ??= { log() {}, warn() {}, error() {} };
  globalThis.TextDecoder ??= class { decode(bytes = []) { return String.fromCharCode(...bytes); } };
`;

/**
 * Clipper asks for 'fs', but only in Node.
 * @param {import('esbuild').BuildOptions} options
 */
const bundle = (options) =>
  buildSync({ ...options, external: ['fs'], bundle: true, write: false, logLevel: 'error' }).outputFiles[0]
    .text;

/** Declares `hitpoly` and `libraryWasm`. @param {string} dist */
const library = (dist) => `${readFileSync(join(dist, 'hitpoly.min.js'), 'utf8')}
  var libraryWasm = [${readFileSync(join(dist, 'hitpoly.wasm')).join()}];`;

/** @param {string} dist */
const otherBuild = (dist) => `async function loadOtherBuild() {
  ${library(dist)}
  ${bundle({ entryPoints: [join(root, 'bench/contenders/hitpoly.ts')], globalName: 'copy' })}
  await hitpoly.init({ wasm: Uint8Array.from(libraryWasm) });
  return copy.hitpolyContender();
}`;

/** The demo's sprites as the command traces them. @param {string} dist */
export function tracedSprites(dist) {
  const file = join(targetFolder('bench'), 'traced.json');
  const pictures = ['ship0', 'crystal'].map((name) => join(root, `www/sprites/solid/${name}.png`));
  rmSync(file, { force: true });
  const options = ['--tolerance', '0.5', '--max-points', '115', '--out', file];
  execFileSync(process.execPath, [join(dist, 'cli.js'), 'trace', '-q', ...pictures, ...options]);
  return Object.values(JSON.parse(readFileSync(file, 'utf8')).shapes);
}

/**
 * Gives what the program reports.
 * @param {string} program its path in this folder
 * @param {string[]} command the engine and its flags
 * @param {{ dist: string, against?: string }} builds the one to measure, and one to race beside it
 * @param {object} [settings] joined to the global `match`
 * @returns {unknown}
 */
export function runOn(program, [engine, ...flags], { dist, against }, settings) {
  const file = join(targetFolder('bench'), 'program.cjs');
  const parts = [
    SHIMS,
    library(dist),
    against ? otherBuild(against) : '',
    `var match = ${JSON.stringify({ ...settings, ship: ship() })};`,
    bundle({ entryPoints: [join(root, 'bench', program)] }),
  ];
  writeFileSync(file, parts.join('\n'));
  const { stdout, stderr } = spawnSync(engine, [...flags, file], { encoding: 'utf8' });
  try {
    return JSON.parse(stdout);
  } catch {
    throw new Error(`${program} failed on ${engine}:\n${stdout}${stderr.slice(-2000)}`);
  }
}
