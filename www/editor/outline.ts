// Reading and changing the rings of a shape's JSON. The JSON stays the only copy: an edit rewrites the one
// value that it touches, so whatever the editor does not understand is saved as it was read.

import type { Point } from 'hitpoly';

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

/** The keys that lead from a shape to something in it. */
export type Path = readonly (string | number)[];

export interface Ring {
  path: Path;
  kind: 'outline' | 'hole' | 'line';
  points: Point[];
}

/** A shape that is not a compound. Its outline comes before its holes; a circle, say, has no rings. */
export interface Part {
  path: Path;
  shape: Json;
  rings: Ring[];
}

const GEOMETRY_KEYS = new Map<Json, string[]>([
  ['polygon', ['type', 'points', 'holes', 'fill']],
  ['compound', ['type', 'parts']],
  ['polyline', ['type', 'points']],
  ['circle', ['type', 'x', 'y', 'radius']],
  ['rect', ['type', 'x', 'y', 'width', 'height']],
  ['capsule', ['type', 'points', 'radius']],
  ['ellipse', ['type', 'x', 'y', 'radiusX', 'radiusY']],
  ['sector', ['type', 'x', 'y', 'radius', 'spread', 'direction']],
]);

/** Deeper than the library accepts, and shallow enough for the stack. */
const DEEPEST_PATH = 64;

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const toPair = ({ x, y }: Point): Json => [x, y];

export const polygonOf = (points: Point[]): JsonObject => ({ type: 'polygon', points: points.map(toPair) });

/** The elements of a list of points, one for each point. */
function elementsOf(list: Json | undefined): Json[] {
  if (!Array.isArray(list)) return [];
  if (typeof list[0] !== 'number') return list;
  return Array.from({ length: Math.ceil(list.length / 2) }, (_, i) => list.slice(2 * i, 2 * i + 2));
}

/** None at all, if any one is not a point. */
export function pointsOf(list: Json | undefined): Point[] {
  const points: Point[] = [];
  for (const element of elementsOf(list)) {
    const [x, y] = isObject(element) ? [element.x, element.y] : Array.isArray(element) ? element : [];
    if (typeof x !== 'number' || typeof y !== 'number') return [];
    points.push({ x, y });
  }
  return points;
}

export function partsOf(shape: Json, path: Path = []): Part[] {
  if (shape === null) return [];
  const ring = (kind: Ring['kind'], list: Json, ...keys: Path): Ring => ({
    kind,
    path: [...path, ...keys],
    points: pointsOf(list),
  });
  let rings: Ring[] = [];
  if (Array.isArray(shape)) {
    rings = [ring('outline', shape)];
  } else if (isObject(shape)) {
    if (shape.type === 'compound' && Array.isArray(shape.parts) && path.length < DEEPEST_PATH) {
      return shape.parts.flatMap((part, i) => partsOf(part, [...path, 'parts', i]));
    }
    if (shape.type === 'polyline') rings = [ring('line', shape.points, 'points')];
    if (shape.type === 'polygon') {
      const holes = Array.isArray(shape.holes) ? shape.holes : [];
      rings = [ring('outline', shape.points, 'points'), ...holes.map((h, i) => ring('hole', h, 'holes', i))];
    }
  }
  return [{ path, shape, rings }];
}

export function isPolygon(part: Part): boolean {
  return part.rings[0]?.kind === 'outline';
}

/** The picture size that a shape records. */
export function sizeOf(shape: Json): Point | undefined {
  return isObject(shape) ? pointsOf([shape.size ?? null])[0] : undefined;
}

export function replacePart(value: Json, path: Path, change: (old: Json) => Json): Json {
  if (path.length === 0) return change(value);
  const [key, ...rest] = path;
  if (Array.isArray(value)) return value.map((old, i) => (i === key ? replacePart(old, rest, change) : old));
  const object = value as JsonObject;
  return { ...object, [key]: replacePart(object[key], rest, change) };
}

function updatePoints(shape: Json, path: Path, change: (elements: Json[]) => Json[]): Json {
  return replacePart(shape, path, (list) => change(elementsOf(list)));
}

export function movePoint(shape: Json, path: Path, index: number, { x, y }: Point): Json {
  const moved = (old: Json) => (isObject(old) ? { ...old, x, y } : [x, y, ...(old as Json[]).slice(2)]);
  return updatePoints(shape, path, (elements) => elements.map((old, i) => (i === index ? moved(old) : old)));
}

export function insertPoint(shape: Json, path: Path, index: number, { x, y }: Point): Json {
  return updatePoints(shape, path, (elements) => [
    ...elements.slice(0, index),
    isObject(elements[0]) ? { x, y } : [x, y],
    ...elements.slice(index),
  ]);
}

/** Whether a ring has a point to spare. */
export function canLosePoint(ring: Ring): boolean {
  return ring.points.length > (ring.kind === 'line' ? 2 : 3);
}

export function removePoint(shape: Json, path: Path, index: number): Json {
  return updatePoints(shape, path, (elements) => elements.filter((_, i) => i !== index));
}

/** An outline takes its holes with it. Returns null when nothing is left. */
export function removeRing(shape: Json, ring: Ring): Json {
  const isPoints = ring.path[ring.path.length - 1] === 'points';
  return removeAt(shape, isPoints ? ring.path.slice(0, -1) : ring.path);
}

export function removeAt(shape: Json, path: Path): Json {
  if (path.length === 0) return null;
  let isEmpty = false;
  const rest = replacePart(shape, path.slice(0, -1), (list) => {
    const kept = (list as Json[]).filter((_, i) => i !== path[path.length - 1]);
    isEmpty = kept.length === 0;
    return kept;
  });
  return isEmpty && path[path.length - 2] === 'parts' ? removeAt(shape, path.slice(0, -2)) : rest;
}

export function addHole(old: Json, points: Point[]): Json {
  const polygon: JsonObject = isObject(old) ? old : { type: 'polygon', points: old };
  const holes = Array.isArray(polygon.holes) ? polygon.holes : [];
  return { ...polygon, holes: [...holes, points.map(toPair)] };
}

export function addPart(shape: Json, part: JsonObject): Json {
  if (shape === null) return part;
  if (isObject(shape) && shape.type === 'compound' && Array.isArray(shape.parts)) {
    return { ...shape, parts: [...shape.parts, part] };
  }
  return { type: 'compound', parts: [geometryOf(shape), part], ...annotationsOf(shape) };
}

/** `part` in the place of all of a shape's geometry. */
export function keepOnly(shape: Json, part: Json): Json {
  const geometry = part as JsonObject;
  return { type: geometry.type, ...annotationsOf(shape), ...geometry };
}

/** What a shape of a known kind says besides its geometry: `size`, and any keys of the game's own. */
export function annotationsOf(shape: Json): JsonObject {
  const keys = isObject(shape) && GEOMETRY_KEYS.get(shape.type);
  return keys ? Object.fromEntries(Object.entries(shape).filter(([key]) => !keys.includes(key))) : {};
}

function geometryOf(shape: Json): Json {
  const keys = isObject(shape) && GEOMETRY_KEYS.get(shape.type);
  return keys ? Object.fromEntries(Object.entries(shape).filter(([key]) => keys.includes(key))) : shape;
}

/** Puts a new trace in the place of a shape's polygons, and keeps the rest. */
export function replacePolygons(shape: Json, traced: JsonObject): Json {
  const others = partsOf(shape).filter((part) => !isPolygon(part));
  const annotations = { ...annotationsOf(shape), ...annotationsOf(traced) };
  if (others.length === 0) return { ...traced, ...annotations };
  // What a lone part said of the whole shape now stands on the compound.
  const parts = [...partsOf(traced), ...others].map((part) =>
    part.path.length > 0 ? part.shape : geometryOf(part.shape),
  );
  return { type: 'compound', parts, ...annotations };
}
