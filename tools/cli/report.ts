// What the command says. All of it goes to standard error, which leaves standard output to the shapes.

import type { Outline } from 'hitpoly:bindings';
import { note, noteOf } from '../js/messages';
import type { Key, Note } from '../js/messages';
import { inLanguage, t } from './language';

const SYSTEM_CAUSES = new Map<unknown, Key>([
  ['ENOENT', 'noSuchFile'],
  ['EACCES', 'denied'],
  ['EPERM', 'denied'],
  ['EISDIR', 'isFolder'],
  ['ENOTDIR', 'notFolder'],
  ['EEXIST', 'notFolder'],
  ['ELOOP', 'linkLoop'],
  ['ENOSPC', 'diskFull'],
  ['EROFS', 'readOnly'],
]);

/** Names come from files, so their control characters must not reach the terminal. */
export function tell(line: string): void {
  console.error(
    line.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`),
  );
}

export function tellAbout(kind: 'error' | 'warning', name: string, cause: Note): void {
  tell(t(kind, { cause: note('about', { name, cause }) }));
}

export function causeOf(error: unknown): Note {
  const key = SYSTEM_CAUSES.get((error as NodeJS.ErrnoException).code);
  return key ? note(key) : noteOf(error);
}

export function summary(
  { parts, circles, pointCount, area, size, error }: Outline,
  withError: boolean,
): string {
  const holes = parts.reduce((sum, part) => sum + part.holes.length, 0);
  const facts = pointCount > 0 ? [t('points', { count: pointCount })] : [];
  if (parts.length > 1) facts.push(t('parts', { count: parts.length }));
  if (holes > 0) facts.push(t('holes', { count: holes }));
  if (circles.length > 0) facts.push(t('circles', { count: circles.length }));
  if (size) {
    const [width, height] = size;
    const share = (100 * area) / (width * height);
    facts.push(t(share < 1 ? 'fillsLittle' : 'fills', { share: Math.round(share), width, height }));
  }
  if (withError && error !== undefined)
    facts.push(t('errorReached', { pixels: (Math.ceil(error * 10) / 10).toFixed(1) }));
  return facts.join(inLanguage(', ', '，'));
}
