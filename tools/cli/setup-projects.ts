// The kinds of project that `hitpoly setup` knows: how to tell each, what it needs, and what to paste.

import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { inLanguage } from './language';

export interface Project {
  kind: string;
  /** Each is a file of miniprogram_dist/, and the folder of the project that it goes to. */
  copies: [file: string, folder: string][];
  /** Whether the game imports the package, and so has to have it installed. */
  usesNpm: boolean;
  advice: string[];
  code: string;
}

const WASM = 'hitpoly.wasm';

const COCOS_USUAL = ['web-mobile', 'web-desktop', 'wechatgame', 'bytedance-mini-game'];
/** Each gets a copy once the project has a build or a template for it. */
const COCOS_OTHERS = [
  ...['alipay-mini-game', 'fb-instant-games', 'honor-mini-game', 'huawei-quick-game'],
  ...['oppo-mini-game', 'vivo-mini-game', 'xiaomi-quick-game'],
];

/** The fields of a JSON file, or none if it cannot be read. */
function fieldsOf(path: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(new TextDecoder().decode(readFileSync(path))));
  } catch {
    return {};
  }
}

const engineCode = (engine: string, sprite: string) => `import { init, World } from 'hitpoly';
import { attach, sync } from 'hitpoly/${engine}';
import outlines from './shapes.mjs';

// ${inLanguage('Once, in an async method:', '只需一次，写在 async 方法里：')}
await init();
const world = new World();
world.hero = attach(world, ${sprite}, outlines);

// ${inLanguage('Every frame:', '每一帧：')}
sync(world);
world.step();`;

function cocos(folder: string): Project | undefined {
  if (!fieldsOf(join(folder, 'package.json')).creator) return undefined;
  const isUsed = (platform: string) =>
    ['build', 'build-templates'].some((parent) => existsSync(join(folder, parent, platform)));
  const platforms = [...COCOS_USUAL, ...COCOS_OTHERS.filter(isUsed)];
  const templates = ['preview-template', ...platforms.map((platform) => `build-templates/${platform}`)];
  return {
    kind: 'Cocos Creator 3',
    copies: templates.map((template) => [WASM, `${template}/hitpoly`]),
    usesNpm: true,
    advice: [
      traceAdvice('assets/textures', 'assets/shapes.mjs'),
      inLanguage(
        'After the first build for another platform, run this again and build again.',
        '第一次构建其他平台之后，请再运行一次本命令，然后重新构建。',
      ),
    ],
    code: engineCode('cocos', 'this.node'),
  };
}

function laya(folder: string): Project | undefined {
  // LayaAir 2 has a folder named .laya.
  const isProjectFile = (name: string) => name.endsWith('.laya') && statSync(join(folder, name)).isFile();
  if (!readdirSync(folder).some(isProjectFile)) return undefined;
  return {
    kind: 'LayaAir 3',
    copies: [[WASM, 'bin/hitpoly']],
    usesNpm: true,
    advice: [
      traceAdvice('assets/resources', 'src/shapes.mjs'),
      inLanguage(
        'In the build settings, keep copyBinFiles on, and leave hitpoly.wasm out of version management.',
        '在“构建发布”里保持勾选“拷贝BIN目录下文件”，并把 hitpoly.wasm 加入“忽略版本管理的文件”。',
      ),
    ],
    code: engineCode('laya', 'this.owner as Laya.Sprite'),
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
  return {
    kind: inLanguage('mini-game', '小游戏'),
    copies: ['index.js', WASM].map((file) => [file, join(gameRoot, 'hitpoly')]),
    usesNpm: false,
    advice: [traceAdvice(join(gameRoot, 'images'), join(gameRoot, 'shapes.js'))],
    code: `const { init, World } = require('./hitpoly/index.js');
const { shapes } = require('./shapes.js');

init().then(() => {
  const world = new World({ hero: shapes.hero });
  // ${inLanguage('Every frame: world.step(x, y)', '每一帧：world.step(x, y)')}
});`,
  };
}

function traceAdvice(pictures: string, out: string): string {
  return `${inLanguage('Trace your pictures: ', '描出图片的轮廓：')}npx hitpoly trace ${pictures} --out ${out}`;
}

export function recognise(folder: string): Project | undefined {
  return cocos(folder) ?? laya(folder) ?? minigame(folder);
}
