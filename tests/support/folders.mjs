// Temporary folders outside the checkout, removed when the test file's process ends.

import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { root } from '../../scripts/lib/run.mjs';

const top = realpathSync(mkdtempSync(join(tmpdir(), 'hitpoly-')));
process.on('exit', () => rmSync(top, { recursive: true, force: true }));

/** Stands for a file or folder of the checkout, to be copied. */
export const copyOf = (path) => ({ from: join(root, path) });

/** `files` maps each path to its text, its bytes or a `copyOf`. */
export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    if (content.from) cpSync(content.from, join(folder, path), { recursive: true });
    else writeFileSync(join(folder, path), content);
  }
  return folder;
}

export const folderWith = (files = {}) => writeFiles(mkdtempSync(join(top, 'f-')), files);
