// A static file server for this computer alone: for `hitpoly edit`, the demo and the tests.
// It is JavaScript so that the build's scripts can import it as it is.

import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, resolve, sep } from 'node:path';

/** @type {Record<string, string>} */
const MIME_TYPES = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.mjs': 'text/javascript; charset=utf-8',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/**
 * Serves `folder` under the URL path `base`. Port 0 takes any free port.
 * @param {string} folder
 * @param {{ port?: number, base?: string, mimeTypes?: Record<string, string> }} [options]
 * @returns {Promise<{ url: string, close(): Promise<void> }>} `url` ends with a slash
 */
export async function serve(folder, { port = 0, base = '/', mimeTypes = {} } = {}) {
  const top = resolve(folder);
  const types = { ...MIME_TYPES, ...mimeTypes };
  const server = createServer(async ({ url = '', method, headers }, response) => {
    // Another site could point its own name at this computer, and then read the answers.
    if (!/^(localhost|127\.0\.0\.1)(:\d+)?$/i.test(headers.host ?? '')) {
      return response.writeHead(403).end('Open this page at localhost or 127.0.0.1.');
    }
    if (method !== 'GET' && method !== 'HEAD') return response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    const [path] = url.split('?');
    try {
      const file = join(top, decodeURIComponent(path.slice(base.length)));
      if (!path.startsWith(base) || path.includes('//') || !(file + sep).startsWith(top + sep)) {
        throw new Error('outside the folder');
      }
      const page = path.endsWith('/') ? join(file, 'index.html') : file;
      const body = await readFile(page);
      const type = types[extname(page)] ?? 'application/octet-stream';
      response.writeHead(200, { 'Content-Type': type, 'Cache-Control': 'no-cache' }).end(body);
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code === 'EISDIR') {
        response.writeHead(302, { Location: `./${path.split('/').pop()}/${url.slice(path.length)}` }).end();
      } else {
        response.writeHead(404, { 'Content-Type': 'text/plain' }).end('Not found');
      }
    }
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${address.port}${base}`,
    close() {
      server.closeAllConnections();
      return new Promise((done) => server.close(() => done()));
    },
  };
}
