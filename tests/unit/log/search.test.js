import 'fake-indexeddb/auto';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openReader } from '../../../src/log/store/reader';
import { SUMMARY_VERSION } from '../../../src/log/store/summary-version';
import { openLog } from '../../../src/log/store/writer';
import { openUpkeep } from '../../../src/log/upkeep/upkeep';
import { openDatabase } from '../../../src/store/database';
import { asked, BANK, decision, following, outcome, SHOP } from './drafts';
import { restoreDatabase } from './format-1';
import { keptLog, times } from './support';

const finder = (reader) => async (text, filter) => (await reader.rows({ text, ...filter })).rows.map(({ seq }) => seq);
const filler = (count) => times(count, () => ({ kind: 'setting', name: 'hold', value: 'on' }));

describe.each([0, 600])('with %i later events', (later) => {
  async function logOf(...drafts) {
    const { db, add } = await keptLog();
    await add(...drafts, ...filler(later));
    const reader = openReader(db);
    return { reader, find: finder(reader) };
  }

  test('a search finds the row of any event by its number', async () => {
    const { reader, find } = await logOf(
      asked({ approval_id: 'a' }),
      decision({ input: 'order #3' }),
      following('rejection', 1),
      decision({ input: 13 }),
    );
    for (const text of ['#1', 'Event 1', '[1, 3]']) expect(await find(text), text).toEqual([1]);
    expect(await find('#3')).toEqual([2, 1]);
    expect(await find('3')).toEqual([4, 2, 1]);
    expect(await find('3 rejected')).toEqual([1]);
    expect(await find('#1', { verdict: 'allow' })).toEqual([]);
    expect(await find('#9999')).toEqual([]);
    expect((await reader.rows({ text: '3' }, { limit: 1 })).cited).toMatchObject({ seq: 3, row: { seq: 1 } });
    expect((await reader.rows({ text: '3', verdict: 'allow' })).cited).toBeUndefined();
  });

  test('a search finds a number however it is spelled, and not as a part of another', async () => {
    const amounts = [777.5, 777.55, 1777.5, '$12,345.60', 12345.6, '12.345,60 €', 200, 2000, -0.25, 0.25];
    const { find } = await logOf(...amounts.map((amount) => decision({ input: { amount } })));
    const found = [
      [['777.50', '777,50', '$777.50', '777,5€', '777.500'], [777.5]],
      [['1,777.50', '1.777,5', "1'777.50", '1 777,50'], [1777.5]],
      [
        ['12345.60', '12,345.6', '12.345,6'],
        ['12.345,60 €', 12345.6, '$12,345.60'],
      ],
      [['200.00', '200,0', '€200'], [200]],
      [['2,000', '2.000,00'], [2000]],
      [['-0.250', '−0,25', '-.25'], [-0.25]],
    ];
    for (const [spellings, values] of found) {
      for (const text of spellings)
        expect(
          (await find(text)).map((seq) => amounts[seq - 1]),
          text,
        ).toEqual(values);
    }
  });

  test('a search finds a row by the words that it shows', async () => {
    const at = { origin: BANK, top_origin: BANK, tool: 'pay' };
    const { find } = await logOf(
      { kind: 'registration', ...at, definition: 'd', risk: 'READ' },
      { kind: 'setting', name: 'pause', origin: SHOP, value: null },
      { kind: 'refusals', ...at, status: 'LIMIT_EXCEEDED', reason_code: 'x', count: 1200 },
      asked(),
      following('rejection', 4),
      following('label', 4, { label: 'fine' }),
    );
    const found = {
      'was offered': 1,
      'pause ended': 2,
      '1,200 calls to pay': 3,
      'over a limit': 3,
      'would have been fine': 4,
    };
    for (const [text, seq] of Object.entries(found)) expect(await find(text), text).toEqual([seq]);
  });
});

test('a word that no row shows any longer reads no rows', async () => {
  const { db, add } = await keptLog();
  await add(...times(512, (n) => (n % 2 ? outcome(n) : decision())));
  expect((await db.blockWords.get(0)).words).not.toMatch(/running|outside/);
});

test('a log of the released version is searched alike before and after its summaries are renewed', async () => {
  const db = openDatabase(await restoreDatabase());
  onTestFinished(() => db.delete());
  const reader = openReader(db);
  const searches = () =>
    Promise.all(['was offered', 'rules were changed', '12.50', '#8'].map((text) => finder(reader)(text)));
  const before = await searches();
  const events = await db.events.toArray();
  const seqsOf = (kind) =>
    events
      .filter((event) => event.kind === kind)
      .map(({ seq }) => seq)
      .reverse();
  expect(before).toEqual([seqsOf('registration'), seqsOf('ruleset'), [516, 514, 512, 8], [8]]);
  expect(before.every((seqs) => seqs.length > 0)).toBe(true);

  await (await openUpkeep({ db, log: openLog(db), locks: () => ({}) })).renew();
  expect(await db.blocks.toArray()).toMatchObject([{ version: SUMMARY_VERSION }]);
  expect(await searches()).toEqual(before);
  expect(await reader.sites()).toMatchObject([{ site: 'shop.example', calls: 46 }]);
});
