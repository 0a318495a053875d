// WeChat, Douyin and Alipay: the vendor's own loader, which takes a path in the code package, never bytes.

import { invalidArgument } from '../errors';
import { JS_BUILD_HINT, noWebAssembly } from './loader';
import type { LoadPlan } from './loader';

export interface VendorLoader {
  /** Documented to give a bare instance, and reported to give `{ instance, module }`. */
  instantiate(path: string, imports: Record<string, never>): Promise<Instance & { instance?: Instance }>;
}

interface Instance {
  exports?: unknown;
}

declare const WXWebAssembly: VendorLoader | undefined;
declare const TTWebAssembly: VendorLoader | undefined;
declare const MYWebAssembly: VendorLoader | undefined;

/** Where "Build npm" puts the file, and where the guide says to copy it. */
const DEFAULT_PATHS = ['miniprogram_npm/hitpoly/hitpoly.wasm', 'hitpoly/hitpoly.wasm'];

const REMEDY =
  'Run Tools > Build npm (工具 > 构建 npm), or copy hitpoly.wasm into the project and pass its path from ' +
  `the project's root: init({ wasm: 'libs/hitpoly.wasm' }). ${JS_BUILD_HINT}`;

/** Game engines fake `WebAssembly` and `window`, so only these objects tell a mini-game host. */
export function findVendor(): VendorLoader | undefined {
  // Not read from the global object, which may have no name here.
  return [
    typeof WXWebAssembly === 'undefined' ? undefined : WXWebAssembly,
    typeof TTWebAssembly === 'undefined' ? undefined : TTWebAssembly,
    typeof MYWebAssembly === 'undefined' ? undefined : MYWebAssembly,
  ].find((vendor) => vendor && typeof vendor.instantiate === 'function');
}

export function minigameLoader(wasm: unknown): LoadPlan {
  const vendor = findVendor();
  if (!vendor) {
    throw noWebAssembly(
      'this host has no WXWebAssembly (WeChat base library 2.13.0), TTWebAssembly or MYWebAssembly',
    );
  }
  let paths = wasm === undefined ? DEFAULT_PATHS : [packagePath(wasm)];
  // Reports differ on whether Alipay wants a leading slash.
  if (typeof MYWebAssembly !== 'undefined' && vendor === MYWebAssembly) {
    paths = paths.concat(paths.map((path) => `/${path}`));
  }
  const attempts = paths.map((path) => ({
    place: `"${path}"`,
    instantiate: () => vendor.instantiate(path, {}).then((result) => (result.instance || result).exports),
  }));
  return { attempts, remedy: REMEDY };
}

function packagePath(wasm: unknown): string {
  if (typeof wasm !== 'string' || !/\.wasm(\.br)?$/.test(wasm) || /:\/\/|(^|\/)\.\.\//.test(wasm)) {
    const expected = "the path of a .wasm or .wasm.br file from the project's root, with no ../";
    throw invalidArgument('wasm', wasm, expected);
  }
  return wasm.replace(/^\.?\//, '');
}
