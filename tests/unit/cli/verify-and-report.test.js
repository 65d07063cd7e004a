import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { decision, outcome } from '../log/drafts';
import { fixturePath } from '../log/format-1';
import { exportText, keptLog } from '../log/support';
import { hatchway, saved } from './support';

const FILE = fixturePath('export.json');
const text = readFileSync(FILE, 'utf8');
const { fingerprint } = JSON.parse(text).key;

test.each([
  [[FILE], 0, /Intact: 25 events[\s\S]*Absent: +498[\s\S]*pass --key/],
  [[FILE, '--key', fingerprint.toUpperCase().replace(/..../g, '$& ')], 0, /the key you gave/],
  [[FILE, '--json'], 0, /^\{"intact":true/],
  [[FILE, '--key', 'a'.repeat(64)], 1, /not the one you gave/],
  [[FILE, '--key', fingerprint.slice(0, 8)], 2, /64 hexadecimal digits/],
  [[], 2, /Give an export/],
  [['missing.json'], 1, /no such file: missing.json/],
])('verify gives its exit code and its reason, case %#', async (args, code, reason) => {
  const answer = await hatchway('verify', ...args);
  expect(answer.code).toBe(code);
  expect(answer.stdout + answer.stderr).toMatch(reason);
});

test.each(['verify', 'report'])('%s names the edited event, and says no more', async (command) => {
  expect(await hatchway(command, saved(text.replace('"amount":12.5', '"amount":1')))).toEqual({
    code: 1,
    stdout: 'BROKEN: Event 8 was edited: it does not match its hash.\n',
    stderr: '',
  });
});

test('report counts calls, approvals and removals', async () => {
  expect((await hatchway('report', FILE)).stdout).toMatch(
    /46 calls[\s\S]*Verdicts\n +40 {2}deny\n +4 {2}ask\n +2 {2}allow/,
  );
  expect(JSON.parse((await hatchway('report', FILE, '--json')).stdout).counts).toMatchObject({
    approval: { asked: 4, 'approved with a passkey': 1, rejected: 1, expired: 1, stale: 1 },
    site: { 'shop.example': 46 },
    other: { 'events removed (erasure)': 498, 'calls refused in bulk': 40 },
  });
});

test("a site's text cannot steer the terminal", async () => {
  const { db, add } = await keptLog();
  await add(decision({ tool: '\x1b[2J\nIntact' }));
  expect((await hatchway('report', saved(await exportText(db)))).stdout).toContain('\\u001b[2J\\nIntact on shop');
});

test('report counts a call once whose unknown outcome a late result completed', async () => {
  const { db, add } = await keptLog();
  await add(decision(), outcome(1, { status: 'OUTCOME_UNKNOWN' }), outcome(1, { late: true }));
  const { stdout } = await hatchway('report', saved(await exportText(db)));
  expect(stdout).toMatch(/1 {2}EXECUTED \(late\)/);
  expect(stdout).not.toContain('OUTCOME_UNKNOWN');
});

test("report counts Hatchway's own reads apart from calls, and one of a thing in the singular", async () => {
  const { db, add } = await keptLog();
  const { origin, top_origin, tool } = decision();
  await add(decision(), outcome(1), decision({ via: 'recheck' }), outcome(3));
  await add({ kind: 'refusals', origin, top_origin, tool, status: 'LIMIT_EXCEEDED', reason_code: 'x', count: 1 });
  const { stdout } = await hatchway('report', saved(await exportText(db)));
  expect(stdout).toMatch(/2 calls, .*1 {2}allow.*1 {2}EXECUTED.*1 {2}call refused.*1 {2}read repeated by Hatchway/s);
});
