// A crowd that finds its way round the walls to the bait, and is kept apart.
import type { Point, World } from 'hitpoly';
import { hitpoly } from '../../game/library';
import type { Ring } from '../../game/sprites';
import { element } from '../../site/page';
import { addSprite, pathOf, type Piece, place } from '../pieces';
import { Stopwatch } from '../stopwatch';
import { lines } from '../text';
import type { Scene, Table } from './scene';

const [SHAPES, CROWD] = [1, 2];
const COLOURS = ['#6f7ce0', '#8f7ff0', '#5aa2e8'];
/** In radii a second. */
const PACE = 10;
/** Every so many members, one is twice the size, and heavy enough to shove the rest. */
const GIANT_EVERY = 50;

/** Its pivot is its middle, so it turns about that. */
function addWall(world: World, x: number, y: number, width: number, height: number): Piece {
  const [right, bottom] = [width / 2, height / 2];
  const ring: Ring = [
    [-right, -bottom],
    [right, -bottom],
    [right, bottom],
    [-right, bottom],
  ];
  return place(world, ring, x, y, {
    name: 'wall',
    path: pathOf([ring]),
    fill: '#333d7d',
    reach: bottom + 26,
  });
}

/** They are sized to cover the same area, however many they are. */
function gather(world: World, extent: Point, count: number) {
  const radius = Math.min(12, 150 / Math.sqrt(count));
  const positions = new Float64Array(count * 2);
  const radii = Array.from(
    { length: count },
    (_, i) => radius * (i % GIANT_EVERY === 0 ? 2 : 0.7 + Math.random() / 2),
  );
  const members = radii.map((own, i) =>
    world.add({ type: 'circle', radius: own }, { layer: CROWD, weight: i % GIANT_EVERY === 0 ? 4 : 1 }),
  );
  for (const member of members) {
    do member.moveTo((Math.random() * 2 - 1) * extent.x, (Math.random() * 2 - 1) * extent.y);
    while (member.hits({ mask: SHAPES }).length > 0);
  }
  const group = world.group(members);
  const navigation = world.navigation({ solids: SHAPES, radius: 1.2 * radius });
  return { members, radii, positions, moves: positions.slice(), group, navigation, speed: PACE * radius };
}

export function crowd({ images, extent }: Table): Scene {
  const world = new hitpoly.World();
  const slider = element('crowd-size', HTMLInputElement);
  const stopwatch = new Stopwatch(element('crowd-time', HTMLOutputElement));
  const bait = { x: 0, y: 0 };
  const pieces = [
    addSprite(world, images, 'ship0', -150, 110, 0.4),
    addSprite(world, images, 'crystal', 130, 220, 0.4),
    addWall(world, -40, -170, 380, 18),
    addWall(world, 200, -20, 18, 240),
  ];
  let throng = gather(world, extent, 0);

  function followSlider(): void {
    const count = slider.valueAsNumber;
    if (count === throng.members.length) return;
    for (const member of throng.members) member.remove();
    throng.navigation.release();
    throng = gather(world, extent, count);
    element('members', HTMLOutputElement).value = count.toLocaleString('en');
    stopwatch.reset();
  }

  function chaseBait(seconds: number): void {
    const { group, navigation, moves, positions, speed } = throng;
    navigation.setGoal(bait.x, bait.y);
    navigation.directions(group, moves);
    const stride = speed * Math.min(seconds, 1 / 30);
    for (let at = 0; at < moves.length; at++) moves[at] *= stride;
    group.moveAndSlide(moves, { mask: SHAPES });
    world.separate(CROWD, { solids: SHAPES });
    group.positions(positions);
  }

  function drawCrowd(context: CanvasRenderingContext2D): void {
    const { positions, radii } = throng;
    radii.forEach((radius, i) => {
      context.fillStyle = COLOURS[i % COLOURS.length];
      context.beginPath();
      context.arc(positions[i * 2], positions[i * 2 + 1], radius, 0, Math.PI * 2);
      context.fill();
    });
  }

  return {
    world,
    pieces,
    handle: bait,
    frame(context, { seconds, drawPieces }) {
      followSlider();
      stopwatch.time(seconds, () => chaseBait(seconds));
      drawCrowd(context);
      drawPieces();
      return [lines({ pairs: world.eachPair(CROWD, CROWD, () => {}) })];
    },
  };
}
