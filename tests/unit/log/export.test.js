import 'fake-indexeddb/auto';
import { createHash } from 'node:crypto';
import canonicalize from 'canonicalize';
import { expect, test } from 'vitest';
import { exportLog } from '../../../src/log/store/export';
import { openReader } from '../../../src/log/store/reader';
import { importForReview } from '../../../src/log/store/review';
import { BANK, decision, outcome, SHOP } from './drafts';
import { exportText, keptLog, START, times, verify } from './support';

const DAY = 86_400_000;

/** 300 calls a day for three days, on two sites in turn. */
async function threeDays() {
  const kept = await keptLog();
  for (let day = 0; day < 3; day++) {
    kept.clock.now = START + day * DAY;
    await kept.add(...times(300, (n) => decision({ origin: n % 2 ? BANK : SHOP, input: { day } })));
  }
  return kept;
}

test('an empty log exports and verifies', async () => {
  expect(await verify(await exportText((await keptLog()).db))).toMatchObject({ intact: true, events: 0 });
});

test('a stranger can check an export by the contract alone, and it holds what its events name', async () => {
  const { db, add } = await keptLog();
  await db.rulesets.bulkPut(['v0', 'v1', 'team'].map((version) => ({ version, ruleset: {} })));
  const definition = { digest: 'definition-of-search_products', origin: SHOP, definition: {}, redacted: true };
  await db.definitions.bulkPut([definition, { ...definition, origin: BANK }]);
  await add(decision({ input: 'a\ud800\u202e', managed_ruleset: 'team' }), outcome(1));
  const file = JSON.parse(await exportText(db));

  expect(file).toMatchObject({ format: 'hatchway-audit', version: 1, definitions: [definition] });
  expect(file.rulesets.map(({ version }) => version)).toEqual(['v1', 'team']);
  let prev = '0'.repeat(64);
  for (const { hash, ...body } of file.events) {
    expect([body.prev, hash]).toEqual([prev, createHash('sha256').update(canonicalize(body)).digest('hex')]);
    prev = hash;
  }
  expect(file.head).toMatchObject({ seq: 2, hash: prev });
});

test('an export of a site or a period says so, holds nothing else, and verifies', async () => {
  const { db } = await threeDays();
  const ofSite = await exportText(db, { scope: { site: 'bank.example' } });
  expect(ofSite.includes('shop.example')).toBe(false);
  expect(await verify(ofSite)).toMatchObject({
    intact: true,
    events: 450,
    absent: 450,
    scope: { site: 'bank.example' },
  });
  expect(await verify(await exportText(db, { scope: { from: START + DAY, to: START + 2 * DAY } }))).toMatchObject({
    intact: true,
    events: 300,
    checkpoints: 2,
    scope: { from: '2026-03-02T12:00:00.000Z', to: '2026-03-03T12:00:00.000Z' },
  });
});

test('the rest verifies after an erasure, and after its record has been pruned in turn', async () => {
  const { db, clock, add, command, upkeep } = await threeDays();
  await command('erase_site', { site: 'bank.example' });
  expect(await verify(await exportText(db))).toMatchObject({ intact: true, events: 451, absent: 450 });
  clock.now += 91 * DAY;
  await add(decision());
  await upkeep.sweep();
  expect(await verify(await exportText(db))).toMatchObject({ intact: true, events: 2, absent: 901 });
});

test('a definition nested without limit does not spoil the export', async () => {
  const { db, add } = await keptLog();
  const definition = JSON.parse(`${'['.repeat(600)}${']'.repeat(600)}`);
  await db.definitions.put({ digest: 'definition-of-search_products', origin: SHOP, definition });
  await add(decision());
  expect(await verify(await exportText(db))).toMatchObject({ intact: true });
});

test('an export reports its progress and can be cancelled', async () => {
  const { db } = await threeDays();
  const shares = [];
  await exportLog(db, { onProgress: (share) => shares.push(share) });
  expect(shares).toEqual([0.5, 1]);
  const stop = new AbortController();
  await expect(exportLog(db, { signal: stop.signal, onProgress: () => stop.abort() })).rejects.toThrow(/abort/);
});

test('no CSV cell can start a formula or a line, whichever separator the spreadsheet expects', async () => {
  const { db, add } = await keptLog();
  const tools = ['=1+1', '+1', '-1', '@a', ' =1', '\t=1', 'a\r\n=1', 'a;=1', 'a;"=1', '＝1', 'a,"b'];
  await add(...tools.map((tool) => decision({ tool })));
  const [header, ...lines] = (await exportText(db, { format: 'csv' })).trimEnd().split('\r\n');
  const column = header.split(',').indexOf('tool');
  expect(lines.map((line) => line.match(/("([^"]|"")*"|[^,]*),/g)[column].slice(0, -1))).toEqual([
    ...["'=1+1", "'+1", "'-1", "'@a", "' =1", '\\u0009=1', 'a\\u000d\\u000a=1'],
    ...['"a;\'=1"', '"a;\'""=1"', "'＝1", '"a,""b"'],
  ]);
});

test("a reviewer's copy is searched like the log, apart from it, and is gone when closed or cancelled", async () => {
  const { db } = await threeDays();
  const blob = await exportLog(db, { scope: { site: 'bank.example' } });
  const names = async () => (await indexedDB.databases()).map(({ name }) => name);
  const review = await importForReview(blob.stream());
  expect(review.verification).toMatchObject({ intact: true });
  expect((await openReader(review.db).rows({ text: 'day 0' }, { limit: 1 })).rows).toMatchObject([{ seq: 300 }]);
  expect(await db.events.count()).toBe(900);
  await review.close();
  const stop = new AbortController();
  await expect(importForReview(blob.stream(), () => stop.abort(), stop.signal)).rejects.toThrow(/abort/);
  expect(await names()).toEqual([db.name]);
});
