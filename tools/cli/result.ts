// Writes what a run has gathered: to standard output, or into the file that `--out` names.

import { existsSync } from 'node:fs';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { splitName } from '../js/formats';
import { note, someOf } from '../js/messages';
import type { Key } from '../js/messages';
import { writeShapesFile } from '../js/shapes-file';
import { identity } from './disk';
import type { Entry } from './entry';
import { withSlashes } from './exclusions';
import type { TraceRequest } from './flags';
import { t } from './language';
import { copyAside, writeAtomically } from './output';
import { tell, tellAbout } from './report';
import { merge, noChanges } from './retrace';
import type { Changes, MergeRules } from './retrace';
import { pack, readStoredFile } from './stored-file';
import type { Section } from './stored-file';

export type Gathered = Record<Section, Entry[]>;

export function printResult({ shapes, levels }: Gathered): void {
  const byName = (entries: Entry[]) => new Map(entries.map((entry) => [entry.name, entry]));
  process.stdout.write(
    writeShapesFile(pack({ shapes: byName(shapes), levels: byName(levels) }, {}, false), 'json'),
  );
}

/** `settled` has the files and folders that this run has read, or has left out on purpose. */
export function writeResult(
  out: string,
  gathered: Gathered,
  settled: string[],
  { force, quiet }: TraceRequest,
): void {
  const old = readStoredFile(out);
  const rules = { ...sourceRules(out, settled), replacesEdits: force || old?.hasRecords === false };
  const changes = noChanges();
  const shapes = merge(old?.shapes ?? new Map(), gathered.shapes, rules, changes);
  const levels = merge(old?.levels ?? new Map(), gathered.levels, rules, changes);
  const file = pack({ shapes, levels }, old?.otherKeys ?? {}, true);

  if (old?.hasRecords === false && changes.replaced.length > 0) {
    const names = someOf(changes.replaced.splice(0));
    tellAbout('warning', out, note('copiedAside', { copy: copyAside(out), names }));
  } else if (old?.hasComments) {
    tellAbout('warning', out, note('commentsCopiedAside', { copy: copyAside(out) }));
  }
  writeAtomically(out, writeShapesFile(file, splitName(basename(out))[1]));
  reportChanges(out, changes, quiet);
  const counts = { shapes: [...file.shapes].length, levels: levels.size, name: out };
  if (!quiet) tell(t(levels.size > 0 ? 'wroteLevels' : 'wroteShapes', counts));
}

function sourceRules(out: string, settled: string[]): Pick<MergeRules, 'sourceOf' | 'isUnread'> {
  const [folder, settledPaths] = [dirname(resolve(out)), new Set(settled.map(identity))];
  const isSettled = (path: string): boolean =>
    settledPaths.has(path) || (dirname(path) !== path && isSettled(dirname(path)));
  return {
    sourceOf: ({ input }) => withSlashes(relative(folder, input.path)),
    isUnread(source) {
      const path = resolve(folder, source.replaceAll('/', sep));
      return existsSync(path) && !isSettled(identity(path));
    },
  };
}

function reportChanges(
  out: string,
  { kept, outdated, moved, replaced, removed }: Changes,
  quiet: boolean,
): void {
  const inform = (key: Key, names: string[]) => {
    if (names.length > 0 && !quiet) tell(t(key, { count: names.length, names: someOf(names) }));
  };
  const warn = (key: Key, names: string[]) => {
    if (names.length > 0)
      tellAbout('warning', out, note(key, { count: names.length, names: names.join(', ') }));
  };
  inform('editsKept', kept);
  inform('editsReplaced', replaced);
  inform('sourcesGone', removed);
  warn('editsMoved', moved);
  warn('editsOutdated', outdated);
}
