// The main job: what counts as a hit.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { needsData, readDataJson } from '../support/data.mjs';
import { hitpoly } from '../support/library.mjs';
import { assertClose, box, circle, names, U, World } from './helpers.mjs';

const RECTS = [
  [[40, 20, 20, 20], false, 'in the notch'],
  [[30, 40, 40, 60], false, 'fills the notch'],
  [[100, 0, 10, 10], false, 'shares an edge'],
  [[29.5, 40, 10, 10], true, 'half a pixel in'],
  [[5, 5, 10, 10], true, 'wholly inside'],
  [[-10, -10, 120, 150], true, 'swallows the hero'],
  [[0, 0, 30, 130], true, 'inside, on shared edges'],
];

const middle = (i) => U[i].map((value, axis) => (value + U[(i + 1) % 8][axis]) / 2);
const WAYS_TO_WRITE_U = [
  ...U.map((_, start) => [...U.slice(start), ...U.slice(0, start)]),
  U.toReversed(),
  [...U, U[0]],
  U.flatMap((point, i) => [point, point, middle(i)]),
  [...U.slice(0, 6), [100, 5], [120, 5], [100, 5], ...U.slice(6)],
  U.map(([x, y]) => ({ x, y })),
  U.flat(),
  Float32Array.from(U.flat()),
  Int16Array.from(U.flat()),
  { type: 'polygon', points: U, size: [100, 130], note: 'an unknown key' },
];

test('the U hits the same rects however it is written', () => {
  for (const hero of WAYS_TO_WRITE_U) {
    for (const tilted of [false, true]) {
      const world = new World({ hero });
      for (const [[x, y, w, h], , data] of RECTS) {
        // A compound of two halves does not take the path that upright rects have to themselves.
        const halves = [
          [
            [0, 0],
            [w, 0],
            [w, h],
          ],
          [
            [0, 0],
            [w, h],
            [0, h],
          ],
        ];
        if (tilted) world.add({ type: 'compound', parts: halves }, { x, y, data });
        else world.addRect(x, y, w, h, { data });
      }
      const expected = RECTS.filter(([, hit]) => hit).map(([, , why]) => why);
      assert.equal(world.step(0, 0), expected.length);
      assert.deepEqual(names(world.hits()), expected);
      assert.equal(world.hitAt(0).data, expected[0]);
      assert.equal(world.hitAt(expected.length), undefined);
    }
  }
});

test("JTS's cases of areas and lines, both ways round", needsData, () => {
  const cases = ['areas', 'lines'].flatMap((kind) => readDataJson('geometry', `jts-${kind}.json`));
  assert.equal(cases.length, 197);
  for (const { from, a, b, hit } of cases) {
    for (const [hero, other] of [
      [a, b],
      [b, a],
    ]) {
      const world = new World({ hero });
      world.add(other);
      assert.equal(world.step(0, 0), Number(hit), from);
      world.free();
    }
  }
});

test("JTS's cases of points", needsData, () => {
  const cases = readDataJson('geometry', 'jts-points.json');
  assert.equal(cases.length, 26);
  for (const { from, point, shape, inside } of cases) {
    const world = new World();
    world.add(shape);
    assert.equal(world.queryPoint(...point).length, Number(inside), from);
  }
});

test('a pose flips, turns and pivots, in any order of setting', () => {
  const holds = (changes, inside, outside) => {
    const world = new World({ hero: U });
    for (const [key, value] of changes) world.hero[key] = value;
    assert.deepEqual(
      [inside, outside].map((point) => world.queryPoint(...point).length),
      [1, 0],
      `${changes}`,
    );
  };
  holds([['scaleX', -1]], [-15, 50], [15, 50]);
  holds(
    [
      ['rotation', Math.PI / 2],
      ['scaleX', 1],
    ],
    [-50, 15],
    [-15, -50],
  );
  holds([['pivotX', -200]], [215, 50], [15, 50]);
  const all = Object.entries({
    rotation: Math.PI,
    scaleX: 2,
    scaleY: -1,
    pivotX: 50,
    pivotY: 10,
    x: 7,
    y: 9,
  });
  for (const changes of [all, all.toReversed()]) holds(changes, [77, 49], [7, 49]);
});

test('a true circle in the notch', () => {
  const world = new World({ hero: U });
  const at = (radius) => world.add(circle(radius), { x: 50, y: 50 });
  assert.equal(at(20).overlaps(world.hero), false);
  assert.equal(at(20.001).overlaps(world.hero), true);
  assert.equal(at(5).distanceTo(world.hero), 15);
  assert.equal(at(20).distanceTo(world.hero), 0);
  const ellipse = world.add(circle(1), { x: 50, y: 50, scaleX: 15, scaleY: 40, rotation: 0 });
  assertClose(ellipse.distanceTo(world.hero), 5, 0.01);
});

test('scale 0 is no error and no hit', () => {
  const world = new World({ hero: box(100) });
  const popping = world.add(U, { x: 50, y: 50, scaleX: 0, scaleY: 0 });
  assert.equal(world.step(0, 0), 0);
  assert.deepEqual([popping.hits(), popping.contact(world.hero), popping.cast(5, 5)], [[], null, null]);
  popping.scaleX = 0.01;
  assert.equal(world.step(0, 0), 0);
  popping.scaleY = 0.01;
  assert.equal(world.step(0, 0), 1);
});

test('a ray stops at the first boundary, and cannot slip between flush tiles', () => {
  const world = new World({ hero: U });
  const hit = {
    collider: world.hero,
    part: 0,
    time: 0.55,
    point: { x: 50, y: 100 },
    normal: { x: 0, y: -1 },
  };
  assert.deepEqual(world.raycast(50, -10, 50, 190), hit);
  assert.deepEqual(world.raycast(5, 5, 5, 50), { ...hit, time: 0, point: { x: 5, y: 5 } });
  assert.equal(world.raycast(50, -10, 50, 99), null);
  assert.equal(world.raycast(50, -10, 50, 190, { ignore: world.hero }), null);
  const [left] = [200, 216].map((x) => world.addRect(x, 50, 16, 16));
  world.addRect(200, 20, 32, 5, { sensor: true });
  assert.deepEqual(world.raycast(216, 0, 216, 100), {
    ...hit,
    collider: left,
    time: 0.5,
    point: { x: 216, y: 50 },
  });
});

test('points and rects find the boundary only when asked to', () => {
  const world = new World({ hero: U });
  assert.deepEqual([world.queryPoint(30, 50), world.queryRect(30, 40, 40, 60)], [[], []]);
  assert.deepEqual(world.queryPoint(30, 50, { touching: true }), [world.hero]);
  assert.deepEqual(world.queryRect(30, 40, 40, 60, { touching: true }), [world.hero]);
  assert.deepEqual(world.queryRect(29, 40, 40, 60, { mask: 2 }), []);
  assert.deepEqual(world.queryRect(20, 40, 20, 0), [world.hero]);
});

test('lineJudge and segmentIntersection see proper crossings only', () => {
  const corners = (x, y, w, h) => [
    [x, y],
    [x + w, y],
    [x + w, y + h],
    [x, y + h],
  ];
  const judged = RECTS.map(([[x, y, w, h]]) => hitpoly.lineJudge(corners(x + 7, y + 9, w, h), 7, 9, U));
  assert.deepEqual(judged, [false, false, false, true, false, false, false]);
  assert.deepEqual(hitpoly.segmentIntersection([0, 0], { x: 10, y: 10 }, [0, 10], [10, 0]), { x: 5, y: 5 });
  assert.equal(hitpoly.segmentIntersection([0, 0], [10, 0], [5, 0], [5, 5]), null);
  assert.equal(hitpoly.segmentIntersection([0, 0], [10, 0], [5, 0], [15, 0]), null);
});
