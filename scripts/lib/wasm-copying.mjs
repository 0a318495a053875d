// `memory.copy` and `memory.fill` as functions of WebAssembly 1.0, in its text format. Rust copies every
// struct of over 32 bytes that way, so they go by whole words.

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

/** Each step moves the whole of one of these, as so many loads and stores. */
const STEPS = [
  { size: 32, offsets: [0, 8, 16, 24], store: 'i64.store', load: 'i64.load' },
  { size: 8, offsets: [0], store: 'i64.store', load: 'i64.load' },
  { size: 1, offsets: [0], store: 'i64.store8', load: 'i64.load8_u' },
];
const last = (/** @type {string} */ name) => `(i32.add (local.get ${name}) (local.get $left))`;
const advance = (/** @type {string} */ name, /** @type {number} */ size) =>
  `(local.set ${name} (i32.add (local.get ${name}) (i32.const ${size})))`;

const upwards = STEPS.map(({ size, offsets, store, load }) => {
  const moves = offsets.map(
    (at) => `(${store} offset=${at} (local.get $to) (${load} offset=${at} (local.get $from)))`,
  );
  return whileRoomFor(size, moves.join('') + advance('$to', size) + advance('$from', size));
});
const downwards = STEPS.slice(1).map(({ size, store, load }) =>
  whileRoomFor(size, `(${store} ${last('$to')} (${load} ${last('$from')}))`),
);
const filling = STEPS.map(({ size, offsets, store }) => {
  const stores = offsets.map((at) => `(${store} offset=${at} (local.get $to) (local.get $word))`);
  return whileRoomFor(size, stores.join('') + advance('$to', size));
});

/**
 * Words move only where these are all multiples of 4: hitpoly/js, a translation of this file, would round
 * any other address down.
 * @param {...string} names
 */
function areAligned(...names) {
  const bits = names.map((name) => `(local.get ${name})`).reduce((a, b) => `(i32.or ${a} ${b})`);
  return `(i32.eqz (i32.and ${bits} (i32.const 3)))`;
}

/**
 * @param {string[]} loops of which the last goes by bytes
 * @param {...string} names
 */
function whereAligned(loops, ...names) {
  return `(if ${areAligned(...names)} (then ${loops.slice(0, -1).join('')})) ${loops.at(-1)}`;
}

/**
 * Most copies are of a struct of 32 to 64 bytes. Its first and last 32 bytes cover it with no loop, and all
 * are loaded before any is stored, so the two places may overlap.
 */
const STRUCT_WORDS = [0, 8, 16, 24].flatMap((offset) => [
  { offset, local: `$first${offset}`, from: '$from', to: '$to' },
  { offset, local: `$last${offset}`, from: '$fromTail', to: '$toTail' },
]);
const structLoads = STRUCT_WORDS.map(
  ({ offset, local, from }) => `(local.set ${local} (i64.load offset=${offset} (local.get ${from})))`,
);
const structStores = STRUCT_WORDS.map(
  ({ offset, local, to }) => `(i64.store offset=${offset} (local.get ${to}) (local.get ${local}))`,
);

export const COPY_AND_FILL = `
  (func $__memory_copy (param $to i32) (param $from i32) (param $left i32)
    (local $tail i32) (local $fromTail i32) (local $toTail i32)
    ${STRUCT_WORDS.map(({ local }) => `(local ${local} i64)`).join(' ')}
    (local.set $tail (i32.sub (local.get $left) (i32.const 32)))
    (if (i32.le_u (local.get $tail) (i32.const 32)) (then
      (if ${areAligned('$to', '$from', '$tail')} (then
        (local.set $fromTail (i32.add (local.get $from) (local.get $tail)))
        (local.set $toTail (i32.add (local.get $to) (local.get $tail)))
        ${structLoads.join('')} ${structStores.join('')}
        (return)))))
    ;; Only a copy onto the end of its own source has to go backwards.
    (if (i32.ge_u (i32.sub (local.get $to) (local.get $from)) (local.get $left))
      (then ${whereAligned(upwards, '$to', '$from')})
      (else ${whereAligned(downwards, '$to', '$from', '$left')})))
  (func $__memory_fill (param $to i32) (param $byte i32) (param $left i32) (local $word i64)
    (local.set $word (i64.extend_i32_u (i32.and (local.get $byte) (i32.const 255))))
    (local.set $word (i64.mul (local.get $word) (i64.const 0x0101010101010101)))
    ${whereAligned(filling, '$to')})`;
