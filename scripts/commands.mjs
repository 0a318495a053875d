// The commands of build.sh and `npm run build`.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from '../tools/cli/serve.mjs';
import { addCoreWasm, buildJsLibrary, buildLibrary, buildTypes } from './build-library.mjs';
import { buildGameWasm } from './build-wasm.mjs';
import { allChecks, runChecks } from './checks.mjs';
import { compileTools } from './lib/cargo.mjs';
import { BuildError, root, run, say } from './lib/run.mjs';
import { ensureJavaScriptCore } from './system-packages.mjs';
import { ensureBenchPackages, ensureRust } from './toolchain.mjs';

const USAGE = `Usage: ./build.sh [COMMAND]    or    npm run build -- [COMMAND]

  (none)            build dist/ and miniprogram_dist/
  demo              build, then serve the game, playground, editor and manual (PORT, default 8080)
  test [GROUP...]   build, then run every check, or these groups: lint, rust, js, a folder of tests/
  bench [ARG...]    build, then run the benchmark (bench --help lists its arguments)
  figures           draw the manual's figures in docs/images/ again, with the library in dist/
  only PART...      rebuild only these parts: tools, www, editor, licenses
  quick [FLAG...]   rebuild only the game's wasm and its glue
      --names       keep function names and leave the glue readable, for a profiler
      --debug       compile quickly, with names and assertions, for testing and not for timing
      --js          rebuild hitpoly/js too`;

const DEFAULT_PORT = 8080;

/** What is built on top of the library, in order. Each is the default export of its build-PART.mjs. */
const PARTS = ['tools', 'www', 'editor', 'licenses'];

/** @param {string} part */
async function buildPart(part) {
  await (await import(`./build-${part}.mjs`)).default();
}

/**
 * As `Promise.all`, but it waits for every job, so that a failure leaves nothing running.
 * @template Result
 * @param {Promise<Result>[]} jobs
 */
async function allOf(jobs) {
  await Promise.allSettled(jobs);
  return Promise.all(jobs);
}

async function buildGameLibrary() {
  const [wasm, coreWasm] = await allOf([buildGameWasm({}), buildGameWasm({ core: true })]);
  for (const folder of ['dist', 'miniprogram_dist']) {
    rmSync(join(root, folder), { recursive: true, force: true });
  }
  await buildLibrary(wasm, { minify: true });
  addCoreWasm(coreWasm);
  await Promise.all([buildJsLibrary(wasm), buildTypes()]);
}

async function build() {
  await ensureRust();
  // Each has long steps that use one core.
  await allOf([buildGameLibrary(), compileTools().then(() => {})]);
  for (const part of PARTS) await buildPart(part);
  say('Built dist/ and miniprogram_dist/');
}

/** @param {string[]} parts */
async function only(parts) {
  refuseUnknown(parts, PARTS);
  await ensureRust();
  for (const part of parts) await buildPart(part);
}

/** @param {string[]} flags */
async function quick(flags) {
  const known = ['--names', '--debug', '--js'];
  refuseUnknown(flags, known);
  const [names, debug, js] = known.map((flag) => flags.includes(flag));
  await ensureRust();
  const wasm = await buildGameWasm({ names, debug });
  await buildLibrary(wasm, { minify: !names && !debug });
  if (js) await buildJsLibrary(wasm);
}

async function demo() {
  await build();
  const site = join(root, 'dist/www');
  const { url } = await serve(site, { port: Number(process.env.PORT ?? DEFAULT_PORT) }).catch((error) => {
    if (error.code !== 'EADDRINUSE') throw error;
    return serve(site);
  });
  console.log(`\nOpen ${url} in a browser. Ctrl+C stops the server.`);
  console.log(`For WeChat, open ${join(root, 'dist/minigame')} in DevTools.`);
}

/** @param {string[]} groups */
async function test(groups) {
  const all = allChecks();
  refuseUnknown(groups, all.map((check) => check.group));
  const checks = all.filter((check) => groups.length === 0 || groups.includes(check.group));
  await (checks.some((check) => check.needsBuild) ? build() : ensureRust());
  if (!(await runChecks(checks))) process.exitCode = 1;
}

/** @param {string[]} args */
async function bench(args) {
  if (!args.some((arg) => /^--(no-build|dist=|help)/.test(arg))) await build();
  await ensureJavaScriptCore();
  await ensureBenchPackages();
  await run(process.execPath, ['bench/run.mjs', ...args]);
}

/**
 * @param {string[]} given
 * @param {string[]} known
 */
function refuseUnknown(given, known) {
  const unknown = given.find((word) => !known.includes(word));
  if (unknown !== undefined) throw new BuildError(`Unknown: ${unknown}\n\n${USAGE}`);
}

const figures = () => buildPart('figures');

const help = async () => console.log(USAGE);

/** @type {Record<string, (args: string[]) => Promise<void>>} */
const commands = { build, demo, test, bench, figures, only, quick, help, '--help': help, '-h': help };

/** @param {string[]} words */
export async function runCommand([command = 'build', ...args]) {
  refuseUnknown([command], Object.keys(commands));
  await commands[command](args);
}
