import assert from 'node:assert/strict';
import { test } from 'node:test';
import { reading, refuses, tools, workspace } from './support/tools.mjs';

const read = (project, files, options) => reading(tools.fromLdtk, JSON.stringify(project), files, options)[0];
const grid = { __cWid: 3, __cHei: 2, __gridSize: 8, __pxTotalOffsetX: 4, __pxTotalOffsetY: -2 };
const entity = (name, more) => ({
  __identifier: name,
  iid: `${name}-1`,
  px: [40, 24],
  __pivot: [0.5, 1],
  width: 16,
  height: 16,
  ...more,
});
const LAYERS = [
  {
    ...grid,
    __identifier: 'Entities',
    __type: 'Entities',
    entityInstances: [
      entity('Lift', {
        fieldInstances: [
          { __identifier: 'OneWay', __value: true },
          { __identifier: 'to', __value: { cx: 1, cy: 2 } },
        ],
      }),
      entity('Coin', { defUid: 5, __tags: ['sensor'] }),
    ],
  },
  { ...grid, __identifier: 'Walls', __type: 'IntGrid', layerDefUid: 1, intGridCsv: [1, 0, 2, 0, 3, 0] },
  { ...grid, __identifier: 'Art', __type: 'Tiles', gridTiles: [{ px: [16, 8], t: 0 }] },
];
const CAVE = { identifier: 'Cave', worldX: 512, worldY: 64, layerInstances: LAYERS };
const defs = {
  layers: [
    {
      uid: 1,
      intGridValues: [
        { value: 1, identifier: null },
        { value: 2, identifier: 'one_way' },
      ],
    },
  ],
  entities: [{ uid: 5, renderMode: 'Ellipse' }],
};
const tiles = (cells) => ({ type: 'tiles', columns: 3, rows: 2, tileWidth: 8, tileHeight: 8, cells });
const oneWay = { x: 0, y: -1 };
const about = (name) => ({ name, class: name, id: `${name}-1`, layer: 'Entities' });
const ITEMS = [
  {
    ...about('Lift'),
    shape: { type: 'rect', x: -8, y: -16, width: 16, height: 16 },
    options: { x: 44, y: 22, oneWay },
    properties: { OneWay: true, to: { cx: 1, cy: 2 } },
  },
  {
    ...about('Coin'),
    shape: { type: 'circle', x: 0, y: -8, radius: 8 },
    options: { x: 44, y: 22, sensor: true },
    properties: {},
  },
  { name: 'Walls', shape: tiles([1, 0, 0, 0, 3, 0]), options: { x: 4, y: -2 }, properties: {} },
  {
    name: 'Walls',
    shape: tiles([0, 0, 2, 0, 0, 0]),
    options: { x: 4, y: -2, oneWay },
    properties: {},
    tiles: { 2: { name: 'one_way', properties: {} } },
  },
];
const SEPARATE = {
  defs,
  levels: [{ identifier: 'Cave', layerInstances: null, externalRelPath: 'game/Cave.ldtkl' }],
};

test("IntGrid layers and entities are placed from their level's corner", () => {
  assert.deepEqual(read({ defs, levels: [CAVE] }), { Cave: ITEMS });
});

test('a layer of pictures is read only when it is picked', () => {
  assert.deepEqual(
    read({ levels: [CAVE] }, {}, { layers: ['Art'] }).Cave.map(({ shape }) => shape),
    [tiles([0, 0, 0, 0, 0, 1])],
  );
});

test('levels are named after their world too, if there are several', () => {
  const world = (identifier) => ({ identifier, levels: [CAVE] });
  assert.deepEqual(Object.keys(read({ levels: [], worlds: [world('A')] })), ['Cave']);
  assert.deepEqual(Object.keys(read({ levels: [], worlds: [world('A'), world('B')] })), ['A/Cave', 'B/Cave']);
});

test('separate level files are read through their project, once, or alone', (t) => {
  const { trace } = workspace(t, {
    'game.ldtk': JSON.stringify(SEPARATE),
    'game/Cave.ldtkl': JSON.stringify(CAVE),
  });
  for (const args of [['game.ldtk'], ['.', '--levels']]) {
    const { levels, stderr } = trace(...args, '-q');
    assert.deepEqual([levels, stderr], [{ Cave: ITEMS }, '']);
  }
  assert.deepEqual(trace('game/Cave.ldtkl').levels.Cave[0], ITEMS[0]);
});

test("a tileset's enum tags make its tiles solid, one-way or sensors, and are passed on", () => {
  const tag = (enumValueId, ...tileIds) => ({ enumValueId, tileIds });
  const enumTags = [tag('Solid', 0), tag('Ice', 0, 3), tag('One_way', 1), tag('Sensor', 2)];
  const tilesets = [{ uid: 9, enumTags, customData: [{ tileId: 0, data: 'thin' }] }];
  const gridTiles = [0, 1, 2, 3].map((t) => ({ px: [8 * (t % 3), 8 * Math.floor(t / 3)], t }));
  // Decoration that is drawn over a tagged tile does not hide it.
  const art = { ...LAYERS[2], __tilesetDefUid: 9, gridTiles: [...gridTiles, { px: [0, 0], t: 3 }] };
  for (const options of [{}, { layers: ['Art'] }]) {
    const items = read(
      { defs: { tilesets }, levels: [{ ...CAVE, layerInstances: [art] }] },
      {},
      options,
    ).Cave;
    assert.deepEqual(
      items.map(({ shape, options: { oneWay, sensor } }) => [shape.cells.join(''), oneWay, sensor]),
      [
        ['100000', undefined, undefined],
        ['020000', oneWay, undefined],
        ['003000', undefined, true],
      ],
    );
    assert.deepEqual(items[0].tiles, { 1: { properties: { Solid: true, Ice: true, customData: 'thin' } } });
  }
});

test("a value's group is its class, and an entity that does not collide is a sensor", () => {
  const layers = [
    {
      uid: 1,
      intGridValuesGroups: [{ uid: 4, identifier: 'sensor' }],
      intGridValues: [{ value: 3, identifier: 'water', groupUid: 4 }],
    },
  ];
  const ghost = entity('Ghost', { fieldInstances: [{ __identifier: 'solid', __value: false }] });
  const layerInstances = [{ ...LAYERS[0], entityInstances: [ghost] }, LAYERS[1]];
  const items = read({ defs: { layers }, levels: [{ ...CAVE, layerInstances }] }).Cave;
  assert.deepEqual(
    items.map(({ options }) => options.sensor),
    [true, undefined, true],
  );
  assert.deepEqual(items[2].tiles, { 3: { name: 'water', class: 'sensor', properties: {} } });
});

test('a grid with parallax and one that fills the level are left out, unless they are named', () => {
  const far = { ...LAYERS[1], __identifier: 'Far', layerDefUid: 2 };
  const floor = { ...LAYERS[1], __identifier: 'Floor', intGridCsv: [1, 1, 1, 1, 1, 1] };
  const readWith = (layerInstances, options) => {
    const project = {
      defs: { layers: [{ uid: 2, parallaxFactorX: 0.3 }] },
      levels: [{ ...CAVE, layerInstances }],
    };
    const [{ Cave }, warnings] = reading(tools.fromLdtk, JSON.stringify(project), {}, options);
    return `${Cave.map(({ name }) => name)}\n${warnings}`;
  };
  assert.match(
    readWith([LAYERS[1], far, floor]),
    /^Walls\nLevel "Cave": Layer "Floor" was left out as a backdrop.*\n.*"Far".*parallax/,
  );
  assert.match(
    readWith([LAYERS[1], far, floor], { layers: ['Far', 'Floor'] }),
    /^Far,Floor\n.*solid everywhere.*in LDtk/,
  );
});

test('the command writes where the world puts each level', (t) => {
  const levels = [CAVE, { ...CAVE, identifier: 'Hill', worldX: -256, worldY: 0 }].map((level) => ({
    ...level,
    pxWid: 24,
    pxHei: 16,
  }));
  const originsIn = (worldLayout) =>
    workspace(t, { 'a.ldtk': JSON.stringify({ worldLayout, levels }) }).trace('a.ldtk').origins;
  assert.deepEqual(originsIn('GridVania'), { Cave: { x: 512, y: 64 }, Hill: { x: -256, y: 0 } });
  assert.deepEqual(originsIn('LinearHorizontal'), { Cave: { x: 0, y: 0 }, Hill: { x: 24, y: 0 } });
  assert.deepEqual(originsIn('LinearVertical').Hill, { x: 0, y: 16 });
});

test('a faulty project is refused with its cause', () => {
  const withWalls = (change) => ({ levels: [{ ...CAVE, layerInstances: [{ ...LAYERS[1], ...change }] }] });
  refuses(() => read(SEPARATE), 'INVALID_FILE', /Level "Cave": It needs game\/Cave.ldtkl/);
  refuses(
    () => read(SEPARATE, { 'game/Cave.ldtkl': '{"a' }),
    'INVALID_FILE',
    /In game\/Cave.ldtkl: .*cut short/,
  );
  refuses(() => read(withWalls({ intGridCsv: [1] })), 'INVALID_FILE', /Layer "Walls": Its "intGridCsv"/);
  refuses(() => read(withWalls({ __cWid: 1e5, __cHei: 1e5 })), 'LIMIT', /16 million/);
  refuses(() => read({ levels: [] }), 'INVALID_FILE', /no levels/);
});
