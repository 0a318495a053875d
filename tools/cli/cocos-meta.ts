// Reads the ids that Cocos Creator keeps in `FILE.meta`. A sprite frame has no path in a built game, so
// the adapter needs its id to tell two frames of one name apart.

import { basename } from 'node:path';
import { isRecord } from '../js/shapes-file';
import { decode } from '../js/text';
import { readNeighbour } from './disk';
import { withoutPictureEnding } from './entry';
import type { Entry } from './entry';

interface Meta {
  uuid: string;
  /** Sprite frames and textures. Creator 2 keys them by name, and Creator 3 gives each a `name`. */
  subAssets: { name: string; uuid: string }[];
}

/** Sets `uuids` on the entries that came from the picture or atlas at `path`. */
export function addUuids(path: string, entries: Entry[]): void {
  const meta = readMeta(path);
  if (!meta) return;
  const byName = new Map(meta.subAssets.map(({ name, uuid }) => [creatorName(name), uuid]));
  for (const entry of entries) {
    if (entry.isMember) {
      const uuid = byName.get(creatorName(entry.shortName));
      if (uuid !== undefined) entry.uuids = [uuid];
    } else if (entry.shortName === entry.input.name) {
      // In Creator 3, the ids of a picture's sub-assets are its own with a suffix, so they add nothing.
      const others = meta.subAssets.map(({ uuid }) => uuid).filter((uuid) => !uuid.startsWith(meta.uuid));
      entry.uuids = [meta.uuid, ...others];
    }
  }
}

/** Creator writes the slashes in a frame's name as dashes. */
const creatorName = (name: string) => withoutPictureEnding(name).replace(/[\\/]/g, '-');

function readMeta(path: string): Meta | undefined {
  let meta: unknown;
  try {
    const bytes = readNeighbour(path, `${basename(path)}.meta`);
    meta = bytes && JSON.parse(decode(bytes));
  } catch {
    // Unity's .meta files are YAML.
    return undefined;
  }
  if (!isRecord(meta) || typeof meta.uuid !== 'string' || !isRecord(meta.subMetas)) return undefined;
  const subAssets = Object.entries(meta.subMetas).flatMap(([key, asset]) =>
    isRecord(asset) && typeof asset.uuid === 'string'
      ? { name: typeof asset.name === 'string' ? asset.name : key, uuid: asset.uuid }
      : [],
  );
  return { uuid: meta.uuid, subAssets };
}
