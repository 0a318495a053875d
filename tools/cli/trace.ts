// `hitpoly trace`. Every file is tried, so that one run names every fault; the shapes are written only
// if there was none.

import { basename } from 'node:path';
import { splitName } from '../js/formats';
import { note, someOf } from '../js/messages';
import type { Note } from '../js/messages';
import { read } from '../js/read';
import type { Found, FoundLevel, Preview } from '../js/reading';
import { toShape } from '../js/shape';
import { writeShapesFile } from '../js/shapes-file';
import { identity, readContent, readNeighbour } from './disk';
import { UsageError } from './flags';
import type { TraceRequest } from './flags';
import { findInputs } from './inputs';
import type { Input, Listener } from './inputs';
import { t } from './language';
import { WriteError, writeAtomically } from './output';
import { previewWriter } from './previews';
import { causeOf, levelSummary, summary, tell, tellAbout } from './report';

/** Shapes or levels by name, each with the input that it came from. */
type Results = Map<string, { value: unknown; origin: Input }>;

/** Returns whether all went well. */
export function traceFiles(request: TraceRequest): boolean {
  const { out, quiet } = request;
  const run = new Run(request);
  const found = findInputs(request, run);
  if (out !== undefined && found.some(({ path }) => identity(path) === identity(out))) {
    throw new UsageError(t('outIsInput', { name: out }));
  }
  const inputs = [
    ...found.filter((input) => !input.isOptional),
    ...found.filter((input) => input.isOptional),
  ];
  for (const [index, input] of inputs.entries()) {
    const isRead = run.readInput(input, inputs.length > 1 ? `[${index + 1}/${inputs.length}] ` : '');
    if (!isRead && input.isOptional)
      inputs.push(...input.covered.map((part) => ({ ...part, isOptional: true })));
  }
  const { shapes, levels } = run;
  if (shapes.size + levels.size + run.faults === 0) run.fail(request.paths.join(', '), note('nothingFound'));

  if (run.faults > 0) {
    tell(t(out === undefined ? 'failed' : 'failedToFile', { count: run.faults, name: out ?? '' }));
    return false;
  }
  const values = (results: Results) => [...results].map(([name, { value }]) => [name, value] as const);
  const file = {
    shapes: values(shapes),
    header: levels.size > 0 ? { levels: Object.fromEntries(values(levels)) } : {},
  };
  if (out === undefined) {
    process.stdout.write(writeShapesFile(file, 'json'));
  } else {
    writeAtomically(out, writeShapesFile(file, splitName(basename(out))[1]));
    const counts = { shapes: shapes.size, levels: levels.size, name: out };
    if (!quiet) tell(t(levels.size > 0 ? 'wroteLevels' : 'wroteShapes', counts));
  }
  return true;
}

class Run implements Listener {
  readonly shapes: Results = new Map();
  readonly levels: Results = new Map();
  faults = 0;
  private readonly writePreview: ((name: string, preview: Preview) => void) | undefined;
  private readonly remedy: Note;
  /** The names that the optional input being read has lost, and to which file. */
  private lost: [name: string, origin: string][] = [];

  constructor(private readonly request: TraceRequest) {
    this.writePreview = request.preview === undefined ? undefined : previewWriter(request.preview);
    this.remedy = note(request.fullNames ? 'rename' : 'renameOrFullNames');
  }

  warn(path: string, warning: Note): void {
    tellAbout('warning', path, warning);
  }

  fail(path: string, cause: Note): void {
    this.faults++;
    tellAbout('error', path, cause);
  }

  /** Returns whether it could be read. */
  readInput(input: Input, progress: string): boolean {
    const { path } = input;
    this.lost = [];
    try {
      read(readContent(path), {
        settings: this.request.settings,
        open: (name) => readNeighbour(path, name),
        take: (found) => this.take(input, found, progress),
        takeLevel: (found) => this.takeLevel(input, found, progress),
        warn: (warning) => this.warn(path, warning),
      });
    } catch (error) {
      if (error instanceof WriteError) throw error;
      if (input.isOptional) this.skip(input, causeOf(error));
      else this.fail(path, causeOf(error));
      return false;
    }
    if (this.lost.length > 0) {
      const names = someOf(this.lost.map(([name]) => name));
      this.warn(
        path,
        note('namesTaken', { count: this.lost.length, names, origin: this.lost[0][1], remedy: this.remedy }),
      );
    }
    return true;
  }

  /** Half of a file would pass for all of it. */
  private skip(input: Input, cause: Note): void {
    for (const results of [this.shapes, this.levels]) {
      for (const [name, { origin }] of results) if (origin === input) results.delete(name);
    }
    this.warn(input.path, note('skipped', { cause }));
  }

  /** Returns whether the name was free. */
  private keep(results: Results, name: string, value: unknown, input: Input): boolean {
    const origin = results.get(name)?.origin.path;
    if (origin === undefined) {
      results.set(name, { value, origin: input });
    } else if (input.isOptional) {
      this.lost.push([name, origin]);
    } else {
      this.fail(
        input.path,
        note(results === this.shapes ? 'nameTaken' : 'levelNameTaken', { name, origin, remedy: this.remedy }),
      );
    }
    return origin === undefined;
  }

  private nameOf(input: Input, { member, cell }: { member?: string; cell?: string }): string {
    const { fullNames } = this.request;
    const file = fullNames ? input.fullName : input.name;
    if (member !== undefined) return fullNames ? `${file}/${member}` : member;
    return cell === undefined ? file : `${file}_${cell}`;
  }

  private take(input: Input, found: Found, progress: string): void {
    const { outline, alias } = found;
    const [name, shape] = [this.nameOf(input, found), toShape(outline)];
    if (!this.keep(this.shapes, name, shape, input)) return;
    const other = alias !== undefined && input.isNamed ? this.nameOf(input, { member: alias }) : name;
    if (!this.shapes.has(other)) this.keep(this.shapes, other, shape, input);

    const { maxPoints } = this.request.settings.picture;
    if (!this.request.quiet)
      tell(progress + t('about', { name, cause: summary(outline, maxPoints !== undefined) }));
    for (const cause of outline.warnings)
      this.warn(input.path, name === input.name ? cause : note('about', { name, cause }));
    // Only pictures have an error, and only they obey the cap.
    if (outline.error === undefined && outline.pointCount > (maxPoints ?? Infinity)) {
      this.warn(input.path, note('capIsForPictures', { name }));
    }
    this.writePreview?.(name, found.preview());
  }

  private takeLevel(input: Input, found: FoundLevel, progress: string): void {
    const name = this.nameOf(input, found);
    if (!this.keep(this.levels, name, found.items, input)) return;
    if (found.items.length === 0) this.warn(input.path, note('emptyLevel', { name }));
    else if (!this.request.quiet) tell(progress + t('about', { name, cause: levelSummary(found.items) }));
    this.writePreview?.(name, found.preview());
  }
}
