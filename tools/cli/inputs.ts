// Turns the paths on the command line into the list of files to read.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { formatsNamed, splitName } from '../js/formats';
import type { Content, Format } from '../js/formats';
import { note } from '../js/messages';
import type { Note } from '../js/messages';
import { otherBinary } from '../js/other-formats';
import { pagePaths, parseAtlas } from '../js/sheets';
import { identity, readContent } from './disk';
import type { TraceRequest } from './flags';
import { causeOf } from './report';

export interface Input {
  path: string;
  /** The file's name without its ending. */
  name: string;
  /** The same, after the folders between it and the one that was given. */
  fullName: string;
  /** Whether it was named on the command line. */
  isNamed: boolean;
  /** A fault in it is only a warning, and its names give way to those of others. */
  isOptional: boolean;
  /** The inputs that it stands in for: an atlas's pictures, or a project's levels. */
  covered: Input[];
}

export interface Listener {
  warn(path: string, warning: Note): void;
  fail(path: string, cause: Note): void;
}

const PREVIEWS = /\.preview\.(png|svg)$/;

/** These are known by their ending. The rest share theirs with all sorts of other files. */
const isArt = ({ kind }: Format) => kind === 'picture' || kind === 'photoshop' || kind === 'svg';

export function findInputs(request: TraceRequest, listener: Listener): Input[] {
  const found = new Map<string, Input>();
  /** By its identity, the input that stands in for a file. */
  const owners = new Map<string, Input>();
  const unwanted: [path: string, reason: Note][] = [];
  const visited = new Set<string>();

  function add(path: string, folders: string | undefined, isOptional: boolean, content?: Content): void {
    const [name] = splitName(basename(path));
    const input = {
      path,
      name,
      fullName: (folders ?? '') + name,
      isNamed: folders === undefined,
      isOptional,
      covered: [],
    };
    // A link is a second name for the same art, and the game may well use both.
    const key = join(identity(dirname(path)), basename(path));
    if (found.get(key)?.isNamed && !input.isNamed) return;
    found.set(key, input);
    // A grid is asked for to cut up sheets, whatever else lies beside them.
    if (content && !(isOptional && request.settings.grid)) {
      for (const part of partsOf(path, content)) owners.set(identity(part), input);
    }
  }

  function addNamed(path: string): void {
    const content =
      formatsNamed(path).some((format) => !isArt(format)) && statSync(path).isFile()
        ? readContent(path)
        : undefined;
    const isLastOutput =
      content?.format.kind === 'shapes' &&
      request.out !== undefined &&
      identity(request.out) === identity(path);
    if (!isLastOutput) add(path, undefined, false, content);
  }

  function contentIfKnown(path: string): Content | undefined {
    try {
      return readContent(path);
    } catch (error) {
      // Its sheet is about to be traced whole, which is unlikely to be meant.
      if (causeOf(error).key === 'otherAtlas') unwanted.push([path, causeOf(error)]);
      return undefined;
    }
  }

  function addFromFolder(path: string, folders: string): void {
    const candidates = formatsNamed(path).filter(({ inFolder }) => inFolder);
    const content = candidates.length === 0 || candidates.some(isArt) ? undefined : contentIfKnown(path);
    const format = content?.format ?? candidates.find(isArt);
    const other = otherBinary('', splitName(basename(path))[1]);
    if (other?.key === 'otherPicture') {
      unwanted.push([path, other]);
    } else if (format?.inFolder === 'jpeg' && !request.withJpeg) {
      unwanted.push([path, note('needsJpegFlag')]);
    } else if (format?.inFolder === 'levels' && !request.withLevels) {
      unwanted.push([path, note('needsLevelsFlag')]);
    } else if (format?.inFolder && !(content && isArt(format))) {
      add(path, folders, !isRequired(format, path, content), content);
    }
  }

  function visitFolder(path: string, folders: string): void {
    if (visited.has(identity(path))) return;
    visited.add(identity(path));
    for (const entry of readdirSync(path, { withFileTypes: true }).sort((a, b) =>
      a.name < b.name ? -1 : 1,
    )) {
      const { name } = entry;
      if (name.startsWith('.') || name === 'node_modules' || PREVIEWS.test(name)) continue;
      const inner = join(path, name);
      let stats;
      try {
        stats = statSync(inner);
      } catch (error) {
        // A link that leads nowhere, or a name that cannot be spelt, is worth a word only if it could be art.
        const isMisspelt = name.includes('\ufffd');
        if (entry.isDirectory() || formatsNamed(name).some(({ inFolder }) => inFolder)) {
          unwanted.push([inner, isMisspelt ? note('nameNotUtf8') : causeOf(error)]);
        }
        continue;
      }
      attempt(inner, () => {
        if (stats.isDirectory()) visitFolder(inner, `${folders}${name}/`);
        else if (stats.isFile()) addFromFolder(inner, folders);
      });
    }
  }

  function attempt(path: string, action: () => void): void {
    try {
      action();
    } catch (error) {
      listener.fail(path, causeOf(error));
    }
  }

  for (const path of request.paths.flatMap(expandStars)) {
    attempt(path, () => (statSync(path).isDirectory() ? visitFolder(path, '') : addNamed(path)));
  }
  for (const [path, cause] of unwanted) {
    const isTaken = owners.has(identity(path)) || found.has(join(identity(dirname(path)), basename(path)));
    if (!isTaken) listener.warn(path, note('skipped', { cause }));
  }
  return [...found.values()].filter((input) => {
    const owner = owners.get(identity(input.path));
    const isCovered = owner !== undefined && owner !== input && !(input.isNamed && owner.isOptional);
    if (isCovered) owner.covered.push(input);
    return !isCovered;
  });
}

function isRequired(format: Format, path: string, content: Content | undefined): boolean {
  if (format.inFolder !== 'required' || !formatsNamed(path).includes(format)) return false;
  try {
    // LayaAir's dialect comes as .json too.
    return !content || format.kind !== 'atlas' || parseAtlas(content, format.dialect).isTexturePacker;
  } catch {
    return true;
  }
}

/** The paths of an atlas's pictures, or of a project's levels. Faults are reported when the file is read. */
function partsOf(path: string, content: Content): string[] {
  const beside = (name: string) => resolve(dirname(path), name);
  const { format, stem, text } = content;
  try {
    if (format.kind === 'ldtk') {
      return [...text.matchAll(/"externalRelPath"\s*:\s*("(?:[^"\\]|\\.)*")/g)].map(([, name]) =>
        beside(JSON.parse(name) as string),
      );
    }
    if (format.kind !== 'atlas') return [];
    return parseAtlas(content, format.dialect).pages.flatMap(
      (page) => pagePaths(page, stem).map(beside).find(existsSync) ?? [],
    );
  } catch {
    return [];
  }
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
