// Cuts a hole through every part of a shape that it meets.

import type { Point } from 'hitpoly';
import { holdsPoints, isValid, overlaps, piecesLeft } from './judge';
import { Refusal } from './notices';
import {
  addHole,
  annotationsOf,
  isObject,
  isPolygon,
  partsOf,
  polygonOf,
  removeAt,
  replacePart,
} from './outline';
import type { Json, Part } from './outline';
import { primitiveOf } from './primitives';
import { t } from './text';

/** Throws a `Refusal` unless the ring is a hole that can be cut. */
export function checkHole(shape: Json, ring: Point[]): void {
  if (!isValid(polygonOf(ring))) throw new Refusal(() => t().holeCrosses);
  const parts = partsOf(shape);
  if (parts.some((part) => isPolygon(part) && !isValid(part.shape))) throw new Refusal(() => t().mendFirst);
  // The holes that there are do not count, so that one can be widened.
  const outlines = parts.map((part) => (isPolygon(part) ? polygonOf(part.rings[0].points) : part.shape));
  if (!holdsPoints(outlines.filter(isValid), ring)) throw new Refusal(() => t().holeOutside);
  if (partsMeeting(shape, polygonOf(ring)).length === 0) throw new Refusal(() => t().holeInHole);
}

export function partsMeeting(shape: Json, other: Json): Part[] {
  return partsOf(shape).filter((part) => isValid(part.shape) && overlaps(part.shape, other));
}

const isCurved = ({ shape }: Part) =>
  isObject(shape) && (shape.type === 'sector' || shape.type === 'ellipse');

export const hasArea = (part: Part) =>
  isPolygon(part) || isCurved(part) || primitiveOf(part.shape) !== undefined;

export function cutHole(shape: Json, ring: Point[]): Json {
  // From the last, as a part that is cut away renumbers those after it.
  return partsMeeting(shape, polygonOf(ring))
    .filter(hasArea)
    .reduceRight((rest, part) => {
      const cut = cutPart(part, ring);
      return cut === null ? removeAt(rest, part.path) : replacePart(rest, part.path, () => cut);
    }, shape);
}

function cutPart(part: Part, ring: Point[]): Json {
  // Where the ring fits as it is, every point of the polygon stays as it was written.
  const holed = isPolygon(part) ? addHole(part.shape, ring) : null;
  if (holed !== null && isValid(holed)) return holed;
  const pieces = piecesLeft(part.shape, polygonOf(ring)).map(compact);
  if (pieces.length === 0) return null;
  const whole = pieces.length === 1 ? pieces[0] : { type: 'compound', parts: pieces };
  return Object.assign({}, whole, annotationsOf(part.shape));
}

/** With its points as pairs, rounded to thousandths of a pixel unless that makes two edges cross. */
function compact(piece: Json): Json {
  const [outline, ...holes] = partsOf(piece)[0].rings.map(({ points }) => points);
  const polygonWith = (round: (value: number) => number) => {
    const rounded = (ring: Point[]) => ring.map(({ x, y }) => ({ x: round(x), y: round(y) }));
    return holes.map(rounded).reduce<Json>(addHole, polygonOf(rounded(outline)));
  };
  const short = polygonWith((value) => Math.round(value * 1000) / 1000);
  return isValid(short) ? short : polygonWith((value) => value);
}
