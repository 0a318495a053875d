// Movers driven through random levels: never in or beyond a solid, and never held back where there is room.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from './helpers.mjs';
import { BUILDS, CHARACTERS, count, forAll, Game, MOVERS, rect, seeded, tileMap } from './stages.mjs';

const seed = count(8 * (process.env.HITPOLY_CASES ?? 1));
const pick = (random, choices) => choices[Math.floor(random(0, choices.length))];

function cave(random, letters) {
  const inside = () => count(10).map(() => (random() < 0.25 ? pick(random, letters) : ' '));
  return ['############', ...count(7).map(() => `#${inside().join('')}#`), '############'];
}

function assertSafe(hero, { stuck }, context) {
  for (const other of hero.hits()) {
    if (other.oneWay || stuck.includes(other)) continue;
    // Where it fits exactly, a slide with no push-out shows that the hit is a mere skin.
    const { x, y } = hero;
    assert.ok(!hero.moveAndSlide(0, 0, { maxPush: 0 }).stuck.includes(other), `in a hit, ${context}`);
    hero.moveTo(x, y);
  }
}

test('a slide goes wherever it has room to', () => {
  forAll({ mover: Object.keys(MOVERS), seed }, ({ mover, seed }) => {
    const [world, random] = [new World({ continuous: true }), seeded(seed)];
    const s = random(24, 45);
    BUILDS[pick(random, Object.keys(BUILDS))](world, tileMap(cave(random, '##/`abcd='), s));
    for (const name of Object.keys(MOVERS)) {
      world.add(MOVERS[name](25, 35), { x: random(s, 11 * s), y: random(s, 8 * s), rotation: random(0, 7) });
    }
    const size = seed % 2 ? s : random(10, 20);
    const hero = world.add(MOVERS[mover](size, size), { x: 5 * s, y: 4 * s });
    hero.pushOut();
    const isInside = () => hero.x > 0.9 * s && hero.x < 11 * s && hero.y > 0.9 * s && hero.y < 8 * s;
    const wasInside = isInside();
    world.hero = hero;
    world.step();
    let [dx, dy] = [0, 0];
    for (let frame = 0; frame < 400; frame++) {
      if (frame % 10 === 0)
        [dx, dy] = count(2).map(() => pick(random, [0, 3, -3, random(-9, 9), random(-90, 90)]));
      const context = `frame ${frame}: from ${hero.x}, ${hero.y} by ${dx}, ${dy}`;
      const room = hero.cast(dx, dy)?.time ?? 1;
      const ways = [-1.2, -0.6, 0.6, 1.2].map((turn) => Math.atan2(dy, dx) + turn);
      const hasRoom = (dx || dy) && ways.some((way) => !hero.cast(Math.cos(way), Math.sin(way)));
      const slid = hero.moveAndSlide(dx, dy);
      const length = Math.hypot(dx, dy);
      assert.ok(slid.dx * dx + slid.dy * dy >= (room * length - 1e-4) * length, `held back, ${context}`);
      assert.ok(!hasRoom || Math.hypot(slid.dx, slid.dy) > 1e-4 * Math.min(1, length), `caught, ${context}`);
      assert.ok(slid.stuck.length === 0 && isInside() === wasInside, `lost, ${context}`);
      assertSafe(hero, slid, context);
      const wasClear = world.hits().length === 0 && hero.hits().length === 0;
      assert.ok(world.step() === 0 || !wasClear, `its path hits, ${context}`);
    }
  });
});

test('a character crosses any rolling ground at full speed, and never leaves it', () => {
  forAll({ mover: CHARACTERS, seed }, ({ mover, seed }) => {
    const random = seeded(seed);
    const game = new Game({ mover, flip: seed % 2 ? 1 : -1 });
    const ground = [
      [0, 0],
      [60, 0],
    ];
    while (ground.length < 60) {
      const [[x, y], width] = [ground.at(-1), pick(random, [3, 12, 40]) * random(0.5, 1.5)];
      ground.push([x + width, y + width * pick(random, [0, random(-1.1, 1.1), random(-0.3, 0.3)])]);
    }
    const end = ground.at(-1)[0];
    if (seed % 4 === 0) game.add({ type: 'polyline', points: ground });
    else if (seed % 4 === 1) game.add([...ground, [end, 900], [0, 900]]);
    else ground.slice(1).forEach((b, at) => game.add([ground[at], b, [b[0], 900], [ground[at][0], 900]]));
    game.drop(30, -5);
    for (const side of [1, -1]) {
      while (side > 0 ? game.hero.x < end - 60 : game.hero.x > 60) {
        const run = side * pick(random, [0, 0.3, 3, 3, 7, 40]);
        const context = `from ${game.hero.x}, ${game.y} by ${run}`;
        const step = game.frame(run);
        assert.ok(step.floor && Math.abs(step.dx - run) < 1e-4, `${step.dx} ${!!step.floor}, ${context}`);
        assert.deepEqual(game.hero.hits(), [], context);
      }
    }
  });
});

test('a character that runs and jumps among moving platforms stays in its cave', () => {
  forAll({ mover: CHARACTERS, seed }, ({ mover, seed }) => {
    const random = seeded(seed);
    const [s, flip] = [random(32, 45), seed % 2 ? 1 : -1];
    const game = new Game({ mover, flip, stepHeight: pick(random, [0, 12]) });
    const { hero } = game;
    const rows = cave(random, '##/`abcd_=H').map((row, at) => (at === 4 ? '#          #' : row));
    game.build(pick(random, ['tiles', 'colliders']), rows, s);
    hero.teleport(6 * s, (5 * s - 1) * flip);
    const platforms = count(4).map((index) => ({
      collider: game.add(rect(-30, -5, 60, 10), { x: -900, oneWay: index % 2 ? { x: 0, y: -1 } : null }),
      path: [
        random(2 * s, 10 * s),
        random(2 * s, 8 * s),
        random(-90, 90),
        random(-90, 90),
        index > 1 ? 0.01 : 0,
      ],
    }));
    let run = 0;
    for (let frame = 0; frame < 900; frame++) {
      for (const {
        collider,
        path: [x, y, dx, dy, spin],
      } of platforms) {
        const phase = Math.sin(frame / 40);
        collider.setPose(x + dx * phase, (y + dy * phase) * flip, spin * frame);
      }
      if (frame % 20 === 0) run = pick(random, [0, 3, -3, 6.1, -6.1]);
      if (game.last?.floor && random() < 0.06) game.fall = -random(4, 13);
      const context = `frame ${frame}: from ${hero.x}, ${game.y} by ${run}, ${game.fall + 0.5}`;
      const [isAlone, fall] = [
        platforms.every(({ collider }) => hero.distanceTo(collider) > 30),
        game.fall + 0.5,
      ];
      const room = isAlone && !hero.cast(run, fall * flip) && !hero.cast(run, 0);
      const step = game.frame(run);
      assertSafe(hero, step, context);
      assert.ok(
        (step.x > s && step.x < 11 * s && step.y > s && step.y < 8 * s + 1e-5) || frame < 1,
        `out, ${context}`,
      );
      if (frame > 0) assert.ok(Math.hypot(step.dx, step.dy) < Math.abs(fall) + 32, `thrown, ${context}`);
      if (room && !step.wall && !step.ceiling && !step.stuck.length)
        assert.ok(step.dx * run >= run * run - 1e-4, `held back, ${context}`);
      // One that lands on a ramp may run up it and off its end.
      const hasLanded = step.floor || step.touched.some(({ normal }) => normal.y * flip < -0.7);
      if (isAlone && !hasLanded && !step.stuck.length && fall > 4)
        assert.ok(step.dy > 0, `hangs, ${context}`);
      if (step.stuck.length) game.fall = 0;
    }
  });
});
