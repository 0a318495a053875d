// A static file server on the loopback address, for the demo and the tests.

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
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(`http://localhost${request.url}`);
    try {
      const file = join(top, decodeURIComponent(pathname.slice(base.length)));
      if (!pathname.startsWith(base) || !(file + sep).startsWith(top + sep)) throw new Error('outside');
      const page = pathname.endsWith('/') ? join(file, 'index.html') : file;
      const body = await readFile(page);
      const type = types[extname(page)] ?? 'application/octet-stream';
      response.writeHead(200, { 'Content-Type': type, 'Cache-Control': 'no-cache' }).end(body);
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code === 'EISDIR') {
        response.writeHead(302, { Location: `./${pathname.split('/').pop()}/${search}` }).end();
      } else {
        response.writeHead(404, { 'Content-Type': 'text/plain' }).end('Not found');
      }
    }
  });
  await new Promise((done, fail) => server.on('error', fail).listen(port, '127.0.0.1', () => done(null)));
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${address.port}${base}`,
    close() {
      server.closeAllConnections();
      return new Promise((done) => server.close(() => done()));
    },
  };
}
