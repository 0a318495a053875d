// What the readers of all kinds of file are given, and what they hand back.

import type { Grid, Outline, Pair, TraceSettings } from 'hitpoly:bindings';
import type { Note } from './messages';
import type { LevelItem } from './types';

export interface Settings {
  picture: TraceSettings;
  curveTolerance: number;
  grid?: Grid;
  strokes?: boolean;
  layers?: string[];
  traceTiles?: boolean;
}

export interface Preview {
  ending: 'png' | 'svg';
  content: Uint8Array | string;
}

/** What a shape is named after, besides its file. */
export interface Naming {
  /** Its own name, for a frame of an atlas, a path or a body. */
  member?: string;
  /** Its number, for a cell of a grid. */
  cell?: string;
}

/** Its functions work only during the call that it is handed to. */
export interface Found extends Naming {
  outline: Outline;
  /** For an Aseprite frame, the pixels of inner padding on each side that the outline leaves out. */
  padding?: number;
  preview(): Preview;
  /** For a frame, a PNG of the sprite. */
  art?(): Uint8Array;
}

export interface FoundLevel {
  /** Its own name, unless it is named after its file. */
  member?: string;
  items: LevelItem[];
  /** About the layers that gave nothing, where that is no cause for a warning. */
  leftOut: Note[];
  /** Where LDtk's world puts it. */
  origin?: { x: number; y: number };
  preview(): Preview;
}

export interface Reading {
  settings: Settings;
  /** The file at a path from the folder of the one being read, if there is one. */
  open(path: string): Uint8Array | undefined;
  /** As `open`, for a file that is only looked at and may turn out to be unrelated. The default is `open`. */
  peek?(path: string): Uint8Array | undefined;
  /** The size of the picture that a PhysicsEditor body is named after, if that is not beside its file. */
  pictureSizeOf?(body: string): Pair | undefined;
  /** Whether a frame that is too large or too intricate is a warning, and not a fault of its file. */
  skipsLargeFrames?: boolean;
  /** The path of a Tiled map's project file, for `open`. */
  tiledProject?(): string | undefined;
  take(found: Found): void;
  /** A picture, frame or cell with nothing solid. If the whole file is blank, the reader then throws. */
  takeBlank?(naming: Naming): void;
  takeLevel?(found: FoundLevel): void;
  warn(warning: Note): void;
}

export const pngPreview = (content: Uint8Array): Preview => ({ ending: 'png', content });
