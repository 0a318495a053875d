// `hitpoly edit`: serves the editor's own files, and nothing else, to this computer alone.

import { once } from 'node:events';
import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join, sep } from 'node:path';

/** The browser keeps the editor's work by address, so the port should be the same each time. */
const USUAL_PORT = 7391;

const TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.mjs', 'text/javascript; charset=utf-8'],
  ['.wasm', 'application/wasm'],
  ['.svg', 'image/svg+xml'],
  ['.png', 'image/png'],
]);

export async function serveEditor(folder: string, port: number | undefined): Promise<void> {
  if (!existsSync(join(folder, 'index.html'))) {
    throw new Error(`The editor is missing from ${folder}: install hitpoly again.`);
  }
  // Requests are looked up here, so no path from one ever reaches the disk.
  const files = new Map<string, Buffer>();
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    const path = join(folder, name);
    if (statSync(path).isFile()) files.set(`/${name.replaceAll(sep, '/')}`, readFileSync(path));
  }
  const server = createServer(({ url = '', method, headers }, response) => {
    const path = url.replace(/\?.*/, '').replace(/\/$/, '/index.html');
    const body = files.get(path);
    if (!/^(localhost|127\.0\.0\.1)(:\d+)?$/i.test(headers.host ?? '')) {
      response.writeHead(403).end('Open the editor at localhost or 127.0.0.1.');
    } else if (method !== 'GET' && method !== 'HEAD') {
      response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    } else if (!body) {
      response.writeHead(404).end('Not found');
    } else {
      const type = TYPES.get(extname(path)) ?? 'application/octet-stream';
      response.writeHead(200, { 'Content-Type': type, 'Cache-Control': 'no-cache' }).end(body);
    }
  });

  const listen = (on: number) => once(server.listen(on, '127.0.0.1'), 'listening');
  await listen(port ?? USUAL_PORT).catch((error: NodeJS.ErrnoException) => {
    if (port === undefined) return listen(0);
    const cause = error.code === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${error.code})`;
    throw new Error(`Port ${port} ${cause}: give another with --port.`);
  });
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  console.log(`Open ${address} in a browser. Ctrl+C stops the editor.`);
}
