// A body drawn in PhysicsEditor takes the place of the automatic outline of its picture.

import { dirname, resolve } from 'node:path';
import { withoutPictureEnding } from './entry';
import type { Entry } from './entry';

const isTraced = ({ input }: Entry) => ['picture', 'atlas', 'svg'].includes(input.format?.kind ?? '');
const folderOf = (path: string) => dirname(resolve(path));

/** The picture and the atlas frame that a body in the file `path` is named after, where that is clear. */
export function picturesOfBody(body: string, path: string, shapes: Entry[]): Entry[] {
  const namesakes = shapes.filter(
    (entry) =>
      isTraced(entry) &&
      `/${withoutPictureEnding(entry.shortName)}`.endsWith(`/${withoutPictureEnding(body)}`),
  );
  const isBeside = ({ input }: Entry) => folderOf(input.path) === folderOf(path);
  const chosen = [false, true].flatMap((isMember) => {
    const ofKind = namesakes.filter((entry) => entry.isMember === isMember);
    return ofKind.length > 1 ? ofKind.filter(isBeside) : ofKind;
  });
  // A namesake of another size is other art.
  const size = (chosen.find(isBeside) ?? chosen[0])?.size;
  return chosen.filter((entry) => entry.size?.join() === size?.join());
}

/** Returns the entries that remain, and those that were given a body's shape. */
export function preferBodies(shapes: Entry[]): { remaining: Entry[]; replaced: Entry[] } {
  const replaced = new Set<Entry>();
  const remaining = shapes.filter((body) => {
    if (body.input.format?.kind !== 'bodies') return true;
    const pictures = picturesOfBody(body.shortName, body.input.path, shapes).filter(
      (picture) => !replaced.has(picture),
    );
    for (const picture of pictures) {
      Object.assign(picture, { value: body.value, preview: body.preview });
      replaced.add(picture);
    }
    return !pictures.some(({ name }) => name === body.name);
  });
  return { remaining, replaced: [...replaced] };
}
