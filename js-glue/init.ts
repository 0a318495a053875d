// `init`, the same on every host. Each entry point gives it the loader for where that bundle runs.

import { HitpolyError } from './errors';
import type { Attempt, Loader, LoadPlan } from './hosts/loader';
import { readOptions } from './options';
import { attach, isAttached } from './runtime';

export interface InitOptions {
  /**
   * Where `hitpoly.wasm` is, if `init` cannot find it. On a mini-game host, a path from the root of the
   * code package. Elsewhere a URL or the file's bytes, and in Node a file path too.
   */
  wasm?: string | { readonly href: string } | ArrayBuffer | ArrayBufferView;
}

/** Loads the library from wherever this host keeps it. */
export type Init = (options?: InitOptions) => Promise<void>;

/** @internal */
export function createInit(loader: Loader): Init {
  // Calls take turns, so that two at once load one instance, and one that fails does not fail the next.
  let last: Promise<unknown> = Promise.resolve();
  return (options) => {
    const result = last.then(() => {
      const { wasm } = readOptions(options, 'options', ['wasm']);
      return isAttached() ? undefined : load(loader(wasm));
    });
    last = result.catch(() => undefined);
    return result;
  };
}

/** Not async: DevTools' "ES6 to ES5" setting can turn that into calls to a runtime that the game lacks. */
function load({ attempts, remedy }: LoadPlan, failures: string[] = []): Promise<void> {
  const attempt = attempts[failures.length];
  if (!attempt) {
    throw new HitpolyError('LOAD_FAILED', `hitpoly could not load ${failures.join(' or ')}. ${remedy}`);
  }
  return Promise.resolve()
    .then(attempt.instantiate)
    .then(attach)
    .catch((error) => load({ attempts, remedy }, failures.concat(failure(attempt, error))));
}

/** Mini-game hosts reject with an Error, a string or `{ errMsg }`. */
function failure(attempt: Attempt, error: unknown): string {
  const { message, errMsg, errorMessage } = Object(error) as Record<string, unknown>;
  return `${attempt.place} (${String(message || errMsg || errorMessage || error)})`;
}
