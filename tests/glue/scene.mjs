// One scripted scene, hashed to the last bit. tests/core/scene.rs plays the same one natively.

import { readFileSync } from 'node:fs';

export const SCENE_HASH = readFileSync(new URL('../core/scene-hash.txt', import.meta.url), 'utf8').trim();

/** It names nothing outside itself, so a browser can be handed its text. */
export function playScene({ World }) {
  let [seed, hash] = [1, 2166136261];
  const random = (range) => ((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * range;
  const note = (...numbers) => {
    for (const byte of new Uint8Array(Float64Array.from(numbers).buffer))
      hash = Math.imul(hash ^ byte, 16777619);
  };
  const shapes = [
    [
      [0, 0],
      [30, 0],
      [30, 100],
      [70, 100],
      [70, 0],
      [100, 0],
      [100, 130],
      [0, 130],
    ],
    { type: 'rect', width: 30, height: 12 },
    { type: 'circle', radius: 14 },
    {
      type: 'capsule',
      points: [
        [0, 0],
        [40, 10],
      ],
      radius: 6,
    },
    {
      type: 'polyline',
      points: [
        [0, 0],
        [50, 20],
        [10, 60],
      ],
    },
  ];
  const world = new World({ continuous: true });
  // An `x` or `y` in `add` would start a path, which Rust's `add` does not.
  const add = (_, data) =>
    Object.assign(world.add(shapes[data % 5], { data }), { x: random(600), y: random(600) });
  const colliders = Array.from({ length: 40 }, add);
  const hero = (world.hero = colliders[0]);

  for (let frame = 0; frame < 200; frame++) {
    const actor = colliders[1 + (frame % 39)];
    Object.assign(actor, { scaleX: random(2) - 1, scaleY: frame % 3 === 0 ? 1 : 0.5, rotation: random(7) });
    const { x, y } = actor.moveAndSlide(random(200) - 100, random(200) - 100);
    note(x, y);
    world.step(random(600), random(600));
    for (const hit of world.hits()) {
      const { time, point, normal } = hero.impact(hit);
      note(hit.data, time, point.x, normal.y);
      const contact = hero.contact(hit);
      if (contact) note(contact.depth, contact.normal.x, contact.points.length);
    }
    note(...[...world.exited(), ...world.pairs(1, 1).flat()].map(({ data }) => data), hero.distanceTo(actor));
    const ray = world.raycast(random(600), random(600), random(600), random(600));
    if (ray) note(ray.collider.data, ray.time);
  }
  return (hash >>> 0).toString(16).padStart(8, '0');
}
