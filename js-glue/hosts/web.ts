// Browsers and workers, and the parts that Node shares with them: standard WebAssembly, from bytes or a URL.

import { invalidArgument } from '../errors';
import { attemptToRead, hasWebAssembly, isBytes } from './bytes';
import type { Bytes } from './bytes';
import { COPIED_PATHS, JS_BUILD_HINT, noWebAssembly } from './loader';
import type { Attempt, Loader, LoadPlan } from './loader';
import { findHostApi, findVendor, isPackagePath, minigameLoader } from './minigame';

declare const cc: unknown;
declare const Laya: unknown;

const REMEDY =
  'In a Cocos or Laya project, run "npx hitpoly setup". Elsewhere copy the package\'s dist/hitpoly.wasm ' +
  `beside your script and serve both over HTTP, or pass its address: init({ wasm: url }). ${JS_BUILD_HINT}`;

/**
 * For a bundle that may end up in a page or in a mini-game.
 * `ownAddresses` is called only in the first case, as a mini-game has no `URL`.
 */
export function webOrMinigameLoader(ownAddresses: () => string[]): Loader {
  const webLoader = (wasm: unknown): LoadPlan => {
    requireWebAssembly();
    const sources = wasm === undefined ? searchOrder(ownAddresses()) : [wasm];
    return { attempts: sources.map((source) => attemptFor(source, fetchBytes)), remedy: REMEDY };
  };
  return (wasm) => {
    if (findVendor()) return minigameLoader(wasm);
    if (!findHostApi()) return webLoader(wasm);
    if (!hasWebAssembly()) return minigameLoader(wasm);
    // With standard WebAssembly a quick game can take bytes too, and an engine may have given it `fetch`.
    if (wasm !== undefined && !isPackagePath(wasm)) return webLoader(wasm);
    const { attempts, remedy } = minigameLoader(wasm);
    return { attempts: attempts.concat(typeof fetch === 'function' ? webLoader(wasm).attempts : []), remedy };
  };
}

/** Each miss leaves a 404 in the console, so the likeliest place comes first. */
function searchOrder(own: string[]): string[] {
  const isInEngine = typeof cc !== 'undefined' || typeof Laya !== 'undefined';
  return isInEngine ? COPIED_PATHS.concat(own) : own.concat(COPIED_PATHS);
}

export function requireWebAssembly(): void {
  if (!hasWebAssembly()) throw noWebAssembly('this host has no WebAssembly, as in Lockdown Mode on iOS');
}

/** `wasm` is bytes, or an address for `read`. */
export function attemptFor(wasm: unknown, read: (address: string) => Promise<Bytes>): Attempt {
  if (isBytes(wasm)) return attemptToRead('the bytes given', () => wasm);
  const address = typeof wasm === 'string' ? wasm : (Object(wasm) as { href?: unknown }).href;
  if (typeof address !== 'string' || address === '') {
    throw invalidArgument('wasm', wasm, 'the URL of hitpoly.wasm, or its bytes');
  }
  return attemptToRead(address.startsWith('data:') ? 'a data: URL' : `"${address}"`, () => read(address));
}

/** Not streamed: the file is small, and streaming fails when a server sends the wrong MIME type. */
export function fetchBytes(url: string): Promise<ArrayBuffer> {
  if (typeof fetch !== 'function') {
    throw new Error('this host has no fetch: read the file yourself, and pass init({ wasm: bytes })');
  }
  return fetch(url).then((response) => {
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return response.arrayBuffer();
  });
}
