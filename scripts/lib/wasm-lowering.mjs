// Rewrites the instructions that Rust's standard library uses and WebAssembly 1.0 lacks, in wasm's text
// format.
//
// wasm-opt has passes for this, but they copy memory byte by byte, and their conversions do not saturate as
// Rust's `as` must.

import loadWabt from 'wabt';
import { COPY_AND_FILL } from './wasm-copying.mjs';

const wabt = await loadWabt();

/**
 * A function that converts a float to the nearest integer in range, and NaN to 0.
 * @param {string} instruction such as `i32.trunc_sat_f64_u`
 */
function saturatingConversion(instruction) {
  const [integer, , , float, sign] = instruction.split(/[._]/);
  const range = 2n ** BigInt(integer.slice(1));
  const least = sign === 's' ? -range / 2n : 0n;
  const end = least + range;
  return `(func $${instruction} (param $x ${float}) (result ${integer})
    (if (${float}.ge (local.get $x) (${float}.const ${end})) (then (return (${integer}.const ${end - 1n}))))
    (if (${float}.ge (local.get $x) (${float}.const ${least}))
      (then (return (${integer}.trunc_${float}_${sign} (local.get $x)))))
    (select (${integer}.const ${least}) (${integer}.const 0) (${float}.eq (local.get $x) (local.get $x))))`;
}

/**
 * Sign extension, as a shift up and a shift down.
 * @param {string} _instruction
 * @param {string} width of the integer
 * @param {string} bits of the value in it
 */
function signExtension(_instruction, width, bits) {
  const shift = `i${width}.const ${Number(width) - Number(bits)}`;
  return `${shift} i${width}.shl ${shift} i${width}.shr_s`;
}

/**
 * The same program in WebAssembly 1.0, with its function names.
 * @param {Uint8Array} wasm
 */
export function lowered(wasm) {
  const original = wabt.readWasm(new Uint8Array(wasm), { readDebugNames: true });
  original.applyNames();
  /** @type {Set<string>} */
  const conversions = new Set();
  const text = original
    .toText({})
    // A call that never returns is a panic, whose message a wasm with no imports has nowhere to print.
    .replace(/^ +call \S+\n +unreachable\b/gm, 'unreachable')
    .replace(/^ +memory\.(copy|fill)\b/gm, (_, name) => `call $__memory_${name}`)
    .replace(/^ +i(32|64)\.extend(8|16|32)_s\b/gm, signExtension)
    .replace(/^ +(i\d\d\.trunc_sat_f\d\d_[su])\b/gm, (_, instruction) => {
      conversions.add(instruction);
      return `call $${instruction}`;
    });
  original.destroy();
  const added = [COPY_AND_FILL, ...[...conversions].map(saturatingConversion)].join('\n');
  const rewritten = wabt.parseWat('lowered.wat', `${text.slice(0, text.lastIndexOf(')'))}${added})`);
  const bytes = Buffer.from(rewritten.toBinary({ write_debug_names: true }).buffer);
  rewritten.destroy();
  return bytes;
}
