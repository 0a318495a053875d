// What a shape looks like: its paths and its extent, for the stage and the thumbnails.

import type { Point } from 'hitpoly';
import type { Box } from './camera';
import { isObject, partsOf, pointsOf, sizeOf } from './outline';
import type { Json, Part } from './outline';
import { pictureOf } from './pictures';
import type { Entry } from './project';

const BLANK_SHEET = { x: 128, y: 128 };

export function addLine(path: CanvasPath, points: Point[], isClosed: boolean): void {
  points.forEach(({ x, y }, i) => (i === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));
  if (isClosed) path.closePath();
}

/** A part's path in the picture's pixels, and points that span it. An unknown kind has neither. */
export function figureOf({ shape, rings }: Part): { path: Path2D; span: Point[] } {
  const path = new Path2D();
  for (const ring of rings) addLine(path, ring.points, ring.kind !== 'line');
  if (rings.length > 0 || !isObject(shape)) return { path, span: rings.flatMap((ring) => ring.points) };

  const [x, y, width, height, signedRadius] = ['x', 'y', 'width', 'height', 'radius'].map((key) =>
    typeof shape[key] === 'number' ? shape[key] : 0,
  );
  if (shape.type === 'rect') {
    path.rect(x, y, width, height);
    return { path, span: [{ x, y }, { x: x + width, y: y + height }] };
  }
  const ends = shape.type === 'circle' ? [{ x, y }, { x, y }] : pointsOf(shape.points);
  if ((shape.type !== 'circle' && shape.type !== 'capsule') || ends.length !== 2) return { path, span: [] };
  const [a, b] = ends;
  const radius = Math.abs(signedRadius);
  const side = Math.atan2(b.y - a.y, b.x - a.x) + Math.PI / 2;
  path.arc(a.x, a.y, radius, side, side + Math.PI);
  path.arc(b.x, b.y, radius, side + Math.PI, side);
  path.closePath();
  const span = ends.flatMap((end) => [-radius, radius].map((d) => ({ x: end.x + d, y: end.y + d })));
  return { path, span };
}

function boxAround(points: Point[]): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    box.left = Math.min(box.left, x);
    box.top = Math.min(box.top, y);
    box.right = Math.max(box.right, x);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

const spanOf = (shape: Json) => partsOf(shape).flatMap((part) => figureOf(part).span);

/** The size of the entry's picture, or of the one that its shape was made for. */
export function sheetOf(entry: Entry): Point | undefined {
  const bitmap = pictureOf(entry)?.bitmap;
  return bitmap ? { x: bitmap.width, y: bitmap.height } : sizeOf(entry.shape);
}

/** All that there is to see of an entry. */
export function extentOf(entry: Entry): Box {
  const span = spanOf(entry.shape);
  const sheet = sheetOf(entry) ?? (span.length === 0 ? BLANK_SHEET : undefined);
  return boxAround([...span, ...entry.draft, ...(sheet ? [{ x: 0, y: 0 }, sheet] : [])]);
}
