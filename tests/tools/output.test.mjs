// The forms of the shapes file, with levels in it.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import { root } from '../../scripts/lib/run.mjs';
import { layer, objects, tmx } from './support/levels.mjs';
import { SHEET, cocosAtlas } from './support/sheets.mjs';
import { workspace } from './support/tools.mjs';

const require = createRequire(import.meta.url);
const NAMES = ['__proto__', '"];throw 1;//', '`${x}` */ \u2028\\', '主角', ',"__proto__":'];
const xml = (text) => text.replaceAll('"', '&quot;');
const property = (name) => `<property name="${xml(name)}" value="${xml(name)}"/>`;
const properties = `<properties>${NAMES.map(property).join('')}</properties>`;
const FILES = {
  'sheet.png': SHEET,
  'a.plist': cocosAtlas(NAMES),
  '__proto__.tmx': tmx(
    layer('Ground') + objects(...NAMES.map((name) => `<object name="${xml(name)}">${properties}</object>`)),
  ),
};

test('names from files stay text in every form', async (t) => {
  const { run, trace, path } = workspace(t, FILES);
  const { stderr, ...expected } = trace('.', '--levels', '-q');
  assert.deepEqual(
    [Object.keys(expected.shapes), Object.keys(expected.levels), stderr],
    [NAMES, ['__proto__'], ''],
  );
  assert.deepEqual(Object.keys(Object.values(expected.levels)[0][1].properties), NAMES);
  for (const ending of ['json', 'js', 'mjs', 'ts'])
    assert.equal(run('trace', '.', '--levels', '-o', `out/a.${ending}`).status, 0);
  const compilerOptions = { module: ts.ModuleKind.ESNext, target: ts.ScriptTarget.ES2017 };
  writeFileSync(
    path('out/ts.mjs'),
    ts.transpileModule(readFileSync(path('out/a.ts'), 'utf8'), { compilerOptions }).outputText,
  );
  const [module, typed] = await Promise.all(
    ['a', 'ts'].map((name) => import(pathToFileURL(path(`out/${name}.mjs`)))),
  );
  for (const { traced, ...file } of [
    require(path('out/a.json')),
    require(path('out/a.js')),
    module.default,
    typed.default,
  ]) {
    assert.deepEqual(file, expected);
    assert.deepEqual(Object.keys(traced['../a.plist'].shapes), NAMES);
  }
  for (const ending of ['json', 'js', 'mjs', 'ts']) {
    const again = run('trace', '.', '--levels', '-o', `out/a.${ending}`);
    assert.equal(again.status, 0);
    assert.doesNotMatch(again.stderr, /Kept|Removed|warning/);
  }
  assert.deepEqual([typed.shapes, typed.levels], [expected.shapes, expected.levels]);
});

test('the typed module fits World, and a misspelt name is a type error', (t) => {
  const { run, path } = workspace(t, {
    'sheet.png': SHEET,
    'a.plist': cocosAtlas(['hero']),
    'cave.tmx': tmx(layer('Ground') + objects('<object type="Lift" width="9" height="3" rotation="5"/>')),
    'game.ts': `import { World } from 'hitpoly';
      import file, { levels, shapes } from './shapes';
      const world = new World();
      world.add(shapes.hero);
      world.add(file.shapes.herro);
      for (const item of levels.cave) world.add(item.shape, { ...item.options, data: item });`,
  });
  mkdirSync(path('node_modules'));
  symlinkSync(root, path('node_modules/hitpoly'), 'junction');
  assert.equal(run('trace', 'a.plist', 'cave.tmx', '-o', 'shapes.ts').status, 0);
  const options = {
    strict: true,
    isolatedModules: true,
    types: [],
    lib: ['lib.es2020.d.ts'],
    skipLibCheck: true,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
  };
  const errors = ts.getPreEmitDiagnostics(ts.createProgram([path('game.ts')], options));
  assert.match(
    errors.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' ')).join('\n'),
    /^Property 'herro' does not exist.*$/,
  );
});
