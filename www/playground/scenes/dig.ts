// Ground that is dug away while a character walks in the tunnels.
import type { Point } from 'hitpoly';
import { hitpoly } from '../../game/library';
import type { Ring } from '../../game/sprites';
import { element } from '../../site/page';
import { pair } from '../marks';
import { nameOf, pathOf, pathOfPolygons } from '../pieces';
import { drawFace } from '../platformer/art';
import { type Controls, Hero, inShortSteps, readControls } from '../platformer/hero';
import { lines, t } from '../text';
import type { Scene } from './scene';

/** The top of the rock that cannot be dug. The buttons of a phone cover no more than that rock. */
const BOTTOM = 210;
const ROCK: Ring = [
  [-340, -900],
  [-330, -900],
  [-330, BOTTOM],
  [330, BOTTOM],
  [330, -900],
  [340, -900],
  [340, 340],
  [-340, 340],
];
const HILLS: Ring = Array.from({ length: 67 }, (_, i) => [i * 10 - 330, 24 * Math.sin(i / 6) - 170]);
const GROUND: Ring = [...HILLS, [330, BOTTOM], [-330, BOTTOM]];
/** The tunnel that the hero starts in, which shows at once what the scene is about. */
const FIRST_TUNNEL: Point[] = [
  { x: -290, y: -170 },
  { x: -170, y: -85 },
  { x: -20, y: -60 },
  { x: 90, y: 10 },
];
const START = { x: -120, y: -60 };
const BRUSH_RADIUS = 27;

export function dig(): Scene {
  const world = new hitpoly.World();
  world.add(ROCK, { static: true, data: { name: 'rock' } });
  const ground = world.add(GROUND, { static: true, data: { name: 'ground' } });
  const hero = new Hero(world, START);
  const [rockPath, uncutPath] = [pathOf([ROCK]), pathOf([GROUND])];
  /** What is left of the ground, which is traced again only after a cut. */
  let groundPath: Path2D | undefined;
  let dug = 0;

  function digAlong(from: Point, to: Point): void {
    const area = ground.subtract({ type: 'capsule', points: [from, to], radius: BRUSH_RADIUS });
    dug += area;
    if (area > 0) groundPath = undefined;
  }

  function restart(): void {
    ground.shape = GROUND;
    FIRST_TUNNEL.slice(1).forEach((point, i) => digAlong(FIRST_TUNNEL[i], point));
    hero.collider.teleport(START.x, START.y);
    dug = 0;
  }

  function play(seconds: number, controls: Controls): void {
    const { x, y } = hero.collider;
    if (controls.down) {
      // Ahead and a little downwards while it walks, and straight down while it stands.
      const centre = controls.heading ? { x: x + controls.heading * 12, y: y - 23 } : { x, y: y - 24 };
      digAlong(centre, centre);
    }
    hero.walk(seconds, controls);
    world.step();
  }

  function drawGround(context: CanvasRenderingContext2D): void {
    groundPath ??= pathOfPolygons(ground.islands().map(({ shape }) => shape));
    for (const [path, colour] of [
      [uncutPath, '#1f1733'],
      [groundPath, '#7a4f3a'],
      [rockPath, '#2b336e'],
    ] as const) {
      context.fillStyle = colour;
      context.fill(path, 'evenodd');
    }
    context.strokeStyle = '#d9a066';
    context.lineWidth = 2;
    context.lineJoin = 'round';
    context.stroke(groundPath);
  }

  restart();
  element('restart', HTMLButtonElement).onclick = restart;
  return {
    world,
    pieces: [hero.piece],
    steps: true,
    isSelfDriven: true,
    drag(start) {
      let last = start;
      digAlong(start, start);
      return {
        to(point) {
          digAlong(last, point);
          last = point;
        },
      };
    },
    frame(context, { seconds, keys, drawPieces }) {
      inShortSteps(seconds, (part) => play(part, readControls(keys)));
      drawGround(context);
      drawPieces();
      drawFace(context, hero.collider, hero.facing);
      const floor = hero.floor ? nameOf(hero.floor) : t().none;
      return [lines({ floor, position: pair(hero.collider, 0), dug: Math.round(dug) })];
    },
  };
}
