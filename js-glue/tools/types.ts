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
  /** The least alpha that counts as solid, from 1 to 255. The default is 128. */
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

export interface InitOptions {
  /** Where `hitpoly-tools.wasm` is, if `init` cannot find it: a URL or its bytes, and in Node a path too. */
  wasm?: string | { readonly href: string } | ArrayBuffer | ArrayBufferView;
}
