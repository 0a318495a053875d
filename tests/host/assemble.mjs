import loadWabt from 'wabt';

const wabt = await loadWabt();

/** A wasm file from the text of a module's fields. */
export function assemble(fields) {
  const module = wabt.parseWat('test.wat', `(module ${fields})`, { tail_call: true });
  return Buffer.from(module.toBinary({}).buffer);
}
