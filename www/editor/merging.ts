// Adds what files hold to the project. Nothing that differs is ever replaced: both stay, under two names.

import { notify, notifyFailure } from './notices';
import { sizeOf } from './outline';
import type { Json, JsonObject } from './outline';
import { isOpaque, pictureOf, retraced, withPictureSize } from './pictures';
import { newEntry, unusedName, withEntry, withoutEntries } from './project';
import type { Entry, History, Project } from './project';
import { levelsOf } from './shapes-file';
import { t } from './text';

/** What one file holds. */
export interface Contents {
  fileName: string;
  shapes?: [name: string, shape: Json][];
  /** Each goes behind the shape of its name, or is traced if there is none. */
  pictures?: [name: string, id: string][];
  levels?: [name: string, items: Json][];
  /** Of a shapes file: its other keys. The project is saved under that file's name. */
  header?: JsonObject;
}

export const stem = (fileName: string) => fileName.replace(/(.)\.[^.]*$/, '$1');

const isSame = (a: Json, b: Json) => JSON.stringify(a) === JSON.stringify(b);

/** One step of undo. */
export function merge(history: History, files: Contents[]): void {
  const shapes = namedApart(files, (file) => file.shapes);
  const { project: withShapes, displaced } = addShapes(history.project, shapes);
  let project = withShapes;
  // Pictures go last, to find the shapes of their names already there.
  for (const [name, id] of namedApart(files, (file) => file.pictures)) {
    const entry = project.entries.find((other) => other.name === name) ?? newEntry(name);
    project = withEntry(project, withPicture(entry, id));
  }
  for (const { header, fileName } of files) {
    if (header) project = { ...project, header: { ...project.header, ...header }, fileName };
  }
  history.commit(addLevels(project, namedApart(files, (file) => file.levels)));
  if (displaced.length > 0) offerToDiscard(history, displaced);
}

/** Where files that are opened together differ on a name, each puts its own before it: `boss/Shape 1`. */
function namedApart<T extends Json>(
  files: Contents[],
  itemsOf: (file: Contents) => [string, T][] | undefined,
): [string, T][] {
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
  for (const { file, name, value } of items.filter((item) => contested.has(item.name))) {
    const wanted = name === stem(file.fileName) ? name : `${stem(file.fileName)}/${name}`;
    const unused = unusedName(wanted, (other) => named.has(other));
    named.set(unused, value);
    given.push(unused);
  }
  if (given.length > 0) notify(() => t().namedApart(given), 'warning');
  return [...named];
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
  return { project: { ...start, entries: [...entries.values()], current }, displaced };
}

/** As with shapes, a different level that had the name gets another. */
function addLevels(project: Project, added: [string, Json][]): Project {
  if (added.length === 0) return project;
  const old = levelsOf(project.header);
  const levels = new Map([...old, ...added]);
  const renamed = old.filter(([name, items]) => !isSame(levels.get(name)!, items)).map(([name, items]) => {
    const unused = unusedName(name, (other) => levels.has(other));
    levels.set(unused, items);
    return unused;
  });
  notify(() => t().levelsKept(added.map(([name]) => name)));
  if (renamed.length > 0) notify(() => t().keptAs(renamed), 'warning');
  return { ...project, header: { ...project.header, levels: Object.fromEntries(levels) } };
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
    notifyFailure(error, entry.name);
    return entry;
  }
}
