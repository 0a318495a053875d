// The built library, ready to use: the wasm build, or `hitpoly/js` when HITPOLY_BUILD=js.

import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

export const build = process.env.HITPOLY_BUILD === 'js' ? 'js' : 'wasm';

/** A separate copy of the library, on which `init` has not been called. */
export function freshLibrary() {
  const file = require.resolve(build === 'js' ? 'hitpoly/js' : 'hitpoly');
  delete require.cache[file];
  return require(file);
}

export const hitpoly = freshLibrary();
await hitpoly.init();
