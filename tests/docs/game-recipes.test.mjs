// Plays the recipes that need no page, as the manual has them. Tap picking prints its own answers, which
// examples.test.mjs checks.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { codeBlocks } from './markdown.mjs';

const LIBRARY = new URL('../../dist/node.mjs', import.meta.url);
let runs = 0;

/** Runs a fresh copy of a recipe, and gives all that it declares with these names. */
function run(recipe, names) {
  const { code } = codeBlocks('docs/recipes.md').find(({ heading }) => heading === recipe);
  const source = `${code.replace("'hitpoly'", JSON.stringify(LIBRARY))}export { ${names} }; // ${runs++}`;
  return import(`data:text/javascript,${encodeURIComponent(source)}`);
}

const repeat = (count, action) => Array.from({ length: count }, (_, i) => action(i));
const assertNear = (actual, wanted, margin = 0.01) =>
  assert.ok(Math.abs(actual - wanted) < margin, `${actual} is not ${wanted}`);

test('Shooter: a bullet kills one thin enemy, and an enemy that gets through takes a life', async () => {
  const game = await run('Shooter', 'frame, spawn, fire, world, score, lives');
  const play = (frames) => repeat(frames, () => game.frame(187));
  // Wherever the enemy is within the bullet's step of 40 px, the bullet hits it.
  for (let wait = 1; wait <= 15; wait++) {
    game.spawn(187);
    play(wait);
    game.fire();
    play(20);
    assert.deepEqual([game.score, game.world.size], [wait, 1]);
  }
  [187, 187, 20].forEach(game.spawn);
  game.fire();
  play(300);
  assert.deepEqual([game.score, game.lives, game.world.size], [16, 2, 1]);
});

async function platformer() {
  const game = await run('Platformer', 'frame, hero, crate, ferry, floor, isCrouching');
  const hold = (keys, frames) => repeat(frames, () => game.frame(keys));
  hold({}, 2);
  return [game, hold];
}

test('Platformer: the hero climbs the ladder onto the plank, and down again', async () => {
  const [game, hold] = await platformer();
  hold({ left: true }, 9);
  hold({ up: true }, 20);
  hold({}, 20);
  assertNear(game.hero.y, 88);
  hold({ up: true }, 40);
  hold({}, 20);
  assert.ok(game.floor.oneWay);
  assertNear(game.hero.y, 32);
  hold({ down: true }, 60);
  assertNear(game.hero.y, 128);
});

test('Platformer: the hero crouches under the beam, crosses the hill and pushes the crate', async () => {
  const [game, hold] = await platformer();
  hold({ right: true }, 10);
  assertNear(game.hero.x, 90);
  hold({ right: true, down: true }, 10);
  hold({}, 5);
  assert.ok(game.isCrouching);
  hold({ right: true }, 26);
  assert.ok(!game.isCrouching);
  while (game.hero.x < 330) {
    hold({ right: true }, 1);
    assert.ok(game.floor);
  }
  assertNear(game.crate.x, game.hero.x + 10);
});

test('Platformer: a jump on the moving ferry lands on it, and a fall into water starts again', async () => {
  const [game, hold] = await platformer();
  const { hero, ferry } = game;
  hold({}, 70);
  hero.teleport(ferry.x + 32, 128);
  hold({}, 3);
  const [start, seat] = [hero.x, hero.x - ferry.x];
  hold({ jump: true }, 1);
  while (!game.floor) hold({}, 1);
  assert.ok(game.floor === ferry && hero.x > start + 25);
  assertNear(hero.x - ferry.x, seat, 2);
  hold({ left: true }, 20);
  hold({}, 60);
  assertNear(hero.x, 75);
});

test('Top-down maze: a stick held askew finds the way through corridors that just fit', async () => {
  const game = await run('Top-down maze', 'frame, world, size, hasWon');
  const legs = [
    [0.9, 0.3, 3.5, 1.5],
    [0.3, 0.9, 3.5, 3.5],
    [0.9, 0.3, 5.5, 3.5],
    [0.3, -0.9, 5.5, 1.5],
  ];
  const along = (axis) => game.world.hero[axis] / game.size;
  for (const [x, y, column, row] of legs) {
    assert.equal(game.hasWon, false);
    const [axis, goal] = Math.abs(x) > Math.abs(y) ? ['x', column] : ['y', row];
    for (let i = 0; i < 60 && Math.abs(along(axis) - goal) > 0.01; i++) game.frame({ x, y });
    assertNear(along(axis), goal, 0.011);
  }
  assert.equal(game.hasWon, true);
});

test('Brick breaker: a ball kept in play clears the bricks, and a missed one is lost', async () => {
  const { frame, aim, ball, bricks } = await run('Brick breaker', 'frame, aim, ball, bricks');
  const left = () => repeat(32, (cell) => bricks.getTile(cell % 8, cell >> 3)).filter(Boolean).length;
  const [, atWall, atBricks] = aim(600, -800);
  assertNear(atWall.x, 375 - 7);
  assertNear(atWall.y, 530 - (181 * 4) / 3);
  assertNear(atBricks.y, 140 + 7);
  assert.deepEqual([ball.x, ball.y, left()], [187, 530, 32]);

  for (let i = 0; i < 50_000 && left() > 0; i++)
    assert.ok(frame(ball.x) && ball.x >= 6.99 && ball.x <= 368.01);
  assert.equal(left(), 0);
  assert.ok(repeat(2000, () => frame(-100)).includes(false));
});

test('A survivors-like frame: a shot hurts each enemy on its way once, and knocks it back', async () => {
  const { frame, spawn, shoot, shots } = await run('A survivors-like frame', 'frame, spawn, shoot, shots');
  shoot();
  assert.equal(shots.size, 0);
  const enemies = [spawn(200, 0), spawn(300, 0), spawn(0, 450), spawn(440, 0, true)];
  const volley = () => {
    shoot();
    repeat(60, () => frame(0, 0));
    return enemies.map(({ enabled, data }) => (enabled ? data.health : 'dead'));
  };
  assert.deepEqual(volley(), [1, 1, 2, 49]);
  // Each has walked 60 px. The light ones were thrown back by 40, and the boss by 2.
  [180, 280, 0, 382].forEach((x, i) => assertNear(enemies[i].x, x, 0.1));
  assert.deepEqual(volley(), ['dead', 'dead', 2, 48]);
  assert.equal(shots.size, 0);
  assert.equal(spawn(0, -300), enemies[0]);
});

test('A survivors-like frame: the crowd rounds the wall, and the boss shoves through it', async () => {
  const game = await run('A survivors-like frame', 'frame, spawn, health');
  const crowd = repeat(100, (i) => game.spawn(-340 - 25 * (i % 10), 25 * Math.floor(i / 10) - 110));
  const boss = game.spawn(800, 0, true);
  repeat(1600, () => game.frame(0, 0));
  const gaps = crowd.flatMap((a, i) => crowd.slice(0, i).map((b) => Math.hypot(a.x - b.x, a.y - b.y)));
  assert.ok(Math.min(...gaps) > 21 && crowd.every(({ x }) => x > -280), `${Math.min(...gaps)}`);
  assert.ok(Math.hypot(boss.x, boss.y) < 20 && game.health < 100, `${boss.x}, ${boss.y}`);
});

test('Rollback: a game that is corrected late ends as one that knew every input in time', async () => {
  const start = () => run('Rollback', 'advance, correct, players, scores, world');
  const [knowing, guessing, wrong] = [await start(), await start(), await start()];
  const stateOf = ({ players, scores, world }) => [players.map(({ x }) => x), scores, world.size];
  const trueMove = (frame) => -1 - (frame % 5);
  for (let frame = 0; frame < 70; frame++) {
    if (frame < 60) {
      knowing.advance(2, trueMove(frame));
      for (const game of [guessing, wrong]) game.advance(2, 0);
    }
    if (frame >= 10) guessing.correct(frame - 10, trueMove(frame - 10));
  }
  assert.deepEqual(stateOf(guessing), stateOf(knowing));
  assert.ok(knowing.scores[1] > knowing.scores[0] && wrong.scores[0] > knowing.scores[0]);
  assert.throws(() => guessing.correct(43, 0), /Too late/);
});

test('Object pools: a bullet comes back with no sweep, and not after a clear', async () => {
  const { fire, recycle, world } = await run('Object pools', 'fire, recycle, world');
  const first = fire(-100, 0);
  world.step();
  recycle(first);
  assert.equal(fire(100, 0), first);
  assert.equal(world.step(), 0);
  first.moveTo(-100, 0);
  assert.equal(world.step(), 1);

  const [spare, flying] = [fire(0, 200), fire(0, 300)];
  [first, spare].forEach(recycle);
  world.clear();
  recycle(flying);
  const fresh = fire(0, 0);
  world.step();
  assert.deepEqual(world.hits(), [fresh]);
  assert.equal(world.size, 2);
});
