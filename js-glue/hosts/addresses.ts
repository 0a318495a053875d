// Where a page may find one of the package's wasm files, after whatever a bundler did with its script.

// Known only while the script first runs, and not at all in a module or a worker.
const script = typeof document === 'undefined' ? null : (document.currentScript as HTMLScriptElement | null);
const scriptAddress = (script && script.src) || '';

/** A name alone is looked for beside the page. */
export function besideScript(name: string): string {
  // A `blob:` or `data:` script has no folder.
  return /^[\w+.-]+:\/\//.test(scriptAddress) ? new URL(name, scriptAddress).href : name;
}

/**
 * The addresses to try, the likeliest first.
 * @param path of the file in the package
 * @param besideModule gives its address by `import.meta.url`, or throws where a bundler has dropped that
 */
export function addressesOf(path: string, besideModule: () => URL): string[] {
  const name = path.slice(path.lastIndexOf('/') + 1);
  let address: string;
  try {
    address = besideModule().href;
  } catch {
    // Such a bundler copies no file either, but its page is often served from the project's root.
    return [besideScript(name), `node_modules/hitpoly/${path}`];
  }
  // A Cocos build gives its modules addresses that name no file.
  if (address.startsWith('chunks:')) return [name];
  // Before version 8, Vite's development server moves the script into its cache, and leaves the wasm behind.
  const cache = /\/node_modules\/\.vite[^/]*\/(.+\/)?deps\//.exec(address);
  return [cache ? `${address.slice(0, cache.index)}/node_modules/hitpoly/${path}` : address];
}
