// `sync` makes no garbage, once the JIT has compiled it.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { root } from '../../scripts/lib/run.mjs';

const SPRITES = 300;

/** Runs in a process of its own. Prints the bytes of a typical `sync`, less those of measuring. */
async function measure(count) {
  const { init, World } = await import('hitpoly');
  const { attach, sync } = await import('hitpoly/pixi');
  const { Container, Sprite, Texture, TextureSource } = await import('./tests/engines/headless-pixi.mjs');
  const { getHeapStatistics } = await import('node:v8');
  await init();
  const [world, parent] = [new World(), new Container().addChild(new Container({ x: 0.5, scale: 1.5 }))];
  const source = new TextureSource({ width: 20, height: 10 });
  const texture = new Texture({ label: 'rock', source });
  const outlines = { shapes: { rock: { type: 'polygon', size: [40, 20], points: [0, 0, 40, 0, 9, 20] } } };
  const sprites = Array.from({ length: count }, () => parent.addChild(new Sprite({ texture, anchor: 0.3 })));
  // These go by their matrices, whose skew changes as they turn, and the rest by their angles.
  const stretched = parent.addChild(new Container({ scale: { x: 2, y: 1 } }));
  stretched.addChild(...sprites.filter((_, i) => i % 3 === 0));
  for (const sprite of sprites) attach(world, sprite, outlines);

  const typicalBytes = (work) => {
    const samples = Array.from({ length: 1000 }, (_, frame) => {
      sprites.forEach((sprite, i) => {
        sprite.position.set(i * 3.1, frame * 0.7);
        if (i % 2 === 0) sprite.rotation += 0.01;
      });
      const before = getHeapStatistics().used_heap_size;
      work();
      return getHeapStatistics().used_heap_size - before;
    });
    return samples.slice(-101).sort((a, b) => a - b)[50];
  };
  const idle = typicalBytes(() => {});
  const wasteful = typicalBytes(() => (globalThis.kept = sprites.map(({ x }) => ({ x }))));
  console.log(JSON.stringify([typicalBytes(() => sync(world)) - idle, wasteful - idle]));
}

test(`sync of ${SPRITES} moving and turning sprites allocates nothing`, () => {
  // Compiling in the background would make the outcome depend on the machine's load.
  const args = ['--no-concurrent-recompilation', '-e', `(${measure})(${SPRITES})`];
  const [bytes, wasteful] = JSON.parse(execFileSync(process.execPath, args, { cwd: root, encoding: 'utf8' }));
  assert.ok(wasteful > 8 * SPRITES, 'the measurement misses garbage');
  assert.ok(bytes < SPRITES, `${bytes} bytes a frame`);
});
