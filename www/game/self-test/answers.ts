// Questions with known answers, for a host on which nothing else has been tried.
import type { Collider, World } from 'hitpoly';
import { hitpoly } from '../library';

/** Open at the top, with a notch 40 wide and 100 deep. */
const U = [[0, 0], [30, 0], [30, 100], [70, 100], [70, 0], [100, 0], [100, 130], [0, 130]];

/** Each pair is what came and what should have. */
type Answers = [got: unknown, expected: number | boolean | string][];

/** Asks the questions of a new world with U for its hero. Returns the tally, or throws at a wrong answer. */
function quiz(ask: (world: World, u: Collider) => Answers, continuous = false): () => string {
  return () => {
    const world = new hitpoly.World({ continuous });
    try {
      const answers = ask(world, (world.hero = world.add(U)));
      answers.forEach(([got, expected], index) => {
        const close =
          typeof got === 'number' && typeof expected === 'number' && Math.abs(got - expected) < 0.011;
        if (!close && got !== expected) throw new Error(`#${index + 1}: ${String(got)} ≠ ${expected}`);
      });
      return `${answers.length} / ${answers.length}`;
    } finally {
      world.free();
    }
  };
}

export const concave = quiz((world) => {
  const cases = [
    [40, 20, 20, 20, 0], // in the notch
    [30, 40, 40, 60, 0], // fills the notch, touching three sides
    [100, 0, 10, 10, 0], // shares an edge
    [29.5, 40, 10, 10, 1], // half a pixel in
    [5, 5, 10, 10, 1], // wholly inside
    [-10, -10, 120, 150, 1], // swallows the hero
    [0, 0, 30, 130, 1], // inside, on shared edges
  ] as const;
  return cases.map(([x, y, width, height, hits]) => {
    world.clear();
    world.addRect(x, y, width, height);
    return [world.step(0, 0), hits];
  });
});

export const poses = quiz((world, u) => {
  const circle = (radius: number) => world.add({ type: 'circle', x: 50, y: 50, radius });
  const holds = (x: number, y: number) => world.queryPoint(x, y).includes(u);
  const answers: Answers = [
    [u.overlaps(circle(20)), false],
    [u.overlaps(circle(20.001)), true],
    [u.distanceTo(circle(5)), 15],
  ];
  u.scaleX = -1;
  answers.push([holds(-15, 50), true], [holds(15, 50), false]);
  u.scaleX = 1;
  u.rotation = Math.PI / 2;
  return [...answers, [holds(-50, 15), true], [holds(-15, -50), false]];
});

export const rays = quiz((world) => {
  const ray = world.raycast(50, -10, 50, 190);
  const cast = world.addRect(40, -40, 20, 20).cast(0, 200);
  return [[ray?.time, 0.55], [ray?.point.y, 100], [ray?.normal.y, -1], [cast?.time, 0.6]];
});

export const contacts = quiz((world, u) => {
  const wedged = world.addRect(25, 40, 50, 20).contact(u);
  world.clear();
  const slid = world.addRect(35, 60, 10, 10).moveAndSlide(100, 100);
  return [[wedged?.depth, 60], [wedged?.normal.y, -1], [slid.x, 60], [slid.y, 90]];
});

export const bullets = quiz((world, u) => {
  const bullet = world.addRect(-1000, 50, 2, 2);
  const before = world.step(0, 0);
  bullet.moveTo(1000, 50);
  return [[before, 0], [world.step(0, 0), 1], [u.impact(bullet)?.time, 0.499]];
}, true);

export const errors = quiz((world) => {
  const codeOf = (mistake: () => unknown) => {
    try {
      return mistake();
    } catch (error) {
      return error instanceof hitpoly.HitpolyError ? error.code : error;
    }
  };
  world.addRect(5, 5, 10, 10);
  return [
    [codeOf(() => world.step(NaN, 0)), 'INVALID_ARGUMENT'],
    [codeOf(() => world.add([[0, 0], [10, 10], [10, 0], [0, 10]])), 'INVALID_SHAPE'],
    [world.step(0, 0), 1],
  ];
});

/** Far more than the library reserves room for, so that the host must grow its memory. */
export const CROWD = 60000;

export const memory = quiz((world) => {
  const first = world.addRect(40, 20, 10, 10);
  const square = world.shape({ type: 'rect', width: 10, height: 10 });
  let last = first;
  for (let i = 0; i < CROWD; i++) last = world.add(square, { x: 200 + i * 20 });
  const before = world.step(0, 0);
  // Where growth goes wrong, these moves are written to the old memory and lost.
  first.moveTo(5, 5);
  last.moveTo(80, 5);
  return [
    [before, 0],
    [world.step(0, 0), 2],
    [world.hitAt(0) === first, true],
    [world.hitAt(1) === last, true],
  ];
});
