// The message for each error that wasm reports, by its key in src/wasm/reply.rs.

import { type ErrorCode, HitpolyError } from './errors';

/** Each `{name}` takes the next of the error's numbers. */
const MESSAGES: Record<string, [ErrorCode, string]> = {
  crossing: [
    'INVALID_SHAPE',
    'the polygon crosses itself: edge {edge} of ring {ring} crosses edge {otherEdge} of ring {otherRing} ' +
      'at ({x}, {y}). Edge n runs from point n to the next; ring 0 is the outline and the rest are holes. ' +
      'List the points in order round the outline.',
  ],
  strayHole: [
    'INVALID_SHAPE',
    'holes[{hole}] lies outside the outline or inside another hole. ' +
      'Move it, or make it a part of a compound.',
  ],
  noArea: [
    'INVALID_SHAPE',
    'the shape has no area. Give it a size above 0, or three points that are not on one line; ' +
      'for a line, use a polyline.',
  ],
  noLength: ['INVALID_SHAPE', 'the polyline has no length. Give it two distinct points.'],
  noParts: ['INVALID_SHAPE', 'the compound has no parts. Give it at least one.'],
  cellCount: ['INVALID_SHAPE', 'cells has {count} ids: give {expected}, which is columns × rows.'],
  nestedTiles: ['INVALID_SHAPE', "a tile's shape holds a tile map. Add that as a collider of its own."],
  notFinite: ['INVALID_ARGUMENT', '{value} is not a finite number.'],
  negative: ['INVALID_ARGUMENT', '{value} is negative: pass 0 or more.'],
  noHero: ['INVALID_ARGUMENT', 'the world has no hero to move. Set one first.'],
  noDirection: ['INVALID_ARGUMENT', 'the direction has no length. Pass one such as { x: 0, y: -1 }.'],
  notTiles: ['INVALID_ARGUMENT', "the collider's shape is no tile map. Use one of { type: 'tiles' }."],
  outsideMap: ['INVALID_ARGUMENT', 'the cell is outside the map. Columns and rows count from 0.'],
  removed: ['REMOVED', 'the collider has been removed. Add a new one.'],
  stopped: ['REMOVED', 'the watch has been stopped. Call world.watch() again.'],
  navigationReleased: ['REMOVED', 'the navigation has been released. Call world.navigation() again.'],
  outOfRange: ['LIMIT', '{value} is too large: stay within ±1e9.'],
  tooManyPoints: [
    'LIMIT',
    'the shape has {count} points, and the limit is 100000. Simplify it, or split it among colliders.',
  ],
  tooManyCells: [
    'LIMIT',
    'the map has {count} cells, and the limit is 16777216 (4096 × 4096). Split it among colliders.',
  ],
  tooManyColliders: ['LIMIT', 'the world holds 1000000 colliders, which is the limit. Remove some.'],
  scaledTooFar: [
    'LIMIT',
    'the scaled shape would reach {value} px from its pivot, and the limit is 4e9. ' +
      'Use a smaller scale or skew.',
  ],
  stretchedTooFar: [
    'LIMIT',
    'an unevenly scaled circle or capsule would have a radius of {value} px, and the limit is 1e7. ' +
      'Use a smaller or an even scale.',
  ],
  turnedTooFar: ['LIMIT', 'filter.turn is {value}: keep it within ±10000 radians.'],
  tooIntricateToCut: ['LIMIT', 'these outlines have over 1000000 edges and crossings: cut a smaller part.'],
  tooIntricateToRoute: [
    'LIMIT',
    'the solids have over 200000 edges to go round, or cross too often. Disable those that are far away, ' +
      'or use simpler outlines.',
  ],
  tooIntricate: [
    'LIMIT',
    'these outlines are too intricate for so deep an overlap. Use fewer points (trace with maxPoints), ' +
      'or ask before they sink in so far.',
  ],
  outOfMemory: [
    'LIMIT',
    'the host has no more memory. Free unused worlds, and share outlines with world.shape().',
  ],
};

/** The error for a call named `call`. */
export function errorNamed(key: string, numbers: ArrayLike<number>, call: string): HitpolyError {
  const [code, template] = MESSAGES[key];
  const values: Record<string, number> = {};
  let next = 0;
  const words = template.replace(/\{(\w+)\}/g, (_, name: string) => `${(values[name] = numbers[next++])}`);
  const error = new HitpolyError(code, `${call}: ${words}`);
  Object.defineProperties(error, { key: { value: key }, values: { value: values } });
  if (key === 'crossing') {
    const { x, y, ring, edge, otherRing, otherEdge } = values;
    error.crossing = { x, y, edges: [{ ring, index: edge }, { ring: otherRing, index: otherEdge }] };
  }
  return error;
}
