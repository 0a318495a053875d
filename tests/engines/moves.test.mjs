// Sprites that follow their colliders, scrolling, and pools, on PixiJS's own objects with no renderer.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { attach, moveSprites, setSpace, sync } from 'hitpoly/pixi';
import { hitpoly } from '../support/library.mjs';
import { Container } from './headless-pixi.mjs';

const BOX = { type: 'rect', width: 10, height: 10 };
const FLOOR = { type: 'rect', width: 200, height: 10 };

function scene(options) {
  const [world, stage] = [new hitpoly.World(options), new Container({ isRenderGroup: true })];
  const add = (parent, properties) => parent.addChild(new Container(properties));
  return { world, stage, add };
}

function assertAt({ x, y }, expectedX, expectedY) {
  assert.ok(Math.hypot(x - expectedX, y - expectedY) < 0.02, `${x}, ${y} is not ${expectedX}, ${expectedY}`);
}

describe('a sprite follows its collider through a turned, flipped and stretched parent', () => {
  const MOVES = {
    walk: (collider) => collider.walk(7, -3),
    moveAndSlide: (collider) => collider.moveAndSlide(7, -3),
    moveAndBounce: (collider) => collider.moveAndBounce(7, -3),
    pushOut: (collider, world) => (world.addRect(collider.x - 2, collider.y - 2, 4, 4), collider.pushOut()),
    separate: (collider, world) => (world.addRect(collider.x - 2, collider.y - 2, 4, 4), world.separate(1)),
    teleport: (collider) => collider.teleport(500, 600),
  };
  for (const [name, move] of Object.entries(MOVES)) {
    for (const follow of [sync, moveSprites]) {
      test(`${name}, then ${follow === sync ? 'sync' : 'moveSprites'}`, () => {
        const { world, stage, add } = scene();
        const sprite = add(add(stage, { x: 40, rotation: 0.7, scale: { x: -2, y: 3 } }), { x: 5, y: 6 });
        const collider = attach(world, sprite, BOX);
        const before = [collider.x, collider.y];
        move(collider, world);
        const after = [collider.x, collider.y];
        assert.notDeepEqual(after, before);
        follow(world);
        assertAt(sprite.getGlobalPosition(), ...after);
        sync(world);
        assert.deepEqual([collider.x, collider.y], after);
      });
    }
  }
});

test('a game that moves the sprite itself is obeyed, and the move is not made twice', () => {
  const { world, stage, add } = scene();
  const collider = attach(world, add(stage), BOX);
  collider.data.x += collider.moveAndSlide(7, 0).dx;
  sync(world);
  assert.deepEqual([collider.data.x, collider.x], [7, 7]);
  collider.moveAndSlide(7, 0);
  collider.data.y = 90;
  sync(world);
  assertAt(collider, 7, 90);
});

test("a sprite's other colliders and its children come along in the same sync", () => {
  const { world, stage, add } = scene();
  const sprite = add(stage);
  const sword = attach(world, add(sprite, { x: 50 }), BOX, { sensor: true });
  const hurtbox = attach(world, sprite, BOX, { sensor: true });
  attach(world, sprite, BOX).moveAndSlide(7, 0);
  sync(world);
  assert.deepEqual([sword.x, hurtbox.x], [57, 7]);
});

describe('a walker on a lift that moves 2 px a frame keeps its place on it', () => {
  const scroll = ({ level }) => (level.x -= 300);
  const CASES = {
    'in a container that scrolls': scroll,
    'when the scroll cancels the lift': ({ level }) => (level.x -= 2),
    'in a container that shakes': ({ level }, frame) => (level.y = frame % 2 ? 40 : -40),
    'in a container that zooms': ({ level }) => level.scale.set(level.scale.x * 1.05),
    'when the game nudges it during the scroll': (nodes, frame) => {
      scroll(nodes);
      nodes.hero.x += frame % 2 ? -3 : 3;
    },
  };
  for (const [name, change] of Object.entries(CASES)) {
    for (const isLayered of [false, true]) {
      test(`${name}${isLayered ? ', with the lift in a container of its own' : ''}`, () => {
        const { world, stage, add } = scene();
        const level = add(stage);
        const lift = add(level, { y: 10 });
        const hero = add(level, { x: 50 });
        attach(world, isLayered ? add(lift) : lift, FLOOR);
        const walker = attach(world, hero, BOX);
        walker.walk(0, 1);
        for (let frame = 0; frame < 10; frame++) {
          lift.x += 2;
          change({ level, hero }, frame);
          sync(world);
          assert.ok(walker.walk(0, 1).floor);
          moveSprites(world);
        }
        assertAt(hero, 70, 0);
      });
    }
  }

  for (const mover of ['the game', 'its collider, before the walk', 'its collider, after the walk']) {
    test(`as a child of the lift, which is moved by ${mover}`, () => {
      const { world, stage, add } = scene();
      const lift = attach(world, add(stage), FLOOR);
      const walker = attach(world, add(lift.data, { x: 50, y: -10 }), BOX);
      walker.walk(0, 1);
      for (let frame = 0; frame < 10; frame++) {
        if (mover === 'the game') lift.data.x += 2;
        if (mover.includes('before')) lift.x += 2;
        walker.walk(1, 1);
        if (mover.includes('after')) lift.x += 2;
        sync(world);
      }
      walker.walk(0, 1);
      sync(world);
      assertAt(walker.data, 60, -10);
    });
  }
});

test('layers that scroll in step carry nothing, nor does a parent that moves over still ground', () => {
  for (const groundScrolls of [true, false]) {
    const { world, stage, add } = scene();
    const [ground, actors] = [add(stage), add(stage)];
    attach(world, add(ground, { y: 10 }), FLOOR);
    const walker = attach(world, add(actors, { x: 50 }), BOX);
    walker.walk(0, 1);
    actors.x = 30;
    if (groundScrolls) ground.x = 30;
    sync(world);
    assertAt(walker.walk(0, 1), 80, 0);
  }
});

test("in a container's own space, only what is outside the container moves with its scroll and zoom", () => {
  const { world, stage, add } = scene({ continuous: true });
  const level = add(stage, { x: -100 });
  const inside = (world.hero = attach(world, add(level, { x: 0.1, y: 0.7 }), BOX));
  const outside = attach(world, add(stage, { x: 30, y: 500 }), BOX);
  world.addRect(-50, 0, 5, 5);
  world.step();
  setSpace(world, level);
  assert.equal(world.step(), 0, 'the change of coordinates was swept');
  Object.assign(level, { x: -70.3, scale: 2 });
  sync(world);
  assert.deepEqual([inside.x, inside.y, inside.scaleX], [0.1, 0.7, 1]);
  assertAt(outside, 50.15, 250);

  inside.moveAndSlide(5, 0);
  outside.moveAndSlide(5, 0);
  setSpace(world, null);
  assertAt(inside.data, 5.1, 0.7);
  assertAt(outside, 40, 500);
  assert.throws(() => setSpace(world), { code: 'INVALID_ARGUMENT', message: /container is undefined/ });
});

describe('pools', () => {
  function overlapping() {
    const { world, stage, add } = scene();
    const layer = add(stage);
    world.hero = attach(world, add(stage), BOX);
    const collider = attach(world, add(layer), BOX);
    world.step();
    const events = () => (sync(world), world.step(), [world.exited().length, world.entered().length]);
    return { world, stage, layer, collider, events };
  }

  test('a sprite, or its parent, that leaves and returns within a frame exits and enters', () => {
    const { stage, layer, collider, events } = overlapping();
    layer.addChild(layer.removeChild(collider.data));
    assert.deepEqual([events(), events()].join(' '), '1,1 0,0');
    stage.addChild(stage.removeChild(layer));
    assert.deepEqual([events(), events()].join(' '), '1,1 0,0');
  });

  test('so does one that was out of play only during a save', () => {
    const { world, layer, collider, events } = overlapping();
    layer.removeChild(collider.data);
    world.save();
    layer.addChild(collider.data);
    assert.deepEqual(events(), [1, 1]);
  });

  test('a sprite that only changes parent does neither', () => {
    const { stage, collider, events } = overlapping();
    stage.addChild(collider.data);
    assert.deepEqual(events(), [0, 0]);
  });

  test('a move made before it left is forgotten', () => {
    const { layer, collider, events } = overlapping();
    collider.moveTo(300, 0);
    layer.addChild(layer.removeChild(collider.data));
    events();
    assert.deepEqual([collider.x, collider.data.x], [0, 0]);
  });

  test('a restore forgets a return since the save, and keeps one from before it', () => {
    const { world, layer, collider, events } = overlapping();
    const before = world.save();
    layer.addChild(layer.removeChild(collider.data));
    const after = world.save();
    const replays = [before, after, before].map((snapshot) => (world.restore(snapshot), events()));
    assert.equal(replays.join(' '), '0,0 1,1 0,0');
  });

  test('attach returns the same collider for equal arguments, and another for different ones', () => {
    const { world, stage, add } = scene();
    const sprite = add(stage);
    const options = { layer: 2, oneWay: { x: 0, y: -1 } };
    const first = attach(world, sprite, { ...BOX }, options);
    assert.equal(attach(world, sprite, { ...BOX }, { oneWay: { x: 0, y: -1 }, layer: 2 }), first);
    options.layer = 4;
    attach(world, sprite, BOX, options);
    attach(world, sprite, BOX, { ...options, data: 'hurtbox' });
    attach(world, sprite, world.shape(BOX));
    attach(world, sprite, world.shape(FLOOR));
    assert.equal(world.size, 5);
    first.remove();
    assert.equal(attach(world, sprite, BOX, { layer: 2, oneWay: { x: 0, y: -1 } }).removed, false);
  });

  test('each spawn may bring new data', () => {
    const { world, stage, add } = scene();
    const sprite = add(stage);
    for (let spawn = 0; spawn < 5; spawn++) {
      stage.addChild(stage.removeChild(sprite)).x = spawn;
      const collider = attach(world, sprite, BOX, { data: { spawn } });
      assert.deepEqual(
        [world.size, collider.data.spawn, collider.x, collider.enabled],
        [1, spawn, spawn, true],
      );
      collider.enabled = false;
    }
  });
});

test('a restore brings back a move that no sync had seen, and the space', () => {
  const { world, stage, add } = scene();
  const level = add(stage, { x: 100 });
  const collider = attach(world, add(level), BOX);
  collider.moveAndSlide(7, 0);
  const snapshot = world.save();
  setSpace(world, level);
  world.restore(snapshot);
  collider.data.x = 0;
  sync(world);
  assert.deepEqual([collider.data.x, collider.x], [7, 107]);
});
