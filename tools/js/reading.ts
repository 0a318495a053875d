// What the readers of all kinds of file are given, and what they hand back.

import type { Grid, Outline, TraceSettings } from 'hitpoly:bindings';
import type { Note } from './messages';
import type { LevelItem } from './types';

export interface Settings {
  picture: TraceSettings;
  curveTolerance: number;
  grid?: Grid;
  strokes?: boolean;
  layers?: string[];
}

export interface Preview {
  ending: 'png' | 'svg';
  content: Uint8Array | string;
}

/** Its functions work only during the call that it is handed to. */
export interface Found {
  outline: Outline;
  /** Its own name, for a frame of an atlas, a path or a body. */
  member?: string;
  /** Another name that a game may know it by. */
  alias?: string;
  /** Its number, for a cell of a grid. */
  cell?: string;
  preview(): Preview;
  /** For a frame, a PNG of the sprite. */
  art?(): Uint8Array;
}

export interface FoundLevel {
  /** Its own name, unless it is named after its file. */
  member?: string;
  items: LevelItem[];
  preview(): Preview;
}

export interface Reading {
  settings: Settings;
  /** The file at a path from the folder of the one being read, if there is one. */
  open(path: string): Uint8Array | undefined;
  take(found: Found): void;
  takeLevel?(found: FoundLevel): void;
  warn(warning: Note): void;
}

export const pngPreview = (content: Uint8Array): Preview => ({ ending: 'png', content });
