// Just enough of the wasm binary format to drop or rewrite a section.
// A patch that matches nothing fails: the tool before it has changed, and the patch must be looked at again.

import { BuildError } from './run.mjs';

const HEADER_LENGTH = 8;
const CUSTOM_SECTION = 0;
const EXPORT_SECTION = 7;
const CODE_SECTION = 10;
const LOCAL_NAMES = 2;

class Reader {
  /** @param {Buffer} bytes */
  constructor(bytes, position = 0) {
    this.bytes = bytes;
    this.position = position;
  }

  /** An unsigned LEB128 number. */
  number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes.readUInt8(this.position++);
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** Bytes that follow their length. */
  run() {
    const length = this.number();
    return this.bytes.subarray(this.position, (this.position += length));
  }
}

/**
 * @param {number} value
 * @returns {number[]}
 */
export function leb128(value) {
  return value < 128 ? [value] : [(value & 127) | 128, ...leb128(value >>> 7)];
}

/**
 * @param {Buffer} wasm
 * @param {(id: number, body: Buffer) => Buffer | null} change returns the new body, or null to drop it
 */
export function mapSections(wasm, change) {
  const parts = [wasm.subarray(0, HEADER_LENGTH)];
  for (const reader = new Reader(wasm, HEADER_LENGTH); reader.position < wasm.length; ) {
    const id = reader.number();
    const body = change(id, reader.run());
    if (body) parts.push(Buffer.from([id, ...leb128(body.length)]), body);
  }
  return Buffer.concat(parts);
}

/**
 * @param {Buffer} wasm
 * @param {string} name
 */
export function withoutCustomSection(wasm, name) {
  let found = false;
  const patched = mapSections(wasm, (id, body) => {
    if (id !== CUSTOM_SECTION || new Reader(body).run().toString() !== name) return body;
    found = true;
    return null;
  });
  if (!found) throw new BuildError(`The wasm has no section "${name}" to remove.`);
  return patched;
}

/**
 * @param {Buffer} wasm
 * @param {(name: string) => boolean} isUnwanted
 */
export function withoutExports(wasm, isUnwanted) {
  let found = false;
  const patched = mapSections(wasm, (id, body) => {
    if (id !== EXPORT_SECTION) return body;
    const reader = new Reader(body);
    const kept = [];
    for (let left = reader.number(); left > 0; left--) {
      const start = reader.position;
      const name = reader.run().toString();
      reader.number(); // kind
      reader.number(); // index
      if (isUnwanted(name)) found = true;
      else kept.push(body.subarray(start, reader.position));
    }
    return Buffer.concat([Buffer.from(leb128(kept.length)), ...kept]);
  });
  if (!found) throw new BuildError('The wasm has none of the exports that were to be removed.');
  return patched;
}

/**
 * Takes the names of locals out of `wasm`. Each function's are joined, as in "dst src size".
 * @param {Buffer} wasm
 */
function takeLocalNames(wasm) {
  /** @type {{ index: number, names: string }[]} */
  const functions = [];
  const rest = mapSections(wasm, (id, body) => {
    const section = new Reader(body);
    if (id !== CUSTOM_SECTION || section.run().toString() !== 'name') return body;
    while (section.position < body.length) {
      const [start, kind, list] = [section.position, section.number(), new Reader(section.run())];
      if (kind !== LOCAL_NAMES) continue;
      for (let left = list.number(); left > 0; left--) {
        const index = list.number();
        const locals = Array.from({ length: list.number() }, () => [list.number(), list.run()]);
        functions.push({ index, names: locals.map(([, name]) => name).join(' ') });
      }
      return Buffer.concat([body.subarray(0, start), body.subarray(section.position)]);
    }
    return body;
  });
  return { functions, rest };
}

/**
 * Each function's locals and code.
 * @param {Buffer} wasm
 */
export function functionBodies(wasm) {
  /** @type {Buffer[]} */
  const bodies = [];
  mapSections(wasm, (id, body) => {
    const reader = new Reader(body);
    for (let left = id === CODE_SECTION ? reader.number() : 0; left > 0; left--) bodies.push(reader.run());
    return null;
  });
  return bodies;
}

/**
 * `wasm` must still have its name section, and import no functions.
 * @param {Buffer} wasm
 * @param {Record<string, Buffer>} replacements by the names of the function's parameters
 */
export function withFunctionBodies(wasm, replacements) {
  const { functions, rest } = takeLocalNames(wasm);
  const bodies = functionBodies(wasm);
  for (const [parameters, body] of Object.entries(replacements)) {
    const found = functions.filter(({ names }) => `${names} `.startsWith(`${parameters} `));
    if (found.length !== 1) {
      throw new BuildError(`The wasm has ${found.length} functions of (${parameters}), not one.`);
    }
    bodies[found[0].index] = body;
  }
  const sized = bodies.flatMap((body) => [Buffer.from(leb128(body.length)), body]);
  const code = Buffer.concat([Buffer.from(leb128(bodies.length)), ...sized]);
  return mapSections(rest, (id, body) => (id === CODE_SECTION ? code : body));
}
