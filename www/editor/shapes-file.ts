// The project as a shapes file, and back.

import { VERSION, writeShapesFile } from '../../tools/js/shapes-file';
import { levelsOf, withLevels } from './levels';
import type { Level } from './levels';
import { Refusal } from './notices';
import { isObject } from './outline';
import type { Json, JsonObject } from './outline';
import type { Project } from './project';
import { t } from './text';

interface ShapesFile {
  /** The keys besides the shapes and the levels. */
  header: JsonObject;
  shapes: [string, Json][];
  levels: [string, Level][];
}

export function readShapesFile(file: JsonObject): ShapesFile {
  const { shapes, ...header } = file;
  if (file.format !== 'hitpoly' || !isObject(shapes)) throw new Refusal(() => t().notShapesFile);
  const version = JSON.stringify(file.version ?? null);
  if (file.version !== VERSION) throw new Refusal(() => t().unknownVersion(version));
  return { header: withLevels(header, []), shapes: Object.entries(shapes), levels: levelsOf(header) };
}

type NewNames = ReadonlyMap<Json, string>;

/** The header, with each row of `padding` following its shape to its new name. */
export function withPaddingRenamed(header: JsonObject, newNames: NewNames): JsonObject {
  if (!isObject(header.padding)) return header;
  const rows = Object.entries(header.padding).map(([name, pixels]) => [newNames.get(name) ?? name, pixels]);
  return { ...header, padding: Object.fromEntries(rows) };
}

/** The header, with all that it says of shapes following them to their new names. */
export function withShapesRenamed(header: JsonObject, newNames: NewNames): JsonObject {
  const renamed = withPaddingRenamed(header, newNames);
  if (!isObject(header.uuids)) return renamed;
  const rows = Object.entries(header.uuids).map(([uuid, name]) => [uuid, newNames.get(name) ?? name]);
  return { ...renamed, uuids: Object.fromEntries(rows) };
}

/**
 * The header, without what it says of shapes that are gone, or of blank frames that have been given a shape.
 */
function headerFor(header: JsonObject, names: Set<Json>): JsonObject {
  // The command keeps every shape that `traced` does not list. It takes a file with no such key for one of
  // 0.1.
  const saved: JsonObject = header.format === undefined ? { ...header, traced: {} } : { ...header };
  const blank = Array.isArray(header.blank) ? header.blank.filter((name) => !names.has(name)) : undefined;
  if (blank) saved.blank = blank;
  if (isObject(header.uuids)) {
    const known = new Set([...names, ...(blank ?? [])]);
    saved.uuids = Object.fromEntries(Object.entries(header.uuids).filter(([, name]) => known.has(name)));
  }
  if (isObject(header.padding)) {
    saved.padding = Object.fromEntries(Object.entries(header.padding).filter(([name]) => names.has(name)));
  }
  return saved;
}

export function textOf({ entries, header }: Project, ending: string): string {
  const shapes = entries
    .filter(({ shape }) => shape !== null)
    .map(({ name, shape }) => [name, shape] as const);
  return writeShapesFile(
    { shapes, header: headerFor(header, new Set(shapes.map(([name]) => name))) },
    ending,
  );
}
