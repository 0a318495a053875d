// No file, slip of the hand or reload loses or spoils work.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import vm from 'node:vm';
import { dataPath, needsData } from '../../support/data.mjs';
import { editorOn, file, openEditor, picture, shapesFile, TABLET } from '../editor-driver.mjs';

const TRIANGLE = [[10, 10], [50, 10], [30, 50]];
const SQUARE = { type: 'polygon', size: [64, 64], points: [[4, 4], [60, 4], [60, 60], [4, 60]] };
const HOLE = [[20, 20], [40, 20], [30, 40]];

const disc = (name, side = 64) =>
  picture(name, side, (x, y) => Math.max(0, Math.min(255, 20 * (28 - Math.hypot(x - 32, y - 32)))));
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8');
const toolOf = (editor) =>
  editor.frame().then(() => editor.page.getAttribute('[aria-pressed=true]', 'data-tool'));

test('work that hitpoly 0.1 kept in the browser opens whole', async (t) => {
  const editor = await openEditor(t);
  await editor.page.evaluate(async ({ project, pictures }) => {
    const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await result(indexedDB.open('hitpoly-editor', 1));
    const transaction = database.transaction(['project', 'pictures'], 'readwrite');
    transaction.objectStore('project').put(project, 'project');
    for (const [id, base64] of Object.entries(pictures)) {
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      transaction.objectStore('pictures').put(new Blob([bytes]), id);
    }
    await new Promise((done) => (transaction.oncomplete = done));
  }, JSON.parse(fixture('editor-database-1.json')));
  await editor.reload();

  assert.deepEqual(await editor.names(), ['boss', '金币', 'disc', 'shape']);
  assert.deepEqual(await editor.save(), { name: 'level 1.json', text: fixture('editor-shapes-1.json') });
  assert.equal(await editor.page.inputValue('#threshold'), '77');
  await editor.calibrate();
  assert.ok((await editor.colourAt([32.5, 32.5]))[2] > 200, 'the picture is there');
  await editor.press('Enter');
  assert.deepEqual((await editor.code()).parts.at(-1).points, [[56, 2], [62, 2], [62, 8]]);
  await editor.reload();
  assert.deepEqual(await editor.names(), ['boss', '金币', 'disc', 'shape']);
});

test('a shapes file that hitpoly 0.1 saved is saved again byte for byte', async (t) => {
  const editor = await openEditor(t);
  await editor.open(file('old.json', fixture('editor-shapes-1.json')));
  assert.equal((await editor.save()).text, fixture('editor-shapes-1.json'));
});

test('files that are opened together and share a name are all kept', async (t) => {
  const editor = await openEditor(t);
  const same = [[0, 0], [9, 0], [0, 9]];
  const files = [shapesFile({ body: TRIANGLE, same }, 'a.json'), shapesFile({ body: HOLE, same }, 'b.json')];
  await editor.open(...files, disc('rock.png'), disc('rock.webp', 70));
  await editor.notice('a/body, b/body');
  const shapes = await editor.savedShapes();
  assert.deepEqual(Object.keys(shapes), ['same', 'a/body', 'b/body', 'rock', 'rock-2']);
  assert.deepEqual([shapes['a/body'], shapes['b/body'], shapes['rock-2'].size], [TRIANGLE, HOLE, [70, 70]]);
});

test('four Photoshop files whose paths have one name give four shapes', needsData, async (t) => {
  const editor = await openEditor(t);
  const names = ['combine', 'exclude', 'intersect-all', 'subtract-second'].map((name) => `path-${name}.psd`);
  await editor.open(...names.map((name) => file(name, readFileSync(dataPath('photoshop', name)))));
  await editor.notice('All are kept');
  const shapes = Object.values(await editor.savedShapes());
  assert.equal(new Set(shapes.map((shape) => JSON.stringify(shape))).size, 4);
});

test('an edited shape that was saved and opened again outlives a file with its name', async (t) => {
  const editor = await editorOn(t, TRIANGLE);
  await editor.drag([10, 10], [14, 20]);
  const saved = await editor.save();
  await editor.clear();
  await editor.open(file(saved.name, saved.text));
  await editor.open(file(saved.name, saved.text));
  assert.deepEqual(await editor.names(), ['hero']);

  await editor.open(shapesFile({ hero: HOLE }));
  await editor.notice('kept as: hero-2');
  await editor.page.click('.row >> nth=1');
  assert.deepEqual(await editor.code(), TRIANGLE.with(0, [14, 20]));
  await editor.page.click('text=Discard the old');
  assert.deepEqual(await editor.savedShapes(), { hero: HOLE });
});

test('an open hole outlasts a reload and a look at another shape, and Save tells of it', async (t) => {
  const editor = await openEditor(t);
  await editor.open(shapesFile({ hero: SQUARE, other: TRIANGLE }));
  await editor.calibrate();
  await editor.press('h');
  await editor.click(...HOLE);
  await editor.reload();
  assert.equal(await toolOf(editor), 'hole');
  await editor.page.click('.row >> nth=1');
  await editor.press('p');
  await editor.page.click('.row >> nth=0');
  assert.deepEqual([await toolOf(editor), await editor.text('#verdict')], ['hole', 'Hole not closed']);
  assert.deepEqual((await editor.savedShapes()).hero, SQUARE);
  await editor.notice('not closed yet was left out of: hero');
  await editor.press('Enter');
  assert.deepEqual(await editor.code(), { ...SQUARE, holes: [HOLE] });
});

test('Enter and Esc act on a ring that Undo has opened again, and do not press Undo', async (t) => {
  const editor = await editorOn(t, SQUARE);
  await editor.ring('h', ...HOLE);
  await editor.page.click('#undo');
  assert.equal(await toolOf(editor), 'hole');
  await editor.press('Enter');
  assert.deepEqual(await editor.code(), { ...SQUARE, holes: [HOLE] });
  await editor.press('Control+z', 'v', 'Escape');
  assert.deepEqual([await editor.code(), await editor.text('#verdict')], [SQUARE.points, 'Ready for a game']);

  await editor.page.focus('#undo');
  await editor.press('Enter', 'Enter');
  assert.equal(await editor.text('#verdict'), 'Hole not closed');
  assert.equal(await editor.page.isDisabled('#close-ring'), true, 'the keyboard can press Undo twice');
});

test('a scroll that starts on a slider traces nothing, and no touch on one replaces edits', async (t) => {
  const editor = await openEditor(t, { ...TABLET, viewport: { width: 560, height: 900 } });
  const { page, fingers } = editor;
  await editor.open(disc('disc.png'));
  const slider = async () => {
    await page.locator('#threshold').evaluate((node) => node.scrollIntoView({ block: 'center' }));
    const [x, y] = await editor.centreOf('#threshold');
    return [x + 150, y];
  };
  const traced = await editor.code();
  let [x, y] = await slider();
  const scrolled = await page.evaluate('scrollY');
  await fingers.down([x, y]);
  await fingers.move([x + 4, y + 120], 0, 8);
  await page.waitForFunction(`scrollY < ${scrolled}`);
  await fingers.move([x + 4, y + 121], 0, 8);
  await fingers.up();
  assert.deepEqual([await editor.code(), await page.inputValue('#threshold')], [traced, '128']);

  [x, y] = await slider();
  await fingers.drag([x, y], [x + 40, y]);
  assert.notDeepEqual(await editor.code(), traced);

  await editor.press(']');
  await page.fill('#point-x', '33.25');
  await editor.press('Enter');
  const edited = await editor.code();
  [x, y] = await slider();
  await fingers.drag([x, y], [x - 200, y]);
  assert.deepEqual(await editor.code(), edited);
  await page.click('#retrace');
  assert.notDeepEqual(await editor.code(), edited);
  assert.equal(await page.isEnabled('#threshold'), true);
});

test('a double click that slips counts once: on a ring, on Delete shape, and on what vanishes', async (t) => {
  const editor = await openEditor(t);
  await editor.slippingDoubleClick(...(await editor.centreOf('#start-pen')));
  assert.equal(await editor.text('#verdict'), '');
  await editor.calibrate();
  await editor.page.uncheck('#snap');
  await editor.click(...TRIANGLE.slice(0, 2));
  await editor.slippingDoubleClick(...editor.onScreen(TRIANGLE[2]));
  assert.equal((await editor.code()).length, 3);

  await editor.open(shapesFile({ a: TRIANGLE, b: TRIANGLE }));
  await editor.slippingDoubleClick(...(await editor.centreOf('#delete')));
  assert.deepEqual(await editor.names(), ['shape', 'b']);
});

test('so does a double tap', async (t) => {
  const editor = await editorOn(t, SQUARE, TABLET);
  const doubleTap = ([x, y]) => editor.fingers.doubleTap([x, y], [x + 9, y + 5]);
  await editor.page.tap('[data-tool=hole]');
  for (const point of HOLE.slice(0, 2)) await editor.fingers.tap(editor.onScreen(point));
  await doubleTap(editor.onScreen(HOLE[2]));
  assert.deepEqual(await editor.code(), { ...SQUARE, holes: [HOLE] });

  await editor.open(shapesFile({ a: TRIANGLE, b: TRIANGLE }));
  await doubleTap(await editor.centreOf('#delete'));
  assert.deepEqual(await editor.names(), ['hero', 'b']);
});

test('Clear all asks first, and Undo brings back shapes and pictures after a reload', async (t) => {
  const editor = await openEditor(t);
  await editor.open(shapesFile({ rock: TRIANGLE }), disc('disc.png'));
  assert.match(await editor.clear('dismiss'), /Remove 2 shapes/);
  assert.deepEqual(await editor.names(), ['rock', 'disc']);
  await editor.page.click('#delete');
  await editor.clear();
  await editor.reload();
  assert.deepEqual(await editor.names(), []);
  await editor.press('Control+z', 'Control+z');
  assert.deepEqual(await editor.names(), ['rock', 'disc']);
  assert.equal(await editor.page.isVisible('#tracing'), true);
});

test('size follows the picture, however that is changed', async (t) => {
  const editor = await editorOn(t, SQUARE);
  await editor.page.setInputFiles('#picture-file', disc('other.png', 96));
  await editor.notice('the outline is as it was');
  assert.deepEqual((await editor.savedShapes()).hero, { ...SQUARE, size: [96, 96] });
  await editor.open(disc('hero.png', 80));
  assert.deepEqual((await editor.savedShapes()).hero, { ...SQUARE, size: [80, 80] });
});

test('after an .mjs is opened the mini-game still gets CommonJS, and .mjs has a button', async (t) => {
  const editor = await openEditor(t);
  await editor.open(file('art.mjs', `export default ${shapesFile({ rock: TRIANGLE }).buffer};`));
  const { name, text } = await editor.save('#save-js');
  const module = {};
  vm.runInNewContext(text, { module });
  assert.deepEqual([name, JSON.stringify(module.exports.shapes.rock)], ['art.js', JSON.stringify(TRIANGLE)]);
  const own = await editor.save('text=Save .mjs');
  const imported = await import(`data:text/javascript,${encodeURIComponent(own.text)}`);
  assert.deepEqual([own.name, imported.default.shapes], ['art.mjs', { rock: TRIANGLE }]);
});

test('a typed outline that crosses itself opens to be mended', async (t) => {
  const editor = await openEditor(t);
  await editor.open(file('bow.txt', '0, 0\n40, 40\n40, 0\n0, 40'));
  assert.equal(await editor.text('#verdict'), 'The outline crosses itself at 20, 20');
  await editor.press(']', 'Delete');
  assert.deepEqual(await editor.code(), [[40, 40], [40, 0], [0, 40]]);
});

test('Ctrl+Z in a field undoes the move, and typing x leaves y as it was', async (t) => {
  const points = TRIANGLE.with(0, [10, 10.123456]);
  const editor = await editorOn(t, points);
  await editor.press(']');
  await editor.page.fill('#point-x', '17');
  await editor.press('Enter');
  assert.deepEqual((await editor.code())[0], [17, 10.123456]);
  await editor.press('Control+z');
  assert.deepEqual([await editor.code(), await editor.page.inputValue('#point-x')], [points, '10']);
  await editor.press('ArrowUp');
  assert.deepEqual((await editor.code())[0], [11, 10.123456]);
  await editor.press('Control+z');
  await editor.page.click('#fit');
  assert.deepEqual(await editor.code(), points);
});
