// Every message has both languages, and the command speaks the one that is asked for.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { transformSync } from 'esbuild';
import { root } from '../../scripts/lib/run.mjs';
import { layer, tmx } from './support/levels.mjs';
import { SHEET, cocosAtlas } from './support/sheets.mjs';
import { workspace } from './support/tools.mjs';

const sourcesIn = (folder, ending) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => [name, readFileSync(join(root, folder, name), 'utf8')]);

const entries = [];
for (const [, source] of sourcesIn('tools/js/messages', '.ts').filter(([name]) => name !== 'index.ts')) {
  const module = await import(
    `data:text/javascript,${encodeURIComponent(transformSync(source, { loader: 'ts' }).code)}`
  );
  entries.push(...Object.values(module).flatMap(Object.entries));
}
const messages = new Map(entries);
const valuesOf = (template) => [...new Set(template.match(/(?<=\{)\w+(?=[:}])/g))].sort();

test('each key is used once, and its Chinese has the values of its English', () => {
  assert.equal(messages.size, entries.length);
  for (const [key, [english, chinese]] of messages) {
    assert.deepEqual(valuesOf(chinese), valuesOf(english), key);
    assert.match(chinese, /[\u4e00-\u9fff：]/, key);
  }
});

test('each key that the Rust tools give has a message, and all the values that it needs', () => {
  const rust = sourcesIn('tools/src', '.rs')
    .map(([, source]) => source.replace(/\/\/.*/g, ''))
    .join('\n');
  const notes = [...rust.matchAll(/note!\(\s*"(\w+)"([^;]*)/g)];
  assert.ok(notes.length > 60);
  for (const [, key, rest] of notes) {
    assert.ok(messages.has(key), key);
    for (const value of valuesOf(messages.get(key)[0]))
      assert.match(rest, new RegExp(`,\\s*${value}\\b`), key);
  }
  // Those that reach `note!` through a variable.
  const passed = rust.match(
    /(?<=")(line|psd|svg|in|too|not|grid(?!Tiles))[A-Z]\w+(?=")|(?<=")\w+Damaged(?=")/g,
  );
  assert.deepEqual(
    passed.filter((key) => !messages.has(key)),
    [],
  );
});

test('the command speaks Chinese under a Chinese locale or --lang zh', (t) => {
  const { run, runIn } = workspace(t, {
    'sheet.png': SHEET,
    'a.plist': cocosAtlas(['hero']),
    'cave.tmx': tmx(layer('地面', '1,2')),
    'bow.txt': '0,0\n10,10\n10,0\n0,10',
    'b.txt': '0,0\n9,0\n7',
  });
  const args = ['trace', 'a.plist', 'cave.tmx', 'bow.txt', 'b.txt', 'gone.png'];
  const { stderr } = run(...args, '--lang', 'zh');
  assert.deepEqual(stderr.split('\n'), [
    '错误：gone.png：找不到这个文件或文件夹。',
    '[1/4] hero：5 个点，占 9 × 8 的 26%',
    '错误：cave.tmx：图层“地面”：图块数据不够 3 × 2 格：请重新保存地图。',
    '错误：bow.txt：轮廓在 (5, 5) 处自相交。请沿着边缘按顺序排列各点。',
    '错误：b.txt：第 3 行“7”不是一个点：请写出 x 和 y，例如 42, 8。',
    '有 4 个错误，未输出任何形状。',
    '',
  ]);
  assert.equal(runIn('zh_CN.UTF-8', ...args).stderr, stderr);
  assert.equal(runIn('zh_CN.UTF-8', '--lang=en', ...args).stderr, run(...args).stderr);
  assert.match(
    run('--lang', 'zh-CN', 'trace', 'a', '--threshold', '0').stderr,
    /^错误：--threshold 的值是“0”：请给出从 1 到 255 的整数。/,
  );
  assert.equal(run('trace', 'a', '--lang', 'fr').status, 2);
  const flagsOf = (language) => run('--help', '--lang', language).stdout.match(/(?<=^ +(-\w, )?)--[\w-]+/gm);
  assert.deepEqual(flagsOf('zh'), flagsOf('en'));
  assert.match(run('--help', '--lang', 'zh').stdout, /用法：/);
});
