// Getting the work out: the shapes file, and the clipboard.

import { isValid } from './judge';
import { levelsOf } from './levels';
import { stem } from './merging';
import { dismissAll, notify } from './notices';
import { isPolygon, partsOf, toPair } from './outline';
import type { Json } from './outline';
import type { Entry, Project } from './project';
import { textOf } from './shapes-file';
import { t } from './text';

export type Ending = 'json' | 'js' | 'cjs' | 'mjs' | 'ts' | 'mts';

/** The kind of the shapes file that was opened. */
export function endingOf({ fileName }: Project): Ending {
  return (/\.([cm]?js|m?ts)$/i.exec(fileName)?.[1].toLowerCase() as Ending | undefined) ?? 'json';
}

/** A faulty shape is saved too, with a warning: refusing would put the rest of the work at risk. */
export function download(project: Project, ending: Ending): void {
  dismissAll();
  if (project.entries.some((entry) => entry.shape !== null) || levelsOf(project.header).length > 0) {
    const link = document.createElement('a');
    link.download = `${stem(project.fileName)}.${ending}`;
    link.href = URL.createObjectURL(new Blob([textOf(project, ending)]));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    notify(() => t().saved(link.download));
  }
  const warn = (about: 'leftOut' | 'unfinished' | 'savedFaulty', isMeant: (entry: Entry) => boolean) => {
    const names = project.entries.filter(isMeant).map((entry) => entry.name);
    if (names.length > 0) notify(() => t()[about](names), 'warning');
  };
  warn('leftOut', (entry) => entry.shape === null && entry.draft.length === 0);
  warn('unfinished', (entry) => entry.draft.length > 0);
  warn('savedFaulty', (entry) => !isValid(entry.shape));
}

/** A bare list for a plain polygon. A list cannot hold holes or parts, so those give the whole shape. */
export function codeFor(shape: Json): string {
  const parts = partsOf(shape);
  const isPlain = parts.length === 1 && isPolygon(parts[0]) && parts[0].rings.length === 1;
  if (!isPlain || parts[0].rings[0].points.length === 0) return JSON.stringify(shape);
  return JSON.stringify(parts[0].rings[0].points.map(toPair)).replaceAll(',', ', ');
}

export async function copyCode({ name, shape, draft }: Entry, field: HTMLTextAreaElement): Promise<void> {
  const code = codeFor(shape);
  try {
    await navigator.clipboard.writeText(code);
    notify(() => (code.startsWith('[') ? t().copiedList : t().copiedShape));
  } catch {
    // A page on plain HTTP has no clipboard.
    field.select();
    notify(() => t().copyByHand, 'warning');
  }
  if (draft.length > 0) notify(() => t().unfinished([name]), 'warning');
}
