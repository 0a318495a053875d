// The editor's files, storage and languages.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import vm from 'node:vm';
import { dataPath, needsData } from '../../support/data.mjs';
import { Editor, file, openEditor, picture, shapesFile } from '../editor-driver.mjs';

const TRIANGLE = [
  [10, 10],
  [50, 10],
  [30, 50],
];
const block = (name) => picture(name, 64, (x, y) => (x >= 8 && x < 40 && y >= 8 && y < 56 ? 255 : 0));

/** Everything that a game, or a later version, might have put in a shapes file. */
const RICH_FILE = `{
  "format": "hitpoly", "version": 1, "generator": { "by": "关卡工具" },
  "shapes": {
    "boss": { "type": "compound", "size": [64, 64], "health": 9, "parts": [
      { "type": "circle", "radius": 6.125, "x": 56, "y": 56, "weak": true },
      { "type": "compound", "parts": [{ "type": "polygon", "tag": "body", "points": [
        { "x": 10, "y": 10, "muzzle": 1 }, { "x": 50, "y": 10 }, { "x": 30, "y": 50.123456789 }] }] },
      { "type": "capsule", "points": [[4, 60], [20, 60]], "radius": 3 }
    ] },
    "flat": [0, 0, 9, 0, 0, 9],
    "wall": { "type": "rect", "width": 5, "height": 80 },
    "wire": { "type": "polyline", "points": [[0, 0], [5, 5], [9, 0]] },
    "future": { "type": "spline", "knots": [1, 2] },
    "broken": { "type": "polygon", "points": [[0, 0], ["a", 1], null] },
    "odd": 7,
    "__proto__": [[0, 0], [1, 0], [0, 1]]
  }
}`;

test('opening, editing and saving changes only the point that was moved', async (t) => {
  const editor = await openEditor(t);
  await editor.open(file('level 1.json', RICH_FILE));
  const expected = JSON.parse(RICH_FILE);
  assert.deepEqual(await editor.names(), Object.keys(expected.shapes));
  for (const row of (await editor.page.locator('.row').all()).reverse()) await row.click();
  await editor.calibrate();
  await editor.drag([10, 10], [4, 6]);
  await editor.reload();

  Object.assign(expected.shapes.boss.parts[1].parts[0].points[0], { x: 4, y: 6 });
  const saved = await editor.save();
  assert.deepEqual([saved.name, JSON.parse(saved.text)], ['level 1.json', expected]);
});

test('a picture goes behind the shape of its name, and tracing it keeps the other parts', async (t) => {
  const editor = await openEditor(t);
  const { boss } = JSON.parse(RICH_FILE).shapes;
  await editor.open(block('boss.png'), shapesFile({ boss }));
  assert.deepEqual(await editor.code(), boss);
  await editor.page.click('#retrace');
  const { parts, health } = await editor.code();
  assert.deepEqual([parts[0].points.length, parts.slice(1), health], [4, [boss.parts[0], boss.parts[2]], 9]);
});

test('the module for a mini-game can be required, and opened again', async (t) => {
  const editor = await openEditor(t);
  await editor.open(file('all.json', RICH_FILE));
  const { name, text } = await editor.save('#save-js');
  const module = {};
  vm.runInNewContext(text, { module });
  assert.equal(name, 'all.js');
  assert.equal(JSON.stringify(module.exports), JSON.stringify(JSON.parse(RICH_FILE)));
  await editor.clear();
  await editor.open(file(name, text));
  assert.deepEqual(JSON.parse((await editor.save()).text), JSON.parse(RICH_FILE));
});

test('edits are not lost to a file with a shape of the same name, nor to a rename', async (t) => {
  const editor = await openEditor(t);
  await editor.open(shapesFile({ rock: TRIANGLE }));
  await editor.press(']', 'Shift+ArrowLeft');
  await editor.open(shapesFile({ rock: TRIANGLE }));
  await editor.page.fill('#name', 'rock-2');
  await editor.press('Enter');
  await editor.notice('already a shape');
  await editor.page.fill('#name', '石头');
  const [download] = await Promise.all([editor.page.waitForEvent('download'), editor.press('Control+s')]);
  const { shapes } = JSON.parse(readFileSync(await download.path(), 'utf8'));
  assert.deepEqual(shapes, { 石头: TRIANGLE, 'rock-2': TRIANGLE.with(0, [0, 10]) });
});

test('the list is copied, and a pasted one becomes a shape', async (t) => {
  const editor = await openEditor(t);
  await editor.page.evaluate(() => navigator.clipboard.writeText('x：10，y：10\nx:50, y:10\nx:30, y:50'));
  await editor.reading(() => editor.press('Control+v'));
  await editor.page.click('#copy');
  await editor.notice('Copied');
  const copied = await editor.page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied, '[[10, 10], [50, 10], [30, 50]]');
});

test('SVG and UTF-16 text open', async (t) => {
  const editor = await openEditor(t);
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><path d="M10 10H50L30 50z"/></svg>';
  const cells = Buffer.from('\ufeff10\t10\r\n50\t10\r\n30\t50', 'utf16le');
  await editor.open(file('a.svg', svg), file('b.txt', cells));
  const { a, b } = await editor.savedShapes();
  for (const shape of [a, b]) assert.deepEqual([...(shape.points ?? shape)].sort(), [...TRIANGLE].sort());
});

test('real sprites and a Photoshop path open as valid shapes', needsData, async (t) => {
  const editor = await openEditor(t);
  const paths = ['sprites', 'photoshop'].flatMap((folder) =>
    readdirSync(dataPath(folder))
      .filter((name) => /\.(png|psd|svg)$/.test(name))
      .map((name) => [folder, name]),
  );
  await editor.open(...paths.map(([folder, name]) => file(name, readFileSync(dataPath(folder, name)))));
  assert.deepEqual(await editor.page.locator('.notice.error, .row .faulty').allTextContents(), []);
  assert.ok((await editor.names()).length >= paths.length);
});

test('each bad file is named with its cause, and the rest of the work stays', async (t) => {
  const editor = await openEditor(t);
  await editor.open(shapesFile({ rock: TRIANGLE }));
  const bad = {
    'cut.png': [block('').buffer.subarray(0, 30), 'cannot be read'],
    'cut.json': [RICH_FILE.slice(0, 300), 'not valid JSON'],
    'later.json': ['{"format":"hitpoly","version":2,"shapes":{}}', 'version 2'],
    'atlas.json': ['{"frames":{}}', 'atlas'],
    'other.json': ['{"a":1}', 'not a shapes file'],
    'bad.svg': ['<svg', ''],
    'bad.psd': ['8BPS', ''],
    'words.txt': ['no numbers here', ''],
    'code.js': ['module.exports = window.ran = 1', ''],
  };
  const cases = Object.entries(bad);
  await editor.open(...cases.map(([name, [content]]) => file(name, content)), block('good.png'));
  for (const [name, [, cause]] of cases) await editor.notice(new RegExp(`^${name}: .*${cause}`));
  assert.deepEqual(await editor.names(), ['rock', 'good']);
  assert.equal(await editor.page.evaluate('window.ran'), undefined);

  await editor.open(
    picture('clear.png', 8, () => 0),
    picture('opaque.png', 8, () => 255),
  );
  await editor.notice('clear: This picture is wholly transparent');
  await editor.notice('opaque: This picture has no transparency');
});

test('names are shown as text', async (t) => {
  const editor = await openEditor(t);
  const name = '<img src=x onerror=alert(1)><b>石';
  await editor.open(block(`${name}.png`), file(`${name}.svg`, '<'));
  await editor.notice(`${name}.svg: `);
  assert.deepEqual([await editor.names(), await editor.page.inputValue('#name')], [[name], name]);
  assert.equal(await editor.page.locator('b, img[src=x]').count(), 0);
});

test('the picture, its settings, edits and an unfinished line survive a reload', async (t) => {
  const editor = await openEditor(t);
  await editor.open(shapesFile({ first: TRIANGLE }), block('block.png'));
  await editor.page.fill('#threshold', '77');
  await editor.calibrate();
  await editor.drag([8, 8], [2, 3]);
  await editor.press('p');
  await editor.click([48, 10], [60, 10]);
  const [outline, colour] = [await editor.code(), await editor.colourAt([20.5, 30.5])];

  await editor.reload();
  assert.deepEqual([await editor.names(), await editor.code()], [['first', 'block'], outline]);
  assert.equal(await editor.page.inputValue('#threshold'), '77');
  assert.deepEqual(await editor.colourAt([20.5, 30.5]), colour);
  await editor.click([60, 30], [48, 10]);
  assert.deepEqual((await editor.code()).parts[1].points, [
    [48, 10],
    [60, 10],
    [60, 30],
  ]);

  await editor.clear();
  await editor.page.click('#undo');
  await editor.reload();
  assert.deepEqual(await editor.colourAt([20.5, 30.5]), colour);
});

test('two tabs do not overwrite each other', async (t) => {
  const first = await openEditor(t);
  const second = new Editor({ page: await first.page.context().newPage() });
  await second.page.goto(first.page.url());
  await second.ready();
  await second.open(block('one.png'));
  await first.page.waitForSelector('.row');
  await first.open(block('two.png'));
  await first.reload();
  assert.deepEqual(await first.names(), ['one', 'two']);
});

test('where storage is refused it says so, and still works', async (t) => {
  const prepare = (page) => page.addInitScript('indexedDB.open = () => { throw new Error("denied"); }');
  const editor = await openEditor(t, { prepare });
  await editor.notice('will not keep your work');
  await editor.open(shapesFile({ rock: TRIANGLE }));
  assert.deepEqual(await editor.savedShapes(), { rock: TRIANGLE });
});

test('it follows the browser into Chinese, and remembers a switch to English', async (t) => {
  const editor = await openEditor(t, { locale: 'zh-CN' });
  await editor.page.click('text=试试示例');
  await editor.page.waitForSelector('.row');
  assert.match(await editor.text('#summary'), /个顶点 · 1 个孔洞/);
  const labels = await editor.page.locator('[data-text]:not(#language)').allTextContents();
  assert.deepEqual(
    labels.filter((label) => !/\p{Script=Han}/u.test(label)),
    [],
  );

  await editor.page.click('#language');
  assert.match(await editor.text('.row small'), /points · 1 hole/);
  await editor.page.goto(editor.page.url().split('?')[0]);
  await editor.ready();
  assert.equal(await editor.text('#save'), 'Save JSON');
});
