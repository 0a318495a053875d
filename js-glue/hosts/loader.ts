// What a kind of host has to provide. To add one, write a Loader here and choose it in ../entries.

import { HitpolyError } from '../errors';

/** An instance, or `{ instance }`. Hosts differ, whatever their documentation says. */
export type Instantiated = { readonly exports: object } | { readonly instance: { readonly exports: object } };

/** One place where the wasm may be. */
export interface Attempt {
  /** How an error message names it. */
  place: string;
  instantiate: () => Instantiated | PromiseLike<Instantiated>;
}

/** The places to try in turn, and what to tell the user if all of them fail. */
export interface LoadPlan {
  attempts: Attempt[];
  remedy: string;
}

/** Turns the `wasm` option of `init` into a plan, or throws if this host cannot use it. */
export type Loader = (wasm: unknown) => LoadPlan;

/** Where `hitpoly setup` puts the file, and where LayaAir keeps its own. Both are from the game's root. */
export const COPIED_PATHS = ['hitpoly/hitpoly.wasm', 'libs/hitpoly.wasm'];

export const JS_BUILD_HINT =
  'Where WebAssembly cannot run, use hitpoly/js: the same API in plain JavaScript.';

export function noWebAssembly(detail: string): HitpolyError {
  return new HitpolyError('LOAD_FAILED', `hitpoly could not load: ${detail}. ${JS_BUILD_HINT}`);
}
