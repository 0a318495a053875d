// dist/hitpoly.mjs: an ES module, for browsers and bundlers.

import { addressesOf } from '../hosts/addresses';
import { webOrMinigameLoader } from '../hosts/web';
import { createInit } from '../init';

export * from '../api';
export type { InitOptions } from '../init';

// Bundlers look for this very expression, and copy the file that it names.
const besideModule = () => new URL('./hitpoly.wasm', import.meta.url);

export const init = createInit(webOrMinigameLoader(() => addressesOf('dist/hitpoly.wasm', besideModule)));
