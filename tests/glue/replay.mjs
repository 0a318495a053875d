// A game that makes every kind of call, is rolled back, and is played again. Every answer is hashed to the
// last bit.

/**
 * Gives the hash of one stretch of the game as it was first played, and then after each of several restores.
 * It names nothing outside itself, so a browser can be handed its text.
 */
export function playAndReplay({ World }, continuous) {
  const world = new World({ continuous });
  const shapes = [
    [
      [0, 0],
      [9, 0],
      [9, 30],
      [21, 30],
      [21, 0],
      [30, 0],
      [30, 39],
      [0, 39],
    ],
    { type: 'rect', width: 24, height: 11 },
    world.shape({ type: 'circle', radius: 13 }),
    { type: 'circle', radius: 18 },
    {
      type: 'capsule',
      points: [
        [0, 0],
        [40, 9],
        [30, 30],
      ],
      radius: 4,
    },
    {
      type: 'polyline',
      points: [
        [0, 0],
        [20, 20],
        [40, 0],
      ],
    },
  ];
  const cells = Array.from({ length: 40 * 40 }, (_, cell) => +(cell >= 40 * 37));
  const map = world.add(
    { type: 'tiles', columns: 40, rows: 40, tileWidth: 16.1, tileHeight: 16.1, cells },
    { layer: 4, static: true, data: -1 },
  );
  const lift = world.add(
    { type: 'rect', width: 600, height: 8 },
    { y: 500, layer: 4, oneWay: { x: 0, y: -1 }, data: -2 },
  );
  const walker = world.add(shapes[1], { x: 300, y: 480, mask: 4, data: -3 });
  let game = { seed: 5, frame: 0, colliders: [], watches: [world.watch(1, 3)] };
  let hash;

  const random = (range) =>
    ((game.seed = (Math.imul(game.seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * range;
  const pick = (list) => list[Math.floor(random(list.length))];
  const place = () => [random(640), random(600)];
  const note = (...answers) => {
    const text = JSON.stringify(answers);
    for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 16777619);
  };
  const named = (value) => {
    if (value instanceof map.constructor) return value.data;
    if (typeof value !== 'object' || value === null) return value;
    return Object.values(value).map(named);
  };
  const add = (isStatic) => {
    const [x, y] = place();
    const options = { x, y, layer: pick([1, 2, 3]), static: isStatic, sweepRotation: random(8) < 1 };
    game.colliders.push(world.add(pick(shapes), { ...options, data: game.colliders.length }));
  };
  const changes = [
    (collider) => collider.remove(),
    () => add(random(3) < 1),
    (collider) => (collider.shape = pick(shapes)),
    (collider) => (collider.enabled = !collider.enabled),
    (collider) => Object.assign(collider, { enabled: false }, { enabled: true }),
    (collider) =>
      Object.assign(collider, { layer: pick([1, 2, 3]), mask: pick([1, -1]), sensor: random(4) < 1 }),
    (collider) =>
      Object.assign(collider, { pivotX: random(9), skew: pick([0, 0.3]), scaleX: pick([-1, 1, 1.2]) }),
    (collider) => Object.assign(collider, { oneWay: pick([null, [0, -1]]), sweepRotation: random(2) < 1 }),
    (collider) => collider.teleport(...place()),
    (collider) => collider.moveTo(...place()),
    (collider) => collider.moveAndSlide(random(60) - 30, random(60) - 30, { mask: 4, maxPush: 5 }),
    (collider) => (world.hero = collider),
    () => map.setTile(Math.floor(random(40)), 30 + Math.floor(random(10)), pick([0, 1])),
    () => game.watches.length < 3 && game.watches.push(world.watch(pick([1, 2, 3]), pick([1, 2, 6]))),
    () => game.watches.length > 1 && game.watches.shift().stop(),
  ];
  const live = () => game.colliders.filter((collider) => !collider.removed);

  function ask() {
    const [asker, other] = [pick(live()), pick(live())];
    const lists = game.watches.map((watch) => [watch.pairs(), watch.entered(), watch.exited()]);
    const impacts = lists[0][0].map(([a, b]) => !a.removed && !b.removed && a.impact(b));
    note(named([world.size, world.hero, world.hits(), world.entered(), world.exited(), lists, impacts]));
    note(named([asker.hits({ minDepth: 2 }), asker.contains(other), asker.outline(), asker.bounds()]));
    note(named(asker.castAll(random(200) - 100, random(200) - 100, { turn: pick([0, 1.5]) })));
    note(
      named([
        world.raycastAll(...place(), ...place(), { skipStart: true }),
        world.queryCircle(...place(), 60),
      ]),
    );
    note(asker, shapes.indexOf(asker.shape));
  }

  function play(frames) {
    hash = 2166136261;
    for (const end = game.frame + frames; game.frame < end; game.frame++) {
      // What the last frame left is asked about first, so a restore has to bring that back too.
      ask();
      for (const mover of live().filter((collider) => collider.data % 3 === 0 && !collider.toJSON().static)) {
        mover.setPose(mover.x + random(20) - 10, mover.y + random(20) - 10, mover.rotation + random(0.6));
      }
      world.step();
      note(world.eachPair(1, 3, (a, b) => note(a.data, b.data)));
      for (let i = 0; i < 6; i++) pick(changes)(pick(live()));
      // Whole pages of slots come and go, of both kinds.
      if (game.frame % 10 === 7) {
        const isStatic = random(2) < 1;
        for (let i = 0; i < 70; i++) add(isStatic);
      }
      if (game.frame % 5 === 0) world.separate(2, { iterations: 1 });
      lift.moveTo(lift.x + random(4) - 2, lift.y + random(6) - 3);
      note(named(walker.walk(random(8) - 4, 3)));
    }
    note(live());
    return (hash >>> 0).toString(16).padStart(8, '0');
  }

  const copy = (state) => ({ ...state, colliders: [...state.colliders], watches: [...state.watches] });
  const save = () => ({ snapshot: world.save(), game: copy(game) });
  const restore = (saved) => {
    world.restore(saved.snapshot);
    game = copy(saved.game);
  };

  for (let i = 0; i < 110; i++) add(i % 4 === 0);
  play(6);
  const early = save();
  const first = [play(13)];
  const late = save();
  first.push(play(10));

  restore(early);
  const second = [play(13), play(10)];
  // Another course of events comes between, and the later snapshot is restored first.
  restore(early);
  game.seed++;
  play(14);
  world.clear();
  restore(late);
  const third = [play(10)];
  restore(early);
  third.unshift(play(13));
  return [first, second, third].map((hashes) => hashes.join(''));
}
