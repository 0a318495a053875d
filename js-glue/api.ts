// The whole public API apart from `init`, which differs for each kind of host.

export { Collider } from './collider';
export type { SeparateOptions } from './crowd';
export type { ConvexPartsOptions, Piece, Triangles } from './cutting';
export type { DrawContext } from './draw';
export { lineJudge, segmentIntersection } from './edges';
export { type Crossing, type ErrorCode, HitpolyError } from './errors';
export type { AreaFilter, CastFilter, Filter, HitFilter, NearestFilter, RayFilter } from './filters';
export type { Group } from './group';
export type {
  Bounce,
  Bounced,
  BounceOptions,
  HeldMove,
  Move,
  MoveOptions,
  Slide,
  SlideOptions,
  Touch,
  Walk,
  WalkOptions,
} from './motion';
export type { Navigation, NavigationOptions, Route } from './navigation';
export type { ClosestPoints } from './queries';
export type { Bounds, CastHit, Contact, Impact, Stroke } from './results';
export type { ColliderJson, ColliderOptions, Placement } from './settings';
export type { Snapshot } from './snapshot';
export type {
  CapsuleShape,
  CircleShape,
  CompoundShape,
  EllipseShape,
  Point,
  PointLike,
  Points,
  PolygonShape,
  PolylineShape,
  RectShape,
  SectorShape,
  Shape,
  SharedShape,
  TilesShape,
} from './types';
export type { VisibilityOptions } from './visibility';
export type { Watch, WatchOptions } from './watch';
export { World, type WorldOptions } from './world';
