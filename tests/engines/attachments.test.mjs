// What all the adapters share, tried on PixiJS's own objects with no renderer.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import * as wasm from 'hitpoly';
import * as plain from 'hitpoly/js';
import { attach, draw, sync } from 'hitpoly/pixi';
import { Container, Sprite, Texture, TextureSource } from './headless-pixi.mjs';

await Promise.all([wasm.init(), plain.init()]);

const box = (width, more) => ({ type: 'rect', width, height: 10, ...more });
const textureNamed = (label) => new Texture({ label, source: new TextureSource({ width: 40, height: 10 }) });
const FILE = { shapes: { narrow: box(10), wide: box(40), blank: null } };

function scene({ World } = wasm, options) {
  const [world, stage] = [new World(options), new Container()];
  const add = (name, properties) =>
    stage.addChild(new Sprite({ texture: textureNamed(name), ...properties }));
  return { world, stage, add };
}

function assertBounds(collider, expected) {
  const actual = Object.values(collider.bounds());
  assert.ok(
    actual.every((value, i) => Math.abs(value - expected[i]) < 1e-9),
    `${actual} is not ${expected}`,
  );
}

for (const [name, library] of Object.entries({ hitpoly: wasm, 'hitpoly/js': plain })) {
  test(`with ${name}, a collider is placed at once, has its options, and follows the frame`, () => {
    const { world, add } = scene(library);
    const sprite = add('narrow', { x: 100, y: 50, anchor: { x: 0.25, y: 0.5 } });
    const collider = attach(world, sprite, FILE, { layer: 4, sensor: true });
    const { data, layer, sensor, x, y, pivotX, pivotY } = collider;
    assert.equal(data, sprite);
    assert.deepEqual([layer, sensor, x, y, pivotX, pivotY], [4, true, 100, 50, 10, 5]);
    assertBounds(collider, [90, 45, 10, 10]);
    sprite.texture = textureNamed('wide');
    sync(world);
    assertBounds(collider, [90, 45, 40, 10]);
    assert.deepEqual([sprite.x, sprite.y], [100, 50]);
  });
}

test("a pose that the game gives a collider lasts until the next sync, and a sprite's is Pixi's own", () => {
  const { world, add } = scene();
  const sprite = add('wide', { anchor: 0.3, rotation: 1, skew: { x: 0.2, y: 0 }, scale: { x: -2, y: 1 } });
  const collider = attach(world, sprite, FILE);
  for (const key of ['x', 'y', 'rotation', 'scaleX', 'scaleY', 'skew', 'pivotX', 'pivotY']) {
    collider[key] = 0.7;
    sprite.x += 3.1;
    sync(world);
    const { x, y, width, height } = sprite.getBounds();
    assertBounds(collider, [x, y, width, height]);
  }
});

test('in turned, flipped, stretched and skewed parents, a collider lies where Pixi has it', () => {
  let seed = 5;
  const pick = (...choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
  const { world, stage, add } = scene();
  const containers = [0, 1, 2].map(() => stage.addChild(new Container()));
  containers[0].addChild(containers[1]);
  const sprites = [0, 1, 2, 3].map(() => add('wide', { anchor: 0.3, pivot: { x: 2, y: -3 } }));
  const colliders = sprites.map((sprite) => attach(world, sprite, FILE));
  for (let frame = 0; frame < 300; frame++) {
    const node = pick(stage, ...containers, ...sprites, ...sprites);
    node.position.set(pick(0, 7.3, -40), pick(0, 11.9));
    node.rotation = pick(0, 0.4, -2.9, 8);
    node.scale.set(...pick([1, 1], [1.5, 1.5], [-2, 2], [0.7, -0.7], [-1, -1], [1, 1], [2, 0.5]));
    node.skew.set(pick(0, 0, 0, 0, 0, 0.3), 0);
    pick(stage, ...containers).addChild(pick(...sprites));
    sync(world);
    for (const collider of colliders) {
      const { x, y, width, height } = collider.data.getBounds();
      assertBounds(collider, [x, y, width, height]);
    }
  }
});

test('a matrix that a plug-in has scaled counts, though `scale` is as it was', () => {
  const { world, add } = scene();
  const sprite = add('wide');
  sprite.updateLocalTransform = () => sprite.localTransform.set(3, 0, 0, 2, 5, 6);
  assertBounds(attach(world, sprite, FILE), [5, 6, 120, 20]);
});

test('a shape with a size is stretched over the picture, and any other is in its pixels', () => {
  const { world, add } = scene();
  const sprite = add('any', { scale: 2 });
  assertBounds(attach(world, sprite, box(10, { size: [20, 40] })), [0, 0, 40, 5]);
  assertBounds(attach(world, sprite, box(10)), [0, 0, 20, 20]);
  assertBounds(attach(world, sprite, world.shape(box(10))), [0, 0, 20, 20]);
});

test("a level's item keeps its place within a scrolling container", () => {
  const { world, stage } = scene();
  const level = stage.addChild(new Container());
  const options = { x: 30, y: 7, rotation: 2, scaleX: -2, scaleY: 3, skew: 0.4, pivotX: 4, pivotY: 1 };
  const [attached, alone] = [attach(world, level, box(10), options), world.add(box(10), options)];
  level.position.set(-500, 20);
  sync(world);
  const { x, y, width, height } = alone.bounds();
  assertBounds(attached, [x - 500, y + 20, width, height]);
});

test('a sprite with no picture yet, or a frame whose shape is null, hits nothing', () => {
  const { world, stage } = scene();
  const sprite = stage.addChild(new Sprite());
  const collider = attach(world, sprite, FILE);
  const isHit = () => world.queryRect(-50, -50, 100, 100).includes(collider);
  const states = ['narrow', 'blank', 'narrow'].map((name) => {
    const before = isHit();
    sprite.texture = textureNamed(name);
    sync(world);
    return [before, isHit()];
  });
  assert.equal(states.join(' '), 'false,true true,false false,true');
});

describe("a frame's name finds its outline", () => {
  const choose = (keys, name) => {
    const { world, add } = scene();
    const shapes = Object.fromEntries(keys.map((key, i) => [key, box(i + 1)]));
    return keys[attach(world, add(name), { shapes }).bounds().width - 1];
  };
  for (const [name, ...keys] of [
    ['ship', 'ship', 'ship.png'],
    ['ship.png', 'ship.png', 'ship'],
    ['walk_01', 'walk_01.png', 'walk_011.png'],
    ['hero-walk_01', 'hero/walk_01.png', 'boss/walk_01.png'],
    ['walk', 'hero/walk', 'hero/sidewalk'],
    ['https://cdn.test/art/boss/walk.PNG?v=2', 'boss/walk', 'walk', 'hero/walk'],
    ['/art/%E9%A3%9E%E8%88%B9.webp', '飞船', '陨石'],
    ['art/ship@2x.png', 'ship@2x', 'ship'],
    ['art/ship@0.5x.png', 'ship', 'rock'],
    ['100%ab.png', '100%ab', '100'],
    ['v1.2', 'v1.2.png', 'v1'],
    ['__proto__', '__proto__', 'other'],
  ]) {
    test(`${name} finds ${keys[0]}`, () => assert.equal(choose([...keys].reverse(), name), keys[0]));
  }

  test('or the error names it and the nearest names', () => {
    const keys = ['boss', 'walk_10', 'hero/walk_01.png', 'coin', 'walk_2'];
    const message = /"art\/walk_02.png" has no outline.* are "hero\/walk_01.png", "walk_2", "walk_10"\./;
    assert.throws(() => choose(keys, 'art/walk_02.png'), { code: 'INVALID_ARGUMENT', message });
    assert.throws(() => choose(keys, 'constructor'), /"constructor" has no outline/);
    assert.throws(() => choose(['a/idle', 'b/idle'], 'idle'), /"idle" could be any of "a\/idle", "b\/idle"/);
    assert.throws(() => choose(keys, undefined), /has no name/);
  });

  test('copies of one picture are no clash', () => {
    const { world, add } = scene();
    assertBounds(attach(world, add('a'), { shapes: { 'bin/a': box(7), 'assets/a': box(7) } }), [0, 0, 7, 10]);
  });
});

test('a frame with no outline leaves no other sprite behind, and can be put right', () => {
  const { world, add } = scene();
  const colliders = [0, 1, 2].map(() => attach(world, add('narrow'), FILE));
  for (const { data } of colliders) data.x = 70;
  colliders[0].data.destroy();
  colliders[1].data.texture = textureNamed('wid');
  for (let i = 0; i < 2; i++) assert.throws(() => sync(world), /"wid" has no outline.* are "wide"/);
  assert.deepEqual([colliders[0].removed, colliders[2].x], [true, 70]);
  colliders[1].data.texture = textureNamed('wide');
  sync(world);
  assertBounds(colliders[1], [70, 0, 40, 10]);
});

test('a mistake adds no collider', () => {
  const { world, stage, add } = scene();
  const gone = add('narrow');
  gone.destroy();
  for (const [args, code, message] of [
    [[undefined, add('narrow'), FILE], 'INVALID_ARGUMENT', /world is undefined/],
    [[world, null, FILE], 'INVALID_ARGUMENT', /sprite is null.*PixiJS 7 or 8/],
    [[world, gone, FILE], 'INVALID_ARGUMENT', /destroyed/],
    [[world, new Container(), FILE], 'INVALID_ARGUMENT', /no frame/],
    [[world, add('narrow'), FILE.shapes.missing], 'INVALID_SHAPE', /undefined/],
    [[world, add('narrow'), { ...FILE, version: 2 }], 'INVALID_FILE', /version 2/],
    [[world, add('narrow'), FILE, { layers: 2 }], 'INVALID_ARGUMENT', /layers/],
    [[world, add('narrow', { x: NaN }), FILE], 'INVALID_ARGUMENT', /NaN/],
  ]) {
    assert.throws(() => attach(...args), { code, message });
    assert.throws(() => attach(...args), wasm.HitpolyError);
  }
  assert.throws(() => draw(world, stage), { code: 'INVALID_ARGUMENT' });
  assert.equal(world.size, 0);
});

for (const isRendered of [false, true]) {
  test(`enabled changes only on entering or leaving a stage${isRendered ? '' : ' not yet rendered'}`, () => {
    const { world, stage, add } = scene();
    stage.isRenderGroup = isRendered;
    const [sprite, group] = [add('narrow'), new Container()];
    sprite.removeFromParent();
    const collider = attach(world, sprite, FILE);
    const states = [
      () => {},
      () => stage.addChild(sprite),
      () => (sprite.visible = false),
      () => (collider.enabled = false),
      () => stage.addChild(group).addChild(sprite),
      () => group.removeFromParent(),
      () => (collider.enabled = true),
      () => stage.addChild(group),
      () => sprite.removeFromParent(),
    ].map((change) => {
      change();
      sync(world);
      return collider.enabled ? 'on' : 'off';
    });
    assert.equal(states.join(' '), 'off on on off off off on on off');
  });
}

test('once the stage has been rendered, a container that is not on it is out of play', () => {
  const { world, stage, add } = scene();
  stage.isRenderGroup = true;
  attach(world, add('narrow'), FILE);
  assert.equal(attach(world, new Container().addChild(add('narrow')), FILE).enabled, false);
});

test('a moving sprite is swept, and one back from a pool is not', () => {
  const { world, stage, add } = scene(wasm, { continuous: true });
  world.hero = attach(world, add('narrow', { x: 500 }), FILE);
  const bullet = attach(world, add('narrow'), FILE).data;
  const hits = [
    () => {},
    () => (bullet.x = 1000),
    () => bullet.removeFromParent(),
    () => (stage.addChild(bullet).x = 0),
  ].map((change) => {
    change();
    sync(world);
    return world.step();
  });
  assert.deepEqual(hits, [0, 1, 0, 0]);
});

test('removed colliders are forgotten, and a destroyed sprite loses its own', () => {
  const { world, add } = scene();
  const [removed, destroyed, kept] = [0, 1, 2].map(() => attach(world, add('narrow'), FILE));
  removed.remove();
  removed.data.texture = textureNamed('not in the file');
  destroyed.data.destroy();
  kept.data.x = 9;
  sync(world);
  assert.deepEqual([destroyed.removed, world.size, kept.x], [true, 1, 9]);
  world.clear();
  sync(world);
  const later = attach(world, add('wide'), FILE);
  assertBounds(later, [0, 0, 40, 10]);
  world.free();
  sync(world);
});

test('restore brings attachments back, with their frames and states', () => {
  const { world, stage, add } = scene();
  const empty = world.save();
  const [lost, animated, pooled] = [0, 1, 2].map(() => attach(world, add('narrow'), FILE));
  const snapshot = world.save();
  lost.remove();
  animated.data.texture = textureNamed('wide');
  pooled.data.removeFromParent();
  const later = attach(world, add('narrow'), FILE);
  sync(world);

  for (let again = 0; again < 2; again++) {
    world.restore(snapshot);
    assert.deepEqual([lost.removed, later.removed, pooled.enabled], [false, true, true]);
    assertBounds(animated, [0, 0, 10, 10]);
    // The sprites are still as they were before the restore.
    lost.data.x = 30 + again;
    sync(world);
    assert.deepEqual([lost.x, pooled.enabled], [30 + again, false]);
    assertBounds(animated, [0, 0, 40, 10]);
  }
  world.restore(empty);
  sync(world);
  assert.equal(world.size, 0);
  assertBounds(attach(world, stage.addChild(later.data), FILE), [0, 0, 10, 10]);
});
