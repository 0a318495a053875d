// The adapters declare what they use of each engine. The engines' own declarations must fit that.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { packageCommand } from '../../scripts/lib/npm.mjs';
import { root } from '../../scripts/lib/run.mjs';
import { codeBlocks } from '../docs/markdown.mjs';
import { copyOf, folderWith } from '../support/folders.mjs';

const packageFolder = (name) => join(root, 'node_modules', name);

/** With the module resolution of a Cocos or Laya project, which knows nothing of `exports`. */
function check(files, links) {
  const compilerOptions = {
    ...{ strict: true, noEmit: true, skipLibCheck: true, allowJs: true, types: [], esModuleInterop: true },
    ...{ target: 'es2017', module: 'es2015', moduleResolution: 'node', experimentalDecorators: true },
  };
  const folder = folderWith({
    ...files,
    'tsconfig.json': JSON.stringify({ compilerOptions, files: Object.keys(files) }),
    'node_modules/hitpoly/package.json': copyOf('package.json'),
    'node_modules/hitpoly/dist/types': copyOf('dist/types'),
  });
  for (const [name, target] of Object.entries(links)) {
    symlinkSync(packageFolder(target), join(folder, 'node_modules', name), 'junction');
  }
  const { status, stdout } = spawnSync(...packageCommand('tsc', ['-p', folder]), { encoding: 'utf8' });
  assert.equal(status, 0, stdout);
}

const using = (adapter, sprites, graphics) => `
  import { World } from 'hitpoly';
  import { attach, attachSkeleton, draw, moveSprites, setSpace, sync } from 'hitpoly/${adapter}';
  declare const sprite: ${sprites};
  declare const graphics: ${graphics};
  const world = new World<typeof sprite>();
  world.hero = attach(world, sprite, [0, 0, 9, 0, 0, 9], { layer: 2 });
  setSpace(world, sprite);
  attachSkeleton(world, sprite).head.enabled = false;
  moveSprites(world);
  sync(world);
  draw(world, graphics);
  // @ts-expect-error
  attach(world, { x: 0, y: 0 }, [0, 0, 9, 0, 0, 9]);
  // @ts-expect-error: which also shows that the engine's declarations were found
  draw(world, sprite);`;

test("Cocos Creator's declarations, and the manual's component", () => {
  const { code } = codeBlocks('docs/engines.md', 'ts').find(({ heading }) => heading === 'Cocos Creator');
  const ship = {
    type: 'polygon',
    size: [9, 9],
    points: [
      [0, 0],
      [9, 0],
      [0, 9],
    ],
  };
  check(
    {
      'Hits.ts': code,
      'shapes.mjs': `export default ${JSON.stringify({ format: 'hitpoly', version: 1, shapes: { ship } })};`,
      'uses.ts': `/// <reference path="node_modules/creator/engine.d.ts" />
        import * as cc from 'cc';
        import type { CocosParts } from 'hitpoly/cocos';
        ${using('cocos', 'cc.Node | cc.Sprite', 'cc.Graphics')}
        declare const parts: { UITransform: cc.UITransform; Sprite: cc.Sprite };
        export const read: CocosParts = parts;`,
    },
    { creator: '@cocos/creator-types' },
  );
});

for (const name of ['phaser3', 'phaser']) {
  test(`the declarations of ${name}`, () => {
    const kinds = ['Sprite', 'Image', 'Container', 'Rectangle', 'Zone'].map(
      (kind) => `Phaser.GameObjects.${kind}`,
    );
    const sprites = [...kinds, 'Phaser.Tilemaps.TilemapLayer'].join(' | ');
    const code = `import Phaser from 'phaser'; ${using('phaser', sprites, 'Phaser.GameObjects.Graphics')}`;
    check({ 'uses.ts': code }, { phaser: name });
  });
}

for (const name of ['pixi7', 'pixi.js']) {
  test(`the declarations of ${name}`, () => {
    const code = `import * as pixi from 'pixi.js';
      ${using('pixi', 'pixi.Sprite | pixi.Container', 'pixi.Graphics')}`;
    check({ 'uses.ts': code }, { 'pixi.js': name });
  });
}

test('a plain sprite, on a canvas', () => {
  const sprite =
    '{ x: number; y: number; width: number; height: number; img: HTMLImageElement; skeleton: object }';
  check({ 'uses.ts': using('plain', sprite, 'CanvasRenderingContext2D') }, {});
});
