// Mini-games and quick games, which load wasm from a path in their code package.

import { invalidArgument } from '../errors';
import { attemptToRead, hasWebAssembly } from './bytes';
import type { Bytes } from './bytes';
import { COPIED_PATHS, JS_BUILD_HINT, noWebAssembly } from './loader';
import type { Attempt, Instantiated, LoadPlan } from './loader';

export interface VendorLoader {
  instantiate(path: string, imports: Record<string, never>): Promise<Instantiated>;
}

/** What is used of the object that holds a host's whole API. */
interface HostApi extends Partial<VendorLoader> {
  getFileSystemManager?(): { readFileSync(path: string): Bytes };
  setWasmTaskCompile?(inBackground: boolean): void;
}

declare const WXWebAssembly: VendorLoader | undefined;
declare const TTWebAssembly: VendorLoader | undefined;
declare const MYWebAssembly: VendorLoader | undefined;
declare const qg: HostApi | undefined;
declare const wx: HostApi | undefined;
declare const tt: HostApi | undefined;

/** The first is where "Build npm" puts the file. */
const DEFAULT_PATHS = ['miniprogram_npm/hitpoly/hitpoly.wasm'].concat(COPIED_PATHS);

const REMEDY =
  'Run "npx hitpoly setup" in the project, or Tools > Build npm (工具 > 构建 npm). Or copy hitpoly.wasm ' +
  `yourself and pass its path from the game's root: init({ wasm: 'js/hitpoly.wasm' }). ${JS_BUILD_HINT}`;

const canInstantiate = (loader: HostApi | undefined): loader is VendorLoader =>
  !!loader && typeof loader.instantiate === 'function';

/** Game engines fake `WebAssembly` and `window`, so only these objects tell a mini-game host. */
export function findVendor(): VendorLoader | undefined {
  // Not read from the global object, which may have no name here.
  return [
    typeof WXWebAssembly === 'undefined' ? undefined : WXWebAssembly,
    typeof TTWebAssembly === 'undefined' ? undefined : TTWebAssembly,
    typeof MYWebAssembly === 'undefined' ? undefined : MYWebAssembly,
  ].find(canInstantiate);
}

/** `qg` is every quick game's. A page in WeChat may have a `wx` too, but one with no files. */
export function findHostApi(): HostApi | undefined {
  if (typeof qg !== 'undefined') return qg;
  const apis = [typeof wx === 'undefined' ? undefined : wx, typeof tt === 'undefined' ? undefined : tt];
  return apis.find((api) => api && api.getFileSystemManager);
}

export function isPackagePath(wasm: unknown): wasm is string {
  return typeof wasm === 'string' && /\.wasm(\.br)?$/.test(wasm) && !/:\/\/|(^|\/)\.\.\//.test(wasm);
}

export function minigameLoader(wasm: unknown): LoadPlan {
  const attemptsAt = chooseLoader();
  if (wasm !== undefined && !isPackagePath(wasm)) {
    const expected = "the path of a .wasm or .wasm.br file from the project's root, with no ../";
    throw invalidArgument('wasm', wasm, expected);
  }
  const paths = wasm === undefined ? DEFAULT_PATHS : [wasm.replace(/^\.?\//, '')];
  return { attempts: attemptsAt(paths), remedy: REMEDY };
}

function chooseLoader(): (paths: string[]) => Attempt[] {
  const api = findHostApi();
  // Huawei has its loader on `qg`.
  const vendor = findVendor() || [api].find(canInstantiate);
  if (vendor) {
    // Reports differ on whether Alipay wants a leading slash.
    const isAlipay = typeof MYWebAssembly !== 'undefined' && vendor === MYWebAssembly;
    return (paths) =>
      paths
        .concat(isAlipay ? paths.map((path) => `/${path}`) : [])
        .map((path) => ({ place: `"${path}"`, instantiate: () => vendor.instantiate(path, {}) }));
  }
  if (api && hasWebAssembly()) {
    return (paths) => paths.map((path) => attemptToRead(`"${path}"`, () => readFile(api, path)));
  }
  throw noWebAssembly(
    'this host has no WXWebAssembly (WeChat base library 2.13.0), TTWebAssembly (Douyin 3.7.0.0), ' +
      'MYWebAssembly, qg.instantiate, or WebAssembly with files to read',
  );
}

function readFile(api: HostApi, path: string): Bytes {
  if (!api.getFileSystemManager) throw new Error('this host has no getFileSystemManager');
  const bytes = api.getFileSystemManager().readFileSync(path);
  // OPPO's own template does this before it instantiates.
  if (api.setWasmTaskCompile) api.setWasmTaskCompile(true);
  return bytes;
}
