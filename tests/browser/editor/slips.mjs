// Stray clicks and quick taps spoil no shape, and the editor's messages tell the truth.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SHEET, cocosAtlas, flag } from '../../tools/support/sheets.mjs';
import { editorOn, file, openEditor, picture, shapesFile, solidity, TABLET } from '../editor-driver.mjs';

const TRIANGLE = [[10, 10], [50, 10], [30, 50]];
const photo = picture('photo.png', 200, () => 255);
const notices = (editor) => editor.frame().then(() => editor.page.locator('.notice span').allTextContents());

test("a click or a nudge on a photograph's border leaves it a rectangle for Pen to replace", async (t) => {
  for (const slip of [
    (editor) => editor.click([90, 1]),
    (editor) => editor.drag([199, 60], [197, 62]),
    (editor) => editor.drag([0, 0], [2, 2]),
  ]) {
    const editor = await openEditor(t);
    await editor.open(photo);
    await editor.calibrate();
    const rectangle = await editor.code();
    await slip(editor);
    assert.notDeepEqual(await editor.code(), rectangle);
    assert.equal(await editor.text('#verdict'), 'The whole picture hits');
    await editor.ring('p', ...TRIANGLE);
    assert.equal(solidity((await editor.savedShapes()).photo, [30, 20], [150, 150]), '10');
  }
});

test('a rectangle that was reshaped on purpose is kept', async (t) => {
  const editor = await openEditor(t);
  await editor.open(photo);
  await editor.calibrate();
  await editor.drag([0, 0], [80, 80]);
  assert.equal(await editor.text('#verdict'), 'Ready for a game');
  await editor.ring('p', ...TRIANGLE);
  assert.equal(solidity(await editor.code(), [30, 20], [150, 150]), '11');
});

test('quick taps 13 px apart are corners, even round a small ring', async (t) => {
  const editor = await openEditor(t, TABLET);
  await editor.page.tap('#start-pen');
  const [x, y] = await editor.centreOf('#stage');
  await editor.fingers.doubleTap([x, y + 99], [x + 13, y + 99]);
  await editor.fingers.doubleTap([x + 13, y + 112], [x, y + 112]);
  assert.equal(await editor.text('#verdict'), 'Outline not closed');
  await editor.fingers.tap([x, y + 99]);
  assert.equal((await editor.code()).length, 4);
});

test("a tablet's header has buttons that a finger can hit", async (t) => {
  const editor = await editorOn(t, TRIANGLE, TABLET);
  for (const viewport of [TABLET.viewport, { width: 1024, height: 768 }]) {
    await editor.page.setViewportSize(viewport);
    for (const id of ['language', 'open', 'save-js', 'save']) {
      const { width, height } = await editor.page.locator(`#${id}`).boundingBox();
      assert.ok(Math.min(width, height) >= 44, id);
    }
  }
});

test('a new message comes before an old error, and goes with its cause', async (t) => {
  const editor = await openEditor(t);
  await editor.open(shapesFile({ hero: TRIANGLE }), file('bad.json', '{"a":1}'));
  await editor.calibrate();
  await editor.ring('h', [55, 30], [58, 30], [58, 35]);
  assert.match((await notices(editor)).join('\n'), /^The points of a hole must lie inside.*\nbad.json/);
  await editor.press('Escape');
  assert.match((await notices(editor)).join('\n'), /^bad.json[^\n]*$/);

  await editor.open(picture('glass.png', 16, () => 0));
  await editor.notice('wholly transparent');
  await editor.page.click('#delete');
  assert.deepEqual(await notices(editor), []);

  await editor.open(photo);
  await editor.notice('no transparency');
  await editor.calibrate();
  await editor.ring('p', ...TRIANGLE);
  assert.deepEqual(await notices(editor), ['Your drawing has replaced the picture’s rectangle.']);
});

test('Chinese messages have the line of a fault, and none of the English of its parser', async (t) => {
  const editor = await openEditor(t, { locale: 'zh-CN' });
  await editor.open(
    file('1.tmx', '<map>\n<layer a=></map>'),
    file('2.tmj', '{\n\n"layers": [,'),
    file('3.svg', '<svg><g></svg>'),
  );
  const said = (await notices(editor)).sort();
  assert.equal(said.length, 3);
  assert.match(said[0], /第 2 行/);
  assert.match(said[1], /第 3 行/);
  for (const notice of said) assert.doesNotMatch(notice.slice('1.tmx'.length), /[a-z]|（）/);
});

test('an atlas that is opened after its picture takes it, unless that has been edited', async (t) => {
  const atlas = file('heroes.plist', cocosAtlas(['a']));
  const editor = await openEditor(t);
  await editor.open(file('sheet.png', SHEET));
  await editor.reload();
  await editor.open(atlas);
  assert.deepEqual(await editor.savedShapes(), { a: flag });

  await editor.clear();
  await editor.open(file('sheet.png', SHEET));
  await editor.press(']', 'ArrowUp');
  await editor.page.fill('#name', 'mine');
  await editor.press('Enter');
  await editor.open(atlas);
  assert.deepEqual(await editor.names(), ['mine', 'a']);
});

for (const store of ['project', 'pictures']) {
  test(`a write to the ${store} store that throws at once is reported, until one succeeds`, async (t) => {
    const editor = await editorOn(t, TRIANGLE);
    await editor.page.evaluate((name) => {
      const { put } = IDBObjectStore.prototype;
      globalThis.isFull = true;
      IDBObjectStore.prototype.put = function (...values) {
        if (globalThis.isFull && this.name === name) throw new DOMException('full', 'QuotaExceededError');
        return put.apply(this, values);
      };
    }, store);
    await editor.open(photo);
    await editor.notice('will not keep your work');
    assert.deepEqual(
      [await editor.page.isVisible('#stored'), await editor.page.isVisible('#not-stored')],
      [false, true],
    );

    await editor.page.evaluate('isFull = false');
    await editor.press(']', 'ArrowUp');
    await editor.page.waitForSelector('#stored[data-state=saved]');
    assert.deepEqual(await notices(editor), []);
    await editor.reload();
    assert.equal(await editor.page.isVisible('#tracing'), true, 'the picture was kept too');
  });
}

test('a name or a number that was typed but not entered outlasts a dropped file', async (t) => {
  const editor = await editorOn(t, TRIANGLE);
  await editor.press(']');
  await editor.page.fill('#point-x', '7');
  await editor.drop(shapesFile({ rock: TRIANGLE }));
  await editor.page.fill('#name', '石头');
  await editor.drop(shapesFile({ tree: TRIANGLE }));
  assert.deepEqual(await editor.savedShapes(), {
    hero: TRIANGLE.with(0, [7, 10]),
    石头: TRIANGLE,
    tree: TRIANGLE,
  });
  assert.equal(await editor.page.inputValue('#name'), 'tree');
});
