// Cutting through the public API: what a game sees, and what else must keep working on cut ground.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, assertFails, box, circle, U, World } from './helpers.mjs';
import { count, line, rect, seeded } from './stages.mjs';

const grid = (columns, rows, more) => ({
  type: 'tiles',
  columns,
  rows,
  tileWidth: 10,
  tileHeight: 10,
  cells: new Uint8Array(columns * rows).fill(1),
  ...more,
});

function areaOf({ vertices, indices }) {
  let sum = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => vertices.subarray(2 * indices[i + corner]));
    sum += ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
  }
  return sum;
}

test('a cut returns the area that it changed, and leaves a shared shape alone', () => {
  const world = new World();
  const shared = world.shape(box(100));
  const [ground, twin] = [world.add(shared, { scaleX: 2 }), world.add(shared, { y: 500 })];
  assert.equal(ground.subtract(box(20), { x: 10, y: 10 }), 400);
  assert.equal(ground.subtract(box(20), { x: 10, y: 10 }), 0);
  assert.equal(ground.unite(box(20), { x: 20, y: 10 }), 200);
  assert.equal(ground.unite(box(20), { x: 900, y: -700 }), 400);
  assert.deepEqual(world.queryPoint(910, -690), [ground]);
  assert.equal(ground.intersect(box(100)), 10400);
  assert.deepEqual([ground.area(), twin.area()], [9800, 10000]);
  assert.deepEqual(ground.bounds(), { x: 0, y: 0, width: 100, height: 100 });
  ground.shape = shared;
  assert.equal(ground.area(), 20000);
});

test('a collider with nothing left hits nothing, and can be filled again', () => {
  const world = new World();
  const rock = world.add(circle(10), { x: 50, y: 50 });
  const hero = world.add(box(10), { x: 0, y: 45 });
  assert.ok(rock.subtract(circle(10), { x: 50, y: 50 }) > 313);
  assert.deepEqual([rock.area(), rock.centroid(), rock.islands(), rock.outline()], [0, null, [], []]);
  assert.deepEqual([rock.slice([0, 0, 99, 99]), rock.convexParts()], [[], []]);
  assert.equal(rock.triangles().indices.length, 0);
  assert.equal(world.raycast(20, 50, 100, 50), null);
  assert.deepEqual(world.queryRect(30, 30, 40, 40), []);
  assert.equal(hero.moveAndSlide(100, 0).x, 100);
  assert.equal(rock.moveAndSlide(10, 0).touched.length, 0);
  assert.equal(rock.unite(box(5), { x: 102, y: 47 }), 25);
  assert.ok(rock.overlaps(hero));
});

test('a brush that changes nothing leaves a circle round, and a ball fits the hole that it digs', () => {
  const world = new World();
  const rock = world.add(circle(10));
  assert.equal(rock.subtract(box(5), { x: 8, y: 8 }), 0);
  assert.equal(rock.area(), 100 * Math.PI);
  const ground = world.add(box(400), { x: 100 });
  ground.subtract(circle(30), { x: 300, y: 200 });
  assert.ok(!world.add(circle(29.999), { x: 300, y: 200 }).overlaps(ground));
  assert.ok(
    world
      .add(circle(30.25), { x: 300, y: 200 })
      .contains(world.add(ground.islands()[0].shape.holes[0], { x: 100 })),
  );
  ground.unite(circle(30), { x: 300, y: 200 });
  assert.deepEqual(
    ground.outline().map((ring) => ring.length),
    [4],
  );
});

test('edges that no cut has reached stay exactly where they were', () => {
  const world = new World();
  const ground = world.add(rect(0.1, 25.6, 2000.3, 500));
  const hero = world.add(rect(0, 0, 20, 25.6), { x: 700 });
  const random = seeded(1);
  count(300).forEach(() => ground.subtract(circle(15), { x: 100 + 1800 * random(), y: 45 + 400 * random() }));
  assert.ok(!hero.overlaps(ground));
  assert.equal(hero.distanceTo(ground), 0);
  const corners = ground.islands()[0].shape.points.map(({ x, y }) => [x, y]);
  assert.deepEqual(corners.sort(), [
    [0.1, 25.6],
    [0.1, 525.6],
    [0.1 + 2000.3, 25.6],
    [0.1 + 2000.3, 525.6],
  ]);
});

test('the pieces of a slice go back where they were, largest first', () => {
  const world = new World();
  const fruit = world.add(U, { x: 300, y: 200, rotation: Math.PI, scaleX: -2, pivotX: 50, layer: 4 });
  const pieces = fruit.slice([
    [0, 160],
    [600, 160],
  ]);
  pieces.forEach((piece, index) => assertClose(piece.area, [13200, 2400, 2400][index]));
  for (const { shape, area, centroid } of pieces) {
    const piece = world.add(shape, fruit.toJSON());
    assertClose([piece.area(), piece.centroid(), piece.overlapArea(fruit)], [area, centroid, area], 1e-6);
    assert.equal(piece.layer, 4);
  }
  assertClose(fruit.area(), 18000);
});

test('a line that parts nothing gives no pieces', () => {
  const world = new World();
  const ring = world.add({
    type: 'polygon',
    points: [0, 0, 90, 0, 90, 90, 0, 90],
    holes: [[30, 30, 60, 30, 60, 60, 30, 60]],
  });
  const lines = [
    [],
    [5, 5],
    [-9, 10, 50, 10],
    [-9, 0, 99, 0],
    [-9, 9, 9, -9],
    [-9, 45, 45, 45],
    [200, 0, 200, 99],
  ];
  for (const points of lines) assert.deepEqual(ring.slice(points), [], String(points));
  assert.deepEqual(
    ring.slice([-9, -9, 99, 99]).map((piece) => piece.area),
    [3600, 3600],
  );
  assert.deepEqual(
    ring.slice([-9, 10, 10, 10, 10, -9]).map((piece) => piece.area),
    [7100, 100],
  );
  assert.equal(ring.slice([-1e9, 10.1, 1e9, 10.1])[1].shape.points.filter(({ y }) => y === 10.1).length, 2);
});

test('a line that ends in a hole leaves no slit in the pieces', () => {
  const ring = new World().add({ type: 'polygon', points: [0, 0, 90, 0, 90, 90, 0, 90] });
  ring.subtract(box(10), { x: 40, y: 40 });
  ring.subtract(box(80), { x: 10, y: -70 });
  // The line cuts a corner off, and then runs from the outline into the hole.
  const pieces = ring.slice([-3, -5, 45, 46]);
  assert.deepEqual(
    pieces.map(({ shape }) => shape.holes.length),
    [1, 0],
  );
});

test('a tile that holds on by its corners alone is an island', () => {
  const cells = [...'11111 11011 10101 11011 11111'.replaceAll(' ', '')].map(Number);
  const islands = new World().add(grid(5, 5, { cells })).islands();
  assert.deepEqual(
    islands.map(({ area }) => area),
    [2000, 100],
  );
});

test('ground with more edges than are merged at once is still one island, and one mesh', () => {
  const side = 241;
  const isHole = (cell) => (cell % side) % 2 === 1 && Math.floor(cell / side) % 2 === 1;
  const cells = Uint8Array.from({ length: side * side }, (_, cell) => (isHole(cell) ? 0 : 1));
  const world = new World();
  const ground = world.add(grid(side, side, { cells }));
  const [{ shape, area }, ...others] = ground.islands();
  assert.deepEqual([others.length, shape.points.length, shape.holes.length], [0, 4, 120 * 120]);
  assert.ok(shape.holes.every((hole) => hole.length === 4));
  for (const found of [area, world.add(shape).area(), areaOf(ground.triangles())]) {
    assertClose(found, 100 * (side * side - 120 * 120), 1);
  }
});

test('the area of a compound of overlapping parts follows its cuts, and a restore', () => {
  const random = seeded(4);
  const parts = count(150).map(() => ({ ...box(30), x: 300 * random(), y: 300 * random() }));
  const world = new World();
  const ground = world.add({ type: 'compound', parts });
  const assertMeasured = () => {
    const islands = ground.islands();
    const sum = (of) => islands.reduce((total, island) => total + island.area * of(island), 0);
    assertClose(ground.area(), sum(() => 1), 0.01);
    assertClose(ground.centroid().x, sum(({ centroid }) => centroid.x) / ground.area(), 1e-4);
  };
  ground.subtract(circle(20), { x: 150, y: 150 });
  const saved = world.save();
  for (let i = 0; i < 12; i++) {
    ground[i % 3 ? 'subtract' : 'unite'](circle(25), { x: 300 * random(), y: 300 * random() });
    assertMeasured();
  }
  ground.intersect(circle(120), { x: 150, y: 150 });
  assertMeasured();
  world.restore(saved);
  assertMeasured();
});

test('a cut tile map keeps its cells, and setTile makes one whole again', () => {
  const world = new World();
  const map = world.add(grid(8, 4, { shapes: { 2: [0, 10, 10, 0, 10, 10] } }), { static: true });
  assert.equal(map.subtract(rect(15, -5, 20, 20)), 300);
  assert.deepEqual([world.raycast(25, -9, 25, 99).part, world.raycast(25, -9, 25, 99).point.y], [10, 15]);
  assert.deepEqual(map.partsHit(world.add(rect(12, 2, 30, 4), { sensor: true })), [1, 3, 4]);
  assert.equal(map.getTile(2, 0), 1);
  map.setTile(2, 0, 1);
  map.setTile(1, 0, 2);
  map.setTile(7, 3, 0);
  assert.equal(map.area(), 3200 - 300 + 100 - 100);
  assert.deepEqual([world.raycast(25, -9, 25, 99).part, world.raycast(25, -9, 25, 99).point.y], [2, 0]);
  assert.equal(map.unite(rect(75, 35, 10, 10)), 100);
  assert.deepEqual([world.raycast(77, 99, 77, 0).part, world.raycast(71, 37, 99, 37).part], [32, 31]);
  map.setTile(7, 3, 0);
  assert.equal(map.area(), 2900 + 75);
});

test("a cut compound keeps its parts' numbers, its polylines and its other circles", () => {
  const world = new World();
  const parts = [
    rect(0, 0, 40, 40),
    rect(20, 0, 40, 40),
    line([0, -20], [60, -20]),
    { ...circle(10), x: 100 },
  ];
  const body = world.add({ type: 'compound', parts });
  assert.equal(body.subtract(rect(25, -30, 10, 50)), 200);
  assert.deepEqual(world.raycast(30, -99, 30, 99).part, 2);
  assert.deepEqual(body.partsHit(world.add(rect(28, 25, 4, 4))), [0, 1]);
  assertClose(world.raycast(103, -99, 103, 99).point.y, -Math.sqrt(91));
  assert.deepEqual(
    body.outline().map((stroke) => stroke.closed),
    [true, true, false],
  );
});

test('characters walk through a dug tunnel and over a dug slope without catching', () => {
  const movers = [
    rect(-8, -24, 16, 24),
    { ...circle(9), y: -9 },
    { type: 'capsule', points: [0, -8, 0, -18], radius: 8 },
  ];
  for (const [index, slope] of [0, 0.23, -0.4].entries()) {
    for (const shape of movers) {
      const world = new World();
      const floor = (x) => 500.3 + slope * x;
      const ground = world.add(index === 0 ? grid(100, 100, { tileWidth: 12.8 }) : box(1000), {
        static: true,
      });
      ground.subtract([0, floor(0), 1000, floor(1000), 1000, floor(1000) - 60, 0, floor(0) - 60]);
      const random = seeded(index);
      for (const x of count(400).map(() => 1000 * random()))
        ground.subtract(circle(5), { x, y: floor(x) + 8 + 30 * random() });
      const hero = world.add(shape, { x: 20, y: floor(20) - 10 });
      hero.walk(0, 20);
      for (const step of [...count(300).fill(3.1), ...count(300).fill(-3.1)]) {
        const before = hero.x;
        const { floor: stoodOn, floorNormal } = hero.walk(step, 2);
        assert.equal(stoodOn, ground);
        assertClose(floorNormal.x / floorNormal.y, -slope, 1e-6);
        assert.ok((hero.x - before) / step > 0.8, `slope ${slope} at ${hero.x}`);
      }
    }
  }
});

test('a character falls when the ground under it is dug away', () => {
  for (const shape of [box(200), grid(20, 20)]) {
    const world = new World();
    const ground = world.add(shape, { static: true });
    const hero = world.add(box(10), { x: 50, y: -11 });
    count(3).forEach(() => hero.walk(0, 2));
    ground.subtract(rect(40, 0, 30, 50));
    assert.equal(hero.walk(0, 2).floor, null);
    hero.walk(0, 99);
    assert.equal(hero.y, 40);
  }
});

test('restore brings back the ground as it was saved', () => {
  for (const shape of [box(200), grid(20, 20)]) {
    const world = new World();
    const ground = world.add(shape, { static: true });
    const random = seeded(2);
    const history = count(20).map(() => {
      const saved = { snapshot: world.save(), islands: ground.islands() };
      ground[random() < 0.7 ? 'subtract' : 'unite'](circle(25), { x: 240 * random(), y: 240 * random() });
      return saved;
    });
    ground.unite(box(9), { x: 900 });
    assert.deepEqual(world.queryPoint(905, 5), [ground]);
    const last = world.save();
    for (const { snapshot, islands } of history.reverse()) {
      world.restore(snapshot);
      assert.deepEqual(ground.islands(), islands);
    }
    assert.deepEqual(world.queryPoint(905, 5), []);
    world.restore(last);
    assert.deepEqual(world.queryPoint(905, 5), [ground]);
  }
});

test("triangles are in the collider's own space, and a rect limits them", () => {
  const world = new World();
  const sprite = world.add(U, { x: 500, rotation: 1, scaleX: 3 });
  const mesh = sprite.triangles();
  assert.ok(mesh.vertices instanceof Float32Array && mesh.indices instanceof Uint16Array);
  assert.deepEqual([mesh.vertices.length, areaOf(mesh)], [16, 9000]);
  assert.equal(areaOf(sprite.triangles({ x: 20, y: 90, width: 60, height: 20 })), 800);
  assert.equal(sprite.triangles({ x: 200, y: 0, width: 9, height: 9 }).indices.length, 0);
});

test('a polygon with a fill rule may cross itself', () => {
  const world = new World();
  const lasso = [0, 0, 30, 0, 30, 30, 10, 30, 10, 10, 20, 10, 20, 40, 0, 40];
  const area = (more) => world.add({ type: 'polygon', points: lasso, ...more }).area();
  assert.deepEqual([area({ fill: 'nonzero' }), area({ fill: 'evenodd' })], [1100, 900]);
  assert.equal(area({ fill: 'nonzero', holes: [[-5, -5, 5, -5, 5, 5, -5, 5]] }), 1075);
  assertFails('INVALID_SHAPE', /cross/, () => area());
  assertFails('INVALID_SHAPE', /fill is the string "odd"/, () => area({ fill: 'odd' }));
  assertFails('INVALID_SHAPE', /no area/, () => area({ fill: 'nonzero', points: [0, 0, 5, 5, 9, 9] }));
});

test('bad arguments are refused, and leave the collider as it was', () => {
  const world = new World();
  const ground = world.add(box(100));
  const random = seeded(3);
  const scribble = { type: 'polygon', fill: 'nonzero', points: count(40000).map(() => 100 * random()) };
  assertFails('LIMIT', /edges and crossings/, () => ground.subtract(scribble));
  assertFails('INVALID_ARGUMENT', /pose\.x/, () => ground.subtract(box(5), { x: NaN }));
  assertFails('INVALID_SHAPE', /shape/, () => ground.unite(null));
  assertFails('LIMIT', /./, () => ground.unite(box(1e9), { x: 1e9 }));
  assertFails('INVALID_ARGUMENT', /points/, () => ground.slice(5));
  assertFails('INVALID_ARGUMENT', /rect\.width/, () =>
    ground.triangles({ x: 0, y: 0, width: -1, height: 1 }),
  );
  assertFails('INVALID_ARGUMENT', /maxPoints is 2: pass 3 or more/, () =>
    ground.convexParts({ maxPoints: 2 }),
  );
  assertFails('INVALID_ARGUMENT', /other/, () => ground.overlapArea({}));
  assert.equal(ground.area(), 10000);
  ground.remove();
  assertFails('REMOVED', /subtract/, () => ground.subtract(box(5)));
});
