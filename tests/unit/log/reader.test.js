import { expect, test } from 'vitest';
import { eventBatches } from '../../../src/log/store/events';
import { openReader } from '../../../src/log/store/reader';
import { asked, BANK, decision, following, outcome, SHOP } from './drafts';
import { keptLog, START, times } from './support';

const HOUR = 3_600_000;
const seqsOf = ({ rows }) => rows.map((row) => row.seq);

async function allSeqs(reader, filter) {
  const seqs = [];
  for (let before = Infinity; before; ) {
    const page = await reader.rows(filter, { before, limit: 97 });
    seqs.push(...seqsOf(page));
    before = page.next;
  }
  return seqs;
}

test('a call is one row, with its latest status and label', async () => {
  const { db, add, command } = await keptLog();
  const reader = openReader(db);
  expect(await reader.rows()).toEqual({ rows: [] });
  await add(asked(), asked(), decision(), decision({ action: 'refuse', status: 'TOOL_RETIRED' }), asked());
  await add(following('start', 1), outcome(1, { approval_id: 'a1' }), following('rejection', 2));
  await add({ kind: 'setting', name: 'pause', value: true });
  await command('label_call', { call: 1, label: 'fine' });
  expect((await reader.rows()).rows.map((row) => row.status ?? row.event.kind)).toEqual([
    ...['setting', 'PENDING', 'TOOL_RETIRED', 'RUNNING', 'REJECTED', 'APPROVED_EXECUTED'],
  ]);
  expect(await reader.story(1)).toMatchObject({ label: 'fine', followers: [{ seq: 6 }, { seq: 7 }, { seq: 10 }] });
  expect(await reader.story(6)).toBeUndefined();
  await expect(command('label_call', { call: 6, label: 'fine' })).rejects.toMatchObject({ code: 'no_such_call' });
});

test('each filter finds what a plain scan finds, across summarized blocks and the tail', async () => {
  const { db, clock, add } = await keptLog();
  const reader = openReader(db);
  for (let hour = 0; hour < 4; hour++) {
    clock.now = START + hour * HOUR;
    const make = (n) =>
      (n % 7 ? decision : asked)({ origin: n % 3 ? SHOP : BANK, input: { order: `Ord-${hour}x${n}` } });
    await add(...times(300, make));
    await reader.rows();
  }
  const events = (await db.events.toArray()).reverse();
  const hourOf = (event) => (Date.parse(event.time) - START) / HOUR;
  for (const [filter, isMatch] of [
    [{}, () => true],
    [{ site: 'bank.example' }, (event) => event.origin === BANK],
    [{ site: 'shop.example', tool: 'pay' }, (event) => event.origin === SHOP && event.tool === 'pay'],
    [{ risk: 'CONSEQUENTIAL' }, (event) => event.risk === 'CONSEQUENTIAL'],
    [{ verdict: 'ask', from: START + HOUR, to: START + 2 * HOUR }, (e) => e.verdict === 'ask' && hourOf(e) === 1],
    [{ text: 'D-1X2 bank' }, (event) => event.input.value.order.includes('d-1x2') && event.origin === BANK],
    [{ text: '-' }, () => true],
    [{ text: 'nowhere' }, () => false],
    [{ tool: 'shop.example' }, () => false],
    [{ only: 'events' }, () => false],
  ]) {
    expect(await allSeqs(reader, filter), JSON.stringify(filter)).toEqual(events.filter(isMatch).map(({ seq }) => seq));
  }
});

test('a search finds a call by its input and by a result that came blocks later', async () => {
  const { db, add } = await keptLog();
  const reader = openReader(db);
  await add(decision({ input: { city: '東京都' } }), ...times(600, () => decision()), outcome(1, { result: 'Zürich' }));
  expect(seqsOf(await reader.rows({ text: 'ZÜRICH 京' }))).toEqual([1]);
  await add(...times(600, () => decision()));
  expect(seqsOf(await reader.rows({ text: 'ZÜRICH 京' }))).toEqual([1]);
});

test('a first page is complete, whether or not the newest blocks fill it', async () => {
  const { db, add } = await keptLog();
  await add(decision({ origin: BANK }), ...times(2600, () => ({ kind: 'setting', name: 'pause', value: true })));
  expect(await openReader(db).rows({}, { limit: 1 })).toMatchObject({ rows: [{ seq: 2601 }], next: 2601 });
  expect(seqsOf(await openReader(db).rows({ site: 'bank.example' }))).toEqual([1]);
});

test('the chart, the sites and the tools count calls', async () => {
  const { db, clock, add } = await keptLog();
  const reader = openReader(db);
  expect(await reader.chart()).toEqual([]);
  await add(...times(520, () => decision()), outcome(1));
  clock.now += HOUR;
  await add(asked({ origin: BANK, top_origin: SHOP }));
  expect(await reader.chart({}, 2)).toMatchObject([
    { from: START, allow: 520, ask: 0 },
    { allow: 0, ask: 1 },
  ]);
  expect(await reader.sites()).toMatchObject([
    { site: 'shop.example', calls: 521 },
    { site: 'bank.example', calls: 1, bytes: 0 },
  ]);
  expect(await reader.tools('bank.example')).toEqual([{ tool: 'pay', calls: 1 }]);
});

test('batches hold every event once, and stop when cancelled', async () => {
  const { db, add } = await keptLog();
  const seqs = await add(...times(600, () => decision()));
  const seen = [];
  for await (const batch of eventBatches(db)) seen.push(...batch.map(({ seq }) => seq));
  expect(seen).toEqual(seqs);
  await expect(eventBatches(db, { signal: AbortSignal.abort() }).next()).rejects.toThrow(/abort/);
});

test.each([0, 600])('a search finds a call by the status that it shows now, with %i later events', async (later) => {
  const { db, add } = await keptLog();
  await add(...times(6, () => asked()), following('rejection', 1), following('expiry', 2));
  await add(following('staleness', 3, { reason_code: 'tool_gone' }), outcome(4, { status: 'FAILED' }));
  await add(outcome(5, { approval_id: 'a1' }), decision({ verdict: 'warn' }), outcome(12));
  await add(...times(later, () => ({ kind: 'setting', name: 'pause', value: true })));
  const found = { rejected: 1, expired: 2, stale: 3, failed: 4, approved: 5, waiting: 6, 'Ran, warned': 12 };
  for (const [text, seq] of Object.entries(found)) expect(await allSeqs(openReader(db), { text }), text).toEqual([seq]);
});
