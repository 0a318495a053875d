// A character among things that move: lifts, pistons, crushers, stacks and crates.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, assertFails, box, circle, World } from './helpers.mjs';
import { CHARACTERS as mover, count, forAll, Game, LEFT, rect, RIGHT, seeded, UP } from './stages.mjs';

const [GROUND, CRATE] = [1, 2];
const ZERO = { x: 0, y: 0 };

test('a lift that rises into a falling character lifts it, even by its edge', () => {
  forAll({ x: [30, -11, 79], speed: [7, 40, 900] }, ({ x, speed }) => {
    const world = new World();
    const lift = world.addRect(0, 0, 80, 16);
    const hero = world.addRect(x, -25, 12, 24);
    hero.walk(0, 0.5);
    lift.y -= speed;
    const step = hero.walk(0, 1);
    assertClose(step, { x, y: -24 - speed, floorMotion: { x: 0, y: -speed } });
    assert.deepEqual([step.floor, step.stuck], [lift, []]);
  });
});

test('a piston of any speed shoves it, along the floor and up a ramp', () => {
  forAll(
    { mover, speed: [1, 11, 45, 200], maxPush: [undefined, 0], width: [2, 60] },
    ({ speed, width, ...options }) => {
      const game = new Game(options);
      game.add([
        [-500, 0],
        [60, 0],
        [3060, -1000],
        [3060, 50],
        [-500, 50],
      ]);
      const piston = game.add(rect(-width, -2000, width, 2000), { x: -10 - 1.5 * speed });
      game.drop(0, -1);
      for (let frame = 0; frame < 12; frame++) {
        piston.x += speed;
        const { x, stuck, floor } = game.frame(0);
        assertClose(x, Math.max(0, piston.x + 10), 1e-4);
        assert.ok(floor && stuck.length === 0, `frame ${frame}`);
      }
    },
  );
});

test('a piston of any speed crushes it against a wall, and never takes it through', () => {
  forAll({ mover, speed: [3, 11, 45, 200], width: [2, 60] }, ({ mover, speed, width }) => {
    const game = new Game({ mover });
    game.add(rect(-500, 0, 1000, 50));
    const wall = game.add(rect(40, -200, 2, 200));
    const piston = game.add(rect(-width, -200, width, 200), { x: -20.5 });
    game.drop(0, -1);
    while (piston.x <= 20) {
      piston.x += speed;
      const { x, stuck } = game.frame(0);
      assertClose(x, Math.min(30, Math.max(0, piston.x + 10)), 1e-4);
      assert.deepEqual(stuck, piston.x > 20 ? [wall, piston] : []);
    }
  });
});

test('a crusher that clips it by less than maxPush pushes it aside at once', () => {
  forAll({ speed: [0.5, 6, 40], clip: [1, 9, 11] }, ({ speed, clip }) => {
    const game = new Game({ mover: 'box' });
    game.add(rect(-500, 0, 1000, 50));
    const crusher = game.add(rect(10 - clip, -130, 100, 100));
    game.drop(0, 0);
    crusher.y += speed;
    const { x, y, stuck } = game.frame(0);
    assertClose({ x, y }, { x: clip < 10 ? -clip : 0, y: 0 }, 1e-4);
    assert.equal(stuck.includes(crusher), clip > 10);
  });
});

test('a solid that is teleported or wrapped round the screen pushes nothing on its way', () => {
  for (const wrap of [(rock) => rock.teleport(100, 0), (rock) => (rock.x = 700)]) {
    const game = new Game({ mover: 'box' });
    game.add(rect(-500, 0, 1000, 50));
    const rock = game.add(rect(0, -40, 20, 40), { x: -60 });
    game.drop(0, 0);
    rock.x -= 5;
    game.frame(0);
    wrap(rock);
    assertClose(game.frame(0), { x: 0, y: 0 });
  }
});

test('a stack rides a lift together, in any order of calls', () => {
  const way = [
    [0, -2],
    [0, 2],
    [3, -30],
    [-1.5, 30],
  ];
  forAll(
    { way, seed: count(4), oneWay: [null, UP], continuous: [false, true] },
    ({ way, seed, oneWay, continuous }) => {
      const [world, random] = [new World({ continuous }), seeded(seed)];
      const lift = world.addRect(0, 0, 80, 10, { oneWay });
      const crates = count(3).map((level) => world.addRect(30 + level, -20 * (level + 1), 20, 20));
      for (const crate of crates) crate.walk(0, 0.5);
      world.step();
      for (let frame = 0; frame < 30; frame++) {
        const [dx, dy] = way.map((speed) => (frame < 20 ? speed : -speed));
        lift.moveTo(lift.x + dx, lift.y + dy);
        const orders = [
          [0, 1, 2],
          [2, 1, 0],
          [1, 2, 0],
          [2, 0, 1],
        ];
        for (const level of orders[seed < 3 ? seed : Math.floor(random(0, 4))]) {
          const step = crates[level].walk(0, 0.5);
          assertClose(step, { x: lift.x + 30 + level, y: lift.y - 20 * (level + 1), dx, dy }, 1e-6);
          assertClose(step.floorMotion, { x: dx, y: dy }, 1e-6);
          assert.deepEqual([step.floor, step.stuck], [crates[level - 1] ?? lift, []]);
        }
        world.step();
        assert.deepEqual(world.pairs(1, 1), []);
      }
    },
  );
});

test('a floor that turns round leaves its rider where it is', () => {
  const game = new Game({ mover: 'box' });
  const turtle = game.add(rect(-50, 0, 100, 20));
  game.drop(30, -1);
  turtle.scaleX = -1;
  const step = game.frame(0);
  assert.deepEqual([step.x, step.floor, step.floorMotion], [30, turtle, ZERO]);
});

test('floorMotion is that of the point under the feet, carried or not, and zero in the air', () => {
  forAll({ carry: [true, false] }, ({ carry }) => {
    const game = new Game({ mover: 'box', carry });
    const ferry = game.add(rect(-100, 0, 200, 20));
    game.drop(0, -1);
    assert.deepEqual(game.frame(1).floorMotion, ZERO);
    ferry.moveTo(4, -1);
    assertClose(game.frame(1), { dx: carry ? 5 : 1, dy: -1, floorMotion: { x: 4, y: -1 } });
    ferry.x += 4;
    game.fall = -9;
    assert.deepEqual(game.frame(0).floorMotion, ZERO);
  });
});

function yard(options, ground = rect(-500, 0, 1000, 50)) {
  const game = new Game({ push: CRATE, ...options });
  game.add(ground, { layer: GROUND });
  game.drop(0, -1);
  return game;
}

test('it pushes a row of crates until a wall stops them', () => {
  forAll(
    { mover, flip: [1, -1], continuous: [false, true], speed: [0.7, 3, 25] },
    ({ speed, ...options }) => {
      const game = yard(options);
      const crates = [20, 55].map((x) => game.add(rect(0, -30, 30, 30), { x, layer: CRATE }));
      game.add(rect(150, -100, 10, 100), { layer: GROUND });
      game.world.step();
      for (let x = speed; x < 110; x += speed) {
        const step = game.frame(speed);
        assertClose(step, { x: Math.min(x, 80), y: 0 }, 1e-4);
        assertClose(crates[1], { x: Math.max(55, step.x + 40), y: 0 }, 1e-4);
        assert.equal(step.wall !== null, x > 80 + 1e-9);
        assert.equal(
          step.touched.some(({ collider }) => collider === crates[0]),
          x > 10 + 1e-9,
        );
        game.world.step();
        assert.deepEqual(game.world.pairs(GROUND | CRATE, GROUND | CRATE), []);
      }
      game.frame(-3);
      assertClose(crates[0].x, 90, 1e-4);
    },
  );
});

test('a pushed crate follows the floor up a ramp and down again', () => {
  const game = yard({ mover: 'box' }, [
    [-99, 0],
    [80, 0],
    [160, -30],
    [240, 0],
    [999, 0],
    [999, 50],
    [-99, 50],
  ]);
  const crate = game.add(rect(0, -30, 30, 30), { x: 10, layer: CRATE });
  for (let frame = 0; frame < 100; frame++) {
    assertClose(game.frame(3).dx, 3, 1e-5);
    assert.ok(crate.cast(0, 0.001), `frame ${frame}`);
  }
  assertClose(crate, { x: 310, y: 0 }, 1e-4);
});

test('a stack of crates that walk is pushed as one', () => {
  forAll({ height: [12, 40], isHeroFirst: [true, false] }, ({ height, isHeroFirst }) => {
    const game = yard({ mover: 'box' });
    const crates = [1, 2].map((level) =>
      game.add(rect(0, 0, 30, height), { x: 10, y: -height * level, layer: CRATE }),
    );
    const fall = () => crates.forEach((crate) => crate.walk(0, 0.5));
    fall();
    for (let frame = 0; frame < 10; frame++) {
      if (!isHeroFirst) fall();
      game.frame(3);
      if (isHeroFirst) fall();
    }
    fall();
    assertClose([game.hero.x, ...crates.map(({ x }) => x)], [30, 40, 40], 1e-5);
  });
});

test('it pushes only the layers that it is told to, and bad options are refused', () => {
  const game = yard({ mover: 'box', push: 4 });
  const crate = game.add(rect(10, -30, 30, 30), { layer: CRATE });
  assert.deepEqual([game.frame(3).wall, crate.x], [LEFT, 0]);
  for (const [key, value] of Object.entries({ push: 1.5, cornerSlip: -1 })) {
    assertFails('INVALID_ARGUMENT', new RegExp(key), () => game.frame(3, { [key]: value }));
  }
});

test('a restore brings back what a character knew of the solids near it', () => {
  const game = yard({ mover: 'box' });
  const piston = game.add(rect(-32, -100, 2, 100));
  game.frame(0);
  const snapshot = game.world.save();
  for (let replay = 0; replay < 2; replay++) {
    piston.x = 90;
    assert.equal(game.frame(0).x, 70);
    game.world.restore(snapshot);
  }
});

test('a continuous world reports no hit with a floor that the walk only landed on', () => {
  const world = new World({ continuous: true });
  const platform = world.addRect(0, 23, 100, 10);
  world.hero = world.addRect(10, 0, 20, 20);
  world.step();
  platform.y += 1;
  assert.equal(world.hero.walk(3, 9).floor, platform);
  assert.equal(world.step(), 0);
  world.hero.walk(3, 1);
  platform.y -= 1;
  assert.equal(world.step(), 1);
});

test('in a continuous world, a bullet that is added at a position is swept at once', () => {
  const world = new World({ continuous: true });
  const wall = world.addRect(100, -50, 1, 100, { layer: 2 });
  const [placed, unplaced] = [world.add(circle(1), { x: 10 }), world.add(circle(1))];
  placed.x = unplaced.x = 500;
  unplaced.y = 9;
  world.step();
  assert.deepEqual(world.pairs(1, 2), [[placed, wall]]);
});

test('a bounce says what stopped it, and what holds it', () => {
  const world = new World();
  const [left, right] = [-20, 100].map((x, index) => world.addRect(x, -500, 20, 1000, { layer: 2 - index }));
  const ball = world.add(circle(10), { x: 50 });
  const stopped = ball.moveAndBounce(1000, 0, { stopOn: 2, dryRun: true });
  assert.deepEqual(stopped.stoppedBy, { collider: left, part: 0, point: ZERO, normal: RIGHT, x: 10, y: 0 });
  assert.deepEqual([stopped.x, stopped.direction, stopped.bounces.length], [10, LEFT, 1]);
  assert.equal(ball.moveAndBounce(1000, 0, { maxBounces: 0, dryRun: true }).stoppedBy.collider, right);
  assert.equal(ball.moveAndBounce(60, 0).stoppedBy, null);
  ball.remove();
  assert.deepEqual(world.add(box(101), { x: -0.5 }).moveAndBounce(0, 0).stuck, [left, right]);
});
