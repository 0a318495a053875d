// `hitpoly/tools` in Node: dist/tools/node.cjs.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fetchBytes } from '../../js-glue/hosts/web';
import { createInit } from './engine';
import type { InitOptions } from './types';

export * from './api';

/** Loads the tools. Wait for it before anything else. It may be called again, after a failure too. */
export const init: (options?: InitOptions) => Promise<void> = createInit(
  () => join(__dirname, 'hitpoly-tools.wasm'),
  (at) => (/^(https?|data):/.test(at) ? fetchBytes(at) : readFile(at.startsWith('file:') ? new URL(at) : at)),
);
