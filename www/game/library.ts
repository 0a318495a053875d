// The build of hitpoly that runs: WebAssembly, or `hitpoly/js` where that will not load.
// So the demo says `new hitpoly.World()`, and imports only types from the package.
import * as wasmBuild from 'hitpoly';

export type Library = typeof wasmBuild;

export let hitpoly: Library = wasmBuild;

/** Why each build did not load, if it was tried and did not. With `js` there is nothing to run. */
export interface LibraryFailures {
  wasm?: string;
  js?: string;
}

export function explain(error: unknown): string {
  if (typeof error !== 'object' || error === null) return String(error);
  const { code, message } = error as { code?: string; message?: string };
  return code ? `${code}: ${message}` : (message ?? JSON.stringify(error));
}

/** `loadJsBuild` is called only when it is needed, since that build is the larger. */
export async function loadLibrary(
  wasm: string,
  loadJsBuild: () => Library | Promise<Library>,
): Promise<LibraryFailures> {
  try {
    await wasmBuild.init({ wasm });
    hitpoly = wasmBuild;
    return {};
  } catch (wasmError) {
    try {
      const jsBuild = await loadJsBuild();
      await jsBuild.init();
      hitpoly = jsBuild;
      return { wasm: explain(wasmError) };
    } catch (jsError) {
      return { wasm: explain(wasmError), js: explain(jsError) };
    }
  }
}
