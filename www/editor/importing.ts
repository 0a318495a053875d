// Turns dropped, chosen and pasted files into entries.

import { fromPsd, fromSvg, parsePoints } from 'hitpoly/tools';
import { notify, notifyFailure } from './notices';
import { isObject } from './outline';
import type { Json } from './outline';
import { addPicture, isOpaque, pictureOf, retraced } from './pictures';
import { newEntry, unusedName, withEntry } from './project';
import type { Entry, History, Project } from './project';
import { parseJson, readShapesFile } from './shapes-file';
import { t } from './text';

const PICTURE_ENDING = /\.(png|jpe?g|webp|gif|bmp|avif)$/i;
const LARGEST_FILE = 256 * 1024 * 1024;

/** Reading takes time, in which the user may go on editing: so a file gives a change, to be made after. */
type Change = (project: Project) => Project;

const stem = (file: File) => file.name.replace(/(.)\.[^.]*$/, '$1');

/** One step of undo. A bad file is named and skipped. */
export async function importFiles(history: History, files: File[]): Promise<void> {
  const changes: Change[] = [];
  document.body.ariaBusy = 'true';
  // Pictures go last, to find the shapes of their names already there.
  const isPicture = (file: File) => PICTURE_ENDING.test(file.name);
  for (const file of [...files.filter((file) => !isPicture(file)), ...files.filter(isPicture)]) {
    try {
      if (file.size > LARGEST_FILE) throw new Error(t().hugeFile);
      changes.push(await (isPicture(file) ? readPicture(file) : readOutlines(file)));
    } catch (error) {
      notifyFailure(error, file.name);
    }
  }
  document.body.ariaBusy = 'false';
  history.commit(changes.reduce((project, change) => change(project), history.project));
}

async function readPicture(file: File): Promise<Change> {
  const picture = await addPicture(file);
  return (project) => {
    const entry = project.entries.find(({ name }) => name === stem(file)) ?? newEntry(stem(file));
    return withEntry(project, withPicture(entry, picture));
  };
}

/** Traces the picture only if the entry has no shape yet. */
export function withPicture(old: Entry, id: string): Entry {
  const entry = { ...old, picture: id };
  const picture = pictureOf(entry)!;
  if (entry.shape !== null) {
    if (old.picture) notify(`${entry.name}: ${t().outlineKept}`, 'warning');
    return entry;
  }
  try {
    if (isOpaque(picture)) notify(`${entry.name}: ${t().opaquePicture}`, 'warning');
    return { ...entry, shape: retraced(entry, picture) };
  } catch (error) {
    notifyFailure(error, entry.name);
    return entry;
  }
}

async function readOutlines(file: File): Promise<Change> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const adding = (shapes: [string, unknown][]) => (project: Project) =>
    addShapes(project, shapes as [string, Json][]);
  const options = { onWarning: (message: string) => notify(`${file.name}: ${message}`, 'warning') };
  if (/\.ps[db]$/i.test(file.name)) return adding(Object.entries(fromPsd(bytes, options)));
  const text = decode(bytes);
  if (/\.svg$/i.test(file.name)) return adding([[stem(file), fromSvg(text, options)]]);

  const json = parseJson(text);
  if (!isObject(json)) {
    // A shapes file cut short is still full of numbers, which must not be taken for one polygon.
    if (/"(format|shapes|frames)"\s*:/.test(text)) throw new Error(t().brokenJson);
    return adding([[stem(file), parsePoints(text, options)]]);
  }
  if ('frames' in json || 'textures' in json) throw new Error(t().atlasFile);
  if (typeof json.type === 'string') return adding([[stem(file), json]]);
  const { header, shapes } = readShapesFile(json);
  return (project) => ({
    ...addShapes(project, shapes),
    header: { ...project.header, ...header },
    fileName: file.name,
  });
}

/** A shape takes the place of one with its name. If that one holds edits, it stays under another name. */
function addShapes(start: Project, shapes: [string, Json][]): Project {
  let project = start;
  const displaced: Entry[] = [];
  for (const [name, shape] of shapes) {
    const old = project.entries.find((entry) => entry.name === name);
    if (old?.isEdited && JSON.stringify(old.shape) !== JSON.stringify(shape)) displaced.push(old);
    project = withEntry(project, { ...(old ?? newEntry(name)), shape, isEdited: false });
  }
  for (const old of displaced) {
    const name = unusedName(project, old.name);
    project = withEntry(project, { ...old, name });
    notify(t().keptAs(old.name, name), 'warning');
  }
  const first = project.entries.findIndex((entry) => entry.name === shapes[0]?.[0]);
  return { ...project, current: Math.max(first, 0) };
}

/** Excel and Notepad on a Chinese Windows write UTF-16 or GBK. */
function decode(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder('utf-16le').decode(bytes);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder('utf-16be').decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder('gbk').decode(bytes);
  }
}
