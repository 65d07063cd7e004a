import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, sep } from 'node:path';
import { packagePath } from './package-path';

const TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.svg', 'image/svg+xml'],
]);

/** Serves the demo shop on a free loopback port. The URL ends in a slash. */
export async function serveDemo(): Promise<{ url: string; close(): Promise<void> }> {
  const files = await readSite(packagePath('demo'));
  const server = createServer((request, response) => {
    const [path = ''] = (request.url ?? '').split('?');
    const file = files.get(path === '/' ? '/index.html' : path);
    response.writeHead(file ? 200 : 404, {
      'content-type': file?.type ?? 'text/plain',
      'content-security-policy': "default-src 'self'",
    });
    response.end(file?.body ?? 'Not found');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = server.address();
  if (address === null || typeof address === 'string') throw new Error('The demo server got no port.');
  return {
    url: `http://127.0.0.1:${address.port}/`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** The site is read once, so a request's path is only ever a key and never reaches the file system. */
async function readSite(root: string): Promise<Map<string, { type: string; body: Buffer }>> {
  const files = new Map<string, { type: string; body: Buffer }>();
  for (const name of await readdir(root, { recursive: true })) {
    const type = TYPES.get(extname(name));
    if (type) files.set(`/${name.replaceAll(sep, '/')}`, { type, body: await readFile(join(root, name)) });
  }
  return files;
}
