// The shapes file, and writing files so that a failure leaves the old one whole.

import { randomUUID } from 'node:crypto';
import { chmodSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import type { OutlineShape } from '../tools/types';
import { causeOf } from './report';

const STATEMENTS: Record<string, string> = {
  '.js': 'module.exports = ',
  '.cjs': 'module.exports = ',
  '.mjs': 'export default ',
};

/** One shape to a line, so that a change to one sprite is a change to one line. */
export function shapesFile(shapes: Map<string, OutlineShape>, path = ''): string {
  const statement = STATEMENTS[extname(path).toLowerCase()];
  const lines = [...shapes].map(([name, shape]) => {
    // Engines before 2019 end a line at these two, even inside a string.
    const key = JSON.stringify(name).replace(
      /[\u2028\u2029]/g,
      (end) => `\\u${end.charCodeAt(0).toString(16)}`,
    );
    // In a script, but not in JSON, that key would set the prototype.
    return `    ${statement && name === '__proto__' ? `[${key}]` : key}: ${JSON.stringify(shape)}`;
  });
  const json = `{\n  "format": "hitpoly",\n  "version": 1,\n  "shapes": {\n${lines.join(',\n')}\n  }\n}`;
  return statement ? `${statement}${json};\n` : `${json}\n`;
}

export class WriteError extends Error {}

export function writeAtomically(path: string, content: Uint8Array | string): void {
  try {
    const old = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe cannot be replaced.
    if (old && !old.isFile()) return writeFileSync(path, content);
    replace(old ? realpathSync(path) : path, content, old?.mode);
  } catch (error) {
    throw new WriteError(`Could not write ${path}: ${causeOf(error)}`, { cause: error });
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
