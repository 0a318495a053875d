// Areas, piercing rays and casts, containment, boxes and outlines.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, assertFails, box, circle, names, U, World } from './helpers.mjs';

const tiles = (columns, cells, size = 10) => ({
  type: 'tiles',
  columns,
  rows: cells.length / columns,
  tileWidth: size,
  tileHeight: size,
  cells,
});
const struck = (hits) => hits.map(({ collider, time }) => [collider.data, +time.toFixed(9)]);

test('queryCircle and queryShape find what a collider would hit', () => {
  const world = new World();
  const cup = world.add(U, { data: 'cup' });
  world.add(circle(5), { x: 50, y: 50, layer: 2, sensor: true, data: 'coin' });
  assert.deepEqual(names(world.queryCircle(50, 50, 20)), ['coin']);
  assert.deepEqual(names(world.queryCircle(50, 50, 20, { touching: true })), ['cup', 'coin']);
  assert.deepEqual(names(world.queryCircle(50, 50, 21, { mask: 1 })), ['cup']);
  assert.deepEqual(names(world.queryCircle(50, 50, 0)), ['coin']);

  const pose = { x: 50, y: 50, pivotX: 30, pivotY: 1 };
  assert.deepEqual(names(world.queryShape(box(60, 2), pose)), ['cup', 'coin']);
  assert.deepEqual(names(world.queryShape(box(60, 2), pose, { ignore: [cup] })), ['coin']);
  assert.deepEqual(names(world.queryShape(world.shape(box(60, 2)), { ...pose, rotation: Math.PI / 2 })), [
    'coin',
  ]);
  assert.deepEqual(names(world.queryShape(box(60, 2), { ...pose, scaleY: 0 })), []);
  assert.deepEqual([names(world.queryShape(circle(1))), world.size], [['cup'], 2]);
});

test('minDepth leaves out what is no deeper', () => {
  const world = new World();
  world.add(tiles(3, [1, 1, 1, 1, 0, 1, 1, 1, 1], 30.1), { data: 'tray' });
  const piece = world.add(box(30.1), { x: 45.15, y: 45.15, pivotX: 15.05, pivotY: 15.05, layer: 2 });
  for (let i = 0; i < 11; i++) piece.rotation += Math.PI / 2;
  assert.deepEqual([piece.hits().length, piece.hits({ minDepth: 1e-6 }).length], [1, 0]);

  world.addRect(200, 0, 50, 50, { data: 'wall' });
  const probe = world.addRect(192, 10, 10, 10, { layer: 2 });
  const asks = [
    (filter) => probe.hits(filter),
    (filter) => world.queryPoint(202, 20, filter),
    (filter) => world.queryRect(192, 10, 10, 10, filter),
    (filter) => world.queryRect(192, 10, 10, 0, filter),
    (filter) => world.queryCircle(197, 20, 5, filter),
    (filter) => world.queryShape(U, { x: 102, y: -20 }, filter),
  ];
  for (const ask of asks) {
    assert.deepEqual(
      [1.999, 2].map((minDepth) => names(ask({ minDepth, mask: 1 }))),
      [['wall'], []],
      String(ask),
    );
  }
});

test('raycastAll and castAll give each collider once, earliest first', () => {
  const world = new World();
  world.add(U, { x: 100, y: -50, data: 'cup' });
  world.add(tiles(3, [0, 1, 1]), { x: 40, y: -5, static: true, data: 'map' });
  world.addRect(20, -5, 5, 10, { sensor: true });
  world.addRect(30, -5, 5, 10, { oneWay: { x: 1, y: 0 } });
  world.addRect(-5, -5, 10, 10, { data: 'start' });
  const hits = world.raycastAll(0, 0, 250, 0);
  assert.deepEqual(struck(hits), [
    ['start', 0],
    ['map', 0.2],
    ['cup', 0.4],
  ]);
  assertClose(hits[1], { part: 1, point: { x: 50, y: 0 }, normal: { x: -1, y: 0 } });

  const ball = world.add(circle(2));
  assert.deepEqual(struck(ball.castAll(200, 0)), [
    ['start', 0],
    ['map', 0.24],
    ['cup', 0.49],
  ]);
  assert.deepEqual([ball.castAll(0, 99, { mask: 2 }), world.raycastAll(0, 99, 9, 99)], [[], []]);
});

test('a line that is cast into seams strikes both sides of each', () => {
  const world = new World();
  [
    [20, -10],
    [20, 0],
    [60, -10],
    [60, 0],
  ].forEach(([x, y], data) => world.addRect(x, y, 10, 10, { data }));
  const needle = world.add({ type: 'polyline', points: [-10, 0, 0, 0] });
  assert.deepEqual(struck(needle.castAll(100, 0)), [
    [0, 0.2],
    [1, 0.2],
    [2, 0.6],
    [3, 0.6],
  ]);
});

test('skipStart passes what a ray starts on or in until it has left it', () => {
  const world = new World();
  world.add(U, { data: 'cup' });
  world.add(tiles(5, [1, 1, 1, 0, 1]), { y: 200, data: 'map' });
  const time = (...ray) => world.raycast(...ray, { skipStart: true })?.time;
  assert.equal(world.raycast(30, 50, 130, 50).time, 0);
  assertClose([time(30, 50, 130, 50), time(10, 50, 110, 50), time(5, 205, 105, 205)], [0.4, 0.6, 0.35]);
  assertClose([time(0, 0, 100, 0), time(-10, 50, 90, 50)], [0.7, 0.1]);
  assert.deepEqual(
    [time(10, 50, 20, 50), time(10, 50, 10, 50), time(100, 50, 200, 50)],
    Array(3).fill(undefined),
  );
  assert.deepEqual(struck(world.raycastAll(10, 110, 10, 210, { skipStart: true })), [['map', 0.9]]);
});

test('a ray can be reflected round a slanting room a thousand times', () => {
  const world = new World();
  const room = {
    type: 'polygon',
    points: [-200, -200, 200, -200, 200, 200, -200, 200],
    holes: [[-90, -70, 110, -90, 80, 100, -100, 90]],
  };
  world.add(room, { rotation: 0.3 });
  world.add({ type: 'capsule', points: [20, 20, 40, 30], radius: 15 });
  let [x, y, dx, dy] = [-30, -30, 900, 370];
  for (let i = 0; i < 1000; i++) {
    const { point, normal, time } = world.raycast(x, y, x + dx, y + dy, { skipStart: true });
    const along = dx * normal.x + dy * normal.y;
    assert.ok(time > 1e-7 && along < 0 && Math.hypot(point.x, point.y) < 150);
    [x, y, dx, dy] = [point.x, point.y, dx - 2 * along * normal.x, dy - 2 * along * normal.y];
  }
});

test('contains goes by the union of the parts, and allows touching', () => {
  const world = new World();
  const contains = (outer, inner, pose) => world.add(outer).contains(world.add(inner, pose));
  const frame = {
    type: 'polygon',
    points: [0, 0, 90, 0, 90, 90, 0, 90],
    holes: [[30, 30, 60, 30, 60, 60, 30, 60]],
  };
  const line = (...points) => ({ type: 'polyline', points });
  const halves = {
    type: 'compound',
    parts: [
      { ...circle(10), x: -3 },
      { ...circle(10), x: 3 },
    ],
  };
  const cases = [
    [true, U, U],
    [true, U, box(100, 30), { y: 100 }],
    [false, U, box(100, 30), { y: 99.9999 }],
    [false, U, line(10, 50, 90, 50)],
    [false, U, box(40, 100), { x: 30 }],
    [true, box(20), circle(10), { x: 10, y: 10 }],
    [false, box(20), circle(10), { x: 10.00001, y: 10 }],
    [true, circle(5), box(6, 8), { x: -3, y: -4 }],
    [true, circle(5), circle(5)],
    [false, frame, box(30), { x: 30, y: 30 }],
    [false, frame, box(70), { x: 10, y: 10 }],
    [true, halves, circle(9.5)],
    [false, halves, circle(9.6)],
    [
      true,
      tiles(3, Array(9).fill(1), 0.1),
      box(0.3),
      { x: 0.15, y: 0.15, pivotX: 0.15, pivotY: 0.15, rotation: 11 * (Math.PI / 2) },
    ],
    [false, tiles(3, [1, 1, 1, 1, 0, 1, 1, 1, 1]), circle(12), { x: 15, y: 15 }],
    [true, tiles(2, [1, 1]), line(10, 0, 10, 10, 20, 10)],
    [true, line(0, 0, 30, 10), line(3, 1, 9, 3)],
    [false, line(0, 0, 9, 0, 9, 9, 0, 9, 0, 0), box(9)],
    [false, U, box(1), { scaleX: 0 }],
  ];
  for (const [expected, ...rest] of cases) assert.equal(contains(...rest), expected, JSON.stringify(rest));
});

test('bounds is tight, and outline gives rings and lines in the world', () => {
  const world = new World();
  const holed = { type: 'polygon', points: [0, 0, 9, 0, 0, 9], holes: [[1, 1, 3, 1, 1, 3]] };
  const parts = [{ type: 'polyline', points: [0, 0, -5, 0] }, holed, { type: 'circle', radius: 2, x: 20 }];
  const collider = world.add({ type: 'compound', parts }, { x: 100, y: 50 });
  collider.setPose(100, 50, Math.PI / 2, 2, 2);
  assertClose(collider.bounds(), { x: 82, y: 40, width: 22, height: 54 });
  const outline = collider.outline();
  assert.deepEqual(outline[0], [
    { x: 100, y: 50 },
    { x: 100, y: 40 },
  ]);
  assert.deepEqual(
    outline.map((stroke) => stroke.closed),
    [false, true, true, true],
  );
  assert.deepEqual(outline[1].map(({ x, y }) => `${x},${y}`).sort(), ['100,50', '100,68', '82,50']);
  collider.scaleX = 0;
  assert.deepEqual([collider.outline(), collider.bounds()], [[], { x: 100, y: 50, width: 0, height: 0 }]);
  assert.equal(world.add(tiles(2, [1, 0, 0, 1])).outline().length, 2);
});

test('an outline follows curves within 0.25 px', () => {
  const world = new World();
  for (const radius of [0.1, 3, 40, 5000]) {
    for (const length of [0, 70]) {
      const [ring] = world.add({ type: 'capsule', points: [0, 0, length, 0], radius }).outline();
      const sunk = (x, y) => radius - Math.hypot(x - Math.max(0, Math.min(length, x)), y);
      assert.ok(ring.length >= 8 && ring.length < 400);
      ring.forEach(({ x, y }, i) => {
        const next = ring[(i + 1) % ring.length];
        assertClose(sunk(x, y), 0);
        assert.ok(sunk((x + next.x) / 2, (y + next.y) / 2) <= 0.25 && (x !== next.x || y !== next.y));
      });
    }
  }
});

test('a capsule of many points is a thick line, which may cross itself', () => {
  const world = new World();
  const points = [0, 0, 100, 100, 100, 0, 0, 100];
  const stroke = world.add({ type: 'capsule', points, radius: 5 });
  const holds = (x, y) => world.queryPoint(x, y).length > 0;
  assert.deepEqual(
    [holds(50, 50), holds(103, 103), holds(104, 104), holds(80, 50)],
    [true, true, false, false],
  );
  assertClose(stroke.bounds(), { x: -5, y: -5, width: 110, height: 110 });
  assertClose(world.raycast(200, 50, 100, 50), { time: 0.95, part: 0 });
  stroke.shape = { type: 'polyline', points };
  assert.equal(holds(103, 50), false);
});

test('bad arguments get clear errors', () => {
  const world = new World();
  const [rock, gone] = [world.add(box(5)), world.add(box(5))];
  gone.remove();
  assertFails('INVALID_ARGUMENT', /radius is -1/, () => world.queryCircle(0, 0, -1));
  assertFails('INVALID_ARGUMENT', /filter.minDepth is -1/, () => rock.hits({ minDepth: -1 }));
  assertFails('INVALID_ARGUMENT', /pose.x is NaN/, () => world.queryShape(box(1), { x: NaN }));
  assertFails('INVALID_ARGUMENT', /no option "mask"/, () => world.queryShape(box(1), { mask: 1 }));
  assertFails('INVALID_SHAPE', /no area/, () => world.queryShape(box(0)));
  assertFails('INVALID_ARGUMENT', /filter.skipStart is 2/, () =>
    world.raycastAll(0, 0, 1, 1, { skipStart: 2 }),
  );
  assertFails('INVALID_ARGUMENT', /filter.turn is NaN/, () => rock.castAll(0, 0, { turn: NaN }));
  assertFails('LIMIT', /filter.turn is 20000/, () => rock.cast(0, 0, { turn: 2e4 }));
  assertFails('INVALID_ARGUMENT', /sweepRotation is 2/, () => (rock.sweepRotation = 2));
  assertFails('INVALID_ARGUMENT', /other is undefined/, () => rock.contains());
  for (const job of [() => rock.contains(gone), () => gone.outline(), () => gone.castAll(1, 1)]) {
    assertFails('REMOVED', /removed/, job);
  }
});
