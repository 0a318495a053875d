// Cocos and Laya have no runtime on npm. These are numbers recorded from them in Chromium: a sprite's
// properties in each case, and what the engine drew. That is where in the world it drew the three `marks` of
// the picture, or a sample of the points that it `painted` and of those that it left `clear` beside them.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import * as cocos from 'hitpoly/cocos';
import * as laya from 'hitpoly/laya';
import { hitpoly } from '../support/library.mjs';
import { PICTURES } from './art.mjs';
import { cocosNode, layaSprite, layaStage } from './mocks.mjs';

const folder = new URL('recorded/', import.meta.url);
const read = (file) => JSON.parse(readFileSync(new URL(file, folder), 'utf8'));

/** A file in which each picture's outline is a dot, on one of its marks. */
function dotsAt(mark) {
  const dot = ({ size, marks }) => ({
    type: 'circle',
    size,
    x: marks[mark][0],
    y: marks[mark][1],
    radius: 0.01,
  });
  return { shapes: { ship: dot(PICTURES.ship), rock: dot(PICTURES.rock) } };
}

function barsOf({ size, bars }) {
  return {
    type: 'compound',
    size,
    parts: bars.map(([x, y, width, height]) => ({ type: 'rect', x, y, width, height })),
  };
}

const BARS = {
  shapes: {
    ship: barsOf(PICTURES.ship),
    rock: barsOf(PICTURES.rock),
    walk_1: barsOf({ ...PICTURES.rock, size: [96, 80] }),
  },
};

for (const file of readdirSync(folder)) {
  const [adapter, revive] = file.startsWith('cocos') ? [cocos, cocosNode] : [laya, layaSprite];
  describe(file, () => {
    for (const [name, { node, marks = [], outlines = BARS, painted, clear }] of Object.entries(read(file))) {
      test(name, () => {
        const world = new hitpoly.World();
        if (painted) {
          adapter.attach(world, revive(node), outlines);
          const isInside = ([x, y]) => world.queryPoint(x, y).length > 0;
          assert.deepEqual([painted.filter(isInside), clear.filter(isInside)], [painted, []]);
        }
        marks.forEach(([x, y], mark) => {
          const dot = adapter.attach(world, revive(node), dotsAt(mark));
          const gap = dot.distanceTo(world.add({ type: 'circle', x, y, radius: 0.01 }));
          assert.ok(gap < 0.5, `mark ${mark} is ${gap} px off`);
        });
        world.free();
      });
    }
  });
}

const SQUARE = { type: 'rect', width: 10, height: 10 };

function statesAfter(adapter, sprite, changes) {
  const world = new hitpoly.World();
  const collider = adapter.attach(world, sprite, SQUARE);
  const states = changes.map(([node, properties]) => {
    Object.assign(node, properties);
    adapter.sync(world);
    return collider.removed ? 'removed' : collider.enabled ? 'on' : 'off';
  });
  return states.join(' ');
}

test('Cocos: a component stands for its node', () => {
  const node = cocosNode(read('cocos-3.8.4.json')['as it comes'].node);
  const component = { isValid: true, node };
  const changes = [
    [node, { activeInHierarchy: false }],
    [node, { activeInHierarchy: true }],
    [component, { isValid: false }],
  ];
  assert.equal(statesAfter(cocos, component, changes), 'off on removed');
});

test("Cocos: with no Sprite, a shape hangs from the top-left corner of the node's box", () => {
  const worldMatrix = { m00: 1, m01: 0, m04: 0, m05: 1, m12: 100, m13: 200 };
  const node = cocosNode({ worldMatrix, UITransform: { width: 40, height: 60, anchorX: 0.5, anchorY: 0 } });
  const world = new hitpoly.World();
  const collider = cocos.attach(world, node, SQUARE);
  assert.deepEqual([collider.x, collider.y], [100, 200]);
  assert.deepEqual([world.queryPoint(81, 259), world.queryPoint(89, 251)], [[collider], [collider]]);
  assert.throws(() => cocos.attach(world, node, dotsAt(0)), {
    code: 'INVALID_ARGUMENT',
    message: /no frame/,
  });
});

test('Laya: a sprite is in play while it and its parents are active and on the stage', () => {
  const sprite = layaSprite(read('laya-3.2.4.json')['as it comes'].node);
  const changes = [
    [sprite, { visible: false }],
    [sprite._parent, { active: false }],
    [sprite._parent, { active: true }],
    [sprite._parent, { _parent: null }],
    [sprite._parent, { _parent: layaStage }],
    [sprite, { destroyed: true }],
  ];
  assert.equal(statesAfter(laya, sprite, changes), 'on off on off on removed');
});
