// The plain data that games pass in and get back.

/** A point or a direction in a result. */
export interface Point {
  x: number;
  y: number;
}

/** `[x, y]` or `{ x, y }`. Any array of numbers is let through, as that is how JSON imports are typed. */
export type PointLike = Readonly<Point> | readonly number[];

/** `[[x, y], ...]`, `[{ x, y }, ...]`, `[x, y, x, y, ...]` or a typed array. */
export type Points = readonly PointLike[] | ArrayLike<number>;

interface ShapeBase {
  /** The size of the picture that the shape outlines. It changes nothing. */
  size?: readonly number[];
}

/** Concave or convex, in either winding. */
export interface PolygonShape extends ShapeBase {
  type: 'polygon';
  points: Points;
  holes?: readonly Points[];
  /** Lets the rings cross themselves, as a finger's lasso does, and says what is inside, as on a canvas. */
  fill?: 'nonzero' | 'evenodd';
}

/** `x, y` is the top-left corner. */
export interface RectShape extends ShapeBase {
  type: 'rect';
  width: number;
  height: number;
  x?: number;
  y?: number;
}

/** `x, y` is the centre. */
export interface CircleShape extends ShapeBase {
  type: 'circle';
  radius: number;
  x?: number;
  y?: number;
}

/** `x, y` is the centre. */
export interface EllipseShape extends ShapeBase {
  type: 'ellipse';
  radiusX: number;
  radiusY: number;
  x?: number;
  y?: number;
}

/** A fan, such as a sword's swing. `x, y` is its tip. */
export interface SectorShape extends ShapeBase {
  type: 'sector';
  radius: number;
  /** Its whole angle, in radians. */
  spread: number;
  /** Where its middle points: an angle in radians, or a vector. The default is 0, towards larger x. */
  direction?: number | PointLike;
  x?: number;
  y?: number;
}

/**
 * A thick segment between two points, or a thick line with round joints through more. One point is a circle.
 */
export interface CapsuleShape extends ShapeBase {
  type: 'capsule';
  points: Points;
  radius: number;
}

/** An open line with no thickness. */
export interface PolylineShape extends ShapeBase {
  type: 'polyline';
  points: Points;
}

/** One collider of several parts, which may overlap or share edges. */
export interface CompoundShape extends ShapeBase {
  type: 'compound';
  parts: readonly Shape[];
}

/** A map of tiles, as one collider. */
export interface TilesShape extends ShapeBase {
  type: 'tiles';
  columns: number;
  rows: number;
  tileWidth: number;
  tileHeight: number;
  /** Ids, row by row. 0 is empty. */
  cells: ArrayLike<number>;
  /**
   * A tile's shape by its id, from its cell's top-left corner. It may overhang. Any other id fills its cell.
   */
  shapes?: { readonly [id: number]: Shape | null | undefined };
}

/** A shape that `world.shape()` has read once, for many colliders or animation frames. */
export interface SharedShape {
  /** Lets go of it. Colliders that use it stay as they are. */
  release(): void;
}

/** A shape as TypeScript sees it in an imported JSON file, where `type` is just a string. */
export type ImportedShape = ShapeBase & { type: string } & (
    | { points: Points; holes?: readonly Points[] }
    | { parts: readonly Shape[] }
    | Omit<TilesShape, 'type'>
    | { radius: number }
    | { radiusX: number; radiusY: number }
    | { width: number; height: number }
  );

/** Anything that can be a collider's outline. */
export type Shape =
  | Points
  | PolygonShape
  | RectShape
  | CircleShape
  | EllipseShape
  | SectorShape
  | CapsuleShape
  | PolylineShape
  | CompoundShape
  | TilesShape
  | ImportedShape
  | SharedShape;
