// The kinds of project that `hitpoly setup` knows: how to tell each, what it needs, and what to paste.

import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { inLanguage } from './language';

export interface Project {
  kind: string;
  /** The folders of the project that get the wasm. */
  wasmFolders: string[];
  /** Each is a file of the package, and its path in the project. */
  scripts: [from: string, to: string][];
  /** Whether the host can load a wasm that is compressed with brotli. */
  loadsBrotli: boolean;
  /** Whether the game imports the package, and so has to have it installed. */
  usesNpm: boolean;
  advice: string[];
  code: string;
}

const COCOS_3_USUAL = ['web-mobile', 'web-desktop', 'wechatgame', 'bytedance-mini-game'];
/** Each gets a copy once the project has a build or a template for it. */
const COCOS_3_OTHERS = [
  ...['alipay-mini-game', 'fb-instant-games', 'honor-mini-game', 'huawei-quick-game'],
  ...['oppo-mini-game', 'vivo-mini-game', 'xiaomi-quick-game'],
];
const COCOS_2_USUAL = ['web-mobile', 'web-desktop', 'wechatgame', 'bytedance'];
const COCOS_2_OTHERS = ['alipay', 'fb-instant-games', 'huawei', 'qgame', 'quickgame', 'xiaomi'];

/** The fields of a JSON file, or none if it cannot be read. */
function fieldsOf(path: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(new TextDecoder().decode(readFileSync(path))));
  } catch {
    return {};
  }
}

const everyFrame = () => `// ${inLanguage('Every frame:', '每一帧：')}`;

const engineCode = (imports: string, sprite: string) => `${imports}

// ${inLanguage('Once, in an async method:', '只需一次，写在 async 方法里：')}
await init();
const world = new World();
world.hero = attach(world, ${sprite}, outlines);

${everyFrame()}
sync(world);
world.step();`;

const npmImports = (engine: string) => `import { init, World } from 'hitpoly';
import { attach, sync } from 'hitpoly/${engine}';
import outlines from './shapes.mjs';`;

function buildTemplates(folder: string, usual: string[], others: string[]): string[] {
  const isUsed = (platform: string) =>
    ['build', 'build-templates'].some((parent) => existsSync(join(folder, parent, platform)));
  return [...usual, ...others.filter(isUsed)].map((platform) => `build-templates/${platform}/hitpoly`);
}

const otherPlatformAdvice = () =>
  inLanguage(
    'After the first build for another platform, run this again and build again.',
    '第一次构建其他平台之后，请再运行一次本命令，然后重新构建。',
  );

function cocos3(folder: string): Project | undefined {
  if (!fieldsOf(join(folder, 'package.json')).creator) return undefined;
  return {
    kind: 'Cocos Creator 3',
    wasmFolders: ['preview-template/hitpoly', ...buildTemplates(folder, COCOS_3_USUAL, COCOS_3_OTHERS)],
    scripts: [],
    loadsBrotli: false,
    usesNpm: true,
    advice: [traceAdvice(folder, 'assets', 'assets/shapes.mjs'), otherPlatformAdvice()],
    code: engineCode(npmImports('cocos'), 'this.node'),
  };
}

/**
 * Creator 2 knows no `exports` and no .mjs files, and its scripts must all have different names. It gets no
 * preview-templates folder, which would replace the editor's own preview page.
 */
function cocos2(folder: string): Project | undefined {
  const { engine } = fieldsOf(join(folder, 'project.json'));
  if (engine !== 'cocos-creator-js' && engine !== 'cocos2d-html5') return undefined;
  const files = ['hitpoly.js', 'hitpoly.d.ts', 'hitpoly-cocos.js', 'hitpoly-cocos.d.ts'];
  const imports = `import { init, World } from './hitpoly/hitpoly';
import { attach, sync } from './hitpoly/hitpoly-cocos';
import * as outlines from './shapes';`;
  return {
    kind: 'Cocos Creator 2',
    wasmFolders: buildTemplates(folder, COCOS_2_USUAL, COCOS_2_OTHERS),
    scripts: files.map((file) => [`dist/creator2/${file}`, `assets/hitpoly/${file}`]),
    loadsBrotli: false,
    usesNpm: false,
    advice: [
      traceAdvice(folder, 'assets', 'assets/shapes.js'),
      inLanguage(
        'If Creator asks whether to import hitpoly.js as a plugin, answer No.',
        '如果 Creator 询问是否把 hitpoly.js 导入为插件，请选“否”。',
      ),
      otherPlatformAdvice(),
    ],
    code: engineCode(imports, 'this.node'),
  };
}

function laya(folder: string): Project | undefined {
  // LayaAir 2 has a folder named .laya.
  const isProjectFile = (name: string) => name.endsWith('.laya') && statSync(join(folder, name)).isFile();
  if (!readdirSync(folder).some(isProjectFile)) return undefined;
  return {
    kind: 'LayaAir 3',
    wasmFolders: ['bin/hitpoly'],
    scripts: [],
    loadsBrotli: false,
    usesNpm: true,
    advice: [
      traceAdvice(folder, 'assets', 'src/shapes.mjs'),
      inLanguage(
        'In the build settings, keep copyBinFiles on, and leave hitpoly.wasm out of version management.',
        '在“构建发布”里保持勾选“拷贝BIN目录下文件”，并把 hitpoly.wasm 加入“忽略版本管理的文件”。',
      ),
    ],
    code: engineCode(npmImports('laya'), 'this.owner as Laya.Sprite'),
  };
}

function minigame(folder: string): Project | undefined {
  const { miniprogramRoot } = fieldsOf(join(folder, 'project.config.json'));
  const isGameRoot = (path: unknown): path is string =>
    typeof path === 'string' &&
    ['game.json', 'game.js'].some((name) => existsSync(join(folder, path, name))) &&
    ['game.json', 'project.config.json', 'manifest.json'].some((name) =>
      [path, '.'].some((parent) => existsSync(join(folder, parent, name))),
    );
  const gameRoot = [miniprogramRoot, '.'].find(isGameRoot);
  if (gameRoot === undefined) return undefined;
  const inGame = (path: string) => posix.join(gameRoot, path);
  const pictures = inGame(existsSync(join(folder, gameRoot, 'images')) ? 'images' : '.');
  const sprite = inLanguage(
    'player is any object with x, y, width, height and img. Attach the other sprites likewise.',
    'player 是任何带有 x、y、width、height 和 img 的对象。其他精灵也这样 attach。',
  );
  return {
    kind: inLanguage('mini-game', '小游戏'),
    wasmFolders: [inGame('hitpoly')],
    scripts: ['index.js', 'plain.js'].map((file) => [`miniprogram_dist/${file}`, inGame(`hitpoly/${file}`)]),
    loadsBrotli: true,
    usesNpm: false,
    advice: [traceAdvice(folder, pictures, inGame('shapes.js'))],
    code: `const { init, World } = require('./hitpoly/index.js');
const { attach, sync } = require('./hitpoly/plain.js');
const outlines = require('./shapes.js');

init().then(() => {
  const world = new World();
  // ${sprite}
  world.hero = attach(world, player, outlines);

  ${everyFrame()}
  sync(world);
  world.step();
});`,
  };
}

/** The deepest folder under `path` that holds all its pictures, or `undefined` if it has none. */
function pictureFolder(project: string, path: string): string | undefined {
  if (!statSync(join(project, path), { throwIfNoEntry: false })?.isDirectory()) return undefined;
  const entries = readdirSync(join(project, path), { withFileTypes: true });
  if (entries.some(({ name }) => /\.(png|webp|svg|psd)$/i.test(name))) return path;
  const found = entries
    .filter((entry) => entry.isDirectory() && !/^(\.|node_modules$|miniprogram_npm$)/.test(entry.name))
    .flatMap(({ name }) => pictureFolder(project, posix.join(path, name)) ?? []);
  return found.length > 1 ? path : found[0];
}

const quotedForShell = (path: string) => (/^[\p{L}\p{N}_./-]+$/u.test(path) ? path : `"${path}"`);

function traceAdvice(project: string, under: string, out: string): string {
  const pictures = pictureFolder(project, under) ?? (existsSync(join(project, under)) ? under : '.');
  const command = `npx hitpoly trace ${quotedForShell(pictures)} --out ${quotedForShell(out)}`;
  return `${inLanguage("Trace your pictures, in the project's folder: ", '在项目目录里描出图片的轮廓：')}${command}`;
}

export function recognise(folder: string): Project | undefined {
  return cocos3(folder) ?? cocos2(folder) ?? laya(folder) ?? minigame(folder);
}
