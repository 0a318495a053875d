// What a kind of host has to provide. To add one, write a Loader here and choose it in ../entries.

import { HitpolyError } from '../errors';

/** One place where the wasm may be. */
export interface Attempt {
  /** How an error message names it. */
  place: string;
  /** Gives the instance's exports, or a promise of them. */
  instantiate: () => unknown;
}

/** The places to try in turn, and what to tell the user if all of them fail. */
export interface LoadPlan {
  attempts: Attempt[];
  remedy: string;
}

/** Turns the `wasm` option of `init` into a plan, or throws if this host cannot use it. */
export type Loader = (wasm: unknown) => LoadPlan;

export const JS_BUILD_HINT =
  'Where WebAssembly cannot run, use hitpoly/js: the same API in plain JavaScript.';

export function noWebAssembly(detail: string): HitpolyError {
  return new HitpolyError('LOAD_FAILED', `hitpoly could not load: ${detail}. ${JS_BUILD_HINT}`);
}
