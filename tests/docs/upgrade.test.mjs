// The changelog's steps that take more than one call: after each, a game of 0.1 does what it did then.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { attach, moveSprites, sync } from 'hitpoly/pixi';
import { Container, Sprite, Texture } from '../engines/headless-pixi.mjs';
import { hitpoly } from '../support/library.mjs';

const BOX = { type: 'rect', width: 10, height: 10 };

for (const attachesToParent of [true, false]) {
  const step = attachesToParent ? 'attaches the collider to the parent' : 'sets the sprite back';
  test(`a game that moved a sprite's parent ${step}`, () => {
    const world = new hitpoly.World();
    const parent = new Container().addChild(new Container());
    const sprite = parent.addChild(new Sprite(Texture.WHITE));
    const floor = world.addRect(-50, 10, 100, 10);
    const hero = attach(world, attachesToParent ? parent : sprite, BOX);
    for (let frame = 0; frame < 5; frame++) {
      const move = hero.walk(2, 1);
      assert.equal(move.floor, floor);
      if (!attachesToParent) {
        parent.x += move.dx;
        moveSprites(world);
        sprite.position.set(0, 0);
      }
      sync(world);
    }
    assert.deepEqual([parent.x, sprite.x, hero.x], [10, 0, 10]);
  });
}

test('a game mirrors the rider of a floor that it flips', () => {
  const world = new hitpoly.World();
  const floor = world.addRect(100, 10, 100, 10, { pivotX: 50 });
  const rider = world.add(BOX, { x: 130, pivotX: 5 });
  rider.walk(0, 1);
  floor.scaleX = -1;
  rider.x = 2 * floor.x - rider.x;
  assert.deepEqual([rider.walk(0, 1).floor, rider.x], [floor, 70]);
});

test('a game limits the push-out of the first walk after it enables a character', () => {
  for (const [options, y] of [[{}, 0], [{ maxPush: 5 }, 8]]) {
    const world = new hitpoly.World();
    world.addRect(-50, 10, 100, 100);
    const hero = world.add(BOX);
    hero.walk(0, 1);
    hero.enabled = false;
    hero.y = 8;
    hero.enabled = true;
    assert.equal(hero.walk(0, 1, options).y, y);
  }
});
