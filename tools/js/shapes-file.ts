// The shapes file, as JSON or as a module. The command writes it, and the editor reads and writes it.

import JSON5 from 'json5';

export const VERSION = 1;

type Named = Iterable<readonly [name: string, value: unknown]>;

export interface ShapesFile {
  shapes: Named;
  /** Its other keys. */
  header?: Readonly<Record<string, unknown>>;
}

/** Optional keys whose value is an object with a row for each picture or level. They follow the shapes. */
const TABLES = ['origins', 'padding', 'uuids', 'traced'];

const STATEMENTS = new Map([
  ['js', 'module.exports = '],
  ['cjs', 'module.exports = '],
  ['mjs', 'export default '],
]);

const KEY_TYPES = new Map([
  ['format', 'string'],
  ['version', 'number'],
  ['blank', 'string[]'],
  ['padding', 'Record<string, number>'],
  ['uuids', 'Record<string, string>'],
  ['origins', 'Record<string, { x: number; y: number }>'],
]);

const LEVEL_ITEM = `export interface LevelItem {
  name: string;
  class?: string;
  id?: number | string;
  layer?: string;
  shape: Shape;
  options: { x: number; y: number; rotation?: number; oneWay?: { x: number; y: number }; sensor?: boolean };
  properties: Record<string, unknown>;
  tiles?: Record<number, { name?: string; class?: string; properties: Record<string, unknown> }>;
}`;

/** One shape or item to a line, so that a change to one sprite is a change to one line. */
export function writeShapesFile({ shapes, header = {} }: ShapesFile, ending: string): string {
  const { levels, ...others } = { format: 'hitpoly', version: VERSION, ...header } as Record<string, unknown>;
  const [named, namedLevels] = [[...shapes], isRecord(levels) ? Object.entries(levels) : undefined];
  const block = (brackets: string, indent: string, lines: string[]) =>
    lines.length === 0
      ? brackets
      : `${brackets[0]}\n${lines.map((line) => `${indent}  ${line}`).join(',\n')}\n${indent}${brackets[1]}`;
  const member = (key: string, json: string) => `${JSON.stringify(key)}: ${json}`;
  const plain = ([key, value]: readonly [string, unknown]) => member(key, JSON.stringify(value));
  const level = ([name, items]: [string, unknown]) =>
    Array.isArray(items)
      ? member(
          name,
          block(
            '[]',
            '    ',
            items.map((item) => JSON.stringify(item)),
          ),
        )
      : plain([name, items]);
  const table = (key: string, rows: unknown) =>
    isRecord(rows) ? member(key, block('{}', '  ', Object.entries(rows).map(plain))) : plain([key, rows]);
  const json = block('{}', '', [
    ...Object.entries(others)
      .filter(([key]) => !TABLES.includes(key))
      .map(plain),
    member('shapes', block('{}', '  ', named.map(plain))),
    ...(namedLevels
      ? [member('levels', block('{}', '  ', namedLevels.map(level)))]
      : levels === undefined
        ? []
        : [plain(['levels', levels])]),
    ...TABLES.filter((key) => others[key] !== undefined).map((key) => table(key, others[key])),
  ]);

  // Engines before 2019 end a line at these two, even inside a string.
  const safe = (code: string) =>
    code.replace(/[\u2028\u2029]/g, (end) => `\\u${end.charCodeAt(0).toString(16)}`);
  // In a script, but not in JSON, that key would set the prototype.
  const literal = () => json.replace(/([{,]\s*)"__proto__":/g, '$1["__proto__"]:');
  if (/^[cm]?ts$/.test(ending)) {
    return safe(typedModule(literal(), named, namedLevels, Object.keys(others)));
  }
  return safe(STATEMENTS.has(ending) ? `${STATEMENTS.get(ending)}${literal()};\n` : `${json}\n`);
}

function typedModule(literal: string, shapes: Named, levels: Named | undefined, keys: string[]): string {
  const union = (all: Named) =>
    [...all].map(([name]) => `\n  | ${JSON.stringify(name)}`).join('') || ' never';
  const fields = [
    ...keys.map(
      (key) => `${JSON.stringify(key).replace(/^"([a-z]+)"$/, '$1')}: ${KEY_TYPES.get(key) ?? 'unknown'}`,
    ),
    'shapes: Record<ShapeName, Shape>',
    ...(levels ? ['levels: Record<LevelName, LevelItem[]>'] : []),
  ];
  const paragraphs = [
    "import type { Shape } from 'hitpoly';",
    `export type ShapeName =${union(shapes)};`,
    ...(levels ? [`export type LevelName =${union(levels)};`, LEVEL_ITEM] : []),
    `export interface ShapesFile {\n${fields.map((field) => `  ${field};\n`).join('')}}`,
    `const file: ShapesFile = ${literal};`,
    `export const { ${levels ? 'shapes, levels' : 'shapes'} } = file;\nexport default file;\n`,
  ];
  return paragraphs.join('\n\n');
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Whether the text claims to be a shapes file, in any formatter's quotes. It may still be damaged. */
export const isShapesFile = (text: string) => /\bformat["']?\s*:\s*["']hitpoly["']/.test(text);

export interface Module {
  /** `undefined` if it cannot be parsed. */
  value: unknown;
  /** Whether there is code besides what `writeShapesFile` puts round the data. */
  hasOtherCode: boolean;
  hasComments: boolean;
}

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\/\/.*|\/\*[^]*?\*\//g;
const EXPORT = /\b(module\.exports\s*=|export\s+default|const\s+file\s*:\s*ShapesFile\s*=)\s*(?=[{[])/;

const wordsIn = (code: string) => code.replace(STRING_OR_COMMENT, '').match(/[\p{L}_$]+/gu) ?? [];

/** Reads JSON, or a module that exports plain data, as written here or by a formatter. Nothing is run. */
export function readModule(text: string): Module {
  let hasComments = false;
  const code = text.replace(STRING_OR_COMMENT, (match) => {
    hasComments ||= match.startsWith('/');
    return ' '.repeat(match.length);
  });
  const statement = EXPORT.exec(code);
  const start = statement ? statement.index + statement[0].length : Math.max(code.search(/[{[]/), 0);
  const end = endOfBrackets(code, start);
  let value: unknown;
  try {
    const literal = statement ? text.slice(start, end) : text;
    value = JSON5.parse(literal.replace(/([{,]\s*)\[(["']__proto__["'])\]:/g, '$1$2:'));
  } catch {
    value = undefined;
  }
  // A type's fields are named after the file's keys.
  const keys = [...KEY_TYPES.keys(), ...TABLES, ...Object.keys(isRecord(value) ? value : {})];
  const ownWords = new Set(wordsIn(`module.exports key ${typedModule('', [], [], keys)}`));
  const hasOtherCode = wordsIn(code.slice(0, start) + code.slice(end)).some((word) => !ownWords.has(word));
  return { value, hasOtherCode, hasComments };
}

export const parseModule = (text: string) => readModule(text).value;

/** The index after the bracket that closes the one at `start`, in code that has no strings or comments. */
function endOfBrackets(code: string, start: number): number {
  let depth = 0;
  for (const { 0: bracket, index } of code.slice(start).matchAll(/[[\]{}]/g)) {
    depth += '[{'.includes(bracket) ? 1 : -1;
    if (depth === 0) return start + index + 1;
  }
  return code.length;
}

/** The keys beside `shapes` when a second file is opened into the first. Lists and tables are joined. */
export function mergeHeaders<T>(old: Record<string, T>, added: Record<string, T>): Record<string, T> {
  const merged: Record<string, unknown> = { ...old, ...added };
  for (const key of TABLES) {
    const [first, second] = [old[key], added[key]];
    if (isRecord(first) && isRecord(second)) merged[key] = { ...first, ...second };
  }
  if (Array.isArray(old.blank) && Array.isArray(added.blank))
    merged.blank = [...new Set([...old.blank, ...added.blank])];
  return merged as Record<string, T>;
}
