// Turns the paths on the command line into the list of files to read.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { findPagePicture, pictureNames } from '../js/atlas-pictures';
import { formatsNamed, splitName } from '../js/formats';
import type { Content, Format } from '../js/formats';
import { note } from '../js/messages';
import type { Key, Note } from '../js/messages';
import { otherBinary } from '../js/other-formats';
import { parseAtlas } from '../js/sheets';
import { identity, readContent, readNeighbour } from './disk';
import { Exclusions, isGenerated, isLdtkBackup } from './exclusions';
import type { TraceRequest } from './flags';
import { causeOf } from './report';

export interface Input {
  path: string;
  /** The file's name without its ending. */
  name: string;
  /** The same, after the folders between it and the one that was given. */
  fullName: string;
  /** A fault in a file that is named on the command line is an error. In any other it is a warning. */
  isNamed: boolean;
  /** For art, this goes by the ending until the file has been read. */
  format: Format | undefined;
}

export interface Listener {
  warn(path: string, warning: Note): void;
  fail(path: string, cause: Note): void;
}

export interface Inputs {
  inputs: Input[];
  /** Files and folders that are meant to give nothing: excluded ones, and the pictures of atlases. */
  leftOut: string[];
}

/** Refusals of a data file that may hold frames or bodies, which are worth a warning in a folder. */
const MISSED_DATA: readonly Key[] = ['otherAtlas', 'otherBodies', 'notUtf8'];

/** These are known by their ending. The rest share theirs with all sorts of other files. */
const isArt = ({ kind }: Format) => kind === 'picture' || kind === 'photoshop' || kind === 'svg';
const mayBeRead = (name: string) => formatsNamed(name).some(({ inFolder }) => inFolder);
/** A link is a second name for the same art, and the game may well use both. So only folders are resolved. */
const keyOf = (path: string) => join(identity(dirname(path)), basename(path));

export function findInputs(request: TraceRequest, listener: Listener): Inputs {
  const search = new Search(request);
  for (const path of request.paths.flatMap(expandStars)) {
    try {
      if (statSync(path).isDirectory()) search.visitFolder(path, '');
      else search.addNamed(path);
    } catch (error) {
      listener.fail(path, causeOf(error));
    }
  }
  return search.finish(listener);
}

class Search {
  private readonly found = new Map<string, Input>();
  /** By identity, the pictures of atlases and the level files of projects, with whether that was named. */
  private readonly parts = new Map<string, { isOwnerNamed: boolean }>();
  private readonly skipped: [path: string, cause: Note][] = [];
  private readonly excluded: string[] = [];
  private readonly visited = new Set<string>();
  private readonly exclusions: Exclusions;

  constructor(private readonly request: TraceRequest) {
    this.exclusions = new Exclusions(request.excluded);
  }

  addNamed(path: string): void {
    const { out } = this.request;
    const formats = formatsNamed(path);
    const content =
      formats.some((format) => !isArt(format)) && statSync(path).isFile() ? readContent(path) : undefined;
    const isLastOutput =
      content?.format.kind === 'shapes' && out !== undefined && identity(out) === identity(path);
    if (!isLastOutput) this.add(path, undefined, content?.format ?? formats[0], content);
  }

  /** `folders` is the path from the folder that was given, with a slash at its end. */
  visitFolder(path: string, folders: string): void {
    if (this.visited.has(identity(path))) return;
    this.visited.add(identity(path));
    for (const entry of readdirSync(path, { withFileTypes: true }).sort((a, b) =>
      a.name < b.name ? -1 : 1,
    )) {
      const { name } = entry;
      const inner = join(path, name);
      if (isGenerated(inner)) continue;
      try {
        if (this.exclusions.has(inner, folders + name)) {
          this.exclude(inner);
        } else {
          const stats = statSync(inner);
          if (stats.isDirectory()) this.visitFolder(inner, `${folders}${name}/`);
          else if (stats.isFile()) this.addFromFolder(inner, folders);
        }
      } catch (error) {
        // A link that leads nowhere, or a name that cannot be spelt, is worth a word only if it could be art.
        if (entry.isDirectory() || mayBeRead(name))
          this.skipped.push([inner, name.includes('\ufffd') ? note('nameNotUtf8') : causeOf(error)]);
      }
    }
  }

  finish(listener: Listener): Inputs {
    for (const pattern of this.exclusions.unused())
      listener.warn(`--exclude ${pattern}`, note('excludesNothing'));
    for (const [path, cause] of this.skipped) {
      const isTaken = this.parts.has(identity(path)) || this.found.has(keyOf(path));
      if (!isTaken) listener.warn(path, note('skipped', { cause }));
    }
    const isPart = ({ path, isNamed }: Input) => {
      const part = this.parts.get(identity(path));
      return part !== undefined && (part.isOwnerNamed || !isNamed);
    };
    const inputs = [...this.found.values()].filter((input) => !isPart(input));
    return { inputs, leftOut: [...this.excluded, ...this.parts.keys()] };
  }

  private addFromFolder(path: string, folders: string): void {
    const { withJpeg, withLevels } = this.request;
    const other = otherBinary('', splitName(basename(path))[1]);
    if (other?.key === 'otherPicture') this.skipped.push([path, other]);
    const art = formatsNamed(path).find(isArt);
    const content = art ? undefined : this.readData(path);
    const format = art ?? content?.format;
    if (!format?.inFolder || (format.kind === 'ldtk' && isLdtkBackup(folders + basename(path)))) return;
    if (format.inFolder === 'jpeg' && !withJpeg) this.skipped.push([path, note('needsJpegFlag')]);
    else if (format.inFolder === 'levels' && !withLevels) this.skipped.push([path, note('needsLevelsFlag')]);
    else this.add(path, folders, format, content);
  }

  /** The content of an atlas, a map or bodies. Most files with those endings are something else. */
  private readData(path: string): Content | undefined {
    if (!mayBeRead(path)) return undefined;
    try {
      const content = readContent(path);
      return isArt(content.format) ? undefined : content;
    } catch (error) {
      const [stem, ending] = splitName(basename(path));
      const isProse =
        ending === 'txt' && !pictureNames(stem).some((name) => existsSync(join(dirname(path), name)));
      if (MISSED_DATA.includes(causeOf(error).key) && !isProse) this.skipped.push([path, causeOf(error)]);
      return undefined;
    }
  }

  /** The picture of an excluded atlas must not be traced whole in its place. */
  private exclude(path: string): void {
    this.excluded.push(identity(path));
    if (!mayBeRead(path) || formatsNamed(path).some(isArt)) return;
    try {
      if (statSync(path).isFile()) this.addParts(path, readContent(path), false);
    } catch {
      // A fault in an excluded file is of no interest.
    }
  }

  private add(path: string, folders: string | undefined, format?: Format, content?: Content): void {
    const [name] = splitName(basename(path));
    const isNamed = folders === undefined;
    if (this.found.get(keyOf(path))?.isNamed && !isNamed) return;
    this.found.set(keyOf(path), { path, name, fullName: (folders ?? '') + name, isNamed, format });
    if (content) this.addParts(path, content, isNamed);
  }

  private addParts(path: string, content: Content, isOwnerNamed: boolean): void {
    // A grid is asked for to cut up sheets, whatever else lies beside them.
    if (content.format.kind === 'atlas' && this.request.settings.grid && !isOwnerNamed) return;
    for (const part of partsOf(path, content).map((name) => identity(resolve(dirname(path), name)))) {
      if (part !== identity(path) && !this.parts.get(part)?.isOwnerNamed)
        this.parts.set(part, { isOwnerNamed });
    }
  }
}

/** An atlas's pictures, or a project's level files. Faults are reported when the file is read. */
function partsOf(path: string, content: Content): string[] {
  const { format, text } = content;
  try {
    if (format.kind === 'ldtk') {
      const links = text.matchAll(/"externalRelPath"\s*:\s*("(?:[^"\\]|\\.)*")/g);
      return [...links].map(([, name]) => JSON.parse(name) as string);
    }
    if (format.kind !== 'atlas') return [];
    const { pages } = parseAtlas(content, format.dialect);
    return pages.map(
      (page) => findPagePicture(page, pages, content, (name) => readNeighbour(path, name)).path,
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
