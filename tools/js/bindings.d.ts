// What wasm-bindgen generates from tools/src/wasm.rs. The build supplies the module.

declare module 'hitpoly:bindings' {
  type Note = import('./messages').Note;

  export type Pair = [number, number];

  export interface Rings {
    points: Pair[];
    holes: Pair[][];
  }

  export interface Outline {
    parts: Rings[];
    circles: [x: number, y: number, radius: number][];
    size: Pair | undefined;
    pointCount: number;
    area: number;
    /** For a traced picture, a bound on the distance between the outline and the art's edge. */
    error: number | undefined;
    warnings: Note[];
  }

  export interface NamedOutlines {
    outlines: [name: string, outline: Outline][];
    warnings: Note[];
  }

  export interface TraceSettings {
    threshold: number | undefined;
    tolerance: number;
    maxPoints: number | undefined;
    minArea: number;
    holes: boolean;
  }

  export interface Grid {
    cell: Pair;
    margin: number;
    spacing: number;
  }

  /** Its other fields matter only to `Picture.frame`. */
  export interface Frame {
    name: string;
    padding: number;
  }

  export interface Page {
    image: string | undefined;
    size: Pair | undefined;
    frames: Frame[];
  }

  export type AtlasFormat =
    'texturePacker' | 'laya' | 'cocos' | 'libgdx' | 'starling' | 'dragonBones' | 'egret';

  export interface Atlas {
    pages: Page[];
    /** What LayaAir puts before each frame's name. */
    prefix: string | undefined;
    warnings: Note[];
  }

  /** The files beside the one being read. Its methods must not throw. */
  export interface Neighbours {
    bytesOf(path: string): Uint8Array | undefined;
  }

  /** The pictures that PhysicsEditor's bodies are named after. Its methods must not throw. */
  export interface BodyPictures {
    sizeOf(body: string): Float64Array | undefined;
  }

  export interface LevelOptions {
    layers: string[] | undefined;
    tolerance: number;
    traceTiles: TraceSettings | undefined;
    project: string | undefined;
  }

  export interface LevelHeader {
    name: string | undefined;
    origin: { x: number; y: number } | undefined;
    leftOut: Note[];
  }

  export class LevelSet {
    static fromTiled(bytes: Uint8Array, neighbours: Neighbours, options: LevelOptions): LevelSet;
    static fromLdtk(bytes: Uint8Array, neighbours: Neighbours, options: LevelOptions): LevelSet;
    contents(): { levels: LevelHeader[]; warnings: Note[] };
    /** As JSON. */
    items(index: number): string;
    preview(index: number): Uint8Array;
    free(): void;
  }

  export class Picture {
    static fromPixels(width: number, height: number, rgba: Uint8Array): Picture;
    static decode(bytes: Uint8Array): Picture;
    static fromPsd(bytes: Uint8Array): Picture | undefined;
    size(): Pair;
    isOpaque(): boolean;
    cells(grid: Grid): [frames: Frame[], warning: Note | undefined];
    frame(frame: Frame): Picture;
    trace(settings: TraceSettings): Outline;
    toPng(): Uint8Array;
    preview(outline: Outline): Uint8Array;
    free(): void;
  }

  export function preview(outline: Outline): Uint8Array;
  export function readAtlas(format: AtlasFormat, bytes: Uint8Array): Atlas;
  export function fromSvg(text: string, tolerance: number, withStrokes: boolean): Outline;
  export function fromPsd(bytes: Uint8Array, tolerance: number): NamedOutlines;
  export function fromPhysicsEditor(
    bytes: Uint8Array,
    isPlist: boolean,
    pictures: BodyPictures,
  ): NamedOutlines;
  export function parsePoints(text: string): Outline;
  export function typedRings(text: string): Rings;
  export default function instantiate(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function __wbg_reset_state(): void;
}
