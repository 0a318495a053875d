// dist/creator2/hitpoly.js: CommonJS, which `hitpoly setup` copies into the assets of a Cocos Creator 2
// project.

import { webOrMinigameLoader } from '../hosts/web';
import { createInit } from '../init';

export * from '../api';
export type { InitOptions } from '../init';

declare const CC_PREVIEW: boolean | undefined;

/** The editor's preview server has the project's folder under /project/. */
const PREVIEW_ADDRESS = '/project/build-templates/web-mobile/hitpoly/hitpoly.wasm';

const loader = webOrMinigameLoader(() => []);
const isPreview = typeof CC_PREVIEW !== 'undefined' && CC_PREVIEW;

export const init = createInit((wasm) => loader(wasm === undefined && isPreview ? PREVIEW_ADDRESS : wasm));
