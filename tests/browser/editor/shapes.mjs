// What is drawn is what hits: photographs, holes through several parts, circles, rects and capsules.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { editorOn, file, openEditor, picture, solidity, TABLET } from '../editor-driver.mjs';

const box = (left, top, right, bottom) => [[left, top], [right, top], [right, bottom], [left, bottom]];
const compound = (...parts) => ({ type: 'compound', size: [100, 100], parts });
const coin = () => picture('coin.png', 64, (x, y) => (Math.hypot(x - 31.5, y - 31.5) < 24 ? 255 : 0));

async function editorOnPhoto(t) {
  const editor = await openEditor(t);
  const jpeg = await editor.page.screenshot({ type: 'jpeg', clip: { x: 0, y: 0, width: 100, height: 80 } });
  await editor.drop(file('photo.jpg', jpeg));
  await editor.calibrate();
  return editor;
}

test('an outline drawn on a photograph replaces its rectangle, after a reload too', async (t) => {
  const editor = await editorOnPhoto(t);
  await editor.notice('Draw round the object with Pen');
  assert.equal(await editor.text('#verdict'), 'The whole picture hits');
  await editor.reload();
  await editor.ring('p', ...box(20, 10, 80, 70));
  await editor.ring('h', ...box(40, 30, 60, 50));
  assert.deepEqual(await editor.savedShapes(), {
    photo: { type: 'polygon', size: [100, 80], points: box(20, 10, 80, 70), holes: [box(40, 30, 60, 50)] },
  });
  assert.equal(await editor.text('#verdict'), 'Ready for a game');
});

test('a hole that was cut in a photograph first carries over to the outline', async (t) => {
  const editor = await editorOnPhoto(t);
  await editor.ring('h', ...box(40, 30, 60, 50));
  await editor.ring('p', ...box(20, 10, 80, 70));
  assert.equal(solidity(await editor.code(), [5, 5], [30, 40], [50, 40]), '010');
});

test('an outline drawn over a trace is added, and one click keeps it alone', async (t) => {
  const editor = await openEditor(t);
  await editor.open(coin());
  await editor.calibrate();
  await editor.ring('p', ...box(28, 28, 62, 36));
  assert.equal(solidity(await editor.code(), [20, 20], [60, 32]), '11');
  await editor.page.click('text=Keep only the new');
  assert.deepEqual(await editor.savedShapes(), {
    coin: { type: 'polygon', size: [64, 64], points: box(28, 28, 62, 36) },
  });
});

test('a hole cuts every part that it meets, of any kind, and nothing else', async (t) => {
  const far = { type: 'circle', x: 92, y: 92, radius: 5 };
  const editor = await editorOn(t, compound(
    box(0, 10, 70, 80),
    { type: 'compound', parts: [{ type: 'polygon', points: box(20, 20, 90, 70), tag: 'wing' }] },
    { type: 'rect', x: 45, y: 0, width: 10, height: 100 },
    { type: 'circle', x: 30, y: 30, radius: 15 },
    { type: 'capsule', points: [[55, 55], [90, 80]], radius: 6 },
    { type: 'circle', x: 50, y: 45, radius: 4 },
    far,
  ));
  const before = await editor.code();
  await editor.ring('h', ...box(35, 35, 62, 60));
  await editor.notice('has become a polygon');
  const after = await editor.code();
  assert.deepEqual(after.parts[0].holes, [box(35, 35, 62, 60)]);
  assert.deepEqual([after.parts[1].parts[0].tag, after.parts.at(-1), after.parts.length], ['wing', far, 6]);

  const grid = Array.from({ length: 2500 }, (_, i) => [2 * (i % 50) + 0.5, 2 * Math.floor(i / 50) + 0.5]);
  const isInHole = ([x, y]) => x > 35 && x < 62 && y > 35 && y < 60;
  assert.doesNotMatch(solidity(after, ...grid.filter(isInHole)), /1/);
  // A curve that is cut moves by up to 0.25 px, which may pass over a few points.
  const [was, is] = [before, after].map((shape) => solidity(shape, ...grid.filter((p) => !isInHole(p))));
  assert.ok([...was].filter((solid, i) => solid !== is[i]).length <= 3);
});

test('a hole cuts an ellipse too, which keeps its size', async (t) => {
  const ellipse = { type: 'ellipse', size: [64, 64], x: 32, y: 32, radiusX: 30, radiusY: 20 };
  const editor = await editorOn(t, ellipse);
  await editor.ring('h', ...box(28, 28, 36, 36));
  const cut = (await editor.savedShapes()).hero;
  assert.deepEqual([Object.keys(cut).sort(), cut.size], [['holes', 'points', 'size', 'type'], [64, 64]]);
  assert.equal(solidity(cut, [32, 32], [4, 32], [32, 8]), '010');
});

test('a hole can span two parts and widen another, and one that crosses itself stays open', async (t) => {
  const holed = { type: 'polygon', points: box(0, 0, 50, 100), holes: [box(10, 40, 30, 60)] };
  const editor = await editorOn(t, compound(holed, box(50, 0, 100, 100)));
  await editor.ring('h', [20, 45], [70, 55], [70, 45], [20, 55]);
  await editor.notice('crosses itself');
  await editor.press('Escape');
  await editor.ring('h', ...box(20, 45, 70, 55));
  assert.equal(solidity(await editor.code(), [15, 42], [40, 50], [60, 50], [40, 42], [80, 50]), '00011');
});

test('a circle, a rect and a capsule are drawn by dragging', async (t) => {
  const editor = await openEditor(t);
  await editor.page.click('#start-pen');
  await editor.calibrate();
  await editor.page.click('[data-tool=circle]');
  await editor.drag([30, 30], [42, 46]);
  assert.deepEqual(await editor.code(), { type: 'circle', x: 30, y: 30, radius: 20 });
  assert.equal(await editor.text('.row small'), 'Circle');
  await editor.press('r');
  await editor.drag([120, 40], [70, 10]);
  await editor.press('u');
  await editor.drag([20, 100], [60, 100]);
  assert.deepEqual((await editor.savedShapes()).shape.parts, [
    { type: 'circle', x: 30, y: 30, radius: 20 },
    { type: 'rect', x: 70, y: 10, width: 50, height: 30 },
    { type: 'capsule', points: [[20, 100], [60, 100]], radius: 10 },
  ]);
});

test('they are moved, sized, typed and deleted, and keep their other keys', async (t) => {
  const parts = [
    { type: 'circle', radius: 15, weak: true },
    { type: 'rect', x: 50, y: 10, width: 31, height: 20 },
    { type: 'capsule', points: [20, 70, 60, 70], radius: 10 },
  ];
  const editor = await editorOn(t, compound(...parts));
  const type = (field, value) => editor.page.fill(`#point-${field}`, value).then(() => editor.press('Enter'));
  await editor.drag([-5, 5], [15, 25]);
  await editor.drag([20, 35], [20, 38]);
  await editor.drag([81, 30], [90, 40]);
  await editor.drag([60, 20], [62, 23]);
  await type('width', '33.5');
  await type('height', '-4');
  await editor.drag([60, 70], [80, 80]);
  await type('radius', '7.5');
  const edited = [
    { type: 'circle', radius: 18, weak: true, x: 20, y: 20 },
    { type: 'rect', x: 52, y: 13, width: 33.5, height: 30 },
    { type: 'capsule', points: [[20, 70], [80, 80]], radius: 7.5 },
  ];
  assert.deepEqual((await editor.code()).parts, edited);
  await editor.page.click('#delete-part');
  assert.deepEqual((await editor.code()).parts, edited.slice(0, 2));
  await editor.press(...Array(8).fill('Control+z'));
  assert.deepEqual((await editor.code()).parts, parts);
});

test('a tap fits a circle to a coin in place of its trace, and a finger draws a rect', async (t) => {
  const editor = await openEditor(t, TABLET);
  await editor.open(coin());
  await editor.calibrate();
  await editor.page.tap('[data-tool=circle]');
  await editor.fingers.tap(editor.onScreen([30, 30]));
  const circle = { type: 'circle', x: 32, y: 32, radius: 24 };
  assert.deepEqual(await editor.code(), { ...circle, size: [64, 64] });
  await editor.notice('replaced the traced outline');

  await editor.page.tap('[data-tool=rect]');
  await editor.fingers.down(editor.onScreen([2, 2]));
  await editor.fingers.move(editor.onScreen([20, 20]));
  await editor.fingers.cancel();
  await editor.fingers.drag(editor.onScreen([50, 2]), editor.onScreen([62, 10]));
  const rect = { type: 'rect', x: 50, y: 2, width: 12, height: 8 };
  assert.deepEqual(await editor.code(), { type: 'compound', parts: [circle, rect], size: [64, 64] });
});
