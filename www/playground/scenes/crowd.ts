// A crowd that walks straight at the bait, and is kept apart and out of the shapes.
import type { Point, World } from 'hitpoly';
import { hitpoly } from '../../game/library';
import { element } from '../../site/page';
import { addSprite } from '../pieces';
import { Stopwatch } from '../stopwatch';
import { lines } from '../text';
import type { Scene, Table } from './scene';

const [SHAPES, CROWD] = [1, 2];
const COLOURS = ['#6f7ce0', '#8f7ff0', '#5aa2e8'];
/** In radii a second: a crowd that is pressed on faster than it is eased apart stays squashed. */
const PACE = 5;

/** They are sized to cover the same area, however many they are. */
function gather(world: World, extent: Point, count: number) {
  const radius = Math.min(14, 190 / Math.sqrt(count));
  const positions = new Float64Array(count * 2);
  const radii = Array.from(
    { length: count },
    (_, i) => radius * (i % 50 === 0 ? 2 : 0.7 + Math.random() / 2),
  );
  const members = radii.map((own) => world.add({ type: 'circle', radius: own }, { layer: CROWD }));
  for (const member of members) {
    do member.moveTo((Math.random() * 2 - 1) * extent.x, (Math.random() * 2 - 1) * extent.y);
    while (member.hits({ mask: SHAPES }).length > 0);
  }
  const group = world.group(members);
  group.positions(positions);
  return { members, radii, positions, group, speed: PACE * radius };
}

export function crowd({ images, extent }: Table): Scene {
  const world = new hitpoly.World();
  const slider = element('crowd-size', HTMLInputElement);
  const stopwatch = new Stopwatch(element('crowd-time', HTMLOutputElement));
  const bait = { x: 0, y: 0 };
  const pieces = [
    addSprite(world, images, 'ship0', -150, 110, 0.4),
    addSprite(world, images, 'crescent', -70, -160, 0.4),
    addSprite(world, images, 'crystal', 170, 40, 0.45),
  ];
  let throng = gather(world, extent, 0);

  function followSlider(): void {
    const count = slider.valueAsNumber;
    if (count === throng.members.length) return;
    for (const member of throng.members) member.remove();
    throng = gather(world, extent, count);
    element('members', HTMLOutputElement).value = count.toLocaleString('en');
    stopwatch.reset();
  }

  function walkAtBait(seconds: number): void {
    const { positions, speed } = throng;
    const stride = speed * Math.min(seconds, 1 / 30);
    for (let at = 0; at < positions.length; at += 2) {
      const [dx, dy] = [bait.x - positions[at], bait.y - positions[at + 1]];
      // They slow down as they come near.
      const share = stride / Math.max(200, Math.hypot(dx, dy));
      positions[at] += dx * share;
      positions[at + 1] += dy * share;
    }
  }

  function separate(): void {
    throng.group.moveTo(throng.positions);
    // With the shapes among the layers, a member that walks into one is pushed out again.
    world.separate(CROWD | SHAPES, { iterations: 4, solids: SHAPES });
    throng.group.positions(throng.positions);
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
      walkAtBait(seconds);
      stopwatch.time(seconds, separate);
      drawCrowd(context);
      drawPieces();
      return [lines({ pairs: world.eachPair(CROWD, CROWD, () => {}) })];
    },
  };
}
