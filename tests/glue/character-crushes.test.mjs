// When a moving solid crushes a character, and when it must not.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, names, World } from './helpers.mjs';
import { BUILDS, CHARACTERS as mover, count, forAll, Game, MOVERS, rect, tileMap, UP } from './stages.mjs';

const [GROUND, CRATE] = [1, 2];

test('a crusher that slides off it on the way down only pushes it aside', () => {
  // The crusher comes down on the head's right half, and ends with its left side at `end`.
  forAll({ mover, end: [7, 9.5, 10.5, 30] }, ({ mover, end }) => {
    const game = new Game({ mover });
    game.add(rect(-500, 0, 1000, 50));
    const crusher = game.add(rect(0, -130, 100, 100), { x: -8 });
    game.drop(0, 0);
    crusher.moveTo(end, 25);
    const { x, y, stuck } = game.frame(0);
    assertClose({ x, y }, { x: Math.min(0, end - 10), y: 0 }, 1e-4);
    assert.deepEqual([stuck, game.hero.hits()], [[], []]);
  });
});

test('a thin crusher that clips it is dodged, or crushes where there is no room, at any speed', () => {
  forAll({ speed: [2, 12, 200], room: [3, 5] }, ({ speed, room }) => {
    const game = new Game({ mover: 'box' });
    game.add(rect(-500, 0, 1000, 50));
    game.add(rect(-20 - room, -100, 10, 100));
    const blade = game.add(rect(6, -32, 100, 2));
    game.drop(0, 0);
    blade.y += speed;
    assert.equal(game.frame(0).stuck.includes(blade), room < 4);
  });
});

test('a thin lift that crushes it against a ceiling does not drop it', () => {
  forAll({ mover, speed: [16, 24, 28] }, ({ mover, speed }) => {
    const game = new Game({ mover });
    const ceiling = game.add(rect(-500, -80, 1000, 50));
    const lift = game.add(rect(-50, 0, 100, 4));
    game.drop(0, 0);
    lift.y -= speed;
    const { y, stuck } = game.frame(3);
    assertClose(y, 0, 1e-5);
    assert.deepEqual(stuck, [ceiling, lift]);
  });
});

test('a lift of any speed takes it past a ledge that clips its head, or crushes it under more', () => {
  forAll({ mover, speed: [2, 10, 25, 70], clip: [3, 9, 18] }, ({ mover, speed, clip }) => {
    const game = new Game({ mover });
    game.add(rect(10 - clip, -52, 100, 20));
    const lift = game.add(rect(-60, 0, 120, 8));
    game.drop(0, 0);
    let isCrushed = false;
    while (lift.y > -60 && !isCrushed) {
      lift.y -= speed;
      isCrushed = game.frame(0).stuck.length > 0;
    }
    if (clip < 10) {
      assertClose([Number(isCrushed), game.y], [0, lift.y], 1e-5);
      assertClose(game.hero.x, -clip, speed / 2);
    } else if (mover === 'box') assert.ok(isCrushed);
  });
});

test('a tilted piston that meets a concave character between its limbs shoves it', () => {
  const choices = { rotation: [0.3, 0.8, 1.3], y: count(10).map((step) => -3 * step), speed: [6, 14] };
  forAll({ ...choices, maxPush: [undefined, 0] }, ({ rotation, y, speed, maxPush }) => {
    const game = new Game({ mover: 'sprite', maxPush });
    const piston = game.add(rect(0, -60, 60, 60), { x: 10.5, y, rotation });
    game.hero.walk(0, 0);
    for (let frame = 0; frame < 4; frame++) {
      piston.x -= speed;
      assert.deepEqual([game.hero.walk(0, 0, game.options).stuck, game.hero.hits()], [[], []]);
    }
  });
});

/** A hero on a one-way plank of tiles, whose top is at y = 0. */
function onPlank(mover, build) {
  const world = new World();
  BUILDS[build](world, tileMap(['#'.repeat(30)], 8), { oneWay: UP, data: 'plank' });
  const hero = world.add(MOVERS[mover](20, 30), { x: 110, y: -30 });
  hero.walk(0, 0.5);
  return { world, hero };
}

test('a crusher never presses it through a one-way plank, but crushes it there', () => {
  const call = ['walk', 'moveAndSlide', 'pushOut'];
  forAll({ mover, call, build: Object.keys(BUILDS), speed: [0.7, 4.5] }, ({ mover, call, build, speed }) => {
    const { world, hero } = onPlank(mover, build);
    const crusher = world.addRect(-100, -130, 500, 100, { data: 'crusher' });
    hero.walk(0, 0.5);
    for (let frame = 0; frame < 2; frame++) {
      crusher.y += speed;
      const { y, stuck } = call === 'pushOut' ? hero.pushOut() : hero[call](0, 0.5);
      assertClose(y, -30, 1e-5);
      assert.deepEqual([...new Set(names(stuck))], ['plank', 'crusher']);
    }
    const dropped = hero.walk(0, 0.5, { dropThrough: true });
    assertClose(dropped.y, -29.5 + 2 * speed, 1e-5);
    assert.deepEqual(dropped.stuck, []);
  });
});

test('a crusher that clips it on a one-way plank pushes it along the plank', () => {
  forAll({ call: ['walk', 'pushOut'], build: Object.keys(BUILDS) }, ({ call, build }) => {
    const { world, hero } = onPlank('box', build);
    world.addRect(124, -129, 100, 100);
    const { x, y, stuck } = call === 'pushOut' ? hero.pushOut() : hero.walk(0, 0.5);
    assertClose({ x, y }, { x: 104, y: -30 }, 1e-5);
    assert.deepEqual(stuck, []);
  });
});

test('a push-out goes up through a one-way plank, and on down through one that it is in', () => {
  const world = new World();
  world.addRect(0, 0, 100, 4, { oneWay: UP });
  const [hero, block] = [world.addRect(40, 4, 20, 30), world.addRect(0, 31, 100, 50)];
  assertClose(hero.pushOut(), { dx: 0, dy: -3 });
  hero.y = -29;
  block.y = -76;
  assertClose(hero.pushOut(), { dx: 0, dy: 3 });
});

/** Three walkers with gaps of 3 px, on the ground or on a lift, with a piston at their left. */
function row(mover, options) {
  const world = new World(options);
  const ground = world.addRect(-500, 0, 3000, 50, { layer: GROUND });
  const piston = world.addRect(-61, -100, 60, 99, { layer: GROUND });
  const walkers = count(3).map((place) => world.add(MOVERS[mover](20, 30), { x: 23 * place, y: -30 }));
  for (const walker of walkers) walker.walk(0, 0.5);
  world.step();
  return { world, ground, piston, walkers };
}

const order = ['012', '210', '120', '102'];

test('a piston shoves a row of walkers along, in any order of calls', () => {
  const choices = { mover, order, speed: [1, 11, 90], rise: [0, 2, -2], continuous: [false, true] };
  forAll(choices, ({ mover, order, speed, rise, continuous }) => {
    const { world, ground, piston, walkers } = row(mover, { continuous });
    for (let frame = 0; frame < 12; frame++) {
      ground.y -= rise;
      piston.moveTo(piston.x + speed, piston.y - rise);
      for (const place of order) {
        const { stuck, floor } = walkers[place].walk(0, 0.5);
        assert.deepEqual([stuck, floor], [[], ground], `frame ${frame}`);
      }
      walkers.forEach((walker, place) => {
        assertClose(walker, { x: Math.max(23 * place, piston.x + 60 + 20 * place), y: ground.y - 30 }, 1e-4);
        assert.deepEqual(walker.hits(), []);
      });
      world.step();
    }
  });
});

test('a row of walkers is crushed only once it is packed against a wall or another piston', () => {
  forAll({ mover, order, speed: [1.3, 11], closing: [0, 0.9] }, ({ mover, order, speed, closing }) => {
    const { world, piston, walkers } = row(mover);
    const wall = world.addRect(100, -100, 60, 99);
    for (let room = Infinity; room >= 60;) {
      piston.x += speed;
      wall.x -= closing;
      room = wall.x - (piston.x + 60);
      const stuck = [...order].flatMap((place) => walkers[place].walk(0, 0.5).stuck);
      // Sprites can still make room, by putting one's arm over another's.
      if (mover !== 'sprite' || room >= 60) assert.equal(stuck.length > 0, room < 60, `${room}`);
      assert.ok(walkers[0].x < walkers[1].x && walkers[1].x < walkers[2].x && walkers[2].x < wall.x);
    }
  });
});

test('what it is shoved into gives way only if that walks or is on the layers that it pushes', () => {
  forAll({ push: [0, CRATE], hasWalked: [false, true] }, ({ push, hasWalked }) => {
    const game = new Game({ mover: 'box', push });
    game.add(rect(-500, 0, 1000, 50));
    const piston = game.add(rect(-70, -100, 60, 100));
    const crate = game.add(rect(10, -30, 30, 30), { layer: CRATE });
    // A crate that the game no longer walks is a wall again.
    if (hasWalked) crate.walk(0, 0.5);
    game.drop(0, 0);
    game.frame(0);
    piston.x += 4;
    assert.deepEqual(game.frame(0).stuck, push ? [] : [piston, crate]);
    assertClose(crate.x, push ? 4 : 0, 1e-5);
  });
});

test('a crusher that clips it pushes it aside, with the walker next to it', () => {
  const { world, walkers } = row('box');
  const crusher = world.addRect(-94, -130, 100, 100);
  for (const walker of walkers) walker.walk(0, 0.5);
  crusher.y += 2;
  assert.deepEqual(walkers[0].walk(0, 0.5).stuck, []);
  assertClose(walkers.map(({ x }) => x), [6, 26, 46], 1e-4);
});
