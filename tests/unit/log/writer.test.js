import { createHash } from 'node:crypto';
import canonicalize from 'canonicalize';
import { afterEach, expect, test, vi } from 'vitest';
import { openLog } from '../../../src/log/store/writer';
import { asked, decision, following, outcome } from './drafts';
import { freshLog } from './support';

afterEach(() => vi.restoreAllMocks());

async function expectChain(db, length) {
  const events = await db.events.toArray();
  expect(events).toHaveLength(length);
  for (const [index, { hash, ...body }] of events.entries()) {
    expect(body).toMatchObject({ seq: index + 1, prev: events[index - 1]?.hash ?? '0'.repeat(64) });
    expect(hash).toBe(createHash('sha256').update(canonicalize(body)).digest('hex'));
  }
}

test('events are chained in call order, and those queued together share a commit', async () => {
  const { db, log } = freshLog();
  const commits = [];
  log.onCommit((events) => commits.push(events.length));
  const seqs = await Promise.all([log.append(decision()), log.append(decision()), log.append(decision())]);
  expect(seqs).toEqual([1, 2, 3]);
  expect(await log.append(outcome(1))).toBe(4);
  await expectChain(db, 4);
  expect(commits).toEqual([3, 1]);
});

test('a new writer continues the chain', async () => {
  const { db, log } = freshLog();
  await log.append(decision());
  expect(await openLog(db).append(decision())).toBe(2);
  await expectChain(db, 2);
});

test('lone surrogates, infinities and a key named __proto__ are stored as they were hashed', async () => {
  const { db, log } = freshLog();
  await log.append(decision({ tool: 'a\ud800', input: JSON.parse('{"__proto__":{"\\udc00":1e999}}') }));
  await expectChain(db, 1);
});

test('only a durable event pays for strict durability', async () => {
  const { log } = freshLog();
  await log.append(decision());
  const transaction = vi.spyOn(IDBDatabase.prototype, 'transaction');
  await log.append(decision());
  await log.append(decision(), { durable: true });
  expect(transaction.mock.calls.map(([, , options]) => options.durability)).toEqual(['relaxed', 'strict']);
});

test('a failed commit rejects all of its events, stores none, and the next append works', async () => {
  const { db, log } = freshLog();
  await log.append(decision());
  const { add } = IDBObjectStore.prototype;
  vi.spyOn(IDBObjectStore.prototype, 'add')
    .mockImplementationOnce(add)
    .mockImplementationOnce(() => {
      throw new DOMException('', 'QuotaExceededError');
    });
  const settled = await Promise.allSettled([log.append(decision()), log.append(decision())]);
  expect(settled.map(({ reason }) => reason.cause)).toEqual(['disk_full', 'disk_full']);
  expect(await log.append(decision())).toBe(2);
  await expectChain(db, 2);
});

test('a second writer cannot fork the chain', async () => {
  const { db, log } = freshLog();
  await log.append(decision());
  await openLog(db).append(decision());
  await expect(log.append(decision())).rejects.toMatchObject({ cause: 'database' });
  expect(await log.append(decision())).toBe(3);
  await expectChain(db, 3);
});

test('a closed database is reopened, and a deleted one starts a new chain', async () => {
  const { db, log } = freshLog();
  await log.append(decision());
  db.close();
  expect(await log.append(decision())).toBe(2);
  await db.delete();
  expect(await log.append(decision())).toBe(1);
  await expectChain(db, 1);
});

test('calls cut off are closed: unknown if dispatched, stale if not', async () => {
  const { db, log } = freshLog();
  const drafts = [decision(), decision(), asked(), asked(), asked(), decision({ action: 'refuse' })];
  await Promise.all(
    [...drafts, outcome(1), following('start', 4), following('rejection', 5)].map((d) => log.append(d)),
  );
  await log.closeUnfinished();
  expect(await db.events.where('seq').above(9).toArray()).toMatchObject([
    { call: 2, kind: 'outcome', status: 'OUTCOME_UNKNOWN', reason_code: 'browser_closed' },
    { call: 3, kind: 'staleness', reason_code: 'browser_closed' },
    { call: 4, kind: 'outcome', status: 'OUTCOME_UNKNOWN', approval_id: 'a1' },
  ]);
  expect(await log.unfinishedCalls()).toEqual([]);
});
