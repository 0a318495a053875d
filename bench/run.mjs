// ./build.sh bench [scenes|costs|trace] [ENGINE...] [SCENE...] [--quick] [--chart]
// It prints the tables of docs/performance.md. --chart also draws docs/images/performance.svg.

import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { root, say } from '../scripts/lib/run.mjs';
import { drawChart } from './chart.mjs';
import { ENGINES, runOn } from './engines.mjs';
import benchmarkTrace from './trace.mjs';

/** @typedef {import('./match').Result} Result */

const SCENES = ['dodge', 'storm', 'level', 'shooter'];
const SECTIONS = ['scenes', 'costs', 'trace'];
const EDGES_ONLY = ['plain', 'tuned'];
const FLAGS = ['--quick', '--chart'];
const args = process.argv.slice(2);
const known = [...SECTIONS, ...Object.keys(ENGINES), ...SCENES, ...FLAGS];
if (!args.every((arg) => known.includes(arg)))
  throw new Error(`The benchmark takes only: ${known.join(' ')}`);

/** Those of the names that were asked for, or all if none was. @param {string[]} names */
const chosen = (names) =>
  names.some((name) => args.includes(name)) ? names.filter((name) => args.includes(name)) : names;

/** @param {(string | number)[][]} rows the first is the header */
function printTable([header, ...rows]) {
  const cell = (/** @type {string | number} */ value) =>
    typeof value === 'number'
      ? Number(value.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 4 })
      : value;
  const lines = [header, header.map(() => '---'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`);
  console.log(`${lines.join('\n')}\n`);
}

function raceScenes() {
  const bars = [];
  for (const engine of chosen(Object.keys(ENGINES))) {
    const command = /** @type {string[]} */ (ENGINES[engine]);
    if (!command[0]) {
      say(`Skipping ${engine}: jsc is not installed`);
      continue;
    }
    const times = [];
    const hits = [];
    const names = ['floor', 'hitpoly', 'plain', 'tuned', 'sat', 'check2d', 'rapier'];
    for (const scene of chosen(SCENES)) {
      say(`${scene} on ${engine}`);
      const results = /** @type {Result[]} */ (
        runOn('match.ts', command, { scene, isQuick: args.includes('--quick') })
      );
      const [, own, ...peers] = results;
      // The others find containment too, so they must agree but for rounding: Rapier works in f32.
      const dissenter = peers.find(
        (peer) => !EDGES_ONLY.includes(peer.name) && Math.abs(peer.hits / own.hits - 1) > 0.002,
      );
      if (dissenter)
        throw new Error(`${dissenter.name} found ${dissenter.hits} hits, and hitpoly ${own.hits}`);
      const ratio = Math.min(...peers.map((peer) => peer.micros)) / own.micros;
      const ordered = names.map((name) => results.find((result) => result.name === name));
      times.push([scene, ...ordered.map((result) => result?.micros ?? ''), ratio]);
      hits.push([scene, ...ordered.slice(1).map((result) => String(result?.hits ?? ''))]);
      bars.push({ engine, scene, ratio });
    }
    printTable([[`µs a frame, ${engine}`, ...names, 'times the fastest peer'], ...times]);
    if (engine === 'node') printTable([['hits in the first frames', ...names.slice(1)], ...hits]);
  }
  if (args.includes('--chart')) writeFileSync(join(root, 'docs/images/performance.svg'), drawChart(bars));
}

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}\n`);
const sections = chosen(SECTIONS);
if (sections.includes('scenes')) raceScenes();
if (sections.includes('costs')) {
  for (const topic of ['init', 'growth', 'memory', 'calls', 'large']) {
    say(`Measuring ${topic}`);
    // With this much room no collection runs, so the heap's growth is all the garbage made.
    const command = [
      process.execPath,
      '--expose-gc',
      '--min-semi-space-size=256',
      '--max-semi-space-size=256',
    ];
    printTable(/** @type {(string | number)[][]} */ (runOn('costs.ts', command, { topic })));
  }
}
if (sections.includes('trace')) {
  const rows = (await benchmarkTrace()).map((row) => [
    row.picture,
    `${row.side}`,
    `${row.points}`,
    row.ms,
    row.nsPerPixel,
  ]);
  printTable([['picture', 'side', 'points', 'ms', 'ns a pixel'], ...rows]);
}
