// The whole public API but `init`, which each kind of host has its own of.

export { Collider, type Filter } from './collider';
export type { DrawContext } from './draw';
export { lineJudge, segmentIntersection } from './edges';
export { type Crossing, type ErrorCode, HitpolyError } from './errors';
export type { Group } from './group';
export type { CastHit, Contact, Impact, Move, Slide } from './results';
export type { ColliderOptions } from './settings';
export type {
  CapsuleShape,
  CircleShape,
  CompoundShape,
  Point,
  PointLike,
  Points,
  PolygonShape,
  PolylineShape,
  RectShape,
  Shape,
  SharedShape,
} from './types';
export { type AreaFilter, World, type WorldOptions } from './world';
