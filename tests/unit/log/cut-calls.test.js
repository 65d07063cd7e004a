import 'fake-indexeddb/auto';
import { expect, onTestFinished, test } from 'vitest';
import { exportLog } from '../../../src/log/store/export';
import { openReader } from '../../../src/log/store/reader';
import { importForReview } from '../../../src/log/store/review';
import { hatchway, saved } from '../cli/support';
import { asked, following, outcome } from './drafts';
import { exportText, keptLog, START, times, verify } from './support';

const DAY = 86_400_000;
const STORY = [
  asked(),
  following('approval', 1, { digest: 'd', ruleset: 'v1' }),
  following('start', 1),
  outcome(1, { tool: 'pay', approval_id: 'a1', result: 'refunded' }),
];

/** One event of the call on each day, followed by `others` that are no part of it. */
async function slowCall(others = 0) {
  const log = await keptLog();
  for (const draft of STORY) {
    await log.add(draft, ...times(others, () => ({ kind: 'setting', name: 'hold', value: 'on' })));
    log.clock.now += DAY;
  }
  return log;
}

async function readings(db, scope) {
  const review = await importForReview((await exportLog(db, { scope })).stream());
  onTestFinished(review.close);
  const reader = openReader(review.db, { isFile: true });
  const lines = (await exportText(db, { scope, format: 'csv' })).split('\r\n');
  return {
    rows: (await reader.rows({ only: 'calls' })).rows,
    found: (await reader.rows({ text: 'outside this file' })).rows,
    report: (await hatchway('report', saved(await exportText(db, { scope })))).stdout,
    notes: [...new Set(lines.filter((line) => line.includes(',pay,')).map((line) => line.split(',').at(-1)))],
  };
}

const START_OUTSIDE = 'The start of this call (event 1) lies outside this file.';
const REST_OUTSIDE = 'The rest of this call lies outside this file.';

test.each(
  [1, 2, 3].flatMap((day) => [
    [day, 0],
    [day, 520],
  ]),
)('both files say so when a call is cut after its event %i, with %i events between', async (day, others) => {
  const { db } = await slowCall(others);
  const earlier = await readings(db, { to: START + day * DAY });
  expect(earlier.rows).toMatchObject([{ type: 'call', isCut: true }]);
  expect(earlier.report).toMatch(/1 call, .*The rest of 1 call lies outside this file.*event 1: pay on shop/s);
  expect(earlier.notes).toEqual([REST_OUTSIDE]);

  const later = await readings(db, { site: 'shop.example', from: START + day * DAY });
  expect(later.rows).toMatchObject([{ type: 'rest', status: 'APPROVED_EXECUTED', followers: STORY.slice(day) }]);
  expect(later.report).toMatch(/0 calls, .*The start of 1 call lies outside this file.*event 1: pay on shop/s);
  expect(later.report).not.toContain('The rest of');
  expect(later.notes).toEqual([START_OUTSIDE]);
  for (const { found, rows } of [earlier, later]) expect(found).toEqual(rows);
});

test('a file that holds only the middle of a call says that both ends lie outside', async () => {
  const { rows, report, notes } = await readings((await slowCall()).db, { from: START + DAY, to: START + 2 * DAY });
  expect(rows).toMatchObject([{ type: 'rest', isCut: true }]);
  expect(report).toMatch(/The rest of 1 call.*The start of 1 call/s);
  expect(notes).toEqual([`${START_OUTSIDE} ${REST_OUTSIDE}`]);
});

test('a call that is whole, in one file or in two that are read together, is not said to be cut', async () => {
  const { db } = await slowCall();
  const { found, report, notes } = await readings(db, { site: 'shop.example' });
  expect([found, notes]).toEqual([[], ['']]);
  const halves = await Promise.all(
    [{ to: START + DAY }, { from: START + DAY }].map((scope) => exportText(db, { scope })),
  );
  for (const text of [report, (await hatchway('report', ...halves.map(saved))).stdout]) {
    expect(text).toContain('1 call, ');
    expect(text).not.toMatch(/The (rest|start) of/);
  }
});

test.each([0, 520])('what pruning leaves of a call keeps a row, with %i events between', async (others) => {
  const { db, clock, upkeep } = await slowCall(others);
  const reader = openReader(db);
  for (const day of [1, 2, 3]) {
    clock.now = START + (90 + day) * DAY;
    await upkeep.sweep();
    const left = [{ type: 'rest', seq: 1 + day * (others + 1), followers: STORY.slice(day) }];
    for (const filter of [{ tool: 'pay' }, { text: 'refunded removed' }, { text: '#1' }])
      expect((await reader.rows(filter)).rows).toMatchObject(left);
  }
  expect(await verify(await exportText(db))).toMatchObject({ intact: true });
  expect((await readings(db, {})).notes).toEqual([START_OUTSIDE]);
});

test('pruning leaves the end of a call whose start stays, though the clock was set back between them', async () => {
  const { db, clock, add, upkeep } = await keptLog();
  await add(asked());
  clock.now -= 100 * DAY;
  await add(following('rejection', 1));
  clock.now = START;
  await upkeep.sweep();
  expect(await openReader(db).story(1)).toMatchObject({ status: 'REJECTED' });
});
