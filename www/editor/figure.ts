// What a shape looks like: its paths and its extent, for the stage and the thumbnails.

import type { Point } from 'hitpoly';
import type { Box } from './camera';
import { partsOf, sizeOf } from './outline';
import type { Json, Part } from './outline';
import { pictureOf } from './pictures';
import { cornersOf, primitiveOf, segmentsOf } from './primitives';
import type { Rounded } from './primitives';
import type { Entry } from './project';

const BLANK_SHEET = { x: 128, y: 128 };

export interface Figure {
  /** SVG path data, in the picture's pixels. */
  path: string;
  fillRule: CanvasFillRule;
  /** Points whose box is the part's. */
  span: Point[];
}

export function linePath(points: Point[], isClosed: boolean): string {
  if (points.length === 0) return '';
  return `M${points.map(({ x, y }) => `${x} ${y}`).join('L')}${isClosed ? 'Z' : ''}`;
}

function roundedFigure(rounded: Rounded): Figure {
  const { spine, radius } = rounded;
  const pieces = segmentsOf(rounded).map(({ a, b, toRim }) => {
    const rim = ({ x, y }: Point, side: number) => `${x + side * toRim.x} ${y + side * toRim.y}`;
    // Quarters, since a half circle between two rounded ends has an unsteady centre.
    const quarter = `A${Math.abs(radius)} ${Math.abs(radius)} 0 0 1 `;
    const cap = (end: Point, side: number) =>
      `${quarter}${end.x - side * toRim.y} ${end.y + side * toRim.x}${quarter}${rim(end, -side)}`;
    return `M${rim(a, 1)}L${rim(b, 1)}${cap(b, 1)}L${rim(a, -1)}${cap(a, -1)}Z`;
  });
  const span = spine.flatMap(({ x, y }) => [-radius, radius].map((d) => ({ x: x + d, y: y + d })));
  return { path: pieces.join(''), fillRule: 'nonzero', span };
}

/** A part of an unknown kind has an empty figure. */
export function figureOf({ shape, rings }: Part): Figure {
  const primitive = primitiveOf(shape);
  if (primitive && primitive.type !== 'rect') return roundedFigure(primitive);
  const lines = primitive ? [{ kind: 'outline', points: cornersOf(primitive) }] : rings;
  return {
    path: lines.map(({ kind, points }) => linePath(points, kind !== 'line')).join(''),
    fillRule: 'evenodd',
    span: lines.flatMap(({ points }) => points),
  };
}

export function boxAround(points: Point[]): Box {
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

/** The box of the entry's shape, or with no shape, of its picture. */
export function spriteBoxOf(entry: Entry): Box | undefined {
  const span = spanOf(entry.shape);
  const sheet = sheetOf(entry);
  const box = boxAround(span.length === 0 && sheet ? [{ x: 0, y: 0 }, sheet] : span);
  return box.left < box.right && box.top < box.bottom ? box : undefined;
}

/** All that there is to see of an entry. */
export function extentOf(entry: Entry): Box {
  const span = spanOf(entry.shape);
  const sheet = sheetOf(entry) ?? (span.length === 0 ? BLANK_SHEET : undefined);
  return boxAround([...span, ...entry.draft, ...(sheet ? [{ x: 0, y: 0 }, sheet] : [])]);
}
