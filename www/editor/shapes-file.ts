// The shapes file, as JSON or as a module: CommonJS is what a mini-game requires.

import { Refusal } from './notices';
import { isObject } from './outline';
import type { Json, JsonObject } from './outline';
import type { Project } from './project';
import { t } from './text';

const VERSION = 1;

const STATEMENTS: Record<string, string | undefined> = {
  js: 'module.exports =',
  cjs: 'module.exports =',
  mjs: 'export default',
};

/** Parses JSON, or a module that exports JSON. Nothing is ever run. */
export function parseJson(text: string): Json | undefined {
  const module = /^(module\.exports\s*=|export default)/m.exec(text);
  const json = module ? text.slice(module.index + module[0].length).trimEnd().replace(/;$/, '') : text;
  try {
    return JSON.parse(json.replaceAll('["__proto__"]:', '"__proto__":')) as Json;
  } catch {
    return undefined;
  }
}

export function readShapesFile(file: JsonObject): { header: JsonObject; shapes: [string, Json][] } {
  const { shapes, ...header } = file;
  if (file.format !== 'hitpoly' || !isObject(shapes)) throw new Refusal(() => t().notShapesFile);
  const version = JSON.stringify(file.version ?? null);
  if (file.version !== VERSION) throw new Refusal(() => t().unknownVersion(version));
  return { header, shapes: Object.entries(shapes) };
}

/** One shape a line, so that a change to one shape is one line of a diff. */
export function writeShapesFile(project: Project, ending: string): string {
  const member = (key: string, value: Json) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`;
  const header = Object.entries({ format: 'hitpoly', version: VERSION, ...project.header });
  const shapes = project.entries.filter((entry) => entry.shape !== null);
  const json = [
    '{',
    ...header.map(([key, value]) => `  ${member(key, value)},`),
    '  "shapes": {',
    shapes.map((entry) => `    ${member(entry.name, entry.shape)}`).join(',\n'),
    '  }',
    '}',
  ].join('\n');
  if (!STATEMENTS[ending]) return `${json}\n`;
  const literal = json
    // As a plain key this would set the prototype.
    .replace(/^( +)("__proto__"):/gm, '$1[$2]:')
    // Before ES2019 these end a line, even in a string.
    .replace(/[\u2028\u2029]/g, (end) => `\\u${end.charCodeAt(0).toString(16)}`);
  return `${STATEMENTS[ending]} ${literal};\n`;
}
