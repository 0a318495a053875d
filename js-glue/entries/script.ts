// dist/hitpoly.min.js: for a <script> tag, as the global `hitpoly`.

import { besideScript } from '../hosts/addresses';
import { webOrMinigameLoader } from '../hosts/web';
import { createInit } from '../init';

export * from '../api';
export type { InitOptions } from '../init';

export const init = createInit(webOrMinigameLoader(() => [besideScript('hitpoly.wasm')]));
