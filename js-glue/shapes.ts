// Turns a shape's JSON into flat numbers, and hands them to wasm as the draft that the next call takes.

import { isList, isObject, MAX_POINTS, number, optionalNumber } from './checks';
import { describe, HitpolyError } from './errors';
import { readPoints, tooManyPoints } from './points';
import { done, numberFrom, send, wasm } from './runtime';
import type { SharedShape } from './types';

const MAX_NESTING = 16;

/** As `draft_part` in src/wasm/shapes.rs numbers them. */
const PartKind = { polygon: 0, rect: 1, capsule: 2, polyline: 3, shared: 4 } as const;

interface Part {
  kind: number;
  numbers: number[];
  /** Where it was in the game's shape, for errors. */
  name: string;
  shared?: KeptShape;
}

/** A shape, read but not yet judged. Reading may run a game's getters, so it ends before wasm is called. */
export interface Draft {
  parts: Part[];
  points: number;
}

export class KeptShape implements SharedShape {
  /** Ready to send, so that changing animation frame builds nothing. */
  readonly draft: Draft;
  /** Why it can no longer be used. */
  gone: 'REMOVED' | 'FREED' | undefined = undefined;
  private readonly handle: number;
  private readonly siblings: Set<KeptShape>;

  /** It stays among `siblings` until it is released. */
  constructor(source: Draft, siblings: Set<KeptShape>) {
    sendDraft(source);
    this.handle = numberFrom(wasm.shape_keep(), 'shape');
    const part = { kind: PartKind.shared, numbers: [this.handle], name: 'shape', shared: this };
    this.draft = { parts: [part], points: source.points };
    this.siblings = siblings.add(this);
  }

  release(): void {
    this.letGo('REMOVED');
  }

  letGo(reason: 'REMOVED' | 'FREED'): void {
    if (!this.siblings.delete(this)) return;
    this.gone = reason;
    done(wasm.shape_release(this.handle), 'release');
  }
}

export function readShape(shape: unknown, name: string): Draft {
  if (shape instanceof KeptShape) return shape.draft;
  const draft: Draft = { parts: [], points: 0 };
  readInto(draft, shape, name, 0);
  return draft;
}

export function rectDraft(width: number, height: number): Draft {
  return {
    parts: [{ kind: PartKind.rect, numbers: [0, 0, width, height], name: `rect ${width} × ${height}` }],
    points: 4,
  };
}

export function sendDraft({ parts }: Draft): void {
  for (let i = 0; i < parts.length; i++) {
    const { kind, numbers, name, shared } = parts[i];
    if (shared?.gone) {
      const cause = shared.gone === 'FREED' ? 'belongs to a world that has been freed' : 'has been released';
      throw new HitpolyError(shared.gone, `${name} ${cause}: read it again with world.shape().`);
    }
    send(numbers, name);
    done(wasm.draft_part(kind, i === 0), name);
  }
}

function malformed(name: string, value: unknown, remedy: string): HitpolyError {
  return new HitpolyError('INVALID_SHAPE', `${name} is ${describe(value)}: ${remedy}.`);
}

function readInto(draft: Draft, shape: unknown, name: string, depth: number): void {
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
  const add = (kind: number): void => void draft.parts.push({ kind, numbers, name });

  if (shape instanceof KeptShape) {
    count(shape.draft.points);
    draft.parts.push(Object.assign({}, shape.draft.parts[0], { name }));
    return;
  }
  if (isList(shape)) {
    ring(shape, '');
    return add(PartKind.polygon);
  }
  if (!isObject(shape)) throw malformed(name, shape, 'pass a list of points, or an object with a type');
  const field = (key: string): number => number(shape[key], `${name}.${key}`);
  const offset = (): number[] => ['x', 'y'].map((key) => optionalNumber(shape[key], `${name}.${key}`, 0));
  const { type, points, holes = [], parts } = shape;

  switch (type) {
    case 'polygon':
      ring(points, '.points');
      if (!Array.isArray(holes)) throw malformed(`${name}.holes`, holes, 'pass an array of rings');
      for (let i = 0; i < holes.length; i++) ring(holes[i], `.holes[${i}]`);
      return add(PartKind.polygon);
    case 'rect':
      count(4);
      numbers.push(...offset(), field('width'), field('height'));
      return add(PartKind.rect);
    case 'circle':
      count(1);
      numbers.push(...offset());
      numbers.push(...numbers, field('radius'));
      return add(PartKind.capsule);
    case 'capsule':
      if (list(points, '.points') !== 2)
        throw malformed(`${name}.points`, points, "pass the capsule's two ends");
      numbers.push(field('radius'));
      return add(PartKind.capsule);
    case 'polyline':
      list(points, '.points');
      return add(PartKind.polyline);
    case 'compound':
      if (!Array.isArray(parts) || parts.length === 0)
        throw malformed(`${name}.parts`, parts, 'pass one shape or more');
      if (depth === MAX_NESTING) {
        throw new HitpolyError(
          'LIMIT',
          `${name} nests compounds over ${MAX_NESTING} deep: put the parts in one list.`,
        );
      }
      for (let i = 0; i < parts.length; i++) readInto(draft, parts[i], `${name}.parts[${i}]`, depth + 1);
      return;
    default:
      if (type === undefined) {
        throw malformed(
          `${name}.type`,
          type,
          'give it one; of a shapes file, pass one shape, as in file.shapes.rock',
        );
      }
      throw malformed(`${name}.type`, type, 'use polygon, rect, circle, capsule, polyline or compound');
  }
}
