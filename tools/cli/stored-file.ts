// The shapes file as the command sees it: each shape or level, with all that other keys say about it.

import { readFileSync, statSync } from 'node:fs';
import { note } from '../js/messages';
import { VERSION, isRecord, isShapesFile, readModule } from '../js/shapes-file';
import type { ShapesFile } from '../js/shapes-file';
import { decode } from '../js/text';
import { BLANK } from './entry';
import { UsageError } from './flags';
import { t } from './language';
import { causeOf } from './report';

export const SECTIONS = ['shapes', 'levels'] as const;
export type Section = (typeof SECTIONS)[number];

export interface Stored {
  value: unknown;
  /** The input's path from the shapes file's folder, and a hash of what `trace` last made of it. */
  traced?: { source: string; hash: string };
  uuids?: string[];
  padding?: unknown;
  origin?: unknown;
}

export type Sections = Record<Section, Map<string, Stored>>;

export interface StoredFile extends Sections {
  /** Keys that the command does not know, which it carries over. */
  otherKeys: Record<string, unknown>;
  /** Without the key `traced`, as in a file of version 0.1, edited shapes cannot be told from the rest. */
  hasRecords: boolean;
  hasComments: boolean;
}

const entriesOf = (value: unknown) => (isRecord(value) ? Object.entries(value) : []);

/** `undefined` if there is nothing to lose at `path`. Throws if what is there must not be replaced. */
export function readStoredFile(path: string): StoredFile | undefined {
  const refuse = (key: 'outIsOther' | 'outIsDamaged' | 'outHasCode' | 'outIsNewer' | 'notUtf8') =>
    new UsageError(t('outRefused', { name: path, cause: note(key) }));
  let bytes: Buffer;
  try {
    // A device or a pipe is written to, and a folder is refused when it is written.
    if (!statSync(path).isFile()) return undefined;
    bytes = readFileSync(path);
  } catch (error) {
    if (['noSuchFile', 'notFolder'].includes(causeOf(error).key)) return undefined;
    throw new Error(t('outRefused', { name: path, cause: causeOf(error) }), { cause: error });
  }
  let text: string;
  try {
    text = decode(bytes);
  } catch {
    throw refuse(isShapesFile(bytes.toString('latin1')) ? 'notUtf8' : 'outIsOther');
  }
  if (text.trim() === '') return undefined;
  if (!isShapesFile(text)) throw refuse('outIsOther');
  const { value, hasOtherCode, hasComments } = readModule(text);
  if (hasOtherCode) throw refuse('outHasCode');
  if (value === undefined) throw refuse('outIsDamaged');
  if (!isRecord(value) || value.format !== 'hitpoly') throw refuse('outIsOther');
  if (value.version !== VERSION) throw refuse('outIsNewer');
  if (!isRecord(value.shapes) || !isRecord(value.levels ?? {})) throw refuse('outIsDamaged');
  return { ...unpack(value), hasComments };
}

function unpack(file: Record<string, unknown>): Omit<StoredFile, 'hasComments'> {
  const { shapes, levels, blank, uuids, padding, origins, traced, ...otherKeys } = file;
  const stored = (section: unknown) =>
    new Map<string, Stored>(entriesOf(section).map(([name, value]) => [name, { value }]));
  const sections = { shapes: stored(shapes), levels: stored(levels) };
  for (const name of Array.isArray(blank) ? blank.map(String) : []) {
    if (!sections.shapes.has(name)) sections.shapes.set(name, { value: BLANK });
  }
  for (const [uuid, name] of entriesOf(uuids)) {
    const shape = sections.shapes.get(String(name));
    if (shape) shape.uuids = [...(shape.uuids ?? []), uuid];
  }
  for (const [name, pixels] of entriesOf(padding))
    Object.assign(sections.shapes.get(name) ?? {}, { padding: pixels });
  for (const [name, origin] of entriesOf(origins)) Object.assign(sections.levels.get(name) ?? {}, { origin });
  for (const [source, record] of entriesOf(traced)) {
    for (const section of SECTIONS) {
      for (const [name, hash] of entriesOf(isRecord(record) && record[section]))
        Object.assign(sections[section].get(name) ?? {}, { traced: { source, hash } });
    }
  }
  return { ...sections, otherKeys, hasRecords: isRecord(traced) };
}

/** The inverse of reading. The key `traced` is written only if `withRecords`. */
export function pack(
  sections: Sections,
  otherKeys: Record<string, unknown>,
  withRecords: boolean,
): ShapesFile {
  const [shapes, levels] = [[...sections.shapes], [...sections.levels]];
  const blank = shapes.filter(([, { value }]) => value === BLANK).map(([name]) => name);
  const tables = Object.entries({
    uuids: shapes.flatMap(([name, { uuids = [] }]) => uuids.map((uuid) => [uuid, name])),
    padding: shapes.flatMap(([name, { padding }]) => (padding ? [[name, padding]] : [])),
    origins: levels.flatMap(([name, { origin }]) => (origin === undefined ? [] : [[name, origin]])),
    levels: levels.map(([name, { value }]) => [name, value]),
  }).flatMap(([key, rows]) => (rows.length > 0 ? [[key, Object.fromEntries(rows)] as const] : []));
  return {
    shapes: shapes.filter(([, { value }]) => value !== BLANK).map(([name, { value }]) => [name, value]),
    header: {
      ...otherKeys,
      ...(blank.length > 0 && { blank }),
      ...Object.fromEntries(tables),
      ...(withRecords && { traced: recordsOf(sections) }),
    },
  };
}

/** `{ source: { shapes: { name: hash }, levels: { name: hash } } }`. */
function recordsOf(sections: Sections): unknown {
  // Any text may be a name or a path, so these objects have no prototype.
  const bySource: Record<string, Partial<Record<Section, Record<string, string>>>> = Object.create(null);
  for (const section of SECTIONS) {
    for (const [name, { traced }] of sections[section]) {
      if (traced) ((bySource[traced.source] ??= {})[section] ??= Object.create(null))[name] = traced.hash;
    }
  }
  return bySource;
}
