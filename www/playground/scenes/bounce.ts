// An aiming line, and a ball that follows it.
import type { Collider, Point } from 'hitpoly';
import { hitpoly } from '../../game/library';
import type { Ring } from '../../game/sprites';
import { Colour } from '../../game/view/palette';
import { dashes, dot, pair } from '../marks';
import { addBall, addGallery, nameOf, pathOf } from '../pieces';
import { lines, t } from '../text';
import type { Scene, Table } from './scene';

const HALF = 334;
const WALLS: Ring = [[-HALF, -HALF], [HALF, -HALF], [HALF, HALF], [-HALF, HALF], [-HALF, -HALF]];
const [SHAPES, BALLS] = [1, 2];
const RADIUS = 12;
const RANGE = 1500;
const SPEED = 750;
const SHOT = { mask: SHAPES, maxBounces: 30 };

export function bounce({ images }: Table): Scene {
  const world = new hitpoly.World();
  /** The last place at which the gun was free. */
  let gunPlace = { x: -20, y: 120 };
  const gun = addBall(world, RADIUS, gunPlace.x, gunPlace.y);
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

  /**
   * The gun goes straight to a free place within the walls, and otherwise slides as far towards it as it can.
   */
  function moveGun(x: number, y: number): void {
    const { collider } = gun;
    collider.moveTo(x, y);
    if (Math.max(Math.abs(x), Math.abs(y)) > HALF || collider.hits({ mask: SHAPES }).length > 0) {
      collider.moveTo(gunPlace.x, gunPlace.y);
      collider.moveAndSlide(x - gunPlace.x, y - gunPlace.y, { mask: SHAPES });
    }
    gunPlace = { x: collider.x, y: collider.y };
  }

  /** A shape that would cover the gun gives way to it. */
  function moveShape(shape: Collider, x: number, y: number): void {
    shape.moveTo(x, y);
    const contact = shape.contact(gun.collider);
    if (contact) shape.moveTo(x + contact.normal.x * contact.depth, y + contact.normal.y * contact.depth);
  }

  return {
    world,
    pieces: [gun, ...addGallery(world, images)],
    handle: target,
    move: (collider, x, y) => (collider === gun.collider ? moveGun(x, y) : moveShape(collider, x, y)),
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
