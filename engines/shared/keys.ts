// Tells whether two calls of `attach` ask for the same collider. Games write shapes and options as literals,
// and reuse one object for different values, so plain data is compared by its content at the time.

import { isShapesFile } from './outlines';

const ids = new WeakMap<object, number>();
let idsGiven = 0;

export function idOf(value: object): number {
  if (!ids.has(value)) ids.set(value, ++idsGiven);
  return ids.get(value) as number;
}

function isComparedByIdentity(value: unknown): value is object {
  const { release, node } = Object(value) as Record<string, unknown>;
  // A shared shape has `release`, and a Cocos component has `node`.
  return typeof release === 'function' || node !== undefined || isShapesFile(value);
}

/** Equal for equal outlines and options. `data` is left out. */
export function keyOf(outlines: unknown, options: unknown): string {
  const settings = Object.entries(Object(options) as object)
    .filter(([name, value]) => name !== 'data' && value !== undefined)
    .sort(([first], [second]) => (first < second ? -1 : 1));
  try {
    return JSON.stringify(
      [outlines, settings],
      function (this: Record<string, unknown>, name, value: unknown) {
        const original = this[name];
        return isComparedByIdentity(original) ? { id: idOf(original) } : value;
      },
    );
  } catch {
    // Such as a shape that contains itself. `world.add` explains what is wrong with it.
    return `${++idsGiven}`;
  }
}
