// What a search of a folder passes over: what `--exclude` names, and the copies that tools make.

import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import picomatch from 'picomatch';

const PREVIEW = /\.preview\.(png|svg)$/;
/** Cocos Creator and LayaAir fill these with copies of a project's assets. */
const BUILD_FOLDERS = ['build', 'library', 'local', 'release', 'temp'];
/** LDtk puts each backup in a folder named for its time, inside `backups` unless that setting is changed. */
const LDTK_BACKUP = /(^|\/)backups\/|_\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d(_crash)?\/|\.backup\.\w+$/;

export const withSlashes = (path: string) => path.replaceAll('\\', '/');

/** Hidden files, packages, previews and the build folders of a Cocos or Laya project. */
export function isGenerated(path: string): boolean {
  const name = basename(path);
  if (name.startsWith('.') || name === 'node_modules' || PREVIEW.test(name)) return true;
  const isBeside = (other: string) => existsSync(join(dirname(path), other));
  return BUILD_FOLDERS.includes(name) && isBeside('assets') && isBeside('settings');
}

/** `fromRoot` is the path of an LDtk file from the folder that is being searched. */
export const isLdtkBackup = (fromRoot: string) => LDTK_BACKUP.test(fromRoot);

/** The patterns of `--exclude`. Each may fit a name, or a path from the searched or the current folder. */
export class Exclusions {
  private readonly tests: [pattern: string, fits: (path: string) => boolean][];
  private readonly used = new Set<string>();

  constructor(patterns: string[]) {
    this.tests = patterns.map((pattern) => [
      pattern,
      picomatch(withSlashes(pattern).replace(/(?<=.)\/+$/, ''), { nocase: true, dot: true }),
    ]);
  }

  has(path: string, fromRoot: string): boolean {
    const spellings = [basename(path), fromRoot, relative('.', path), resolve(path)].map(withSlashes);
    const fitting = this.tests.filter(([, fits]) => spellings.some((spelling) => fits(spelling)));
    for (const [pattern] of fitting) this.used.add(pattern);
    return fitting.length > 0;
  }

  unused(): string[] {
    return this.tests.map(([pattern]) => pattern).filter((pattern) => !this.used.has(pattern));
  }
}
