/** The output of wasm2js, which the build supplies. */
declare module 'hitpoly:wasm2js' {
  /** Returns the exports of a new instance. */
  export default function instantiate(imports: object): object;
}
