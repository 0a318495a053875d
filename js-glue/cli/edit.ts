// `hitpoly edit`: serves the editor's own files, and nothing else, to this computer alone.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from './serve.mjs';

/** The browser keeps the editor's work by address, so the port should be the same each time. */
const USUAL_PORT = 7391;

export async function serveEditor(folder: string, port: number | undefined): Promise<void> {
  if (!existsSync(join(folder, 'index.html'))) {
    throw new Error(`The editor is missing from ${folder}: install hitpoly again.`);
  }
  const { url } = await serve(folder, { port: port ?? USUAL_PORT }).catch((error: NodeJS.ErrnoException) => {
    if (port === undefined) return serve(folder);
    const cause = error.code === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${error.code})`;
    throw new Error(`Port ${port} ${cause}: give another with --port.`);
  });
  console.log(`Open ${url} in a browser. Ctrl+C stops the editor.`);
}
