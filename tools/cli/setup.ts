// `hitpoly setup [DIR]`: copies what a project needs to where `init` looks.

import { existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { UsageError } from './flags';
import { inLanguage } from './language';
import { writeAtomically } from './output';
import { recognise } from './setup-projects';

/** What every release's copy of each file holds. */
const SIGNS: Record<string, string[]> = {
  'hitpoly.wasm': ['\0asm', 'line_judge', 'segment_intersection'],
  'index.js': ['HitpolyError', 'hitpoly could not load', 'WXWebAssembly'],
};

type State = 'absent' | 'current' | 'outdated' | 'foreign';

function stateOf(path: string, file: string, content: Buffer): State {
  try {
    if (!lstatSync(path).isFile()) return readFileSync(path).equals(content) ? 'current' : 'foreign';
    const existing = readFileSync(path);
    if (existing.equals(content)) return 'current';
    return SIGNS[file].every((sign) => existing.includes(sign)) ? 'outdated' : 'foreign';
  } catch (error) {
    // Such as a folder by that name, or a file in place of a folder above it.
    return (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'absent' : 'foreign';
  }
}

function isInstalledIn(folder: string): boolean {
  const parent = dirname(folder);
  return existsSync(join(folder, 'node_modules/hitpoly')) || (parent !== folder && isInstalledIn(parent));
}

function folderFrom(args: string[]): string {
  const [folder = '.', ...extra] = args[0] === '--' ? args.slice(1) : args;
  if (extra.length > 0 || (args[0] !== '--' && folder.startsWith('-'))) {
    throw new UsageError(
      inLanguage('setup takes one folder, and no flags.', 'setup 只接受一个目录，没有其他选项。'),
    );
  }
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(inLanguage(`${folder} is not a folder.`, `${folder} 不是目录。`));
  }
  return folder;
}

export function setUp(args: string[], packageRoot: string): void {
  const folder = folderFrom(args);
  const project = recognise(folder);
  if (!project) {
    throw new Error(
      inLanguage(
        `${resolve(folder)} is not the root of a mini-game (game.json), a Cocos Creator 3 project ` +
          '(package.json with "creator") or a LayaAir 3 project (NAME.laya). ' +
          'For a web page, see docs/loading.md.',
        `${resolve(folder)} 不是小游戏（game.json）、Cocos Creator 3（package.json 含 "creator"）或 ` +
          'LayaAir 3（名称.laya）项目的根目录。网页项目请看 docs/loading.zh-CN.md。',
      ),
    );
  }
  const copies = project.copies.map(([file, destination]) => {
    const content = readFileSync(join(packageRoot, 'miniprogram_dist', file));
    const path = join(folder, destination, file);
    return { path, content, state: stateOf(path, file, content) };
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
  if (project.usesNpm && !isInstalledIn(resolve(folder))) {
    advice.unshift(
      inLanguage('Install hitpoly in the project with npm.', '请先用 npm 在项目里安装 hitpoly。'),
    );
  }
  console.log(`\n${advice.join('\n')}\n\n${inLanguage('In your game:', '在游戏里写：')}\n\n${project.code}`);
}
