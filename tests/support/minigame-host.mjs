// A simulated mini-game host that allows only what the strictest phone does: a fresh JS context with no DOM,
// nothing newer than ES2017, CommonJS files from the code package, and a wasm loader that takes only a path.

import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import vm from 'node:vm';
import { brotliDecompressSync } from 'node:zlib';
import { parse } from 'acorn';
import loadWabt from 'wabt';
import { brokenRules } from '../../scripts/wasm-rules.mjs';

const wabt = await loadWabt();

const PACKAGE_LIMIT = 4 * 1024 * 1024;
const UPLOADED = /\.(js|json|wasm|br|png)$/;
const VENDOR_LOADERS = { wx: 'WXWebAssembly', tt: 'TTWebAssembly', my: 'MYWebAssembly', qg: 'qg' };

/** A new context never had Node's or the web's globals. These come with the engine, so they are taken out. */
const MISSING = {
  'this': `WebAssembly BigInt BigInt64Array BigUint64Array WeakRef FinalizationRegistry Proxy Intl Atomics
    SharedArrayBuffer AggregateError Iterator eval globalThis`,
  'Object': 'fromEntries hasOwn groupBy',
  'Promise': 'allSettled any withResolvers',
  'Promise.prototype': 'finally',
  'Array.prototype': 'at flat flatMap findLast findLastIndex toReversed toSorted toSpliced with',
  'Object.getPrototypeOf(Int8Array.prototype)': 'at findLast findLastIndex toReversed toSorted with',
  'String.prototype': 'at matchAll replaceAll trimStart trimEnd isWellFormed toWellFormed',
};

/**
 * A host running the project in `folder`.
 *
 * - `vendor`: 'wx', 'tt', 'my' or 'qg'. `wx` holds the members of that object; `globals` adds others.
 * - `standardWasm`: a standard `WebAssembly` and a file system, in place of the vendor's loader.
 * - `hasWasm: false`: no wasm loader at all.
 * - `bareInstance`: `instantiate` resolves to the instance, not to `{ instance, module }`.
 * - `fakeEngine`: the false `WebAssembly`, `window` and `document` that game engines install.
 * - `leadingSlash`: a wasm path must start with `/`.
 * - `growth`: 'detaches' (the standard), 'keeps-old-buffer' or 'fails'.
 */
export function createHost(folder, options = {}) {
  const { vendor = 'wx', wx = {}, globals = {}, hasWasm = true, fakeEngine = false } = options;
  const codePackage = new CodePackage(folder);
  const logs = [];
  const wasmLoader = new WasmLoader(codePackage, options);

  const context = vm.createContext({}, { codeGeneration: { strings: false, wasm: false } });
  const evaluate = (source) => vm.runInContext(source, context);
  for (const [owner, names] of Object.entries(MISSING)) {
    for (const name of names.split(/\s+/)) evaluate(`delete ${owner}.${name}`);
  }
  const global = evaluate('this');
  const log = (level) => (...values) => logs.push({ level, text: values.map(String).join(' ') });
  Object.assign(context, {
    GameGlobal: global,
    [vendor]: wx,
    console: Object.fromEntries(['debug', 'log', 'info', 'warn', 'error'].map((name) => [name, log(name)])),
    setTimeout,
    clearTimeout,
    setInterval,
    clearInterval,
  });
  const instantiate = wasmLoader.instantiate.bind(wasmLoader);
  if (options.standardWasm) {
    const readFileSync = (path) => {
      if (!codePackage.has(path)) throw new Error(`no such file ${path}`);
      return Uint8Array.from(codePackage.read(path)).buffer;
    };
    context[vendor] = { ...wx, getFileSystemManager: () => ({ readFileSync }) };
    context.WebAssembly = { instantiate: WebAssembly.instantiate };
  } else if (hasWasm) {
    context[VENDOR_LOADERS[vendor]] = { ...context[VENDOR_LOADERS[vendor]], instantiate };
  }
  if (fakeEngine) Object.assign(context, { WebAssembly: {}, window: global, document: {} });
  Object.assign(context, globals);
  const globalsAtStart = new Set(Object.getOwnPropertyNames(global));
  const modules = new Modules(codePackage, context);

  return {
    /** Runs a file of the project, such as 'game.js', and returns its exports. */
    require: (path) => modules.require('.', `./${path}`),
    /** Runs source text in the host's global scope, as in `evaluate('Date').now = clock`. */
    evaluate,
    /** Calls a function, which can use nothing from outside itself, as if it stood in the project's root. */
    run: (job, ...args) => modules.compile(`return ${job}`, 'job.js', {})(...args),
    /** Everything written to the console, as `{ level, text }`. */
    logs,
    /** Every path given to the wasm loader. */
    wasmPaths: wasmLoader.paths,
    /** The size of the last wasm instance's memory. */
    memoryBytes: () => wasmLoader.memory.buffer.byteLength,
    /** The names that the project's code has added to the global object. */
    addedGlobals: () => Object.getOwnPropertyNames(global).filter((name) => !globalsAtStart.has(name)),
  };
}

/** The files that an upload would take. */
class CodePackage {
  constructor(folder) {
    this.folder = folder;
    const paths = readdirSync(folder, { recursive: true }).filter((path) => this.has(path));
    const size = paths.reduce((sum, path) => sum + statSync(join(folder, path)).size, 0);
    if (size > PACKAGE_LIMIT) throw new Error(`The main package is ${size} bytes, over 4 MB`);
  }

  has(path) {
    const inside = !/(^|\/)(\.\.?|node_modules)\//.test(path);
    const file = join(this.folder, path);
    return inside && UPLOADED.test(path) && existsSync(file) && statSync(file).isFile();
  }

  read(path) {
    return readFileSync(join(this.folder, path));
  }
}

class Modules {
  constructor(codePackage, context) {
    this.codePackage = codePackage;
    this.context = context;
    this.loaded = new Map();
  }

  require(from, name) {
    const bases = [posix.join(from, name), ...(name.startsWith('.') ? [] : [`miniprogram_npm/${name}`])];
    const path = bases
      .flatMap((base) => [base, `${base}.js`, ...(base === bases[1] ? [`${base}/index.js`] : [])])
      .find((candidate) => candidate.endsWith('.js') && this.codePackage.has(candidate));
    if (!path) throw new Error(`module '${name}' is not defined`);
    if (!this.loaded.has(path)) {
      const module = vm.runInContext('({ exports: {} })', this.context);
      this.loaded.set(path, module);
      this.compile(this.codePackage.read(path).toString(), path, module);
    }
    return this.loaded.get(path).exports;
  }

  compile(source, path, module) {
    try {
      parse(source, { ecmaVersion: 2017, allowReturnOutsideFunction: true });
    } catch (error) {
      throw new Error(`${path} is not ES2017: ${error.message}`);
    }
    const options = { parsingContext: this.context, filename: path };
    const body = vm.compileFunction(source, ['require', 'module', 'exports'], options);
    return body((name) => this.require(posix.dirname(path), name), module, module.exports);
  }
}

class WasmLoader {
  constructor(codePackage, { bareInstance = false, leadingSlash = false, growth = 'detaches' }) {
    Object.assign(this, { codePackage, bareInstance, leadingSlash, growth, paths: [] });
  }

  async instantiate(path, imports) {
    this.paths.push(path);
    if (typeof path !== 'string' || !/\.wasm(\.br)?$/.test(path)) {
      throw new Error('instantiate: only support file type .wasm or .wasm.br');
    }
    if (path.startsWith('/') !== this.leadingSlash || !this.codePackage.has(path)) {
      throw { errMsg: `instantiate:fail no such file ${path}` };
    }
    const file = this.codePackage.read(path);
    const module = await compile(path.endsWith('.br') ? brotliDecompressSync(file) : file, this.growth);
    // Made outside the context, so its buffer belongs to another realm.
    const instance = await WebAssembly.instantiate(module, imports);
    this.memory = instance.exports.memory;
    return this.bareInstance ? instance : { instance, module };
  }
}

const compiled = new Map();

/** Checking a file takes about a second, so all hosts share the module of the same bytes. */
async function compile(wasm, growth) {
  const key = `${growth} ${createHash('sha256').update(wasm).digest('hex')}`;
  if (!compiled.has(key)) {
    if (brokenRules(wasm).length > 0) throw new Error('invalid wasm file');
    compiled.set(key, WebAssembly.compile(withGrowth(wasm, growth)));
  }
  return compiled.get(key);
}

/** Rewrites the memory's declaration. A shared memory is one whose old buffers stay attached. */
function withGrowth(wasm, growth) {
  if (growth === 'detaches') return wasm;
  const text = wabt.readWasm(new Uint8Array(wasm), {}).toText({});
  const limits = (pages) => (growth === 'fails' ? `${pages} ${pages}` : `${pages} 32768 shared`);
  const changed = text.replace(/^ {2}\(memory \(;0;\) (\d+)\)/m, (_, pages) => `(memory ${limits(pages)})`);
  if (changed === text) throw new Error('The wasm declares no memory to rewrite.');
  return wabt.parseWat('hitpoly.wat', changed, { threads: true }).toBinary({}).buffer;
}
