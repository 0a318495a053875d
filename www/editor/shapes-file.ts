// The project as a shapes file, and back.

import { writeShapesFile } from '../../tools/js/shapes-file';
import { Refusal } from './notices';
import { isObject } from './outline';
import type { Json, JsonObject } from './outline';
import type { Project } from './project';
import { t } from './text';

const VERSION = 1;

type Named = [string, Json][];

export function readShapesFile(file: JsonObject): { header: JsonObject; shapes: Named; levels: Named } {
  const { shapes, ...header } = file;
  if (file.format !== 'hitpoly' || !isObject(shapes)) throw new Refusal(() => t().notShapesFile);
  const version = JSON.stringify(file.version ?? null);
  if (file.version !== VERSION) throw new Refusal(() => t().unknownVersion(version));
  const levels = levelsOf(header);
  if (isObject(header.levels)) delete header.levels;
  return { header, shapes: Object.entries(shapes), levels };
}

/** They are not shown, only kept. */
export function levelsOf(header: JsonObject): Named {
  return isObject(header.levels) ? Object.entries(header.levels) : [];
}

export function textOf({ entries, header }: Project, ending: string): string {
  const shapes = entries
    .filter(({ shape }) => shape !== null)
    .map(({ name, shape }) => [name, shape] as const);
  return writeShapesFile({ shapes, header }, ending);
}
