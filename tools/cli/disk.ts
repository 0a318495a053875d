// Reads input files, and the files that they name.

import { readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { checkFileSize } from '../js/arguments';
import { identify } from '../js/formats';
import type { Content } from '../js/formats';
import { note, refusal } from '../js/messages';
import { causeOf } from './report';

/** One name for a file, however it is reached. */
export function identity(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

export function readContent(path: string): Content {
  checkFileSize(statSync(path).size);
  return identify(basename(path), readFileSync(path));
}

/** The file that `owner` names by a path from its own folder, if there is one. */
export function readNeighbour(owner: string, name: string): Uint8Array | undefined {
  try {
    const path = resolve(dirname(owner), name);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    // A name in a file must not make the command wait on a pipe or a device.
    if (!stats.isFile()) throw refusal('INVALID_FILE', note('notFile'));
    checkFileSize(stats.size);
    return readFileSync(path);
  } catch (error) {
    throw refusal('INVALID_FILE', causeOf(error));
  }
}
