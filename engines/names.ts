// Finds a frame in a shapes file, though each engine spells its name in a way of its own.

import { HitpolyError } from '../js-glue/errors';

const SUGGESTIONS = 3;

/** Without a URL's query and escapes, or a picture's ending. */
function plain(name: string): string {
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

/** How well a key names a frame, both being plain: 0 for not at all. */
function fit(key: string, frame: string): number {
  // Cocos Creator writes the slashes in a plist's names as dashes.
  if (key === frame || key.replace(/\//g, '-') === frame) return key === frame ? 2e6 : 1e6;
  // Either may have folders that the other lacks. The more of the frame's path a key has, the better.
  if (frame.endsWith(`/${key}`)) return 1 + key.length;
  return key.endsWith(`/${frame}`) ? 1 : 0;
}

/** The key for a frame that goes by `names`, or an error that says why there is none. */
export function findKey(keys: string[], names: string[]): string {
  const exact = names.find((name) => keys.includes(name));
  if (exact !== undefined) return exact;
  for (const spell of [plain, (name: string) => withoutDensity(plain(name))]) {
    const spelt = keys.map(spell);
    for (const name of names) {
      const frame = spell(name);
      const fits = spelt.map((key) => fit(key, frame));
      const most = fits.reduce((a, b) => Math.max(a, b), 0);
      const best = keys.filter((_, i) => most > 0 && fits[i] === most);
      if (best.length === 1) return best[0];
      if (best.length > 1)
        throw noOutline(`The frame "${name}" could be any of ${quoted(best)}: rename one.`);
    }
  }
  throw noOutline(missing(keys, names[0]));
}

function missing(keys: string[], name: string | undefined): string {
  if (!name) return "The sprite's frame has no name to find its outline by: name it, or pass one shape.";
  const base = (path: string) => plain(path).replace(/.*\//, '').toLowerCase();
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
