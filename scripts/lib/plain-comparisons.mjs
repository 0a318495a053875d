// Cocos Creator parses every script as TypeScript, where `a<b&c>=d` or `a<b|c>(d)` starts a list of type
// arguments. Inside brackets of its own, a `<` cannot pair with a later `>`.

import { parse } from 'acorn';

/** @param {string} code */
export function withPlainComparisons(code) {
  /** @type {[at: number, bracket: string][]} */
  const insertions = [];
  /** @type {unknown[]} */
  const pending = [parse(code, { ecmaVersion: 'latest', sourceType: 'module' })];
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value !== 'object' || value === null) continue;
    const node = /** @type {import('acorn').AnyNode} */ (value);
    if (node.type === 'BinaryExpression' && (node.operator === '<' || node.operator === '<<')) {
      insertions.push([node.start, '('], [node.end, ')']);
    }
    for (const child of Object.values(value)) pending.push(child);
  }
  insertions.sort(([a], [b]) => a - b);
  const pieces = insertions.map(([at, bracket], i) => code.slice(insertions[i - 1]?.[0] ?? 0, at) + bracket);
  return pieces.join('') + code.slice(insertions.at(-1)?.[0] ?? 0);
}
