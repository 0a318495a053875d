// The page of sync.mjs: 300 sprites in a container, on the real Phaser and PixiJS, and on stand-ins for
// Cocos and Laya.

import Phaser from 'phaser';
import { Container, Matrix, Sprite, Texture, TextureSource } from 'pixi.js';
import type { Table } from './program';
import { cocosFrame, CocosNode, LayaSprite, layaTexture } from './sync-stand-ins';
import { median, time } from './timing';

declare const hitpoly: typeof import('../js-glue/entries/script') & {
  cocos: typeof import('../engines/cocos');
  laya: typeof import('../engines/laya');
  phaser: typeof import('../engines/phaser');
  pixi: typeof import('../engines/pixi');
};

const COUNT = 300;
const SIDE = 64;
const OUTLINES = {
  shapes: { ship: { type: 'polygon' as const, size: [SIDE, SIDE], points: [32, 0, 64, 64, 32, 40, 0, 64] } },
};
const ROUNDS = 41;
/** Of one job in one round: enough for the page's coarse clock. */
const FRAMES = 300;

interface Scene {
  move(frame: number, isTurning: boolean): void;
  /** Reads the sprites' world matrices from a real engine. */
  read?(): void;
  sync(): void;
}

const kept = new Float64Array(6);

function keep({ a, b, c, d, tx, ty }: Record<'a' | 'b' | 'c' | 'd' | 'tx' | 'ty', number>): void {
  kept[0] = a;
  kept[1] = b;
  kept[2] = c;
  kept[3] = d;
  kept[4] = tx;
  kept[5] = ty;
}

async function phaserScene(): Promise<Scene> {
  const scene = await new Promise<Phaser.Scene>((ready) => {
    const create = () => ready(game.scene.scenes[0]);
    const settings = { type: Phaser.HEADLESS, banner: false, audio: { noAudio: true }, scene: { create } };
    const game: Phaser.Game = new Phaser.Game(settings);
  });
  scene.game.loop.sleep();
  scene.textures.createCanvas('ship', SIDE, SIDE);
  const sprites = Array.from({ length: COUNT }, () => scene.add.sprite(0, 0, 'ship'));
  scene.add.container(3, 4, sprites);
  const world = new hitpoly.World();
  for (const sprite of sprites) hitpoly.phaser.attach(world, sprite, OUTLINES);
  const [matrix, spare] = sprites.map((sprite) => sprite.getWorldTransformMatrix());
  return {
    move(frame, isTurning) {
      for (let i = 0; i < COUNT; i++) {
        sprites[i].setPosition(((i + frame) % 97) + 0.5, ((i + frame) % 89) + 0.5);
        if (isTurning) sprites[i].angle = (i + frame) % 357;
      }
    },
    read() {
      for (let i = 0; i < COUNT; i++) keep(sprites[i].getWorldTransformMatrix(matrix, spare));
    },
    sync: () => hitpoly.phaser.sync(world),
  };
}

function pixiScene(): Scene {
  const texture = new Texture({ label: 'ship', source: new TextureSource({ width: SIDE, height: SIDE }) });
  const container = new Container().addChild(new Container({ x: 3, y: 4 }));
  const sprites = Array.from({ length: COUNT }, () => container.addChild(new Sprite(texture)));
  const world = new hitpoly.World();
  for (const sprite of sprites) hitpoly.pixi.attach(world, sprite, OUTLINES);
  const matrix = new Matrix();
  return {
    move(frame, isTurning) {
      for (let i = 0; i < COUNT; i++) {
        sprites[i].position.set(((i + frame) % 97) + 0.5, ((i + frame) % 89) + 0.5);
        if (isTurning) sprites[i].angle = (i + frame) % 357;
      }
    },
    read() {
      for (let i = 0; i < COUNT; i++) keep(sprites[i].getGlobalTransform(matrix));
    },
    sync: () => hitpoly.pixi.sync(world),
  };
}

function standInScene(sprites: (CocosNode | LayaSprite)[], sync: () => void): Scene {
  return {
    move(frame, isTurning) {
      for (let i = 0; i < COUNT; i++) {
        sprites[i].moveTo(((i + frame) % 97) + 0.5, ((i + frame) % 89) + 0.5);
        if (isTurning) sprites[i].turnTo((i + frame) % 357);
      }
    },
    sync,
  };
}

function cocosScene(): Scene {
  const [container, frame] = [new CocosNode(new CocosNode(null)), cocosFrame('ship', SIDE)];
  const nodes = Array.from({ length: COUNT }, () => new CocosNode(container, frame));
  const world = new hitpoly.World();
  for (const node of nodes) hitpoly.cocos.attach(world, node, OUTLINES);
  return standInScene(nodes, () => hitpoly.cocos.sync(world));
}

function layaScene(): Scene {
  const [container, texture] = [new LayaSprite(new LayaSprite(null)), layaTexture('ship', SIDE)];
  const sprites = Array.from({ length: COUNT }, () => new LayaSprite(container, texture));
  const world = new hitpoly.World();
  for (const sprite of sprites) hitpoly.laya.attach(world, sprite, OUTLINES);
  return standInScene(sprites, () => hitpoly.laya.sync(world));
}

/** The medians of reading, of `sync` and of their ratio, each less the time to move the sprites. */
function measure({ move, read, sync }: Scene, isTurning: boolean): (number | string)[] {
  let frame = 0;
  const frames = [() => {}, read ?? (() => {}), sync].map((job) => () => {
    move(frame++, isTurning);
    job();
  });
  for (const job of frames) time(job, 10 * FRAMES);
  const rounds = Array.from({ length: ROUNDS }, () => {
    const [moving, reading, syncing] = frames.map((job) => time(job, FRAMES));
    return [reading - moving, syncing - moving, (syncing - moving) / (reading - moving)];
  });
  const medians = [0, 1, 2].map((column) => median(rounds.map((round) => round[column])));
  return read ? medians : ['', medians[1], ''];
}

export async function run(wasm: number[]): Promise<Table> {
  await hitpoly.init({ wasm: Uint8Array.from(wasm) });
  const scenes = {
    [`Phaser ${Phaser.VERSION}`]: await phaserScene(),
    PixiJS: pixiScene(),
    'Cocos stand-in': cocosScene(),
    'Laya stand-in': layaScene(),
  };
  const rows = Object.entries(scenes).flatMap(([name, scene]) => [
    [`${name}, moving`, ...measure(scene, false)],
    [`${name}, turning too`, ...measure(scene, true)],
  ]);
  return [[`µs for ${COUNT} sprites`, 'reading their matrices', 'sync', 'times as long'], ...rows];
}
