// What the command says. All of it goes to standard error, which leaves standard output to the shapes.

import type { Outline } from 'hitpoly:bindings';

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: 'There is no such file or folder.',
  EACCES: 'Permission is denied.',
  EPERM: 'Permission is denied.',
  EISDIR: 'It is a folder, where a file is needed.',
  ENOTDIR: 'Part of the path is a file, where a folder is needed.',
  EEXIST: 'Part of the path is a file, where a folder is needed.',
  ENOSPC: 'The disk is full.',
  EROFS: 'The disk is read-only.',
};

/** Names come from files, so their control characters must not reach the terminal. */
export function tell(line: string): void {
  console.error(
    line.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`),
  );
}

export function causeOf(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return SYSTEM_CAUSES[code] ?? message;
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export function summary({ parts, pointCount, area, size, error }: Outline, withError: boolean): string {
  const holes = parts.reduce((sum, part) => sum + part.holes.length, 0);
  const facts = [count(pointCount, 'point')];
  if (parts.length > 1) facts.push(count(parts.length, 'part'));
  if (holes > 0) facts.push(count(holes, 'hole'));
  if (size) {
    const share = (100 * area) / (size[0] * size[1]);
    facts.push(`fills ${share < 1 ? 'under 1' : Math.round(share)}% of ${size[0]} × ${size[1]}`);
  }
  if (withError && error !== undefined) facts.push(`error ${(Math.ceil(error * 10) / 10).toFixed(1)} px`);
  return facts.join(', ');
}
