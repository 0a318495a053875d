import assert from 'node:assert/strict';
import { hitpoly } from '../support/library.mjs';

export const { World } = hitpoly;

export const U = [[0, 0], [30, 0], [30, 100], [70, 100], [70, 0], [100, 0], [100, 130], [0, 130]];

export const box = (width, height = width) => ({ type: 'rect', width, height });
export const circle = (radius) => ({ type: 'circle', radius });
export const names = (colliders) => colliders.map((collider) => collider.data);

export function assertFails(code, pattern, job) {
  assert.throws(job, (error) => {
    assert.ok(error instanceof hitpoly.HitpolyError, String(error));
    assert.equal(error.code, code, error.message);
    assert.match(error.message, pattern);
    return true;
  });
}

export function assertClose(actual, expected, tolerance = 1e-9) {
  if (typeof expected === 'number') {
    assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
  } else {
    for (const key of Object.keys(expected)) assertClose(actual[key], expected[key], tolerance);
  }
}
