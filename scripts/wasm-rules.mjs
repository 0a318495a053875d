// What a wasm file must be like for every mini-game host to load it. iOS refuses the rest, giving no reason.

import loadWabt from 'wabt';

const LATER_FEATURES = [
  'annotations', 'bulk_memory', 'code_metadata', 'exceptions', 'extended_const', 'function_references', 'gc',
  'memory64', 'multi_memory', 'multi_value', 'mutable_globals', 'reference_types', 'relaxed_simd',
  'sat_float_to_int', 'sign_extension', 'simd', 'tail_call', 'threads',
];

const wabt = await loadWabt();

/**
 * The rules that `wasm` breaks, each as a sentence.
 * @param {Uint8Array} wasm
 * @returns {string[]}
 */
export function brokenRules(wasm) {
  const features = Object.fromEntries(LATER_FEATURES.map((feature) => [feature, false]));
  let text;
  try {
    const module = wabt.readWasm(new Uint8Array(wasm), { readDebugNames: false, ...features });
    // Its typings leave out the argument.
    /** @type {(features: object) => void} */ (module.validate).call(module, features);
    text = module.toText({ foldExprs: false, inlineExport: false });
    module.destroy();
  } catch (error) {
    return [`It is not WebAssembly 1.0: ${String(error).slice(0, 500)}`];
  }

  const broken = [];
  const signatures = new Map([...text.matchAll(/^ {2}\(func \(;(\d+);\)(.*)/gm)].map((m) => [m[1], m[2]]));
  for (const [, name, kind, index] of text.matchAll(/^ {2}\(export "(.*)" \((\w+) (\d+)\)/gm)) {
    if (kind === 'global') broken.push(`It exports the global ${name}.`);
    if (kind === 'func' && signatures.get(index)?.includes('i64')) broken.push(`${name} uses i64.`);
  }
  for (const [, module, name] of text.matchAll(/^ {2}\(import "(.*?)" "(.*?)"/gm)) {
    broken.push(`It imports ${name} from ${module}, and the loaders supply nothing.`);
  }
  return broken;
}
