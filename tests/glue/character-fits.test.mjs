// Exact fits, corners and wedges: places where a mover must go on, or must have a floor.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, box, circle, U, World } from './helpers.mjs';
import { CHARACTERS, count, forAll, Game, LEFT, line, MOVERS, rect, seeded, tileMap, UP } from './stages.mjs';

const repeat = (times, move) => count(times).map(move).at(-1);

test('a box walks from a ramp into a tunnel of its own height', () => {
  const world = new World();
  world.add([
    [0, 16],
    [16, 0],
    [100, 0],
    [100, 16],
  ]);
  world.addRect(-100, 16, 200, 10);
  world.addRect(16, -32, 84, 16);
  const hero = world.addRect(-20, 0, 16, 16);
  assertClose(
    repeat(20, () => hero.walk(3, 0.5)),
    { x: 40, y: -16 },
    1e-5,
  );
});

test('a circle rolls over a low step into a tunnel of its own height', () => {
  for (const call of ['walk', 'moveAndSlide']) {
    const world = new World();
    for (const corners of [
      [-100, 1, 100, 10],
      [0, 0, 100, 10],
      [0, -32, 100, 16],
    ])
      world.addRect(...corners);
    const hero = world.add(circle(8), { x: -21, y: -7 });
    assert.ok(repeat(40, () => hero[call](2, 0.5)).x > 55, call);
  }
});

test('a circle stays on a one-way plank that turns under it by any small angle', () => {
  forAll({ angle: count(60).map((step) => 0.0004 + step * 0.000005) }, ({ angle }) => {
    const world = new World();
    const plank = world.add(rect(-50, 0, 100, 4), { oneWay: UP });
    const hero = world.add(circle(8), { y: -8 });
    hero.walk(0, 0.5);
    plank.rotation = angle;
    assert.equal(repeat(3, () => hero.walk(0, 0.5)).floor, plank);
  });
});

test('a jump through a plank into a gap of its own height ends on the plank', () => {
  const world = new World();
  world.addRect(0, 0, 50, 12.8);
  const plank = world.addRect(0, 25.6, 50, 4, { oneWay: UP });
  const hero = world.add(circle(6.4), { x: 20, y: 30 });
  hero.walk(0, -20);
  assert.equal(hero.walk(0, 0.5).floor, plank);
});

test('a box that is a hair off a shaft of its own width falls, or says what stops it', () => {
  forAll({ off: count(41).map((step) => step * 1e-7), narrower: [0, 1.2e-6] }, ({ off, narrower }) => {
    const world = new World();
    world.addRect(281.6, 230.4, 25.6, 25.6);
    world.addRect(332.8 - narrower, 204.8, 25.6, 25.6);
    const hero = world.add(rect(-12.8, -19.2, 25.6, 38.4), { x: 320 - Math.max(off, narrower), y: 210 });
    const { dy, touched, stuck } = hero.moveAndSlide(0, 6);
    assert.deepEqual(stuck, []);
    if (off < 1.4e-6 && narrower === 0) assertClose(dy, 6, 1e-5);
    else assert.ok(dy > 5.999 || (touched.length > 0 && dy > 1.19), `${dy}`);
  });
});

test('a car that is parked flush at any angle can drive out, and is blocked sideways', () => {
  forAll({ degrees: count(24).map((step) => 15 * step) }, ({ degrees }) => {
    const world = new World();
    const rotation = (degrees * Math.PI) / 180;
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
    const park = (place) =>
      world.add(rect(-30, -15, 60, 30), { x: 200 - 30 * place * sin, y: 100 + 30 * place * cos, rotation });
    const cars = [-1, 0, 1].map(park);
    assert.equal(cars[1].cast(100 * cos, 100 * sin), null);
    assert.deepEqual(cars[1].castAll(100 * cos, 100 * sin), []);
    const { collider, time, normal } = cars[1].cast(-10 * sin, 10 * cos);
    assert.equal(collider, cars[2]);
    assertClose({ time, normal }, { time: 0, normal: { x: sin, y: -cos } }, 1e-6);
    const wall = world.add(rect(80, -5, 10, 10), { x: 200, y: 100, rotation });
    const ahead = cars[1].cast(100 * cos, 100 * sin);
    assert.equal(ahead.collider, wall);
    assertClose(ahead.time, 0.5);
  });
});

test('a ball leaves another that rounding made it overlap', () => {
  const world = new World();
  const other = world.add(circle(10));
  const ball = world.add(circle(10), { x: 20 - 1e-9 });
  assert.equal(ball.cast(5, 1), null);
  assert.equal(ball.cast(-5, 1).collider, other);
});

test('with skipStart, a cast passes what it starts in until it has left that', () => {
  forAll({ turn: [0, 0.01] }, ({ turn }) => {
    const world = new World();
    const u = world.add(U);
    const wall = world.addRect(152, 0, 10, 100);
    const ball = world.add(circle(2), { x: 10, y: 50 });
    assert.equal(ball.cast(200, 0, { turn }).time, 0);
    const hits = ball.castAll(200, 0, { skipStart: true, turn });
    assert.deepEqual(
      hits.map(({ collider }) => collider),
      [u, wall],
    );
    assertClose(
      hits.map(({ time }) => time),
      [0.29, 0.7],
      1e-5,
    );
    assert.equal(ball.cast(-200, 0, { skipStart: true, turn }), null);
  });
});

test('wedged between faces that are too steep, it has a level floor and can jump out', () => {
  forAll({ mover: Object.keys(MOVERS), left: [-100, 0] }, ({ mover, left }) => {
    const world = new World();
    const pit = world.add([
      [-150, -200],
      [left, -200],
      [0, 0],
      [100, -200],
      [100, 50],
      [-150, 50],
    ]);
    const hero = world.add(MOVERS[mover](10, 20), { x: left ? -5 : 1, y: -60 });
    for (const run of [0, 0, 2, -2, 0]) {
      const { floor, floorNormal } = hero.walk(run, 100);
      assert.deepEqual([floor, floorNormal], [pit, UP]);
    }
    assertClose(hero.walk(0, -8).dy, -8, 1e-5);
  });
});

test('it steps onto a sill under a lintel, whatever stepHeight is', () => {
  forAll({ mover: CHARACTERS, clear: [32, 33, 35], stepHeight: [6, 8, 10, 20] }, ({ clear, ...options }) => {
    const game = new Game(options, 20, 32);
    game.add(rect(-200, 0, 400, 50));
    game.add(rect(0, -6, 100, 6));
    game.add(rect(0, -106 - clear, 100, 100));
    game.drop(-30, -1);
    assertClose(
      repeat(20, () => game.frame(3)),
      { x: 30, y: -6 },
      1e-4,
    );
  });
});

test('a round mover passes the end of a one-way plank where a box does', () => {
  const plank = [rect(0, 0, 60, 6), line([0, 0], [60, 0]), tileMap(['######'], 10)];
  const one = { mover: ['capsule', 'circle'], plank, height: [1, 3, 7, 12], jump: [0, 2, 5], side: [-1, 1] };
  forAll(one, ({ mover, plank, height, jump, side }) => {
    const game = new Game({ mover });
    game.add(rect(-200, 0, 400, 50));
    game.add(plank, { x: -30, y: -height, oneWay: UP });
    game.drop(-46 * side, 0);
    assert.equal(game.hero.cast(100 * side, 0), null);
    game.fall = -jump;
    for (let frame = 0; frame < 30; frame++) {
      const { dx, wall } = game.frame(3 * side);
      assertClose(dx, 3 * side, 1e-5);
      assert.equal(wall, null);
    }
  });
});

test('a capsule stands on the very end of a one-way plank, and crosses a one-way crest', () => {
  const game = new Game({ mover: 'capsule' });
  const plank = game.add(line([0, 0], [50, 0], [80, -30], [110, 0], [200, 0]), { oneWay: UP });
  assert.equal(game.drop(-4, -20).floor, plank);
  for (let frame = 0; frame < 60; frame++) assert.equal(game.frame(3).floor, plank);
});

test('a character that meets a block corner to corner goes along one of its faces', () => {
  const world = new World();
  const block = world.addRect(0, 0, 100, 100);
  const { dx, dy, floor } = world.addRect(-16, -20, 16, 20).walk(10, 0.5);
  assert.deepEqual([dx, dy, floor], [10, 0, block]);
});

test('pushOut never leaves through a solid, and always has stuck', () => {
  const world = new World();
  const map = world.add(tileMap(['############', '            ', '############'], 16));
  const stayed = world.add(box(17), { x: 90, y: 15.5 }).pushOut();
  assert.deepEqual(stayed, { x: 90, y: 15.5, dx: 0, dy: 0, stuck: [map] });
  assert.deepEqual(world.add(box(15), { x: 20, y: 15.5 }).pushOut(), {
    x: 20,
    y: 16,
    dx: 0,
    dy: 0.5,
    stuck: [],
  });
});

test('it does not walk on the slope of a tile that has been replaced', () => {
  const game = new Game({ mover: 'box' }, 4, 10);
  const [map] = game.build('tiles', [' / ', '###'], 32);
  game.drop(40, 0);
  game.frame(2);
  map.setTile(1, 0, '_'.charCodeAt(0));
  game.options.snap = 0;
  const { dy, floor } = game.frame(2);
  assert.deepEqual([dy, floor], [0.5, null]);
});

test('with cornerSlip, a jump slips round the corner of a ceiling', () => {
  forAll({ mover: ['box', 'capsule'], clip: [0.5, 4, 4.5], side: [-1, 1] }, ({ mover, clip, side }) => {
    const world = new World();
    world.add(rect(10 - clip, -200, 100, 150), { scaleX: side });
    const hero = world.add(MOVERS[mover](20, 30), { x: -10, y: -45 });
    const { x, y, ceiling } = repeat(5, () => hero.walk(0, -8, { cornerSlip: 4 }));
    if (clip <= 4) assertClose({ x, y }, { x: -10 - clip * side, y: -85 }, 1e-4);
    else assert.ok(ceiling && x === -10 && y > -55, `${x}, ${y}`);
  });
});

test('with cornerSlip, a slide finds a doorway of its own width', () => {
  forAll({ s: [32, 375 / 9], off: [-7, -5, -0.1, 3, 7], mover: ['box', 'circle'] }, ({ s, off, mover }) => {
    const world = new World();
    world.add(tileMap(['  ##', '  ##', '    ', '  ##', '  ##'], s));
    const hero = world.add(MOVERS[mover](s, s), { x: s - 4, y: 2 * s + off });
    const end = repeat(15, () => hero.moveAndSlide(3, 0, { cornerSlip: 6 }));
    if (Math.abs(off) <= 6) assertClose(end, { x: s + 41, y: 2 * s }, 1e-4);
    else if (mover === 'box') assertClose([end.x, end.y, end.touched[0].normal], [s, 2 * s + off, LEFT]);
  });
});

test('a box walks on boxes exactly as the same outline does in two parts', () => {
  const rows = ['#            #', '#   _=H   #  #', '####### ######', '##############'];
  forAll(
    { build: ['tiles', 'colliders'], s: [32, 375 / 9], flip: [1, -1], seed: count(3) },
    ({ build, s, flip, seed }) => {
      const random = seeded(seed);
      const games = [
        rect(0, 0, 20, 30),
        { type: 'compound', parts: [rect(0, 0, 20, 20), rect(0, 10, 20, 20)] },
      ].map((shape) => {
        const game = new Game({ mover: 'box', flip, stepHeight: 11 });
        game.level = game.build(build, rows, s);
        game.hero.shape = shape;
        game.drop(2 * s, s);
        return game;
      });
      let run = 0;
      for (let frame = 0; frame < 400; frame++) {
        if (frame % 20 === 0) run = [0, 3, -2, random(-9, 12)][Math.floor(random(0, 4))];
        const jumps = random() < 0.04;
        const [fast, general] = games.map((game) => {
          if (jumps && game.last.floor) game.fall = -9;
          const { x, y, floor, touched } = game.frame(run);
          const part = touched.find(({ collider, normal }) => collider === floor && normal.y === -flip)?.part;
          return { x, y, floor: game.level.indexOf(floor), part: part ?? -1 };
        });
        assertClose(fast, general, 1e-5);
      }
    },
  );
});

test('with sensors, a cast sees sensors too', () => {
  const world = new World();
  const coin = world.addRect(50, -5, 10, 10, { sensor: true });
  const ball = world.add(circle(2));
  assert.equal(ball.cast(100, 0), null);
  assert.equal(ball.cast(100, 0, { sensors: true }).collider, coin);
  assert.equal(ball.castAll(100, 0, { sensors: true, turn: 1 })[0].collider, coin);
});
