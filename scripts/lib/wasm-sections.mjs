// Just enough of the wasm binary format to drop or rewrite a section.

const HEADER_LENGTH = 8;
const CUSTOM_SECTION = 0;
const EXPORT_SECTION = 7;
const CODE_SECTION = 10;
const FUNCTION_NAMES = 1;

export class Reader {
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
  return mapSections(wasm, (id, body) =>
    id === CUSTOM_SECTION && new Reader(body).run().toString() === name ? null : body,
  );
}

/**
 * @param {Buffer} wasm
 * @param {(name: string) => boolean} isUnwanted
 */
export function withoutExports(wasm, isUnwanted) {
  return mapSections(wasm, (id, body) => {
    if (id !== EXPORT_SECTION) return body;
    const reader = new Reader(body);
    const kept = [];
    for (let left = reader.number(); left > 0; left--) {
      const start = reader.position;
      const name = reader.run().toString();
      reader.number(); // kind
      reader.number(); // index
      if (!isUnwanted(name)) kept.push(body.subarray(start, reader.position));
    }
    return Buffer.concat([Buffer.from(leb128(kept.length)), ...kept]);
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
 * @param {(name: string) => Buffer | undefined} replacement
 */
export function withFunctionBodies(wasm, replacement) {
  const names = functionNames(wasm);
  const bodies = functionBodies(wasm).map((body, index) => replacement(names.get(index) ?? '') ?? body);
  const sized = bodies.flatMap((body) => [Buffer.from(leb128(body.length)), body]);
  const code = Buffer.concat([Buffer.from(leb128(bodies.length)), ...sized]);
  return mapSections(wasm, (id, body) => (id === CODE_SECTION ? code : body));
}
