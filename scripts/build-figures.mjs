// Draws the manual's figures, which are committed, with the library that is in dist/.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { root, say } from './lib/run.mjs';

/** The text of each figure, by its path from the checkout's root. */
export async function drawFigures() {
  // Node 20 runs no TypeScript. From inside the checkout, the bundle finds 'hitpoly' and the sprites.
  const outfile = join(root, 'target/figures.mjs');
  await build({
    entryPoints: [join(root, 'scripts/figures/index.ts')],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    packages: 'external',
    // Without the project's `paths`, 'hitpoly' is the built package.
    tsconfigRaw: {},
  });
  /** @type {typeof import('./figures/index')} */
  const { drawAll } = await import(pathToFileURL(outfile).href);
  return new Map(Object.entries(await drawAll()).map(([name, svg]) => [`docs/images/${name}`, svg]));
}

export default async function buildFigures() {
  say("Drawing the manual's figures");
  for (const [path, svg] of await drawFigures()) writeFileSync(join(root, path), svg);
}
