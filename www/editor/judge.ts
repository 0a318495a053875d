// Every question about a shape goes to the library itself, so the editor's answers are a game's answers.

import { HitpolyError, segmentIntersection, World } from 'hitpoly';
import type { Point, Shape } from 'hitpoly';
import { note, noteOf } from '../../tools/js/messages';
import type { Note } from '../../tools/js/messages';
import { isPolygon, partsOf } from './outline';
import type { Json, Part } from './outline';

export interface Crossing extends Point {
  edges: [Point, Point][];
}

export interface Verdict {
  /** Why a game would be refused this shape. */
  fault?: Note;
  /** The first in each part. */
  crossings: Crossing[];
}

export interface Probe extends Point {
  kind: 'circle' | 'square' | 'point';
  size: number;
}

export interface ProbeResult {
  isHit: boolean;
  /** Where the two outlines cross. */
  points: Point[];
}

const VALID: Verdict = { crossings: [] };

/** Shapes are never changed in place, so a verdict holds for as long as its shape lives. */
const verdicts = new WeakMap<object, Verdict>();
const lineCrossings = new WeakMap<Point[], Crossing[]>();

function withWorld<T>(job: (world: World) => T): T {
  const world = new World();
  try {
    return job(world);
  } finally {
    world.free();
  }
}

function refusal(shape: Json): HitpolyError | undefined {
  try {
    withWorld((world) => world.add(shape as Shape));
    return undefined;
  } catch (error) {
    if (error instanceof HitpolyError) return error;
    throw error;
  }
}

/** An error with no key is about the JSON, in a programmer's words. */
function faultOf(error: HitpolyError): Note {
  const cause = noteOf(error);
  if (cause.values.detail === undefined) return cause;
  return note(error.code === 'LIMIT' ? 'shapeTooLarge' : 'malformedShape');
}

export function verdictOn(shape: Json): Verdict {
  if (shape === null) return VALID;
  let verdict = typeof shape === 'object' ? verdicts.get(shape) : undefined;
  if (!verdict) {
    const error = refusal(shape);
    verdict = error ? { fault: faultOf(error), crossings: partsOf(shape).flatMap(crossingIn) } : VALID;
    if (typeof shape === 'object') verdicts.set(shape, verdict);
  }
  return verdict;
}

function crossingIn(part: Part): Crossing[] {
  const crossing = isPolygon(part) ? refusal(part.shape)?.crossing : undefined;
  if (!crossing) return [];
  const edges = crossing.edges.map(({ ring, index }): [Point, Point] => {
    const { points } = part.rings[ring];
    return [points[index], points[(index + 1) % points.length]];
  });
  return [{ x: crossing.x, y: crossing.y, edges }];
}

/** Where the edge from the end of a line to `next` crosses that line. */
export function crossingsAhead(line: Point[], next: Point): Crossing[] {
  const edge: [Point, Point] = [line[line.length - 1], next];
  return line.slice(1, -1).flatMap((end, i) => {
    const point = segmentIntersection(line[i], end, ...edge);
    return point ? [{ ...point, edges: [[line[i], end], edge] }] : [];
  });
}

/** Where a pen's line crosses itself. Its two ends are not joined yet. */
export function crossingsInLine(line: Point[]): Crossing[] {
  const known = lineCrossings.get(line);
  const crossings = known ?? line.flatMap((next, i) => crossingsAhead(line.slice(0, i), next));
  lineCrossings.set(line, crossings);
  return crossings;
}

export const isValid = (shape: Json) => verdictOn(shape).fault === undefined;

/** Whether each point is in one of the shapes, or on its edge. The shapes must be valid. */
export function holdsPoints(shapes: Json[], points: Point[]): boolean {
  return withWorld((world) => {
    for (const shape of shapes) world.add(shape as Shape);
    return points.every(({ x, y }) => world.queryPoint(x, y, { touching: true }).length > 0);
  });
}

/** Both must be valid. */
export function overlaps(a: Json, b: Json): boolean {
  return withWorld((world) => world.add(a as Shape).overlaps(world.add(b as Shape)));
}

/** The polygons that remain of a shape when a hole is cut out of it. Both must be valid. */
export function piecesLeft(shape: Json, hole: Json): Json[] {
  return withWorld((world) => {
    const collider = world.add(shape as Shape);
    collider.subtract(hole as Shape);
    return collider.islands().map((island) => island.shape as unknown as Json);
  });
}

/** `shape` must be valid. */
export function tryProbe(shape: Json, { x, y, kind, size }: Probe): ProbeResult {
  return withWorld((world) => {
    const sprite = world.add(shape as Shape);
    if (kind === 'point') return { isHit: world.queryPoint(x, y).length > 0, points: [] };
    const probe =
      kind === 'circle'
        ? world.add({ type: 'circle', radius: size / 2 }, { x, y })
        : world.addRect(x - size / 2, y - size / 2, size, size);
    return { isHit: probe.overlaps(sprite), points: probe.contact(sprite)?.points ?? [] };
  });
}
