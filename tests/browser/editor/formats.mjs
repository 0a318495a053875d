// The editor with atlases, PhysicsEditor files and levels, and what it says of files in Chinese.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { layer, tmx } from '../../tools/support/levels.mjs';
import { SHEET, cocosAtlas, flag, plist } from '../../tools/support/sheets.mjs';
import { workspace } from '../../tools/support/tools.mjs';
import { file, openEditor, picture, shapesFile, solidity } from '../editor-driver.mjs';

const TRIANGLE = [
  [1, 1],
  [7, 1],
  [1, 6],
];
const sheet = file('sheet.png', SHEET);
const withLevels = (name, levels) =>
  file(name, JSON.stringify({ format: 'hitpoly', version: 1, shapes: {}, levels }));

test('an atlas opens with its picture as one sprite a frame, and they survive a reload', async (t) => {
  const editor = await openEditor(t);
  const spine = 'sheet.png\nsize:24,7\nturned\nbounds:12,0,7,5\noffsets:1,2,9,8\nrotate:90\n';
  await editor.open(sheet, file('heroes.plist', cocosAtlas(['a.png', 'b.png'])), file('boss.atlas', spine));
  assert.deepEqual(await editor.savedShapes(), { 'a.png': flag, 'b.png': flag, turned: flag });
  await editor.reload();
  await editor.calibrate();
  const [red, green] = await editor.colourAt([2.5, 2.5]);
  assert.ok(green > red + 60, 'the frame is behind its outline');
  assert.ok(await editor.page.isEnabled('#threshold'));
});

test("an atlas's frames go behind the shapes of their names, which stay", async (t) => {
  const editor = await openEditor(t);
  await editor.open(shapesFile({ a: TRIANGLE }));
  await editor.open(file('heroes.plist', cocosAtlas(['a', 'b'])), sheet);
  assert.deepEqual(await editor.savedShapes(), { a: TRIANGLE, b: flag });
});

test('an atlas without its picture says what to bring', async (t) => {
  const editor = await openEditor(t);
  await editor.open(file('heroes.plist', cocosAtlas(['a'])));
  await editor.notice(/^heroes.plist: Its picture sheet.png: .*drop both files together/);
  assert.deepEqual(await editor.names(), []);
});

test("PhysicsEditor's bodies open over their pictures", async (t) => {
  const editor = await openEditor(t);
  const fixtures = [
    {
      polygons: [
        ['{ -16,-16 }', '{ 0,-16 }', '{ -16,0 }'],
        ['{ 0,0 }', '{ 0,-16 }', '{ -16,0 }'],
      ],
    },
    { circle: { radius: 4, position: '{ 8,8 }' } },
  ];
  const bodies = plist({ bodies: { cart: { anchorpoint: '{ 0.5,0.5 }', fixtures } } });
  await editor.open(
    file('bodies.plist', bodies),
    picture('cart.png', 32, () => 255),
  );
  const { cart, ...others } = await editor.savedShapes();
  assert.deepEqual(
    [cart.size, cart.parts.map(({ type }) => type), others],
    [[32, 32], ['polygon', 'circle'], {}],
  );
  assert.equal(solidity(cart, [8, 24], [24, 8], [8, 8]), '110');
});

test('the levels of a typed module are kept through an edit and a reload', async (t) => {
  const { run, path } = workspace(t, { 'cave.tmx': tmx(layer('Ground')), 'rock.txt': TRIANGLE.join('\n') });
  run('trace', 'cave.tmx', 'rock.txt', '-o', 'shapes.ts');
  const written = readFileSync(path('shapes.ts'), 'utf8');
  const editor = await openEditor(t);
  await editor.open(file('shapes.ts', written));
  await editor.notice('saved as they are: cave');
  await editor.page.fill('#name', 'stone');
  await editor.press('Enter');
  await editor.reload();
  assert.deepEqual(await editor.save('#save-module'), {
    name: 'shapes.ts',
    text: written.replace(/"rock"(?=;|: \{)/g, '"stone"'),
  });
});

test('no level is lost to another of its name, and levels alone can be saved', async (t) => {
  const editor = await openEditor(t);
  await editor.open(withLevels('a.json', { cave: [{ name: 'old' }], hill: [] }));
  await editor.open(withLevels('b.json', { cave: [{ name: 'new' }] }));
  await editor.notice('kept as: cave-2');
  const tilesets = '<tileset firstgid="1" source="../sets/plain.tsx"/>';
  await editor.open(
    file('plain.tsx', '<tileset tilewidth="16" tileheight="16"/>'),
    file('lake.tmx', tmx(layer('Ground'), { tilesets })),
  );
  assert.equal(await editor.page.locator('.notice.error').count(), 0);
  const { lake, ...levels } = JSON.parse((await editor.save()).text).levels;
  assert.deepEqual(levels, { cave: [{ name: 'new' }], hill: [], 'cave-2': [{ name: 'old' }] });
  assert.deepEqual(lake[0].shape.cells, [1, 0, 2, 0, 3, 0]);
});

test("an SVG's strokes are mentioned, and a button makes them solid", async (t) => {
  const editor = await openEditor(t);
  const limb = '<rect width="20" height="9"/><path d="M10 0v30" stroke="red" stroke-width="6"/>';
  await editor.open(file('bot.svg', `<svg width="40" height="40">${limb}</svg>`));
  assert.equal(solidity(await editor.code(), [10, 20]), '0');
  await editor.page.getByRole('button', { name: 'Make them solid' }).click();
  await editor.notice('kept as: bot-2');
  assert.equal(solidity(await editor.code(), [10, 20]), '1');
});

test('what is said of files and shapes follows the language', async (t) => {
  const editor = await openEditor(t, { locale: 'zh-CN' });
  await editor.open(
    file('a.txt', '0,0\n9,0\n7'),
    file('b.aseprite', '\0\0'),
    file('c.psd', '8BPS'),
    file('d.svg', '<svg width="9" height="9"><rect width="5" height="5"/><text>a</text></svg>'),
  );
  for (const text of [
    'a.txt: 第 3 行“7”不是一个点',
    'b.aseprite: 这是 Aseprite 的文档',
    'c.psd: Photoshop 文件已损坏（文件不完整',
    'd.svg: 文字已略过',
  ]) {
    await editor.page.locator('.notice', { hasText: text }).waitFor({ state: 'attached' });
  }
  await editor.page.click('#language');
  await editor.page
    .locator('.notice', { hasText: 'a.txt: Line 3, "7", is not a point' })
    .waitFor({ state: 'attached' });
  await editor.page.click('#language');

  const far = TRIANGLE.map(([x, y]) => [x + 50, y]);
  for (const [shape, chinese] of [
    [{ type: 'polygon', points: TRIANGLE, holes: [far] }, /有一个洞在轮廓之外/],
    [
      [
        [0, 0],
        [1, 1],
        [2, 2],
      ],
      /没有面积/,
    ],
    [{ type: 'compound', parts: [{ type: 'spline' }] }, /未知类型/],
  ]) {
    await editor.open(shapesFile({ hero: shape }));
    assert.match(await editor.text('#verdict'), chinese);
    assert.doesNotMatch(await editor.text('#verdict'), /[a-z]/);
  }
});
