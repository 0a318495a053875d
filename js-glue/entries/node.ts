// dist/node.cjs. Node imports it through a wrapper, so `import` and `require` share one library.

import { join } from 'node:path';
import { nodeLoader } from '../hosts/node';
import { createInit } from '../init';

export * from '../api';
export type { InitOptions } from '../init';

/** Loads the library. Wait for it before anything else. It may be called again, after a failure too. */
export const init = createInit(nodeLoader(() => join(__dirname, 'hitpoly.wasm')));
