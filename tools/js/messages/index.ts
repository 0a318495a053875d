// Everything that is said about files and shapes, by key, for the functions, the command and the editor.
//
// Each message is a pair: English, then Chinese. `{name}` stands for a value, and `{count:one|many}` for
// the word that suits a number.

import { HitpolyError } from '../../../js-glue/errors';
import type { ErrorCode } from '../../../js-glue/errors';
import { ATLASES } from './atlases';
import { COMMAND } from './command';
import { DRAWINGS } from './drawings';
import { FILES } from './files';
import { LEVELS } from './levels';
import { PICTURES } from './pictures';
import { POINTS } from './points';
import { SHAPES } from './shapes';

const MESSAGES = {
  ...ATLASES,
  ...COMMAND,
  ...DRAWINGS,
  ...FILES,
  ...LEVELS,
  ...PICTURES,
  ...POINTS,
  ...SHAPES,
};

export type Key = keyof typeof MESSAGES;
export type Language = 'en' | 'zh';
export type Values = Readonly<Record<string, string | number | Note | readonly Note[]>>;

/** A warning, or the cause of a refusal. */
export interface Note {
  key: Key;
  values: Values;
}

export const note = (key: Key, values: Values = {}): Note => ({ key, values });

export function say({ key, values }: Note, language: Language): string {
  const words = (value: Values[string]): string => {
    if (typeof value === 'number') return String(Math.abs(value) < 1e9 ? Number(value.toFixed(3)) : value);
    if (typeof value === 'string') return value;
    return [value]
      .flat()
      .map((inner) => say(inner, language))
      .join(language === 'zh' ? '' : ' ');
  };
  const template: string = MESSAGES[key][language === 'zh' ? 1 : 0];
  return template
    .replace(/\{(\w+)(?::(.*?)\|(.*?))?\}/g, (_, name: string, one?: string, many = '') =>
      one === undefined ? words(values[name] ?? '?') : values[name] === 1 ? one : many,
    )
    .trimEnd();
}

/** An error whose message is in English, and can be said again in Chinese. */
export function refusal(code: ErrorCode, cause: Note): HitpolyError {
  return Object.assign(new HitpolyError(code, say(cause, 'en')), cause);
}

/** What an error says, whether it comes from the tools, from a World or from elsewhere. */
export function noteOf(error: unknown): Note {
  const { key, values, crossing, code, message } = Object(error) as Partial<
    Note & Pick<HitpolyError, 'crossing' | 'code' | 'message'>
  >;
  if (crossing) return note('crossing', { x: crossing.x, y: crossing.y });
  if (key !== undefined && Object.hasOwn(MESSAGES, key)) return note(key, values);
  return note(code === 'INVALID_SHAPE' ? 'invalidShape' : 'unexpected', { detail: message ?? String(error) });
}

/** Puts the name of a part of a file before whatever `action` refuses. */
export function within<T>(key: Key, name: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof HitpolyError)) throw error;
    throw refusal(error.code, note(key, { name, cause: noteOf(error) }));
  }
}

/** The first few of a list of names. */
export function someOf(names: readonly string[]): string {
  const SHOWN = 10;
  return names.slice(0, SHOWN).join(', ') + (names.length > SHOWN ? '…' : '');
}
