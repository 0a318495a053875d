// hitpoly/js: the same Rust, translated to JavaScript by wasm2js. It has no file to load.

import instantiate from 'hitpoly:wasm2js';
import { createInit } from '../init';

export * from '../api';
export type { InitOptions } from '../init';

// The `wasm` option is accepted and unused, so that a game changes builds by its import alone.
export const init = createInit(() => ({
  attempts: [{ place: 'hitpoly/js', instantiate: () => instantiate({}) }],
  remedy: 'The device may be out of memory.',
}));
