// Standard WebAssembly, from bytes: for pages, Node and quick games.

import { tagOf } from '../checks';
import type { Attempt, Instantiated } from './loader';

export type Bytes = ArrayBuffer | ArrayBufferView;

declare const WebAssembly: { instantiate(bytes: Uint8Array, imports: object): Promise<Instantiated> };

/** Game engines install an empty object by that name. */
export function hasWebAssembly(): boolean {
  return typeof WebAssembly !== 'undefined' && typeof WebAssembly.instantiate === 'function';
}

export function isBytes(value: unknown): value is Bytes {
  // A buffer from another realm fails `instanceof`.
  return ArrayBuffer.isView(value) || tagOf(value) === 'ArrayBuffer';
}

export function wasmBytes(source: Bytes): Uint8Array {
  const bytes = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source);
  if (String.fromCharCode(bytes[0], bytes[1], bytes[2], bytes[3]) === '\0asm') return bytes;
  // Development servers answer any unknown path with their index page.
  const isPage = bytes[0] === '<'.charCodeAt(0);
  throw new Error(isPage ? 'that is a web page, not wasm' : 'that is not a wasm file');
}

export function attemptToRead(place: string, read: () => Bytes | Promise<Bytes>): Attempt {
  const instantiate = () =>
    Promise.resolve(read()).then((source) => WebAssembly.instantiate(wasmBytes(source), {}));
  return { place, instantiate };
}
