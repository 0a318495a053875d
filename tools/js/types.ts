// What `hitpoly/tools` takes and returns.

/** One island. `size` is that of its picture or document. */
export interface OutlinePolygon {
  type: 'polygon';
  size?: [number, number];
  points: [number, number][];
  holes?: [number, number][][];
}

/** Several islands. */
export interface OutlineCompound {
  type: 'compound';
  size?: [number, number];
  parts: OutlinePolygon[];
}

/** Plain JSON, which `world.add` takes as it is. */
export type OutlineShape = OutlinePolygon | OutlineCompound;

export interface OutlineCircle {
  type: 'circle';
  size?: [number, number];
  x: number;
  y: number;
  radius: number;
}

/** A PhysicsEditor body, whose circles stay circles. */
export type BodyShape =
  | OutlinePolygon
  | OutlineCircle
  | { type: 'compound'; size?: [number, number]; parts: (OutlinePolygon | OutlineCircle)[] };

/** An object of a level, or the shape of a tile. */
export type ObjectShape =
  | OutlinePolygon
  | OutlineCircle
  | { type: 'rect'; x: number; y: number; width: number; height: number }
  | { type: 'capsule'; points: [number, number][]; radius: number }
  | { type: 'polyline'; points: [number, number][] }
  | { type: 'compound'; parts: ObjectShape[] };

export interface LayerShape {
  type: 'tiles';
  columns: number;
  rows: number;
  tileWidth: number;
  tileHeight: number;
  cells: number[];
  shapes?: Record<number, ObjectShape>;
}

/** A tile layer or an object. `world.add(item.shape, item.options)` puts it where its editor shows it. */
export interface LevelItem {
  name: string;
  class?: string;
  /** An object's id in Tiled, or an entity's `iid` in LDtk. */
  id?: number | string;
  /** The layer that an object is in. */
  layer?: string;
  shape: ObjectShape | LayerShape;
  options: { x: number; y: number; rotation?: number; oneWay?: { x: number; y: number }; sensor?: boolean };
  properties: Record<string, unknown>;
  /** Of a tile layer: what the map says of each id in its cells, where it says anything. */
  tiles?: Record<number, { name?: string; class?: string; properties: Record<string, unknown> }>;
}

/** A file's text or its bytes. */
export type FileContent = string | ArrayBuffer | ArrayBufferView;

/** Rows of red, green, blue and alpha bytes, such as an `ImageData`. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray | Uint8Array | ArrayBuffer | readonly number[];
}

export interface WarningOptions {
  /** Hears of anything that was left out or looks wrong. The default is `console.warn`. */
  onWarning?: (message: string) => void;
}

export interface TraceOptions extends WarningOptions {
  /**
   * The least alpha that counts as solid, from 1 to 255. The default is 128, or half the highest alpha
   * of a picture that gives no outline at 128.
   */
  threshold?: number;
  /** The outline stays within this plus 0.5 px of the art's edge. The default is 1. */
  tolerance?: number;
  /** A cap on the points of all rings together, 3 or more. It overrules `tolerance`. */
  maxPoints?: number;
  /** Specks and pinholes under this many square pixels are dropped. The default is 4. */
  minArea?: number;
  /** `false` fills every hole. */
  holes?: boolean;
}

export interface CurveOptions extends WarningOptions {
  /** How far the straight edges may lie from the curves, in pixels. The default is 0.25. */
  tolerance?: number;
}

export interface SvgOptions extends CurveOptions {
  /** `true` makes strokes solid. */
  strokes?: boolean;
}

export interface LinkOptions extends WarningOptions {
  /** Gives a file that this one names, by its path from this one's folder, or nothing if there is none. */
  open?: (path: string) => FileContent | undefined | null;
}

export interface AtlasOptions extends TraceOptions, LinkOptions {
  /** The atlas file's name. An atlas that does not name its picture means the one of the same name. */
  name?: string;
}

export interface LevelOptions extends CurveOptions, LinkOptions {
  /** The names of the layers and groups to read. The default is all but those that are plainly decoration. */
  layers?: readonly string[];
  /** `true` gives a tile with no collision shape the outline of its picture, which `open` must supply. */
  traceTiles?: boolean;
}

export interface TiledOptions extends LevelOptions {
  /** The path of the `.tiled-project` file, for `open`. It holds the defaults of custom classes. */
  project?: string;
}

export interface InitOptions {
  /** Where `hitpoly-tools.wasm` is, if `init` cannot find it: a URL or its bytes, and in Node a path too. */
  wasm?: string | { readonly href: string } | ArrayBuffer | ArrayBufferView;
}
