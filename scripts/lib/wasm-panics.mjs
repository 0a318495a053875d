// Takes Rust's panic messages out of a wasm file. The game's file imports nothing, so it could never show
// them. Every check stays, and a failed one still traps. Stable Rust has no switch for this.

import { mapSections, Reader, withFunctionBodies } from './wasm-sections.mjs';

const DATA_SECTION = 11;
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
  const trapping = withFunctionBodies(wasm, (name) => (PANIC_ONLY.test(name) ? TRAP : undefined));
  return mapSections(trapping, (id, body) => (id === DATA_SECTION ? withoutSourceLocations(body) : body));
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
