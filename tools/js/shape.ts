import type { Outline, Rings } from 'hitpoly:bindings';
import type { BodyShape, OutlineCircle, OutlinePolygon } from './types';

export function toPolygon({ points, holes }: Rings): OutlinePolygon {
  return holes.length > 0 ? { type: 'polygon', points, holes } : { type: 'polygon', points };
}

/** An outline in the form that `World` reads. */
export function toShape({ parts, circles, size }: Outline): BodyShape {
  const all = [
    ...parts.map(toPolygon),
    ...circles.map(([x, y, radius]): OutlineCircle => ({ type: 'circle', x, y, radius })),
  ];
  const shape: BodyShape = all.length === 1 ? all[0] : { type: 'compound', parts: all };
  return size ? Object.assign({ type: shape.type, size }, shape) : shape;
}
