import 'fake-indexeddb/auto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { main } from '../../../src/cli/main';
import { decision, outcome } from './drafts';
import { fixturePath } from './format-1';
import { exportText, keptLog } from './support';

const FILE = fixturePath('export.json');
const text = readFileSync(FILE, 'utf8');
const { fingerprint } = JSON.parse(text).key;

async function hatchway(...args) {
  let output = '';
  const record = (written) => {
    output += written;
  };
  const spies = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, 'write').mockImplementation(record));
  const code = await main(args);
  for (const spy of spies) spy.mockRestore();
  return { code, output };
}

function saved(contents) {
  const folder = mkdtempSync(join(tmpdir(), 'hatchway-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'export.json'), contents);
  return join(folder, 'export.json');
}

test.each([
  [[FILE], 0, /Intact: 25 events[\s\S]*Absent: +498[\s\S]*pass --key/],
  [[FILE, '--key', fingerprint.toUpperCase().replace(/..../g, '$& ')], 0, /the key you gave/],
  [[FILE, '--json'], 0, /^\{"intact":true/],
  [[FILE, '--key', 'a'.repeat(64)], 1, /not the one you gave/],
  [[FILE, '--key', fingerprint.slice(0, 8)], 2, /64 hexadecimal digits/],
  [[], 2, /Give one exported file/],
  [['missing.json'], 1, /no such file: missing.json/],
  [[tmpdir()], 1, /a folder/],
])('verify gives its exit code and its reason, case %#', async (args, code, output) => {
  expect(await hatchway('verify', ...args)).toEqual({ code, output: expect.stringMatching(output) });
});

test.each(['verify', 'report'])('%s names the edited event, and says no more', async (command) => {
  expect(await hatchway(command, saved(text.replace('"amount":12.5', '"amount":1')))).toEqual({
    code: 1,
    output: 'BROKEN: Event 8 was edited: it does not match its hash.\n',
  });
});

test('report counts calls, approvals and removals', async () => {
  expect((await hatchway('report', FILE)).output).toMatch(/6 calls[\s\S]*Verdicts\n +4 {2}ask\n +2 {2}allow/);
  expect(JSON.parse((await hatchway('report', FILE, '--json')).output).counts).toMatchObject({
    approval: { asked: 4, 'approved with a passkey': 1, rejected: 1, expired: 1, stale: 1 },
    site: { 'shop.example': 6 },
    other: { 'events removed (erasure)': 498, 'calls refused in bulk': 40 },
  });
});

test("a site's text cannot steer the terminal", async () => {
  const { db, add } = await keptLog();
  await add(decision({ tool: '\x1b[2J\nIntact' }));
  expect((await hatchway('report', saved(await exportText(db)))).output).toContain('\\u001b[2J\\nIntact on shop');
});

test("report counts Hatchway's own reads apart from calls, and one of a thing in the singular", async () => {
  const { db, add } = await keptLog();
  const { origin, top_origin, tool } = decision();
  await add(decision(), outcome(1), decision({ via: 'recheck' }), outcome(3));
  await add({ kind: 'refusals', origin, top_origin, tool, status: 'LIMIT_EXCEEDED', reason_code: 'x', count: 1 });
  const { output } = await hatchway('report', saved(await exportText(db)));
  expect(output).toMatch(/1 call, .*1 {2}allow.*1 {2}EXECUTED.*1 {2}call refused.*1 {2}read repeated by Hatchway/s);
});
