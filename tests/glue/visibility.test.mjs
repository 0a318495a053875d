import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, assertFails, box, circle, U, World } from './helpers.mjs';

const next = (polygon, index) => polygon[(index + 1) % polygon.length];
const area = (polygon) =>
  polygon.reduce((sum, { x, y }, i) => sum + x * next(polygon, i).y - y * next(polygon, i).x, 0) / 2;

test('an empty world gives a disc, or a sector that starts at the eye', () => {
  const world = new World();
  const disc = world.visibility(10, 20, { radius: 200 });
  assertClose(area(disc), Math.PI * 200 * 200, 0.25 * 2 * Math.PI * 200);
  for (const { x, y } of disc) assertClose(Math.hypot(x - 10, y - 20), 200);
  for (const direction of [Math.PI / 2, { x: 0, y: 3 }, [0, 1]]) {
    const cone = world.visibility(10, 20, { radius: 200, direction, spread: Math.PI });
    assert.deepEqual(cone[0], { x: 10, y: 20 });
    assertClose(
      [cone[1], cone.at(-1)],
      [
        { x: 210, y: 20 },
        { x: -190, y: 20 },
      ],
    );
    assert.ok(cone.every(({ y }) => y > 19.999));
  }
  assert.deepEqual(world.visibility(10, 20, { radius: 200, direction: 1, spread: 7 }), disc);
  assert.deepEqual(world.visibility(0, 0, { radius: 0 }), []);
  assert.deepEqual(world.visibility(0, 0, { radius: 9, spread: 0 }), []);
});

test('the filter, sensors and disabled colliders are as for rays, and a move is seen at once', () => {
  const world = new World();
  const wall = world.addRect(50, -500, 10, 1000, { layer: 2 });
  const reach = (options) =>
    Math.max(...world.visibility(0, 0, { radius: 100, ...options }).map(({ x }) => x));
  assertClose(reach(), 50);
  assert.equal(reach({ mask: 1 }), 100);
  assert.equal(reach({ ignore: wall }), 100);
  wall.x = 70;
  assertClose(reach(), 70);
  wall.sensor = true;
  assert.equal(reach(), 100);
  Object.assign(wall, { sensor: false, enabled: false });
  assert.equal(reach(), 100);
});

test('an eye inside a solid sees nothing, and one inside a one-way collider sees through it', () => {
  const world = new World();
  const crate = world.add(box(40), { x: -20, y: -20 });
  assert.deepEqual(world.visibility(0, 0, { radius: 100 }), []);
  crate.oneWay = { x: 0, y: -1 };
  assert.ok(area(world.visibility(0, 0, { radius: 100 })) > 31_000);
});

test('every result is a valid shape, which hits just what rays can reach', () => {
  const world = new World();
  let seed = 1;
  const random = (range) => ((seed = (seed * 48271) % 2147483647) / 2147483647) * range;
  const cells = Array.from({ length: 900 }, () => (random(1) < 0.08 ? 1 : 0));
  world.add({ type: 'tiles', columns: 30, rows: 30, tileWidth: 25.6, tileHeight: 25.6, cells });
  for (const shape of [U, circle(30), box(50, 8), { type: 'polyline', points: U }]) {
    for (let i = 0; i < 4; i++)
      world.add(shape, { x: random(760), y: random(760), rotation: i && random(6) });
  }
  const probe = world.add(circle(0.5), { layer: 2 });
  let seen = 0;
  for (let i = 0; i < 400; i++) {
    // Half of the eyes are on the lines of the grid, and so often on a wall or in line with one.
    const [x, y] = [0, 1].map(() => (i % 2 ? random(760) : Math.floor(random(30)) * 25.6));
    const [direction, spread] = [random(7), i % 3 ? 0.2 + random(6) : 7];
    const view = world.visibility(x, y, { radius: 250, direction, spread, mask: 1 });
    if (view.length === 0) continue;
    const [angle, distance] = [direction + random(spread) - spread / 2, random(249)];
    probe.moveTo(x + distance * Math.cos(angle), y + distance * Math.sin(angle));
    const isHit = world.queryShape(view, {}, { mask: 2 }).length > 0;
    if (world.raycast(x, y, probe.x, probe.y, { mask: 1 })) continue;
    assert.ok(isHit, `view ${i}`);
    seen++;
  }
  assert.ok(seen > 80, `${seen}`);
});

test('bad arguments are refused', () => {
  const world = new World();
  assertFails('INVALID_ARGUMENT', /options\.radius/, () => world.visibility(0, 0));
  assertFails('INVALID_ARGUMENT', /options\.radius/, () => world.visibility(0, 0, { spread: 1 }));
  assertFails('INVALID_ARGUMENT', /options\.radius/, () => world.visibility(0, 0, { radius: -1 }));
  assertFails('INVALID_ARGUMENT', /options\.radius/, () => world.visibility(0, 0, { radius: Infinity }));
  assertFails('INVALID_ARGUMENT', /options\.spread/, () => world.visibility(0, 0, { radius: 1, spread: -1 }));
  assertFails('INVALID_ARGUMENT', /no length/, () =>
    world.visibility(0, 0, { radius: 1, direction: [0, 0] }),
  );
  assertFails('INVALID_ARGUMENT', /angle/, () => world.visibility(0, 0, { radius: 1, angle: 1 }));
  assertFails('INVALID_ARGUMENT', /\bx\b/, () => world.visibility(NaN, 0, { radius: 1 }));
  assert.ok(world.visibility(1e9, -1e9, { radius: 1e9 }).length > 3);
});
