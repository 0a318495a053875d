// What is particular to hitpoly/cocos, and needs no drawing to check.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { attach, sync } from 'hitpoly/cocos';
import { hitpoly } from '../support/library.mjs';
import { cocosNode } from './mocks.mjs';

const box = (width) => ({ type: 'rect', width, height: 10 });
const frameOf = (name, more) => ({
  ...{ name, isValid: true, originalSize: { width: 40, height: 10 }, rect: { width: 40, height: 10 } },
  ...{ offset: { x: 0, y: 0 }, ...more },
});
const showing = (spriteFrame, more) => ({
  UITransform: { ...spriteFrame.rect, anchorX: 0.5, anchorY: 0.5 },
  Sprite: { spriteFrame, trim: true, type: 0, sizeMode: 1 },
  ...more,
});
const isHit = (world) => world.queryRect(-500, -500, 1000, 1000).length > 0;

describe('frames of one name', () => {
  const file = {
    shapes: { 'run/3': box(1), 'damage/3': box(2), 4: box(3) },
    blank: ['gone/3'],
    uuids: { aa: 'run/3', 'bb@1c2d3': 'damage/3', cc: 'gone/3', dd: '4' },
  };
  const attachFrame = (name, _uuid, world = new hitpoly.World()) =>
    attach(world, cocosNode(showing(frameOf(name, { _uuid }))), file);

  test('are told apart by uuid', () => {
    assert.deepEqual(
      ['aa@f9941', 'bb@1c2d3'].map((uuid) => attachFrame('3', uuid).bounds().width),
      [1, 2],
    );
  });

  test('may be blank', () => {
    const world = new hitpoly.World();
    attachFrame('3', 'cc@f9941', world);
    assert.equal(isHit(world), false);
  });

  test("never take another picture's outline, though a frame made in code goes by its name", () => {
    assert.throws(() => attachFrame('4', 'ee@f9941'), {
      code: 'INVALID_ARGUMENT',
      message: /another picture/,
    });
    assert.equal(attachFrame('4', '').bounds().width, 3);
  });
});

test('a released frame hits nothing', () => {
  for (const outlines of [{ shapes: { ship: box(9) } }, box(9)]) {
    const [world, frame] = [new hitpoly.World(), frameOf('ship')];
    attach(world, cocosNode(showing(frame)), outlines);
    assert.equal(isHit(world), true);
    Object.assign(frame, { isValid: false, originalSize: null, rect: null, offset: null });
    sync(world);
    assert.equal(isHit(world), false);
  }
});

test('a hand-written shape holds still while frames are trimmed differently', () => {
  const world = new hitpoly.World();
  const node = cocosNode(showing(frameOf('a', { rect: { width: 30, height: 8 }, offset: { x: 2, y: -1 } })));
  const collider = attach(world, node, box(9));
  const before = collider.bounds();
  assert.deepEqual(before, { x: -22, y: -4, width: 9, height: 10 });
  for (const frame of [frameOf('b', { rect: { width: 20, height: 4 }, offset: { x: -5, y: 3 } }), null]) {
    node.Sprite.spriteFrame = frame;
    Object.assign(node.UITransform, frame?.rect);
    sync(world);
    assert.deepEqual(collider.bounds(), before);
  }
});

test('walk has y up, unless it is told otherwise', () => {
  const world = new hitpoly.World();
  const ground = world.addRect(-50, -30, 100, 10);
  const hero = attach(world, cocosNode(), box(9));
  assert.equal(hero.walk(0, -50).floor, ground);
  assert.equal(hero.walk(0, -50, { up: { x: 0, y: -1 } }).floor, null);
});

test('a prefab with several Sprites is refused by their names', () => {
  const children = ['body', 'shadow'].map((name) => showing(frameOf('ship'), { name }));
  assert.throws(() => attach(new hitpoly.World(), cocosNode({ children }), { shapes: { ship: box(9) } }), {
    code: 'INVALID_ARGUMENT',
    message: /pass one of "body", "shadow"/,
  });
});

describe('colliders drawn in Creator', () => {
  const points = () =>
    [
      [0, 0],
      [10, 0],
      [0, 20],
    ].map(([x, y]) => ({ x, y }));
  const nodeWithBoth = () =>
    cocosNode({
      UITransform: { width: 100, height: 100, anchorX: 0.5, anchorY: 0.5 },
      components: [
        { tag: 0, enabled: true, offset: { x: 1, y: 2 }, points: points() },
        { tag: 0, enabled: true, offset: { x: 50, y: 0 }, radius: 5 },
      ],
    });

  test('one is chosen by the component, or by its points', () => {
    const [world, node] = [new hitpoly.World(), nodeWithBoth()];
    const [polygon] = node._components;
    for (const args of [[polygon], [node, polygon], [node, polygon.points]]) {
      assert.deepEqual(attach(world, ...args).bounds(), { x: 1, y: 2, width: 10, height: 20 });
    }
  });

  test('their changes are followed', () => {
    const [world, node] = [new hitpoly.World(), nodeWithBoth()];
    const [polygon, circle] = node._components;
    const collider = attach(world, node);
    const changes = [
      () => {},
      () => (circle.radius = 9),
      () => (circle.enabled = false),
      () => (polygon.points[1].x = 30),
    ];
    assert.deepEqual(
      changes.map((change) => (change(), sync(world), collider.bounds().width)),
      [54, 58, 10, 30],
    );
    polygon.isValid = false;
    sync(world);
    assert.equal(isHit(world), false);
  });

  test('a node with none is refused, and a child that has one is named', () => {
    const children = [{ name: 'body', components: [{ tag: 0, radius: 5 }] }];
    assert.throws(
      () => attach(new hitpoly.World(), cocosNode({ children })),
      /no Box, Circle or Polygon.*attach "body"/,
    );
  });
});
