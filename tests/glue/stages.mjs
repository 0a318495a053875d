// Movers, levels and a platformer's loop, for the tests of motion.

import assert from 'node:assert/strict';
import { build } from '../support/library.mjs';
import { World } from './helpers.mjs';

export const [UP, DOWN, LEFT, RIGHT] = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
].map(([x, y]) => ({ x, y }));

export const rect = (x, y, width, height) => ({ type: 'rect', x, y, width, height });
export const line = (...points) => ({ type: 'polyline', points });
const scaled = (points, w, h) => points.map(([x, y]) => [x * w, y * h]);

const SPRITE = [
  [0.35, 0],
  [0.65, 0],
  [0.75, 0.2],
  [0.65, 0.3],
  [1, 0.4],
  [1, 0.55],
  [0.75, 0.55],
  [0.85, 1],
  [0.6, 1],
  [0.5, 0.75],
  [0.4, 1],
  [0.15, 1],
  [0.25, 0.55],
  [0, 0.55],
  [0, 0.4],
  [0.35, 0.3],
  [0.25, 0.2],
];

/**
 * Each reaches all four sides of the box from 0, 0 to `w, h`, but for a circle where `h` is more than `w`.
 */
export const MOVERS = {
  box: (w, h) => rect(0, 0, w, h),
  circle: (w, h) => ({ type: 'circle', radius: w / 2, x: w / 2, y: h - w / 2 }),
  capsule: (w, h) => {
    const radius = w === h ? w / 3 : w / 2;
    return {
      type: 'capsule',
      radius,
      points: [
        [radius, radius],
        [w - radius, h - radius],
      ],
    };
  },
  sprite: (w, h) => scaled(SPRITE, w, h),
  polyline: (w, h) =>
    line(
      ...scaled(
        [
          [0, 1],
          [0, 0],
          [0.5, 0.5],
          [1, 0],
          [1, 1],
        ],
        w,
        h,
      ),
    ),
  compound: (w, h) => ({
    type: 'compound',
    parts: [rect(0, h / 2, w, h / 2), { type: 'circle', radius: h / 3, x: w / 2, y: h / 3 }],
  }),
};
export const CHARACTERS = ['box', 'capsule', 'sprite'];

/** Numbers from `low` to `high`, the same for a seed on every host. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (low = 0, high = 1) => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return low + (((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32) * (high - low);
  };
}

/** Runs `check` on every combination of the values, and fails with all those that did. */
export function forAll(choices, check) {
  const cases = Object.entries(choices).reduce(
    (all, [key, values]) => all.flatMap((one) => values.map((value) => ({ ...one, [key]: value }))),
    [{}],
  );
  // hitpoly/js is the same code, and several times as slow.
  const sample = cases.filter((_, index) => build === 'wasm' || cases.length < 12 || index % 7 < 2);
  const failures = sample.flatMap((one) => {
    try {
      check(one);
      return [];
    } catch (error) {
      const place = /[\w-]+\.test\.mjs:\d+/.exec(error.stack);
      return [`${JSON.stringify(one)} at ${place}: ${error.message.replace(/\s+/g, ' ')}`];
    }
  });
  if (failures.length) assert.fail(`${failures.length} of ${sample.length}:\n${failures.join('\n')}`);
}

export const count = (length) => Array.from({ length }, (_, index) => index);

const SLOPES = {
  '/': [
    [0, 1],
    [1, 0],
    [1, 1],
  ],
  '`': [
    [0, 0],
    [1, 1],
    [0, 1],
  ],
  a: [
    [0, 1],
    [1, 0.5],
    [1, 1],
  ],
  b: [
    [0, 0.5],
    [1, 0],
    [1, 1],
    [0, 1],
  ],
  c: [
    [0, 0],
    [1, 0.5],
    [1, 1],
    [0, 1],
  ],
  d: [
    [0, 0.5],
    [1, 1],
    [0, 1],
  ],
  _: [
    [0, 0.75],
    [1, 0.75],
    [1, 1],
    [0, 1],
  ],
  '=': [
    [0, 0.5],
    [1, 0.5],
    [1, 1],
    [0, 1],
  ],
  H: [
    [0, 0.25],
    [1, 0.25],
    [1, 1],
    [0, 1],
  ],
};

/**
 * A map from rows of text: `#` is a block, `/` and `` ` `` are slopes of 45°, `abcd` gentler, `_=H` steps.
 */
export function tileMap(rows, size) {
  const cells = [...rows.join('')].map((letter) => (letter === ' ' ? 0 : letter.charCodeAt(0)));
  const shapes = Object.entries(SLOPES).map(([letter, ring]) => [
    letter.charCodeAt(0),
    scaled(ring, size, size),
  ]);
  const [tileWidth, tileHeight, columns] = [size, size, rows[0].length];
  return {
    type: 'tiles',
    columns,
    rows: rows.length,
    tileWidth,
    tileHeight,
    cells,
    shapes: Object.fromEntries(shapes),
  };
}

/** The tiles of a map, each with its cell, its corner and its shape from there. */
export function tilesOf({ columns, tileWidth, tileHeight, cells, shapes = {} }) {
  return Array.from(cells).flatMap((id, cell) => {
    const [x, y] = [(cell % columns) * tileWidth, Math.floor(cell / columns) * tileHeight];
    return id ? [{ cell, x, y, shape: shapes[id] ?? rect(0, 0, tileWidth, tileHeight) }] : [];
  });
}

export function shifted({ x, y, shape }) {
  if (Array.isArray(shape)) return shape.map((point) => [point[0] + x, point[1] + y]);
  if (shape.points) return { ...shape, points: shifted({ x, y, shape: shape.points }) };
  return { ...shape, x: (shape.x ?? 0) + x, y: (shape.y ?? 0) + y };
}

/** The three ways to build one level. */
export const BUILDS = {
  tiles: (world, map, options) => [world.add(map, options)],
  compound: (world, map, options) => [
    world.add({ type: 'compound', parts: tilesOf(map).map(shifted) }, options),
  ],
  colliders: (world, map, options) =>
    tilesOf(map).map(({ x, y, shape }) => world.add(shape, { ...options, pivotX: -x, pivotY: -y })),
};

/**
 * The manual's platformer. Tests speak with y down; where `flip` is -1, the world has y up, as Cocos has.
 * The hero's `x, y` is between its feet.
 */
export class Game {
  constructor({ mover, flip = 1, continuous = false, ...options }, width = 20, height = 30) {
    Object.assign(this, { flip, fall: 0, world: new World({ continuous }) });
    this.options = { up: { x: 0, y: -flip }, ...options };
    this.hero = this.add(MOVERS[mover](width, height), { pivotX: width / 2, pivotY: height });
  }

  add(shape, { y = 0, ...options } = {}) {
    return this.world.add(shape, { ...options, y: y * this.flip, scaleY: this.flip });
  }

  build(kind, rows, size) {
    return BUILDS[kind](this.world, tileMap(rows, size), { scaleY: this.flip, static: true });
  }

  /** Lets the hero fall from there onto the floor. */
  drop(x, y) {
    this.hero.teleport(x, y * this.flip);
    for (let frame = 0; frame < 200; frame++) if (this.frame(0).floor) return this.last;
    assert.fail(`no floor under ${x}, ${y}: ${this.hero.x}, ${this.y}`);
  }

  get y() {
    return this.hero.y * this.flip;
  }

  frame(run, options) {
    this.fall += 0.5;
    const result = this.hero.walk(run, this.fall * this.flip, { ...this.options, ...options });
    if (result.floor || (result.ceiling && this.fall < 0)) this.fall = 0;
    return (this.last = { ...result, y: result.y * this.flip, dy: result.dy * this.flip });
  }
}
