// The main job: a concave hero among falling obstacles, from 10 of them to 10,000.
import type { Collider, Point, World } from 'hitpoly';
import { hitpoly } from '../../game/library';
import { element } from '../../site/page';
import { addSprite } from '../pieces';
import { Stopwatch } from '../stopwatch';
import { lines } from '../text';
import type { Scene, Table } from './scene';

const COUNTS = [10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000];

function scatter(world: World, extent: Point, count: number) {
  const typicalSide = Math.min(34, 300 / Math.sqrt(count));
  const side = () => typicalSide * (0.5 + Math.random());
  const positions = new Float64Array(count * 2);
  const rects = Array.from({ length: count }, (_, index) => {
    const [x, y] = [(Math.random() * 2 - 1) * extent.x, (Math.random() * 2 - 1) * extent.y];
    positions.set([x, y], index * 2);
    const [width, height] = [side(), side()];
    const collider = world.addRect(x, y, width, height, { data: index });
    return { collider, width, height, speed: 40 + Math.random() * 90 };
  });
  return { rects, positions, group: world.group(rects.map(({ collider }) => collider)) };
}

export function hits({ images, extent }: Table): Scene {
  const world = new hitpoly.World();
  const slider = element('stress', HTMLInputElement);
  const stopwatch = new Stopwatch(element('time', HTMLOutputElement));
  const ship = addSprite(world, images, 'ship0', 0, 60, 0.8);
  world.hero = ship.collider;
  let rain = scatter(world, extent, 0);

  function followSlider(): void {
    const count = COUNTS[slider.valueAsNumber] ?? 0;
    if (count === rain.rects.length) return;
    world.clear();
    rain = scatter(world, extent, count);
    element('obstacles', HTMLOutputElement).value = count.toLocaleString('en');
    slider.setAttribute('aria-valuetext', String(count));
    stopwatch.reset();
  }

  function fall(seconds: number): void {
    const { rects, positions } = rain;
    rects.forEach(({ speed, height }, index) => {
      positions[index * 2 + 1] += speed * seconds;
      if (positions[index * 2 + 1] < extent.y) return;
      positions[index * 2] = (Math.random() * 2 - 1) * extent.x;
      positions[index * 2 + 1] = -extent.y - height;
    });
  }

  function step(): number {
    rain.group.moveTo(rain.positions);
    return world.step(ship.collider.x, ship.collider.y);
  }

  function drawRect(context: CanvasRenderingContext2D, collider: Collider): void {
    const index = collider.data as number;
    const { width, height } = rain.rects[index];
    context.fillRect(rain.positions[index * 2], rain.positions[index * 2 + 1], width, height);
  }

  return {
    world,
    pieces: [ship],
    steps: true,
    frame(context, { seconds, drawPieces }) {
      followSlider();
      fall(seconds);
      const count = stopwatch.time(seconds, step);
      context.fillStyle = '#46529f';
      for (const { collider } of rain.rects) drawRect(context, collider);
      drawPieces(count ? [ship.collider] : []);
      context.fillStyle = '#ff3d64d8';
      for (const collider of world.hits()) drawRect(context, collider);
      return [lines({ hits: count })];
    },
  };
}
