// wasm-opt lowers `memory.copy` and `memory.fill` to loops over single bytes, and Rust copies every large
// struct that way. These go eight bytes at a time.

import loadWabt from 'wabt';
import { functionBodies, withFunctionBodies } from './wasm-sections.mjs';

/**
 * Repeats `statement` while at least `size` bytes are left, counting them off first.
 * @param {number} size
 * @param {string} statement
 */
const whileRoomFor = (size, statement) => `
  (block $done (loop $more
    (br_if $done (i32.lt_u (local.get $left) (i32.const ${size})))
    (local.set $left (i32.sub (local.get $left) (i32.const ${size})))
    ${statement}
    (br $more)))`;

const [WORD, BYTE] = [
  { size: 8, store: 'i64.store', load: 'i64.load' },
  { size: 1, store: 'i64.store8', load: 'i64.load8_u' },
];
const last = (/** @type {string} */ name) => `(i32.add (local.get ${name}) (local.get $left))`;

const upwards = [WORD, BYTE].map(({ size, store, load }) => {
  const advance = (/** @type {string} */ name) =>
    `(local.set ${name} (i32.add (local.get ${name}) (i32.const ${size})))`;
  return whileRoomFor(
    size,
    `(${store} (local.get $to) (${load} (local.get $from))) ${advance('$to')} ${advance('$from')}`,
  );
});
const downwards = [WORD, BYTE].map(({ size, store, load }) =>
  whileRoomFor(size, `(${store} ${last('$to')} (${load} ${last('$from')}))`),
);
const filling = [WORD, BYTE].map(({ size, store }) =>
  whileRoomFor(size, `(${store} ${last('$to')} (local.get $word))`),
);

const SOURCE = `(module (memory 1)
  (func (param $to i32) (param $from i32) (param $left i32)
    ;; The two ranges may overlap.
    (if (i32.lt_u (local.get $to) (local.get $from)) (then ${upwards.join('')}) (else ${downwards.join('')})))
  (func (param $to i32) (param $byte i32) (param $left i32) (local $word i64)
    (local.set $word (i64.extend_i32_u (i32.and (local.get $byte) (i32.const 255))))
    (local.set $word (i64.mul (local.get $word) (i64.const 0x0101010101010101)))
    ${filling.join('')}))`;

/**
 * `wasm` must have been lowered, and still have its name section.
 * @param {Buffer} wasm
 */
export async function withQuickCopying(wasm) {
  const assembled = (await loadWabt()).parseWat('copying.wat', SOURCE).toBinary({}).buffer;
  const [copy, fill] = functionBodies(Buffer.from(assembled));
  // wasm-opt names the parameters of the two functions that it adds, but not the functions.
  return withFunctionBodies(wasm, { 'dst src size': copy, 'dst val size': fill });
}
