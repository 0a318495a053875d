// Finds modules that need each other to load. An import of types alone is gone by then, and does not count.

import { parseCircular, parseDependencyTree } from 'dpdm';

/**
 * The cycles among these files and what they import, each as a list of paths.
 * @param {string} folder
 * @param {string[]} files paths from `folder`
 */
export async function findImportCycles(folder, files) {
  const entries = files.map((file) => file.replaceAll('\\', '/'));
  const options = { cwd: folder, context: folder, transform: true, exclude: /node_modules/ };
  return parseCircular(await parseDependencyTree(entries, options));
}
