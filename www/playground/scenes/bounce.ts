// An aiming line, and a ball that follows it.
import type { Point } from 'hitpoly';
import { hitpoly } from '../../game/library';
import type { Ring } from '../../game/sprites';
import { Colour } from '../../game/view/palette';
import { dashes, dot, pair } from '../marks';
import { addBall, addGallery, nameOf, pathOf } from '../pieces';
import { lines, t } from '../text';
import type { Scene, Table } from './scene';

const WALLS: Ring = [[-334, -334], [334, -334], [334, 334], [-334, 334], [-334, -334]];
const [SHAPES, BALLS] = [1, 2];
const RADIUS = 12;
const RANGE = 1500;
const SPEED = 750;
const SHOT = { mask: SHAPES, maxBounces: 30 };

export function bounce({ images }: Table): Scene {
  const world = new hitpoly.World();
  const gun = addBall(world, RADIUS, -20, 120);
  gun.collider.layer = BALLS;
  const ball = world.add({ type: 'circle', radius: RADIUS }, { layer: BALLS });
  world.add({ type: 'polyline', points: WALLS }, { static: true, data: { name: 'wall' } });
  const walls = pathOf([WALLS]);
  const target = { x: 60, y: -40 };
  let flight = { direction: { x: 0, y: -1 }, left: 0 };

  function fly(seconds: number, aim: Point): void {
    if (flight.left <= 0) {
      ball.teleport(gun.collider.x, gun.collider.y);
      flight = { direction: aim, left: RANGE };
    }
    const length = Math.min(flight.left, SPEED * seconds);
    const { x, y } = flight.direction;
    if (length > 0) flight.direction = ball.moveAndBounce(x * length, y * length, SHOT).direction;
    flight.left -= length;
  }

  return {
    world,
    pieces: [gun, ...addGallery(world, images)],
    handle: target,
    frame(context, { seconds, drawPieces }) {
      const angle = Math.atan2(target.y - gun.collider.y, target.x - gun.collider.x);
      const aim = { x: Math.cos(angle), y: Math.sin(angle) };
      const way = gun.collider.moveAndBounce(aim.x * RANGE, aim.y * RANGE, { ...SHOT, dryRun: true });
      fly(seconds, aim);

      context.strokeStyle = '#8e9be0';
      context.lineWidth = 2;
      context.stroke(walls);
      drawPieces(way.bounces.map(({ collider }) => collider), Colour.box);
      const corners = [gun.collider, ...way.bounces, way];
      corners.slice(1).forEach((corner, i) => dashes(context, corners[i], corner, Colour.box));
      for (const corner of corners.slice(1)) dot(context, corner, `${Colour.box}30`, RADIUS);
      for (const { point } of way.bounces) dot(context, point, '#ffffff', 3);
      dot(context, ball, Colour.shot, RADIUS);
      const [first] = way.bounces;
      const collider = first ? nameOf(first.collider) : t().none;
      return [lines({ collider, bounces: way.bounces.length, direction: pair(way.direction, 2) })];
    },
  };
}
