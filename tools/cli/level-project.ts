// Finds the Tiled project that a map belongs to. A map does not name it.

import { readdirSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';

function projectsIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => /^[^.].*\.tiled-project$/i.test(name));
  } catch {
    // A folder above the game may be closed to this user.
    return [];
  }
}

/** The path from the map's folder of the nearest project file, in that folder or one above it. */
export function findTiledProject(map: string): string | undefined {
  const start = dirname(resolve(map));
  for (let folder = start; ; folder = dirname(folder)) {
    const [name] = projectsIn(folder).sort();
    if (name !== undefined) return relative(start, join(folder, name));
    if (dirname(folder) === folder) return undefined;
  }
}
