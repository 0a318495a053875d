// Circles, rects and capsules: the shapes that are a few numbers, and have no rings.

import type { Point } from 'hitpoly';
import type { Box } from './camera';
import { isObject, pointsOf, toPair } from './outline';
import type { Json, JsonObject } from './outline';

export type PrimitiveKind = 'circle' | 'rect' | 'capsule';

export interface Rect extends Point {
  type: 'rect';
  width: number;
  height: number;
}

/** All that lies within `radius` of the spine, which for a circle is one point. */
export interface Rounded {
  type: 'circle' | 'capsule';
  spine: Point[];
  radius: number;
}

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export const midpoint = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

export function nearestOnEdge(a: Point, b: Point, place: Point): Point {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = ((place.x - a.x) * dx + (place.y - a.y) * dy) / (dx * dx + dy * dy || 1);
  const clamped = Math.min(Math.max(along, 0), 1);
  return { x: a.x + clamped * dx, y: a.y + clamped * dy };
}

export function primitiveOf(shape: Json): Rect | Rounded | undefined {
  if (!isObject(shape)) return undefined;
  const [x, y, width, height, radius] = ['x', 'y', 'width', 'height', 'radius'].map((key) =>
    typeof shape[key] === 'number' ? shape[key] : 0,
  );
  if (shape.type === 'rect') return { type: 'rect', x, y, width, height };
  if (shape.type === 'circle') return { type: 'circle', spine: [{ x, y }], radius };
  const spine = shape.type === 'capsule' ? pointsOf(shape.points) : [];
  return spine.length >= 2 ? { type: 'capsule', spine, radius } : undefined;
}

/** Clockwise from the top left. */
export function cornersOf({ x, y, width, height }: Omit<Rect, 'type'>): Point[] {
  return [{ x, y }, { x: x + width, y }, { x: x + width, y: y + height }, { x, y: y + height }];
}

/** The spine's segments, each with the offset from it to the rim. */
export function segmentsOf({ spine, radius }: Rounded): { a: Point; b: Point; toRim: Point }[] {
  return (spine.length > 1 ? spine.slice(1) : spine).map((b, i) => {
    const a = spine[i];
    const length = distance(a, b);
    const normal = length > 0 ? { x: (b.y - a.y) / length, y: (a.x - b.x) / length } : { x: 1, y: 0 };
    return { a, b, toRim: { x: normal.x * radius, y: normal.y * radius } };
  });
}

export function distanceFromSpine(rounded: Rounded, place: Point): number {
  return Math.min(...segmentsOf(rounded).map(({ a, b }) => distance(nearestOnEdge(a, b, place), place)));
}

/** What a drag draws: a circle from its centre, a rect between corners, a capsule from end to end. */
export function dragged(
  type: PrimitiveKind,
  from: Point,
  to: Point,
  round: (length: number) => number,
): JsonObject | undefined {
  const length = distance(from, to);
  if (length === 0) return undefined;
  if (type === 'circle') return { type, ...from, radius: round(length) };
  if (type === 'capsule') return { type, points: [from, to].map(toPair), radius: round(length / 4) || 0.5 };
  const [width, height] = [to.x - from.x, to.y - from.y].map((side) => round(Math.abs(side)));
  if (width === 0 || height === 0) return undefined;
  return { type, x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), width, height };
}

/** The one that fills a box best. */
export function fitted(type: PrimitiveKind, { left, top, right, bottom }: Box): JsonObject {
  const round = (value: number) => Math.round(value * 100) / 100;
  const [width, height] = [right - left, bottom - top].map(round);
  if (type === 'rect') return { type, x: round(left), y: round(top), width, height };
  if (type === 'circle') {
    const [x, y, radius] = [(left + right) / 2, (top + bottom) / 2, (width + height) / 4].map(round);
    return { type, x, y, radius };
  }
  const radius = Math.min(width, height) / 2;
  const ends = [[left + radius, top + radius], [right - radius, bottom - radius]];
  return { type, points: ends.map((end) => end.map(round)), radius };
}
