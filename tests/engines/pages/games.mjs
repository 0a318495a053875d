// Small games, played through any adapter. Each returns a list of what went wrong, and leaves its last frame
// drawn and its world in `window.world`.
//
// `engine.kit` makes the sprites: `{ clear, container, sprite, setScale, pools, setPosition?, yUp?,
// hasContainers? }`.

function begin({ kit }, World, options) {
  kit.clear();
  window.world?.free();
  const world = (window.world = new World(options));
  const faults = [];
  const expect = (what, actual, expected) => {
    if (!(Math.abs(actual - expected) < 0.05)) faults.push(`${what}: ${actual}, not ${expected}`);
  };
  // The games think with y down, and the Cocos kit puts its containers' origin at the top of the screen.
  const down = kit.yUp ? -1 : 1;
  const { setPosition = (node, x, y) => Object.assign(node, { x, y }) } = kit;
  const place = (node, x, y) => (setPosition(node, x, y * down), node);
  const positionOf = (node) => {
    const { x, y } = kit.yUp ? node.position : node;
    return { x, y: y * down };
  };
  return { world, faults, expect, down, place, positionOf };
}

/** A hero runs to a lift and rides it, while the level scrolls after it, shakes and zooms. */
async function playPlatformer(engine, World, outlines, hasSpace) {
  const { adapter, kit } = engine;
  const { world, faults, expect, down, place, positionOf } = begin(engine, World);
  const level = kit.container();
  const sprites = [];
  const addBlock = (x, y) => {
    sprites.push(place(kit.sprite('block', level), x, y));
    return adapter.attach(world, sprites.at(-1), outlines);
  };
  if (level) kit.setScale(level, 2);
  if (hasSpace) adapter.setSpace(world, level);
  const ground = [0, 1, 2, 3].map((column) => addBlock(32 * column + 20.25, 120));
  const lift = addBlock(148.25, 120);
  const hero = addBlock(20.25, 60);
  const groundAt = ground[0].x;

  let [scrollX, scrollY, zoom] = [0, 0, level ? 2 : 1];
  const scrollTo = (x, y) => {
    if (level) place(level, x, y);
    else for (const sprite of sprites) place(sprite, sprite.x + x - scrollX, sprite.y + y - scrollY);
    [scrollX, scrollY] = [x, y];
  };
  const inLevel = (collider) => {
    const { x, y } = positionOf(collider.data);
    return level ? { x, y } : { x: x - scrollX, y: y - scrollY };
  };

  for (let frame = 0; frame < 120; frame++) {
    const isRiding = frame >= 80;
    // With no container, a scroll cannot be told from a lift's own motion in the same frame.
    const liftSpeed = isRiding && (level || frame % 2) ? 1 : 0;
    const { x: liftX, y: liftY } = positionOf(lift.data);
    place(lift.data, liftX + 2 * liftSpeed, liftY - liftSpeed);
    if (level || !liftSpeed) scrollTo(200 - zoom * inLevel(hero).x, frame % 3 ? 0 : 7);
    if (level && frame > 60) kit.setScale(level, (zoom -= 0.01));
    adapter.sync(world);

    const unit = hasSpace ? 1 : zoom;
    const run = frame >= 10 && frame < 74 ? 2 : 0;
    const { floor } = hero.walk(run * unit, 4 * unit * down);
    // The next sync would do the same, but a game that draws in between wants it now.
    if (!level || frame % 4 === 0) adapter.moveSprites(world);
    if (frame >= 10 && !floor) faults.push(`no floor in frame ${frame}`);
    if (hasSpace) expect('the ground in its space', ground[0].x, groundAt);
  }
  adapter.sync(world);
  expect('the hero across the lift', inLevel(hero).x, inLevel(lift).x);
  expect('the hero above the lift', inLevel(hero).y, inLevel(lift).y - 32);
  expect('the lift', inLevel(lift).x, level ? 228.25 : 188.25);
  if (hasSpace) adapter.setSpace(world, null);
  await engine.render();
  return faults;
}

export const platformer = (engine, World, outlines) => playPlatformer(engine, World, outlines, false);

export const platformerInItsOwnSpace = (engine, World, outlines) =>
  playPlatformer(engine, World, outlines, engine.kit.hasContainers !== false);

/**
 * One bullet goes into a pool when it hits, and comes out in the same frame. It is fired at two targets in
 * turn, across a bystander that only a swept jump would hit.
 */
export async function shooter(engine, World, outlines) {
  const { adapter, kit } = engine;
  const faults = [];
  for (const { put, take } of kit.pools) {
    for (const attachesAtSpawn of [false, true]) {
      const game = begin(engine, World, { continuous: true });
      const { world, expect, place, positionOf } = game;
      const layer = kit.container();
      const add = (picture, x, y, options) =>
        adapter.attach(world, place(kit.sprite(picture, layer), x, y), outlines, options);
      const targets = [add('block', 50, 50, { layer: 2 }), add('block', 330, 50, { layer: 2 })];
      add('rock', 180, 180, { layer: 2 });
      const bullet = add('block', 50, 330, { layer: 4 });
      const sprite = bullet.data;
      const shots = world.watch(4, 2);
      let hits = 0;
      for (let frame = 0; frame < 100; frame++) {
        const { x, y } = positionOf(sprite);
        // From the third shot on, it spawns on the target that it has just hit.
        if (hits < 2) place(sprite, x, y - 7);
        adapter.sync(world);
        world.step();
        for (const [, victim] of shots.entered()) {
          if (victim !== targets[Math.min(hits++, 1)]) faults.push(`a wrong hit in frame ${frame}`);
          bullet.enabled = false;
          put(sprite, layer);
          take(sprite, layer);
          place(sprite, 330, hits < 2 ? 330 : 50);
          if (attachesAtSpawn && adapter.attach(world, sprite, outlines, { layer: 4 }) !== bullet) {
            faults.push('a second collider');
          }
        }
      }
      adapter.sync(world);
      // Each flight takes 36 frames, and then there is a hit in each of the other 28.
      expect('hits', hits, 30);
      expect('colliders', world.size, 4);
      faults.push(...game.faults);
    }
  }
  await engine.render();
  return faults;
}
