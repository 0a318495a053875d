// Filters, events, shared shapes, groups and pairs.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertFails, box, circle, names, U, World } from './helpers.mjs';

const [ENEMY, COIN, BULLET] = [2, 4, 1 << 31];

test('layers and masks decide what is seen, signed or not', () => {
  const world = new World({ hero: box(10) });
  const [enemy, coin, bullet] = [ENEMY, COIN, BULLET].map((layer) => world.addRect(5, 5, 10, 10, { layer }));
  world.hero.mask = ~COIN;
  world.step(0, 0);
  assert.deepEqual(world.hits(), [enemy, bullet]);
  assert.deepEqual(world.hero.hits({ mask: COIN }), [coin]);
  assert.deepEqual(world.hero.hits({ mask: 2 ** 31 }), [bullet]);
  assert.deepEqual(world.hero.hits({ ignore: [enemy] }), [bullet]);
  assert.ok(world.hero.overlaps(coin));
  enemy.enabled = false;
  assert.deepEqual([world.step(), enemy.overlaps(coin), enemy.hits()], [1, false, []]);
});

test('a collider enters once and exits once, however many parts it has', () => {
  const world = new World({ hero: box(50) });
  const parts = [box(10), { ...box(10), x: 20 }, { ...circle(5), x: 40 }];
  const train = world.add({ type: 'compound', parts }, { x: 100, data: 'train' });
  const events = (x) => (world.step(x, 0), [names(world.entered()), names(world.exited())]);
  assert.deepEqual([0, 60, 80, 100, 300, 300].map(events), [
    [[], []], [['train'], []], [[], []], [[], []], [[], ['train']], [[], []],
  ]);
  events(100);
  train.shape = world.shape(U);
  assert.deepEqual(events(100), [[], []]);
  train.remove();
  const heir = world.addRect(100, 0, 5, 5, { data: 'heir' });
  assert.deepEqual([world.hitAt(0), world.hits()], [train, [train]]);
  assert.deepEqual([events(100), events(100)], [[['heir'], ['train']], [[], []]]);
  world.clear();
  assert.deepEqual([world.size, heir.removed, events(100)], [1, true, [[], ['heir']]]);
});

test('adding, removing and asking while looping over results is safe', () => {
  const world = new World({ hero: box(100) });
  const rects = Array.from({ length: 300 }, (_, i) => world.addRect(i % 90, 5, 5, 5, { data: i }));
  const seen = [];
  for (let i = 0, count = world.step(0, 0); i < count; i++) {
    const hit = world.hitAt(i);
    seen.push(hit);
    hit.near(3);
    hit.remove();
    world.addRect(500, 500, 5, 5);
    world.pairs(1, 2);
  }
  assert.deepEqual(names(seen), names(rects));
  assert.deepEqual(names(world.entered()), names(rects));
  assert.equal(world.step(), 0);
});

test('the hero may be any collider, or none', () => {
  const world = new World();
  const [a, b] = [0, 5].map((x) => world.addRect(x, 0, 10, 10, { static: true }));
  assert.deepEqual([world.hero, world.step()], [null, 0]);
  world.hero = b;
  assert.deepEqual([world.step(-5, 0), world.hitAt(0), b.x], [1, a, -5]);
  b.remove();
  assert.deepEqual([world.hero, world.step(), world.exited()], [null, 0, [a]]);
});

test("a removed collider's properties stay readable", () => {
  const world = new World();
  const options = {
    x: 3,
    y: 4,
    rotation: 1,
    scaleX: 2,
    scaleY: -1,
    pivotX: 5,
    pivotY: 6,
    layer: 8,
    mask: -3,
  };
  const collider = world.add(U, { ...options, enabled: false, sensor: true, data: 'rock' });
  collider.x += 1;
  collider.remove();
  collider.remove();
  world.addRect(70, 80, 1, 1);
  const expected = { ...options, x: 4, enabled: false, sensor: true, data: 'rock', shape: U, removed: true };
  assert.deepEqual(Object.fromEntries(Object.keys(expected).map((key) => [key, collider[key]])), expected);
  assert.equal(JSON.parse(JSON.stringify({ collider })).collider.x, 4);
});

test('a shared shape goes wherever a shape does, and outlives its release', () => {
  const world = new World();
  const shared = world.shape(U);
  const alone = world.add(shared);
  const within = world.add({ type: 'compound', parts: [shared, { ...circle(5), x: 50, y: 50 }] });
  assert.equal(new World({ hero: world.shape(shared) }).queryPoint(5, 5).length, 1);
  shared.release();
  shared.release();
  world.shape(circle(1000));
  assert.deepEqual([world.queryPoint(5, 5), world.queryPoint(50, 50)], [[alone, within], [within]]);
  assertFails('REMOVED', /released/, () => world.add(shared));
});

test('a group moves its members in order, static or scattered ones too', () => {
  const world = new World({ hero: box(10) });
  const rects = Array.from({ length: 400 }, (_, i) => world.addRect(0, 50, 5, 5, { static: i % 97 === 3 }));
  const members = [...rects.slice(0, 300), ...rects.slice(300).reverse()];
  const group = world.group(members);
  for (const Type of [Float64Array, Float32Array]) {
    const xy = Type.from({ length: 800 }, (_, i) => i * 20 + Type.BYTES_PER_ELEMENT);
    group.moveTo(xy);
    assert.deepEqual(members.flatMap(({ x, y }) => [x, y]), [...xy]);
    assert.deepEqual([world.step(xy[6], xy[7]), world.hitAt(0)], [1, members[3]]);
  }
  members[5].remove();
  const heir = world.addRect(-7, -7, 1, 1);
  group.moveTo(new Float64Array(800).fill(9e8).fill(NaN, 10, 12));
  assert.deepEqual([heir.x, members[5].x, members[4].x, members[6].x], [-7, 204, 9e8, 9e8]);
});

test('a group refuses the whole of a bad move', () => {
  const world = new World();
  const rects = Array.from({ length: 40 }, (_, i) => world.addRect(i, 0, 5, 5));
  const group = world.group(rects);
  const spoilt = (index, value) => new Float64Array(80).fill(value, index, index + 1);
  assertFails('INVALID_ARGUMENT', /78 numbers.*40 colliders/, () => group.moveTo(new Float64Array(78)));
  assertFails('INVALID_ARGUMENT', /Float64Array/, () => group.moveTo([...spoilt(0, 0)]));
  for (let index = 0; index < 80; index++) {
    assertFails('INVALID_ARGUMENT', RegExp(`xy\\[${index}\\] is NaN`), () =>
      group.moveTo(spoilt(index, NaN)),
    );
    assertFails('LIMIT', /-2000000000/, () => group.moveTo(spoilt(index, -2e9)));
  }
  assert.deepEqual(rects.map(({ x }) => x), [...rects.keys()]);
});

test('pairs come once each, in the order added, whatever the masks', () => {
  const world = new World();
  const add = (data, x, layer, more) => world.addRect(x, 0, 10, 10, { data, layer, mask: 0, ...more });
  add('e1', 0, ENEMY, { static: true });
  add('b1', 104, BULLET);
  add('e2', 100, ENEMY);
  add('b2', 5, BULLET);
  add('both', 8, ENEMY | BULLET);
  const pairs = (a, b) => world.pairs(a, b).map((pair) => names(pair).join(' '));
  assert.deepEqual(pairs(BULLET, ENEMY), ['b1 e2', 'b2 e1', 'b2 both', 'both e1']);
  assert.deepEqual(pairs(ENEMY, ENEMY), ['e1 both']);
  assert.deepEqual(pairs(COIN, -1), []);
});

test('near gives the nearest first', () => {
  const world = new World({ hero: circle(10) });
  for (const x of [40, 15, 30, 5, 40.5]) world.addRect(x, -1, 2, 2, { data: x });
  assert.deepEqual(names(world.hero.near(30)), [5, 15, 30, 40]);
});
