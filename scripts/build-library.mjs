// The bundles of `hitpoly`, `hitpoly/js` and the engines' adapters, and their types.

import { copyFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import { build } from 'esbuild';
import { runBinaryen } from './lib/binaryen.mjs';
import { packageCommand } from './lib/npm.mjs';
import { withPlainComparisons } from './lib/plain-comparisons.mjs';
import { withRoomyGrowth } from './lib/roomy-growth.mjs';
import { root, run, say } from './lib/run.mjs';
import { targetFolder } from './toolchain.mjs';

const ENGINES = ['cocos', 'laya', 'phaser', 'pixi', 'plain'];

/**
 * Returns the names that an ES module exports.
 * @param {string} entry from the root, with no ending
 * @param {string} outfile
 * @param {import('esbuild').BuildOptions} options
 */
async function bundle(entry, outfile, options) {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: [`${entry}.ts`],
    outfile,
    bundle: true,
    // WeChat's upload refuses later syntax.
    target: 'es2017',
    // Fields are plain assignments: no helper, and nothing for an interpreter to call.
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false, alwaysStrict: true } },
    ...options,
    metafile: true,
  });
  // What a Cocos project may import.
  const isForCreator2 = outfile.startsWith('dist/creator2/') || outfile === 'dist/js/hitpoly-js.js';
  if (options.format === 'esm' || isForCreator2) {
    writeFileSync(join(root, outfile), withPlainComparisons(readFileSync(join(root, outfile), 'utf8')));
  }
  return metafile.outputs[outfile].exports;
}

/**
 * Node would load an ES module and a CommonJS file as two libraries, of which `init` readies one.
 * So its `import` gets a wrapper round the CommonJS file.
 * @param {string} outfile
 * @param {string} commonJsFile in the same folder
 * @param {string[]} names
 */
export function writeNodeWrapper(outfile, commonJsFile, names) {
  const lines = [`import library from './${commonJsFile}';`, `export const { ${names.join()} } = library;`];
  writeFileSync(join(root, outfile), `${lines.join('\n')}\n`);
}

/**
 * An adapter keeps its state in the world, so its copies in different formats can be mixed.
 * @param {string} name
 * @param {boolean} minify
 */
function buildAdapter(name, minify) {
  const entry = `engines/${name}`;
  const globalName = `hitpoly.${name}`;
  return [
    bundle(entry, `dist/${entry}.mjs`, { format: 'esm' }),
    bundle(entry, `dist/${entry}.cjs`, { format: 'cjs' }),
    bundle(entry, `dist/${entry}.min.js`, { format: 'iife', globalName, minify }),
    bundle(entry, `miniprogram_dist/${name}.js`, { format: 'cjs', minify }),
  ];
}

/**
 * @param {string} wasm the path of the game's wasm
 * @param {{ minify: boolean }} options
 */
export async function buildLibrary(wasm, { minify }) {
  say('Bundling the library');
  const bytes = readFileSync(wasm);
  const compressed = brotliCompressSync(bytes);
  for (const folder of ['dist', 'miniprogram_dist']) {
    mkdirSync(join(root, folder), { recursive: true });
    copyFileSync(wasm, join(root, folder, 'hitpoly.wasm'));
    writeFileSync(join(root, folder, 'hitpoly.wasm.br'), compressed);
  }
  const [names] = await Promise.all([
    bundle('js-glue/entries/module', 'dist/hitpoly.mjs', {
      format: 'esm',
      supported: { 'import-meta': true },
    }),
    bundle('js-glue/entries/node', 'dist/node.cjs', { format: 'cjs', platform: 'node' }),
    bundle('js-glue/entries/script', 'dist/hitpoly.min.js', {
      format: 'iife',
      globalName: 'hitpoly',
      minify,
    }),
    bundle('js-glue/entries/minigame', 'miniprogram_dist/index.js', { format: 'cjs', minify }),
    bundle('js-glue/entries/creator2', 'dist/creator2/hitpoly.js', { format: 'cjs' }),
    bundle('engines/cocos', 'dist/creator2/hitpoly-cocos.js', { format: 'cjs' }),
    ...ENGINES.flatMap((name) => buildAdapter(name, minify)),
  ]);
  for (const name of ['hitpoly', 'hitpoly/cocos']) {
    const types = `// Copied by hitpoly setup.\nexport * from '${name}';\n`;
    writeFileSync(join(root, `dist/creator2/${name.replace('/', '-')}.d.ts`), types);
  }
  writeNodeWrapper('dist/node.mjs', 'node.cjs', names);
  const sizes = ['hitpoly.wasm', 'hitpoly.wasm.br', 'index.js'].map(
    (name) => `${name} ${(statSync(join(root, 'miniprogram_dist', name)).size / 1024).toFixed(1)} KB`,
  );
  say(`A mini-game ships: ${sizes.join(', ')}`);
}

/**
 * The smaller wasm, which `hitpoly setup --core` installs. It is not in miniprogram_dist, which WeChat copies
 * whole.
 * @param {string} wasm its path
 */
export function addCoreWasm(wasm) {
  const compressed = brotliCompressSync(readFileSync(wasm));
  copyFileSync(wasm, join(root, 'dist/hitpoly-core.wasm'));
  writeFileSync(join(root, 'dist/hitpoly-core.wasm.br'), compressed);
  say(`Without cutting and routes: hitpoly-core.wasm.br ${(compressed.length / 1024).toFixed(1)} KB`);
}

/** @param {string} wasm the path of the game's wasm */
export async function buildJsLibrary(wasm) {
  say('Translating the wasm to JavaScript, for hitpoly/js');
  const translated = join(targetFolder('game'), 'wasm2js.js');
  // The Emscripten form is a function, so no memory is reserved before `init`.
  await runBinaryen('wasm2js', wasm, translated, ['--emscripten', '-O2', '--mvp-features']);
  /** @type {import('esbuild').Plugin} */
  const supplyTranslation = {
    name: 'wasm2js',
    setup(bundler) {
      bundler.onResolve({ filter: /^hitpoly:wasm2js$/ }, () => ({ path: 'wasm2js', namespace: 'wasm' }));
      bundler.onLoad({ filter: /./, namespace: 'wasm' }, () => ({
        contents: `${withRoomyGrowth(readFileSync(translated, 'utf8'))}\nexport default instantiate;`,
      }));
    },
  };
  const options = { plugins: [supplyTranslation], minify: true };
  const [names] = await Promise.all([
    bundle('js-glue/entries/js', 'dist/js/hitpoly-js.mjs', { ...options, format: 'esm' }),
    // A mini-game's upload leaves out files that end in .cjs.
    bundle('js-glue/entries/js', 'dist/js/hitpoly-js.js', { ...options, format: 'cjs' }),
    bundle('js-glue/entries/js', 'dist/js/hitpoly-js.min.js', {
      ...options,
      format: 'iife',
      globalName: 'hitpoly',
    }),
  ]);
  writeNodeWrapper('dist/js/node.mjs', 'hitpoly-js.js', names);
}

export async function buildTypes() {
  say('Writing the type declarations');
  await run(...packageCommand('tsc', ['-p', 'tsconfig.types.json']), { stdio: ['ignore', 2, 2] });
  // TypeScript wants an ES module to have declarations of its own.
  writeFileSync(join(root, 'dist/types/index.d.mts'), "export * from './js-glue/entries/node.js';\n");
  writeFileSync(join(root, 'dist/types/tools.d.mts'), "export * from './tools/js/index.js';\n");
  for (const name of ENGINES) {
    writeFileSync(join(root, `dist/types/${name}.d.mts`), `export * from './engines/${name}.js';\n`);
  }
}
