// miniprogram_dist/index.js: CommonJS for mini-game hosts alone.

import { minigameLoader } from '../hosts/minigame';
import { createInit } from '../init';

export * from '../api';
export type { InitOptions } from '../init';

export const init = createInit(minigameLoader);
