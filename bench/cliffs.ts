// Ordinary jobs on which an index can go wrong, each beside a twin that should cost about the same.

import type { Collider, World } from '../js-glue/entries/script';
import { addCircles, hitpolyPlayer } from './frames/hitpoly';
import { makeSwarm } from './frames/stages';
import { offers, runProgram } from './program';
import { race } from './timing';

type Job = () => unknown;

interface Cliff {
  name: string;
  needs?: string;
  twins(): [job: Job, twin: Job];
}

const [FIRST, SECOND] = [2, 4];

/** 10,000 statics of 16 px, 32 px apart. */
function addField(world: World, options = {}): Collider[] {
  return Array.from({ length: 10_000 }, (_, i) =>
    world.addRect((i % 100) * 32, Math.floor(i / 100) * 32, 16, 16, {
      static: true,
      layer: FIRST,
      ...options,
    }),
  );
}

/** Both ways are as long, and first hit the field's corner tile. */
function longWays(
  travel: (world: World) => (x: number, y: number, dx: number, dy: number) => unknown,
): [Job, Job] {
  const world = new hitpoly.World();
  addField(world);
  const go = travel(world);
  return [() => go(-20, -14, 2263, 2263), () => go(-20, 6, 3200, 0)];
}

function lasers(rotation: number): Job {
  const { xy, drift } = makeSwarm(1000, 2000, 8, false);
  const world = new hitpoly.World();
  const boxes = world.group(
    Array.from({ length: 1000 }, () => world.addRect(0, 0, 16, 16, { layer: FIRST })),
  );
  for (let i = 0; i < 20; i++) {
    const points = [-1000, 30 * i - 300, 1000, 30 * i - 300];
    world.add({ type: 'polyline', points }, { x: 1000, y: 1000, rotation, layer: SECOND });
  }
  return () => {
    drift();
    boxes.moveTo(xy);
    return world.pairs(FIRST, SECOND);
  };
}

function moversOverStatics(hasFarStatic: boolean): Job {
  const { xy, drift } = makeSwarm(10, 3200, 8, false);
  const world = new hitpoly.World();
  addField(world);
  const movers = world.group(
    Array.from({ length: 10 }, () => world.addRect(0, 0, 16, 16, { layer: SECOND })),
  );
  if (hasFarStatic) world.addRect(-9000, -9000, 16, 16, { static: true, layer: SECOND });
  return () => {
    drift();
    movers.moveTo(xy);
    return world.pairs(FIRST, SECOND);
  };
}

function stepAmongCoins(enabled: boolean): Job {
  const world = new hitpoly.World({ hero: { type: 'rect', width: 10, height: 10 }, continuous: true });
  const coins = addField(world);
  world.step();
  for (const coin of coins) coin.enabled = enabled;
  let frame = 0;
  // Down a lane between them, so that neither twin has a hit to pay for.
  return () => world.step(Math.abs((frame++ % 2000) - 1000) * 3, 1619);
}

/** One frame of 2,000 movers, and ten frames of 200 that are as dense. */
function forEachMover(ask: (mover: Collider) => unknown): [Job, Job] {
  const frames = (count: number): Job => {
    const swarm = makeSwarm(count, 60 * Math.sqrt(count), 10, false);
    const { circles, group } = addCircles(swarm);
    return () => {
      for (let asked = 0; asked < 2000; asked += count) {
        swarm.drift();
        group.moveTo(swarm.xy);
        for (let i = 0; i < count; i++) ask(circles[i]);
      }
    };
  };
  return [frames(2000), frames(200)];
}

function impacts(isBackwards: boolean): Job {
  const world = new hitpoly.World();
  for (let i = 0; i < 3000; i++) {
    const [x, y] = [(i % 60) * 40, Math.floor(i / 60) * 40];
    world.addRect(x, y, 16, 16, { layer: FIRST });
    world.addRect(x + 12, y + 4, 16, 16, { layer: SECOND });
  }
  return () => {
    const pairs = world.pairs(FIRST, SECOND);
    for (const [a, b] of isBackwards ? pairs.reverse() : pairs) a.impact(b);
  };
}

function nearestOf800(doMove: boolean): [Job, Job] {
  const [ours, theirs] = [makeSwarm(800, 1500, 12, false), makeSwarm(800, 1500, 12, false)];
  const { world, group } = addCircles(ours);
  const seeker = world.add({ type: 'circle', radius: 12 }, { x: 750, y: 750, layer: FIRST });
  const { xy } = theirs;
  const ask = (): unknown => {
    if (doMove) {
      ours.drift();
      group.moveTo(ours.xy);
    }
    return seeker.nearest();
  };
  const loop = (): number => {
    if (doMove) theirs.drift();
    let nearest = -1;
    let least = Infinity;
    for (let at = 0; at < 1600; at += 2) {
      const dx = xy[at] - 750;
      const dy = xy[at + 1] - 750;
      const square = dx * dx + dy * dy;
      if (square >= least) continue;
      least = square;
      nearest = at;
    }
    return nearest;
  };
  return [ask, loop];
}

function watchedHorde(): [Job, Job] {
  const swarm = makeSwarm(1500, 1500, 14, false);
  const { world, group } = addCircles(swarm);
  world.watch(1, 1);
  const watch = (): number => {
    swarm.drift();
    group.moveTo(swarm.xy);
    return world.step();
  };
  return [watch, hitpolyPlayer.horde(makeSwarm(1500, 1500, 14, false))];
}

/** All move before each call, so that none has nothing to do. Few hit, which makes `pairs` cheap. */
function besidePairs(prepare: (world: World) => Job): [Job, Job] {
  const afterMoving = (makeJob: (world: World) => Job): Job => {
    const swarm = makeSwarm(1000, 3000, 10, false);
    const { world, group } = addCircles(swarm);
    const job = makeJob(world);
    return () => {
      swarm.drift();
      group.moveTo(swarm.xy);
      return job();
    };
  };
  return [afterMoving(prepare), afterMoving((world) => () => world.pairs(1, 1))];
}

const CLIFFS: Cliff[] = [
  {
    name: 'a long diagonal ray over 10,000 statics / a level one',
    twins: () => longWays((world) => (x, y, dx, dy) => world.raycast(x, y, x + dx, y + dy)),
  },
  {
    name: 'the same of a cast',
    twins: () =>
      longWays((world) => {
        const box = world.addRect(0, 0, 4, 4);
        return (x, y, dx, dy) => (box.moveTo(x, y), box.cast(dx, dy));
      }),
  },
  {
    name: 'pairs of 20 long diagonal lasers and 1,000 boxes / level lasers',
    twins: () => [lasers(Math.PI / 4), lasers(0)],
  },
  {
    name: "pairs over 10,000 statics, with one far static on the movers' layer / without",
    twins: () => [moversOverStatics(true), moversOverStatics(false)],
  },
  {
    name: 'a continuous step with 10,000 disabled statics / enabled',
    twins: () => [stepAmongCoins(false), stepAmongCoins(true)],
  },
  {
    name: 'hits for each of 2,000 movers / ten times 200',
    twins: () => forEachMover((mover) => mover.hits()),
  },
  { name: 'the same of near', twins: () => forEachMover((mover) => mover.near(20)) },
  { name: 'the same of moveAndSlide', twins: () => forEachMover((mover) => mover.moveAndSlide(2, 1)) },
  { name: 'impact of 3,000 pairs, backwards / in order', twins: () => [impacts(true), impacts(false)] },
  { name: 'nearest of 800 circles / a plain loop', needs: 'nearest', twins: () => nearestOf800(false) },
  { name: 'the same, after all have moved', needs: 'nearest', twins: () => nearestOf800(true) },
  { name: 'a step that watches the horde / eachPair', needs: 'watch', twins: watchedHorde },
  {
    name: 'save of 1,000 colliders / pairs',
    needs: 'save',
    twins: () =>
      besidePairs(
        (world, snapshot = world.save()) =>
          () =>
            (snapshot = world.save(snapshot)),
      ),
  },
  {
    name: 'the same of restore',
    needs: 'save',
    twins: () =>
      besidePairs(
        (world, snapshot = world.save()) =>
          () =>
            world.restore(snapshot),
      ),
  },
];

runProgram(() =>
  CLIFFS.filter(({ needs }) => !needs || offers(needs)).map(({ name, twins }) => [name, ...race(twins())]),
);
