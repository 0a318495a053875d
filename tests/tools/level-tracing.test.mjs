// `--trace-tiles`: slopes that exist only in a tileset's picture, and a character that walks them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hitpoly } from '../support/library.mjs';
import { flagged, solidity, tileSheet, tmxOfRows } from './support/levels.mjs';
import { reading, refuses, seeded, tools, workspace } from './support/tools.mjs';

const [FLIP_X, FLIP_Y] = [2 ** 31, 2 ** 30];
const full = () => true;
const blank = () => false;
const ramp = (x, y) => x + y >= 15;
const sheetSet = (side, inside = '', attributes = '', image = '') =>
  `<tileset firstgid="1" tilewidth="${side}" tileheight="${side}" ${attributes}>` +
  `<image source="t.png" ${image}/>${inside}</tileset>`;
const traced = (map, files, options) =>
  reading(tools.fromTiled, map, files, { traceTiles: true, ...options })[0];
const corners = (shape) => shape.points.map(String).sort();
const RAMP = ['0,16', '16,0', '16,16'];

function worldOf(t, items) {
  const world = new hitpoly.World();
  t.after(() => world.free());
  for (const { shape, options } of items) world.add(shape, options);
  return world;
}

/**
 * A hill of slopes that take `run` tiles to rise by one, mirrored on the way down. `lift` shifts the artist's
 * stairs by part of a pixel, and `depth` is how far below the top of its cell the flat ground lies.
 */
function hill(side, run, lift, depth) {
  const under = (heightAt) => (x, y) => y + 0.5 + lift >= heightAt(x + 0.5) + depth;
  const pieces = Array.from({ length: run }, (_, i) => (x) => side - (i * side + x) / run);
  const tiles = [
    full,
    under(() => 0),
    ...pieces.map(under),
    ...pieces.map((piece) => under((x) => piece(x) - side)),
  ];
  const [ground, grass, slope, filler] = [1, 2, 3, 3 + run];
  const column = (top, ...gids) => [...Array(top).fill(0), ...gids, ground, ground, ground].slice(0, 5);
  const rise = [2, 1].flatMap((top) => pieces.map((_, i) => column(top, slope + i, filler + i)));
  const up = [column(3, grass), column(3, grass), ...rise, column(1, grass)];
  const down = up.map((gids) => gids.map((gid) => gid && gid + FLIP_X)).reverse();
  const rows = [0, 1, 2, 3, 4].map((row) => [...up, ...down].map((gids) => gids[row]));
  const width = rows[0].length * side;
  const surface = (x) =>
    depth + 3 * side - Math.min(Math.max(Math.min(x, width - x) - 2 * side, 0) / run, 2 * side);
  return { map: tmxOfRows(rows, side, sheetSet(side)), sheet: tileSheet(side, tiles), width, surface };
}

for (const side of [8, 16, 32, 70]) {
  test(`slopes of ${side} px tiles meet flush, and a character walks them with no step height`, (t) => {
    for (const run of [1, 2, 3, 4]) {
      for (const [lift, depth] of [[-0.49, 0], [0, 0], [0.49, 0], [0, 1], [0.3, 3]]) {
        const about = `1 in ${run}, lift ${lift}, depth ${depth}`;
        const { map, sheet, width, surface } = hill(side, run, lift, depth);
        const world = worldOf(t, traced(map, { 't.png': sheet }));
        const groundAt = (x) => world.raycast(x, 0, x, 5 * side).point.y;
        for (let x = side; x < width; x += side) {
          assert.ok(Math.abs(groundAt(x - 1e-4) - groundAt(x + 1e-4)) < 1e-3, `a step at ${x}: ${about}`);
        }
        for (let x = 0.5; x < width; x++)
          assert.ok(Math.abs(groundAt(x) - surface(x)) <= 2, `off the art at ${x}: ${about}`);

        const hero = world.addRect(1, 2 * side, side / 2, side / 2);
        hero.walk(0, 2 * side);
        for (let step = 0; hero.x < width - side; step++) {
          const from = hero.x;
          const { floor } = hero.walk(1, 0.5, { stepHeight: 0, snap: 4 });
          assert.ok(floor && hero.x - from > 0.4, `held up at ${from}: ${about}`);
        }
      }
    }
  });
}

test('stairs of pixels become one edge from corner to corner, and a full tile needs no shape', () => {
  const sheet = tileSheet(16, [full, ramp, (x, y) => x + y >= 16, blank]);
  const [{ shape }] = traced(tmxOfRows([[1, 0, 2, 0, 3, 0, 4, 0, 2 + FLIP_Y]], 16, sheetSet(16)), {
    't.png': sheet,
  });
  assert.deepEqual(shape.cells, [1, 0, 2, 0, 3, 0, 0, 0, 2 + FLIP_Y]);
  assert.deepEqual(Object.values(shape.shapes).map(corners), [RAMP, RAMP, ['0,0', '16,0', '16,16']]);
});

test('a plank of one pixel and a step of a quarter tile stay as they are drawn', () => {
  const sheet = tileSheet(16, [full, (x, y) => y >= 4, (x, y) => y === 0]);
  const [{ shape }] = traced(tmxOfRows([[1, 2, 0, 3, 3]], 16, sheetSet(16)), { 't.png': sheet });
  const rect = (y, height) => ({ type: 'rect', x: 0, y, width: 16, height });
  assert.deepEqual(shape.shapes, { 2: rect(4, 12), 3: rect(0, 1) });
});

test('a rounded corner leaves the top of its tile level', () => {
  const sheet = tileSheet(32, [(x, y) => (y > 0 ? x - y < 28 : x < 26)]);
  const [{ shape }] = traced(tmxOfRows([[1, 0]], 32, sheetSet(32)), { 't.png': sheet });
  assert.ok(shape.shapes[1].points.some(([x, y]) => x > 24 && y === 0));
});

test('a layer of slopes is no backdrop, though it has a tile in every cell', () => {
  const map = tmxOfRows([[2, 1, 1, 1]], 16, sheetSet(16));
  const start = '<objectgroup><object name="start"/></objectgroup></map>';
  const files = { 't.png': tileSheet(16, [full, ramp]) };
  const [items, warnings] = reading(tools.fromTiled, map.replace('</map>', start), files, {
    traceTiles: true,
  });
  assert.deepEqual([items.map(({ name }) => name), warnings], [['Ground', 'start'], '']);
});

test('a drawn shape stays, and the traced tile beside it is welded to it', () => {
  const drawn = '<tile id="0"><objectgroup><object y="7" width="16" height="9"/></objectgroup></tile>';
  const sheet = tileSheet(16, [full, (x, y) => y >= 8]);
  const [{ shape }] = traced(tmxOfRows([[1, 2, 1]], 16, sheetSet(16, drawn)), { 't.png': sheet });
  const rect = { type: 'rect', x: 0, y: 7, width: 16, height: 9 };
  assert.deepEqual(shape.shapes, { 1: rect, 2: rect });
});

test('only tiles that collide are traced, and a blank one that is marked is an invisible wall', () => {
  const marks = [0, 2].map((id) => `<tile id="${id}">${flagged('collides')}</tile>`).join('');
  const sheet = tileSheet(16, [ramp, ramp, blank]);
  const [{ shape }] = traced(tmxOfRows([[1, 2, 3]], 16, sheetSet(16, marks)), { 't.png': sheet });
  assert.deepEqual([shape.cells, Object.keys(shape.shapes)], [[1, 0, 3], ['1']]);
});

test('a tile is found by margin and spacing, a colour key, or its own picture, beside its tileset', (t) => {
  const external = '<tileset firstgid="1" source="../sets/set.tsx"/>';
  const collection =
    '<tileset tilewidth="16" tileheight="16"><tile id="1" x="16" width="16" height="16">' +
    '<image source="t.png"/></tile></tileset>';
  const json = { tilewidth: 16, tileheight: 16, image: 't.png', transparentcolor: '#ff00ff' };
  const keyed = { clear: [255, 0, 255, 255] };
  for (const [set, layout] of [
    [sheetSet(16, '', 'margin="1" spacing="2"'), { margin: 1, spacing: 2 }],
    [sheetSet(16, '', '', 'trans="ff00ff"'), keyed],
    [JSON.stringify(json), keyed],
    [collection, {}],
  ]) {
    const { trace } = workspace(t, {
      'maps/a.tmx': tmxOfRows([[0, 2]], 16, external),
      'sets/set.tsx': set,
      'sets/t.png': tileSheet(16, [full, ramp], layout),
    });
    assert.deepEqual(corners(trace('maps/a.tmx', '--trace-tiles').levels.a[0].shape.shapes[2]), RAMP);
  }
});

test('a backdrop is still found when the ground that hides its gaps has rounded corners', () => {
  const map = tmxOfRows([[1, 1, 1, 0]], 16, sheetSet(16));
  const ground = '<layer name="Rock" width="4" height="1"><data encoding="csv">0,0,0,2</data></layer></map>';
  const sheet = tileSheet(16, [full, (x, y) => x + y > 3]);
  const items = traced(map.replace('</map>', ground), { 't.png': sheet });
  assert.deepEqual([items.length, items[0].name, items[0].shape.shapes[2].type], [1, 'Rock', 'polygon']);
});

test('a tile object is traced too, at its own size', () => {
  const object = '<objectgroup><object gid="1" width="32" height="32"/></objectgroup></map>';
  const [{ shape }] = traced(tmxOfRows([[0]], 16, sheetSet(16)).replace('</map>', object), {
    't.png': tileSheet(16, [ramp]),
  });
  assert.deepEqual(corners(shape), ['0,0', '32,-32', '32,0']);
});

test('a picture that is missing or damaged is named', () => {
  const map = tmxOfRows([[1, 0]], 16, sheetSet(16));
  refuses(() => traced(map, {}), 'INVALID_FILE', /Layer "Ground": It needs t.png/);
  refuses(() => traced(map, { 't.png': tileSheet(16, [ramp]).subarray(0, 60) }), 'INVALID_FILE', /In t.png/);
});

test('any art gives valid shapes that are solid deep inside it and clear far from it', (t) => {
  for (let seed = 0; seed < 60; seed++) {
    const random = seeded(seed);
    const blobs = () => {
      const discs = Array.from({ length: 3 }, () => [32 * random(), 32 * random(), 2 + 14 * random()]);
      return (x, y) =>
        Math.min(...discs.map(([u, v, radius]) => Math.hypot(x + 0.5 - u, y + 0.5 - v) - radius));
    };
    const fields = [blobs(), blobs(), blobs()];
    const rows = [0, 1, 2].map(() => [0, 1, 2].map(() => 1 + Math.floor(3 * random())));
    const noise = () => random() < 0.5;
    const sheet = tileSheet(32, [...fields.map((field) => (x, y) => field(x, y) < 0), noise]);
    const isSolid = solidity(
      t,
      traced(tmxOfRows([...rows, [4, 4, 1]], 32, sheetSet(32)), { 't.png': sheet }),
    );
    for (let i = 0; i < 300; i++) {
      const [x, y] = [random(), random()].map((share) => Math.floor(96 * share));
      const distance = fields[rows[y >> 5][x >> 5] - 1](x % 32, y % 32);
      if (Math.abs(distance) > 5)
        assert.equal(isSolid(x + 0.5, y + 0.5), distance < 0, `seed ${seed} at ${x}, ${y}`);
    }
  }
});

const ldtk = (layer) =>
  JSON.stringify({
    defs: {
      layers: [{ uid: 1, intGridValues: [{ value: 1, identifier: 'dirt' }] }],
      tilesets: [{ uid: 2, tileGridSize: 16 }],
    },
    levels: [
      {
        identifier: 'Hill',
        layerInstances: [
          {
            __identifier: 'A',
            __cWid: 4,
            __cHei: 1,
            __gridSize: 16,
            __tilesetDefUid: 2,
            __tilesetRelPath: 't.png',
            layerDefUid: 1,
            ...layer,
          },
        ],
      },
    ],
  });
const drawnAt = (column, t, f = 0) => ({ px: [16 * column, 0], src: [16 * t, 0], t, f });

test("LDtk's tiles are traced with flips, and an IntGrid takes the outlines that its rules draw", () => {
  const files = { 't.png': tileSheet(16, [full, ramp]) };
  const drawn = [drawnAt(0, 1), drawnAt(1, 0), drawnAt(1, 1), drawnAt(2, 1, 1)];
  const read = (layer) =>
    reading(tools.fromLdtk, ldtk(layer), files, { traceTiles: true, layers: ['A'] })[0].Hill[0];
  const outlines = ({ shape }) =>
    shape.cells.map((id) => (shape.shapes[id] ? corners(shape.shapes[id]) : id && 'full'));
  const expected = [RAMP, 'full', ['0,0', '0,16', '16,16'], 0];
  assert.deepEqual(outlines(read({ __type: 'Tiles', gridTiles: drawn })), expected);

  // Its rules draw grass over the empty cell, which stays empty.
  const grid = read({
    __type: 'IntGrid',
    intGridCsv: [1, 1, 1, 0],
    autoLayerTiles: [...drawn, drawnAt(3, 1)],
  });
  assert.deepEqual(outlines(grid), expected);
  assert.deepEqual(
    grid.shape.cells.map((id) => [id % 65536, grid.tiles[id]?.name]),
    [
      [1, 'dirt'],
      [1, 'dirt'],
      [1, 'dirt'],
      [0, undefined],
    ],
  );
});
