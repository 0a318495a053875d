import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { areaOf, box, sorted } from './support/measure.mjs';
import { block, toPng } from './support/pictures.mjs';
import { plist } from './support/sheets.mjs';
import { reading, refuses, tools, workspace } from './support/tools.mjs';

const read = (file, files) =>
  reading(tools.fromPhysicsEditor, typeof file === 'string' ? file : JSON.stringify(file), files);

/** An L in three convex pieces, wound either way. */
const PIECES = [
  [
    [0, 0],
    [10, 0],
    [10, 20],
  ],
  [
    [0, 0],
    [0, 30],
    [10, 20],
  ],
  [
    [10, 20],
    [40, 20],
    [40, 30],
    [0, 30],
  ],
];
const L = sorted([
  [0, 0],
  [10, 0],
  [10, 20],
  [40, 20],
  [40, 30],
  [0, 30],
]);
const WHEEL = { type: 'circle', x: 30, y: 8.5, radius: 6 };

const matter = (...fixtures) => ({
  generator_info: 'Shape definitions',
  cart: { type: 'fromPhysicsEditor', fixtures },
});
const vertices = (pieces) => pieces.map((piece) => piece.map(([x, y]) => ({ x, y })));
/** Of a 40 × 32 picture, from an anchor that is 10 px from its left and 8 px from its bottom. */
const fromAnchor = ([x, y]) => `{ ${x - 10},${24 - y} }`;
const PLIST = plist({
  metadata: { format: 1, ptm_ratio: 32 },
  bodies: {
    cart: {
      anchorpoint: '{ 0.25,0.25 }',
      fixtures: [
        { fixture_type: 'POLYGON', polygons: PIECES.map((piece) => piece.map(fromAnchor)) },
        { fixture_type: 'CIRCLE', circle: { radius: 6, position: fromAnchor([30, 8.5]) } },
      ],
    },
  },
});
const CART = toPng(block(40, 32, [0, 0, 9, 9]));

test('each export gives one outline with no seams, and circles stay circles', () => {
  const circle = { radius: 6, position: [30, 8.5] };
  for (const file of [
    matter({ vertices: vertices(PIECES) }, { circle: { x: 30, y: 8.5, radius: 6 } }),
    { cart: [...PIECES.map((piece) => ({ density: 2, filter: {}, shape: piece.flat() })), { circle }] },
    { cart: [{ fixtureKey: '', polygons: PIECES.map((piece) => piece.flat()) }, { circle }] },
    PLIST,
  ]) {
    const [{ cart }, warnings] = read(file, { 'cart.png': CART });
    assert.deepEqual(
      [cart.size, sorted(cart.parts[0].points), cart.parts.slice(1), warnings],
      [[40, 32], L, [WHEEL], ''],
    );
  }
});

test('without its picture, a body of a property list counts from its anchor, and says so', () => {
  const [{ cart }, warnings] = read(PLIST);
  assert.deepEqual(
    [cart.size, sorted(cart.parts[0].points)],
    [undefined, L.map(([x, y]) => [x - 10, y - 24])],
  );
  assert.match(warnings, /^cart: Its points count from its anchor.*cart.png/);
});

test('pieces round a gap leave a hole', () => {
  const bar = (x, y, w, h) => [
    [x, y],
    [x + w, y],
    [x + w, y + h],
    [x, y + h],
  ];
  const [{ cart }] = read(
    matter({ vertices: vertices([bar(0, 0, 9, 3), bar(0, 6, 9, 3), bar(0, 3, 3, 3), bar(6, 3, 3, 3)]) }),
  );
  assert.deepEqual([sorted(cart.points), areaOf(cart)], [box(0, 0, 9, 9), 72]);
});

test('sensors are kept apart from what is solid, and an empty body is mentioned', () => {
  const sensor = { isSensor: true, circle: { x: 30, y: 8.5, radius: 6 } };
  assert.deepEqual(read(matter(sensor))[0], { cart: WHEEL });
  const [shapes, warnings] = read({
    ...matter(sensor, { vertices: vertices(PIECES) }),
    none: { fixtures: [] },
  });
  assert.deepEqual(
    [Object.keys(shapes), sorted(shapes.cart.points), shapes['cart.sensor']],
    [['cart', 'cart.sensor'], L, WHEEL],
  );
  assert.match(warnings, /sensors of "cart".*\n"none" encloses nothing/);
});

test('a faulty file is refused with its cause', () => {
  refuses(() => read(matter()), 'INVALID_SHAPE', /no body/);
  refuses(() => read(matter({ vertices: [[{ x: 1 }]] })), 'INVALID_FILE', /Body "cart": Its "vertices"/);
  refuses(() => read(matter({ circle: { x: 0, y: 0, radius: 1e12 } })), 'LIMIT');
  refuses(() => read(PLIST.slice(0, -20)), 'INVALID_FILE', /cut short/);
});

test('the command reads and draws them', (t) => {
  const { trace, path } = workspace(t, { 'bodies.plist': PLIST, 'cart.png': CART });
  assert.match(
    trace('bodies.plist', '--preview', 'out').stderr,
    /^cart: 6 points, 1 circle, fills 56% of 40 × 32\n$/,
  );
  assert.deepEqual(readdirSync(path('out')), ['cart.preview.png']);
});
