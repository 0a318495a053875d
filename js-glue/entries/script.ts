// dist/hitpoly.min.js: for a <script> tag, as the global `hitpoly`.

import { webOrMinigameLoader } from '../hosts/web';
import { createInit } from '../init';

export * from '../api';
export type { InitOptions } from '../init';

// Known only while the script first runs, and not at all in a worker.
const script = typeof document === 'undefined' ? null : (document.currentScript as HTMLScriptElement | null);
const source = script && script.src;

export const init = createInit(
  webOrMinigameLoader(() => (source ? new URL('hitpoly.wasm', source).href : 'hitpoly.wasm')),
);
