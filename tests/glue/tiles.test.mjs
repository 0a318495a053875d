// Tile maps and parts, against the same tiles as a compound and as separate colliders.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, assertFails, box, circle, World } from './helpers.mjs';
import { BUILDS, count, forAll, line, MOVERS, rect, seeded, tileMap, tilesOf, UP } from './stages.mjs';

const grid = (columns, rows, cells, more) => ({
  type: 'tiles',
  columns,
  rows,
  tileWidth: 10,
  tileHeight: 10,
  cells,
  ...more,
});

const POSES = [
  {},
  { x: 13.7, y: -40.1, scaleX: -1 },
  { x: 300, rotation: Math.PI / 2, scaleY: -1 },
  { rotation: 0.6, scaleX: 1.5, scaleY: 1.5 },
  { y: 50, rotation: -2, scaleX: 0.7, scaleY: -1.3, skew: 0.3 },
];

function randomMap(random) {
  const shapes = {
    2: [
      [0, 17],
      [21.3, 0],
      [21.3, 17],
    ],
    3: { type: 'circle', x: 10, y: 8, radius: 6 },
    4: rect(-15, -30, 60, 12),
    5: line([0, 0], [10, 17], [21.3, 0]),
  };
  const cells = count(48).map(() =>
    random() < 0.6 ? 0 : [1, 1, 1, 7, 2, 3, 4, 5][Math.floor(random(0, 8))],
  );
  return { ...grid(8, 6, cells), tileWidth: 21.3, tileHeight: 17, shapes };
}

test('in any pose, a map answers as its tiles do', () => {
  forAll({ pose: POSES, seed: count(3) }, ({ pose, seed }) => {
    const random = seeded(seed);
    const map = randomMap(random);
    const cells = tilesOf(map).map(({ cell }) => cell);
    const sites = Object.keys(BUILDS).map((build) => {
      const world = new World({ continuous: true });
      const level = BUILDS[build](world, map, pose);
      const cellOf = ({ collider, part }) =>
        ({ tiles: part, compound: cells[part], colliders: cells[level.indexOf(collider)] })[build];
      return { world, level, cellOf, probe: world.add(box(1), { layer: 2 }) };
    });
    const { x, y, width, height } = sites[1].level[0].bounds();
    const anywhere = () => [random(x - 30, x + width + 30), random(y - 30, y + height + 30)];
    for (let turn = 0; turn < 60; turn++) {
      const [from, to, rotation] = [anywhere(), anywhere(), turn % 4 ? random(0, 7) : 0];
      const [shape, motion] = [Object.values(MOVERS)[turn % 6](9, 12), [to[0] - from[0], to[1] - from[1]]];
      const [tiles, ...others] = sites.map(({ world, level, cellOf, probe }) => {
        Object.assign(probe, { shape, rotation }).teleport(...from);
        const impact = (found) =>
          !found?.time
            ? { time: found ? 0 : -1 }
            : { time: found.time, normal: found.normal, cell: cellOf(found) };
        const hit = level.flatMap((collider) =>
          collider.partsHit(probe).map((part) => cellOf({ collider, part })),
        );
        const answers = {
          hit: { ...hit, length: hit.length },
          hits: +(probe.hits().length > 0),
          point: +(world.queryPoint(...to, { mask: 1 }).length > 0),
          rect: +(world.queryRect(...to, 14, 3, { mask: 1 }).length > 0),
          gap: Math.min(...level.map((collider) => probe.distanceTo(collider))),
          near: +(probe.near(6).length > 0),
          ray: impact(world.raycast(...from, ...to, { mask: 1 })),
          cast: impact(probe.cast(...motion)),
        };
        if (hit.length) return { ...answers, out: Math.hypot(...Object.values(probe.pushOut()).slice(2, 4)) };
        const bounced = probe.moveAndBounce(...motion, { dryRun: true, maxBounces: 1 });
        const slid = probe.moveAndSlide(...motion);
        probe.teleport(...from);
        probe.moveTo(...to);
        world.step();
        const [pair] = world.pairs(2, 1);
        assertClose(pair ? probe.impact(pair[1]).time : -1, answers.cast.time, 1e-6);
        return { ...answers, slid: [slid.x, slid.y], bounced: [bounced.x, bounced.y] };
      });
      for (const other of others) {
        for (const key of Object.keys(tiles))
          assert.doesNotThrow(() => assertClose(other[key], tiles[key], 1e-4), `${turn} ${key}`);
      }
    }
  });
});

test('a map moves, and meets another map', () => {
  const world = new World();
  const well = world.add(tileMap(['#    #', '#    #', '## ###', '######'], 41.4));
  const piece = world.add(tileMap(['###', ' # '], 41.4), { x: 41.4, y: -200 });
  assertClose(piece.cast(0, 1000).time, 0.2414, 1e-6);
  assertClose(piece.moveAndSlide(0, 1000), { x: 41.4, y: 41.4 }, 1e-5);
  piece.y += 3;
  assert.deepEqual(piece.partsHit(well).slice(-2), [2, 4]);
  assertClose(piece.moveAndSlide(0, 0), { x: 41.4, y: 41.4 }, 1e-5);
});

test('setTile changes one cell of one collider', () => {
  const world = new World();
  const cells = [1, 0, 2, 3];
  const shared = world.shape(grid(2, 2, cells, { shapes: { 9: circle(2) } }));
  const [a, b] = [0, 100].map((x) => world.add(shared, { x, static: true }));
  a.setTile(0, 0, 0);
  a.setTile(1, 0, 2 ** 32 - 1);
  a.setTile(1, 1, 9);
  const read = (map) => count(4).map((cell) => map.getTile(cell % 2, cell >> 1));
  assert.deepEqual(
    [read(a), read(b), cells],
    [
      [0, 2 ** 32 - 1, 2, 9],
      [1, 0, 2, 3],
      [1, 0, 2, 3],
    ],
  );
  assert.deepEqual(
    [
      [5, 5],
      [15, 5],
      [15, 15],
      [11, 11],
      [105, 5],
    ].map((point) => world.queryPoint(...point)),
    [[], [a], [], [a], [b]],
  );
  for (const [column, row] of [
    [-1, 0],
    [2, 0],
    [0, 2],
    [0, 1e9],
  ]) {
    assert.equal(a.getTile(column, row), 0);
    assertFails('INVALID_ARGUMENT', /column|row/, () => a.setTile(column, row, 1));
  }
  for (const id of [-1, 1.5, '1', 2 ** 32]) assertFails('INVALID_ARGUMENT', /id/, () => a.setTile(0, 0, id));
  assertFails('INVALID_ARGUMENT', /column/, () => a.getTile(0.5, 0));
  assertFails('INVALID_ARGUMENT', /tile/, () => world.add(box(5)).getTile(0, 0));
  a.shape = shared;
  assert.deepEqual(read(a), cells);
});

test('an empty map may be filled, and one who digs falls', () => {
  const world = new World({ hero: box(8) });
  const map = world.add(grid(3, 5, new Uint8Array(15), { shapes: [null, null, rect(-40, 0, 50, 10)] }), {
    static: true,
  });
  assert.deepEqual(
    [world.step(11, 0), world.hero.distanceTo(map), world.hero.cast(0, 99)],
    [0, Infinity, null],
  );
  for (const row of count(4)) map.setTile(1, row + 1, 1);
  for (const row of count(4)) {
    const { y, touched } = world.hero.walk(0, 50);
    assert.deepEqual([y, touched], [10 * row + 2, [{ collider: map, normal: UP, part: 3 * row + 4 }]]);
    map.setTile(1, row + 1, 0);
  }
  map.setTile(0, 0, 2);
  assert.equal(world.step(-39, 1), 1);
});

test('parts are cells, or the top-level parts of a compound', () => {
  const world = new World();
  const map = world.add(grid(3, 2, [1, 1, 0, 1, 1, 1]));
  const probe = world.add(box(12), { x: 9, y: 4, sensor: true });
  assert.deepEqual([map.partsHit(probe), probe.partsHit(map)], [[0, 1, 3, 4, 5], [0]]);
  probe.shape = line([1, 0], [1, 3]);
  assert.deepEqual(map.partsHit(probe), [0, 1]);
  probe.enabled = false;
  assert.deepEqual([map.partsHit(probe), map.partsHit(map)], [[], []]);

  const nested = { type: 'compound', parts: [rect(20, 0, 10, 10), rect(40, 0, 10, 10)] };
  const boss = world.add({ type: 'compound', parts: [box(10), nested, rect(60, 0, 10, 10)] }, { y: 100 });
  assert.deepEqual(
    [5, 25, 45, 65].map((x) => world.raycast(x, 50, x, 150).part),
    [0, 1, 1, 2],
  );
  assert.deepEqual(boss.partsHit(world.addRect(25, 105, 40, 1, { sensor: true })), [1, 2]);
});

test('of several parts that are met at once, results name the lowest', () => {
  forAll(
    {
      mover: ['box', 'circle', 'sprite', 'polyline', 'compound'],
      scaleX: [1, -1],
      s: [10, 375 / 37],
      dx: [0, 9, -9],
    },
    ({ mover, scaleX, s, dx }) => {
      const world = new World();
      world.add(tileMap(['      ', '######'], s), { scaleX, pivotX: 3 * s });
      const hero = world.add(MOVERS[mover](8, 8), { pivotX: 4, x: -dx, y: s - 28 });
      const found = [
        world.raycast(-dx, s - 20, dx, s + 20, { ignore: hero }),
        hero.cast(2 * dx, 40),
        hero.moveAndBounce(2 * dx, 40, { dryRun: true }).bounces[0],
        hero.moveAndSlide(dx * 1.001, 20.02).touched[0],
        hero.walk(-hero.x, 1).touched.at(-1),
      ];
      for (const [call, { part }] of found.entries()) assert.equal(part, 8, `call ${call}`);
    },
  );
});

test('a map of 4096 by 4096 works at its far corner', () => {
  const [world, side] = [new World(), 4096];
  const cells = new Uint8Array(side * side).fill(1, side * (side - 1));
  const map = world.add(grid(side, side, cells));
  const hero = world.add(circle(4), { x: 40955, y: 5 });
  assertClose(hero.cast(0, 50000), { normal: UP, part: side * side - 1 });
  assert.equal(hero.walk(0, 50000).floor, map);
  assertClose(hero.walk(-300, 1), { x: 40655, y: 40946 }, 1e-5);
  assert.equal(world.raycast(5, 0, 40965, 40960).part, side * side - 1);
  map.setTile(4065, side - 1, 0);
  assert.equal(hero.walk(0, 100).floor, null);
  assertClose(hero.distanceTo(map), Math.hypot(5, 86) - 4, 1e-4);
  world.free();
});

test('a bad map gets a clear error', () => {
  const world = new World();
  const cases = [
    ['INVALID_SHAPE', /3.*4|4.*3/, grid(2, 2, [1, 1, 1])],
    [
      'INVALID_SHAPE',
      /flat/,
      grid(2, 2, [
        [1, 1],
        [1, 1],
      ]),
    ],
    ['INVALID_SHAPE', /cells\[1\].*-1/, grid(2, 1, [1, -1])],
    ['INVALID_SHAPE', /cells\[0\].*0\.5/, grid(1, 1, [0.5])],
    ['INVALID_SHAPE', /cells/, grid(1, 1, '1')],
    ['INVALID_SHAPE', /columns/, grid(0, 1, [])],
    ['INVALID_SHAPE', /tileWidth/, grid(1, 1, [1], { tileWidth: 0 })],
    [
      'INVALID_SHAPE',
      /shapes\[1\]/,
      grid(1, 1, [1], {
        shapes: {
          1: [
            [0, 0],
            [9, 9],
            [9, 0],
            [0, 9],
          ],
        },
      }),
    ],
    ['INVALID_SHAPE', /grass/, grid(1, 1, [1], { shapes: { grass: box(3) } })],
    ['LIMIT', /cells/, grid(4097, 4096, [])],
  ];
  for (const [code, pattern, shape] of cases) assertFails(code, pattern, () => world.add(shape));
  assert.equal(world.size, 0);
});
