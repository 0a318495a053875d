// Finds a frame's name in a shapes file, though each engine spells names in its own way.

import { HitpolyError } from '../../js-glue/errors';

const SUGGESTIONS = 3;
/** Scores of `matchScore` that are above the length of any name. */
const EXACT = 2e6;
const EXACT_WITH_DASHES = 1e6;

/** Drops a URL's query and escapes, and a picture's file extension. */
function normalise(name: string): string {
  const path = /^[\w-]+:\/\/|^\//.test(name) ? name.replace(/[?#].*/, '') : name;
  const unescaped = path.replace(/(%[0-9a-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
  return unescaped.replace(/\.(png|jpe?g|webp|avif|gif|svg|psd|psb|astc|ktx2?)(\?.*)?$/i, '');
}

const withoutDensity = (name: string) => name.replace(/@[\d.]+x$/, '');

/** How well a name in the file matches a frame's, both normalised. 0 is no match. */
function matchScore(key: string, frame: string): number {
  if (key === frame) return EXACT;
  // Cocos Creator writes the slashes in a plist's names as dashes.
  if (key.replace(/\//g, '-') === frame) return EXACT_WITH_DASHES;
  // Either may have folders that the other lacks. The more of the frame's path a key has, the better.
  if (frame.endsWith(`/${key}`)) return 1 + key.length;
  return key.endsWith(`/${frame}`) ? 1 : 0;
}

/**
 * The one of `keys` for a frame that goes by `names`. Several keys may match equally well if `contentOf`
 * shows them to be copies of one picture.
 */
export function findName(keys: string[], names: string[], contentOf: (key: string) => unknown): string {
  const exact = names.find((name) => keys.includes(name));
  if (exact !== undefined) return exact;
  for (const spell of [normalise, (name: string) => withoutDensity(normalise(name))]) {
    const speltKeys = keys.map(spell);
    for (const name of names) {
      const frame = spell(name);
      const scores = speltKeys.map((key) => matchScore(key, frame));
      const highest = scores.reduce((a, b) => Math.max(a, b), 0);
      if (highest === 0) continue;
      const best = keys.filter((_, i) => scores[i] === highest);
      if (best.length === 1 || new Set(best.map(contentOf)).size === 1) return best[0];
      throw noOutline(`The frame "${name}" could be any of ${quoted(best)}: rename one.`);
    }
  }
  throw noOutline(describeMissing(keys, names[names.length - 1]));
}

function describeMissing(keys: string[], name: string | undefined): string {
  if (!name) return "The sprite's frame has no name to find its outline by: name it, or pass one shape.";
  const base = (path: string) => normalise(path).replace(/.*\//, '').toLowerCase();
  const nearest = keys
    .map((key, index) => ({ key, index, distance: editDistance(base(key), base(name)) }))
    .sort((a, b) => a.distance - b.distance || a.index - b.index)
    .slice(0, SUGGESTIONS)
    .map(({ key }) => key);
  const hint = keys.length > 0 ? `The nearest names in the file are ${quoted(nearest)}` : 'The file is empty';
  return `The frame "${name}" has no outline. ${hint}. Trace its picture too, or pass one shape.`;
}

const noOutline = (message: string) => new HitpolyError('INVALID_ARGUMENT', message);
const quoted = (keys: string[]) => keys.map((key) => `"${key}"`).join(', ');

/** The Levenshtein distance. */
function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, j) => j);
  for (let i = 0; i < from.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < to.length; j++) {
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (from[i] === to[j] ? 0 : 1)));
    }
    row = next;
  }
  return row[to.length];
}
