// Loads the library so that its wasm memory can be weighed. For Node alone.

import { wasmBytes } from './program';

let memory: WebAssembly.Memory;
export let initMillis = 0;

export const wasmSize = (): number => memory.buffer.byteLength;

export async function loadWatchingMemory(): Promise<void> {
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = (async (bytes: BufferSource, imports?: WebAssembly.Imports) => {
    const result = await instantiate(bytes, imports);
    memory = result.instance.exports.memory as WebAssembly.Memory;
    return result;
  }) as typeof instantiate;
  const wasm = wasmBytes();
  initMillis = -performance.now();
  await hitpoly.init({ wasm });
  initMillis += performance.now();
}

/** How much the memory grows for what `build` makes, once the room that it starts with is used up. */
export function bytesFor(build: () => void): number {
  const filler = new hitpoly.World();
  for (const size = wasmSize(); wasmSize() === size; ) filler.addRect(0, 0, 1, 1);
  const before = wasmSize();
  build();
  return wasmSize() - before;
}
