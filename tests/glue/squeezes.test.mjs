// Movers of every shape in tight places: squeezes, exact gaps, corners and seams.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, box, circle, names, World } from './helpers.mjs';
import { BUILDS, count, DOWN, forAll, LEFT, line, MOVERS, rect, seeded, tileMap, UP } from './stages.mjs';

const mover = Object.keys(MOVERS);
const build = Object.keys(BUILDS);

function squeezed(shape) {
  const world = new World();
  world.addRect(-500, 0, 1000, 32, { data: 'floor' });
  world.addRect(10, -300, 16, 300, { data: 'wall' });
  const crusher = world.addRect(-57, -100, 48, 100, { data: 'crusher' });
  return { world, crusher, hero: world.add(MOVERS[shape](20, 30), { x: -10, y: -30 }) };
}

test('a squeezed mover stays on its own side, and names what holds it', () => {
  forAll({ mover, call: ['moveAndSlide', 'walk'] }, ({ mover, call }) => {
    const { hero, crusher } = squeezed(mover);
    for (let frame = 0; frame < 8; frame++, crusher.x += 1) {
      const { x, y, stuck } = hero[call]([0, 3, -3][frame % 3], 0.5);
      assertClose({ x, y }, { x: -10, y: -30 }, 1e-5);
      assert.deepEqual(names(stuck), ['wall', 'crusher']);
    }
    crusher.x -= 20;
    assert.deepEqual(hero[call](0, 0.5).stuck, []);
  });
});

test('a squeezed mover moves along the squeeze, and out of it', () => {
  forAll({ mover }, ({ mover }) => {
    const { hero } = squeezed(mover);
    for (let frame = 0; frame < 25; frame++) assert.ok(hero.moveAndSlide(0, -5).dy < -4.999, `${frame}`);
    assert.deepEqual([hero.moveAndSlide(0, 0).stuck, hero.hits()], [[], []]);
    assert.ok(hero.x <= -10);
  });
});

test('a crusher that goes on never puts a mover beyond a thin floor', () => {
  forAll({ mover, call: ['moveAndSlide', 'walk'], floor: [box(400, 2), line([0, 0], [400, 0])] }, (one) => {
    const world = new World();
    world.add(one.floor, { x: -200 });
    const crusher = world.addRect(-100, -80, 200, 48);
    const hero = world.add(MOVERS[one.mover](20, 20), { y: -20 });
    while (crusher.y < -58.5) {
      crusher.y += 0.7;
      const { x, y, stuck } = hero[one.call](0, 0.5);
      assertClose({ x, y }, { x: 0, y: -20 }, 1e-5);
      assert.equal(stuck.includes(crusher), crusher.y + 48 > -20);
    }
  });
});

test('a mover that is held in one thing sinks into no other', () => {
  forAll({ mover, x: [-8, 0, 8], rotation: [-0.9, -0.3, 0.3, 1] }, ({ mover, x, rotation }) => {
    const world = new World();
    world.addRect(-500, 0, 1000, 2);
    world.add(rect(-60, -5, 120, 10), { x, y: -8, rotation });
    const hero = world.add(MOVERS[mover](20, 30), { x: -10, y: -30 });
    for (let frame = 0; frame < 20; frame++) {
      hero.moveAndSlide(-x / 2, 5, { maxPush: 0 });
      assert.ok(hero.y < -29.99999, `${hero.y}`);
    }
  });
});

test('a mover that is sunk in a wall of tiles moves along it', () => {
  forAll({ mover, build, s: [8, 41.4] }, ({ mover, build, s }) => {
    const world = new World();
    BUILDS[build](
      world,
      tileMap(
        count(30).map(() => '#'),
        s,
      ),
    );
    const hero = world.add(MOVERS[mover](20, 30), { x: -17 });
    for (let frame = 0; frame < 12; frame++) {
      assertClose(hero.moveAndSlide(2, 13, { maxPush: 1 }), { dx: 0, dy: 13 }, 1e-5);
    }
  });
});

test('a mover that is wedged out past a spike is still blocked by it', () => {
  const world = new World();
  const spike = world.add([
    [103, 241],
    [137, 224],
    [137, 241],
  ]);
  world.add(rect(-30, -5, 60, 10), { x: 66.7, y: 234.5, rotation: 1 });
  const hero = world.addRect(83, 221.7, 20, 30);
  assertClose(hero.moveAndSlide(0, 4.5).x, 83, 1e-5);
  assert.ok(hero.y < 221.7 && (hero.contact(spike)?.depth ?? 0) < 1e-5);
});

test('a mover climbs a ramp from its very foot', () => {
  forAll({ mover, build, s: [32, 41.4, 375 / 9], ramp: ['/', 'a'] }, ({ mover, build, s, ramp }) => {
    const world = new World();
    BUILDS[build](world, tileMap([`  ${ramp}`, '###'], s));
    const hero = world.add(MOVERS[mover](20, 20), { x: 2 * s - 32, y: s - 20 });
    for (let frame = 0; frame < 14; frame++) assert.ok(hero.moveAndSlide(3, 0).dx > 1.4, `frame ${frame}`);
  });
});

test('a buried mover takes the shortest way out, unless that is longer than maxPush', () => {
  forAll({ mover, call: ['moveAndSlide', 'walk', 'pushOut'] }, ({ mover, call }) => {
    const world = new World();
    const ground = world.addRect(-500, 0, 1000, 500);
    const hero = world.add(MOVERS[mover](20, 30), { y: 40 });
    const push = (options) => (call === 'pushOut' ? hero.pushOut(options) : hero[call](0, 0, options));
    const held = push({ maxPush: 69 });
    assert.deepEqual([held.dx, held.dy, held.stuck], [0, 0, [ground]]);
    const freed = push({ maxPush: 71 });
    assertClose(freed, { dx: 0, dy: -70 }, 1e-5);
    assert.deepEqual([freed.stuck, hero.hits()], [[], []]);
  });
});

test('a shallow hit is pushed out within maxPush, and no farther', () => {
  forAll({ mover }, ({ mover }) => {
    const world = new World();
    const ground = world.addRect(-500, 0, 1000, 500);
    const hero = world.add(MOVERS[mover](20, 30), { y: -27 });
    const held = hero.moveAndSlide(4, 2, { maxPush: 2 });
    assertClose(held, { dx: 4, dy: 0 }, 1e-5);
    assert.deepEqual(held.stuck, [ground]);
    assertClose(hero.moveAndSlide(4, 2, { maxPush: 3.001 }), { dx: 4, dy: -3 }, 1e-5);
  });
});

test('a tile-sized mover keeps to its corridor', () => {
  forAll({ mover, s: [41.4, 375 / 9, 320 / 7, 414 / 13] }, ({ mover, s }) => {
    const world = new World();
    for (const row of [4, 6]) world.addRect(0, row * s, 1000, s);
    const hero = world.add(MOVERS[mover](s, s), { x: 500, y: 5 * s });
    for (const dy of [0, 0, 2, -2, 0]) {
      const slid = hero.moveAndSlide(3, dy);
      assertClose(slid, { dx: 3, dy: 0 }, 1e-5);
      assert.deepEqual(slid.stuck, []);
    }
  });
});

test('a tile-sized mover enters a gap of its own size, at any tile size', () => {
  const rows = ['    #####', '    #####', '    #####', '         ', '#########'];
  forAll({ mover, build, s: [41.4, 375 / 9, 320 / 7, 414 / 13] }, ({ mover, build, s }) => {
    const world = new World();
    BUILDS[build](world, tileMap(rows, s));
    const hero = world.add(MOVERS[mover](s, s), { x: 0.3, y: 2.5 * s });
    for (let frame = 0; frame < 40; frame++) {
      assertClose(hero.moveAndSlide(s / 5.1, 7).dx, s / 5.1, 1e-5);
    }
    assertClose(hero.y, 3 * s, 1e-5);
  });
});

test('a ball drops into a gap of its own size', () => {
  forAll({ x: [49, 47, 48.001, 55, 48], frames: [1, 20] }, ({ x, frames }) => {
    const world = new World();
    for (const left of [0, 64]) world.addRect(left, 0, 32, 200);
    const ball = world.add(circle(16), { x, y: -20 });
    for (let frame = 0; frame < frames; frame++) ball.moveAndSlide(0, 100 / frames);
    assertClose(ball.x, 48, 1e-5);
    assert.ok(ball.y > 50, `${ball.y}`);
  });
});

test('a mover passes along a slanting gap of its own size', () => {
  forAll({ mover, rotation: [0.3, Math.PI / 4, 1, 2.5], call: ['moveAndSlide', 'moveAndBounce'] }, (one) => {
    const [world, s, { rotation }] = [new World(), 41.4, one];
    for (const y of [-s, s]) world.add(rect(-500, y, 1000, s), { x: 300, y: 200, rotation });
    const hero = world.add(MOVERS[one.mover](s, s), { x: 300, y: 200, rotation });
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
    for (let frame = 1; frame < 30; frame++) {
      const press = one.call === 'moveAndSlide' ? [0, 2, -2][frame % 3] : 0;
      const { x, y, stuck = [] } = hero[one.call](7 * cos - press * sin, 7 * sin + press * cos);
      assertClose({ x, y }, { x: 300 + 7 * frame * cos, y: 200 + 7 * frame * sin }, 1e-4);
      assert.deepEqual(stuck, []);
    }
  });
});

test('a mover that is a little into one side of a slanting gap of its own size is pushed into it', () => {
  forAll({ mover, rotation: [0.3, Math.PI / 4, 2.5], depth: [0.01, 2] }, ({ mover, rotation, depth }) => {
    const world = new World();
    for (const y of [-40, 40]) world.add(rect(-500, y, 1000, 40), { rotation });
    const place = { x: -Math.sin(rotation) * depth, y: Math.cos(rotation) * depth };
    const slid = world.add(MOVERS[mover](40, 40), { ...place, rotation }).moveAndSlide(0, 0);
    assertClose(slid, { x: 0, y: 0 }, 1e-4);
    assert.deepEqual(slid.stuck, []);
  });
});

test('a mover climbs a ramp out of its corner with a wall, as it does with no wall', () => {
  forAll({ mover, seed: count(25) }, ({ mover, seed }) => {
    const random = seeded(seed);
    const [x, y, rise] = seed ? [random(-900, 900), random(-900, 900), random(20, 150)] : [0, 0, 100];
    const [walled, open] = [true, false].map((hasWall) => {
      const world = new World();
      const wall = world.addRect(x - 32, y - 300, 32, 600);
      world.add(
        [
          [0, 0],
          [100, -rise],
          [100, 0],
        ],
        { x, y },
      );
      const hero = world.add(MOVERS[mover](20, 30), { x, y: y - 30 - rise / 5 });
      if (seed) hero.moveAndSlide(-3, 40);
      wall.enabled = hasWall;
      for (let frame = 0; frame < 10; frame++) hero.moveAndSlide(4, 0.5);
      return { x: hero.x - x, y: hero.y - y };
    });
    assertClose(walled, open, 1e-4);
    assert.ok(walled.x > 8, `${walled.x}`);
  });
});

test('a line does not slip down a seam', () => {
  const shape = [line([0, 0], [0, 10]), line([0, 10], [0, 0]), line([0, 0], [0, 4], [0, 10])];
  forAll({ build, s: [32, 41.4, 375 / 9], shape }, ({ build, s, shape }) => {
    const world = new World({ continuous: true });
    BUILDS[build](world, tileMap(['##', '##'], s), { layer: 2 });
    const dart = world.add(shape, { x: s, y: -50 });
    const cast = dart.cast(0, 200);
    assertClose(cast, { time: 0.2, normal: UP, point: { x: s, y: 0 } }, 1e-5);
    assertClose(dart.moveAndBounce(0, 200, { dryRun: true }), { x: s, y: -170, direction: UP }, 1e-5);
    for (let frame = 0; frame < 3; frame++) {
      const slid = dart.moveAndSlide(0, 200);
      assertClose(slid, { x: s, y: -10 }, 1e-5);
      assertClose(slid.touched[0].normal, UP);
    }
    dart.teleport(s, -50);
    world.step();
    dart.moveTo(s, 150);
    world.step();
    const pairs = world.pairs(1, 2);
    assert.ok(pairs.length > 0, 'pairs');
    assertClose(dart.impact(pairs[0][1]), { time: 0.2, normal: UP }, 1e-5);
    world.hero = dart;
    dart.teleport(s, -50);
    assert.ok(world.step(s, 150) > 0, 'step');
  });
});

test('a line that goes down a seam strikes everything along it, however the two sides are cut', () => {
  const bricks = [
    [0, 0, 32, 90],
    [32, 0, 32, 30],
    [32, 30, 32, 30],
    [32, 60, 32, 70],
    [16, 0, 16, 20],
    [0, 90, 32, 40],
  ];
  const times = [0.2, 0.2, 0.35, 0.5, 0.2, 0.65];
  forAll({ first: [0, 1, 2, 3, 4, 5], isStatic: [false, true] }, ({ first, isStatic }) => {
    const world = new World({ continuous: true });
    const wall = [];
    for (const index of bricks.map((_, i) => (first + i) % bricks.length)) {
      wall[index] = world.addRect(...bricks[index], { layer: 2, static: isStatic });
    }
    const dart = (world.hero = world.add(line([0, 0], [0, 10]), { x: 32, y: -50 }));
    const cast = dart.castAll(0, 200);
    assertClose(wall.map((brick) => cast.find((hit) => hit.collider === brick)?.time), times, 1e-5);
    world.step();
    assert.deepEqual([cast.length, world.step(32, 150)], [6, 6]);
    assertClose(wall.map((brick) => dart.impact(brick)?.time), times, 1e-5);
    assert.equal(world.pairs(2, 1).length, 6);
  });
});

test('a line passes along the open face of flush tiles', () => {
  forAll({ build, s: [32, 41.4] }, ({ build, s }) => {
    const world = new World({ continuous: true });
    BUILDS[build](world, tileMap(['####', '####'], s), { layer: 2 });
    const dart = world.add(line([0, 0], [10, 0]), { x: -50 });
    assert.equal(dart.cast(400, 0), null);
    world.step();
    assert.equal(dart.moveAndSlide(400, 0).dx, 400);
    world.step();
    assert.deepEqual(world.pairs(1, 2), []);
  });
});

test('no normal comes from a buried face', () => {
  const world = new World();
  for (const x of [0, 40]) world.addRect(x, 0, 40, 20);
  assert.deepEqual(world.raycast(80, 60, 0, -20).normal, DOWN);

  forAll({ build, s: [40, 41.4], dx: [-80, -30, 0, 30, 80], side: [-1, 1] }, ({ build, s, dx, side }) => {
    const world = new World();
    BUILDS[build](world, tileMap(['####'], s));
    const [x, y, normal] = [2 * s, side > 0 ? s : 0, { x: 0, y: side }];
    assertClose(world.raycast(x + dx, y + 40 * side, x - dx, y - 40 * side), { time: 0.5, normal });
    for (const shape of [
      rect(0, side > 0 ? 0 : -8, 8, 8),
      rect(-8, side > 0 ? 0 : -8, 8, 8),
      [
        [0, 0],
        [2, 9 * side],
        [-2, 9 * side],
      ],
      { ...circle(4), y: 4 * side },
    ]) {
      const shot = world.add(shape, { x: x + dx, y: y + 40 * side });
      assertClose(shot.cast(-2 * dx, -80 * side), { time: 0.5, normal }, 1e-6);
      assertClose(
        shot.moveAndBounce(-2 * dx, -80 * side, { dryRun: true }),
        { x: x - dx, y: y + 40 * side },
        1e-4,
      );
      for (const touch of shot.moveAndSlide(-2 * dx, -80 * side).touched)
        assertClose(touch.normal, normal, 1e-6);
      assertClose(shot, { x: x - dx, y }, 1e-4);
      shot.remove();
    }
  });
});

test('the inside of a compound is that of the union of its parts', () => {
  const world = new World();
  const step = world.add({ type: 'compound', parts: [rect(0, 0, 20, 40), rect(20, 20, 20, 20)] });
  assert.deepEqual(world.queryPoint(20, 30), [step]);
  assert.deepEqual(world.queryRect(20, 25, 0, 10), [step]);
  for (const y of [10, 20, 40]) assert.deepEqual(world.queryPoint(20, y), []);
  const dart = world.add(line([0, 0], [0, 10]), { x: 20, y: 25 });
  assert.ok(dart.overlaps(step) && step.overlaps(dart));
  assert.deepEqual(step.partsHit(dart), [0, 1]);
  dart.moveAndSlide(0, 0);
  assert.ok(!dart.overlaps(step));
  dart.moveTo(20, 5);
  assert.ok(!dart.overlaps(step));
  assertClose(dart.cast(0, 50), { time: 0.1, normal: UP }, 1e-6);
  assertClose(world.raycast(60, 30, 0, 30).normal, { x: -LEFT.x, y: 0 });
});

test('where corner meets corner, it slides along whichever face has room', () => {
  const s = 36.625;
  const cases = [
    // Under a ceiling, down past the tip of a slope, along its own side.
    { mover: 'box', rows: ['###', '  /'], from: [1, 1], by: [7, 3], goes: { dx: 0, dy: 3 } },
    { mover: 'polyline', rows: ['###', '  /'], from: [1, 1], by: [7, 3], goes: { dx: 0, dy: 3 } },
    // Beside a wall, over the tip of a slope, along its own foot.
    { mover: 'box', rows: ['  ', ' #', '` '], from: [0, 1], by: [-4, 6], goes: { dx: -4, dy: 0 } },
    // Down a slope that one of its own edges lies on, towards the tip.
    { mover: 'polyline', rows: ['  ', ' `'], from: [0.75, 0.75], by: [0, 8], goes: { dx: 4, dy: 4 } },
    { mover: 'polyline', rows: [' /', '##'], from: [0, 0], by: [4, 0], goes: { dx: 2, dy: -2 } },
  ];
  forAll({ one: cases, build: Object.keys(BUILDS) }, ({ one: { mover, rows, from, by, goes }, build }) => {
    const world = new World();
    BUILDS[build](world, tileMap(rows, s));
    const hero = world.add(MOVERS[mover](s, s), { x: from[0] * s, y: from[1] * s });
    assertClose(hero.moveAndSlide(...by), goes, 1e-5);
  });
});

test('a polyline that slides into the corner of a wall and a thin tile has hit neither on its way', () => {
  forAll({ s: [33.58, 39.66, 44.5356], build: Object.keys(BUILDS), dx: [0, -3] }, ({ s, build, dx }) => {
    const world = new World({ continuous: true });
    BUILDS[build](world, tileMap(['#d', '# ', '# '], s));
    world.hero = world.add(MOVERS.polyline(15.3, 15.3), { x: s, y: 1.3 * s });
    for (let frame = 0; frame < 6; frame++) {
      const { touched } = world.hero.moveAndSlide(dx, -8.4);
      assert.equal(world.step(), 0);
      for (const { normal } of touched) assert.equal(normal.x * normal.y, 0);
    }
    assertClose(world.hero, { x: s, y: s }, 1e-6);
  });
});
