// Node: a file, unless the address is on the web.

import { readFileSync } from 'node:fs';
import type { Loader } from './loader';
import { attemptFor, fetchBytes, requireWebAssembly } from './web';

const REMEDY = "Pass the path of the package's dist/hitpoly.wasm: init({ wasm: path }).";

export function nodeLoader(defaultPath: () => string): Loader {
  return (wasm) => {
    requireWebAssembly();
    return { attempts: [attemptFor(wasm === undefined ? defaultPath() : wasm, read)], remedy: REMEDY };
  };
}

async function read(address: string): Promise<BufferSource> {
  if (/^(https?|data):/.test(address)) return fetchBytes(address);
  return readFileSync(address.startsWith('file:') ? new URL(address) : address);
}
