// The outline editor: one self-contained folder, which the site and `npx hitpoly edit` both serve.

import { copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'esbuild';
import { supplyBindings } from './build-tools.mjs';
import { root, say } from './lib/run.mjs';

export default async function buildEditor() {
  say('Building the editor');
  const folder = join(root, 'dist/www/editor');
  mkdirSync(folder, { recursive: true });
  await build({
    entryPoints: [join(root, 'www/editor/main.ts')],
    outfile: join(folder, 'editor.js'),
    bundle: true,
    format: 'esm',
    target: 'es2022',
    charset: 'utf8',
    minify: true,
    // The tools come from their sources: the editor uses their table of formats and their messages too.
    plugins: [supplyBindings],
    // Without the project's `paths`, 'hitpoly' is the built package, as it is for a user.
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
  });
  const toolsWasm = readdirSync(join(root, 'dist/tools')).filter((name) => name.endsWith('.wasm'));
  const files = [
    ...['index.html', 'editor.css', 'icon.svg'].map((name) => `www/editor/${name}`),
    ...toolsWasm.map((name) => `dist/tools/${name}`),
    'dist/hitpoly.wasm',
  ];
  for (const file of files) copyFileSync(join(root, file), join(folder, basename(file)));
}
