// Convex parts on the real planck and matter-js, through the manual's own recipe.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import Matter from 'matter-js';
import * as planck from 'planck';
import { codeBlocks } from '../docs/markdown.mjs';
import { assertClose, box, circle, U, World } from './helpers.mjs';
import { count, seeded } from './stages.mjs';

const { code } = codeBlocks('docs/cutting.md').find(({ code }) => code.includes('planck'));
const functions = code.slice(code.indexOf('function planckBody'), code.indexOf('console.log'));
const { planckBody, matterBody } = new Function(
  'planck',
  'Matter',
  `${functions} return { planckBody, matterBody };`,
)(planck, Matter);

const areaOf = (points) =>
  points.reduce((sum, a, i) => sum + a.x * points.at(i - 1).y - a.y * points.at(i - 1).x, 0) / -2;

/** Dug, sliced and shaved colliders. Nearly equal cuts leave slivers of every thickness. */
function* colliders() {
  const world = new World();
  for (const seed of count(40)) {
    const random = seeded(seed);
    const collider = world.add([U, box(120), circle(70)][seed % 3]);
    for (const i of count(seed)) {
      const pose = { x: 120 * random(), y: 120 * random(), rotation: 7 * random() };
      const brush = i % 2 ? circle(2 + 12 * random()) : box(40, 6);
      const shift = 10 ** (-6 * random());
      collider.subtract(brush, pose);
      collider[i % 3 ? 'subtract' : 'unite'](brush, { ...pose, x: pose.x + shift });
    }
    yield collider;
    for (const piece of collider.slice([-99, 10 ** (-4 * random()), 199, 0])) yield world.add(piece.shape);
  }
}

test('planck takes every part as it is, and the parts cover the collider', () => {
  let total = 0;
  for (const collider of colliders()) {
    const parts = collider.convexParts();
    const perimeter = collider.outline().flat().length + 400;
    assertClose(
      parts.reduce((sum, part) => sum + areaOf(part), 0),
      collider.area(),
      0.002 * collider.area() + 0.05 * perimeter,
    );
    for (const scale of [30, 100]) {
      // planck silently replaces a polygon that it cannot use with a box of 2 m.
      const body = planckBody(new planck.World(), collider, scale);
      const fixtures = [];
      for (let fixture = body.getFixtureList(); fixture; fixture = fixture.getNext())
        fixtures.unshift(fixture);
      parts.forEach((part, i) => {
        const { m_vertices: points, m_centroid: centroid } = fixtures[i].getShape();
        assert.equal(points.length, part.length);
        assertClose(areaOf(points) * scale ** 2, areaOf(part), 1e-6);
        assert.ok(Number.isFinite(centroid.x + centroid.y));
      });
    }
    total += parts.length;
  }
  assert.ok(total > 3000, `${total} parts`);
});

test('matter-js finds every part convex, and puts it where it was', () => {
  for (const collider of colliders()) {
    const parts = collider.convexParts();
    if (parts.length === 0) continue;
    const body = matterBody(collider);
    assert.ok(parts.every((part) => Matter.Vertices.isConvex(part)));
    assert.ok(body.mass > 0 && Number.isFinite(body.inertia));
    parts.forEach((part, i) => {
      const { vertices } = body.parts[i + 1];
      part.forEach((point, corner) => assertClose(vertices[corner], point, 1e-6));
    });
  }
});

test('a ball comes to rest in a dug pit in both engines', () => {
  const ground = new World().add(box(400, 200));
  ground.subtract(circle(100), { x: 200, y: 0 });

  const physics = new planck.World({ gravity: { x: 0, y: 10 } });
  planckBody(physics, ground, 50).setStatic();
  const ball = physics.createDynamicBody({ position: { x: 3.5, y: 0 }, linearDamping: 1 });
  ball.createFixture(new planck.Circle(0.2), { density: 1 });
  count(900).forEach(() => physics.step(1 / 60));
  assertClose(ball.getPosition().y * 50, 90, 1);

  const engine = Matter.Engine.create();
  const [bowl, marble] = [matterBody(ground), Matter.Bodies.circle(175, 0, 10)];
  Matter.Body.setStatic(bowl, true);
  Matter.Composite.add(engine.world, [bowl, marble]);
  count(900).forEach(() => Matter.Engine.update(engine, 1000 / 60));
  assertClose(marble.position.y, 90, 2);
});
