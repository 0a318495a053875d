// dist/hitpoly.mjs: an ES module, for browsers and bundlers.

import { webOrMinigameLoader } from '../hosts/web';
import { createInit } from '../init';

export * from '../api';
export type { InitOptions } from '../init';

// Bundlers look for this very expression, and copy the file that it names.
export const init = createInit(webOrMinigameLoader(() => new URL('./hitpoly.wasm', import.meta.url).href));
