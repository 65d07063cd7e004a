// A stand-in for an OTLP collector, on loopback.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const flat = (attributes = []) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

const recordsOf = (line) =>
  JSON.parse(line).resourceLogs.flatMap(({ resource, scopeLogs }) =>
    scopeLogs
      .flatMap(({ logRecords }) => logRecords)
      .map(({ attributes, body }) => ({
        ...flat(resource.attributes),
        ...flat(attributes),
        body: JSON.parse(body.stringValue),
      })),
  );

/** `answer(body)` may give `[status, headers, text]`, or a promise of it. Only what it answers with 200 is kept in `lines`. */
export async function startCollector() {
  const collector = { requests: [], lines: [], answer: undefined };
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => '');
    collector.requests.push({ url: request.url, headers: request.headers, body });
    const [status, headers, answer] = (await collector.answer?.(body)) ?? [200, {}, '{}'];
    if (status === 200 && body) collector.lines.push(body);
    response.writeHead(status, headers).end(answer);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(collector, {
    address: `http://127.0.0.1:${server.address().port}`,
    records: () => collector.lines.flatMap(recordsOf),
    seqs: () => collector.records().flatMap((record) => record['hatchway.seq'] ?? []),
    file: () => collector.lines.map((line) => `${line}\n`).join(''),
    close() {
      server.close();
      server.closeAllConnections();
    },
  });
}
