// wasm2js copies all of memory each time that it grows, and the allocator asks for 64 KB at a time. Room to
// spare in the buffer keeps the cost of filling a world linear.

import { BuildError } from './run.mjs';

const SIZE = 'function __wasm_memory_size() {\n  return buffer.byteLength >> 16;\n }';
const GROW = 'function __wasm_memory_grow(pagesToAdd) {';
const SIZE_BEFORE_GROWING = 'var oldPages = __wasm_memory_size() | 0;';

const ROOMY = `var pagesInUse = buffer.byteLength >> 16;
 function __wasm_memory_size() {
  return pagesInUse;
 }
 function __wasm_memory_grow(pagesToAdd) {
  var pagesHeld = buffer.byteLength >> 16, oldPages = pagesInUse;
  var lacking = oldPages + pagesToAdd - pagesHeld;
  try {
   if (lacking > 0) enlargeBuffer(Math.max(lacking, pagesHeld >> 2));
  } catch (outOfMemory) {}
  if (oldPages + pagesToAdd > buffer.byteLength >> 16) return -1;
  pagesInUse += pagesToAdd;
  return oldPages;
 }`;

/** @param {string} code what wasm2js wrote */
export function withRoomyGrowth(code) {
  for (const [from, to] of [
    [GROW, 'function enlargeBuffer(pagesToAdd) {'],
    [SIZE_BEFORE_GROWING, 'var oldPages = buffer.byteLength >> 16;'],
    [SIZE, ROOMY],
  ]) {
    if (code.split(from).length !== 2) throw new BuildError(`wasm2js no longer writes once: ${from}`);
    code = code.replace(from, to);
  }
  return code;
}
