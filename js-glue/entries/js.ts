// hitpoly/js: the same Rust, translated to JavaScript by wasm2js. It has no file to load.

import instantiate from 'hitpoly:wasm2js';
import { createInit } from '../init';

export * from '../api';
export type { InitOptions } from '../init';

// The options are accepted and unused, so that a game changes builds by its import alone.
export const init = createInit({
  fixedPlan: {
    attempts: [{ place: 'hitpoly/js', instantiate: () => ({ exports: instantiate({}) }) }],
    remedy: 'The device may be out of memory.',
  },
});
