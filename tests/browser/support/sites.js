import { createServer } from 'node:http';

/** In every test page: `tool(name, members?, options?)` registers a tool whose runs are noted in `runs`. */
const PRELUDE = `<!doctype html><meta charset="utf-8"><script>
  window.runs = [];
  window.tool = (name, { execute = () => ({ done: name }), ...members } = {}, options) =>
    document.modelContext.registerTool(
      {
        name,
        description: name.replaceAll('_', ' '),
        ...members,
        execute(input, context) {
          runs.push({ name, input });
          return execute(input, context);
        },
      },
      options,
    );
</script>`;

/** One loopback server for any number of sites: the browser takes every `*.localhost` for a secure site of its own. */
export async function serveSites() {
  const routes = new Map();
  const requests = [];
  let count = 0;
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, `http://${request.headers.host}`);
    // The browser asks for an icon when it likes, and would report a missing one in the page's console.
    if (url.pathname === '/favicon.ico') return response.writeHead(204).end();
    const route = routes.get(url.origin + url.pathname);
    const body = Buffer.concat(await request.toArray()).toString();
    if (route)
      requests.push({ method: request.method, origin: url.origin, path: url.pathname, query: url.search, body });
    response.writeHead(route ? 200 : 404, { 'content-type': 'text/html', ...route?.headers });
    response.end(await route?.body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const newOrigin = (name = `site${++count}`) => `http://${name}.localhost:${server.address().port}`;

  return {
    requests,
    newOrigin,
    /** Serves `html` and gives its URL. Without `origin` it is on a site of its own. `bare` leaves out the prelude. */
    page(html, { origin = newOrigin(), path = '/', headers, bare = false } = {}) {
      routes.set(origin + path, { body: bare ? html : PRELUDE + html, headers });
      return origin + path;
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
