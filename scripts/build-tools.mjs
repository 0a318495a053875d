// `hitpoly/tools` and the command: dist/tools/ and dist/cli.js.

import { chmodSync, copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { writeNodeWrapper } from './build-library.mjs';
import { compileTools } from './lib/cargo.mjs';
import { root, run, say } from './lib/run.mjs';
import { ensureBindgen, targetFolder } from './toolchain.mjs';

/** Resolves 'hitpoly:bindings' to the JavaScript that wasm-bindgen wrote. @type {import('esbuild').Plugin} */
export const supplyBindings = {
  name: 'bindings',
  setup(bundler) {
    // A namespace keeps the target folder's path out of the bundle.
    bundler.onResolve({ filter: /^hitpoly:bindings$/ }, () => ({ path: 'tools', namespace: 'bindings' }));
    bundler.onLoad({ filter: /./, namespace: 'bindings' }, () => ({
      contents: readFileSync(join(targetFolder('tools'), 'bindings.js')),
    }));
  },
};

export default async function buildTools() {
  say("Building the tools' wasm");
  const folder = targetFolder('tools');
  await run(await ensureBindgen(), ['tools', await compileTools(), folder, 'bindings']);
  mkdirSync(join(root, 'dist/tools'), { recursive: true });
  copyFileSync(join(folder, 'bindings_bg.wasm'), join(root, 'dist/tools/hitpoly-tools.wasm'));

  say('Bundling the tools and the command');
  /**
   * @param {string} entry
   * @param {string} outfile
   * @param {import('esbuild').BuildOptions} options
   */
  const bundle = async (entry, outfile, options) => {
    const common = { absWorkingDir: root, bundle: true, target: 'es2020', plugins: [supplyBindings] };
    const { metafile } = await build({
      ...common,
      ...options,
      entryPoints: [entry],
      outfile,
      metafile: true,
    });
    return metafile.outputs[outfile].exports;
  };
  const [names] = await Promise.all([
    bundle('tools/js/browser.ts', 'dist/tools/tools.mjs', { format: 'esm' }),
    bundle('tools/js/index.ts', 'dist/tools/node.cjs', { platform: 'node' }),
    bundle('tools/cli/main.ts', 'dist/cli.js', { platform: 'node', banner: { js: '#!/usr/bin/env node' } }),
  ]);
  chmodSync(join(root, 'dist/cli.js'), 0o755);
  writeNodeWrapper('dist/tools/node.mjs', 'node.cjs', names);
}
