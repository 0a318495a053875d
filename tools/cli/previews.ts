// The files of `--preview`.

import { join } from 'node:path';
import type { Preview } from '../js/reading';
import { writeAtomically } from './output';

/** Keeps a name well inside the 255 bytes that file systems allow. */
const LONGEST_NAME = 50;

/** Returns a function that writes one shape's preview. The ending keeps it from replacing any art. */
export function previewWriter(folder: string): (name: string, preview: Preview) => void {
  const taken = new Set<string>();
  return (name, { ending, content }) => {
    const characters = [...name.replace(/\.png$/i, '').replace(/^\.|[\\/:*?"<>|\p{Cc}]/gu, '_')];
    const base = characters.slice(-LONGEST_NAME).join('');
    let file = base;
    // Windows and macOS do not tell names apart by case.
    for (let copy = 2; taken.has(file.toLowerCase()); copy++) file = `${base}-${copy}`;
    taken.add(file.toLowerCase());
    writeAtomically(join(folder, `${file}.preview.${ending}`), content);
  };
}
