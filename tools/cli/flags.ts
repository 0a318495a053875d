// Reads the command line.

import { parseArgs } from 'node:util';
import type { ParseArgsConfig } from 'node:util';
import type { Grid } from 'hitpoly:bindings';
import { RULES, curveTolerance, traceSettings, wholeNumber } from '../js/arguments';
import type { Rule } from '../js/arguments';
import { formatsNamed } from '../js/formats';
import { note } from '../js/messages';
import type { Note } from '../js/messages';
import type { Settings } from '../js/reading';
import { setLanguage, t } from './language';

export class UsageError extends Error {}

export interface TraceRequest {
  paths: string[];
  out: string | undefined;
  preview: string | undefined;
  fullNames: boolean;
  quiet: boolean;
  /** Whether shapes that a person edited are replaced. */
  force: boolean;
  /** The patterns of `--exclude`. */
  excluded: string[];
  /** Whether those in folders are taken. */
  withJpeg: boolean;
  withLevels: boolean;
  settings: Settings;
}

const TEXT = { type: 'string' } as const;
const SWITCH = { type: 'boolean' } as const;

const TRACE_FLAGS = {
  out: { ...TEXT, short: 'o' },
  force: SWITCH,
  exclude: TEXT,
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
  strokes: SWITCH,
  jpeg: SWITCH,
  levels: SWITCH,
  'trace-tiles': SWITCH,
  layers: TEXT,
  quiet: { ...SWITCH, short: 'q' },
};

const badValue = (flag: string, text: string, expected: Note) =>
  new UsageError(t('badValue', { flag, text, expected }));

/** Obeys `--lang`, which every command takes, and returns the other arguments. */
export function withoutLanguageFlag(args: string[]): string[] {
  const at = args.findIndex((arg) => /^--(lang(=|$)|$)/.test(arg));
  if (at < 0 || args[at] === '--') return args;
  const isInline = args[at] !== '--lang';
  const tag = isInline ? args[at].slice('--lang='.length) : (args[at + 1] ?? '');
  if (!/^(en|zh)([-_]|$)/i.test(tag)) throw badValue('lang', tag, note('languageCode'));
  setLanguage(tag);
  return withoutLanguageFlag([...args.slice(0, at), ...args.slice(at + (isInline ? 1 : 2))]);
}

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
      throw new UsageError(
        t(meant ? 'noFlagButLike' : 'noFlag', { command, flag: rawName, meant: meant ?? '' }),
      );
    }
    if (options[name].type === 'boolean') {
      if (value !== undefined) throw new UsageError(t('takesNoValue', { flag: rawName }));
    } else if (!value || (!inlineValue && /^--?[a-z]/.test(value))) {
      throw new UsageError(t('needsValue', { flag: rawName }));
    }
    values[name as keyof T] = value ?? '';
  }
  const number = (flag: keyof T & string, [expected, holds]: Rule) => {
    const text = values[flag];
    if (text === undefined) return undefined;
    if (text.trim() !== '' && holds(Number(text))) return Number(text);
    throw badValue(flag, text, expected);
  };
  /** Every value of a flag that may be repeated. */
  const all = (flag: keyof T) =>
    tokens.flatMap((token) => (token.kind === 'option' && token.name === flag ? (token.value ?? []) : []));
  return { values, positionals, number, all };
}

export function readTraceFlags(args: string[]): TraceRequest {
  const { values, positionals, number, all } = parse('trace', args, TRACE_FLAGS);
  const { out = '' } = values;
  if (formatsNamed(out).some(({ kind, signature }) => signature || kind === 'svg')) {
    throw new UsageError(t('outIsPicture', { name: out }));
  }
  if (positionals.length === 0) throw new UsageError(t('needsInput'));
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
    force: 'force' in values,
    excluded: all('exclude'),
    withJpeg: 'jpeg' in values,
    withLevels: 'levels' in values || 'layers' in values || 'trace-tiles' in values,
    settings: {
      picture: traceSettings(options),
      curveTolerance: curveTolerance(options),
      grid: readGrid(values.grid, number('margin', gap), number('spacing', gap)),
      strokes: 'strokes' in values,
      traceTiles: 'trace-tiles' in values,
      layers: 'layers' in values ? all('layers').flatMap(splitList) : undefined,
    },
  };
}

const splitList = (text: string) => text.split(/\s*[,，]\s*/).filter((name) => name !== '');

function readGrid(text?: string, margin?: number, spacing?: number): Grid | undefined {
  if (text === undefined) {
    if ((margin ?? spacing) !== undefined) throw new UsageError(t('needsGrid'));
    return undefined;
  }
  const [, width, height = width] = /^([1-9]\d{0,4})(?:\s*[x×*]\s*([1-9]\d{0,4}))?$/i.exec(text) ?? [];
  if (!width) throw badValue('grid', text, note('cellSize'));
  return { cell: [Number(width), Number(height)], margin: margin ?? 0, spacing: spacing ?? 0 };
}

/** Returns the port, if one is asked for. */
export function readEditFlags(args: string[]): number | undefined {
  const { positionals, number } = parse('edit', args, { port: TEXT });
  if (positionals.length > 0) throw new UsageError(t('editTakesNoFiles'));
  return number('port', wholeNumber(0, 65535));
}
