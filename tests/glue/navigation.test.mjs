// Routes as a game uses them. tests/core/navigation checks their geometry against brute force.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { assertClose, assertFails, box, circle, World } from './helpers.mjs';

const [WALL, ENEMY] = [1, 2];
const STILL = { x: 0, y: 0 };

/** Rooms of 9 × 9 tiles, with a door two tiles wide in each inner wall. */
function rooms(side, tileSize) {
  const isWall = (a, b) => a === 0 || a === side - 1 || (a % 10 === 0 && b % 10 !== 4 && b % 10 !== 5);
  const cells = Array.from({ length: side * side }, (_, cell) => {
    const [column, row] = [cell % side, Math.floor(cell / side)];
    return Number(isWall(column, row) || isWall(row, column));
  });
  return { type: 'tiles', columns: side, rows: side, tileWidth: tileSize, tileHeight: tileSize, cells };
}

/** A wall from (100, -100) to (120, 100), between the origin and (220, 0). */
function walled(options) {
  const world = new World();
  const wall = world.addRect(100, -100, 20, 200, options);
  return { world, wall, nav: world.navigation({ solids: WALL, radius: 10 }) };
}

test('a route goes round a wall, and says how long it is', () => {
  const { points, length, reached } = walled().nav.path(0, 10, 220, 10);
  assert.deepEqual([points[0], points.at(-1), reached], [{ x: 0, y: 10 }, { x: 220, y: 10 }, true]);
  assertClose(Math.max(...points.map(({ y }) => y)), 110, 0.5);
  const legs = points.slice(1).map(({ x, y }, i) => Math.hypot(x - points[i].x, y - points[i].y));
  assertClose(
    length,
    legs.reduce((sum, leg) => sum + leg),
  );
  // Two tangents of 134.16, two arcs of 8.07 and the wall's end.
  assertClose(length, 304.47, 0.5);
});

test('a goal in a solid gives the nearest place, and a route to where one stands is that point', () => {
  const { nav } = walled();
  const { points, reached } = nav.path(0, 0, 105, 30);
  assert.equal(reached, false);
  assertClose(points.at(-1), { x: 90, y: 30 }, 0.05);
  assert.deepEqual(nav.path(5, 5, 5, 5), { points: [{ x: 5, y: 5 }], length: 0, reached: true });
});

test('a direction is zero with no goal and on arrival, and points straight at a goal in sight', () => {
  const { nav } = walled();
  assert.deepEqual(nav.direction(0, 0), STILL);
  nav.setGoal(30, 40);
  assert.deepEqual(nav.direction(0, 0), { x: 0.6, y: 0.8 });
  assert.deepEqual([nav.direction(30, 40), nav.direction(30.3, 40.3)], [STILL, STILL]);
});

for (const isStatic of [false, true]) {
  test(`every change to a ${isStatic ? 'static' : 'dynamic'} solid is seen with no call`, () => {
    const changes = {
      removed: (wall) => wall.remove(),
      disabled: (wall) => (wall.enabled = false),
      sensor: (wall) => (wall.sensor = true),
      layer: (wall) => (wall.layer = ENEMY),
      moved: (wall) => (wall.y = 50),
      turned: (wall) => (wall.rotation = Math.PI),
      scaled: (wall) => (wall.scaleY = 0.25),
      collapsed: (wall) => (wall.scaleX = 0),
      reshaped: (wall) => (wall.shape = box(20)),
      cut: (wall) => wall.subtract(box(40, 30), { x: 90, y: -15 }),
      cleared: (_, world) => world.clear(),
    };
    for (const [name, change] of Object.entries(changes)) {
      const { world, wall, nav } = walled({ static: isStatic });
      const look = () => [nav.path(0, 0, 220, 0), nav.direction(0, 0)];
      // After a first turn, the glue may write poses straight into memory.
      wall.rotation = 0.01;
      nav.setGoal(220, 0);
      const [before, saved] = [look(), world.save()];
      change(wall, world);
      assert.deepEqual([look()[0].length, look()[1]], [220, { x: 1, y: 0 }], name);
      world.restore(saved);
      assert.deepEqual(look(), before, name);
      assert.ok(before[0].length > 300);
    }
  });
}

test('tiles that are set open and shut a door', () => {
  const world = new World();
  const map = world.add(rooms(11, 23.7), { static: true });
  const nav = world.navigation({ solids: WALL, radius: 11 });
  const canLeave = () => nav.path(100, 100, 400, 100).reached;
  assert.equal(canLeave(), false);
  map.setTile(10, 7, 0);
  assert.equal(canLeave(), true);
  map.setTile(10, 7, 1);
  assert.equal(canLeave(), false);
});

test('a tunnel that is dug opens a route, and is shut again by what is put back', () => {
  const world = new World();
  const ground = world.add({ type: 'polygon', points: [0, 0, 900, 0, 900, 900, 0, 900] }, { static: true });
  const nav = world.navigation({ solids: WALL, radius: 10 });
  const centreAt = (step) => ({ x: 450 + 8 * step, y: 450 + 120 * Math.sin(step / 9) });
  const escape = () => nav.path(450, 450, 1000, 450);
  let step = 0;
  do ground.subtract(circle(20), centreAt(step));
  while (!escape().reached && (step += 2) < 100);
  assert.ok(centreAt(step).x > 880 && centreAt(step).x < 905, `open after ${step} digs`);
  for (const { x, y } of escape().points) assert.deepEqual(world.queryCircle(x, y, 9.95), []);
  assert.deepEqual(escape(), world.navigation({ solids: WALL, radius: 10 }).path(450, 450, 1000, 450));
  ground.unite(circle(12), centreAt(25));
  assert.equal(escape().reached, false);
});

test('a restore brings back the goal and released navigations, and ends those made since', () => {
  const { world, nav } = walled();
  nav.setGoal(0, 50);
  const saved = world.save();
  nav.setGoal(0, -50);
  world.restore(saved);
  assert.deepEqual(nav.direction(0, 0), { x: 0, y: 1 });
  nav.release();
  nav.release();
  assertFails('REMOVED', /navigation has been released/, () => nav.direction(0, 0));
  const later = world.navigation({ solids: WALL, radius: 1 });
  world.restore(saved);
  assert.deepEqual(nav.direction(0, 0), { x: 0, y: 1 });
  assertFails('REMOVED', /navigation has been released/, () => later.path(0, 0, 1, 1));
  world.free();
  nav.release();
  assertFails('FREED', /path/, () => nav.path(0, 0, 1, 1));
});

test('directions gives what direction does for each member, and zero for a removed one', () => {
  const { world, nav } = walled();
  const places = [
    [0, 0],
    [95, 20],
    [110, 90],
    [220, 0],
    [300, 300],
    [50, 50],
  ];
  const members = places.map(([x, y], i) => world.add(circle(10), { x, y, layer: ENEMY, static: i === 4 }));
  const group = world.group(members);
  members[5].remove();
  nav.setGoal(220, 0);
  const expected = places.flatMap(([x, y], i) => Object.values(i === 5 ? STILL : nav.direction(x, y)));
  for (const Floats of [Float64Array, Float32Array]) {
    const out = new Floats(12).fill(9);
    nav.directions(group, out);
    assert.deepEqual(out, Floats.from(expected));
  }
  nav.directions(world.group([]), new Float64Array(0));
});

test('bad arguments are refused by name', () => {
  const { world, nav } = walled();
  const group = world.group([world.add(circle(5), { layer: ENEMY })]);
  const refused = [
    [/options\.solids/, () => world.navigation()],
    [/options\.radius/, () => world.navigation({ solids: 1 })],
    [/options\.radius/, () => world.navigation({ solids: 1, radius: -1 })],
    [/no option "mask"/, () => world.navigation({ mask: 1, radius: 5 })],
    [/y1/, () => nav.path(0, 0, 1)],
    [/x0/, () => nav.path({ x: 0, y: 0 }, { x: 1, y: 1 })],
    [/NaN/, () => nav.setGoal(NaN, 0)],
    [/^y /, () => nav.direction(0, '1')],
    [/group/, () => nav.directions([], new Float64Array(0))],
    [/group/, () => nav.directions(new World().group([]), new Float64Array(0))],
    [/out/, () => nav.directions(group, [0, 0])],
    [/out has 4 numbers/, () => nav.directions(group, new Float64Array(4))],
  ];
  for (const [pattern, call] of refused) assertFails('INVALID_ARGUMENT', pattern, call);
  assertFails('LIMIT', /x1/, () => nav.path(0, 0, 2e9, 0));
});

/** Solids of each kind over 700 × 700 px, with the goal at (350, 350) left free. */
const LEVELS = {
  tiles: (world) => world.add(rooms(31, 22.6), { static: true }),
  'turned rects': (world) => {
    for (let i = 0; i < 36; i++) {
      const [x, y] = [50 + (i % 6) * 120, 50 + Math.floor(i / 6) * 120];
      world.add(box(80, 12), { x, y, rotation: i, pivotX: 40, pivotY: 6 });
    }
  },
  'a spiral line': (world) => {
    const points = Array.from({ length: 120 }, (_, i) => {
      const [reach, angle] = [70 + 1.6 * i, i / 9];
      return [350 + reach * Math.cos(angle), 350 + reach * Math.sin(angle)];
    });
    world.add({ type: 'polyline', points });
  },
};

for (const [name, build] of Object.entries(LEVELS)) {
  test(`a jostling crowd of mixed sizes all arrives, among ${name}`, () => {
    const world = new World();
    build(world);
    const members = [];
    for (let i = 0; i < 144; i++) {
      const [x, y] = [45 + (i % 12) * 55, 45 + Math.floor(i / 12) * 55];
      if (world.queryCircle(x, y, 10).length === 0)
        members.push(world.add(circle(6 + (i % 5)), { x, y, layer: ENEMY }));
    }
    assert.ok(members.length > 80);
    const nav = world.navigation({ solids: WALL, radius: 10 });
    const [group, moves] = [world.group(members), new Float64Array(2 * members.length)];
    for (let frame = 0; world.colliders(ENEMY).length > 0; frame++) {
      assert.ok(frame < 2500, `${world.colliders(ENEMY).length} have not arrived`);
      nav.setGoal(350 + Math.cos(frame / 20), 350 + Math.sin(frame / 20));
      nav.directions(group, moves);
      members.forEach(
        (member, i) =>
          member.removed || member.moveAndSlide(2 * moves[2 * i], 2 * moves[2 * i + 1], { mask: WALL }),
      );
      world.separate(ENEMY | WALL, { solids: WALL });
      for (const arrived of world.queryCircle(350, 350, 5, { mask: ENEMY })) arrived.remove();
    }
  });
}

test('a crowd goes round the end of a wall side by side, whichever way it turns', () => {
  for (const side of [-1, 1]) {
    const world = new World();
    world.addRect(-10, -2000, 20, 2000, { static: true });
    const members = Array.from({ length: 150 }, (_, i) =>
      world.add(circle(10), { x: side * (50 + 22 * (i % 12)), y: -60 - 1.9 * i, layer: ENEMY }),
    );
    const [group, moves] = [world.group(members), new Float64Array(300)];
    const nav = world.navigation({ solids: WALL, radius: 12 });
    nav.setGoal(-300 * side, -900);
    // In single file, one member of 20 px passes in every 10 frames.
    for (let frame = 0; frame < (150 * 10) / 1.3; frame++) {
      nav.directions(group, moves);
      group.moveAndSlide(
        moves.map((part) => 2 * part),
        { mask: WALL },
      );
      world.separate(ENEMY, { solids: WALL });
    }
    assert.equal(members.filter(({ x }) => x * side > 0).length, 0);
  }
});

/** Runs in a process of its own, whose wasm memory cannot grow past 8 MB. */
async function playInFirstMemory(library, map) {
  const { init, World } = require(library);
  await init();
  const world = new World();
  const walls = world.add(map, { static: true });
  const members = Array.from({ length: 1000 }, (_, i) =>
    world.add(
      { type: 'circle', radius: 10 },
      { x: 60 + (i % 10) * 320 + (i % 7) * 30, y: 60 + Math.floor(i / 100) * 320 + (i % 11) * 18, layer: 2 },
    ),
  );
  const [nav, group, out] = [
    world.navigation({ solids: 1, radius: 12 }),
    world.group(members),
    new Float64Array(2000),
  ];
  for (let frame = 0; frame < 100; frame++) {
    walls.setTile(50, 54, frame % 2);
    nav.setGoal(100 + 30 * frame, 1760);
    nav.path(100, 100 + 30 * frame, 3100, 3100);
    nav.directions(group, out);
    world.separate(3, { solids: 1 });
  }
  const [filter, options] = [{ mask: 1 }, { solids: 1 }];
  const garbageAFrame = () => {
    globalThis.gc();
    const before = process.memoryUsage().heapUsed;
    for (let frame = 0; frame < 400; frame++) {
      nav.directions(group, out);
      group.moveAndSlide(out, filter);
      world.separate(2, options);
      group.positions(out);
    }
    return (process.memoryUsage().heapUsed - before) / 400;
  };
  // The code that V8 compiles in the first rounds grows the heap too.
  let garbage = Infinity;
  for (let round = 0; round < 12 && garbage >= 8; round++) garbage = garbageAFrame();

  const cells = Uint8Array.from({ length: 160000 }, (_, i) => (i + Math.floor(i / 400)) % 2);
  const speckled = world.add({ ...map, columns: 400, rows: 400, cells });
  let refusal;
  try {
    nav.setGoal(0, 0);
  } catch (error) {
    refusal = error.code;
  }
  speckled.remove();
  console.log(JSON.stringify({ garbage, refusal, reached: nav.path(100, 100, 3100, 3100).reached }));
}

test('100 × 100 tiles of rooms and 1,000 members fit 8 MB with no garbage, and outlive a LIMIT', () => {
  const library = createRequire(import.meta.url).resolve('hitpoly');
  const input = `(${playInFirstMemory})(${JSON.stringify(library)}, ${JSON.stringify(rooms(100, 32))})`;
  const flags = ['--wasm-max-mem-pages=128', '--expose-gc', '--min-semi-space-size=16'];
  const { garbage, ...rest } = JSON.parse(execFileSync(process.execPath, flags, { input, encoding: 'utf8' }));
  assert.deepEqual(rest, { refusal: 'LIMIT', reached: true });
  assert.ok(garbage < 8, `${garbage} bytes a frame`);
});
