// A platformer's character, with the manual's snippet alone.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, assertFails, box } from './helpers.mjs';
import { CHARACTERS as mover, count, forAll, Game, rect } from './stages.mjs';

const flip = [1, -1];
const levels = { mover, flip, build: ['colliders', 'tiles'], s: [32, 375 / 9] };
const PLATFORM = { x: 0, y: -1 };

function start({ mover, flip, build, s }, rows, options) {
  const game = new Game({ mover, flip, ...options });
  game.build(build, rows, s);
  return game;
}

const HILLS = [
  '          /`         abcd      ',
  '   /#`   /##`  /`  ab####cd    ',
  '###############################',
];

test('it stands still on a slope', () => {
  forAll(levels, (one) => {
    const game = start(one, HILLS);
    for (const column of [3.5, 5.5, 10, 11, 12.1, 16, 20, 21.3, 25.5]) {
      const { x, y } = game.drop(column * one.s, -20);
      assertClose(x, column * one.s, 1e-6);
      for (let frame = 0; frame < 10; frame++) assert.ok(game.frame(0).floor);
      assert.deepEqual([game.hero.x, game.y], [x, y]);
    }
  });
});

test('it keeps its speed up and down slopes, and stays grounded over crests', () => {
  forAll({ ...levels, speed: [1.7, 5, 37] }, (one) => {
    const game = start(one, HILLS);
    game.drop(one.s, 0);
    for (const run of [one.speed, -one.speed]) {
      for (let frame = 0; frame < (28 * one.s) / one.speed - 1; frame++) {
        const { dx, floor, wall, x } = game.frame(run);
        assert.ok(
          floor && !wall && Math.abs(dx - run) < 1e-5,
          `at ${x / one.s} by ${dx} of ${run}, ${!!floor} ${!!wall}`,
        );
        assert.deepEqual(game.hero.hits(), []);
      }
    }
  });
});

test('unbroken floor is followed with no snap at all', () => {
  forAll({ ...levels, mover: ['box', 'capsule'], speed: [3, 37] }, (one) => {
    const game = start(one, HILLS, { snap: 0 });
    game.drop(one.s, 0);
    while (game.hero.x < 28 * one.s) assert.ok(game.frame(one.speed).floor, `at ${game.hero.x / one.s}`);
  });
});

test('a slope over maxSlope is a wall, which it slides down and cannot climb', () => {
  forAll({ mover, flip }, (one) => {
    const game = new Game(one);
    game.add(rect(-500, 0, 1000, 50));
    game.add([
      [0, 0],
      [100, -173],
      [100, 0],
    ]);
    game.drop(-40, -5);
    for (let frame = 0; frame < 40; frame++) assertClose(game.frame(3).y, 0, 1e-5);
    assert.ok(game.last.floor);
    assertClose(game.last.wall, { x: -0.866, y: -0.5 * one.flip }, 1e-3);
    for (let frame = 0; frame < 300; frame++) {
      if (game.last.floor) game.fall = -6;
      assert.ok(game.frame(3).y > -34);
    }
    assertClose(game.drop(70, -200).y, 0, 1e-5);
    for (let frame = 0; frame < 20; frame++) assertClose(game.frame(3, { maxSlope: 1.1 }).dx, 3, 1e-5);
    assert.ok(game.y < -80);
  });
});

test('it stays on ground that steps down by up to snap, and falls off more', () => {
  forAll(
    { mover, flip, drop: [7.9, 8, 8.1, 11, 17, 30], speed: [0.7, 2, 6.2, 12.3, 25] },
    ({ drop, speed, ...one }) => {
      const game = new Game(one);
      game.add(rect(-100, 0, 100, 50));
      game.add(rect(0, drop, 2000, 50));
      game.drop(-30, -5);
      const frames = count(75).map(() => game.frame(speed));
      assert.equal(
        frames.every(({ floor }) => floor),
        drop <= 8,
      );
      for (const { dx } of frames) assert.ok(dx > speed - 1e-5, `${dx}`);
      assertClose(game.y, drop, 1e-5);
    },
  );
});

test('it notices a floor that has changed since its last walk, even when a wall holds it up', () => {
  forAll({ mover, tile: [' ', '`', '='], x: [48, 54] }, ({ mover, tile, x }) => {
    const game = new Game({ mover, snap: 0 });
    const [map] = game.build('tiles', ['  #', '###', '###'], 32);
    game.drop(x - 0.5, 31);
    game.frame(0.5);
    map.setTile(1, 1, tile === ' ' ? 0 : tile.charCodeAt(0));
    for (let frame = 0; frame < 3; frame++) game.frame(0.5);
    assert.ok(game.y > 32.9, `${game.y}`);
  });
});

const STAIRS = ['        _=H##H=_        ', '    _=H##########H=_    ', '########################'];

test('it climbs and descends stairs at full speed', () => {
  forAll({ ...levels, speed: [0.6, 3, 20] }, (one) => {
    const game = start(one, STAIRS, { stepHeight: one.s / 4, snap: one.s / 4 });
    game.drop(3 * one.s, 0);
    while (game.hero.x < 21 * one.s) {
      const { dx, floor, wall, x } = game.frame(one.speed);
      assert.ok(
        floor && !wall && Math.abs(dx - one.speed) < 1e-5,
        `at ${x / one.s} by ${dx}, ${!!floor} ${!!wall}`,
      );
    }
    assertClose(game.y, 2 * one.s, 1e-5);
  });
});

test('a ledge over stepHeight, or with no headroom, is a wall', () => {
  forAll({ mover, flip, ledge: ['high', 'roofed'] }, ({ ledge, ...one }) => {
    const game = new Game({ ...one, stepHeight: 8 });
    game.add(rect(-200, 0, 400, 50));
    game.add(rect(0, ledge === 'high' ? -8.5 : -8, 200, 20));
    if (ledge === 'roofed') game.add(rect(-200, -50, 400, 18));
    game.drop(-40, -1);
    for (let frame = 0; frame < 40; frame++) assert.ok(game.frame(3).floor);
    assert.ok(game.hero.x < -5 && game.y > -2.001 && game.last.wall, `${game.hero.x}, ${game.y}`);
    assertClose(game.frame(-3).dx, -3, 1e-5);
  });
});

test('it jumps from a slope or along a wall, and falls at once after a head bump', () => {
  forAll({ ...levels, run: [0, 2, -2] }, (one) => {
    const game = start(one, ['########', '#      #', '#      #', '#      #', '########']);
    game.drop(one.run > 0 ? 7 * one.s - 12 : 3 * one.s, 3 * one.s);
    game.fall = -14;
    while (!game.last.ceiling) {
      const { dy, ceiling, floor } = game.frame(one.run);
      assert.ok(!floor && (ceiling || Math.abs(dy - game.fall) < 1e-5), `${dy}`);
    }
    assertClose(game.last.ceiling, { x: 0, y: one.flip });
    assertClose(game.y, one.s + 30, 1e-5);
    assertClose(game.frame(one.run).dy, 0.5, 1e-5);

    const hill = start(one, HILLS);
    hill.drop(10 * one.s, -20);
    hill.fall = -9;
    const { dx, dy, floor } = hill.frame(one.run);
    assertClose({ dx, dy }, { dx: one.run, dy: -8.5 }, 1e-5);
    assert.equal(floor, null);
  });
});

test('it rides lifts and sliding platforms, solid or one-way', () => {
  const way = [
    [0, -3],
    [0, 3],
    [0, 25],
    [0, -25],
    [4.3, 0],
    [-2, 1.1],
    [2, -1.1],
  ];
  forAll(
    { mover, flip, way, oneWay: [null, PLATFORM], run: [0, 1] },
    ({ way: [dx, dy], oneWay, run, ...one }) => {
      const game = new Game(one);
      const lift = game.add(rect(-60, 0, 120, 10), { oneWay });
      game.drop(-20, -5);
      for (let frame = 0; frame < 40; frame++) {
        const turn = frame < 20 ? 1 : -1;
        lift.moveTo(lift.x + dx * turn, lift.y + dy * turn * one.flip);
        const step = game.frame(run);
        assertClose(step, { dx: dx * turn + run, dy: dy * turn }, 1e-5);
        assert.deepEqual([step.floor, step.stuck], [lift, []]);
      }
    },
  );
});

test('it rides a turning platform, and is never turned', () => {
  forAll({ mover, flip, oneWay: [null, PLATFORM], x: [-70, 0, 70] }, ({ oneWay, x, ...one }) => {
    const game = new Game(one);
    const seesaw = game.add(rect(-120, 0, 240, 10), { oneWay });
    game.drop(x, -5);
    for (let frame = 1; frame <= 200; frame++) {
      seesaw.rotation = 0.5 * Math.sin((frame * Math.PI) / 50);
      const { floor, stuck } = game.frame(0);
      assert.ok(floor === seesaw && stuck.length === 0, `frame ${frame}`);
      assert.ok(game.hero.distanceTo(seesaw) < 1e-3 && !game.hero.overlaps(seesaw), `frame ${frame}`);
    }
    assertClose({ x: game.hero.x, y: game.y, turn: game.hero.rotation }, { x, y: 0, turn: 0 }, 1);
  });
});

test('carry is blocked by other solids, and ends with a teleport, a disabling or a removal', () => {
  const ends = {
    off: (game) => (game.options.carry = false),
    hero: ({ hero }) => hero.teleport(hero.x, hero.y),
    lift: (_, lift) => lift.teleport(lift.x, lift.y),
    heroDisabled: ({ hero }) => (Object.assign(hero, { enabled: false }).enabled = true),
    liftDisabled: (_, lift) => (Object.assign(lift, { enabled: false }).enabled = true),
    wall: (game) => game.add(rect(10, -100, 10, 99)),
  };
  forAll({ mover, end: Object.keys(ends) }, ({ mover, end }) => {
    const game = new Game({ mover });
    const lift = game.add(rect(-60, 0, 120, 10));
    game.drop(0, -5);
    lift.x += 5;
    ends[end](game, lift);
    const { dx, floor } = game.frame(0);
    assertClose(dx, 0, 1e-5);
    assert.equal(floor, lift);
    game.add(rect(-60, 5, 120, 10));
    lift.remove();
    assertClose(game.frame(0), { dx: 0, dy: 0.5 }, 1e-5);
  });
});

test('it jumps up through a one-way platform, lands on it and drops through it', () => {
  forAll({ ...levels, run: [0, 1] }, (one) => {
    const game = start(one, ['       ', '       ', '       ', '#######']);
    const ledges = game.build(one.build, ['       ', ' _____ '], one.s);
    for (const ledge of ledges) ledge.oneWay = PLATFORM;
    game.drop(2 * one.s, 3 * one.s - 1);
    game.fall = -11;
    do assert.ok(!game.frame(one.run).ceiling && !game.last.wall);
    while (!game.last.floor);
    assert.ok(ledges.includes(game.last.floor));
    assertClose(game.y, 1.75 * one.s, 1e-5);
    for (let frame = 0; frame < 20; frame++) assertClose(game.frame(one.run), { dx: one.run, dy: 0 }, 1e-5);
    assert.equal(game.frame(0, { dropThrough: true }).floor, null);
    while (!game.last.floor) game.frame(one.run);
    assertClose(game.y, 3 * one.s, 1e-5);
  });
});

test('it drops through a row of one-way tiles from anywhere, and hangs on none of them', () => {
  forAll({ ...levels, run: [0, 0.7, -2.5] }, (one) => {
    const game = start(one, ['       ', '       ', '       ', '#######']);
    for (const ledge of game.build(one.build, ['       ', '_______'], one.s)) ledge.oneWay = PLATFORM;
    for (let offset = -11; offset < 11; offset += 2.1) {
      game.drop(3 * one.s + offset, one.s);
      game.frame(one.run, { dropThrough: true });
      while (!game.frame(one.run).floor);
      assertClose(game.y, 3 * one.s, 1e-5);
    }
  });
});

test('a jump that falls short of a one-way platform falls back', () => {
  forAll({ mover, flip, height: [15, 25, 33] }, ({ height, ...one }) => {
    const game = new Game(one);
    game.add(rect(-100, 0, 200, 10));
    game.add(rect(-100, -height, 200, 4), { oneWay: PLATFORM });
    game.drop(0, -1);
    game.fall = -3.5;
    while (!game.frame(0).floor);
    assertClose(game.y, 0, 1e-5);
  });
});

test('a one-way platform that rises past the feet lifts it', () => {
  forAll({ mover, flip, speed: [0.7, 6, 45], isFalling: [false, true] }, ({ speed, isFalling, ...one }) => {
    const game = new Game(one);
    const ground = game.add(rect(-100, 0, 200, 10));
    const lift = game.add(rect(-40, 0, 80, 6), { y: 20, oneWay: PLATFORM });
    game.drop(0, -1);
    ground.enabled = !isFalling;
    for (let frame = 0; frame < 40; frame++) {
      lift.y -= speed * one.flip;
      assert.ok(game.frame(0).y <= lift.y * one.flip + 1e-5, `frame ${frame}`);
    }
    assert.equal(game.last.floor, lift);
  });
});

test('a one-way lift that sinks through the ground leaves it there', () => {
  forAll({ mover, flip }, (one) => {
    const game = new Game(one);
    const ground = game.add(rect(-100, 0, 200, 10));
    const lift = game.add(rect(-40, 0, 80, 6), { y: -20, oneWay: PLATFORM });
    game.drop(0, -25);
    for (let frame = 0; frame < 20; frame++) {
      lift.y += 3 * one.flip;
      assert.ok(game.frame(0).floor);
    }
    assert.ok(game.y === 0 && game.last.floor === ground);
  });
});

test('it learns that it is crushed, by a press or by its lift', () => {
  forAll({ ...levels, by: ['press', 'lift'], speed: [0.9, 4] }, (one) => {
    const game = start(one, ['#####', '     ', '     ', '#####']);
    const [isPress, bottom] = [one.by === 'press', 3 * one.s];
    const press = game.add(rect(0, 0, 5 * one.s, 10), { y: isPress ? one.s : bottom - 10 });
    game.drop(2 * one.s + 3, bottom - 11);
    for (let room = 2 * one.s - 10 - one.speed; room > 18; room -= one.speed) {
      press.y += (isPress ? 1 : -1) * one.speed * one.flip;
      const { x, y, stuck } = game.frame(0);
      assert.equal(stuck.includes(press), room < 30 - 1e-5, `${room}`);
      assertClose(x, 2 * one.s + 3, 1e-5);
      assert.ok(y <= bottom + 1e-5 && y - 30 >= one.s - 1e-5, `${y}`);
    }
  });
});

test('a moving wall pushes it along the floor', () => {
  forAll({ ...levels, run: [0, -3] }, (one) => {
    const game = start(one, ['########']);
    const wall = game.add(rect(0, -100, 20, 100));
    game.drop(30, -1);
    for (let frame = 0; frame < 30; frame++) {
      wall.x += 3.3;
      const step = game.frame(one.run);
      assertClose(step, { x: wall.x + 30, y: 0 }, 1e-5);
      assert.ok(step.floor && step.stuck.length === 0);
    }
  });
});

test('maxPush is half the shorter side by default, but not in the first walk', () => {
  const game = new Game({ mover: 'box' });
  const ground = game.add(rect(-500, 0, 1000, 500));
  game.hero.moveTo(0, 100);
  assert.equal(game.frame(0).y, 0);
  game.hero.y = 9;
  assert.equal(game.frame(0).y, 0);
  game.hero.y = 11;
  assert.deepEqual([game.frame(0).stuck, game.y], [[ground], 11]);
  game.hero.teleport(0, 100);
  assert.deepEqual([game.frame(0).stuck, game.y], [[], 0]);
});

test('up may point any way', () => {
  forAll({ mover, turn: [Math.PI / 2, 0.7, -2] }, ({ mover, turn }) => {
    const [game, cos, sin] = [new Game({ mover }), Math.cos(turn), Math.sin(turn)];
    game.add(
      [
        [-100, 0],
        [50, 0],
        [100, -30],
        [150, 0],
        [400, 0],
        [400, 50],
        [-100, 50],
      ],
      { rotation: turn },
    );
    game.hero.rotation = turn;
    for (let frame = 0; frame < 70; frame++) {
      const step = game.hero.walk(3 * cos - sin, 3 * sin + cos, { up: [5 * sin, -5 * cos] });
      assertClose(step.dx * cos + step.dy * sin, 3, 1e-5);
      assert.ok(step.floor, `frame ${frame}`);
    }
  });
});

test('filters and sensors let it through, and bad options are refused', () => {
  const { world, hero } = new Game({ mover: 'box' });
  const [, second, third] = [{ sensor: true }, { layer: 2 }, {}].map((options, index) =>
    world.add(box(100, 5), { x: -50, y: 10 + 10 * index, ...options }),
  );
  assert.equal(hero.walk(0, 100).floor, second);
  assert.equal(hero.walk(0, 100, { mask: 1 }).floor, third);
  assert.equal(hero.walk(0, 100, { ignore: [second, third] }).floor, null);
  const bad = {
    up: { x: 0, y: 0 },
    maxSlope: 50,
    snap: -1,
    stepHeight: NaN,
    carry: 'no',
    maxPush: '3',
    stepheight: 3,
  };
  for (const [key, value] of Object.entries(bad)) {
    assertFails('INVALID_ARGUMENT', new RegExp(key), () => hero.walk(1, 1, { [key]: value }));
  }
  assert.deepEqual([hero.x, hero.y], [0, 130]);
});
