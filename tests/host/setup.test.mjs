// `npx hitpoly setup`, on each kind of project.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/run.mjs';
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

test('a mini-game runs the lines that it prints', async () => {
  const folder = folderWith({ ...MINIGAME, 'shapes.js': 'exports.shapes = { hero: [0, 0, 9, 0, 0, 9] };' });
  const code = setup(folder).stdout.split('In your game:')[1];
  writeFiles(folder, { 'game.js': code.replace(/\/\/ Every frame.*/, 'done(world.size);') });
  assert.equal(await new Promise((done) => createHost(folder, { globals: { done } }).require('game.js')), 1);
});

test('a mini-game may keep its code in a subfolder', () => {
  const files = { 'project.config.json': '{ "miniprogramRoot": "小游戏/" }', '小游戏/game.js': '' };
  assert.deepEqual(addedTo(files).added, ['小游戏/hitpoly/hitpoly.wasm', '小游戏/hitpoly/index.js']);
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
  const names = ['index.js', 'hitpoly.wasm'];
  const older = names.map((name) => [`hitpoly/${name}`, Buffer.concat([shipped(name), Buffer.from('old')])]);
  const folder = folderWith({ ...MINIGAME, ...Object.fromEntries(older) });
  assert.equal(setup(folder).stdout.match(/updated: /g).length, 2);
  for (const name of names) assert.ok(readFileSync(join(folder, 'hitpoly', name)).equals(shipped(name)));
  assert.equal(setup(folder).stdout.match(/up to date: /g).length, 2);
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
    [['--force'], 2, /no flags/],
  ]) {
    const result = setup(folder, ...args);
    assert.equal(result.status, status);
    assert.match(result.stderr, message);
  }
  assert.equal(filesIn(folder).length, 3);
});
