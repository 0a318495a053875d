// Adds what files hold to the project. Nothing that differs is ever replaced: both stay, under two names.

import { mergeHeaders } from '../../tools/js/shapes-file';
import { levelsOf, withLevels } from './levels';
import type { Level } from './levels';
import { notify, notifyFailure } from './notices';
import { sizeOf } from './outline';
import type { Json, JsonObject } from './outline';
import { isOpaque, pictureOf, retraced, withPictureSize } from './pictures';
import { isEmpty, newEntry, unusedName, withEntry, withoutEntries } from './project';
import type { Entry, History, Project } from './project';
import { withPaddingRenamed, withShapesRenamed } from './shapes-file';
import { t } from './text';

/** What one file holds. */
export interface Contents {
  fileName: string;
  shapes?: [name: string, shape: Json][];
  /** Each goes behind the shape of its name, or is traced if there is none. */
  pictures?: [name: string, id: string][];
  levels?: [name: string, level: Level][];
  /** Of an atlas: the ids of its pictures that had been opened before it, each as if it were one sprite. */
  openedSheets?: string[];
  /** Of a shapes file: its other keys. The project is saved under that file's name. */
  header?: JsonObject;
}

export const stem = (fileName: string) => fileName.replace(/(.)\.[^.]*$/, '$1');

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** One step of undo. */
export function merge(history: History, files: Contents[]): void {
  const shapes = namedApart(files, (file) => file.shapes);
  const { project: withShapes, displaced } = addShapes(startingPoint(history.project, files), shapes.named);
  let project = withShapes;
  // Pictures go last, to find the shapes of their names already there.
  for (const [name, id] of namedApart(files, (file) => file.pictures).named) {
    const entry = project.entries.find((other) => other.name === name) ?? newEntry(name);
    project = withEntry(project, withPicture(entry, id));
  }
  for (const file of files) {
    if (!file.header) continue;
    const added = withShapesRenamed(file.header, shapes.newNames.get(file) ?? new Map());
    project = { ...project, header: mergeHeaders(project.header, added), fileName: file.fileName };
  }
  history.commit(addLevels(project, namedApart(files, (file) => file.levels).named));
  if (displaced.length > 0) offerToDiscard(history, displaced);
}

/** The project, without what the files make obsolete. */
function startingPoint(project: Project, files: Contents[]): Project {
  // An editor that looks empty passes nothing of an earlier shapes file on to the next.
  if (isEmpty(project) && files.some(({ header }) => header)) return { ...project, header: {} };
  const sheets = new Set<string | undefined>(files.flatMap(({ openedSheets = [] }) => openedSheets));
  const isUntouchedSheet = (entry: Entry) =>
    sheets.has(entry.picture) && !entry.isEdited && entry.draft.length === 0;
  return withoutEntries(project, new Set(project.entries.filter(isUntouchedSheet)));
}

/** Where files that are opened together differ on a name, each puts its own before it: `boss/Shape 1`. */
function namedApart<T>(
  files: Contents[],
  itemsOf: (file: Contents) => [string, T][] | undefined,
): { named: [string, T][]; newNames: Map<Contents, Map<string, string>> } {
  const items = files.flatMap((file) =>
    (itemsOf(file) ?? []).map(([name, value]) => ({ file, name, value })),
  );
  const firsts = new Map<string, T>();
  const contested = new Set<string>();
  for (const { name, value } of items) {
    if (!firsts.has(name)) firsts.set(name, value);
    else if (!isSame(firsts.get(name)!, value)) contested.add(name);
  }
  const named = new Map([...firsts].filter(([name]) => !contested.has(name)));
  const given: string[] = [];
  const newNames = new Map(files.map((file) => [file, new Map<string, string>()]));
  for (const { file, name, value } of items.filter((item) => contested.has(item.name))) {
    const wanted = name === stem(file.fileName) ? name : `${stem(file.fileName)}/${name}`;
    const unused = unusedName(wanted, (other) => named.has(other));
    named.set(unused, value);
    given.push(unused);
    newNames.get(file)?.set(name, unused);
  }
  if (given.length > 0) notify(() => t().namedApart(given), 'warning');
  return { named: [...named], newNames };
}

/** A shape takes its name, which a game may rely on. A different one that had the name gets another. */
function addShapes(start: Project, shapes: [string, Json][]): { project: Project; displaced: Entry[] } {
  if (shapes.length === 0) return { project: start, displaced: [] };
  const entries = new Map(start.entries.map((entry) => [entry.name, entry]));
  const losers: Entry[] = [];
  for (const [name, shape] of shapes) {
    const old = entries.get(name);
    if (old && isSame(old.shape, shape)) continue;
    const isTaken = old !== undefined && old.shape !== null;
    if (isTaken) losers.push(old);
    const base = isTaken ? { ...newEntry(name), picture: old.picture, settings: old.settings } : old;
    entries.set(name, { ...(base ?? newEntry(name)), shape, isEdited: true });
  }
  const displaced = losers.map((old) => {
    const renamed = { ...old, name: unusedName(old.name, (name) => entries.has(name)) };
    entries.set(renamed.name, renamed);
    return renamed;
  });
  const current = [...entries.keys()].indexOf(shapes[0][0]);
  // A Cocos uuid stays with the name, as the game knows the picture by both.
  const header = withPaddingRenamed(
    start.header,
    new Map(losers.map(({ name }, i) => [name, displaced[i].name])),
  );
  return { project: { ...start, entries: [...entries.values()], current, header }, displaced };
}

/** As with shapes, a different level that had the name gets another. */
function addLevels(project: Project, added: [string, Level][]): Project {
  if (added.length === 0) return project;
  const old = levelsOf(project.header);
  const levels = new Map([...old, ...added]);
  const renamed = old
    .filter(([name, level]) => !isSame(levels.get(name), level))
    .map(([name, level]) => {
      const unused = unusedName(name, (other) => levels.has(other));
      levels.set(unused, level);
      return unused;
    });
  notify(() => t().levelsKept(added.map(([name]) => name)));
  if (renamed.length > 0) notify(() => t().keptAs(renamed), 'warning');
  return { ...project, header: withLevels(project.header, [...levels]) };
}

/** Someone who has traced a hundred sprites again does not want to delete the old hundred one by one. */
function offerToDiscard(history: History, displaced: Entry[]): void {
  const untouched = new Set(displaced);
  notify(() => t().keptAs(displaced.map(({ name }) => name)), 'warning', {
    label: () => t().discardOld,
    holds: () => history.project.entries.some((entry) => untouched.has(entry)),
    accept: () => history.commit(withoutEntries(history.project, untouched)),
  });
}

/** Traces the picture only if the entry has no shape yet. */
export function withPicture(old: Entry, id: string): Entry {
  const entry = { ...old, picture: id };
  const picture = pictureOf(entry)!;
  const warn = (words: () => string) => notify(() => `${entry.name}: ${words()}`, 'warning');
  if (entry.shape !== null) {
    const shape = withPictureSize(entry.shape, entry);
    const size = sizeOf(old.shape);
    const isResized = size && (size.x !== picture.bitmap.width || size.y !== picture.bitmap.height);
    if (old.picture || isResized) warn(() => t().outlineKept);
    return { ...entry, shape };
  }
  try {
    if (isOpaque(picture)) warn(() => t().opaquePicture);
    return { ...entry, shape: retraced(entry, picture), isEdited: false };
  } catch (error) {
    const isUntraced = (other: Entry) =>
      other.id === entry.id && other.picture === id && other.shape === null;
    notifyFailure(error, entry.name, ({ entries }) => entries.some(isUntraced));
    return entry;
  }
}
