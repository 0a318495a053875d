import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { deflateSync, gzipSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { hitpoly } from '../support/library.mjs';
import { flagged, layer, objects, solidity, tileByTile, tmx } from './support/levels.mjs';
import { corrupt, reading, refuses, seeded, tools, workspace } from './support/tools.mjs';

const FIXTURES = new URL('fixtures/tiled/', import.meta.url);
const fixture = (name) => readFileSync(new URL(name, FIXTURES));
const read = (map, files, options) => reading(tools.fromTiled, map, files, options)[0];
const names = (items) => items.map(({ name }) => name);
const CELLS = [1, 0, 2, 0, 3, 0];
const GROUND = {
  name: 'Ground',
  shape: { type: 'tiles', columns: 3, rows: 2, tileWidth: 16, tileHeight: 16, cells: CELLS },
  options: { x: 0, y: 0 },
  properties: {},
};
const tmj = (layers, more = {}) =>
  JSON.stringify({
    orientation: 'orthogonal',
    width: 3,
    height: 2,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [{ firstgid: 1, tilewidth: 16, tileheight: 16 }],
    layers,
    ...more,
  });

/** Where Tiled's picture starts, if not at the origin. */
const ORIGINS = { infinite: [-512, -512] };
const [LINE, FILL] = [128, 255];

for (const file of readdirSync(FIXTURES).filter((name) => name.endsWith('.tmx'))) {
  const name = file.slice(0, -4);
  test(`the ${name} map lands where Tiled draws it`, (t) => {
    const items = tools.fromTiled(fixture(file), { open: fixture });
    const { width, height, data } = PNG.sync.read(fixture(`${name}.drawn.png`));
    const shadeAt = (x, y) => data[4 * (y * width + x)];
    const isDrawn = (x, y) => shadeAt(x, y) === FILL;
    const near = [-1, 0, 1];
    const [left, top] = ORIGINS[name] ?? [0, 0];
    const ways = [solidity(t, items), solidity(t, tileByTile(items))];
    let solid = 0;
    for (let y = 1; y < height - 1; y += 2) {
      for (let x = 1; x < width - 1; x += 2) {
        if (shadeAt(x, y) === LINE) continue;
        if (near.some((dy) => near.some((dx) => shadeAt(x + dx, y + dy) !== shadeAt(x, y)))) continue;
        for (const isSolid of ways)
          assert.equal(isSolid(left + x + 0.5, top + y + 0.5), isDrawn(x, y), `at ${x}, ${y}`);
        solid += isDrawn(x, y);
      }
    }
    assert.ok(solid > 300, `${solid}`);
  });
}

/** A Zstandard frame of one block: raw, or one byte over and over. */
function zstd(bytes, repeats) {
  const block = (size, type, isLast) =>
    Buffer.from(Uint32Array.of((size << 3) | (type << 1) | isLast).buffer, 0, 3);
  const header = Buffer.from('28b52ffd0058', 'hex');
  if (!repeats) return Buffer.concat([header, block(bytes.length, 0, 1), bytes]);
  const blocks = Array.from({ length: repeats }, (_, i) => [block(2 ** 17, 1, i === repeats - 1), bytes]);
  return Buffer.concat([header, ...blocks.flat()]);
}

const packedLayer = (compression, bytes, size = 'width="3" height="2"') =>
  `<layer name="Ground" ${size}><data encoding="base64" compression="${compression}">` +
  `\n ${bytes.toString('base64')}\n</data></layer>`;

test('every encoding and compression gives the same layer, in XML and JSON', () => {
  const bytes = Buffer.from(Uint32Array.from(CELLS).buffer);
  const json = { type: 'tilelayer', name: 'Ground', width: 3, height: 2 };
  const tiles = CELLS.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('\n');
  const maps = [
    tmx(layer('Ground')),
    `\ufeff${tmx(layer('Ground', '\n1,0,2,\n0,3,0\n')).replaceAll('\n', '\r\n')}`,
    tmx(`<layer name="Ground" width="3" height="2"><data>${tiles}</data></layer>`),
    tmj([{ ...json, data: CELLS }]),
    ...Object.entries({
      '': bytes,
      gzip: gzipSync(bytes),
      zlib: deflateSync(bytes),
      zstd: zstd(bytes),
    }).flatMap(([compression, packed]) => [
      tmx(packedLayer(compression, packed)),
      tmj([{ ...json, encoding: 'base64', compression, data: packed.toString('base64') }]),
    ]),
  ];
  for (const map of maps) assert.deepEqual(read(map), [GROUND]);
});

const collision = (id, object, inside = '') =>
  `<tile id="${id}">${inside}<objectgroup>${object}</objectgroup></tile>`;
const tileset = (tiles, attributes = '') =>
  `<tileset firstgid="1" tilewidth="16" tileheight="16" ${attributes}>${tiles}</tileset>`;
const HALF = '<object x="0" y="8" width="16" height="8"/>';
const half = { type: 'rect', x: 0, y: 8, width: 16, height: 8 };

test('a tile with no shape fills its cell, unless its tileset gives shapes to others', () => {
  const shapeWith = (tiles) =>
    read(tmx(layer('Ground', `1,2,3,${2 ** 30 + 1},${2 ** 31 + 3},0`), { tilesets: tileset(tiles) }))[0]
      .shape;
  assert.deepEqual(shapeWith('').cells, [1, 2, 3, 1, 3, 0]);
  assert.deepEqual(shapeWith(collision(0, '<object x="3" y="3"><point/></object>')), shapeWith(''));
  const { cells, shapes } = shapeWith(collision(0, HALF) + collision(2, '<object width="16" height="16"/>'));
  assert.deepEqual(cells, [1, 0, 3, 2 ** 30 + 1, 3, 0]);
  assert.deepEqual(shapes, { 1: half, [2 ** 30 + 1]: { ...half, y: 0 } });
});

test("a tileset may draw its tiles at the grid's size, and a tile may be part of a picture", () => {
  const big =
    '<tile id="0" width="64" height="32"><image width="99" height="99"/><objectgroup>' +
    '<object y="16" width="64" height="16"/></objectgroup></tile>';
  const shapeWith = (attributes) =>
    read(tmx(layer('A', '1,0,0,0,0,0'), { tilesets: tileset(big, attributes) }))[0].shape.shapes[1];
  assert.deepEqual(shapeWith(''), { ...half, y: 0, width: 64, height: 16 });
  assert.deepEqual(shapeWith('tilerendersize="grid"'), half);
  assert.deepEqual(shapeWith('tilerendersize="grid" fillmode="preserve-aspect-fit"'), { ...half, height: 4 });
});

test('an oblique map is sheared, and its layer is a compound', () => {
  const attributes = 'orientation="oblique" skewx="8" skewy="4"';
  const [cells, box] = read(
    tmx(layer('A', '1,0,0,0,0,1') + objects('<object x="16" y="16" width="16" height="16"/>'), {
      attributes,
    }),
  );
  const cell = [
    [0, 0],
    [16, 4],
    [24, 20],
    [8, 16],
  ];
  assert.deepEqual(
    cells.shape.parts.map(({ points }) => points),
    [cell, cell.map(([x, y]) => [x + 40, y + 24])],
  );
  assert.deepEqual([box.shape.points, box.options], [cell, { x: 24, y: 20 }]);
});

test('each kind of object keeps the plainest exact shape, and what is no obstacle is a sensor', () => {
  const speck = { type: 'circle', x: 0, y: 0, radius: 0.5 };
  const rect = { type: 'rect', x: 0, y: 0, width: 10, height: 30 };
  for (const [inside, size, shape, more] of [
    ['', 'width="10" height="30" rotation="90"', rect, { rotation: Math.PI / 2 }],
    ['<ellipse/>', 'width="10" height="10"', { type: 'circle', x: 5, y: 5, radius: 5 }],
    [
      '<capsule/>',
      'width="10" height="30"',
      {
        type: 'capsule',
        points: [
          [5, 5],
          [5, 25],
        ],
        radius: 5,
      },
    ],
    [
      '<polyline points="0,0 4,-2"/>',
      '',
      {
        type: 'polyline',
        points: [
          [0, 0],
          [4, -2],
        ],
      },
    ],
    [
      '',
      'width="10"',
      {
        type: 'polyline',
        points: [
          [0, 0],
          [10, 0],
        ],
      },
    ],
    ['<point/>', '', speck, { sensor: true }],
    ['', '', speck, { sensor: true }],
    ['<text>Hello</text>', 'width="10" height="30"', rect, { sensor: true }],
  ]) {
    assert.deepEqual(
      read(tmx(objects(`<object id="7" name="a" type="Trap" x="3" y="4.5" ${size}>${inside}</object>`))),
      [
        {
          name: 'a',
          class: 'Trap',
          id: 7,
          layer: 'Things',
          shape,
          options: { x: 3, y: 4.5, ...more },
          properties: {},
        },
      ],
    );
  }
  const [coin] = read(
    tmx(objects('<object gid="2" x="0" y="16"/>'), { tilesets: tileset(collision(0, HALF)) }),
  );
  assert.deepEqual([coin.shape, coin.options.sensor], [{ ...half, y: -16, height: 16 }, true]);
  const [{ shape }] = read(tmx(objects('<object width="200" height="80"><ellipse/></object>')));
  for (const [x, y] of shape.points)
    assert.ok(Math.abs(Math.hypot((x - 100) / 100, (y - 40) / 40) - 1) < 1e-6);
});

test('properties keep their types, and an object takes the rest from its template and its tile', () => {
  const xml = `<properties><property name="__proto__" value="1"/><property name="n" type="int" value="-3"/>
    <property name="lines">a\nb</property><property name="on" type="bool" value="false"/>
    <property name="c" type="class">
    <properties><property name="f" type="float" value="0.5"/></properties></property>
    <property name="l" type="list"><item type="int" value="1"/><item value="2"/></property></properties>`;
  const expected = JSON.parse(
    '{"__proto__":"1","n":-3,"lines":"a\\nb","on":false,"c":{"f":0.5},"l":[1,"2"]}',
  );
  assert.deepEqual(read(tmx(objects(`<object>${xml}</object>`)))[0].properties, expected);
  const listed = Object.entries(expected).map(([name, value]) =>
    name === 'l' ? { name, type: 'list', value: value.map((item) => ({ value: item })) } : { name, value },
  );
  for (const properties of [listed, expected]) {
    assert.deepEqual(read(tmj([{ type: 'objectgroup', objects: [{ properties }] }]))[0].properties, expected);
  }

  const values = (text) =>
    `<properties>${text.replace(/./g, `<property name="$&" value="${text}"/>`)}</properties>`;
  const files = {
    'parts/a.tx':
      `<template><tileset firstgid="5" source="set.tsx"/><object name="coin" ` +
      `gid="5">${values('ab')}</object></template>`,
    'parts/set.tsx': tileset(`<tile id="0" class="Pickup">${values('abc')}</tile>`),
  };
  const [coin] = read(tmx(objects(`<object template="parts/a.tx">${values('a')}</object>`)), files);
  assert.deepEqual(
    [coin.name, coin.class, coin.properties],
    ['coin', 'Pickup', { a: 'a', b: 'ab', c: 'abc' }],
  );
});

test("an object overrides its template's shape, size, turn and tile", () => {
  const files = { 'set.tsx': tileset(collision(1, HALF)) };
  const tilesets = '<tileset firstgid="1" source="set.tsx"/>';
  const level = (object) => read(tmx(objects(object), { tilesets }), files);
  const template = (object) => `<template><tileset firstgid="7" source="set.tsx"/>${object}</template>`;
  files['tile.tx'] = template('<object gid="8" width="32" height="48" rotation="15"/>');
  files['round.tx'] = template('<object width="8" height="8"><ellipse/></object>');
  for (const [instance, plain] of [
    ['<object template="tile.tx" x="5"/>', '<object gid="2" x="5" width="32" height="48" rotation="15"/>'],
    [
      '<object template="tile.tx" gid="1" width="8" rotation="0"/>',
      '<object gid="1" width="8" height="48"/>',
    ],
    ['<object template="round.tx" width="20"/>', '<object width="20" height="8"><ellipse/></object>'],
    ['<object template="round.tx"><point/></object>', '<object><point/></object>'],
  ]) {
    assert.deepEqual(level(instance), level(plain));
  }
});

test('oneWay and sensor become options, from a group, a layer, an object, a tile or its shape', () => {
  const roles = (map) =>
    read(map).map(({ options: { oneWay, sensor }, shape }) => [oneWay, sensor, shape.cells?.join('')]);
  const [UP, none] = [{ x: 0, y: -1 }, undefined];
  assert.deepEqual(
    roles(tmx(`<group>${flagged('sensor')}${layer('A', undefined, flagged('oneWay'))}</group>`)),
    [[UP, true, '102030']],
  );
  const pair = objects(
    flagged('one_way'),
    '<object width="5" height="5"/>',
    `<object width="5" height="5">${flagged('oneWay', false)}</object>`,
  );
  assert.deepEqual(roles(tmx(pair)), [
    [UP, none, none],
    [none, none, none],
  ]);
  const tilesets = tileset(
    collision(0, HALF) +
      collision(1, HALF, flagged('oneWay')) +
      collision(2, `${HALF}<object width="4" height="4">${flagged('sensor')}</object>`),
  );
  assert.deepEqual(roles(tmx(layer('A'), { tilesets })), [
    [none, none, '100030'],
    [UP, none, '002000'],
    [none, true, '000030'],
  ]);
});

test('in a World, the ground holds, a platform holds only from above, and a sensor only reports', (t) => {
  const tilesets = tileset(
    `<tile id="1">${flagged('oneWay')}</tile><tile id="2">${flagged('sensor')}</tile>`,
  );
  const world = new hitpoly.World();
  t.after(() => world.free());
  const map = tmx(`<group offsetx="100.5" offsety="40">${layer('A', '0,0,0,1,2,3')}</group>`, { tilesets });
  const [ground, , sensor] = read(map).map((item) => world.add(item.shape, item.options));
  const endOf = (x, y, dy) => {
    const ball = world.add({ type: 'circle', radius: 4 }, { x, y });
    ball.moveAndSlide(0, dy);
    return Math.round(ball.y);
  };
  assert.deepEqual(
    [108, 124, 140].map((x) => endOf(x, 0, 200)),
    [52, 52, 200],
  );
  assert.deepEqual(
    [108, 124, 140].map((x) => endOf(x, 100, -36)),
    [76, 64, 64],
  );
  assert.deepEqual([ground.getTile(0, 1), world.queryPoint(146, 58)], [1, [sensor]]);
});

test('layers are picked by name or group, and a tileset that is not needed is not opened', (t) => {
  const map = tmx(
    `${layer('Sky', '9,9,9,9,9,9')}<group name="Solid" visible="0">${layer('Ground')}${layer('墙')}</group>`,
    {
      tilesets: `${tileset('')}<tileset firstgid="9" source="gone.tsx"/>`,
    },
  );
  refuses(() => read(map), 'INVALID_FILE', /Layer "Sky": It needs gone.tsx, which is missing/);
  assert.deepEqual(names(read(map, {}, { layers: ['Solid'] })), ['Ground', '墙']);
  refuses(
    () => read(map, {}, { layers: ['ground'] }),
    'INVALID_ARGUMENT',
    /No layer is named ground. The layers are: Ground, Sky/,
  );
  const { trace } = workspace(t, { 'cave.tmx': map });
  const { levels, stderr } = trace('cave.tmx', '--layers', '墙,Lava', '--layers=Ground');
  assert.deepEqual(names(levels.cave), ['Ground', '墙']);
  assert.match(stderr, /warning: cave.tmx: No layer is named Lava/);
  const [, warnings] = reading(
    tools.fromTiled,
    tmx(layer('A'), { tilesets: tileset(collision(7, HALF)) }),
    {},
    { layers: ['A'] },
  );
  assert.match(warnings, /Layer "A" has no solid tile/);
});

test('a faulty map is refused with its cause', () => {
  for (const [map, cause] of [
    [tmx(layer('A', '1,2,3')), /Layer "A": It has too few tiles for its 3 × 2 cells/],
    [tmx(layer('A', '1,2,x,4,5,6')), /"data" is missing or damaged/],
    [tmx(packedLayer('zlib', Buffer.from('not zlib'))), /Its tiles are damaged/],
    [tmx(packedLayer('lz4', Buffer.alloc(24))), /"compression"/],
    [tmx(layer('A'), { tilesets: '' }), /Tile 1 is in none of the tilesets/],
    [tmx(objects('<object x="1,5"/>')), /"x" is missing or damaged/],
    [tmx(objects('<object template="a.tx"/>')), /In a.tx: The XML is damaged/],
    [tmx('', { attributes: 'orientation="round"' }), /"orientation"/],
    [Buffer.from(tmx(layer('\xb5\xd8')), 'latin1'), /not UTF-8/],
  ]) {
    refuses(() => read(map, { 'a.tx': '<template' }), 'INVALID_FILE', cause);
  }
  const fault = new RangeError('mine');
  const open = () => {
    throw fault;
  };
  assert.throws(() => tools.fromTiled(tmx(objects('<object template="a.tx"/>')), { open }), fault);
});

test('a layer or a map that swells is refused before it is unpacked', () => {
  // 8 GB, in 256 KB.
  const bomb = zstd(Buffer.from([1]), 2 ** 16);
  refuses(() => read(tmx(packedLayer('zstd', bomb))), 'INVALID_FILE', /more tiles than its 3 × 2 cells/);
  refuses(
    () => read(tmx(packedLayer('gzip', gzipSync(Buffer.alloc(2 ** 20))))),
    'INVALID_FILE',
    /more tiles/,
  );
  refuses(
    () => read(tmx(packedLayer('zstd', bomb, 'width="65536" height="65536"'))),
    'LIMIT',
    /65536 × 65536 cells/,
  );
  refuses(
    () => read(tmx(packedLayer('zstd', Buffer.alloc(1), 'width="4000" height="4000"').repeat(3))),
    'LIMIT',
    /32 million/,
  );
  const chunk = (at) => `<chunk x="${at}" y="${at}" width="1" height="1">1</chunk>`;
  const far = `<layer name="A"><data encoding="csv">${chunk(-2e9)}${chunk(2e9)}</data></layer>`;
  refuses(
    () => read(tmx(far, { attributes: 'orientation="orthogonal" infinite="1"' })),
    'LIMIT',
    /16 million/,
  );
  const template =
    `<template><object><properties><property name="a" ` +
    `value="${'x'.repeat(2 ** 22)}"/></properties></object></template>`;
  refuses(() => read(tmx(objects('<object template="a.tx"/>'.repeat(1000))), { 'a.tx': template }), 'LIMIT');
  refuses(() => read(tmx(`${'<group>'.repeat(50_000)}${'</group>'.repeat(50_000)}`)), 'LIMIT', /too deep/);
  refuses(() => read(tmx(objects('<object x="1e12"/>'))), 'LIMIT', /too large/);
});

test('a map that is cut short is refused, and a corrupted one is refused or valid', (t) => {
  const map = fixture('objects.tmx').toString().trim();
  const open = (path) => (/^(square|tall)\.xml$/.test(path) ? fixture(path) : undefined);
  for (let end = 0; end < map.length; end += 7)
    refuses(() => tools.fromTiled(map.slice(0, end), { open }), 'INVALID_FILE', /cut short/);
  let accepted = 0;
  for (let seed = 0; seed < 400; seed++) {
    try {
      solidity(t, tools.fromTiled(corrupt(Buffer.from(map), seeded(seed), 1), { open }));
      accepted++;
    } catch (error) {
      assert.match(`${error.code} ${error.message}`, /^(INVALID_FILE|LIMIT) (?!The input is damaged)/);
    }
  }
  assert.ok(accepted > 10);
});

test('--preview draws a level with no pictures at hand, each role in its colour', (t) => {
  const box = (x, inside) => `<object x="${x}" y="32" width="16" height="16">${inside}</object>`;
  const { trace, path } = workspace(t, {
    'cave.tmx': tmx(layer('A') + objects(box(0, flagged('oneWay')), box(32, flagged('sensor')))),
  });
  trace('cave.tmx', '--preview', 'out');
  const { width, data } = PNG.sync.read(readFileSync(path('out/cave.preview.png')));
  // Enlarged 13 times, inside a border of 12.
  const colourAt = (x, y) => [...data.subarray(4 * ((12 + 13 * y) * width + 12 + 13 * x))].slice(0, 3).join();
  assert.deepEqual(
    [colourAt(8, 8), colourAt(24, 8), colourAt(8, 40), colourAt(40, 40)],
    ['255,183,219', '255,255,255', '183,215,255', '246,228,183'],
  );
});
