// A level is solid where its maker meant, and the command says what it took and what it left out.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { dataPath, needsData } from '../support/data.mjs';
import { hitpoly } from '../support/library.mjs';
import { flagged, layer, objects, solidity, tmx } from './support/levels.mjs';
import { reading, refuses, tools, workspace } from './support/tools.mjs';

const read = (map, options, files) => reading(tools.fromTiled, map, files, options);
const names = (items) => items.map(({ name }) => name);
const cellsOf = (items) => items.map(({ shape }) => shape.cells.join(''));
const tileset = (tiles) => `<tileset firstgid="1" tilewidth="16" tileheight="16">${tiles}</tileset>`;
const tile = (id, inside, attributes = '') => `<tile id="${id}" ${attributes}>${inside}</tile>`;
const withAttributes = (element, attributes) => element.replace(' ', ` ${attributes} `);
const HALF = '<objectgroup><object y="8" width="16" height="8"/></objectgroup>';
const FULL = '1,1,1,1,1,1';
const GROUND = layer('Ground', '0,0,0,1,1,0');
const BOX = '<object name="box" width="5" height="5"/>';

test("a layer with parallax, its own or its group's, is left out unless it is named", () => {
  const far = `<group name="Far" parallaxy="0.5">${layer('Hills')}${objects(BOX)}</group>`;
  const undone = `<group parallaxx="0.5">${withAttributes(layer('Near'), 'parallaxx="2"')}</group>`;
  const map = tmx(withAttributes(layer('Sky'), 'parallaxx="0"') + far + undone + GROUND);
  const [items, warnings] = read(map);
  assert.deepEqual(names(items), ['Near', 'Ground']);
  assert.deepEqual(warnings.match(/\w+(?=" was left out, because it has parallax)/g), [
    'Sky',
    'Hills',
    'Things',
  ]);
  assert.deepEqual(names(read(map, { layers: ['Sky', 'Far'] })[0]), ['Sky', 'Hills', 'box']);
});

test('a backdrop is left out while other layers exist, unless it is named or marked solid', () => {
  for (const [sky, front, kept] of [
    [FULL, GROUND, 'Ground'],
    [FULL, objects(BOX), 'box'],
    // Unpainted where the ground hides it.
    ['1,1,1,0,0,1', GROUND, 'Ground'],
    ['1,1,1,0,0,1', objects('<object name="hill"><polygon points="0,32 16,16 32,32"/></object>'), 'hill'],
  ]) {
    const [items, warnings] = read(tmx(layer('Sky', sky) + front));
    assert.deepEqual(names(items), [kept]);
    assert.match(warnings, /^Layer "Sky" was left out as a backdrop[^\n]*--layers.$/);
  }
  assert.deepEqual(names(read(tmx(layer('Sky', FULL) + GROUND), { layers: ['Sky'] })[0]), ['Sky']);
  assert.deepEqual(names(read(tmx(layer('Rock', FULL, flagged('solid')) + objects(BOX)))[0]), [
    'Rock',
    'box',
  ]);
});

test('a layer is no backdrop if it leaves room to move in', () => {
  const infinite = { attributes: 'orientation="orthogonal" infinite="1"' };
  const floor =
    '<layer name="A"><data encoding="csv"><chunk x="0" y="4" width="2" height="1">1,1</chunk></data></layer>';
  for (const map of [
    tmx(layer('A', '0,1,1,1,1,1') + objects(BOX)),
    tmx(layer('A', FULL) + objects(BOX), { tilesets: tileset(tile(0, HALF)) }),
    tmx(layer('A', FULL, flagged('sensor')) + objects(BOX)),
    tmx(floor + objects(BOX), infinite),
  ]) {
    assert.deepEqual(names(read(map)[0]), ['A', 'box']);
  }
});

test('a level that is still solid everywhere says why, and how to mark its walls', () => {
  const bounds = objects('<object width="48" height="32"/>');
  for (const [body, cause] of [
    [layer('Desert', FULL), /because layer "Desert" is solid in every cell/],
    [layer('Desert', FULL) + layer('Unused', '0,0,0,0,0,0'), /because layer "Desert"/],
    [layer('Sea', '1,1,1,0,0,0') + layer('Land', '0,0,0,1,1,1'), /fill it between them: Sea, Land\./],
    [GROUND + bounds, /because layer "Things"/],
  ]) {
    const [items, warnings] = read(tmx(body));
    assert.ok(items.length > 0);
    assert.match(warnings, cause);
    assert.match(warnings, /^The level is solid everywhere.*"collides" property/);
  }
  assert.equal(read(tmx(GROUND))[1], '');
});

test("a tile's collides or solid property says whether it is solid", () => {
  const cells = (tiles) => cellsOf(read(tmx(layer('A'), { tilesets: tileset(tiles) }))[0]);
  const text = (value) => `<properties><property name="Collidable" value="${value}"/></properties>`;
  for (const marked of [flagged('collides'), flagged('Solid'), text('True'), text('1')]) {
    assert.deepEqual(cells(tile(0, marked) + tile(1, flagged('collides', false))), ['100000']);
  }
  assert.deepEqual(cells(tile(1, flagged('solid', false))), ['100030']);
  assert.deepEqual(cells(tile(0, text('top'))), ['102030']);
  assert.deepEqual(
    cells(tile(0, flagged('solid')) + tile(1, HALF) + tile(2, flagged('solid', false) + HALF)),
    ['102000'],
  );
  const unsolid = (name) =>
    flagged('collides', false).replace('</properties>', flagged(name).slice('<properties>'.length));
  assert.deepEqual(
    cells(tile(0, flagged('collides')) + tile(1, unsolid('oneWay')) + tile(2, unsolid('sensor'))),
    ['100000', '002000', '000030'],
  );
  assert.deepEqual(cells(flagged('collides', false) + tile(2, flagged('collides'))), ['000030']);
});

test("so does a layer's, and marking one layer makes the others decoration", () => {
  const planks = layer('Planks', '0,1,0,0,0,0', flagged('oneWay'));
  const marked = tmx(layer('Art') + layer('Walls', undefined, flagged('collides')) + planks + objects(BOX));
  assert.deepEqual(names(read(marked)[0]), ['Walls', 'Planks', 'box']);
  assert.deepEqual(names(read(marked, { layers: ['Art'] })[0]), ['Art']);

  const unmarked = tmx(`<group>${flagged('solid', false)}${layer('Art')}${objects(BOX)}</group>${GROUND}`);
  const [items, warnings] = read(unmarked);
  assert.deepEqual([names(items), items[0].options.sensor, warnings], [['box', 'Ground'], true, '']);
  assert.deepEqual(names(read(unmarked, { layers: ['Art'] })[0]), ['Art']);

  const tilesets = tileset(tile(0, HALF) + tile(2, flagged('collides', false)));
  const [walls, quiet] = read(tmx(layer('A', undefined, flagged('collides')), { tilesets }));
  assert.deepEqual([cellsOf(walls), quiet], [['102000'], '']);
});

test('tiles that are empty only because another has a shape are counted', () => {
  const [items, warnings] = read(tmx(layer('Ground', '0,0,0,1,2,1'), { tilesets: tileset(tile(1, HALF)) }));
  assert.deepEqual(cellsOf(items), ['000020']);
  assert.match(warnings, /^2 tiles were left empty in Ground.*--trace-tiles/);
});

test('a tile with no shapes is solid over all of its picture', (t) => {
  const tilesets = '<tileset firstgid="1" tilewidth="32" tileheight="24"><tileoffset x="2" y="0"/></tileset>';
  const isSolid = solidity(t, read(tmx(layer('A', '0,0,0,1,0,0'), { tilesets }))[0]);
  const places = [[3, 9], [33, 9], [33, 31], [1, 20], [35, 20], [20, 7]];
  assert.deepEqual(
    places.map((place) => isSolid(...place)),
    [true, true, true, false, false, false],
  );
});

test("a tile layer passes on its tiles' classes and properties, by the ids in its cells", () => {
  const flipped = 2 ** 31 + 2;
  const tilesets = tileset(
    tile(0, HALF, 'type="Ice"') +
      tile(1, flagged('hurts') + HALF) +
      tile(2, HALF) +
      tile(3, flagged('unused')),
  );
  const [[{ tiles }]] = read(tmx(layer('A', `1,0,${flipped},0,3,0`), { tilesets }));
  assert.deepEqual(tiles, {
    1: { class: 'Ice', properties: {} },
    [flipped]: { properties: { hurts: true } },
  });
});

test('a turned one-way object still blocks from above, and only from above', (t) => {
  for (const rotation of [0, 30, 90, -90, 180]) {
    const world = new hitpoly.World();
    t.after(() => world.free());
    const square = '<polygon points="-20,-20 20,-20 20,20 -20,20"/>';
    const [[item]] = read(
      tmx(objects(`<object rotation="${rotation}">${flagged('oneWay')}${square}</object>`)),
    );
    world.add(item.shape, item.options);
    const isStopped = (y) =>
      world.add({ type: 'circle', radius: 2 }, { y }).moveAndSlide(0, -y).touched.length > 0;
    assert.deepEqual([isStopped(60), isStopped(-60)], [false, true], `${rotation}°`);
  }
});

const member = (name, value, more) => ({ name, type: typeof value, value, ...more });
const nested = (name, propertyType, value = {}) => ({ name, type: 'class', propertyType, value });
const project = (classes) =>
  JSON.stringify({
    propertyTypes: Object.entries(classes).map(([name, members]) => ({ name, type: 'class', members })),
  });
const PROJECT = project({
  Coin: [member('sensor', true), member('score', 10), nested('body', 'Body', { mass: 2 })],
  Body: [member('mass', 1), member('bounce', 0.5)],
  Wall: [member('collides', true)],
  Decoration: [member('collides', false)],
});

test('objects, tiles and layers take the defaults of their classes from the nearest project file', (t) => {
  const changed = `<properties><property name="score" type="int" value="50"/>
    <property name="body" type="class" propertytype="Body">${flagged('fixed')}</property></properties>`;
  const body =
    withAttributes(layer('Art'), 'class="Decoration"') +
    layer('A') +
    objects(
      '<object type="Coin" width="8" height="8"/>',
      `<object class="Coin" width="8" height="8">${changed}</object>`,
    );
  const map = tmx(body, { tilesets: tileset(tile(1, '', 'type="Wall"')) });
  const { trace } = workspace(t, {
    'old.tiled-project': '{}',
    'game/game.tiled-project': PROJECT,
    'game/maps/a.tmx': map,
  });
  const items = trace('game/maps/a.tmx').levels.a;
  const [walls, coin, rich] = items;
  assert.deepEqual(
    [cellsOf([walls]), walls.tiles],
    [['002000'], { 2: { class: 'Wall', properties: { collides: true } } }],
  );
  assert.deepEqual(
    [coin.options.sensor, coin.properties],
    [true, { sensor: true, score: 10, body: { mass: 2, bounce: 0.5 } }],
  );
  assert.deepEqual(
    [rich.properties.score, rich.properties.body],
    [50, { fixed: true, mass: 1, bounce: 0.5 }],
  );
  assert.deepEqual(read(map, { project: 'p' }, { p: PROJECT })[0], items);
});

test('a project file that is missing, damaged or endless is refused', () => {
  const withProject = (files) => () => read(tmx(objects('<object type="A"/>')), { project: 'p' }, files);
  refuses(withProject({}), 'INVALID_FILE', /It needs p/);
  refuses(withProject({ p: '{"a' }), 'INVALID_FILE', /In p: /);
  refuses(withProject({ p: project({ A: [nested('a', 'A'), nested('b', 'A')] }) }), 'LIMIT');
  refuses(() => read(tmx(''), { project: 7 }), 'INVALID_ARGUMENT', /project/);
});

test('the command says what each layer gave, and what was left out', (t) => {
  const tilesets = tileset(tile(1, flagged('oneWay')));
  const body =
    layer('Art', undefined, flagged('collides', false)) + layer('Ground') + objects(BOX, '<object/>');
  const { trace } = workspace(t, { 'cave.tmx': tmx(body, { tilesets }) });
  assert.deepEqual(trace('cave.tmx').stderr.split('\n'), [
    'cave: 1 tile layer, 2 objects',
    '  Layer "Ground": 2 solid tiles, 1 one-way tile',
    '  Layer "Things": 1 solid object, 1 sensor',
    '  Layer "Art" was left out, because it is marked as not solid.',
    '',
  ]);
  assert.equal(trace('cave.tmx', '--quiet').stderr, '');
});

test('a real map loses its parallax layers', needsData, () => {
  const open = (path) => readFileSync(dataPath('formats/tiled/sticker-knight/map', path));
  const layers = new Set(
    tools.fromTiled(open('sandbox.tmx'), { open, onWarning() {} }).map((item) => item.layer),
  );
  assert.deepEqual(
    ['static', 'parallax clouds', 'ground'].map((name) => layers.has(name)),
    [false, false, true],
  );
});
