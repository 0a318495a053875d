// What frameworks and games do to the objects that they hold.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { reactive } from '@vue/reactivity';
import { assertFails, box, names, U, World } from './helpers.mjs';

for (const [name, wrap] of [
  ["Vue's reactive()", reactive],
  ['a Proxy', (target) => new Proxy(target, {})],
]) {
  test(`a world, its colliders, shapes and groups work inside ${name}`, () => {
    const plain = new World();
    const world = wrap(plain);
    const shape = wrap(world.shape(U));
    const [hero, rock] = ['hero', 'rock'].map((data) => wrap(world.add(shape, { data })));
    world.hero = hero;
    wrap(world.group([rock])).moveTo(Float64Array.of(5, 5));
    assert.deepEqual(
      [hero.overlaps(rock), world.step(), names(hero.hits()), hero.hits({ ignore: rock })],
      [true, 1, ['rock'], []],
    );
    world.clear();
    assert.deepEqual([plain.size, plain.hero.data, hero.removed, rock.removed], [1, 'hero', false, true]);
    shape.release();
    assertFails('REMOVED', /released/, () => plain.add(shape));
  });
}

test('what a game holds can be saved and cloned, without its world', () => {
  const world = new World();
  const [shape, rock] = [world.shape(U), world.add(U, { data: { hp: 3 } })];
  // Which cannot be cloned.
  world.add(U, { data: () => {} });
  const saved = JSON.parse(JSON.stringify({ shape, group: world.group([rock]), rock }));
  assert.deepEqual([saved.shape.points, saved.group.size, saved.rock.layer], [8, 1, 1]);
  assert.deepEqual(structuredClone(rock).data, { hp: 3 });
});

test('a frozen collider moves and is removed as any other', () => {
  const world = Object.freeze(new World({ hero: box(10) }));
  const frozen = Object.freeze(world.addRect(50, 0, 5, 5));
  frozen.setPose(2, 2, 0.1);
  assert.equal(world.step(), 1);
  frozen.remove();
  const heir = world.addRect(1, 1, 5, 5);
  assertFails('REMOVED', /moveTo/, () => frozen.moveTo(99, 99));
  assert.deepEqual(
    [frozen.removed, frozen.x, world.size, world.hero.hits(), heir.x],
    [true, 2, 2, [heir], 1],
  );
});
