// The files of `--preview`.

import { join } from 'node:path';
import type { Entry } from './entry';
import { writeAtomically } from './output';

/** Keeps a name well inside the 255 bytes that file systems allow. */
const LONGEST_NAME = 50;

/** The ending `.preview.png` keeps a preview from replacing any art. */
export function writePreviews(folder: string, entries: Entry[]): void {
  const taken = new Set<string>();
  for (const { name, preview } of entries) {
    if (!preview) continue;
    const characters = [...name.replace(/\.png$/i, '').replace(/^\.|[\\/:*?"<>|\p{Cc}]/gu, '_')];
    const base = characters.slice(-LONGEST_NAME).join('');
    let file = base;
    // Windows and macOS do not tell names apart by case.
    for (let copy = 2; taken.has(file.toLowerCase()); copy++) file = `${base}-${copy}`;
    taken.add(file.toLowerCase());
    writeAtomically(join(folder, `${file}.preview.${preview.ending}`), preview.content);
  }
}
