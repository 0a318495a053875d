// Finds the picture of each page of an atlas. The name that an atlas gives is often stale: people rename
// and copy these files, and engines that are handed the picture separately never notice.

import * as wasm from 'hitpoly:bindings';
import type { Page, Pair } from 'hitpoly:bindings';
import { withObject } from './engine';
import { FORMATS, splitName } from './formats';
import type { Content } from './formats';
import { note } from './messages';
import type { Note } from './messages';

type Open = (path: string) => Uint8Array | undefined;

export interface PagePicture {
  /** From the atlas's folder. If no picture was found, this is the one to report as missing. */
  path: string;
  /** Set when the picture is not the one that the atlas names. */
  warning?: Note;
}

/** What a picture with this stem may be called. */
export function pictureNames(stem: string): string[] {
  return FORMATS.flatMap(({ kind, endings }) => (kind === 'picture' ? endings : [])).map(
    (ending) => `${stem}.${ending}`,
  );
}

/** The first of `paths` that can be opened, with its bytes. A fault in opening one counts as its absence. */
export function firstFound(paths: string[], open: Open): { path: string; bytes: Uint8Array } | undefined {
  for (const path of paths) {
    try {
      const bytes = open(path);
      if (bytes) return { path, bytes };
    } catch {
      // A caller's `open` may throw for a file that is not there.
    }
  }
  return undefined;
}

/** `undefined` if the bytes are not a picture that can be read. */
export function pictureSize(bytes: Uint8Array): Pair | undefined {
  try {
    return withObject(
      () => wasm.Picture.decode(bytes),
      (picture) => picture.size(),
    );
  } catch {
    return undefined;
  }
}

const stemOf = (image: string) => splitName(image.replaceAll('\\', '/'))[0];

/** The stem that a page's picture has if it was renamed with the atlas: `hero2` for `old2` after `old`. */
function ownStem(image: string, pages: Page[], atlasStem: string): string | undefined {
  const [first, stem] = [stemOf(pages[0].image ?? ''), stemOf(image)];
  return stem.startsWith(first) ? atlasStem + stem.slice(first.length) : undefined;
}

/** Chooses between the picture that the page names and the one that has the atlas's own name. */
export function findPagePicture(page: Page, pages: Page[], atlas: Content, open: Open): PagePicture {
  const atlasStem = atlas.stem.replace(/\.atlas$/i, '');
  if (page.image === undefined) {
    const paths = pictureNames(atlasStem);
    return { path: firstFound(paths, open)?.path ?? paths[0] };
  }
  // A picture that has been moved is looked for beside the atlas.
  const steps = page.image.split(/[\\/]/).filter((step) => step !== '');
  const named = firstFound([steps.join('/'), ...steps.slice(-1)], open);
  const asNamed = { path: named?.path ?? steps.join('/') };
  const stem = ownStem(page.image, pages, atlasStem);
  if (stem === undefined || (named && named.path.toLowerCase().replace(/\.\w+$/, '') === stem.toLowerCase()))
    return asNamed;
  const own = firstFound(pictureNames(stem), open);
  if (!own) return asNamed;
  const asOwn = (key: 'pictureMissing' | 'pictureOfOther') => ({
    path: own.path,
    warning: note(key, { named: asNamed.path, name: own.path }),
  });
  if (!named) return asOwn('pictureMissing');

  const [namedFits, ownFits] = [named, own].map(({ bytes }) => {
    const size = pictureSize(bytes);
    return size !== undefined && (page.size ?? size).join() === size.join();
  });
  const prefersOwn = namedFits === ownFits ? isNameStale(named.path, atlas, open) : ownFits;
  return prefersOwn ? asOwn('pictureOfOther') : asNamed;
}

/** Starling and DragonBones never read the name. Otherwise it is stale if that picture has its own atlas. */
function isNameStale(picture: string, { format, ending }: Content, open: Open): boolean {
  if (format.kind === 'atlas' && ['starling', 'dragonBones'].includes(format.dialect)) return true;
  const endings = [ending, ...format.endings];
  return (
    firstFound(
      endings.map((other) => picture.replace(/\.\w+$/, `.${other}`)),
      open,
    ) !== undefined
  );
}
