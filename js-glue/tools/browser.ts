// `hitpoly/tools` for browsers and bundlers: dist/tools/tools.mjs.

import { fetchBytes } from '../hosts/web';
import { createInit } from './engine';

export * from './api';

// Bundlers look for this very expression, and copy the file that it names.
export const init = createInit(() => new URL('./hitpoly-tools.wasm', import.meta.url).href, fetchBytes);
