// `init`, the same on every host. Each entry point gives it the loader for where that bundle runs.

import { HitpolyError, invalidArgument } from './errors';
import type { Attempt, Instantiated, Loader, LoadPlan } from './hosts/loader';
import { readOptions } from './options';
import { isLoaded, useInstance } from './runtime';

export interface InitOptions {
  /**
   * Where `hitpoly.wasm` is, if `init` cannot find it. On a mini-game host, a path from the root of the
   * code package. Elsewhere a URL or the file's bytes, and in Node a file path too.
   */
  wasm?: string | { readonly href: string } | ArrayBuffer | ArrayBufferView;
  /** In place of `wasm`, for a host or an engine that loads `hitpoly.wasm` in a way of its own. */
  instantiate?: (imports: Record<string, never>) => Instantiated | PromiseLike<Instantiated>;
}

/** Loads the library from wherever this host keeps it. */
export type Init = (options?: InitOptions) => Promise<void>;

/**
 * `fixedPlan` is for a build that has no file to load.
 * @internal
 */
export function createInit(loader: Loader | { fixedPlan: LoadPlan }): Init {
  // Calls take turns, so that two at once load one instance, and one that fails does not fail the next.
  let last: Promise<unknown> = Promise.resolve();
  return (options) => {
    const result = last.then(() => {
      const { wasm, instantiate } = readOptions(options, 'options', ['wasm', 'instantiate']);
      const ownPlan = instantiate === undefined ? undefined : planFor(instantiate, wasm);
      if (isLoaded()) return undefined;
      return load(typeof loader === 'function' ? ownPlan || loader(wasm) : loader.fixedPlan);
    });
    last = result.catch(() => undefined);
    return result;
  };
}

function planFor(instantiate: unknown, wasm: unknown): LoadPlan {
  if (typeof instantiate !== 'function') {
    throw invalidArgument('instantiate', instantiate, 'a function from the imports to an instance');
  }
  if (wasm !== undefined) throw invalidArgument('wasm', wasm, 'either it or instantiate, not both');
  return {
    attempts: [{ place: 'through instantiate', instantiate: () => instantiate({}) }],
    remedy: 'It must give a promise of an instance of hitpoly.wasm, or of { instance }.',
  };
}

function exportsOf(result: Instantiated): object {
  const { exports } = Object(Object(result).instance || result) as { exports?: object };
  if (!exports) throw new Error('that gave no instance');
  return exports;
}

/** Not async: DevTools' "ES6 to ES5" setting can turn that into calls to a runtime that the game lacks. */
function load({ attempts, remedy }: LoadPlan, failures: string[] = []): Promise<void> {
  const attempt = attempts[failures.length];
  if (!attempt) {
    throw new HitpolyError('LOAD_FAILED', `hitpoly could not load ${failures.join(' or ')}. ${remedy}`);
  }
  return Promise.resolve()
    .then(attempt.instantiate)
    .then((result) => useInstance(exportsOf(result)))
    .catch((error) => load({ attempts, remedy }, failures.concat(failure(attempt, error))));
}

/** Mini-game hosts reject with an Error, a string or `{ errMsg }`. */
function failure(attempt: Attempt, error: unknown): string {
  const { message, errMsg, errorMessage } = Object(error) as Record<string, unknown>;
  return `${attempt.place} (${String(message || errMsg || errorMessage || error)})`;
}
