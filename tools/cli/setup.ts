// `hitpoly setup [DIR] [--core]`: copies what a project needs to where `init` looks.

import { existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { UsageError } from './flags';
import { inLanguage } from './language';
import { writeAtomically } from './output';
import { type Project, recognise } from './setup-projects';

const WASM_MARKS = ['\0asm', 'line_judge', 'segment_intersection'];
const LIBRARY_MARKS = ['HitpolyError', 'hitpoly could not load', 'WXWebAssembly'];
const ADAPTER_MARKS = ['HitpolyError', 'a World of this version of hitpoly'];
const TYPES_MARKS = ['Copied by hitpoly setup'];

/** What every release's copy of each file contains, by which an older copy is told from a game's own file. */
const MARKS: Record<string, string[]> = {
  'hitpoly.wasm': WASM_MARKS,
  'hitpoly.wasm.br': WASM_MARKS,
  'index.js': LIBRARY_MARKS,
  'hitpoly.js': LIBRARY_MARKS,
  'plain.js': ADAPTER_MARKS,
  'hitpoly-cocos.js': ADAPTER_MARKS,
  'hitpoly.d.ts': TYPES_MARKS,
  'hitpoly-cocos.d.ts': TYPES_MARKS,
};

type State = 'absent' | 'current' | 'outdated' | 'foreign';

function stateOf(path: string, content: Buffer): State {
  try {
    if (!lstatSync(path).isFile()) return readFileSync(path).equals(content) ? 'current' : 'foreign';
    const existing = readFileSync(path);
    if (existing.equals(content)) return 'current';
    const text = path.endsWith('.br') ? brotliDecompressSync(existing) : existing;
    return MARKS[basename(path)].every((mark) => text.includes(mark)) ? 'outdated' : 'foreign';
  } catch (error) {
    // Such as a folder by that name, or a file in place of a folder above it.
    return (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'absent' : 'foreign';
  }
}

function isInstalledIn(folder: string): boolean {
  const parent = dirname(folder);
  return existsSync(join(folder, 'node_modules/hitpoly')) || (parent !== folder && isInstalledIn(parent));
}

function readArguments(args: string[]): { folder: string; isCore: boolean } {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const others = args.slice(0, end).filter((arg) => arg !== '--core');
  const [folder = '.', ...extra] = [...others, ...args.slice(end + 1)];
  if (extra.length > 0 || others.some((arg) => arg.startsWith('-'))) {
    throw new UsageError(
      inLanguage(
        'setup takes one folder, and no flag but --core.',
        'setup 只接受一个目录，选项只有 --core。',
      ),
    );
  }
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(inLanguage(`${folder} is not a folder.`, `${folder} 不是目录。`));
  }
  return { folder, isCore: others.length < end };
}

/** Pairs of a file of the package and its path in the project. */
function filesFor(project: Project, folder: string, isCore: boolean): [from: string, to: string][] {
  const wasm = isCore ? 'dist/hitpoly-core.wasm' : 'dist/hitpoly.wasm';
  const files = [...project.scripts];
  for (const each of project.wasmFolders) {
    files.push([wasm, `${each}/hitpoly.wasm`]);
    // A compressed copy that is already there must stay the same build as the other.
    const compressed = `${each}/hitpoly.wasm.br`;
    if ((isCore && project.loadsBrotli) || existsSync(join(folder, compressed)))
      files.push([`${wasm}.br`, compressed]);
  }
  return files;
}

export function setUp(args: string[], packageRoot: string): void {
  const { folder, isCore } = readArguments(args);
  const project = recognise(folder);
  if (!project) {
    throw new Error(
      inLanguage(
        `${resolve(folder)} is not the root of a mini-game (game.json), a Cocos Creator project ` +
          '(package.json with "creator", or project.json) or a LayaAir 3 project (NAME.laya). ' +
          'For a web page, see docs/loading.md.',
        `${resolve(folder)} 不是小游戏（game.json）、Cocos Creator（package.json 含 "creator"，或 project.json）或 ` +
          'LayaAir 3（名称.laya）项目的根目录。网页项目请看 docs/loading.zh-CN.md。',
      ),
    );
  }
  const copies = filesFor(project, folder, isCore).map(([from, to]) => {
    const content = readFileSync(join(packageRoot, from));
    const path = join(folder, to);
    return { path, content, state: stateOf(path, content) };
  });
  const foreign = copies
    .filter(({ state }) => state === 'foreign')
    .map(({ path }) => path)
    .join(', ');
  if (foreign) {
    throw new Error(
      inLanguage(
        `Nothing was written, because something that is not hitpoly's is in the way. Move it: ${foreign}`,
        `没有写入任何文件，因为这些位置已被不属于 hitpoly 的内容占用，请先移走：${foreign}`,
      ),
    );
  }

  console.log(inLanguage(`Found a ${project.kind} project.`, `项目类型：${project.kind}`));
  for (const { path, content, state } of copies) {
    if (state !== 'current') writeAtomically(path, content);
    const done = state === 'absent' ? inLanguage('copied', '已复制') : inLanguage('updated', '已更新');
    console.log(`  ${state === 'current' ? inLanguage('up to date', '已是最新') : done}: ${path}`);
  }
  const advice = [
    ...project.advice,
    inLanguage('Run this again after each update of hitpoly.', '每次升级 hitpoly 后，请再运行一次本命令。'),
  ];
  if (isCore) {
    advice.push(
      inLanguage(
        'This wasm has no cutting and no routes. Pass --core each time to keep it.',
        '这个 wasm 不含切割和寻路。想继续用它，每次都要加 --core。',
      ),
    );
  }
  if (copies.some(({ path }) => path.endsWith('.br'))) {
    advice.push(
      inLanguage(
        'Upload only one of hitpoly.wasm and hitpoly.wasm.br: see docs/wechat.md.',
        'hitpoly.wasm 和 hitpoly.wasm.br 只需上传一个，见 docs/wechat.zh-CN.md。',
      ),
    );
  }
  if (project.usesNpm && !isInstalledIn(resolve(folder))) {
    advice.unshift(
      inLanguage('Install hitpoly in the project with npm.', '请先用 npm 在项目里安装 hitpoly。'),
    );
  }
  console.log(`\n${advice.join('\n')}\n\n${inLanguage('In your game:', '在游戏里写：')}\n\n${project.code}`);
}
