// Numbers the locals and orders the functions so that like code is spelt alike and lies close together.
// No instruction changes, and brotli's file is about 5% smaller.

import loadWabt from 'wabt';
import { BuildError } from './run.mjs';
import { functionBodies } from './wasm-sections.mjs';

/** Where each kind of local starts, in every function whose parameters leave room. */
const FRAME_INDEX = 8;
const INTEGERS_INDEX = 9;
const FLOATS_INDEX = 18;

/** Two functions are alike by the runs of so many bytes that they share. */
const RUN_LENGTH = 4;
/** How much a function still counts for each that has been placed after it. */
const FADING = 0.75;

/** In wabt's text, where only a function's own lines are indented further. */
const FUNCTION = /^ {2}\(func .*\n(?: {4}.*\n)*/gm;
const LOCALS = /^ {4}\(local .*\n/m;
const FRAME = /global\.get \S+\s+i32\.const \S+\s+i32\.(?:sub|add)\s+local\.tee (\S+)/;

/**
 * Gives the same index the same role in every function: the stack frame, the commonest integers, the floats.
 * Unused locals fill the gaps.
 * @param {string} code one function's text
 */
function withRegularLocals(code) {
  const declared = LOCALS.exec(code)?.[0];
  if (!declared) return code;
  /** @type {Record<string, number>} */
  const uses = {};
  for (const [, name] of code.matchAll(/local\.[gst]e[te] ([^\s)]+)/g)) uses[name] = (uses[name] ?? 0) + 1;
  const locals = [...declared.matchAll(/\(local (\S+) (\w+)\)/g)]
    .map(([text, name, type]) => ({ text, name, type }))
    .sort((a, b) => (uses[b.name] ?? 0) - (uses[a.name] ?? 0));
  const frameName = FRAME.exec(code)?.[1];
  const ofType = (/** @type {string} */ type) =>
    locals.filter((local) => local.type === type && local.name !== frameName);

  const parameters = code.match(/\(param \$/g)?.length ?? 0;
  /** @type {string[]} */
  const list = [];
  /** @type {(index: number, group: typeof locals) => void} */
  const putAt = (index, group) => {
    while (group.length > 0 && parameters + list.length < index) list.push('(local i32)');
    list.push(...group.map((local) => local.text));
  };
  const integers = ofType('i32');
  putAt(FRAME_INDEX, locals.filter((local) => local.name === frameName));
  const room = FLOATS_INDEX - Math.max(INTEGERS_INDEX, parameters + list.length);
  putAt(INTEGERS_INDEX, integers.splice(0, room));
  putAt(FLOATS_INDEX, ofType('f64'));
  putAt(0, [...integers, ...ofType('i64'), ...ofType('f32')]);
  return code.replace(LOCALS, () => `    ${list.join(' ')}\n`);
}

/**
 * The indices of `bodies`, each the one left that is most like the last few. A rare run counts for more.
 * @param {Buffer[]} bodies
 */
function orderByLikeness(bodies) {
  const runs = bodies.map((body) => {
    const length = body.length - RUN_LENGTH + 1;
    return new Set(Array.from({ length }, (_, at) => body.readUIntLE(at, RUN_LENGTH)));
  });
  /** @type {Map<number, number[]>} */
  const owners = new Map();
  runs.forEach((own, index) => {
    for (const run of own) owners.set(run, [...(owners.get(run) ?? []), index]);
  });
  const left = new Set(bodies.keys());
  const order = [];
  let shared = bodies.map(() => 0);
  for (let next = 0; left.delete(next); ) {
    order.push(next);
    shared = shared.map((weight) => weight * FADING);
    for (const run of runs[next]) {
      const others = owners.get(run) ?? [];
      for (const other of others) shared[other] += 1 / Math.sqrt(others.length);
    }
    let best = -1;
    for (const other of left) {
      const likeness = shared[other] / (runs[other].size + 1);
      if (likeness > best) [best, next] = [likeness, other];
    }
  }
  return order;
}

/**
 * @param {Buffer} wasm
 * @param {{ names: boolean }} options `names` keeps the name section
 */
export async function withCompressibleLayout(wasm, { names }) {
  const wabt = await loadWabt();
  const module = wabt.readWasm(new Uint8Array(wasm), { readDebugNames: true });
  // Once all is named, the assembler does the renumbering.
  module.generateNames();
  module.applyNames();
  const text = module.toText({ foldExprs: false, inlineExport: false });
  const original = text.match(FUNCTION)?.slice() ?? [];
  if (original.length !== functionBodies(wasm).length || !FRAME.test(text) || !LOCALS.test(text)) {
    throw new BuildError("wabt's text is no longer laid out as wasm-layout.mjs expects.");
  }
  const assemble = (/** @type {string[]} */ functions) => {
    let index = 0;
    const source = text.replace(FUNCTION, () => functions[index++]);
    return Buffer.from(wabt.parseWat('layout.wat', source).toBinary({ write_debug_names: names }).buffer);
  };
  const regular = original.map(withRegularLocals);
  return assemble(orderByLikeness(functionBodies(assemble(regular))).map((index) => regular[index]));
}
