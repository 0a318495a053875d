// The check on an object of options, for the library, `init` and the tools alike.

import { describe, HitpolyError, invalidArgument } from './errors';

export type Options = Readonly<Record<string, unknown>>;

const NO_OPTIONS: Options = {};
const { hasOwnProperty, toString } = Object.prototype;

/** A misspelt option would otherwise do nothing, in silence. Queries call this, so it makes no garbage. */
export function readOptions(value: unknown, name: string, known: readonly string[]): Options {
  if (value === undefined) return NO_OPTIONS;
  if (!canHoldOptions(value, known)) {
    throw invalidArgument(name, value, `an object with any of ${known.join(', ')}`);
  }
  for (const key in value) {
    if (!known.includes(key) && hasOwnProperty.call(value, key)) {
      const problem = `${name}.${key} is ${describe(value[key])}, but there is no option "${key}"`;
      throw new HitpolyError('INVALID_ARGUMENT', `${problem}: use any of ${known.join(', ')}.`);
    }
  }
  return value;
}

/** A DOMPoint can stand for `{ x, y }`. A list, a buffer or a URL is an argument in the wrong place. */
function canHoldOptions(value: unknown, known: readonly string[]): value is Options {
  if (typeof value !== 'object' || value === null) return false;
  for (let i = 0; i < known.length; i++) if (known[i] in value) return true;
  return toString.call(value) === '[object Object]';
}
