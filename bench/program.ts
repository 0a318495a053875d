// What the programs share. Each is bundled, and runs in a process of its own behind the shipped library.

import type * as Library from '../js-glue/entries/script';

declare global {
  /** The `<script>` build. */
  const hitpoly: typeof Library;
}

/** The first row is the header. */
export type Table = (string | number)[][];

/** How one contender did in one scene. */
export interface Result {
  name: string;
  micros: number;
  /** What it found in the first frames, on which the contenders must agree. */
  answer: number;
}

/** The runner puts these in front of the bundle. */
declare const libraryWasm: number[];
declare const report: (line: string) => void;

export const wasmBytes = (): Uint8Array => Uint8Array.from(libraryWasm);

/** Whether the build that is measured has the call: an older one may not. */
export const offers = (call: string): boolean =>
  call in hitpoly.World.prototype || call in hitpoly.Collider.prototype;

/** Hands the runner what `measure` gives. */
export function runProgram(measure: () => unknown, load = () => hitpoly.init({ wasm: wasmBytes() })): void {
  load()
    .then(measure)
    .then(
      (results) => report(JSON.stringify(results)),
      (error: Error) => report(`${error}\n${error.stack}`),
    );
}
