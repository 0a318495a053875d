// Whole crowds: how calm they are, how they flow, and how they meet walls.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from '../support/library.mjs';
import { assertClose, assertFails, box, circle, World } from './helpers.mjs';
import { BUILDS, count, forAll, line, MOVERS, seeded, tileMap } from './stages.mjs';

const [CROWD, WALLS] = [2, 4];
// hitpoly/js is the same code, and several times as slow.
const HORDE = build === 'wasm' ? 1000 : 200;

const deepest = (world) => Math.max(0, ...world.pairs(CROWD, CROWD).map(([a, b]) => a.contact(b).depth));
const places = (members) => members.map(({ x, y }) => [x, y]);

/** A concave outline of 10 to 17 points about the origin, as tracing a sprite gives. */
function blob(random, radius) {
  const points = Math.floor(random(10, 18));
  return count(points).map((i) => {
    const [turn, reach] = [(2 * Math.PI * i) / points, radius * random(0.7, 1.1)];
    return [reach * Math.cos(turn), reach * Math.sin(turn)];
  });
}

/** Gives a function that plays one frame, and gives how far each member got. */
function chase(world, members, step, goalOf, options) {
  const [group, xy] = [world.group(members), new Float64Array(2 * members.length)];
  group.positions(xy);
  return () => {
    const before = xy.slice();
    for (let i = 0; i < xy.length; i += 2) {
      const [x, y] = goalOf(xy[i], xy[i + 1], i / 2);
      const share = step / (Math.hypot(x - xy[i], y - xy[i + 1]) || 1);
      xy[i] += (x - xy[i]) * share;
      xy[i + 1] += (y - xy[i + 1]) * share;
    }
    group.moveTo(xy);
    world.separate(CROWD, options);
    group.positions(xy);
    return members.map((_, i) => Math.hypot(xy[2 * i] - before[2 * i], xy[2 * i + 1] - before[2 * i + 1]));
  };
}

function scatter(world, length, side, shapeOf, random) {
  return count(length).map(() =>
    world.add(shapeOf(), { layer: CROWD, x: random(-side / 2, side / 2), y: random(-side / 2, side / 2) }),
  );
}

test('a crowd that presses on one spot comes to rest, with little overlap', () => {
  const kinds = {
    circles: [HORDE, () => circle(12)],
    mixed: [HORDE / 2, (random) => circle(random() < 0.02 ? 40 : random(9, 15))],
    boxes: [HORDE / 4, () => box(20, 24)],
    outlines: [HORDE / 10, (random) => blob(random, 13)],
  };
  forAll({ kind: Object.keys(kinds), step: [1, 3] }, ({ kind, step }) => {
    const [world, random, [length, shapeOf]] = [new World(), seeded(step), kinds[kind]];
    const side = 34 * Math.sqrt(length);
    const members = scatter(world, length, side, () => shapeOf(random), random);
    const frame = chase(world, members, step, () => [0, 0]);
    for (let i = 0; i < 100 + (0.4 * side) / step; i++) frame();
    const moves = count(50).flatMap(frame);
    const mean = moves.reduce((sum, move) => sum + move) / moves.length;
    const [worst, overlap] = [moves.reduce((a, b) => Math.max(a, b)), deepest(world)];
    assert.ok(mean < step / 4 && worst < 2 * step && overlap < 12 / 5, `${mean}, ${worst}, ${overlap}`);
  });
});

test('a crowd pours through a door four members wide', () => {
  forAll({ kind: ['circle', 'box'], step: [1, 3] }, ({ kind, step }) => {
    const [world, random] = [new World(), seeded(5)];
    for (const y of [-1048, 48]) world.addRect(200, y, 8, 1000, { layer: WALLS, static: true });
    const members = scatter(
      world,
      100,
      340,
      () => (kind === 'box' ? { ...box(24), x: -12, y: -12 } : circle(12)),
      random,
    );
    const frame = chase(world, members, step, (x) => [x < 204 ? 220 : 1e5, 0], { solids: WALLS });
    for (let i = 0; i < 1600 / step; i++) {
      const outside = members.filter(({ x }) => x < 204);
      frame();
      assert.ok(outside.every(({ x, y }) => x < 204 || Math.abs(y) < 48));
      assert.deepEqual(world.pairs(CROWD, WALLS), []);
    }
    assert.equal(members.filter(({ x }) => x < 208).length, 0);
  });
});

test('a crowd does not jam at a door that is barely wider than a member', () => {
  forAll({ door: [21, 22, 26, 32], step: [1, 2, 3], seed: count(2) }, ({ door, step, seed }) => {
    const [world, random] = [new World(), seeded(seed)];
    for (const y of [-1000, door]) world.addRect(0, y, 20, 1000, { layer: WALLS, static: true });
    const members = count(30).map((i) =>
      world.add(circle(10), { layer: CROWD, x: -20 - 22 * (i % 5), y: 70 - 4.4 * i + random(0, 1) }),
    );
    const [group, moves] = [world.group(members), new Float64Array(60)];
    const nav = world.navigation({ solids: WALLS, radius: door > 24 ? 12 : 10 });
    nav.setGoal(1500, door / 2);
    for (let frame = 0; members.some(({ x }) => x < 10); frame++) {
      assert.ok(frame * step < 4000, `${members.filter(({ x }) => x < 10).length} have not passed`);
      nav.directions(group, moves);
      moves.forEach((part, i) => (moves[i] = part * step));
      group.moveAndSlide(moves, { mask: WALLS });
      world.separate(CROWD, { solids: WALLS });
    }
  });
});

test('a heavy member does not crush light ones into a corner', () => {
  forAll({ weight: [2, 4, 6] }, ({ weight }) => {
    const world = new World();
    world.add(line([-300, -150], [0, 0], [-300, 150]), { layer: WALLS });
    const boss = world.add(circle(24), { layer: CROWD, x: -200, weight });
    const light = count(8).map((i) => world.add(circle(10), { layer: CROWD, x: -20 * i - 25, y: i % 3 }));
    count(300).forEach(chase(world, [boss, ...light], 2, () => [50, 0], { solids: WALLS }));
    assert.ok(boss.x > -130 && deepest(world) < 3, `${boss.x}, ${deepest(world)}`);
  });
});

test('heavy members that close in on one spot do not crush the light ones between them', () => {
  const [world, random] = [new World(), seeded(2)];
  const light = scatter(world, 200, 500, () => circle(12), random);
  const heavy = scatter(world, 12, 500, () => circle(24), random);
  for (const member of heavy) member.weight = 4;
  count(500).forEach(chase(world, [...light, ...heavy], 3, () => [0, 0]));
  assert.ok(deepest(world) < 4, `${deepest(world)}`);
});

test('a heavy member shoves its way through a crowd that stops a light one', () => {
  const progress = (weight) => {
    const [world, random] = [new World(), seeded(6)];
    const boss = world.add(circle(30), { layer: CROWD, x: -250, weight });
    const members = [boss, ...scatter(world, 150, 350, () => circle(10), random)];
    const frame = chase(world, members, 1, (x, y, i) => (i === 0 ? [1e5, y] : [0, 0]));
    count(500).forEach(frame);
    return boss.x;
  };
  assertClose(progress(Infinity), 250, 1e-6);
  assert.ok(progress(20) > 50, `${progress(20)}`);
  assert.ok(progress(1) < 0, `${progress(1)}`);
});

test('members that march in step, or stand apart, are left alone', () => {
  const world = new World();
  const members = count(30).map((i) => world.add(circle(10), { layer: CROWD, x: 20.01 * i }));
  const frame = chase(world, members, 3, () => [1e6, 0]);
  for (const move of count(20).flatMap(frame)) assertClose(move, 3);
});

test('boxes on one spot in a room spread both ways, and settle', () => {
  const world = new World();
  world.add(line([0, 0], [200, 0], [200, 200], [0, 200], [0, 0]), { layer: WALLS });
  const members = count(30).map(() => world.addRect(92, 90, 16, 20, { layer: CROWD }));
  const frame = chase(world, members, 0, () => [0, 0], { solids: WALLS });
  count(100).forEach(frame);
  assert.ok(
    Math.max(...frame()) < 0.01 && deepest(world) < 0.05,
    `${Math.max(...frame())}, ${deepest(world)}`,
  );
  assert.ok(members.every(({ x, y }) => x >= 0 && x <= 184 && y >= 0 && y <= 180));
});

test('thousands on one spot spread in every direction', () => {
  const world = new World();
  const members = count(5 * HORDE).map(() => world.add(circle(5), { layer: CROWD }));
  for (let i = 0; i < 30; i++) world.separate(CROWD);
  const sectors = count(8).fill(0);
  for (const { x, y } of members)
    if (Math.hypot(x, y) > 20) sectors[Math.floor((Math.atan2(y, x) / Math.PI + 1) * 4) % 8]++;
  assert.ok(Math.min(...sectors) > members.length / 16, `${sectors}`);
});

test('a member that is knocked into a fence comes out on its own side', () => {
  const choices = {
    kind: Object.keys(MOVERS),
    fence: ['rect', 'line'],
    lead: ['added', 'separated', 'teleported'],
  };
  forAll(choices, ({ kind, fence, lead }) => {
    const world = new World();
    world.add(fence === 'line' ? line([100, -99], [100, 99]) : { ...box(6, 200), x: 100, y: -99 }, {
      layer: WALLS,
    });
    const member = world.add(MOVERS[kind](20, 20), { layer: CROWD, x: lead === 'added' ? 79.5 : 140 });
    if (lead === 'teleported') world.separate(CROWD, { solids: WALLS });
    if (lead === 'teleported') member.teleport(79.5, 0);
    if (lead === 'separated') member.moveTo(79.5, 0);
    if (lead === 'separated') world.separate(CROWD, { solids: WALLS });
    world.group([member]).moveTo(Float64Array.of(95.5, 4));
    world.separate(CROWD, { solids: WALLS });
    assertClose(member, { x: 80, y: 4 }, 0.02);
    assert.deepEqual(world.pairs(CROWD, WALLS), []);
  });
});

test('a member that is put down far away, partly in a wall, takes the nearest way out', () => {
  const world = new World();
  world.addRect(1000, -500, 20, 1000, { layer: WALLS, static: true });
  const member = world.add(circle(10), { layer: CROWD });
  world.separate(CROWD, { solids: WALLS });
  member.moveTo(1027, 0);
  world.separate(CROWD, { solids: WALLS });
  assertClose(member, { x: 1030, y: 0 }, 1e-4);
});

test('static colliders and tile maps on the layers of a crowd are solids', () => {
  const map = { type: 'tiles', columns: 1, rows: 1, tileWidth: 40, tileHeight: 40, cells: [1] };
  forAll({ wall: ['static', 'tiles'], kind: ['circle', 'box', 'sprite'] }, ({ wall, kind }) => {
    const world = new World();
    const solid = world.add(wall === 'tiles' ? map : box(40), { layer: CROWD, static: wall === 'static' });
    const members = [37, 50].map((x) => world.add(MOVERS[kind](20, 20), { layer: CROWD, x, y: 10 }));
    for (let i = 0; i < 30; i++) world.separate(CROWD);
    assert.deepEqual(places([solid]), [[0, 0]]);
    assertClose(members[0].x, 40, 1e-4);
    assert.ok(deepest(world) < 0.01 && members[1].x > 52);
  });
});

test('a crowd sees every change to its solids', () => {
  const map = (id) => ({ type: 'tiles', columns: 1, rows: 1, tileWidth: 40, tileHeight: 40, cells: [id] });
  // Each adds a solid that is out of the member's way, and gives a change that puts it there.
  const changes = {
    moved: (add) => [add(box(40), { x: -500 }), (solid) => solid.moveTo(0, 0)],
    turned: (add) => [add(box(40), { rotation: Math.PI }), (solid) => (solid.rotation = 0)],
    scaled: (add) => [add(box(40), { scaleX: 0 }), (solid) => (solid.scaleX = 1)],
    pivoted: (add) => [add(box(40), { pivotX: 99 }), (solid) => (solid.pivotX = 0)],
    enabled: (add) => [add(box(40), { enabled: false }), (solid) => (solid.enabled = true)],
    sensor: (add) => [add(box(40), { sensor: true }), (solid) => (solid.sensor = false)],
    layer: (add) => [add(box(40), { layer: 1 }), (solid) => (solid.layer = WALLS)],
    shape: (add) => [add(box(4)), (solid) => (solid.shape = box(40))],
    tile: (add) => [add(map(0)), (solid) => solid.setTile(0, 0, 1)],
    added: (add) => [add(box(4)), () => add(box(40))],
    restored(add, world) {
      const [solid, saved] = [add(box(40)), world.save()];
      solid.remove();
      add(box(4));
      return [solid, () => world.restore(saved)];
    },
  };
  forAll({ change: Object.keys(changes), isStatic: [false, true] }, ({ change, isStatic }) => {
    const world = new World();
    const member = world.add(circle(10), { layer: CROWD, x: 47, y: 20 });
    const add = (shape, options) => world.add(shape, { layer: WALLS, static: isStatic, ...options });
    const [solid, apply] = changes[change](add, world);
    world.separate(CROWD, { solids: WALLS });
    assert.equal(member.x, 47);
    apply(solid);
    world.separate(CROWD, { solids: WALLS });
    assertClose(member, { x: 50, y: 20 }, 1e-4);
  });
});

const ROOM = ['#########', '#   #   #', '# /   ` #', '#   #   #', '#       #', '#########'];

/** A room with a pillar, a plank and a solid that can move, and a mixed crowd in it. */
function makeRoom(buildName, options) {
  const [world, random] = [new World(options), seeded(8)];
  BUILDS[buildName](world, tileMap(ROOM, 41.4), { layer: WALLS });
  world.add(line([60, 170], [160, 170]), { layer: WALLS, oneWay: { x: 0, y: -1 } });
  const roller = world.add(circle(9), { layer: WALLS, x: 250, y: 180 });
  const members = count(24).map((i) => {
    const shape = i % 4 ? circle(random(4, 9)) : MOVERS[['box', 'capsule', 'sprite'][i % 3]](12, 14);
    const member = world.add(shape, { layer: CROWD, mask: WALLS, weight: i % 5 ? 1 : 4 });
    do member.teleport(random(50, 320), random(50, 200));
    while (member.hits().length > 0);
    return member;
  });
  return { world, members, roller, group: world.group(members) };
}

test('group.moveAndSlide gives just what moveAndSlide does for each member in turn', () => {
  const filters = {
    own: () => undefined,
    walls: () => ({ mask: WALLS }),
    all: () => ({ mask: WALLS | CROWD }),
    ignoring: ({ roller }) => ({ mask: WALLS, ignore: [roller], maxPush: 2 }),
  };
  forAll(
    { name: Object.keys(BUILDS), filter: Object.keys(filters), continuous: [false, true] },
    ({ name, filter, continuous }) => {
      const [rooms, random] = [[makeRoom(name, { continuous }), makeRoom(name, { continuous })], seeded(9)];
      const moves = new Float64Array(48);
      for (let frame = 0; frame < 60; frame++) {
        if (frame % 15 === 0)
          moves.set(
            count(48).map(
              () => [0, 1e-10, random(-3, 3), random(-3, 3), random(-60, 60)][Math.floor(random(0, 5))],
            ),
          );
        for (const { roller, members } of rooms) {
          roller.x -= 2;
          if (frame === 20) members[0].remove();
          if (frame === 30) [members[1].enabled, members[2].mask, members[4].rotation] = [false, 0, 1];
        }
        rooms[0].group.moveAndSlide(moves, filters[filter](rooms[0]));
        rooms[1].members.forEach((member, i) => {
          if (!member.removed) member.moveAndSlide(moves[2 * i], moves[2 * i + 1], filters[filter](rooms[1]));
        });
        assert.deepEqual(places(rooms[0].members), places(rooms[1].members));
        const pairs = rooms.map(({ world, members }) => {
          world.separate(CROWD, { solids: WALLS });
          if (continuous) world.hero = members[3];
          if (continuous) world.step();
          return world.pairs(CROWD, CROWD).map((pair) => pair.map((member) => members.indexOf(member)));
        });
        assert.deepEqual(pairs[0], pairs[1]);
      }
    },
  );
});

test('group.moveAndSlide refuses a bad move whole', () => {
  const world = new World();
  const members = count(3).map((x) => world.add(circle(1), { x: 10 * x }));
  const group = world.group(members);
  const slide = (moves, filter) => () => group.moveAndSlide(moves, filter);
  assertFails('INVALID_ARGUMENT', /moves\[4\] is NaN/, slide(Float64Array.of(1, 1, 1, 1, NaN, 1)));
  assertFails('LIMIT', /1000000020/, slide(Float64Array.of(1, 1, 1, 1, 1e9, 1), { mask: 0 }));
  assertFails('INVALID_ARGUMENT', /moves has 2 numbers/, slide(new Float32Array(2)));
  assertFails('INVALID_ARGUMENT', /Float64Array/, slide([1, 1, 1, 1, 1, 1]));
  assertFails('INVALID_ARGUMENT', /masks/, slide(new Float32Array(6), { masks: 1 }));
  assert.deepEqual(places(members), [
    [0, 0],
    [10, 0],
    [20, 0],
  ]);
  members[2].remove();
  group.moveAndSlide(Float32Array.of(1, 2, 3, 4, NaN, NaN));
  assert.deepEqual(places(members), [
    [1, 2],
    [13, 4],
    [20, 0],
  ]);
});

test('a crowd plays the same frames again after a restore, whatever came between', () => {
  forAll({ name: Object.keys(BUILDS) }, ({ name }) => {
    const { world, members, roller, group } = makeRoom(name);
    const play = (frames, x, y) =>
      count(frames).map(() => {
        roller.x -= 1;
        group.moveAndSlide(
          Float64Array.from(members.flatMap((m) => [Math.sign(x - m.x), Math.sign(y - m.y)])),
        );
        world.separate(CROWD, { solids: WALLS });
        return places(members);
      });
    play(60, 120, 190);
    const saved = world.save();
    const first = play(40, 100, 200);
    members[5].weight = Infinity;
    play(40, 300, 60);
    world.restore(saved);
    assert.equal(members[5].weight, 4);
    assert.deepEqual(play(40, 100, 200), first);
  });
});
