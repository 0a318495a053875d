// What wasm-bindgen generates from src/wasm/tools.rs. The build supplies the module.

declare module 'hitpoly:bindings' {
  export type Pair = [number, number];

  export interface Outline {
    parts: { points: Pair[]; holes: Pair[][] }[];
    size: Pair | undefined;
    pointCount: number;
    area: number;
    /** For a traced picture, a bound on the distance between the outline and the art's edge. */
    error: number | undefined;
    warnings: string[];
  }

  export interface TraceSettings {
    threshold: number;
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
  }

  export interface Page {
    image: string | undefined;
    size: Pair | undefined;
    frames: Frame[];
  }

  export class Picture {
    static fromPixels(width: number, height: number, rgba: Uint8Array): Picture;
    static fromPng(bytes: Uint8Array): Picture;
    static fromPsd(bytes: Uint8Array): Picture | undefined;
    size(): Pair;
    isOpaque(): boolean;
    cells(grid: Grid): [frames: Frame[], warning: string | undefined];
    frame(frame: Frame): Picture;
    trace(settings: TraceSettings): Outline;
    preview(outline: Outline): Uint8Array;
    free(): void;
  }

  export function preview(outline: Outline): Uint8Array;
  export function readAtlas(text: string): Page[];
  export function fromSvg(text: string, tolerance: number): Outline;
  export function fromPsd(
    bytes: Uint8Array,
    tolerance: number,
  ): { outlines: [name: string, outline: Outline][]; warnings: string[] };
  export function parsePoints(text: string): Outline;
  export default function instantiate(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function __wbg_reset_state(): void;
}
