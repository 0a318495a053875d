import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertClose, assertFails, box, circle, names, U, World } from './helpers.mjs';

const [BULLET, ENEMY] = [1, 2];
const lists = (watch) =>
  [watch.pairs(), watch.entered(), watch.exited()].map((pairs) => pairs.map((pair) => names(pair).join('')));

test('a pair enters, stays and exits, and the lists last until the next step', () => {
  const world = new World();
  const enemy = world.add(box(10), { layer: ENEMY, data: 'e' });
  const bullet = world.add(circle(2), { layer: BULLET, data: 'b' });
  const watch = world.watch(BULLET, ENEMY);
  assert.deepEqual(lists(watch), [[], [], []]);
  world.step();
  bullet.x = 50;
  world.pairs(BULLET, ENEMY);
  assert.deepEqual(lists(watch), [['be'], ['be'], []]);
  assert.equal(enemy.impact(bullet).time, 0);
  bullet.x = 5;
  world.step();
  assert.deepEqual(lists(watch), [['be'], [], []]);
  enemy.remove();
  world.add(box(10), { layer: ENEMY, data: 'f' });
  assert.deepEqual(lists(watch), [['be'], [], []]);
  world.step();
  assert.deepEqual(lists(watch), [['bf'], ['bf'], ['be']]);
  assert.deepEqual([world.entered(), world.exited()], [[], []]);
});

test('one that comes back from a pool within a frame both exits and enters', () => {
  const world = new World();
  world.add(box(10), { data: 'a' });
  const pickup = world.add(box(10), { data: 'b' });
  const watch = world.watch(1, 1);
  world.step();
  for (let i = 0; i < 100; i++) Object.assign(pickup, { enabled: false }, { enabled: true });
  world.step();
  assert.deepEqual(lists(watch), [['ab'], ['ab'], ['ab']]);
  world.step();
  assert.deepEqual(lists(watch), [['ab'], [], []]);
});

test('a pair that was only passed through enters at that step and exits at the next', () => {
  const world = new World({ continuous: true });
  const far = world.addRect(60, -5, 1, 10, { layer: ENEMY, data: 'f' });
  world.addRect(30, -5, 1, 10, { layer: ENEMY, static: true, data: 'n' });
  const bullet = world.add(circle(2), { data: 'b' });
  const watch = world.watch(BULLET, ENEMY);
  world.step();
  bullet.x = 100;
  world.step();
  assert.deepEqual(lists(watch), [['bn', 'bf'], ['bn', 'bf'], []]);
  assertClose(bullet.impact(far), { time: 0.58, point: { x: 60, y: 0 }, normal: { x: -1, y: 0 } });
  world.step();
  assert.deepEqual(lists(watch), [[], [], ['bn', 'bf']]);
});

test('stop ends one watch alone, and mistakes get clear errors', () => {
  const world = new World();
  ['a', 'b'].forEach((data) => world.add(box(10), { data }));
  const [first, second] = [world.watch(1, 2), new Proxy(world.watch(1, 1), {})];
  world.step();
  first.stop();
  first.stop();
  assert.deepEqual(lists(second), [['ab'], ['ab'], []]);
  assertFails('REMOVED', /entered: the watch has been stopped/, () => first.entered());
  assertFails('INVALID_ARGUMENT', /layersB is undefined/, () => world.watch(1));
  assert.equal(JSON.stringify(second), '{}');
  world.free();
  assertFails('FREED', /freed/, () => second.pairs());
  second.stop();
});

for (const continuous of [false, true]) {
  test(`watches agree with a model over random calls${continuous ? ', in a continuous world' : ''}`, () => {
    let seed = 11;
    const random = (range) => ((seed = (seed * 48271) % 2147483647) / 2147483647) * range;
    const pick = (list) => list[Math.floor(random(list.length))];
    const shapes = [circle(20), circle(30), box(40, 15), U];
    const world = new World({ continuous });
    const all = [];
    const live = () => all.filter((collider) => !collider.removed);
    const add = () => {
      const options = { x: random(300), y: random(300), layer: pick([1, 2, 3]), static: random(4) < 1 };
      all.push(world.add(pick(shapes), { ...options, data: all.length }));
    };
    let disabled = new Set();
    const disable = (collider) => disabled.add(Object.assign(collider, { enabled: false }).data);
    const begin = () => {
      const layers = [pick([1, 2, 3]), pick([1, 2, 3])];
      return { layers, watch: world.watch(...layers), expected: [[], [], []] };
    };
    let models = [begin(), begin()];
    let saved;
    const changes = [
      add,
      add,
      (collider) => collider.remove(),
      (collider) => (collider.remove(), add()),
      disable,
      (collider) => (collider.enabled = true),
      (collider) => (disable(collider), (collider.enabled = true)),
      (collider) => collider.setPose(random(300), random(300), random(7)),
      (collider) => collider.teleport(random(300), random(300)),
      (collider) => collider.moveAndSlide(random(40) - 20, random(40) - 20, { maxPush: 3 }),
      (collider) =>
        Object.assign(collider, { layer: pick([1, 2, 3]), mask: pick([0, 1]), sensor: random(2) < 1 }),
      (collider) => Object.assign(collider, { shape: pick(shapes), scaleX: pick([0, 1, 1, -1]) }),
      (collider) => Object.assign(collider, { sweepRotation: true, rotation: random(7) }),
      (collider) => (world.hero = collider),
      () => world.eachPair(1, 2, (a) => random(30) < 1 && a.remove()),
      () => models[0].watch.entered().forEach(([a]) => random(10) < 1 && a.remove()),
      () => random(20) < 1 && world.clear(),
      () => random(8) < 1 && (models.shift().watch.stop(), models.push(begin())),
      () => (saved = [world.save(saved?.[0]), models.map((model) => ({ ...model })), new Set(disabled)]),
      () => {
        if (!saved || random(3) > 1) return;
        world.restore(saved[0]);
        [models, disabled] = [saved[1].map((model) => ({ ...model })), new Set(saved[2])];
      },
    ];
    const byBruteForce = ([first, second]) => {
      const fits = (a, b) => a.layer & first && b.layer & second;
      const counts = (a, b) => fits(a, b) && (a.data < b.data || !fits(b, a)) && a.overlaps(b);
      return live().flatMap((a) =>
        live()
          .filter((b) => counts(a, b))
          .map((b) => [a, b]),
      );
    };
    const check = () => {
      for (const { watch, expected } of models) {
        assert.deepEqual(
          [watch.pairs(), watch.entered(), watch.exited()].map((pairs) => pairs.map(names)),
          expected,
        );
      }
    };

    let returns = 0;
    for (let frame = 0; frame < 400; frame++) {
      for (let i = 0; i < 5; i++) {
        while (world.size < 20) add();
        pick(changes)(pick(live()));
      }
      check();
      world.step();
      for (const { watch } of models) for (const [a, b] of watch.pairs()) assert.ok(a.impact(b));
      for (const model of models) {
        const now = (continuous ? world.pairs(...model.layers) : byBruteForce(model.layers)).map(names);
        const before = model.expected[0];
        const lacking = (pairs, others) =>
          pairs.filter(
            ([a, b]) =>
              disabled.has(a) || disabled.has(b) || !others.some((pair) => pair[0] === a && pair[1] === b),
          );
        model.expected = [now, lacking(now, before), lacking(before, now)];
        returns += model.expected[1].filter((pair) => before.some((old) => `${old}` === `${pair}`)).length;
      }
      disabled = new Set();
      check();
    }
    assert.ok(returns > 20);
  });
}
