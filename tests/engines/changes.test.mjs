// `sync` skips what has not changed about a sprite. Each test changes one thing at a time, in a seeded order,
// and compares the collider with one that has just been attached to the same sprite in a new world.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as cocos from 'hitpoly/cocos';
import * as laya from 'hitpoly/laya';
import * as phaser from 'hitpoly/phaser';
import * as pixi from 'hitpoly/pixi';
import * as plain from 'hitpoly/plain';
import { hitpoly } from '../support/library.mjs';
import { Container, Sprite, Texture, TextureSource } from './headless-pixi.mjs';
import { cocosNode, layaSprite, layaStage } from './mocks.mjs';

const STEPS = 600;
const outline = (tip) => ({ type: 'polygon', size: [40, 20], points: [0, 0, 40, 3, tip, 20] });
const FILE = { shapes: { a: outline(9), b: outline(30) } };

/** A change that gives a property the next of its values in turn. */
function cycle(holder, key, ...values) {
  const all = [holder[key], ...values];
  let count = 0;
  return Object.assign(() => (holder[key] = all[++count % all.length]), { key });
}

const cycles = (holder, keys, ...values) => keys.split(' ').map((key) => cycle(holder, key, ...values));

/** Each makes a sprite, the container to try as the world's space, and the changes that a game may make. */
const SCENES = {
  pixi() {
    const source = () => new TextureSource({ width: 40, height: 20 });
    const [a, b] = ['a', 'b'].map((label) => new Texture({ label, source: source() }));
    const stage = new Container({ isRenderGroup: true });
    const space = stage.addChild(new Container());
    const [parent, other] = [0, 9].map((x) => space.addChild(new Container({ x })));
    const sprite = parent.addChild(new Sprite(a));
    const points = [sprite.anchor, sprite.pivot, sprite.skew, sprite.scale, parent.scale, space.scale];
    const changes = [
      ...[sprite, parent, space].flatMap((node) => cycles(node, 'x y rotation', 0.5, -2)),
      ...points.flatMap((point) => cycles(point, 'x y', -1)),
      ...cycles(a.orig, 'width height', 33),
      cycle(a.source, 'resolution', 2),
      cycle(sprite, 'texture', b, Texture.EMPTY),
      () => (sprite.parent === parent ? other : parent).addChild(sprite),
      () => (sprite.parent ? sprite.removeFromParent() : parent.addChild(sprite)),
    ];
    return { adapter: pixi, sprite, space, changes };
  },

  phaser() {
    const source = { resolution: 1 };
    const [a, b] = ['a', 'b'].map((key) => ({
      ...{ name: '__BASE', texture: { key }, source, x: 0, y: 0, cutX: 0, cutY: 0, customPivot: false },
      ...{ width: 40, height: 20, cutWidth: 40, cutHeight: 20, realWidth: 40, realHeight: 20 },
    }));
    const object = (more) => ({
      ...{ scene: {}, active: true, parentContainer: null, displayList: {}, on() {} },
      ...{ x: 0, y: 0, rotation: 0, scaleX: 1, scaleY: 1, ...more },
    });
    const space = object({ list: [] });
    const [parent, other] = [0, 9].map((x) => object({ x, list: [], parentContainer: space }));
    const sprite = object({
      ...{ type: 'Sprite', parentContainer: parent, frame: a, displayOriginX: 20, displayOriginY: 10 },
      ...{ flipX: false, flipY: false },
    });
    const changes = [
      ...[sprite, parent, space].flatMap((node) => cycles(node, 'x y rotation scaleX scaleY', 0.5, -1)),
      ...[sprite, parent].map((node) => cycle(node, 'active', false)),
      ...cycles(sprite, 'displayOriginX displayOriginY', 3),
      ...cycles(sprite, 'flipX flipY', true),
      ...cycles(a, 'x y width height cutWidth cutHeight realWidth realHeight', 33),
      cycle(a, 'customPivot', true),
      cycle(source, 'resolution', 2),
      cycle(sprite, 'frame', b),
      cycle(sprite, 'parentContainer', other, null),
    ];
    return { adapter: phaser, sprite, space, changes };
  },

  cocos() {
    const [a, b] = ['a', 'b'].map((name) => ({
      ...{ name, isValid: true, flipUVX: false, flipUVY: false, rotated: false, offset: { x: 1, y: 2 } },
      ...{ originalSize: { width: 40, height: 20 }, rect: { width: 30, height: 16 } },
    }));
    const space = cocosNode();
    const sprite = cocosNode({
      parent: space,
      UITransform: { width: 30, height: 16, anchorX: 0.5, anchorY: 0.5 },
      Sprite: { spriteFrame: a, trim: true, type: 0, fillType: 0, fillStart: 0, fillRange: 0.5 },
    });
    const changes = [
      ...[sprite, space].flatMap((node) => cycles(node.worldMatrix, 'm00 m05 m12 m13', 2, -1)),
      ...[sprite, space].flatMap((node) => cycles(node.worldMatrix, 'm01 m04', 0.5)),
      ...[sprite.UITransform, a.originalSize, a.rect].flatMap((size) => cycles(size, 'width height', 33)),
      ...cycles(sprite.UITransform, 'anchorX anchorY', 0),
      ...cycles(a.offset, 'x y', -3),
      ...cycles(a, 'flipUVX flipUVY rotated', true),
      cycle(a, 'isValid', false),
      cycle(sprite.Sprite, 'spriteFrame', b, null),
      cycle(sprite.Sprite, 'trim', false),
      cycle(sprite.Sprite, 'type', 3),
      () => sprite.setActive(!sprite.activeInHierarchy),
    ];
    return { adapter: cocos, sprite, space, changes };
  },

  laya() {
    const [a, b] = ['a', 'b'].map((url) => ({ url, sourceWidth: 40, sourceHeight: 20, scaleRate: 1 }));
    const node = (parent, more) =>
      layaSprite({ x: 0, y: 0, pivotX: 0, pivotY: 0, transform: null, scrollRect: null, ...more }, parent);
    const space = node(layaStage);
    const [parent, other] = [0, 9].map((x) => node(space, { x }));
    const sprite = node(parent, { _texture: a, _graphics: null, width: 50, height: 60 });
    const skin = { cmds: null, _source: a, width: 45, height: 25 };
    const changes = [
      ...[sprite, parent, space].flatMap((each) => [
        ...cycles(each, 'x y pivotX pivotY', 0.5),
        cycle(each, 'transform', { a: 2, b: 0, c: 0, d: -2 }, { a: 1, b: 0.5, c: -0.2, d: 1 }),
        cycle(each, 'scrollRect', { x: 3, y: 4 }),
      ]),
      ...[sprite, parent].map((each) => cycle(each, 'active', false)),
      ...cycles(sprite, 'width height', 33),
      ...cycles(sprite, '_isWidthSet _isHeightSet', true),
      ...cycles(a, 'sourceWidth sourceHeight scaleRate', 33),
      cycle(sprite, '_texture', b, null, null),
      cycle(sprite, '_graphics', skin, skin, null),
      cycle(skin, '_source', b, null),
      ...cycles(skin, 'width height', 33),
      cycle(sprite, '_parent', other),
    ];
    return { adapter: laya, sprite, space, changes };
  },

  plain() {
    const space = { x: 0, y: 0 };
    const sprite = { x: 0, y: 0, width: 40, height: 20, visible: true, img: { src: 'a.png' } };
    const changes = [
      ...cycles(sprite, 'x y width height', 33.5, -7),
      ...cycles(space, 'x y', 5),
      cycle(sprite, 'visible', false),
      cycle(sprite.img, 'src', 'b.png'),
    ];
    return { adapter: plain, sprite, space, changes };
  },
};

/** What the game may do to the collider itself, which the next `sync` undoes. */
const MEDDLINGS = ['rotation', 'scaleX', 'scaleY', 'pivotX', 'pivotY', 'skew'];

function assertSamePlace(collider, expected, message) {
  assert.equal(collider.enabled, expected.enabled, message);
  const isShown = ({ scaleX }) => scaleX !== 0;
  assert.equal(isShown(collider), isShown(expected), message);
  if (!isShown(expected)) return;
  const [points, others] = [collider, expected].map((each) => each.outline().flat());
  const isMatched = ({ x, y }) => others.some((other) => Math.hypot(x - other.x, y - other.y) < 1e-6);
  assert.ok(points.length === others.length && points.every(isMatched), message);
}

const SETTINGS = {
  '': {},
  ', in a space': { hasSpace: true },
  ', with an offset and static': { options: { x: 3, rotation: 0.2, static: true } },
};

for (const [engine, makeScene] of Object.entries(SCENES)) {
  for (const [setting, { hasSpace, options }] of Object.entries(SETTINGS)) {
    test(`${engine}: every change is followed${setting}`, () => {
      const { adapter, sprite, space, changes } = makeScene();
      const attachIn = (world) => {
        if (hasSpace) adapter.setSpace(world, space);
        return adapter.attach(world, sprite, FILE, options);
      };
      const world = new hitpoly.World();
      const collider = attachIn(world);
      const meddle = (key) => Object.assign(() => (collider[key] += 0.25), { key });
      const all = [...changes, ...MEDDLINGS.map(meddle)];
      let seed = 1;
      for (let step = 0; step < STEPS; step++) {
        seed = (seed * 48271) % 2147483647;
        const change = all[seed % all.length];
        change();
        adapter.sync(world);
        const fresh = new hitpoly.World();
        assertSamePlace(collider, attachIn(fresh), `step ${step}, ${change.key ?? change}`);
        fresh.free();
      }
      world.free();
    });
  }
}
