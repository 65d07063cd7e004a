import { describe, expect, test } from 'vitest';
import { collectorOf } from '../../../src/protocol/forwarding';
import { sampleLog } from '../../browser/support/sample-log';
import { decision, outcome } from './drafts';
import { forwardedLog } from './forwarded-log';
import { times } from './support';

const DAY = 86_400_000;
const calls = (count, rest) => times(count, () => decision(rest));
const upTo = (count) => times(count, (n) => n + 1);

describe('a collector', () => {
  const of = (address, headers = '') => collectorOf({ address, headers, inputs: false, results: false });

  test.each([
    [' https://otel.example.com:4318/ ', 'https://otel.example.com:4318/v1/logs'],
    ['https://example.com/otlp/v1/logs?tenant=a', 'https://example.com/otlp/v1/logs?tenant=a'],
    ['http://[::1]:4318', 'http://[::1]:4318/v1/logs'],
  ])('may be at %s', (address, url) => expect(of(address).url).toBe(url));

  test.each([
    ['Authorization=Bearer%20x,X-Org=7', { Authorization: 'Bearer x', 'X-Org': '7' }],
    ['Authorization=Basic YQ==', { Authorization: 'Basic YQ==' }],
    ['X-Key: a%20b,c=d\nX-Org: 7', { 'X-Key': 'a%20b,c=d', 'X-Org': '7' }],
  ])('takes the headers %j', (headers, expected) =>
    expect(Object.fromEntries(of('https://example.com', headers).headers)).toEqual(expected),
  );

  test.each([
    ['http://otel.example.com', '', 'https://'],
    ['http://127.0.0.1.example.com', '', 'https://'],
    ['otel.example.com', '', 'an address such as'],
    ['https://ada:hunter2@example.com', '', 'in a header'],
    ['https://example.com', 'A: b\r\nhunter2', 'Header 2'],
    ['https://example.com', 'Cookie: hunter2', 'cannot be set'],
  ])('may not be %s with %j, and the error quotes no credential', (address, headers, cause) => {
    expect(of(address, headers)).toContain(cause);
    expect(of(address, headers)).not.toContain('hunter2');
  });
});

describe('what is sent', () => {
  test('is each event once and in order, with its checkpoints, rulesets and definitions', async () => {
    const it = await forwardedLog({ inputs: true, results: true, labels: { device: 'LT-1' } }, await sampleLog());
    await it.add(...calls(300));
    await it.flush();
    const records = it.collector.records();
    const ofType = (type) => records.filter((record) => record['hatchway.record'] === type).map(({ body }) => body);
    expect(ofType('event')).toEqual(await it.db.events.toArray());
    expect(ofType('checkpoint')).toEqual(await it.db.checkpoints.toArray());
    expect([ofType('ruleset').length, ofType('definition').length]).toEqual([2, 2]);
    expect(records.find((record) => record['gen_ai.tool.name'] === 'wire_money')).toMatchObject({
      'host.name': 'LT-1',
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.call.arguments': expect.stringContaining('INV-7'),
      'mcp.method.name': 'tools/call',
      'hatchway.verdict': 'deny',
      'hatchway.hash': expect.stringMatching(/^[0-9a-f]{64}$/),
    });
  });

  test.each([
    [{}, []],
    [{ inputs: true }, ['asked-for']],
    [{ results: true }, ['came-back']],
  ])('has inputs and results only if chosen: %j', async (choice, shown) => {
    const it = await forwardedLog(choice);
    const kept = (value) => ({ digest: 'd', bytes: 1, value });
    const signals = [
      { type: 'input.amount', confidence: 1, amount: 48.15, path: '/asked-for' },
      { type: 'input.foreign_url', confidence: 1, source: 'https://asked-for.example' },
    ];
    const receipts = [{ analyzer: 'input', version: 1, digest: 'd', covers: [], signals }];
    const inputs = {
      input: kept('asked-for'),
      completed_input: { digest: 'd', bytes: 1, excerpt: 'asked-for' },
      receipts,
    };
    const at = { origin: 'https://a.example', top_origin: 'https://a.example', tool: 'pay' };
    await it.add(
      {
        ...decision(),
        ...inputs,
        url: 'https://a.example/?q=asked-for',
        operations: [{ name: 'x', risk: 'READ', ...inputs }],
      },
      {
        ...outcome(1),
        receipts: [{ ...receipts[0], signals: [{ type: 'result.secret', confidence: 1, path: '/came-back' }] }],
        result: kept('came-back'),
        submitted: kept('asked-for'),
        changes: kept('asked-for came-back'),
      },
      { kind: 'grant', ...at, id: 'g', change: 'given', terms: { same: 'asked-for' }, operations: ['x'] },
      { kind: 'rejection', ...at, call: 1, approval_id: 'a', note: 'asked-for', shown: kept('came-back') },
    );
    await it.flush();
    const file = it.collector.file();
    expect(['asked-for', 'came-back'].filter((value) => file.includes(value))).toEqual(shown);
    expect(file.includes('48.15')).toBe(!!choice.inputs);
  });

  test('goes on from the cursor after a restart, and from the start to another collector', async () => {
    const it = await forwardedLog();
    await it.add(...calls(3));
    await it.flush();
    await it.add(...calls(2));
    await it.restart();
    await it.flush();
    expect(it.collector.seqs()).toEqual(upTo(5));
    it.setUp({ address: `${it.collector.address}/other` });
    await it.flush();
    expect(it.collector.seqs()).toEqual([...upTo(5), ...upTo(5)]);
  });

  test('by an idle install is a sign of life, a few times a day', async () => {
    const it = await forwardedLog();
    await it.add(decision());
    for (const wait of [0, DAY / 24, DAY / 4]) {
      it.clock.now += wait;
      await it.flush();
    }
    expect(it.collector.records().map((record) => record['hatchway.record'])).toEqual(['seal', 'event', 'seal']);
  });

  test('stops as soon as forwarding is switched off', async () => {
    const it = await forwardedLog();
    await it.add(...calls(600));
    it.collector.answer = () => {
      it.wanted = undefined;
    };
    await it.flush();
    expect(it.collector.requests).toHaveLength(1);
  });
});

describe('a fault', () => {
  test.each([
    ['503', [503], 'busy', 1000],
    ['429 with Retry-After', [429, { 'Retry-After': '120' }], 'busy', 120_000],
    ['503 with a date', [503, { 'Retry-After': 'Sun, 01 Mar 2026 12:10:00 GMT' }], 'busy', 600_000],
    ['401', [401], 'refused', 3_600_000],
    ['400', [400], 'refused', 3_600_000],
    ['a sign-in page', [201, {}, '<html>'], 'no_collector', 1000],
    ['some other API', [201, {}, '{"ok":false}'], 'no_collector', 1000],
    ['an endless answer', [201, {}, `{"a":"${'a'.repeat(5e6)}"}`], 'no_collector', 1000],
  ])('of %s loses nothing, and is waited out, also across a restart', async (_, answer, cause, wait) => {
    const it = await forwardedLog();
    await it.add(...calls(3));
    it.collector.answer = () => answer;
    await it.flush();
    await it.restart();
    expect(it.forwarder.view()).toMatchObject({ sent: 0, fault: { cause } });
    it.collector.answer = undefined;
    it.clock.now += wait - 1;
    await it.flush();
    expect(it.collector.requests).toHaveLength(1);
    it.clock.now += 1000;
    await it.flush();
    expect([it.collector.seqs(), it.forwarder.view().fault]).toEqual([upTo(3), undefined]);
  });

  test('that lasts is tried ever less often, up to a limit', async () => {
    const it = await forwardedLog();
    it.collector.close();
    const waits = [];
    for (const _ of times(12, String)) {
      await it.flush();
      waits.push(it.forwarder.view().fault.retryAt - it.clock.now);
      it.clock.now += waits.at(-1);
    }
    expect(waits.slice(0, 9)).toEqual(waits.slice(0, 9).toSorted((a, b) => a - b));
    expect([waits[0] < 2000, waits[8] > 200_000, Math.max(...waits) <= 450_000]).toEqual([true, true, true]);
  });

  test('is not waited out once the credential has changed', async () => {
    const it = await forwardedLog();
    await it.add(decision());
    it.collector.answer = () => (it.collector.requests.at(-1).headers.authorization ? undefined : [401]);
    await it.flush();
    it.setUp({ headers: 'Authorization: Bearer made-up' });
    await it.flush();
    expect(it.collector.seqs()).toEqual([1]);
  });

  test('of size is answered with smaller batches', async () => {
    const it = await forwardedLog();
    await it.add(...calls(100));
    it.collector.answer = (body) => (body.length > 30_000 ? [413] : undefined);
    await it.flush();
    expect(it.collector.seqs()).toEqual(upTo(100));
  });

  test('of a partial success is logged once, and its records are not sent again', async () => {
    const it = await forwardedLog();
    await it.add(...calls(3));
    it.collector.answer = () => [200, {}, '{"partialSuccess":{"rejectedLogRecords":"1"}}'];
    for (const _ of times(3, String)) await it.flush();
    expect(it.collector.seqs()).toEqual(upTo(4));
    expect(await it.db.events.get(4)).toMatchObject({ name: 'forwarding_rejected', value: { count: 1, last: 3 } });
    expect(it.forwarder.view().rejected).toBe(2);
  });

  test('of a redirect is not followed', async () => {
    const it = await forwardedLog();
    it.collector.answer = () => [302, { Location: `${it.collector.address}/elsewhere` }];
    await it.flush();
    expect(it.collector.requests.map(({ url }) => url)).toEqual(['/v1/logs']);
  });
});

describe('pruning', () => {
  const removals = (it) => it.db.events.filter(({ kind }) => kind === 'removal').toArray();

  test('by age waits 30 days for the collector, and then logs what it drops', async () => {
    const it = await forwardedLog();
    await it.add(...calls(2));
    await it.flush();
    await it.add(...calls(3));
    it.clock.now += 119 * DAY;
    await it.upkeep.sweep();
    it.clock.now += 2 * DAY;
    await it.upkeep.sweep();
    expect((await removals(it)).map(({ count, unsent }) => [count, unsent])).toEqual([
      [2, undefined],
      [3, 3],
    ]);
  });

  test('by size waits until a site has twice its budget', async () => {
    const it = await forwardedLog();
    await it.command('set_keeping', { keeping: { ...it.upkeep.keeping(), siteMegabytes: 1 } });
    const grow = () => it.add(...calls(200, { input: 'x'.repeat(7000) })).then(it.upkeep.sweep);
    await grow();
    expect(await removals(it)).toEqual([]);
    await grow();
    expect((await removals(it)).at(-1)).toMatchObject({ cause: 'budget', unsent: expect.any(Number) });
  });
});
