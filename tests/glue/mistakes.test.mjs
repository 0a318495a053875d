// Every mistake gets its error, changes nothing, and leaves the world working.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { freshLibrary, hitpoly } from '../support/library.mjs';
import { assertFails, box, circle, U, World } from './helpers.mjs';

const BOW_TIE = [
  [0, 0],
  [10, 10],
  [10, 0],
  [0, 10],
];
const nested = (depth) => (depth === 0 ? box(1) : { type: 'compound', parts: [nested(depth - 1)] });
const endless = { type: 'compound', parts: [] };
endless.parts.push(endless);

const MISTAKES = {
  INVALID_ARGUMENT: [
    [/x is NaN/, ({ world }) => world.step(NaN, 0)],
    [/x is undefined/, ({ world }) => world.step(undefined, undefined)],
    [/y is undefined/, ({ world }) => world.step(900)],
    [/y is the string "12"/, ({ rock }) => rock.moveTo(900, '12')],
    [/x is null/, ({ rock }) => rock.moveTo(null, 900)],
    [/x is a bigint/, ({ rock }) => rock.moveTo(900n, 900n)],
    [/x is an object/, ({ rock }) => rock.moveTo({ valueOf: () => 900 }, 900)],
    [/y is -Infinity/, ({ rock }) => rock.teleport(900, -Infinity)],
    [/rotation is NaN/, ({ rock }) => (rock.rotation = NaN)],
    [/layer is 1.5/, ({ rock }) => (rock.layer = 1.5)],
    [/mask is 4294967296/, ({ world }) => (world.hero.mask = 2 ** 32)],
    [/enabled is 2/, ({ rock }) => (rock.enabled = 2)],
    [/options.angle.*rotation/, ({ world }) => world.add(U, { angle: 1 })],
    [/options.x/, ({ world }) => world.addRect(0, 0, 5, 5, { x: 1 })],
    [/options.continous/, () => new World({ continous: true })],
    [/options is an array/, () => new World(U)],
    [/width is the string "宽"/, ({ world }) => world.addRect(0, 0, '宽', 5)],
    [
      /shape\[2\]\[1\] is NaN/,
      ({ world }) =>
        world.add([
          [0, 0],
          [9, 0],
          [0, NaN],
        ]),
    ],
    [
      /parts\[1\].radius is undefined/,
      ({ world }) => world.add({ type: 'compound', parts: [U, { type: 'circle' }] }),
    ],
    [/another world/, ({ rock }) => rock.overlaps(new World({ hero: U }).hero)],
    [/another world/, ({ world }) => (world.hero = new World({ hero: U }).hero)],
    [/colliders\[1\] is undefined/, ({ world, rock }) => world.group([rock, undefined])],
    [/filter.touching/, ({ rock }) => rock.hits({ touching: true })],
    [/filter.ignore is 3/, ({ rock }) => rock.cast(1, 1, { ignore: 3 })],
    [/distance is -1/, ({ rock }) => rock.near(-1)],
    [/index is the string "length"/, ({ world }) => world.hitAt('length')],
    [/index is -1/, ({ world }) => world.hitAt(-1)],
    [/layersB is undefined/, ({ world }) => world.pairs(1)],
    [/ctx is an object/, ({ world }) => world.draw({})],
    [/no hero/, () => new World().step(0, 0)],
    [/area\[0\]\.y/, () => hitpoly.lineJudge(U, 0, 0, [{ x: 1 }])],
    [/^d is 5/, () => hitpoly.segmentIntersection([0, 0], [1, 1], [0, 1], 5)],
  ],
  INVALID_SHAPE: [
    [/edge 0 of ring 0 crosses edge 2 of ring 0 at \(5, 5\)/, ({ world }) => world.add(BOW_TIE)],
    [/^shape.parts\[1\]: .*crosses/, ({ rock }) => (rock.shape = { type: 'compound', parts: [U, BOW_TIE] })],
    [
      /^hero: .*no area/,
      () =>
        new World({
          hero: [
            [0, 0],
            [5, 5],
            [9, 9],
          ],
        }),
    ],
    [/no area/, ({ world }) => world.add([])],
    [/rect 0 × 5: .*no area/, ({ world }) => world.addRect(0, 0, 0, 5)],
    [/no area/, ({ world }) => world.shape(circle(-1))],
    [
      /two distinct points/,
      ({ world }) =>
        world.add({
          type: 'polyline',
          points: [
            [1, 1],
            [1, 1],
          ],
        }),
    ],
    [
      /holes\[0\] lies outside/,
      ({ world }) => world.add({ type: 'polygon', points: U, holes: [[40, 5, 50, 5, 45, 9]] }),
    ],
    [/two ends/, ({ world }) => world.add({ type: 'capsule', points: [], radius: 1 })],
    [/5 numbers/, ({ world }) => world.add([0, 0, 9, 0, 0])],
    [
      /shape\[1\] is an array of 3/,
      ({ world }) =>
        world.add([
          [0, 0],
          [9, 0, 1],
          [0, 9],
        ]),
    ],
    [/"star".*capsule/, ({ world }) => world.add({ type: 'star' })],
    [/file.shapes.rock/, ({ world }) => world.add({ format: 'hitpoly', shapes: {} })],
    [/shape is undefined/, ({ world }) => world.add()],
  ],
  LIMIT: [
    [/x is 1000000001/, ({ rock }) => rock.moveTo(1e9 + 1, 0)],
    [/100001 points/, ({ world }) => world.add(new Float64Array(200_002))],
    [/100004 points/, ({ world }) => world.add({ type: 'compound', parts: Array(25_001).fill(box(1)) })],
    [/16 deep/, ({ world }) => world.add(nested(17))],
    [/16 deep/, ({ world }) => world.add(endless)],
    [/smaller scale/, ({ rock }) => (rock.scaleX = 1e9)],
    [/smaller scale/, ({ world }) => world.add(U, { scaleY: 1e9 })],
    [/even scale/, ({ world }) => world.add(circle(1e6), { scaleY: 20 })],
    [/too large/, ({ rock }) => rock.moveAndSlide(1e9, 0, { mask: 0 })],
  ],
  REMOVED: [
    [/moveTo/, ({ gone }) => gone.moveTo(900, 900)],
    [/removed/, ({ gone }) => (gone.x = 900)],
    [/removed/, ({ gone }) => (gone.enabled = false)],
    [/removed/, ({ gone }) => (gone.rotation = 0)],
    [/removed/, ({ gone }) => (gone.shape = U)],
    [/removed/, ({ gone }) => gone.hits()],
    [/other/, ({ rock, gone }) => rock.contact(gone)],
    [/hero/, ({ world, gone }) => (world.hero = gone)],
  ],
};

for (const [code, mistakes] of Object.entries(MISTAKES)) {
  test(`${code}: the next step is right`, () => {
    const world = new World({ hero: U });
    const gone = world.addRect(0, 0, 1, 1);
    gone.remove();
    // It takes the removed one's slot.
    const rock = world.addRect(25, 40, 10, 10);
    const state = () => JSON.stringify([world.size, world.hero, rock, world.step(), world.hitAt(0) === rock]);
    const before = state();
    assert.match(before, /1,true]$/);
    for (const [pattern, mistake] of mistakes) {
      assertFails(code, pattern, () => mistake({ world, rock, gone }));
      assert.equal(state(), before, `${mistake}`);
    }
  });
}

test('the limits themselves are allowed', () => {
  const world = new World({ hero: nested(16) });
  world.addRect(1e9, -1e9, 0.5, 0.5);
  assert.deepEqual([world.step(1e9 - 1, -1e9), world.step(1e9 - 0.5, -1e9)], [0, 1]);
});

test('a self-crossing ring says where', () => {
  const crossing = {
    x: 5,
    y: 5,
    edges: [
      { ring: 0, index: 0 },
      { ring: 0, index: 2 },
    ],
  };
  assert.throws(() => new World().add(BOW_TIE), { crossing });
});

test('a freed world refuses everything, even once its handle is used again', () => {
  const world = new World({ hero: U });
  const { hero } = world;
  const [group, shared] = [world.group([hero]), world.shape(U)];
  world.addRect(0, 0, 5, 5);
  world.step(1, 2);
  world.free();
  world.free();
  const heir = new World({ hero: U });
  const uses = [
    () => world.step(),
    () => world.add(U),
    () => world.hitAt(0),
    () => world.entered(),
    () => world.clear(),
    () => world.queryPoint(0, 0),
    () => hero.moveTo(9, 9),
    () => hero.hits(),
    () => heir.add(shared),
    () => group.moveTo(Float64Array.of(9, 9)),
  ];
  for (const use of uses) assertFails('FREED', /freed/, use);
  assert.deepEqual([hero.x, hero.removed, world.size, heir.hero.x, heir.size], [1, true, 0, 0, 1]);
});

test('use before init', async () => {
  const fresh = freshLibrary();
  assertFails('NOT_INITIALIZED', /await init\(\)/, () => new fresh.World());
  assertFails('NOT_INITIALIZED', /lineJudge/, () => fresh.lineJudge(U, 0, 0, U));
  await fresh.init();
  assert.equal(new fresh.World({ hero: U }).queryPoint(5, 5).length, 1);
});

test("a shape's getter may use the library while the shape is being read", () => {
  const world = new World();
  const sly = {
    type: 'circle',
    get radius() {
      return world.add(U, { x: 500 }) && 5;
    },
  };
  const both = world.add({ type: 'compound', parts: [{ ...box(5), x: 20 }, sly] });
  assert.deepEqual(
    [world.queryPoint(22, 2), world.queryPoint(0, 0), world.queryPoint(5, 50)],
    [[both], [both], []],
  );
});
