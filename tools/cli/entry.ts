// What the command gathers from its inputs, before it settles the names and writes the file.

import type { Pair } from 'hitpoly:bindings';
import type { Preview } from '../js/reading';
import type { Input } from './inputs';

/** The value of a picture or a frame with nothing solid. The shapes file lists its name under `blank`. */
export const BLANK = 'blank';

/** A shape or a level. */
export interface Entry {
  name: string;
  /** The name without any folders that the command puts before it. */
  shortName: string;
  /** Whether the input holds the name, as an atlas does for a frame. Otherwise it is the file's name. */
  isMember: boolean;
  input: Input;
  value: unknown;
  /** Of a shape's picture. */
  size?: Pair;
  /** An Aseprite frame's inner padding. */
  padding?: number;
  preview?: Preview;
  /** The ids of a shape's picture or frame in Cocos Creator. */
  uuids?: string[];
  /** Where LDtk's world puts a level. */
  origin?: unknown;
}

export const withoutPictureEnding = (name: string) => name.replace(/\.(png|webp|jpe?g)$/i, '');
