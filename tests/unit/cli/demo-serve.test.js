import { get } from 'node:http';
import { afterAll, expect, test } from 'vitest';
import { serveDemo } from '../../../src/cli/demo/serve';

const server = await serveDemo();
afterAll(() => server.close());

/** Sends the path as written, where `fetch` would tidy it. */
const request = (path) => new Promise((resolve) => get(server.url, { path }, (response) => resolve(response.resume())));

test('the demo is served on loopback, whatever the query', async () => {
  expect(new URL(server.url).hostname).toBe('127.0.0.1');
  expect((await request('/?mode=staged')).headers['content-type']).toContain('text/html');
  expect((await request('/tools/orders.js')).headers['content-type']).toContain('text/javascript');
});

test.each(['/../scripts/run.js', '/%2e%2e/scripts/run.js', '/..\\scripts\\run.js', '/tools', '/%'])(
  '%s reaches no file',
  async (path) => expect((await request(path)).statusCode).toBe(404),
);
