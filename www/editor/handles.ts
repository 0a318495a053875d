// What can be taken hold of in a shape, and what moving it or typing its numbers does.

import type { Point } from 'hitpoly';
import { movePoint, partsOf, replacePart } from './outline';
import type { Json, JsonObject, Part, Ring } from './outline';
import { cornersOf, distanceFromSpine, midpoint, primitiveOf, segmentsOf } from './primitives';
import type { Rect, Rounded } from './primitives';

export const FIELDS = ['x', 'y', 'width', 'height', 'radius'] as const;
export type Field = (typeof FIELDS)[number];

export interface Handle {
  part: Part;
  point: Point;
  /** A `centre` moves its whole part, and a `rim` sets the radius. */
  role: 'vertex' | 'centre' | 'corner' | 'end' | 'rim';
  /** Its place in its ring, among a rect's corners or along a capsule. */
  index: number;
  /** Of a vertex. */
  ring?: Ring;
}

const LIMIT = 1e9;

/** Drops the noise that sums leave, as in 0.1 + 0.2, and keeps to the library's range. */
export const tidy = (value: number) => Number(Math.min(Math.max(value, -LIMIT), LIMIT).toFixed(9)) + 0;

/** Shapes are never changed in place, and this is asked at every move of the pointer. */
const known = new WeakMap<object, Handle[]>();

export function handlesOf(shape: Json): Handle[] {
  if (shape === null || typeof shape !== 'object') return [];
  const handles = known.get(shape) ?? partsOf(shape).flatMap(handlesOfPart);
  known.set(shape, handles);
  return handles;
}

function handlesOfPart(part: Part): Handle[] {
  const handles = (role: Handle['role'], points: Point[], ring?: Ring): Handle[] =>
    points.map((point, index) => ({ part, point, role, index, ring }));
  const primitive = primitiveOf(part.shape);
  if (!primitive) return part.rings.flatMap((ring) => handles('vertex', ring.points, ring));
  if (primitive.type === 'rect') {
    const corners = cornersOf(primitive);
    return [...handles('centre', [midpoint(corners[0], corners[2])]), ...handles('corner', corners)];
  }
  const [{ a, b, toRim }] = segmentsOf(primitive);
  const centre = midpoint(a, b);
  return [
    ...handles('centre', [centre]),
    ...handles('end', primitive.type === 'capsule' ? primitive.spine : []),
    ...handles('rim', [{ x: centre.x + toRim.x, y: centre.y + toRim.y }]),
  ];
}

function withNumbers(shape: Json, { path }: Part, numbers: Partial<Record<Field, number>>): Json {
  const tidied = Object.entries(numbers).map(([field, value]) => [field, tidy(value)]);
  return replacePart(shape, path, (old) => ({ ...(old as JsonObject), ...Object.fromEntries(tidied) }));
}

/** A move that would leave its part no area is not made. `round` makes a radius worth saving. */
export function moveHandle(shape: Json, handle: Handle, to: Point, round = tidy): Json {
  const { part, point, role, index, ring } = handle;
  if (ring) return movePoint(shape, ring.path, index, to);
  const primitive = primitiveOf(part.shape)!;
  const spinePath = [...part.path, 'points'];
  if (role === 'end') return movePoint(shape, spinePath, index, to);
  if (role === 'rim') {
    const radius = round(distanceFromSpine(primitive as Rounded, to));
    return radius > 0 ? withNumbers(shape, part, { radius }) : shape;
  }
  if (role === 'corner') {
    const opposite = cornersOf(primitive as Rect)[(index + 2) % 4];
    const [left, right] = index === 0 || index === 3 ? [to.x, opposite.x] : [opposite.x, to.x];
    const [top, bottom] = index < 2 ? [to.y, opposite.y] : [opposite.y, to.y];
    if (right <= left || bottom <= top) return shape;
    return withNumbers(shape, part, { x: left, y: top, width: right - left, height: bottom - top });
  }
  const shifted = ({ x, y }: Point) => ({ x: tidy(x + to.x - point.x), y: tidy(y + to.y - point.y) });
  if (primitive.type === 'rect') return withNumbers(shape, part, shifted(primitive));
  if (primitive.type === 'circle') return withNumbers(shape, part, to);
  return primitive.spine.reduce((moved, end, i) => movePoint(moved, spinePath, i, shifted(end)), shape);
}

/** The handle whose place `x` and `y` give: a rim has none of its own. */
function placedHandle(handle: Handle): Handle {
  return handle.role === 'rim' ? handlesOfPart(handle.part)[0] : handle;
}

/** The numbers to show for a selected handle. A rect's are those of its JSON. */
export function numbersOf(handle: Handle): Partial<Record<Field, number>> {
  const primitive = primitiveOf(handle.part.shape);
  if (primitive?.type === 'rect') return primitive;
  const { x, y } = placedHandle(handle).point;
  return { x: tidy(x), y: tidy(y), radius: primitive?.radius };
}

export function setNumber(shape: Json, handle: Handle, field: Field, value: number): Json {
  const isPlace = field === 'x' || field === 'y';
  if (!isPlace || primitiveOf(handle.part.shape)?.type === 'rect') {
    return withNumbers(shape, handle.part, { [field]: value });
  }
  const placed = placedHandle(handle);
  return moveHandle(shape, placed, { ...placed.point, [field]: tidy(value) });
}
