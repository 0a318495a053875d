// Reads the command line.

import { parseArgs } from 'node:util';
import type { ParseArgsConfig } from 'node:util';
import type { Grid, TraceSettings } from 'hitpoly:bindings';
import { RULES, curveTolerance, traceSettings, wholeNumber } from '../tools/arguments';
import type { Rule } from '../tools/arguments';

export class UsageError extends Error {}

export interface TraceRequest {
  paths: string[];
  out: string | undefined;
  preview: string | undefined;
  fullNames: boolean;
  quiet: boolean;
  picture: TraceSettings;
  grid: Grid | undefined;
  curveTolerance: number;
}

const TEXT = { type: 'string' } as const;
const SWITCH = { type: 'boolean' } as const;

const TRACE_FLAGS = {
  out: { ...TEXT, short: 'o' },
  preview: TEXT,
  tolerance: TEXT,
  threshold: TEXT,
  'max-points': TEXT,
  'min-area': TEXT,
  'no-holes': SWITCH,
  grid: TEXT,
  margin: TEXT,
  spacing: TEXT,
  'full-names': SWITCH,
  quiet: { ...SWITCH, short: 'q' },
};

/** Node's strict mode would do the checks, in words meant for programmers. */
function parse<T extends NonNullable<ParseArgsConfig['options']>>(
  command: string,
  args: string[],
  options: T,
) {
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  const values: Partial<Record<keyof T, string>> = {};
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { name, rawName, value, inlineValue } = token;
    if (!Object.hasOwn(options, name)) {
      const letters = (word: string) => word.replace(/[-_]/g, '').toLowerCase();
      const meant = Object.keys(options).find(
        (flag) => name.length > 2 && letters(flag).includes(letters(name)),
      );
      throw new UsageError(`${command} has no flag ${rawName}.${meant ? ` Did you mean --${meant}?` : ''}`);
    }
    if (options[name].type === 'boolean') {
      if (value !== undefined) throw new UsageError(`${rawName} takes no value.`);
    } else if (!value || (!inlineValue && /^--?[a-z]/.test(value))) {
      throw new UsageError(`${rawName} needs a value.`);
    }
    values[name as keyof T] = value ?? '';
  }
  const number = (flag: keyof T & string, [expected, holds]: Rule) => {
    const text = values[flag];
    if (text === undefined) return undefined;
    if (text.trim() !== '' && holds(Number(text))) return Number(text);
    throw new UsageError(`--${flag} is "${text}": give ${expected}.`);
  };
  return { values, positionals, number };
}

export function readTraceFlags(args: string[]): TraceRequest {
  const { values, positionals, number } = parse('trace', args, TRACE_FLAGS);
  if (/\.(png|jpe?g|webp|svg|ps[db])$/i.test(values.out ?? '')) {
    throw new UsageError(
      `--out is "${values.out}", the name of a picture: give one that ends in .json or .js.`,
    );
  }
  if (positionals.length === 0) throw new UsageError('trace needs a file or a folder.');
  const options = {
    tolerance: number('tolerance', RULES.tolerance),
    threshold: number('threshold', RULES.threshold),
    maxPoints: number('max-points', RULES.maxPoints),
    minArea: number('min-area', RULES.minArea),
    holes: !('no-holes' in values),
  };
  const gap = wholeNumber(0, 8192);
  return {
    paths: positionals,
    out: values.out === '-' ? undefined : values.out,
    preview: values.preview,
    fullNames: 'full-names' in values,
    quiet: 'quiet' in values,
    picture: traceSettings(options),
    grid: readGrid(values.grid, number('margin', gap), number('spacing', gap)),
    curveTolerance: curveTolerance(options),
  };
}

function readGrid(text?: string, margin?: number, spacing?: number): Grid | undefined {
  if (text === undefined) {
    if ((margin ?? spacing) !== undefined) throw new UsageError('--margin and --spacing need --grid.');
    return undefined;
  }
  const [, width, height = width] = /^([1-9]\d{0,4})(?:\s*[x×*]\s*([1-9]\d{0,4}))?$/i.exec(text) ?? [];
  if (!width)
    throw new UsageError(`--grid is "${text}": give a cell's width and height in pixels, as in 96x128.`);
  return { cell: [Number(width), Number(height)], margin: margin ?? 0, spacing: spacing ?? 0 };
}

/** Returns the port, if one is asked for. */
export function readEditFlags(args: string[]): number | undefined {
  const { positionals, number } = parse('edit', args, { port: TEXT });
  if (positionals.length > 0)
    throw new UsageError('edit takes no files: drop them on the page that it serves.');
  return number('port', wholeNumber(0, 65535));
}
