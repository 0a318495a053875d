// The shapes file, as JSON or as a module. The command writes it, and the editor reads and writes it.

const VERSION = 1;

type Named = Iterable<readonly [name: string, value: unknown]>;

export interface ShapesFile {
  shapes: Named;
  /** Its other keys. */
  header?: Readonly<Record<string, unknown>>;
}

const STATEMENTS = new Map([
  ['js', 'module.exports = '],
  ['cjs', 'module.exports = '],
  ['mjs', 'export default '],
]);

const LEVEL_ITEM = `export interface LevelItem {
  name: string;
  class?: string;
  id?: number | string;
  layer?: string;
  shape: Shape;
  options: { x: number; y: number; rotation?: number; oneWay?: { x: number; y: number }; sensor?: boolean };
  properties: Record<string, unknown>;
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
  const json = block('{}', '', [
    ...Object.entries(others).map(plain),
    member('shapes', block('{}', '  ', named.map(plain))),
    ...(namedLevels
      ? [member('levels', block('{}', '  ', namedLevels.map(level)))]
      : levels === undefined
        ? []
        : [plain(['levels', levels])]),
  ]);

  // Engines before 2019 end a line at these two, even inside a string.
  const safe = (code: string) =>
    code.replace(/[\u2028\u2029]/g, (end) => `\\u${end.charCodeAt(0).toString(16)}`);
  // In a script, but not in JSON, that key would set the prototype.
  const literal = () => json.replace(/([{,]\s*)"__proto__":/g, '$1["__proto__"]:');
  if (/^[cm]?ts$/.test(ending)) {
    const extras = Object.keys(others).some((key) => key !== 'format' && key !== 'version');
    return safe(typedModule(literal(), named, namedLevels, extras));
  }
  return safe(STATEMENTS.has(ending) ? `${STATEMENTS.get(ending)}${literal()};\n` : `${json}\n`);
}

function typedModule(
  literal: string,
  shapes: Named,
  levels: Named | undefined,
  hasOtherKeys: boolean,
): string {
  const union = (all: Named) =>
    [...all].map(([name]) => `\n  | ${JSON.stringify(name)}`).join('') || ' never';
  const fields = [
    'format: string',
    'version: number',
    'shapes: Record<ShapeName, Shape>',
    ...(levels ? ['levels: Record<LevelName, LevelItem[]>'] : []),
    ...(hasOtherKeys ? ['[key: string]: unknown'] : []),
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

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Parses JSON, or a module that exports JSON. Nothing is ever run. */
export function parseModule(text: string): unknown {
  const start = /^(module\.exports\s*=|export default|const file: ShapesFile =)/m.exec(text);
  const body = start ? text.slice(start.index + start[0].length).replace(/^export [^]*/m, '') : text;
  try {
    return JSON.parse(
      body
        .trimEnd()
        .replace(/;$/, '')
        .replace(/([{,]\s*)\["__proto__"\]:/g, '$1"__proto__":'),
    );
  } catch {
    return undefined;
  }
}
