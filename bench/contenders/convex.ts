import { makeCCW, quickDecomp } from 'poly-decomp-es';
import type { Outline } from '../scenes';

/** The outline cut into convex pieces, for the libraries that know no other kind. */
export function convexPieces(outline: Outline): Outline[] {
  const ring: Outline = outline.map(([x, y]) => [x, y]);
  makeCCW(ring);
  return quickDecomp(ring);
}
