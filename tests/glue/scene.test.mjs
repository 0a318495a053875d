import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hitpoly } from '../support/library.mjs';
import { playScene, SCENE_HASH } from './scene.mjs';

test('the scripted scene has the hash that it has natively', () => {
  assert.equal(playScene(hitpoly), SCENE_HASH);
});
