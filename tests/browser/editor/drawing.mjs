// The editor's tools: tracing, points, the pen, the probe and the view.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hitpoly } from '../../support/library.mjs';
import { editorOn, openEditor, picture } from '../editor-driver.mjs';

const SQUARE = [[10, 10], [50, 10], [50, 50], [10, 50]];
const U = [[0, 0], [30, 0], [30, 100], [70, 100], [70, 0], [100, 0], [100, 130], [0, 130]];
const RED = [255, 93, 122];

const sorted = (points) => [...points].sort(([ax, ay], [bx, by]) => ay - by || ax - bx);
const within = (x, y, left, top, width, height) =>
  x >= left && x < left + width && y >= top && y < top + height;

const editorWith = (t, points, size = [64, 64], options = {}) =>
  editorOn(t, { type: 'polygon', points, size }, options);

test('a dropped picture is traced, and the threshold decides what is solid', async (t) => {
  const editor = await openEditor(t);
  const alpha = (x, y) => (within(x, y, 8, 9, 15, 7) ? 200 : within(x, y, 4, 4, 24, 20) ? 60 : 0);
  await editor.drop(picture('block.png', 32, alpha));
  const core = [[8, 9], [23, 9], [8, 16], [23, 16]];
  assert.deepEqual([await editor.names(), sorted(await editor.code())], [['block'], core]);

  await editor.page.fill('#threshold', '50');
  assert.deepEqual(sorted(await editor.code()), [[4, 4], [28, 4], [4, 24], [28, 24]]);
  await editor.press('Control+z');
  assert.deepEqual(sorted(await editor.code()), core);
  await editor.page.fill('#threshold', '250');
  await editor.notice('Lower the threshold to 200');
  assert.deepEqual(sorted(await editor.code()), core);
});

test('detail sets the number of points, and holes can be filled', async (t) => {
  const editor = await openEditor(t);
  const ring = (x, y) => (Math.abs(Math.hypot(x - 48, y - 48) - 32) < 12 ? 255 : 0);
  await editor.open(picture('ring.png', 96, ring));
  const usual = await editor.code();
  assert.equal(usual.holes.length, 1);
  await editor.page.uncheck('#holes');
  await editor.page.fill('#detail', '3');
  const coarse = await editor.code();
  await editor.page.fill('#detail', '11');
  const counts = [coarse.length, usual.points.length, (await editor.code()).length];
  assert.ok(counts[0] < counts[1] && counts[1] < counts[2], `${counts}`);
});

test('points are dragged, added and deleted, each as one step of undo', async (t) => {
  const editor = await editorWith(t, SQUARE);
  const steps = [SQUARE];
  const expect = async (points) => {
    assert.deepEqual(await editor.code(), points);
    steps.push(points);
  };
  await editor.drag([50, 10], [60, 4]);
  await expect([[10, 10], [60, 4], [50, 50], [10, 50]]);
  await editor.drag([10, 30], [20, 30]);
  await expect([[10, 10], [60, 4], [50, 50], [10, 50], [20, 30]]);
  await editor.press('ArrowRight');
  await expect([[10, 10], [60, 4], [50, 50], [10, 50], [21, 30]]);
  await editor.page.fill('#point-y', '31.5');
  await editor.click([50, 50]);
  await expect([[10, 10], [60, 4], [50, 50], [10, 50], [21, 31.5]]);
  await editor.press('Delete');
  await expect([[10, 10], [60, 4], [10, 50], [21, 31.5]]);
  await editor.page.mouse.click(...editor.onScreen([21, 31.5]), { button: 'right' });
  await expect([[10, 10], [60, 4], [10, 50]]);
  await editor.click([10, 10]);
  await editor.press('Delete');
  await editor.notice('needs three points');

  for (const points of steps.slice(0, -1).reverse()) {
    await editor.press('Control+z');
    assert.deepEqual(await editor.code(), points);
  }
  await editor.page.click('#redo');
  assert.deepEqual(await editor.code(), steps[1]);
});

test('a self-crossing is marked in mid-drag, with its two edges, and saving warns of it', async (t) => {
  const editor = await editorWith(t, SQUARE);
  assert.equal(await editor.text('#verdict'), 'Ready for a game');
  await editor.drag([50, 10], [30, 60], async () => {
    assert.equal(await editor.text('#verdict'), 'The outline crosses itself at 26, 50');
    for (const point of [[26, 50], [42, 50], [18, 30]]) assert.deepEqual(await editor.colourAt(point), RED);
    assert.notDeepEqual(await editor.colourAt([10, 30]), RED);
  });
  assert.deepEqual((await editor.savedShapes()).hero.points[1], [30, 60]);
  await editor.notice('will refuse these until they are mended: hero');
});

test('the pen draws from nothing: an outline, a hole and an island', async (t) => {
  const editor = await openEditor(t);
  await editor.page.click('#start-pen');
  await editor.calibrate();
  await editor.click([10, 10], [90, 10], [90, 90], [50, 0]);
  assert.match(await editor.text('#verdict'), /crosses itself at 54.4, 10/);
  await editor.press('Backspace');
  await editor.click([10, 90], [10, 10]);
  const outline = [[10, 10], [90, 10], [90, 90], [10, 90]];
  assert.deepEqual(await editor.code(), outline);

  await editor.page.click('[data-tool=hole]');
  await editor.click([30, 30], [70, 30], [110, 70]);
  await editor.press('Enter');
  await editor.notice('must lie inside');
  await editor.press('Backspace');
  await editor.click([50, 70]);
  await editor.press('Enter', 'p');
  await editor.click([100, 100], [120, 100]);
  await editor.page.mouse.dblclick(...editor.onScreen([120, 120]));

  const { shape } = await editor.savedShapes();
  assert.deepEqual(shape.parts, [
    { type: 'polygon', points: outline, holes: [[[30, 30], [70, 30], [50, 70]]] },
    { type: 'polygon', points: [[100, 100], [120, 100], [120, 120]] },
  ]);
  const world = new hitpoly.World();
  world.add(shape);
  const solidity = [[20, 20], [50, 40], [115, 105]].map((point) => world.queryPoint(...point).length);
  assert.deepEqual(solidity, [1, 0, 1]);

  await editor.click([30, 30]);
  await editor.page.click('#delete-ring');
  await editor.click([100, 100]);
  await editor.press('Shift+Delete');
  assert.deepEqual(await editor.code(), outline);
});

test('the probe misses in a notch and hits an arm', async (t) => {
  const editor = await editorWith(t, U, [100, 130]);
  await editor.press('t');
  const answers = async (...points) => {
    const found = [];
    for (const point of points) found.push(await editor.hover(point).then(() => editor.text('#verdict')));
    return found;
  };
  assert.deepEqual(await answers([50, 50], [36, 50], [37, -7]), ['No hit', 'Hit', 'No hit']);
  await editor.page.check('[value=square]');
  assert.deepEqual(await answers([37, -7]), ['Hit']);
  await editor.page.fill('#probe-size', '44');
  assert.deepEqual(await answers([50, 50]), ['Hit']);
  await editor.page.check('[value=point]');
  assert.deepEqual(await answers([31, 50], [29, 50]), ['No hit', 'Hit']);
});

test('the wheel zooms about the pointer, a drag pans, and edits land where they look', async (t) => {
  const editor = await editorWith(t, SQUARE);
  const fitted = await editor.calibrate();
  const anchor = editor.onScreen([10, 10]);
  await editor.page.mouse.move(...anchor);
  await editor.page.mouse.wheel(0, -400);
  await editor.page.waitForFunction(`parseInt(window.zoom.textContent) > ${fitted * 150}`);
  assert.deepEqual((await editor.positionAt(...anchor)).map(Math.round), [10, 10]);

  await editor.calibrate();
  const target = editor.onScreen([24, 20]);
  await editor.drag([20, 18], [24, 20]);
  assert.deepEqual((await editor.positionAt(...target)).map(Math.round), [20, 18]);
  await editor.calibrate();
  await editor.page.uncheck('#snap');
  await editor.drag([10, 10], [12.5, 13.5]);
  const [[x, y], ...rest] = await editor.code();
  assert.ok(Math.hypot(x - 12.5, y - 13.5) < 0.2, `${x}, ${y}`);
  assert.deepEqual(rest, SQUARE.slice(1));
  await editor.page.click('#fit');
  assert.equal(await editor.calibrate(), fitted);
});

test('on a phone a finger drags a point, and a pinch zooms and edits nothing', async (t) => {
  const phone = { viewport: { width: 390, height: 800 }, hasTouch: true, deviceScaleFactor: 2 };
  const editor = await editorWith(t, SQUARE, [64, 64], phone);
  const touch = (type, ...points) => {
    const touchPoints = points.map(editor.onScreen).map(([x, y], id) => ({ x, y, id }));
    return editor.session.send('Input.dispatchTouchEvent', { type: `touch${type}`, touchPoints });
  };
  await touch('Start', [50, 50]);
  await touch('Move', [58, 56]);
  await touch('End');
  const moved = SQUARE.with(2, [58, 56]);
  assert.deepEqual(await editor.code(), moved);

  const zoom = parseInt(await editor.text('#zoom'));
  await touch('Start', [10, 30]);
  await touch('Start', [10, 30], [30, 30]);
  await touch('Move', [10, 30], [50, 30]);
  await touch('End');
  assert.ok(Math.abs(parseInt(await editor.text('#zoom')) / zoom - 2) < 0.05);
  assert.deepEqual(await editor.code(), moved);
  assert.equal(await editor.page.evaluate('document.documentElement.scrollWidth'), 390);
});
