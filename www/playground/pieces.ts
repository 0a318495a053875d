// The shapes that can be dragged about: a collider each, with a way to draw it.
import type { Collider, Point, Shape, World } from 'hitpoly';
import { solids, type Images, type Ring, type SolidName } from '../game/sprites';
import { t } from './text';

export interface Piece {
  name: string;
  collider: Collider;
  /** The outline, in the shape's own coordinates. */
  path: Path2D;
  /** A sprite's picture, or else the colour to fill the path with. A polyline has neither. */
  picture?: CanvasImageSource;
  fill?: string;
  /** Whether only the part of the picture inside the path is drawn, as for a slice of a sprite. */
  isClipped?: boolean;
  /** How far from the pivot its knob stands. */
  reach: number;
}

type Look = Omit<Piece, 'collider'>;

const FILL = '#333d7d';

export function pathOf(rings: Ring[], closed = true): Path2D {
  const lines = rings.map((ring) => `M${ring.join(' ')}${closed ? 'Z' : ''}`);
  return new Path2D(lines.join(''));
}

/** The polygons that `slice` and `islands` give. Fill it by the even-odd rule. */
export function pathOfPolygons(polygons: { points: Point[]; holes: Point[][] }[]): Path2D {
  const rings = polygons.flatMap(({ points, holes }) => [points, ...holes]);
  return pathOf(rings.map((ring) => ring.map(({ x, y }) => [x, y])));
}

export function place(world: World, shape: Shape, x: number, y: number, look: Look): Piece {
  const collider = world.add(shape, { x, y });
  return (collider.data = { ...look, collider });
}

export function addSprite(
  world: World,
  images: Images,
  name: SolidName,
  x: number,
  y: number,
  scale = 0.5,
): Piece {
  const { outline, rings, width, height } = solids[name];
  const look = { name: name.replace(/\d/, ''), path: pathOf(rings), picture: images[name] };
  const piece = place(world, outline, x, y, { ...look, reach: (height / 2) * scale + 26 });
  Object.assign(piece.collider, { pivotX: width / 2, pivotY: height / 2, scaleX: scale, scaleY: scale });
  return piece;
}

export function addBall(world: World, radius: number, x: number, y: number): Piece {
  const path = new Path2D();
  path.arc(0, 0, radius, 0, Math.PI * 2);
  return place(world, { type: 'circle', radius }, x, y, { name: 'circle', path, fill: FILL, reach: 70 });
}

/** One of every kind of shape, round an empty middle. */
export function addGallery(world: World, images: Images): Piece[] {
  const cup: Ring = [[-70, -55], [-42, -55], [-42, 28], [42, 28], [42, -55], [70, -55], [70, 55], [-70, 55]];
  const zigzag: Ring = [[-80, 16], [-40, -16], [0, 16], [40, -16], [80, 16]];
  const pill = new Path2D('M-45-20H45A20 20 0 0 1 45 20H-45A20 20 0 0 1-45-20Z');
  return [
    addSprite(world, images, 'crescent', -210, -180, 0.46),
    addSprite(world, images, 'crystal', 215, -205),
    addSprite(world, images, 'ring', 235, 30),
    place(world, cup, 170, 235, { name: 'polygon', path: pathOf([cup]), fill: FILL, reach: 84 }),
    addBall(world, 42, -255, 50),
    place(world, { type: 'capsule', points: [[-45, 0], [45, 0]], radius: 20 }, -190, 235,
      { name: 'capsule', path: pill, fill: FILL, reach: 52 }),
    place(world, { type: 'polyline', points: zigzag }, 10, -265,
      { name: 'polyline', path: pathOf([zigzag], false), reach: 48 }),
  ];
}

export function nameOf(collider: Collider): string {
  const { name } = collider.data as Pick<Piece, 'name'>;
  return t().pieces[name] ?? name;
}

/** Draws a piece where its collider is. With `ghost`, draws it faintly, moved by that much. */
export function drawPiece(
  context: CanvasRenderingContext2D,
  { collider, path, picture, fill, isClipped }: Piece,
  colour: string,
  ghost?: { x: number; y: number },
): void {
  context.save();
  context.translate(collider.x + (ghost?.x ?? 0), collider.y + (ghost?.y ?? 0));
  context.rotate(collider.rotation);
  context.scale(collider.scaleX, collider.scaleY);
  context.translate(-collider.pivotX, -collider.pivotY);
  context.globalAlpha = ghost ? 0.25 : 1;
  if (picture) {
    context.save();
    if (isClipped) context.clip(path, 'evenodd');
    context.drawImage(picture, 0, 0);
    context.restore();
  }
  if (fill) {
    context.fillStyle = fill;
    context.fill(path);
  }
  context.globalAlpha = 1;
  context.strokeStyle = colour;
  context.lineWidth = (ghost ? 1.2 : 2) / collider.scaleY;
  context.lineJoin = 'round';
  context.stroke(path);
  context.restore();
}
