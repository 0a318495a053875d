// `world.visibility` against the package visibility-polygon, among 200 obstacles. Each row is a scene, and
// the µs that a call takes in each library.
//
// The rival needs its segments cut wherever they cross. That is done once and not timed, which suits it as
// long as no obstacle moves.

import { breakIntersections, compute, computeViewport, convertToSegments } from 'visibility-polygon';
import { runProgram } from './program';
import { type Outline, seeded } from './scenes';
import { race } from './timing';

const WIDTH = 1280;
const HEIGHT = 720;
const OBSTACLES = 200;
const EYES = 64;

/** Turned rectangles and hexagons, which may overlap. */
function obstacles(maxRadius: number): Outline[] {
  const random = seeded(11);
  return Array.from({ length: OBSTACLES }, (_, index) => {
    const [x, y] = [random(40, WIDTH - 40), random(40, HEIGHT - 40)];
    const [radius, rotation] = [random(0.4, 1) * maxRadius, random(0, Math.PI)];
    const angles = index % 4 > 0 ? [0, 1, Math.PI, Math.PI + 1] : [0, 1, 2, 3, 4, 5];
    return angles.map((angle) => [
      x + radius * Math.cos(rotation + angle),
      y + radius * Math.sin(rotation + angle),
    ]);
  });
}

function area(polygon: Outline): number {
  const next = (index: number) => polygon[(index + 1) % polygon.length];
  return (
    Math.abs(polygon.reduce((sum, [x, y], index) => sum + x * next(index)[1] - y * next(index)[0], 0)) / 2
  );
}

/**
 * With no `radius`, the whole room is in range. The rival has no radius, so it gets the square round the
 * circle.
 */
function measure(name: string, maxRadius: number, radius?: number): [string, number, number] {
  const room: Outline = [
    [0, 0],
    [WIDTH, 0],
    [WIDTH, HEIGHT],
    [0, HEIGHT],
  ];
  const outlines = obstacles(maxRadius);
  const world = new hitpoly.World();
  world.add({ type: 'polyline', points: [...room, room[0]] }, { static: true });
  for (const outline of outlines) world.add(outline, { static: true });
  const segments = breakIntersections(convertToSegments([room, ...outlines]));

  const random = seeded(12);
  const eyes: Outline = [];
  while (eyes.length < EYES) {
    const [x, y] = [random(20, WIDTH - 20), random(20, HEIGHT - 20)];
    if (world.queryCircle(x, y, 4).length === 0) eyes.push([x, y]);
  }
  const wholeRoom = { radius: WIDTH + HEIGHT };
  for (const [x, y] of eyes) {
    const ourArea = area(world.visibility(x, y, wholeRoom).map((point) => [point.x, point.y]));
    const theirArea = area(compute([x, y], segments));
    if (Math.abs(ourArea / theirArea - 1) > 1e-4)
      throw new Error(`From ${x}, ${y}: ${ourArea} for ${theirArea}`);
  }

  const options = radius ? { radius } : wholeRoom;
  const ours = () => eyes.forEach(([x, y]) => world.visibility(x, y, options));
  const theirs = () =>
    eyes.forEach(([x, y]) =>
      radius
        ? computeViewport([x, y], segments, [x - radius, y - radius], [x + radius, y + radius])
        : compute([x, y], segments),
    );
  const [ourMicros, theirMicros] = race([ours, theirs], 10);
  return [name, ourMicros / EYES, theirMicros / EYES];
}

runProgram(() => [
  measure('a whole room of crates', 30),
  measure('a whole room of thin posts', 8),
  measure('within 250 px, among crates', 30, 250),
]);
