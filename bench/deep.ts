// Deep overlaps, where the shortest way out is hardest to find. Each row is the median and the worst of
// many placements, in ms.

import type { Collider, Shape } from '../js-glue/entries/script';
import { runProgram } from './program';
import { type Outline, seeded } from './scenes';
import { median, time } from './timing';

declare const match: { ship: Outline; traced: { points: Outline; size: number[] }[] };

const PLACEMENTS = 31;
/** The dearest jobs stop short after so many µs. */
const BUDGET = 1_500_000;

const random = seeded(4);

/** `place` makes a new placement, and gives the job. The better of two runs counts. */
function measure(name: string, place: () => () => unknown): [string, number, number] {
  const times: number[] = [];
  for (let spent = 0; times.length < PLACEMENTS && (spent < BUDGET || times.length < 3);) {
    const job = place();
    const runs = [time(job), time(job)];
    spent += runs[0] + runs[1];
    times.push(Math.min(...runs) / 1000);
  }
  return [name, median(times), Math.max(...times)];
}

function contacts(name: string, shapes: Shape[], options: object[], spread: number) {
  const world = new hitpoly.World();
  const [a, b] = shapes.map((shape, i) => world.add(shape, options[i]));
  return measure(name, () => {
    do {
      a.moveTo(random(-spread, spread), random(-spread, spread));
      a.rotation = random(0, 2 * Math.PI);
    } while (!a.overlaps(b));
    return () => a.contact(b);
  });
}

const pushOutFrom = (mover: Collider, x: number, y: number) => () => (mover.moveTo(x, y), mover.pushOut());

function buriedInTiles() {
  const world = new hitpoly.World();
  for (let i = 0; i < 60 * 30; i++)
    world.addRect((i % 60) * 16, Math.floor(i / 60) * 16, 16, 16, { static: true });
  const ship = world.add(match.ship);
  const height = Math.max(...match.ship.map(([, y]) => y));
  const name = 'pushOut of the ship, 100 px deep in tiles of 16 px';
  return measure(name, () => pushOutFrom(ship, random(300, 500), 100 - height + random(-4, 4)));
}

function spawnPile() {
  const world = new hitpoly.World();
  const pile = Array.from({ length: 20 }, () =>
    world.add(match.ship, { x: random(0, 60), y: random(0, 60), rotation: random(-0.5, 0.5) }),
  );
  return measure('pushOut of one in a pile of 20 ships', () =>
    pushOutFrom(pile[0], random(0, 60), random(0, 60)),
  );
}

/** Wedged among the others, a sprite must search for a way out that takes it through none of them. */
function slideInPile() {
  const sprite: Outline = Array.from({ length: 64 }, (_, i) => {
    const angle = (2 * Math.PI * i) / 64;
    const radius = 40 + 8 * Math.sin(5 * angle) + random(-2, 2);
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  const world = new hitpoly.World();
  const pile = Array.from({ length: 10 }, () => world.add(sprite));
  return measure('moveAndSlide of one in a pile of 10 sprites of 64 points', () => {
    for (const member of pile) member.moveTo(random(0, 150), random(0, 150));
    const { x, y } = pile[0];
    return () => (pile[0].moveTo(x, y), pile[0].moveAndSlide(2, 1));
  });
}

runProgram(() => {
  const centred = match.traced.map(({ size }) => ({ pivotX: size[0] / 2, pivotY: size[1] / 2 }));
  const sprites = match.traced.map(({ points }) => points);
  const [circle, squashed] = [{ type: 'circle', radius: 60 }, { scaleY: 0.8 }];
  return [
    contacts('contact of two traced sprites of 115 points', sprites, centred, 300),
    contacts(
      'contact of two circles of radius 60, with scaleY 0.8',
      [circle, circle],
      [squashed, squashed],
      100,
    ),
    buriedInTiles(),
    spawnPile(),
    slideInPile(),
  ];
});
