// The levels of a project. The editor lists them and lets them be removed, and saves the rest as they were
// read.

import { isObject } from './outline';
import type { Json, JsonObject } from './outline';

/** `origin` is its row in the shapes file's `origins`, which only the levels of an LDtk world have. */
export type Level = { items: Json; origin?: Json };

const rowsOf = (table: Json | undefined) => new Map(isObject(table) ? Object.entries(table) : []);

export function levelsOf(header: JsonObject): [string, Level][] {
  const origins = rowsOf(header.origins);
  return [...rowsOf(header.levels)].map(([name, items]) => [name, { items, origin: origins.get(name) }]);
}

/** The header with these levels in place of its own. */
export function withLevels(header: JsonObject, levels: [string, Level][]): JsonObject {
  const tables = {
    levels: levels.map(([name, { items }]) => [name, items]),
    origins: levels.flatMap(([name, { origin }]) => (origin === undefined ? [] : [[name, origin]])),
  };
  const changed = { ...header };
  for (const [key, rows] of Object.entries(tables)) {
    if (rows.length > 0) changed[key] = Object.fromEntries(rows);
    else if (isObject(changed[key])) delete changed[key];
  }
  return changed;
}
