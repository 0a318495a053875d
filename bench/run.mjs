// Prints the tables of docs/performance.md.

import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { root } from '../scripts/lib/run.mjs';
import { drawChart } from './chart.mjs';
import { ENGINES, runOn, tracedSprites } from './engines.mjs';
import benchmarkSync from './sync.mjs';
import benchmarkTrace from './trace.mjs';

/** @typedef {import('./program').Result} Result */
/** @typedef {import('./program').Table} Table */

const SCENES = ['dodge', 'storm', 'level', 'shooter'];
const FRAMES = ['horde', 'crowd', 'rocks', 'posed', 'sight', 'walkers', 'hills', 'survivors', 'boulders'];
const SIZES = ['even', 'mixed'];
const SECTIONS = {
  scenes,
  frames,
  cliffs,
  deep,
  cutting,
  routes,
  visibility,
  memory,
  costs,
  large,
  trace,
  sync,
};

const USAGE = `Usage: ./build.sh bench [WORD...] [FLAG...]

Words narrow the run. Of a kind that is not named, all are run.
  sections   ${Object.keys(SECTIONS).join(' ')}
  scenes     ${SCENES.join(' ')}
  frames     ${FRAMES.join(' ')}
  sizes      ${SIZES.join(' ')}
  engines    ${Object.keys(ENGINES).join(' ')}
             (memory, costs, large and trace run in Node, and sync in Chromium)

  --quick        leave out the libraries that are never the fastest
  --no-build     measure dist/ as it is
  --dist=DIR     measure another build's dist/, as far as it has the calls
  --against=DIR  race another build's dist/ beside this one in the scenes
  --chart        draw docs/images/performance.svg`;

/** With this much room no collection runs, so the heap's growth is all the garbage made. */
const ROOMY_NODE = [
  process.execPath,
  '--expose-gc',
  '--min-semi-space-size=256',
  '--max-semi-space-size=256',
];
/** These test edges alone, and so miss what is wholly inside. */
const EDGES_ONLY = ['plain', 'tuned'];
/**
 * The share by which answers may differ. Hits do by rounding, as Rapier works in f32. Ways do by the order
 * of the pushes, and by how a controller meets a slope.
 * @type {Record<string, number>}
 */
const LEEWAY = { hits: 0.002, crowd: 0.1, walkers: 0.05, hills: 0.1, survivors: 0.1, boulders: 0.1 };

const [boolean, string] = /** @type {const} */ ([{ type: 'boolean' }, { type: 'string' }]);
const { values: flags, positionals: words } = parseArgs({
  allowPositionals: true,
  options: {
    quick: boolean,
    'no-build': boolean,
    dist: string,
    against: string,
    chart: boolean,
    help: boolean,
  },
});
const dist = resolve(root, flags.dist ?? 'dist');
const isQuick = flags.quick ?? false;
/** @type {{ engine: string, scene: string, ratio: number }[]} */
const bars = [];

/** @param {string[]} names */
const named = (names) => names.filter((name) => words.includes(name));
/** Those of the names that were asked for, or all if none was. @param {string[]} names */
const chosen = (names) => (named(names).length > 0 ? named(names) : names);

/** @returns {[string, string[]][]} */
function engines() {
  return chosen(Object.keys(ENGINES)).map((name) => {
    if (!ENGINES[name][0]) throw new Error('jsc is not installed: ./build.sh bench installs it');
    return [name, /** @type {string[]} */ (ENGINES[name])];
  });
}

/** @param {string | number} value */
const cell = (value) =>
  typeof value === 'number' ? value.toLocaleString('en', { maximumSignificantDigits: 3 }) : value;

/** @param {Table} table */
function printTable([header, ...rows]) {
  const lines = [header, header.map(() => '---'), ...rows].map((row) => `| ${row.map(cell).join(' | ')} |`);
  console.log(`${lines.join('\n')}\n`);
}

/**
 * Prints one engine's times, and the answers too for the first. A contender that disagrees fails the run.
 * @param {string} engine
 * @param {string[]} columns
 * @param {{ scene: string, label: string, results: Result[] }[]} matches
 */
function printMatches(engine, columns, matches) {
  /** @type {Table} */
  const times = [[`µs a frame, ${engine}`, ...columns, 'times the fastest rival']];
  const answering = columns.filter((name) => name !== 'floor');
  /** @type {Table} */
  const answers = [['answers in the first frames', ...answering]];
  for (const { scene, label, results } of matches) {
    const of = Object.fromEntries(results.map((result) => [result.name, result]));
    if (!of.hitpoly) continue;
    const rivals = results.filter(({ name }) => !['floor', 'hitpoly', 'other build'].includes(name));
    for (const { name, answer } of results) {
      if (name === 'floor' || EDGES_ONLY.includes(name)) continue;
      if (Math.abs(answer / of.hitpoly.answer - 1) <= (LEEWAY[scene] ?? LEEWAY.hits)) continue;
      console.error(`In ${label} on ${engine}, ${name} answers ${answer}, and hitpoly ${of.hitpoly.answer}`);
      process.exitCode = 1;
    }
    const ratio = Math.min(...rivals.map(({ micros }) => micros)) / of.hitpoly.micros;
    times.push([label, ...columns.map((name) => of[name]?.micros ?? ''), ratio]);
    answers.push([label, ...answering.map((name) => String(of[name]?.answer ?? ''))]);
    bars.push({ engine, scene: label, ratio });
  }
  printTable(times);
  if (engine === engines()[0][0]) printTable(answers);
}

function scenes() {
  const against = flags.against && resolve(root, flags.against);
  const columns = ['floor', 'hitpoly', ...(against ? ['other build'] : []), 'plain', 'tuned'];
  for (const [engine, command] of engines()) {
    const matches = chosen(SCENES).map((scene) => {
      const results = /** @type {Result[]} */ (
        runOn('match.ts', command, { dist, against }, { scene, isQuick })
      );
      return { scene, label: scene, results };
    });
    printMatches(engine, [...columns, 'sat', 'check2d', 'rapier'], matches);
  }
}

function frames() {
  for (const [engine, command] of engines()) {
    const matches = chosen(FRAMES).flatMap((scene) =>
      chosen(SIZES).map((sizes) => {
        const settings = { scene, isMixed: sizes === 'mixed', isQuick };
        const results = /** @type {Result[]} */ (runOn('frames/match.ts', command, { dist }, settings));
        return { scene, label: settings.isMixed ? `${scene}, mixed` : scene, results };
      }),
    );
    printMatches(engine, ['hitpoly', 'by hand', 'sat', 'check2d', 'rapier'], matches);
  }
}

/**
 * One table with a column for each engine, from a program whose rows are a name and two figures.
 * @param {string} title
 * @param {string} program
 * @param {(first: number, second: number) => string} show
 * @param {object} [settings]
 */
function printByEngine(title, program, show, settings) {
  const runs = engines().map(
    ([, command]) => /** @type {[string, number, number][]} */ (runOn(program, command, { dist }, settings)),
  );
  const rows = runs[0].map(([name], i) => [name, ...runs.map((run) => show(run[i][1], run[i][2]))]);
  printTable([[title, ...engines().map(([name]) => name)], ...rows]);
}

function cliffs() {
  printByEngine(
    'a job / its twin: times as long (µs)',
    'cliffs.ts',
    (job, twin) => `${cell(job / twin)} (${cell(job)})`,
  );
}

function deep() {
  const title = 'deep overlaps: median ms (worst)';
  printByEngine(title, 'deep.ts', (usual, worst) => `${cell(usual)} (${cell(worst)})`, {
    traced: tracedSprites(dist),
  });
}

function routes() {
  printByEngine(
    'a job / its rival: times as fast (µs)',
    'routes/match.ts',
    (ours, theirs) => `${cell(theirs / ours)} (${cell(ours)})`,
  );
}

function visibility() {
  const title = 'visibility among 200 obstacles: µs (times as fast as visibility-polygon)';
  printByEngine(title, 'visibility.ts', (ours, theirs) => `${cell(ours)} (${cell(theirs / ours)})`);
}

function cutting() {
  const wasm = readFileSync(join(root, 'bench/node_modules/clipper2-wasm/dist/umd/clipper2z.wasm'));
  printByEngine(
    'cutting: times as long (µs / µs)',
    'cutting.ts',
    (job, other) => `${cell(job / other)} (${cell(job)} / ${cell(other)})`,
    { clipperWasm: [...wasm], rounds: isQuick ? 1 : 5 },
  );
}

function memory() {
  /** @type {Table} */
  const rows = [];
  for (let next; (next = runOn('weights.ts', ROOMY_NODE, { dist }, { row: rows.length }));) {
    rows.push(/** @type {Table[number]} */ (next));
  }
  printTable([['memory', 'bytes'], ...rows]);
}

/** @param {string} topic */
function printTopic(topic) {
  printTable(/** @type {Table} */ (runOn('costs.ts', ROOMY_NODE, { dist }, { topic })));
}

function costs() {
  ['init', 'growth', 'calls'].forEach(printTopic);
}

function large() {
  printTopic('large');
}

async function trace() {
  const rows = await benchmarkTrace(dist);
  printTable([
    ['picture', 'side', 'points', 'ms', 'ns a pixel'],
    ...rows.map((row) => [row.picture, `${row.side}`, `${row.points}`, row.ms, row.nsPerPixel]),
  ]);
}

async function sync() {
  printTable(await benchmarkSync(dist));
}

const known = [...Object.keys(SECTIONS), ...Object.keys(ENGINES), ...SCENES, ...FRAMES, ...SIZES];
const unknown = words.find((word) => !known.includes(word));
if (flags.help || unknown) {
  console.log(unknown ? `Unknown: ${unknown}\n\n${USAGE}` : USAGE);
  process.exit(unknown ? 1 : 0);
}
if (named(SCENES).length > 0) words.push('scenes');
if (named([...FRAMES, ...SIZES]).length > 0) words.push('frames');

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}\n`);
for (const [name, run] of Object.entries(SECTIONS)) {
  if (chosen(Object.keys(SECTIONS)).includes(name)) await run();
}
if (flags.chart) writeFileSync(join(root, 'docs/images/performance.svg'), drawChart(bars));
