// How options reach wasm, and the calls that list and copy colliders.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertFails, box, World } from './helpers.mjs';

test('yes/no options take 0, 1 and null, and read back as booleans', () => {
  const world = new World({ continuous: 0 });
  const rock = world.add(box(10), { enabled: 1, sensor: null, static: 0, sweepRotation: 1 });
  assert.deepEqual([rock.enabled, rock.sensor, rock.sweepRotation], [true, false, true]);
  const onEdge = (touching) => world.queryPoint(0, 5, { touching }).length;
  assert.deepEqual([1, 0, null].map(onEdge), [1, 0, 0]);
  rock.enabled = 0;
  assert.deepEqual([rock.enabled, world.queryPoint(5, 5)], [false, []]);
});

test("add takes all that a collider's toJSON gives", () => {
  const world = new World();
  const pose = { x: 3, y: 4, rotation: 0.5, scaleX: -2, pivotY: 1, skew: 0.2 };
  const first = world.add(box(10), { ...pose, layer: 4, mask: ~2, static: true, oneWay: [0, -1] });
  const [saved, outline] = [JSON.parse(JSON.stringify(first)), first.outline()];
  first.remove();
  const copy = world.add(box(10), first.toJSON());
  assert.deepEqual([copy.toJSON(), copy.outline()], [saved, outline]);
});

test('colliders lists them in the order added, whatever slots they have', () => {
  const world = new World();
  const gone = world.add(box(1));
  const wall = world.add(box(1), { layer: 2, static: true });
  const hidden = world.add(box(1), { layer: 3, enabled: false });
  gone.remove();
  const onNoLayer = world.add(box(1), { layer: 0 });
  assert.deepEqual(world.colliders(), [wall, hidden, onNoLayer]);
  assert.deepEqual(
    [world.colliders(1), world.colliders(~1), world.colliders(0)],
    [[hidden], [wall, hidden], []],
  );
  assertFails('INVALID_ARGUMENT', /mask is the string/, () => world.colliders('1'));
});

test('options may be inherited, or come from getters that make calls of their own', () => {
  const world = new World();
  const [a, b, c] = [1, 2, 2].map((layer) => world.add(box(10), { layer }));
  const sly = {
    mask: 2,
    ignore: [b],
    get touching() {
      return world.queryPoint(5, 5, { mask: 1, ignore: [a, c] }).length === 0;
    },
  };
  assert.deepEqual(world.queryPoint(0, 5, sly), [c]);
  class Filter {
    get mask() {
      return 1;
    }
  }
  assert.deepEqual(world.queryPoint(5, 5, new Filter()), [a]);
  assert.deepEqual(world.queryPoint(5, 5, Object.create({ mask: 2, label: 'walls' })), [b, c]);
});

test('options work on a page whose other scripts have extended Object.prototype', () => {
  const world = new World();
  const wall = world.addRect(20, 0, 10, 10, { layer: 2 });
  const mover = world.add(box(10));
  Object.prototype.extend = () => {};
  try {
    assert.equal(world.queryPoint(25, 5, { mask: 2 })[0], wall);
    assert.equal(world.queryShape(box(10), { x: 15 }, { ignore: mover })[0], wall);
    assert.equal(mover.moveAndSlide(50, 0, { mask: 2 }).x, 10);
    assertFails('INVALID_ARGUMENT', /no option "masc"/, () => world.queryPoint(25, 5, { masc: 2 }));
  } finally {
    delete Object.prototype.extend;
  }
});
