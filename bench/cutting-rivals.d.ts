// The package names a file of types that it does not ship.
declare module 'clipper2-wasm/dist/umd/clipper2z' {
  import type { MainModule } from 'clipper2-wasm/dist/clipper2z';

  export default function loadClipper(options: { wasmBinary: ArrayBuffer }): Promise<MainModule>;
}
