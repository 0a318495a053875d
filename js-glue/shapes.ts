// Reads a shape's JSON into flat numbers, from which wasm builds the shape for the next call to take.

import { PENDING_SHAPE } from './abi';
import { checkDirection, checkNumber, isList, isObject, MAX_POINTS, optionalNumber } from './checks';
import { HitpolyError, malformedShape } from './errors';
import { defineHidden, exemptFromVue } from './hidden';
import { readPoints, tooManyPoints } from './points';
import { requireFullWasm, send, unwrap, wasm } from './runtime';
import { checkShapeKeys, SHAPE_TYPES } from './shape-keys';
import { readTileMap, sendCells } from './tiles';
import type { SharedShape } from './types';

const MAX_NESTING = 16;

/** One call that builds a shape in wasm. A compound or a tile map follows the shapes that are in it. */
type BuildStep = {
  /** Where it was in the game's shape, for errors. */
  name: string;
} & (
  | { kind: 'polygon' | 'nonzero' | 'evenodd' | 'polyline' | 'compound'; numbers: number[] }
  | { kind: 'rect' | 'round' | 'ellipse' | 'sector'; numbers: number[] }
  | { kind: 'tiles'; numbers: number[]; cells: Uint32Array }
  | { kind: 'shared'; shared: SharedShapeState }
);

/**
 * A shape that wasm has not checked yet. Reading may run a game's getters, so it ends before the first call.
 */
interface ParsedShape {
  steps: BuildStep[];
  points: number;
}

/** A shape that is ready for `sendShape`. */
export type ShapeSource = ParsedShape | SharedShapeState;

/** A shape of `world.shape()`, which wasm keeps until it is released. */
export class SharedShapeState {
  readonly points: number;
  private readonly handle: number;
  private readonly worldShapes: Set<SharedShapeState>;
  /** The code of the error for using it, once it has been released. */
  private releasedAs: 'REMOVED' | 'FREED' | undefined = undefined;

  /** Adds itself to `worldShapes`, by which freeing the world releases it. */
  constructor(source: ShapeSource, worldShapes: Set<SharedShapeState>) {
    this.handle = unwrap(wasm.shape_keep(sendShape(source)), 'shape');
    this.points = source.points;
    this.worldShapes = worldShapes.add(this);
  }

  /** The shape's handle. If it has been released, this throws an error that calls the shape `name`. */
  handleFor(name: string): number {
    if (!this.releasedAs) return this.handle;
    const cause =
      this.releasedAs === 'FREED' ? 'belongs to a world that has been freed' : 'has been released';
    throw new HitpolyError(this.releasedAs, `${name} ${cause}: read it again with world.shape().`);
  }

  release(reason: 'REMOVED' | 'FREED'): void {
    if (!this.worldShapes.delete(this)) return;
    this.releasedAs = reason;
    unwrap(wasm.shape_release(this.handle), 'release');
  }
}

exemptFromVue(SharedShapeState, 'SharedShapeState');

/** What the game holds of a shared shape. */
export class SharedShapeHandle implements SharedShape {
  declare readonly source: SharedShapeState;

  constructor(source: ShapeSource, worldShapes: Set<SharedShapeState>) {
    defineHidden(this, 'source', new SharedShapeState(source, worldShapes));
  }

  release(): void {
    this.source.release('REMOVED');
  }

  /** So that a game can save or log an object that holds one. The outline itself is in wasm. */
  toJSON(): object {
    return { type: 'shared', points: this.source.points };
  }
}

export function readShape(shape: unknown, name: string): ShapeSource {
  if (shape instanceof SharedShapeHandle) return shape.source;
  const source: ParsedShape = { steps: [], points: 0 };
  readInto(source, shape, name, 0);
  return source;
}

export function rectSource(width: number, height: number): ShapeSource {
  return {
    steps: [{ kind: 'rect', numbers: [0, 0, width, height], name: `rect ${width} × ${height}` }],
    points: 4,
  };
}

/** Has wasm build the shape, and gives the handle that the next call takes. */
export function sendShape(source: ShapeSource): number {
  if (source instanceof SharedShapeState) return source.handleFor('shape');
  unwrap(wasm.discard_pending(), 'shape');
  for (const step of source.steps) {
    unwrap(sendStep(step), step.name);
    if (step.kind === 'tiles') sendCells(step.cells, step.name);
  }
  return PENDING_SHAPE;
}

/** Gives the status of the call. */
function sendStep(step: BuildStep): number {
  if (step.kind === 'shared') return wasm.push_shared(step.shared.handleFor(step.name));
  const length = send(step.numbers, step.name);
  switch (step.kind) {
    case 'polygon':
      return wasm.push_polygon(length);
    case 'nonzero':
    case 'evenodd':
      requireFullWasm('push_filled_polygon', `${step.name}.fill`);
      return wasm.push_filled_polygon(length, step.kind === 'evenodd' ? 1 : 0);
    case 'ellipse':
      return wasm.push_ellipse(length);
    case 'sector':
      return wasm.push_sector(length);
    case 'rect':
      return wasm.push_rect(length);
    case 'round':
      return wasm.push_round(length);
    case 'polyline':
      return wasm.push_polyline(length);
    case 'compound':
      return wasm.push_compound(length);
    case 'tiles':
      return wasm.push_tiles(length);
  }
}

/** Appends the steps that build a shape, which lies `depth` levels down in compounds and tile maps. */
function readInto(source: ParsedShape, shape: unknown, name: string, depth: number): void {
  const numbers: number[] = [];
  const countPoints = (points: number): void => {
    source.points += points;
    if (source.points > MAX_POINTS) throw tooManyPoints(name, source.points);
  };
  const readList = (points: unknown, path: string): number => {
    const length = readPoints(points, numbers, 'INVALID_SHAPE', name + path);
    countPoints(length);
    return length;
  };
  const readRing = (points: unknown, path: string): void => {
    const header = numbers.push(0) - 1;
    numbers[header] = 2 * readList(points, path);
  };
  const readPart = (part: unknown, path: string): void => {
    if (depth === MAX_NESTING) {
      const problem = `${name} nests compounds over ${MAX_NESTING} deep`;
      throw new HitpolyError('LIMIT', `${problem}: put the parts in one list.`);
    }
    readInto(source, part, name + path, depth + 1);
  };
  const addStep = (kind: Exclude<BuildStep['kind'], 'tiles' | 'shared'>): void => {
    source.steps.push({ kind, numbers, name });
  };

  if (shape instanceof SharedShapeHandle) {
    countPoints(shape.source.points);
    source.steps.push({ kind: 'shared', shared: shape.source, name });
    return;
  }
  if (isList(shape)) {
    readRing(shape, '');
    return addStep('polygon');
  }
  if (!isObject(shape)) throw malformedShape(name, shape, 'pass a list of points, or an object with a type');
  const field = (key: string): number => checkNumber(shape[key], `${name}.${key}`);
  const offset = (): number[] => ['x', 'y'].map((key) => optionalNumber(shape[key], `${name}.${key}`, 0));
  const { type, points, holes = [], parts, fill, direction = 0 } = shape;
  checkShapeKeys(shape, type, name);

  switch (type) {
    case 'polygon':
      readRing(points, '.points');
      if (!Array.isArray(holes)) throw malformedShape(`${name}.holes`, holes, 'pass an array of rings');
      for (let i = 0; i < holes.length; i++) readRing(holes[i], `.holes[${i}]`);
      if (fill === undefined) return addStep('polygon');
      if (fill === 'nonzero' || fill === 'evenodd') return addStep(fill);
      throw malformedShape(`${name}.fill`, fill, "pass 'nonzero' or 'evenodd', or leave it out");
    case 'ellipse':
      countPoints(1);
      numbers.push(...offset(), field('radiusX'), field('radiusY'));
      return addStep('ellipse');
    case 'sector':
      countPoints(1);
      numbers.push(...offset(), field('radius'), field('spread'));
      if (isObject(direction)) {
        const { x, y } = checkDirection(direction, `${name}.direction`);
        numbers.push(x, y);
      } else {
        numbers.push(checkNumber(direction, `${name}.direction`));
      }
      return addStep('sector');
    case 'rect':
      countPoints(4);
      numbers.push(...offset(), field('width'), field('height'));
      return addStep('rect');
    case 'circle':
      countPoints(1);
      numbers.push(field('radius'), ...offset());
      return addStep('round');
    case 'capsule':
      numbers.push(0); // The radius goes here, once the points have been checked.
      if (readList(points, '.points') === 0)
        throw malformedShape(
          `${name}.points`,
          points,
          "pass the capsule's two ends, or more for a thick line",
        );
      numbers[0] = field('radius');
      return addStep('round');
    case 'polyline':
      readList(points, '.points');
      return addStep('polyline');
    case 'compound':
      if (!Array.isArray(parts) || parts.length === 0)
        throw malformedShape(`${name}.parts`, parts, 'pass one shape or more');
      numbers.push(parts.length);
      for (let i = 0; i < numbers[0]; i++) readPart(parts[i], `.parts[${i}]`);
      return addStep('compound');
    case 'tiles': {
      const map = readTileMap(shape, name, readPart);
      source.steps.push({ kind: 'tiles', numbers: map.numbers, cells: map.cells, name });
      return;
    }
    case undefined:
      throw malformedShape(
        `${name}.type`,
        type,
        'give it one; of a shapes file, pass one shape, as in file.shapes.rock',
      );
    default:
      throw malformedShape(`${name}.type`, type, `use one of ${SHAPE_TYPES.join(', ')}`);
  }
}
