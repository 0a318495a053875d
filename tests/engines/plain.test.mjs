// What is particular to hitpoly/plain, and skeletons, which it takes as any object's `skeleton`.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import * as cocos from 'hitpoly/cocos';
import { attach, attachSkeleton, setSpace, sync } from 'hitpoly/plain';
import { hitpoly } from '../support/library.mjs';
import { cocosNode } from './mocks.mjs';

const FILE = {
  shapes: {
    hero: { type: 'rect', size: [186, 130], width: 186, height: 130 },
    half: { type: 'rect', size: [4, 4], width: 2, height: 4 },
  },
  blank: ['smoke'],
};
const spriteOf = (more) => ({ x: 5, y: 6, width: 80, height: 80, img: { src: 'images/hero.png' }, ...more });

test('an outline is stretched to the drawn size before its image has loaded, and follows `src`', () => {
  const [world, sprite] = [new hitpoly.World(), spriteOf()];
  const collider = attach(world, sprite, FILE);
  assert.deepEqual(collider.bounds(), { x: 5, y: 6, width: 80, height: 80 });
  sprite.img.src = 'images/half.png';
  sync(world);
  assert.equal(collider.bounds().width, 40);
  sprite.img.src = 'images/smoke.png';
  sync(world);
  assert.deepEqual(world.queryPoint(6, 7), []);
});

test('`visible` stays an ordinary property to the game, and its own accessor still runs', () => {
  const [world, sprite] = [new hitpoly.World(), spriteOf({ visible: true })];
  const collider = attach(world, sprite, FILE);
  sprite.visible = false;
  assert.deepEqual(JSON.parse(JSON.stringify(sprite)), spriteOf({ visible: false }));

  const fading = Object.assign(
    Object.create({
      get visible() {
        return this.alpha > 0;
      },
    }),
    spriteOf({ alpha: 1 }),
  );
  const other = attach(world, fading, FILE);
  fading.alpha = 0;
  sync(world);
  assert.deepEqual([collider.enabled, other.enabled], [false, false]);
});

test('a world may be measured from a background that scrolls with the sprites', () => {
  const [world, background, sprite] = [new hitpoly.World(), { x: 0, y: 0 }, spriteOf()];
  setSpace(world, background);
  const collider = attach(world, sprite, FILE);
  for (const each of [background, sprite]) each.x -= 300.1;
  sync(world);
  assert.equal(collider.x, 5);
});

test('a mistake adds no collider', () => {
  const world = new hitpoly.World();
  for (const [sprite, message] of [
    [{ x: 1 }, /x, y, width and height/],
    [spriteOf({ width: undefined }), /x, y, width and height/],
    [{ x: 0, y: 0, width: 1, height: 1 }, /no frame/],
    [spriteOf({ img: {} }), /no name/],
  ]) {
    assert.throws(() => attach(world, sprite, FILE), { code: 'INVALID_ARGUMENT', message });
  }
  assert.throws(() => attachSkeleton(world, spriteOf()), /no Spine skeleton/);
  assert.equal(world.size, 0);
});

describe('a skeleton', () => {
  /** With the members of Spine 3.8 to 4.2 that are used. Its one box is `points`, in its bone's space. */
  function skeletonWith(points) {
    const bone = { a: 1, b: 0, c: 0, d: 1, worldX: 0, worldY: 0 };
    const box = {
      worldVerticesLength: points.length,
      computeWorldVertices(_slot, _start, count, out) {
        for (let i = 0; i < count; i += 2) {
          out[i] = bone.a * points[i] + bone.b * points[i + 1] + bone.worldX;
          out[i + 1] = bone.c * points[i] + bone.d * points[i + 1] + bone.worldY;
        }
      },
    };
    const attachments = [{ ...box, triangles: [] }, box];
    const slots = ['skin', 'fist'].map((name, i) => ({
      data: { name },
      bone,
      getAttachment: () => attachments[i],
    }));
    const skin = {
      getAttachments: () => attachments.map((attachment, slotIndex) => ({ attachment, slotIndex })),
    };
    return {
      skeleton: { slots, skin: null, data: { skins: [skin] }, updateWorldTransform() {} },
      bone,
      attachments,
    };
  }

  function attached() {
    const [world, points] = [new hitpoly.World(), [0, 0, 20, 0, 20, 10, 0, 10]];
    const parts = skeletonWith(points);
    const sprite = { x: 100, y: 0, skeleton: parts.skeleton };
    const hitsAt = (x, y) => (sync(world), world.queryPoint(x, y).length);
    return { world, points, sprite, hitsAt, colliders: attachSkeleton(world, sprite), ...parts };
  }

  test('gets a collider for each slot with a box, which follows its bone without a new shape', () => {
    const { world, sprite, colliders, bone, hitsAt } = attached();
    const { shape } = colliders.fist;
    assert.deepEqual(Object.keys(colliders), ['fist']);
    Object.assign(bone, { a: 0, b: -1, c: 1, d: 0, worldY: 50 });
    assert.deepEqual([hitsAt(95, 68), hitsAt(105, 55)], [1, 0]);
    assert.equal(colliders.fist.shape, shape);
    assert.equal(attachSkeleton(world, sprite).fist, colliders.fist);
  });

  test('hits nothing with no attachment, or on a bone at scale 0', () => {
    const { attachments, bone, hitsAt } = attached();
    const box = attachments[1];
    const changes = [
      () => (attachments[1] = null),
      () => (attachments[1] = box),
      () => (bone.d = 0),
      () => (bone.d = 1),
    ];
    assert.deepEqual(
      changes.map((change) => (change(), hitsAt(105, 5))),
      [0, 1, 0, 1],
    );
  });

  test('may bend until it crosses itself, or collapses', () => {
    const { points, hitsAt } = attached();
    points.splice(2, 4, 20, 10, 20, 0);
    assert.deepEqual([hitsAt(102, 5), hitsAt(110, 1), hitsAt(118, 5)], [1, 0, 1]);
    points.splice(0, 8, 0, 0, 5, 0, 9, 0, 20, 0);
    assert.equal(hitsAt(102, 5), 0);
  });

  test('in Creator 3 is drawn in the pose that sync read, and loses no time', () => {
    const { skeleton, bone } = skeletonWith([0, 0, 20, 0, 0, 10]);
    const Skeleton = {
      _skeleton: skeleton,
      isAnimationCached: () => false,
      updateAnimation: (dt) => (bone.worldX += dt),
    };
    const world = new hitpoly.World();
    const { fist } = cocos.attachSkeleton(world, cocosNode({ Skeleton }));
    for (let frame = 0; frame < 5; frame++) {
      cocos.sync(world);
      Skeleton.updateAnimation(10);
      assert.equal(fist.x, bone.worldX);
    }
    Skeleton.updateAnimation(10);
    assert.equal(bone.worldX, 60);
    Skeleton.isAnimationCached = () => true;
    assert.throws(() => cocos.sync(world), /REALTIME/);
  });
});
