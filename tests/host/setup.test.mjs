// `npx hitpoly setup`, on each kind of project.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { test } from 'node:test';
import babel from '@babel/standalone';
import { root } from '../../scripts/lib/run.mjs';
import { cocosNode } from '../engines/mocks.mjs';
import { folderWith, writeFiles } from '../support/folders.mjs';
import { createHost } from '../support/minigame-host.mjs';
import { assemble } from './assemble.mjs';

const shipped = (name) => readFileSync(join(root, 'miniprogram_dist', name));
const MINIGAME = { 'game.js': '', 'game.json': '{}' };
const COCOS = { 'package.json': '\ufeff{ "creator": { "version": "3.8.4" } }' };

function setup(cwd, ...args) {
  const command = [join(root, 'dist/cli.js'), 'setup', '--lang', 'en', ...args];
  return spawnSync(process.execPath, command, { cwd, encoding: 'utf8' });
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll(sep, '/'))
    .sort();

function addedTo(files) {
  const folder = folderWith(files);
  const { status, stdout, stderr } = setup(root, folder);
  assert.equal(status, 0, stderr);
  const added = filesIn(folder).filter((path) => !(path in files));
  for (const path of added)
    assert.ok(readFileSync(join(folder, path)).equals(shipped(path.split('/').pop())));
  return { added, stdout };
}

test('a mini-game runs the lines that it prints, and its hero is as large as it is drawn', async () => {
  const hero = { type: 'rect', size: [186, 130], width: 186, height: 130 };
  const folder = folderWith({
    ...MINIGAME,
    'shapes.js': `module.exports = ${JSON.stringify({ shapes: { hero } })};`,
  });
  const code = setup(folder).stdout.split('In your game:')[1];
  writeFiles(folder, { 'game.js': code.replace('world.step();', 'done(world.hero.bounds());') });
  const player = { x: 1, y: 2, width: 80, height: 80, img: { src: 'images/hero.png' } };
  const bounds = await new Promise((done) =>
    createHost(folder, { globals: { done, player } }).require('game.js'),
  );
  assert.deepEqual(Object.values(bounds), [1, 2, 80, 80]);
});

test('--core installs the smaller wasm, and a later run replaces both its copies', () => {
  const folder = folderWith(MINIGAME);
  for (const [args, name] of [
    [['--core'], 'hitpoly-core'],
    [[], 'hitpoly'],
  ]) {
    assert.equal(setup(folder, ...args).status, 0);
    for (const ending of ['wasm', 'wasm.br']) {
      const copy = readFileSync(join(folder, `hitpoly/hitpoly.${ending}`));
      assert.ok(copy.equals(readFileSync(join(root, `dist/${name}.${ending}`))));
    }
  }
});

for (const [files, printed] of [
  [
    { ...COCOS, 'assets/res/art/a.png': '', 'assets/res/art/ui/b.PNG': '', 'assets/scripts/a.ts': '' },
    'assets/res/art',
  ],
  [{ ...COCOS, 'assets/a/a.png': '', 'assets/b/b.png': '' }, 'assets'],
  [{ ...COCOS, 'assets/my 图片/a.png': '' }, '"assets/my 图片"'],
  [{ 'game.laya': '', 'assets/main.ls': '' }, 'assets'],
  [{ ...MINIGAME, 'images/a.png': '', 'screenshot.png': '' }, 'images'],
  [{ ...MINIGAME, 'res/img/a.png': '', 'node_modules/a/logo.png': '' }, 'res/img'],
]) {
  test(`it says to trace ${printed} in a project with ${Object.keys(files).at(-1)}`, () => {
    assert.equal(setup(folderWith(files)).stdout.match(/hitpoly trace (.*) --out/)[1], printed);
  });
}

test("Creator 2 gets scripts that work as ES5, and keeps the editor's own preview page", async () => {
  const folder = folderWith({ 'project.json': '{ "engine": "cocos-creator-js" }', 'assets/a.png': '' });
  assert.match(setup(folder).stdout, /Cocos Creator 2[^]*'.\/hitpoly\/hitpoly-cocos'/);
  assert.deepEqual(
    filesIn(folder).filter((path) => path.startsWith('preview')),
    [],
  );
  const load = (name) => {
    const source = readFileSync(join(folder, `assets/hitpoly/${name}.js`), 'utf8');
    const { code } = babel.transform(source, { presets: [['env', { loose: true }]], compact: true });
    const module = { exports: {} };
    // The preview server has the project's folder under /project/.
    const fetch = async (address) =>
      new Response(readFileSync(join(folder, address.replace(/^\/project\//, ''))));
    new Function('module', 'exports', 'CC_PREVIEW', 'fetch', code)(module, module.exports, true, fetch);
    return module.exports;
  };
  const [{ init, World }, { attach }] = ['hitpoly', 'hitpoly-cocos'].map(load);
  await init();
  const node = cocosNode({ worldMatrix: { m12: 7 } });
  assert.equal(attach(new World(), node, [0, 0, 9, 0, 0, 9]).x, 7);
  assert.equal(setup(folder).stdout.match(/up to date: /g).length, 8);
});

test('a mini-game may keep its code in a subfolder', () => {
  const files = { 'project.config.json': '{ "miniprogramRoot": "小游戏/" }', '小游戏/game.js': '' };
  assert.deepEqual(addedTo(files).added, [
    '小游戏/hitpoly/hitpoly.wasm',
    '小游戏/hitpoly/index.js',
    '小游戏/hitpoly/plain.js',
  ]);
});

test('Cocos gets the wasm for its preview, the usual platforms and those that it has built', () => {
  const { added, stdout } = addedTo({ ...COCOS, 'build/oppo-mini-game/main.js': '' });
  const platforms = ['bytedance-mini-game', 'oppo-mini-game', 'web-desktop', 'web-mobile', 'wechatgame'];
  const folders = [...platforms.map((platform) => `build-templates/${platform}`), 'preview-template'];
  assert.deepEqual(
    added,
    folders.map((folder) => `${folder}/hitpoly/hitpoly.wasm`),
  );
  assert.match(stdout, /Install hitpoly[^]*'hitpoly\/cocos'/);
});

test('Laya gets it in bin/', () => {
  const { added, stdout } = addedTo({ '打飞机.laya': '{}', 'node_modules/hitpoly/package.json': '{}' });
  assert.deepEqual(added, ['bin/hitpoly/hitpoly.wasm']);
  assert.match(stdout, /^(?![^]*Install)[^]*copyBinFiles[^]*'hitpoly\/laya'/);
});

test('its own files are updated, and then left alone', () => {
  const names = ['index.js', 'plain.js', 'hitpoly.wasm'];
  const older = names.map((name) => [`hitpoly/${name}`, Buffer.concat([shipped(name), Buffer.from('old')])]);
  const folder = folderWith({ ...MINIGAME, ...Object.fromEntries(older) });
  assert.equal(setup(folder).stdout.match(/updated: /g).length, 3);
  for (const name of names) assert.ok(readFileSync(join(folder, 'hitpoly', name)).equals(shipped(name)));
  assert.equal(setup(folder).stdout.match(/up to date: /g).length, 3);
});

for (const [path, content] of [
  ['hitpoly/index.js', "module.exports = require('hitpoly'); // mine"],
  ['hitpoly/hitpoly.wasm', assemble('(func (export "mine"))')],
  ['hitpoly/hitpoly.wasm/notes.txt', 'mine'],
  ['hitpoly', 'mine'],
]) {
  test(`nothing is written when ${path} is someone else's`, () => {
    const folder = folderWith({ ...MINIGAME, [path]: content });
    const before = filesIn(folder);
    const { status, stderr } = setup(folder);
    assert.deepEqual([status, filesIn(folder)], [1, before]);
    assert.match(stderr, /Nothing was written/);
    assert.ok(readFileSync(join(folder, path)).equals(Buffer.from(content)));
  });
}

test('any other folder, or command line, is refused', () => {
  const folder = folderWith({ 'game.js': '', 'package.json': '{ broken', '.laya/compile.js': '' });
  for (const [args, status, message] of [
    [[], 1, /not the root of a mini-game/],
    [['--lang', 'zh'], 1, /不是小游戏/],
    [['gone'], 1, /gone is not a folder/],
    [['a', 'b'], 2, /one folder/],
    [['--force'], 2, /no flag but/],
  ]) {
    const result = setup(folder, ...args);
    assert.equal(result.status, status);
    assert.match(result.stderr, message);
  }
  assert.equal(filesIn(folder).length, 3);
});
