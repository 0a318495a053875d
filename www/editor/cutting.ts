// Cuts a hole through every part of a shape that it meets.

import type { Point } from 'hitpoly';
import { fromSvg } from '../../tools/js/browser';
import { boxAround, figureOf, linePath } from './figure';
import { holdsPoints, isValid, overlaps } from './judge';
import { Refusal } from './notices';
import { addHole, annotationsOf, isPolygon, partsOf, polygonOf, removeAt, replacePart } from './outline';
import type { Json, Part } from './outline';
import { cornersOf, primitiveOf } from './primitives';
import { t } from './text';

/** How far the edges of a circle or capsule that is cut may lie from its curve, in pixels. */
const TOLERANCE = 0.1;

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

export const hasArea = (part: Part) => isPolygon(part) || primitiveOf(part.shape) !== undefined;

export function cutHole(shape: Json, ring: Point[]): Json {
  // From the last, as a part that is cut away renumbers those after it.
  return partsMeeting(shape, polygonOf(ring)).filter(hasArea).reduceRight((rest, part) => {
    const cut = cutPart(part, ring);
    return cut === null ? removeAt(rest, part.path) : replacePart(rest, part.path, () => cut);
  }, shape);
}

function cutPart(part: Part, ring: Point[]): Json {
  // Where the ring fits as it is, every point of the polygon stays as it was written.
  const holed = isPolygon(part) ? addHole(part.shape, ring) : null;
  if (holed !== null && isValid(holed)) return holed;
  const pieces = subtract(part, ring);
  if (pieces.length === 0) return null;
  const whole = pieces.length === 1 ? pieces[0] : { type: 'compound', parts: pieces };
  return Object.assign({}, whole, annotationsOf(part.shape));
}

/** The tools combine areas exactly when they read an SVG, so the cut is put to them as a clip path. */
function subtract(part: Part, ring: Point[]): Json[] {
  const { path, fillRule, span } = figureOf(part);
  const { left, top, right, bottom } = boxAround([...span, ...ring]);
  const around = cornersOf({ x: left - 1, y: top - 1, width: right - left + 2, height: bottom - top + 2 });
  // They refuse a drawing with no area, so a square stands by, clear of the rest, in case nothing is left.
  const standby = cornersOf({ x: left - 4, y: top, width: 1, height: 1 });
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">
    <clipPath id="c">
      <path clip-rule="evenodd" d="${linePath(around, true)}${linePath(ring, true)}"/>
    </clipPath>
    <path clip-path="url(#c)" fill-rule="${fillRule}" d="${path}"/>
    <path d="${linePath(standby, true)}"/>
  </svg>`;
  const rest = fromSvg(svg, { tolerance: TOLERANCE, onWarning: () => {} });
  if (rest.type === 'polygon') return [];
  return rest.parts.filter(({ points }) => points[0][0] > left - 2) as unknown as Json[];
}
