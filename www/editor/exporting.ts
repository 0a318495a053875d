// Getting the work out: the shapes file, and the clipboard.

import { verdictOn } from './judge';
import { notify } from './notices';
import { isPolygon, partsOf, toPair } from './outline';
import type { Json } from './outline';
import type { Project } from './project';
import { writeShapesFile } from './shapes-file';
import { t } from './text';

/** A faulty shape is saved too, with a warning: refusing would put the rest of the work at risk. */
export function download(project: Project, kind: 'json' | 'js'): void {
  // A module that was opened is saved as the same kind of module.
  const ending = (kind === 'js' && /\.([cm]js)$/.exec(project.fileName)?.[1]) || kind;
  const link = document.createElement('a');
  link.download = `${project.fileName.replace(/\.[^.]*$/, '')}.${ending}`;
  link.href = URL.createObjectURL(new Blob([writeShapesFile(project, ending)]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);

  const empty = project.entries.filter((entry) => entry.shape === null);
  const faulty = project.entries.filter((entry) => verdictOn(entry.shape).fault !== undefined);
  const names = (entries: typeof empty) => entries.map((entry) => entry.name).join(', ');
  notify(t().saved(link.download));
  if (empty.length > 0) notify(t().leftOut(names(empty)), 'warning');
  if (faulty.length > 0) notify(t().savedFaulty(names(faulty)), 'warning');
}

/** A bare list for a plain polygon. A list cannot hold holes or parts, so those give the whole shape. */
export function codeFor(shape: Json): string {
  const parts = partsOf(shape);
  const isPlain = parts.length === 1 && isPolygon(parts[0]) && parts[0].rings.length === 1;
  if (!isPlain || parts[0].rings[0].points.length === 0) return JSON.stringify(shape);
  return JSON.stringify(parts[0].rings[0].points.map(toPair)).replaceAll(',', ', ');
}

export async function copyCode(shape: Json, field: HTMLTextAreaElement): Promise<void> {
  const code = codeFor(shape);
  try {
    await navigator.clipboard.writeText(code);
    notify(code.startsWith('[') ? t().copiedList : t().copiedShape);
  } catch {
    // A page on plain HTTP has no clipboard.
    field.select();
    notify(t().copyByHand, 'warning');
  }
}
