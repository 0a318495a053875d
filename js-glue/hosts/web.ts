// Browsers and workers, and the parts that Node shares with them: standard WebAssembly, from bytes or a URL.

import { tagOf } from '../checks';
import { invalidArgument } from '../errors';
import { findVendor, minigameLoader } from './minigame';
import { JS_BUILD_HINT, noWebAssembly } from './loader';
import type { Attempt, Loader } from './loader';

const REMEDY =
  "Serve the package's dist/hitpoly.wasm over HTTP, and pass its address: init({ wasm: url }). " +
  JS_BUILD_HINT;

/**
 * For a bundle that may end up in a page or in a mini-game.
 * `defaultUrl` is called only in the first case, as a mini-game has no `URL`.
 */
export function webOrMinigameLoader(defaultUrl: () => string): Loader {
  return (wasm) => {
    if (findVendor()) return minigameLoader(wasm);
    requireWebAssembly();
    return { attempts: [attemptFor(wasm === undefined ? defaultUrl() : wasm, fetchBytes)], remedy: REMEDY };
  };
}

export function requireWebAssembly(): void {
  if (typeof WebAssembly === 'undefined' || typeof WebAssembly.instantiate !== 'function') {
    throw noWebAssembly('this host has no WebAssembly, as in Lockdown Mode on iOS');
  }
}

/** `wasm` is bytes, or an address for `read`. */
export function attemptFor(wasm: unknown, read: (address: string) => Promise<BufferSource>): Attempt {
  // A buffer from another realm fails `instanceof`.
  if (ArrayBuffer.isView(wasm) || tagOf(wasm) === 'ArrayBuffer') {
    return { place: 'the bytes given', instantiate: () => instantiate(wasm as BufferSource) };
  }
  const address = typeof wasm === 'string' ? wasm : (Object(wasm) as { href?: unknown }).href;
  if (typeof address !== 'string' || address === '') {
    throw invalidArgument('wasm', wasm, 'the URL of hitpoly.wasm, or its bytes');
  }
  const place = address.startsWith('data:') ? 'a data: URL' : `"${address}"`;
  return { place, instantiate: async () => instantiate(await read(address)) };
}

/** Not streamed: the file is small, and streaming fails when a server sends the wrong MIME type. */
export async function fetchBytes(url: string): Promise<BufferSource> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.arrayBuffer();
}

async function instantiate(source: BufferSource): Promise<unknown> {
  const bytes = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
  if (String.fromCharCode(bytes[0], bytes[1], bytes[2], bytes[3]) !== '\0asm') {
    // Development servers answer any unknown path with their index page.
    const isPage = bytes[0] === '<'.charCodeAt(0);
    throw new Error(isPage ? 'that is a web page, not wasm' : 'that is not a wasm file');
  }
  return (await WebAssembly.instantiate(bytes, {})).instance.exports;
}
