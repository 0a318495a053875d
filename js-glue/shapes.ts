// Turns a shape's JSON into flat numbers, and hands them to wasm as the draft that the next call takes.

import { DRAFT } from './abi';
import { isList, isObject, MAX_POINTS, number, optionalNumber } from './checks';
import { HitpolyError, malformedShape } from './errors';
import { hide, keepUnwrapped } from './hidden';
import { readPoints, tooManyPoints } from './points';
import { done, send, wasm } from './runtime';
import { readTileMap, sendCells } from './tiles';
import type { SharedShape } from './types';

const MAX_NESTING = 16;

/** One call that builds a shape in wasm. A compound or a tile map follows the shapes that are in it. */
type Step = {
  /** Where it was in the game's shape, for errors. */
  name: string;
} & (
  | { kind: 'polygon' | 'rect' | 'round' | 'polyline' | 'compound'; numbers: number[] }
  | { kind: 'tiles'; numbers: number[]; cells: Uint32Array }
  | { kind: 'shared'; shared: KeptDraft }
);

/** A shape, read but not yet judged. Reading may run a game's getters, so it ends before wasm is called. */
interface ReadDraft {
  steps: Step[];
  points: number;
}

export type Draft = ReadDraft | KeptDraft;

/** A shape that wasm keeps. */
export class KeptDraft {
  readonly points: number;
  private readonly handle: number;
  private readonly siblings: Set<KeptDraft>;
  /** Why it can no longer be used. */
  private gone: 'REMOVED' | 'FREED' | undefined = undefined;

  /** It stays among `siblings` until it is released. */
  constructor(source: Draft, siblings: Set<KeptDraft>) {
    this.handle = done(wasm.shape_keep(sendDraft(source)), 'shape');
    this.points = source.points;
    this.siblings = siblings.add(this);
  }

  /** The handle, for the shape called `name`. */
  open(name: string): number {
    if (!this.gone) return this.handle;
    const cause = this.gone === 'FREED' ? 'belongs to a world that has been freed' : 'has been released';
    throw new HitpolyError(this.gone, `${name} ${cause}: read it again with world.shape().`);
  }

  letGo(reason: 'REMOVED' | 'FREED'): void {
    if (!this.siblings.delete(this)) return;
    this.gone = reason;
    done(wasm.shape_release(this.handle), 'release');
  }
}

keepUnwrapped(KeptDraft, 'KeptDraft');

export class KeptShape implements SharedShape {
  declare readonly draft: KeptDraft;

  constructor(source: Draft, siblings: Set<KeptDraft>) {
    hide(this, 'draft', new KeptDraft(source, siblings));
  }

  release(): void {
    this.draft.letGo('REMOVED');
  }

  /** So that a game can save or log an object that holds one. The outline itself is in wasm. */
  toJSON(): object {
    return { type: 'shared', points: this.draft.points };
  }
}

export function readShape(shape: unknown, name: string): Draft {
  if (shape instanceof KeptShape) return shape.draft;
  const draft: ReadDraft = { steps: [], points: 0 };
  readInto(draft, shape, name, 0);
  return draft;
}

export function rectDraft(width: number, height: number): Draft {
  return {
    steps: [{ kind: 'rect', numbers: [0, 0, width, height], name: `rect ${width} × ${height}` }],
    points: 4,
  };
}

/** Gives what the next call takes as its shape. */
export function sendDraft(draft: Draft): number {
  if (draft instanceof KeptDraft) return draft.open('shape');
  done(wasm.draft_discard(), 'shape');
  for (const step of draft.steps) done(sendStep(step), step.name);
  return DRAFT;
}

function sendStep(step: Step): number {
  if (step.kind === 'shared') return wasm.draft_shared(step.shared.open(step.name));
  const length = send(step.numbers, step.name);
  switch (step.kind) {
    case 'polygon':
      return wasm.draft_polygon(length);
    case 'rect':
      return wasm.draft_rect(length);
    case 'round':
      return wasm.draft_round(length);
    case 'polyline':
      return wasm.draft_polyline(length);
    case 'compound':
      return wasm.draft_compound(length);
    case 'tiles':
      done(wasm.draft_tiles(length), step.name);
      return sendCells(step.cells, step.name);
  }
}

function readInto(draft: ReadDraft, shape: unknown, name: string, depth: number): void {
  const numbers: number[] = [];
  const count = (points: number): void => {
    draft.points += points;
    if (draft.points > MAX_POINTS) throw tooManyPoints(name, draft.points);
  };
  const list = (points: unknown, path: string): number => {
    const length = readPoints(points, numbers, 'INVALID_SHAPE', name + path);
    count(length);
    return length;
  };
  const ring = (points: unknown, path: string): void => {
    const header = numbers.push(0) - 1;
    numbers[header] = 2 * list(points, path);
  };
  const inner = (part: unknown, path: string): void => {
    if (depth === MAX_NESTING) {
      const problem = `${name} nests compounds over ${MAX_NESTING} deep`;
      throw new HitpolyError('LIMIT', `${problem}: put the parts in one list.`);
    }
    readInto(draft, part, name + path, depth + 1);
  };
  const add = (kind: Exclude<Step['kind'], 'tiles' | 'shared'>): void =>
    void draft.steps.push({ kind, numbers, name });

  if (shape instanceof KeptShape) {
    count(shape.draft.points);
    return void draft.steps.push({ kind: 'shared', shared: shape.draft, name });
  }
  if (isList(shape)) {
    ring(shape, '');
    return add('polygon');
  }
  if (!isObject(shape)) throw malformedShape(name, shape, 'pass a list of points, or an object with a type');
  const field = (key: string): number => number(shape[key], `${name}.${key}`);
  const offset = (): number[] => ['x', 'y'].map((key) => optionalNumber(shape[key], `${name}.${key}`, 0));
  const { type, points, holes = [], parts } = shape;

  switch (type) {
    case 'polygon':
      ring(points, '.points');
      if (!Array.isArray(holes)) throw malformedShape(`${name}.holes`, holes, 'pass an array of rings');
      for (let i = 0; i < holes.length; i++) ring(holes[i], `.holes[${i}]`);
      return add('polygon');
    case 'rect':
      count(4);
      numbers.push(...offset(), field('width'), field('height'));
      return add('rect');
    case 'circle':
      count(1);
      numbers.push(field('radius'), ...offset());
      return add('round');
    case 'capsule':
      numbers.push(0);
      if (list(points, '.points') < 2)
        throw malformedShape(
          `${name}.points`,
          points,
          "pass the capsule's two ends, or more for a thick line",
        );
      numbers[0] = field('radius');
      return add('round');
    case 'polyline':
      list(points, '.points');
      return add('polyline');
    case 'compound':
      if (!Array.isArray(parts) || parts.length === 0)
        throw malformedShape(`${name}.parts`, parts, 'pass one shape or more');
      numbers.push(parts.length);
      for (let i = 0; i < numbers[0]; i++) inner(parts[i], `.parts[${i}]`);
      return add('compound');
    case 'tiles':
      return void draft.steps.push(
        Object.assign({ kind: 'tiles' as const, name }, readTileMap(shape, name, inner)),
      );
    case undefined:
      throw malformedShape(
        `${name}.type`,
        type,
        'give it one; of a shapes file, pass one shape, as in file.shapes.rock',
      );
    default:
      throw malformedShape(
        `${name}.type`,
        type,
        'use polygon, rect, circle, capsule, polyline, compound or tiles',
      );
  }
}
