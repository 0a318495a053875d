// Writes files so that a failure leaves the old one whole.

import { randomUUID } from 'node:crypto';
import { chmodSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { t } from './language';
import { causeOf } from './report';

export class WriteError extends Error {}

export function writeAtomically(path: string, content: Uint8Array | string): void {
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe cannot be replaced.
    if (old && !old.isFile()) return writeFileSync(path, content);
    replace(old ? realpathSync(path) : path, content, old?.mode);
  } catch (error) {
    throw new WriteError(t('notWritten', { name: path, cause: causeOf(error) }), { cause: error });
  }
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
