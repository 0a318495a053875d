// Finds modules that need each other to load. An import of types alone is gone by then, and does not count.

import { build } from 'esbuild';

/**
 * One cycle among these files and what they import, with its first file again at the end.
 * @param {string} folder
 * @param {string[]} files paths from `folder`
 */
export async function findImportCycle(folder, files) {
  const { metafile } = await build({
    absWorkingDir: folder,
    entryPoints: files.map((file, index) => ({ in: file, out: `${index}` })),
    bundle: true,
    packages: 'external',
    tsconfigRaw: {},
    platform: 'node',
    format: 'esm',
    outdir: 'unwritten',
    write: false,
    metafile: true,
    logLevel: 'error',
  });
  const cleared = new Set();
  /**
   * @param {string[]} paths
   * @param {string[]} trail
   * @returns {string[] | undefined}
   */
  function search(paths, trail) {
    for (const path of paths) {
      if (trail.includes(path)) return [...trail.slice(trail.indexOf(path)), path];
      if (cleared.has(path)) continue;
      const imports = metafile.inputs[path].imports.filter((imported) => !imported.external);
      const cycle = search(imports.map((imported) => imported.path), [...trail, path]);
      if (cycle) return cycle;
      cleared.add(path);
    }
  }
  return search(Object.keys(metafile.inputs), []);
}
