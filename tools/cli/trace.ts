// `hitpoly trace`. Every file is tried, so that one run names every fault; the shapes are written only
// if there was no error.

import { HitpolyError } from '../../js-glue/errors';
import { note, someOf } from '../js/messages';
import type { Key, Note } from '../js/messages';
import { read } from '../js/read';
import type { Found, FoundLevel, Naming } from '../js/reading';
import { toShape } from '../js/shape';
import { picturesOfBody, preferBodies } from './bodies';
import { addUuids } from './cocos-meta';
import { identity, readContent, readNeighbour } from './disk';
import { BLANK } from './entry';
import type { Entry } from './entry';
import { UsageError } from './flags';
import type { TraceRequest } from './flags';
import { findInputs } from './inputs';
import type { Input, Listener } from './inputs';
import { t } from './language';
import { findTiledProject } from './level-project';
import { layerLines, levelSummary } from './level-report';
import { nameApart } from './names';
import { writePreviews } from './previews';
import { causeOf, summary, tell, tellAbout } from './report';
import { printResult, writeResult } from './result';
import type { Gathered } from './result';
import { readStoredFile } from './stored-file';

/** Returns whether all went well. */
export function traceFiles(request: TraceRequest): boolean {
  const { out, preview } = request;
  const run = new Run(request);
  const { inputs, leftOut } = findInputs(request, run);
  if (out !== undefined) {
    if (inputs.some(({ path }) => identity(path) === identity(out)))
      throw new UsageError(t('outIsInput', { name: out }));
    // A file that must not be replaced is refused before the long work starts.
    readStoredFile(out);
  }
  // Bodies go last, as they need the sizes of their pictures.
  const isBodies = ({ format }: Input) => Number(format?.kind === 'bodies');
  inputs.sort((a, b) => isBodies(a) - isBodies(b));
  const wereRead = inputs.filter((input, index) =>
    run.readInput(input, inputs.length > 1 ? `[${index + 1}/${inputs.length}] ` : ''),
  );
  const gathered = run.settleNames();
  const entries = [...gathered.shapes, ...gathered.levels];
  if (preview !== undefined) writePreviews(preview, entries);
  if (run.errors === 0 && entries.every(({ value }) => value === BLANK))
    run.fail(request.paths.join(', '), note('nothingFound'));

  if (run.errors > 0)
    tell(t(out === undefined ? 'failed' : 'failedToFile', { count: run.errors, name: out ?? '' }));
  else if (out === undefined) printResult(gathered);
  else writeResult(out, gathered, [...wereRead.map(({ path }) => path), ...leftOut], request);
  return run.errors === 0;
}

class Run implements Listener {
  errors = 0;
  private shapes: Entry[] = [];
  private levels: Entry[] = [];

  constructor(private readonly request: TraceRequest) {}

  warn(path: string, warning: Note): void {
    tellAbout('warning', path, warning);
  }

  fail(path: string, cause: Note): void {
    this.errors++;
    tellAbout('error', path, cause);
  }

  /** Returns whether it could be read. Nothing is kept of a faulty file, as half would pass for all of it. */
  readInput(input: Input, progress: string): boolean {
    const { path, isNamed } = input;
    const { shapes, levels }: Gathered = { shapes: [], levels: [] };
    try {
      const content = readContent(path);
      input.format = content.format;
      read(content, {
        settings: this.request.settings,
        skipsLargeFrames: !isNamed,
        open: (name) => readNeighbour(path, name),
        pictureSizeOf: (body) => picturesOfBody(body, path, this.shapes)[0]?.size,
        tiledProject: () => findTiledProject(path),
        take: (found) => shapes.push(this.shapeEntry(input, found, progress)),
        takeBlank: (naming) => shapes.push({ ...this.named(input, naming), value: BLANK }),
        takeLevel: (found) => levels.push(this.levelEntry(input, found, progress)),
        warn: (warning) => this.warn(path, warning),
      });
    } catch (error) {
      const cause = causeOf(error);
      const isBlank =
        error instanceof HitpolyError && error.code === 'INVALID_SHAPE' && shapes[0]?.value === BLANK;
      if (isNamed) this.fail(path, cause);
      else this.warn(path, note(isBlank ? 'listedAsBlank' : 'skipped', { cause }));
      if (!isBlank) return false;
    }
    addUuids(path, shapes);
    this.shapes = this.shapes.concat(shapes);
    this.levels = this.levels.concat(levels);
    return true;
  }

  /** Leaves one entry for each name. */
  settleNames(): Gathered {
    const { remaining, replaced } = preferBodies(this.shapes);
    this.inform('bodiesPreferred', replaced);
    return { shapes: this.withUniqueNames(remaining), levels: this.withUniqueNames(this.levels) };
  }

  private withUniqueNames(entries: Entry[]): Entry[] {
    const { kept, renamed, lost } = nameApart(entries);
    this.inform('namedByPath', renamed);
    for (const [{ name, value, input }, winner] of lost) {
      if (JSON.stringify(value) === JSON.stringify(winner.value)) continue;
      const cause = note('nameTaken', { name, origin: winner.input.path });
      if (input.isNamed) this.fail(input.path, cause);
      else this.warn(input.path, note('skipped', { cause }));
    }
    return kept;
  }

  private inform(key: Key, entries: Entry[]): void {
    const names = someOf(entries.map(({ name }) => name));
    if (entries.length > 0 && !this.request.quiet) tell(t(key, { count: entries.length, names }));
  }

  private named(input: Input, { member, cell }: Naming): Omit<Entry, 'value'> {
    const suffix = cell === undefined ? '' : `_${cell}`;
    const shortName = member ?? input.name + suffix;
    const fullName = member === undefined ? input.fullName + suffix : `${input.fullName}/${member}`;
    return {
      input,
      name: this.request.fullNames ? fullName : shortName,
      shortName,
      isMember: member !== undefined,
    };
  }

  private shapeEntry(input: Input, found: Found, progress: string): Entry {
    const { outline, padding } = found;
    const { quiet, preview, settings } = this.request;
    const { maxPoints } = settings.picture;
    const entry = { ...this.named(input, found), value: toShape(outline), size: outline.size, padding };
    const { name } = entry;
    if (!quiet) tell(progress + t('about', { name, cause: summary(outline, maxPoints !== undefined) }));
    for (const cause of outline.warnings)
      this.warn(input.path, name === input.name ? cause : note('about', { name, cause }));
    // Only pictures have an error, and only they obey the cap.
    if (outline.error === undefined && outline.pointCount > (maxPoints ?? Infinity)) {
      this.warn(input.path, note('capIsForPictures', { name }));
    }
    return { ...entry, preview: preview === undefined ? undefined : found.preview() };
  }

  private levelEntry(input: Input, found: FoundLevel, progress: string): Entry {
    const { quiet, preview } = this.request;
    const entry = { ...this.named(input, found), value: found.items, origin: found.origin };
    const { name } = entry;
    if (found.items.length === 0) this.warn(input.path, note('emptyLevel', { name }));
    else if (!quiet) tell(progress + t('about', { name, cause: levelSummary(found) }));
    if (!quiet) layerLines(found).forEach(tell);
    return { ...entry, preview: preview === undefined ? undefined : found.preview() };
  }
}
