// Loads the tools' wasm, and turns whatever a call into it throws into a HitpolyError.

import instantiate, { __wbg_reset_state as restart } from 'hitpoly:bindings';
import { HitpolyError, invalidArgument } from '../../js-glue/errors';
import type { ErrorCode } from '../../js-glue/errors';
import { readOptions } from '../../js-glue/options';
import { asBytes } from './arguments';
import { note, refusal } from './messages';
import type { Note } from './messages';
import type { InitOptions } from './types';

const FILE = 'hitpoly-tools.wasm';

let isReady = false;

export function createInit(
  defaultAddress: () => string,
  read: (address: string) => Promise<BufferSource>,
): (options?: InitOptions) => Promise<void> {
  async function load(options: unknown): Promise<void> {
    const { wasm } = readOptions(options, 'options', ['wasm']);
    if (isReady) return;
    const source = wasm === undefined ? defaultAddress() : (asBytes(wasm) ?? addressOf(wasm));
    try {
      const bytes = typeof source === 'string' ? await read(source) : (source as BufferSource);
      const module = await WebAssembly.compile(bytes);
      if (!WebAssembly.Module.exports(module).some(({ name }) => name === 'fromPsd')) {
        throw new Error(`that is not ${FILE}`);
      }
      await instantiate({ module_or_path: module });
      isReady = true;
    } catch (error) {
      const place = typeof source === 'string' ? `"${source.slice(0, 200)}"` : 'the bytes given';
      throw new HitpolyError(
        'LOAD_FAILED',
        `hitpoly/tools could not load ${place} (${(error as Error).message}). ` +
          `Pass the address of the package's dist/tools/${FILE}: init({ wasm: address }).`,
      );
    }
  }
  let previous = Promise.resolve();
  return (options) => {
    // In turn, so that two calls at once make one instance.
    const next = () => load(options);
    return (previous = previous.then(next, next));
  };
}

function addressOf(wasm: unknown): string {
  const address: unknown = typeof wasm === 'string' ? wasm : Object(wasm).href;
  if (typeof address === 'string' && address !== '') return address;
  throw invalidArgument('wasm', wasm, `the address of ${FILE}, or its bytes`);
}

export function call<T>(action: () => T): T {
  if (!isReady) {
    throw new HitpolyError(
      'NOT_INITIALIZED',
      "hitpoly/tools is not loaded yet: wait for its own init(), which is not the game library's.",
    );
  }
  try {
    return action();
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
      // A parser has run out of stack or memory, or given up. Its instance cannot be trusted again.
      restart();
      throw refusal('INVALID_FILE', note('tooComplex'));
    }
    if (error instanceof Error) throw error;
    const problem = error as { code: ErrorCode; note: Note };
    throw refusal(problem.code, problem.note);
  }
}

/** Makes something that lives in wasm memory, lends it to `use`, and frees it. */
export function withObject<O extends { free(): void } | undefined, T>(
  make: () => O,
  use: (object: O) => T,
): T {
  const object = call(make);
  try {
    return call(() => use(object));
  } finally {
    try {
      object?.free();
    } catch {
      // It went with its instance.
    }
  }
}
