// Takes Rust's panic messages out of a wasm file. The game's file imports nothing, so it could never show
// them. Every check stays, and a failed one still traps. Stable Rust has no switch for this.

import { leb128, mapSections, Reader } from './wasm-sections.mjs';

const [CUSTOM_SECTION, CODE_SECTION, DATA_SECTION] = [0, 10, 11];
const FUNCTION_NAMES = 1;
/** No locals, `unreachable`, `end`. */
const TRAP = Buffer.from([0, 0x00, 0x0b]);

/** Functions that never return, and the formatting that only they use. */
const PANIC_ONLY =
  /\b(panicking|fmt)::|::(panic_\w+|\w+_fail|\w+_failed|capacity_overflow|handle_(alloc_)?error)(::h\w+)?$/;

/**
 * `wasm` must still have its name section, and import no functions.
 * @param {Buffer} wasm
 */
export function withoutPanicMessages(wasm) {
  const names = functionNames(wasm);
  return mapSections(wasm, (id, body) => {
    if (id === DATA_SECTION) return withoutSourceLocations(body);
    if (id !== CODE_SECTION) return body;
    const reader = new Reader(body);
    const count = reader.number();
    const functions = Array.from({ length: count }, (_, index) => {
      const code = reader.run();
      return PANIC_ONLY.test(names.get(index) ?? '') ? TRAP : code;
    });
    const sized = functions.flatMap((code) => [Buffer.from(leb128(code.length)), code]);
    return Buffer.concat([Buffer.from(leb128(count)), ...sized]);
  });
}

/** @param {Buffer} wasm */
function functionNames(wasm) {
  /** @type {Map<number, string>} */
  const names = new Map();
  mapSections(wasm, (id, body) => {
    const section = new Reader(body);
    if (id !== CUSTOM_SECTION || section.run().toString() !== 'name') return null;
    while (section.position < body.length) {
      const [kind, list] = [section.number(), new Reader(section.run())];
      for (let left = kind === FUNCTION_NAMES ? list.number() : 0; left > 0; left--) {
        names.set(list.number(), list.run().toString());
      }
    }
    return null;
  });
  return names;
}

/**
 * Zeroes each record of a file name's address and length, a line and a column, and the name itself.
 * wasm-opt then leaves the zeroes out.
 * @param {Buffer} section
 */
function withoutSourceLocations(section) {
  const cleaned = Buffer.from(section);
  const reader = new Reader(section);
  for (let left = reader.number(); left > 0; left--) {
    // Its flags, then `i32.const ADDRESS end`.
    const [, , address] = [reader.number(), reader.number(), reader.number(), reader.number()];
    const data = reader.run();
    const start = reader.position - data.length;
    for (let at = 0; at + 16 <= data.length; at += 4) {
      const [name, length] = [data.readUInt32LE(at) - address, data.readUInt32LE(at + 4)];
      if (name >= 0 && length < 300 && /^[ -~]+\.rs$/.test(data.toString('latin1', name, name + length))) {
        cleaned.fill(0, start + at, start + at + 16).fill(0, start + name, start + name + length);
      }
    }
  }
  return cleaned;
}
