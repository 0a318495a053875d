// `hitpoly/tools` for browsers and bundlers: dist/tools/tools.mjs.

import { addressesOf } from '../../js-glue/hosts/addresses';
import { wasmBytes } from '../../js-glue/hosts/bytes';
import { fetchBytes } from '../../js-glue/hosts/web';
import { createInit } from './engine';

export * from './api';

// Bundlers look for this very expression, and copy the file that it names.
const besideModule = () => new URL('./hitpoly-tools.wasm', import.meta.url);
const defaults = () => addressesOf('dist/tools/hitpoly-tools.wasm', besideModule);

/** Gives the first of these that is wasm, or else the first one's error. */
async function fetchFirst([address, ...others]: string[]): Promise<ArrayBuffer> {
  try {
    const bytes = await fetchBytes(address);
    wasmBytes(bytes);
    return bytes;
  } catch (error) {
    if (others.length === 0) throw error;
    return fetchFirst(others).catch(() => Promise.reject(error));
  }
}

export const init = createInit(
  () => defaults()[0],
  (address) => fetchFirst(address === defaults()[0] ? defaults() : [address]),
);
