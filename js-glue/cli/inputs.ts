// Turns the paths on the command line into the list of files to outline.

import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { readAtlas } from 'hitpoly:bindings';
import type { Page } from 'hitpoly:bindings';
import { call } from '../tools/engine';
import { readContent } from './file-kinds';

export interface Input {
  path: string;
  /** The file's name without its ending. */
  name: string;
  /** The same, after the folders between it and the one that was given. */
  fullName: string;
}

export interface Listener {
  warn(path: string, message: string): void;
  fail(path: string, error: unknown): void;
}

const OUTLINED = /\.(png|svg|ps[db])$/i;
const OTHER_PICTURES = /\.(jpe?g|webp|gif|bmp|tiff?|avif)$/i;
const PREVIEWS = /\.preview\.(png|svg)$/;

/** One name for a file, however it is reached. */
export function identity(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

/** Where an atlas keeps a picture. One that names none, or has been moved, means the PNG beside it. */
export function picturePath(atlas: string, { image }: Page): string {
  const named = (image ?? `${stem(atlas)}.png`).replaceAll('\\', '/');
  const places = [named, basename(named)].map((name) => join(dirname(atlas), name));
  return places.find(existsSync) ?? places[0];
}

export function findInputs(paths: string[], out: string | undefined, listener: Listener): Input[] {
  const found = new Map<string, Input>();
  const atlasPictures = new Set<string>();
  const visited = new Set<string>();

  function add(path: string, folders: string): void {
    const name = stem(path);
    // A link is a second name for the same art, and the game may well use both.
    found.set(join(identity(dirname(path)), basename(path)), { path, name, fullName: folders + name });
  }

  /** A folder holds all sorts of JSON, of which only atlases are wanted. */
  function addJson(path: string, folders: string, isNamed: boolean): void {
    const content = statSync(path).size === 0 && !isNamed ? undefined : readContent(path);
    // A list of animations has frames too, but no rectangles.
    const isAtlas = content?.kind === 'atlas' && /"frame"\s*:\s*\{/.test(content.text);
    if (isAtlas) {
      for (const page of call(() => readAtlas(content.text))) {
        atlasPictures.add(identity(picturePath(path, page)));
      }
    }
    const isLastOutput = content?.kind === 'shapes' && out !== undefined && identity(out) === identity(path);
    if (isAtlas || (isNamed && !isLastOutput)) add(path, folders);
  }

  /** `folders` is undefined for a path that was named on the command line. */
  function visit(path: string, folders?: string): void {
    const isNamed = folders === undefined;
    try {
      const stats = statSync(path, { throwIfNoEntry: isNamed || OUTLINED.test(path) });
      if (stats?.isDirectory()) {
        visitFolder(path, isNamed ? '' : `${folders}${basename(path)}/`);
      } else if (!isNamed && (!stats?.isFile() || PREVIEWS.test(path))) {
        return;
      } else if (/\.json$/i.test(path)) {
        addJson(path, folders ?? '', isNamed);
      } else if (isNamed || OUTLINED.test(path)) {
        add(path, folders ?? '');
      } else if (OTHER_PICTURES.test(path)) {
        listener.warn(
          path,
          'Skipped, as only PNG pictures are traced. Export it as a PNG with transparency.',
        );
      }
    } catch (error) {
      listener.fail(path, error);
    }
  }

  function visitFolder(path: string, folders: string): void {
    if (visited.has(identity(path))) return;
    visited.add(identity(path));
    for (const name of readdirSync(path).sort()) {
      if (!name.startsWith('.') && name !== 'node_modules') visit(join(path, name), folders);
    }
  }

  for (const path of paths.flatMap(expandStars)) visit(path);
  return [...found.values()].filter(
    ({ path }) => !(OUTLINED.test(path) && atlasPictures.has(identity(path))),
  );
}

/** Shells on Windows leave `images/*.png` to the program. */
function expandStars(path: string): string[] {
  if (!basename(path).includes('*') || existsSync(path) || !existsSync(dirname(path))) return [path];
  const pieces = basename(path)
    .split('*')
    .map((piece) => piece.replace(/[^\w]/g, '\\$&'));
  const pattern = new RegExp(`^(?!\\.)${pieces.join('.*')}$`, 'i');
  const names = readdirSync(dirname(path)).filter((name) => pattern.test(name));
  return names.length > 0 ? names.sort().map((name) => join(dirname(path), name)) : [path];
}

/** macOS may spell a name with its accents apart, which would not match the same name in code. */
function stem(path: string): string {
  return basename(path, extname(path)).normalize();
}
