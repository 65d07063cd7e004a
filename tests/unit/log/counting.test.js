import 'fake-indexeddb/auto';
import { expect, test } from 'vitest';
import { rowOf, shownStatus } from '../../../src/log/format/row';
import { openReader } from '../../../src/log/store/reader';
import { RISKS, VERDICTS } from '../../../src/protocol/tool';
import { hatchway, saved } from '../cli/support';
import { asked, BANK, decision, following, outcome, SHOP } from './drafts';
import { exportText, keptLog, times } from './support';

const RULED = { status: 'POLICY_DENIED', reason_code: 'scope_rule', decided_by: { by: 'rule', id: 'no-pay' } };
const refusals = (count, rest) => ({ kind: 'refusals', origin: SHOP, top_origin: SHOP, tool: 'pay', count, ...rest });

/** 122 calls. */
const VARIED = [
  decision(),
  decision({ verdict: 'warn', risk: 'WRITE', agent: 'clerk' }),
  decision({ via: 'recheck' }),
  asked({ origin: BANK, top_origin: SHOP }),
  asked({ origin: BANK, action: 'run', decided_by: { by: 'grant', id: 'g' } }),
  asked({ ...RULED, verdict: 'deny', action: 'refuse' }),
  refusals(7, { ...RULED, risk: 'CONSEQUENTIAL', agent: 'clerk' }),
  refusals(10, { status: 'POLICY_DENIED', reason_code: 'scope_rule' }),
  refusals(100, { status: 'LIMIT_EXCEEDED', reason_code: 'too_many_calls', tool: 'ping' }),
  { kind: 'registration', origin: SHOP, top_origin: SHOP, tool: 'pay', definition: 'd', risk: 'READ' },
  { kind: 'agent', agent: 'clerk', change: 'paired' },
  outcome(1),
];
const ROUNDS = 50;

async function variedLog() {
  const { db, add } = await keptLog();
  await add(...times(ROUNDS, () => VARIED).flat());
  return db;
}

test('Activity, the report and the CSV count the same calls', async () => {
  const db = await variedLog();
  const reader = openReader(db);
  const report = JSON.parse((await hatchway('report', saved(await exportText(db)), '--json')).stdout);
  const charted = async (filter) => {
    const [bar] = await reader.chart(filter, 1);
    return VERDICTS.reduce((sum, verdict) => sum + (bar?.[verdict] ?? 0), 0);
  };
  expect([report.calls, await charted({})]).toEqual([122 * ROUNDS, 122 * ROUNDS]);
  const names = { verdict: VERDICTS, risk: RISKS, site: ['shop.example', 'bank.example'], agent: ['clerk'] };
  for (const [by, values] of Object.entries(names)) {
    for (const value of values) expect(await charted({ [by]: value }), value).toBe(report.counts[by][value] ?? 0);
  }
  expect(Object.fromEntries((await reader.sites()).map(({ site, calls }) => [site, calls]))).toEqual(
    report.counts.site,
  );
  for (const { tool, calls } of await reader.tools('shop.example'))
    expect(report.counts.tool[`${tool} on shop.example`]).toBe(calls);
  expect(report.counts.decidedBy).toMatchObject({
    'rule no-pay': 8 * ROUNDS,
    hatchway: 100 * ROUNDS,
    'not recorded': 10 * ROUNDS,
  });

  const lines = (await exportText(db, { format: 'csv' })).trimEnd().split('\r\n').slice(1);
  expect(lines.reduce((sum, line) => sum + Number(line.split(',').at(-2)), 0)).toBe(report.calls);
  expect(lines[6]).toContain(',pay,,CONSEQUENTIAL,deny,refuse,POLICY_DENIED,scope_rule,rule no-pay,');
});

test("a fleet's report counts folded refusals under their rule", async () => {
  const files = await Promise.all(times(2, async () => saved(await exportText(await variedLog()))));
  const { calls, denied } = JSON.parse((await hatchway('report', ...files, '--json')).stdout);
  expect(calls).toBe(2 * 122 * ROUNDS);
  expect(denied.filter(({ by }) => by === 'no-pay')).toMatchObject(
    times(2, () => ({ tool: 'pay', count: 8 * ROUNDS })),
  );
});

test.each([
  [outcome(1, { reason_code: 'site_reported_failure' }), 'FAILED', { outcome: { FAILED: 1 } }],
  [outcome(1, { reason_code: 'site_wants_approval' }), 'unconfirmed', { outcome: { UNCONFIRMED: 1 } }],
  [following('rejection', 1, { corrected: true }), 'corrected', { approval: { corrected: 1 } }],
  [following('rejection', 1, { cancelled: true }), 'cancelled', { approval: { cancelled: 1 } }],
  [following('undo', 1, { status: 'EXECUTED' }), 'undone', { other: { undo: 1 } }],
])('a row and the report name ending %# alike', async (ending, shown, counts) => {
  const { db, add } = await keptLog();
  await add(asked(), ending);
  expect(shownStatus(rowOf(asked(), [ending], false))).toBe(shown);
  expect(JSON.parse((await hatchway('report', saved(await exportText(db)), '--json')).stdout)).toMatchObject({
    counts,
  });
});

test('an undo counts once, and one that failed leaves the call as it ran', async () => {
  const { db, add } = await keptLog();
  const followers = [
    outcome(1, { approval_id: 'a' }),
    ...['STARTED', 'FAILED'].map((status) => following('undo', 1, { status })),
  ];
  await add(asked(), ...followers);
  expect(shownStatus(rowOf(asked(), followers, false))).toBe('APPROVED_EXECUTED');
  const { counts } = JSON.parse((await hatchway('report', saved(await exportText(db)), '--json')).stdout);
  expect(counts.other).toEqual({ 'failed undo': 1 });
});

test.each(['corrected', 'cancelled'])('the CSV tells a call that was %s from one that was rejected', async (manner) => {
  const { db, add } = await keptLog();
  await add(asked(), following('rejection', 1, { [manner]: true }), asked(), following('rejection', 3));
  const [columns, ...lines] = (await exportText(db, { format: 'csv' })).split('\r\n').map((line) => line.split(','));
  expect([1, 3].map((at) => lines[at][columns.indexOf('reason_code')])).toEqual([manner, '']);
});
