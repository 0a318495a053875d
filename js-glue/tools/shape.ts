import type { Outline } from 'hitpoly:bindings';
import type { OutlinePolygon, OutlineShape } from './types';

/** An outline in the form that `World` reads. */
export function toShape({ parts, size }: Outline): OutlineShape {
  const sized = size ? { size } : {};
  const rings = parts.map(({ points, holes }) => (holes.length > 0 ? { points, holes } : { points }));
  if (rings.length === 1) return { type: 'polygon', ...sized, ...rings[0] };
  return {
    type: 'compound',
    ...sized,
    parts: rings.map((ring): OutlinePolygon => ({ type: 'polygon', ...ring })),
  };
}
