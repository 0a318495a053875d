// The list of levels, and the keys that a shapes file has beside its shapes.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { objects, tmx } from '../../tools/support/levels.mjs';
import { workspace } from '../../tools/support/tools.mjs';
import { file, openEditor, picture, shapesFile, TABLET } from '../editor-driver.mjs';

const TRIANGLE = [[10, 10], [50, 10], [30, 50]];
const SQUARE = [[0, 0], [9, 0], [9, 9], [0, 9]];
const fileWith = (name, keys) =>
  file(name, JSON.stringify({ format: 'hitpoly', version: 1, shapes: {}, ...keys }));
const saved = async (editor) => JSON.parse((await editor.save()).text);
const levelNames = (editor) =>
  editor.frame().then(() => editor.page.locator('.level .name:visible').allTextContents());
const WORLD = {
  shapes: { rock: TRIANGLE },
  levels: { cave: [{ name: 'a' }], hill: [] },
  origins: { cave: { x: 0, y: 0 }, hill: { x: 256, y: 0 } },
  generator: 'mine',
};

for (const [device, options] of Object.entries({
  desktop: {},
  tablet: TABLET,
  phone: { ...TABLET, viewport: { width: 360, height: 640 } },
})) {
  test(`levels stay in sight when the shapes are gone, and can be removed (${device})`, async (t) => {
    const editor = await openEditor(t, options);
    await editor.open(fileWith('old.json', WORLD));
    await editor.page.click('#delete');
    assert.deepEqual(await levelNames(editor), ['cave', 'hill']);
    await editor.page.getByRole('button', { name: 'Remove the level “cave”' }).click();
    const { levels, origins } = await saved(editor);
    assert.deepEqual([levels, origins], [{ hill: [] }, { hill: { x: 256, y: 0 } }]);
    await editor.press('Control+z');
    assert.deepEqual(await levelNames(editor), ['cave', 'hill']);
    assert.match(await editor.clear('dismiss'), /and 2 levels/);

    for (const name of ['hill', 'cave']) {
      // Drawing the list replaces its buttons, which must not come between the focus and the key.
      await editor.frame();
      await editor.page.getByRole('button', { name }).press('Enter');
    }
    await editor.open(shapesFile({ hero: SQUARE }, 'new.json'));
    assert.deepEqual(await saved(editor), { format: 'hitpoly', version: 1, shapes: { hero: SQUARE } });
  });
}

test('two levels that are removed within one frame both go', async (t) => {
  const editor = await openEditor(t);
  await editor.open(fileWith('old.json', WORLD));
  await editor.page.locator('.level button').evaluateAll((all) => all.forEach((button) => button.click()));
  assert.deepEqual(await levelNames(editor), []);
});

test('a level that gives up its name takes its origin along', async (t) => {
  const editor = await openEditor(t);
  await editor.open(fileWith('a.json', WORLD));
  await editor.open(
    fileWith('b.json', { levels: { hill: [{ name: 'b' }] }, origins: { hill: { x: 9, y: 9 } } }),
  );
  assert.deepEqual((await saved(editor)).origins, {
    cave: { x: 0, y: 0 },
    hill: { x: 9, y: 9 },
    'hill-2': { x: 256, y: 0 },
  });
});

test('a map takes its class defaults from a project file that is opened with it', async (t) => {
  const editor = await openEditor(t);
  const project = { propertyTypes: [{ name: 'Coin', members: [{ name: 'score', type: 'int', value: 10 }] }] };
  await editor.open(
    file('game.tiled-project', JSON.stringify(project)),
    file('a.tmx', tmx(objects('<object type="Coin"/>'))),
  );
  assert.equal(await editor.page.locator('.notice.error').count(), 0);
  assert.deepEqual((await saved(editor)).levels.a[0].properties, { score: 10 });
});

test('blank frames, uuids and padding are merged, and follow a rename and a deletion', async (t) => {
  const editor = await openEditor(t);
  await editor.open(
    fileWith('a.json', {
      shapes: { rock: TRIANGLE, body: TRIANGLE },
      blank: ['idle'],
      uuids: { u1: 'rock', u2: 'body' },
      padding: { rock: 2 },
    }),
    fileWith('b.json', {
      shapes: { body: SQUARE, gone: SQUARE },
      blank: ['stone'],
      uuids: { u3: 'body', u4: 'gone' },
      padding: { body: 1, gone: 3 },
    }),
  );
  await editor.page.fill('#name', 'stone');
  await editor.press('Enter');
  await editor.page.click('.row:has-text("gone")');
  await editor.page.click('#delete');
  const { blank, uuids, padding } = await saved(editor);
  assert.deepEqual([blank, uuids], [['idle'], { u1: 'stone', u2: 'a/body', u3: 'b/body' }]);
  assert.deepEqual(padding, { stone: 2, 'b/body': 1 });
});

test('tracing again keeps what was edited or drawn in the editor, and updates the rest', async (t) => {
  const disc = (radius) => picture('', 64, (x, y) => 255 * (Math.hypot(x - 32, y - 32) < radius)).buffer;
  const { run, path } = workspace(t, { 'art/a.png': disc(20), 'art/b.png': disc(20) });
  const traceInto = (name) => {
    assert.equal(run('trace', 'art', '--out', name).status, 0);
    return JSON.parse(readFileSync(path(name), 'utf8')).shapes;
  };
  const first = traceInto('shapes.json');
  const editor = await openEditor(t);
  await editor.open(file('shapes.json', readFileSync(path('shapes.json'))));
  await editor.press(']', 'ArrowUp');
  await editor.open(file('sword.txt', TRIANGLE.join('\n')));
  const edited = await editor.save();
  writeFileSync(path('shapes.json'), edited.text);
  for (const name of ['a', 'b']) writeFileSync(path(`art/${name}.png`), disc(28));
  const [kept, again] = [JSON.parse(edited.text).shapes, traceInto('shapes.json')];
  assert.notDeepEqual(kept.a, first.a);
  assert.deepEqual([again.a, again.sword], [kept.a, kept.sword]);
  assert.notDeepEqual(again.b, first.b);

  // A file that the editor began has nothing that the command may replace.
  await editor.clear();
  await editor.open(file('a.txt', TRIANGLE.join('\n')));
  writeFileSync(path('own.json'), (await editor.save()).text);
  assert.deepEqual(traceInto('own.json').a.points, TRIANGLE);
});

test('a shapes module opens whole after a formatter has rewritten it', async (t) => {
  const data = `{
    format: 'hitpoly', // Do not edit.
    version: 1,
    shapes: { rock: ${JSON.stringify(TRIANGLE)}, },
  }`;
  for (const [name, text] of [
    ['a.js', `module.exports = ${data}`],
    ['a.ts', `const file: ShapesFile = ${data};\nexport default file;`],
  ]) {
    const editor = await openEditor(t);
    await editor.open(file(name, text));
    assert.deepEqual(await editor.savedShapes(), { rock: TRIANGLE });
    await editor.open(file(`cut-${name}`, text.slice(0, text.indexOf(']]') + 2)));
    await editor.notice('cut short');
    assert.deepEqual(await editor.names(), ['rock']);
  }
});
