// Writes files so that a failure leaves the old one whole.

import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { t } from './language';
import { causeOf } from './report';

export function writeAtomically(path: string, content: Uint8Array | string): void {
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe cannot be replaced.
    if (old && !old.isFile()) return writeFileSync(path, content);
    replace(old ? realpathSync(path) : path, content, old?.mode);
  } catch (error) {
    throw new Error(t('notWritten', { name: path, cause: causeOf(error) }), { cause: error });
  }
}

/** Copies a file to `NAME.bak`, or to `NAME.2.bak` and so on if that is taken. Returns the copy's path. */
export function copyAside(path: string): string {
  let copy = `${path}.bak`;
  for (let count = 2; existsSync(copy); count++) copy = `${path}.${count}.bak`;
  writeAtomically(copy, readFileSync(path));
  return copy;
}

function replace(path: string, content: Uint8Array | string, mode: number | undefined): void {
  mkdirSync(dirname(path), { recursive: true });
  const draft = join(dirname(path), `.hitpoly-${randomUUID()}.tmp`);
  try {
    writeFileSync(draft, content, { flag: 'wx', flush: true });
    if (mode !== undefined) chmodSync(draft, mode);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
