// What can be seen and reached, at each size and in each language.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { editorOn, file, openEditor, shapesFile, TABLET } from '../editor-driver.mjs';

const TRIANGLE = [[10, 10], [50, 10], [30, 50]];

/** Those of the matching elements that are not wholly in sight, or whose text does not fit them. */
async function outOfSight(editor, selector) {
  await editor.frame();
  return editor.page.$$eval(selector, (nodes) => {
    const isSeen = (node) => {
      const { left, top, right, bottom, width } = node.getBoundingClientRect();
      const ends = [[(left + right) / 2, top + 2], [(left + right) / 2, bottom - 2]];
      const sides = [[left + 2, (top + bottom) / 2], [right - 2, (top + bottom) / 2]];
      const isOnTop = [...ends, ...sides].every((at) => node.contains(document.elementFromPoint(...at)));
      return width > 0 && isOnTop && node.scrollWidth <= node.clientWidth + 1;
    };
    return nodes.filter((node) => !isSeen(node)).map((node) => node.id || node.textContent);
  });
}

for (const locale of ['en-US', 'zh-CN']) {
  test(`a tablet shows every control either way up, and its hints are for fingers (${locale})`, async (t) => {
    const editor = await openEditor(t, { ...TABLET, locale });
    await editor.reading(() => editor.page.tap('#start-sample'));
    await editor.page.waitForSelector('.row');
    assert.doesNotMatch(await editor.text('#hint'), /click|scroll|右键|滚轮/i);
    await editor.press(']');
    await editor.open(file('bad.json', '{"a":1}'));
    const controls = '#tools span, #threshold, #detail, #delete-point, #point-x, #delete, #save, .notice';
    assert.deepEqual(await outOfSight(editor, controls), []);
    await editor.page.setViewportSize({ width: 1024, height: 768 });
    assert.deepEqual(await outOfSight(editor, controls), []);
  });

  test(`a small phone shows the tools with their labels, either way up (${locale})`, async (t) => {
    const editor = await editorOn(t, TRIANGLE, { ...TABLET, locale, viewport: { width: 360, height: 640 } });
    const controls = '#tools span, #undo, #redo, #fit, #hint, #save, #save-js';
    assert.deepEqual(await outOfSight(editor, controls), []);
    await editor.page.setViewportSize({ width: 740, height: 360 });
    assert.deepEqual(await outOfSight(editor, controls), []);
  });
}

test('notices neither cover nor move the sprite, unfold to be read, and follow the language', async (t) => {
  const editor = await editorOn(t, TRIANGLE);
  const boxOf = (selector) => editor.page.locator(selector).boundingBox();
  const stage = await boxOf('#stage');
  await editor.open(...[1, 2, 3, 4, 5].map((n) => file(`${n}.json`, '{"a":1}')));
  assert.deepEqual(await boxOf('#stage'), stage);
  assert.ok((await boxOf('#notices')).y >= stage.y + stage.height);
  await editor.page.click('text=4 more');
  assert.deepEqual(await outOfSight(editor, '.notice'), []);
  await editor.page.click('#language');
  await editor.notice('3.json: 这不是形状文件');
});

test('renaming keeps the zoom and the selection, and long names are shown to their ends', async (t) => {
  const editor = await openEditor(t);
  const names = [0, 1].map((n) => `character_femaleAdventurer_walk_left_${n}`);
  await editor.open(shapesFile(Object.fromEntries(names.map((name) => [name, TRIANGLE]))));
  assert.deepEqual(await outOfSight(editor, '.row .name'), []);
  await editor.press('+', '+', ']');
  const zoom = await editor.text('#zoom');
  await editor.page.fill('#name', 'hero');
  await editor.press('Enter');
  assert.deepEqual([await editor.names(), await editor.text('#zoom')], [['hero', names[1]], zoom]);
  assert.equal(await editor.page.isVisible('#point-x'), true);
});
