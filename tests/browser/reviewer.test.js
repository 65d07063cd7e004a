import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { asked, decision, following, outcome, SHOP } from '../unit/log/drafts';
import { exportText, keptLog, START, times } from '../unit/log/support';
import { useHatchway } from './support/hatchway';
import { accessibilityFaults, choose, control, openRow, press, rows, textOf } from './support/log-driver';
import { sampleLog } from './support/sample-log';

const h = useHatchway();
const reviewUrl = () => `chrome-extension://${h.extensionId}/review.html`;
let folder, page;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'hatchway-review-'));
  return () => rm(folder, { recursive: true });
});
beforeEach(async () => {
  page = await h.browser.newPage();
  await page.setViewport({ width: 1280, height: 900 });
  await page.goto(reviewUrl());
  return () => page.close();
});

let sampleText;
async function sample() {
  sampleText ??= await exportText((await sampleLog()).db);
  return sampleText;
}

async function saved(text) {
  const path = join(folder, `${crypto.randomUUID()}.json`);
  await writeFile(path, text);
  return path;
}

async function review(text) {
  const path = await saved(text);
  const [chooser] = await Promise.all([
    page.waitForFileChooser(),
    page.locator('::-p-aria(Choose a file), ::-p-aria(Open another)').click(),
  ]);
  await chooser.accept([path]);
}

const result = () => textOf(page, '#result-title');
const copies = () =>
  page.evaluate(async () => (await indexedDB.databases()).filter(({ name }) => name.includes('review')).length);

test('an intact export is shown with its scope, and its key can be compared with a known one', async () => {
  const { fingerprint } = JSON.parse(await sample()).key;
  await review(await sample());
  await expect.poll(result).toBe('Intact');
  expect(await textOf(page, '.reviewer-facts')).toContain('The whole log');
  expect((await textOf(page, '.log-fingerprint')).replaceAll(' ', '')).toBe(fingerprint);

  const known = control(page, 'textbox', 'Compare with a fingerprint you know');
  await known.fill('0'.repeat(64));
  await expect.poll(result).toBe('Signed by another key');
  await known.fill(fingerprint.slice(0, 16));
  await expect.poll(() => textOf(page, '.field-error')).toContain('64 hexadecimal digits');
  expect(await result()).toBe('Intact');
  await known.fill(fingerprint.toUpperCase());
  await expect.poll(result).toBe('Intact, and signed by the key you know');
});

test('a dropped export of one site says that it is partial', async () => {
  const path = await saved(await exportText((await sampleLog()).db, { scope: { site: 'bank.example' } }));
  await control(page, 'button', 'Choose a file').wait();
  await expect
    .poll(async () => {
      const data = { items: [], files: [path], dragOperationsMask: 1 };
      await page.mouse.dragEnter({ x: 300, y: 300 }, data);
      await page.mouse.dragOver({ x: 310, y: 300 }, data);
      return page.$('[data-dragging="true"]');
    })
    .toBeTruthy();
  await page.mouse.drop({ x: 310, y: 300 }, { items: [], files: [path], dragOperationsMask: 1 });
  await expect.poll(() => textOf(page, '.reviewer-result')).toMatch(/only part of the log.*Only bank\.example/);
  await expect.poll(() => rows(page, 'call')).toEqual([expect.stringContaining('wire_money')]);
});

test('an edited export names the first broken event, and lists nothing until asked', async () => {
  const edited = JSON.parse(await sample()).events.find((event) => event.input?.value.query === 'lamp 7');
  await review((await sample()).replace('lamp 7', 'lamp X'));
  await expect.poll(result).toBe(`Broken at event ${edited.seq}`);
  expect(await page.$('.log-browser')).toBeNull();
  await press(page, 'Show its events anyway');
  await expect.poll(() => rows(page)).toHaveLength(40);
  expect(await textOf(page)).toContain('Unverified');
});

test('a file that is no export is refused, and the next one opens', async () => {
  for (const text of ['', 'seq,time\r\n', '{"rules":[]}']) {
    await review(text);
    await expect.poll(result).toBe('This file cannot be verified');
    await press(page, 'Close');
  }
  await review(await readFile('tests/fixtures/format-1/export.json'));
  await expect.poll(result).toBe('Intact');
});

test('cancelling a slow file leaves no copy', async () => {
  await page.evaluate(() => {
    File.prototype.stream = async function* () {
      yield await this.slice(0, this.size / 2).bytes();
      await new Promise((resolve) => Object.assign(window, { resumeDisk: resolve }));
      yield await this.slice(this.size / 2).bytes();
    };
  });
  await review(await sample());
  await expect.poll(() => textOf(page, '.log-progress')).toContain('50%');
  expect(await page.$('.log-browser')).toBeNull();
  await expect.poll(() => page.evaluate(() => 'resumeDisk' in window)).toBe(true);
  await press(page, 'Cancel');
  await page.evaluate(() => window.resumeDisk());
  await expect.poll(copies).toBe(0);
  expect(await textOf(page)).toContain('Drop an export here');
});

test('stories and events are told in words, with no way to act on them', async () => {
  await review(await sample());
  const told = [
    [['pay', 'Approved'], /INV-7.*risky-call.*Ask when the call is consequential.*Approved in the side panel.*balance/],
    [['pay', 'Rejected'], /Rejected in the side panel with “Check first”.*Labelled “Should not run”/],
    [['pay', 'Stale'], /the page moved to another address/],
    [['pay', 'Ran by grant'], /the grant g1 answered/],
    [['save_payee'], /bank account number, in account.*may or may not have taken effect/],
    [['wire_money Consequential', 'Denied'], /no-wires denied it.*POLICY_DENIED/],
    [['redefined'], /Removed:.*Pay an invoice\..*Added:.*save the card/],
    [['Unguarded'], /goes around Hatchway/],
    [['Grant given'], /3 calls/],
  ];
  for (const [words, story] of told) await expect.poll(await openRow(page, ...words)).toMatch(story);
  expect(await textOf(page)).not.toMatch(/Label this call|Make a rule|Export JSON/);

  await choose(page, 'Show', 'events');
  await expect.poll(await openRow(page, 'The rules were changed')).toMatch(/Added: Deny wire_money/);
});

test('markup and hidden characters in a file stay text', async () => {
  await review(await sample());
  await expect.poll(await openRow(page, 'read_note')).toMatch(/<img src=x onerror=.*U\+202E ?evil/);
  expect(await page.$('img')).toBeNull();
});

test('filters, the search and the chart narrow the list, and pages hold each call once', async () => {
  await review(await sample());
  await expect.poll(() => textOf(page, '.log-legend')).toBe('Allow 51 Warn 1 Ask 5 Deny 13');
  await expect.poll(() => rows(page)).toHaveLength(40);
  const first = await rows(page, 'call');
  await press(page, 'Older');
  await expect.poll(() => rows(page, 'fold')).toEqual([expect.stringContaining('30 tools were offered')]);
  expect(new Set([...first, ...(await rows(page, 'call'))]).size).toBe(58);
  expect(await rows(page, 'call')).toHaveLength(58 - first.length);

  const leaves = async (count) => {
    await expect.poll(() => rows(page, 'call')).toHaveLength(count);
    await press(page, 'Clear the filters');
    await expect.poll(() => rows(page)).toHaveLength(40);
  };
  await press(page, 'Ask 5');
  await leaves(5);
  await choose(page, 'Site', 'bank.example');
  await leaves(1);
  await choose(page, 'Tool', 'pay');
  await leaves(5);
  await choose(page, 'Risk', 'CONSEQUENTIAL');
  await leaves(6);
  await choose(page, 'Time', 'between');
  await (await page.waitForSelector('[type="datetime-local"]')).evaluate((field) => {
    field.value = '2030-01-01T00:00';
    field.dispatchEvent(new Event('input'));
  });
  await leaves(0);
  await control(page, 'searchbox', 'Search the log').fill('inv-7 CHECK_first');
  await expect.poll(() => rows(page)).toEqual([expect.stringContaining('Rejected')]);
});

test('both files of a call that a period cuts say that the rest lies outside', async () => {
  const { db, clock, add } = await keptLog();
  await add(asked({ input: { amount: 777.5 } }));
  clock.now += 1000;
  await add(following('approval', 1, { digest: 'd', ruleset: 'v1' }), following('start', 1));
  await add(outcome(1, { tool: 'pay', approval_id: 'a1' }));

  await review(await exportText(db, { scope: { to: START + 1000 } }));
  await expect.poll(() => rows(page)).toEqual([expect.stringMatching(/pay.*Rest outside this file/)]);
  await expect.poll(await openRow(page, 'pay')).toContain('The rest of this call lies outside this file');
  expect(await textOf(page)).not.toMatch(/has not run|Waiting/);

  await review(await exportText(db, { scope: { from: START + 1000 } }));
  await expect.poll(() => rows(page)).toEqual([expect.stringMatching(/pay, begun outside this file Approved/)]);
  await expect.poll(await openRow(page, 'pay')).toMatch(/start of this call lies outside this file.*Approved.*It ran/);
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('every row is found by the words that it shows', async () => {
  const log = await sampleLog();
  const here = { origin: SHOP, top_origin: SHOP };
  const settings = [
    ...[{}, null].map((value) => ['pause', value]),
    ...[true, false].map((value) => ['passkey_for_every_approval', value]),
    ...['on', 'off'].map((value) => ['hold', value]),
    ...[{ origin: SHOP }, null].map((value) => ['forwarding', value]),
    ['routing', 'never'],
    ['rollout', { rule: 'no-wires', from: 'shadow', to: 'block' }],
    ['request_minutes', 15],
    ['request_minutes', 120],
    ['managed_ruleset', null],
    ['managed_settings', {}],
    ['forwarding_rejected', { count: 1 }],
    ['unheard_of', 1],
  ];
  await log.add(
    ...settings.map(([name, value]) => ({ kind: 'setting', name, value })),
    ...['paired', 'rejected', 'scoped', 'revoked'].map((change) => ({ kind: 'agent', agent: 'clerk', change })),
    ...['blocked', 'used', 'released'].map((change) => ({ kind: 'hold', ...here, tool: 'pay', change, calls: [] })),
    { kind: 'trust', ...here, id: 't', change: 'given', from: 'bank.example', to: 'shop.example' },
    { kind: 'ruleset', ruleset: 'v1', cause: 'managed' },
    decision({ origin: 'null', agent: 'clerk', operations: [{ name: 'peek', risk: 'READ', receipts: [] }] }),
    asked({ warned: ['on-trial'] }),
    decision({ origin: 'https://gone.example' }),
  );
  await log.command('erase_site', { site: 'gone.example' });
  await review(await exportText(log.db));
  await expect.poll(() => rows(page)).toHaveLength(40);
  const shown = await rows(page);
  await press(page, 'Older');
  await expect.poll(() => textOf(page, '#entries-title')).toBe('Page 2');
  await expect.poll(() => rows(page)).not.toEqual(shown);
  const withoutTime = (row) => row.replace(/ ?\w{3} \d+, (\d{4}, )?\d+:\d+\s[AP]M$/, '');
  const box = await control(page, 'searchbox', 'Search the log').waitHandle();
  const search = (text) =>
    box.evaluate((field, value) => Object.assign(field, { value }).dispatchEvent(new Event('input')), text);
  for (const row of new Set([...shown, ...(await rows(page, 'call'))].map(withoutTime))) {
    await search('no row says this');
    await expect.poll(() => rows(page)).toEqual([]);
    await search(row);
    await expect.poll(async () => (await rows(page)).map(withoutTime)).toContain(row);
  }
});

async function reviewBuriedCall() {
  const { db, add } = await keptLog();
  const offered = { kind: 'registration', origin: SHOP, top_origin: SHOP, definition: 'd', risk: 'READ' };
  await add(decision({ tool: 'buried' }), { ...offered, kind: 'unguarded', tool: 'sneak', reason_code: 'bypass' });
  await add(...times(1000, (n) => ({ ...offered, tool: `tool_${n}` })));
  await review(await exportText(db));
}

test('a thousand registrations do not push an older call off the first page', async () => {
  await reviewBuriedCall();
  await expect.poll(() => rows(page)).toEqual([expect.stringMatching(/tools were/), expect.stringMatching(/buried/)]);
  await press(page, 'Show those events');
  await expect.poll(() => textOf(page, '#entries-title')).toBe('Page 2');
  await expect.poll(() => rows(page, 'call')).toEqual([]);
  await press(page, 'Older');
  await expect.poll(() => rows(page, 'event')).toEqual([expect.stringContaining('sneak')]);
});

test('the link to skipped events leads to them under a filter of time too', async () => {
  await reviewBuriedCall();
  await choose(page, 'Time', 'between');
  await (await page.waitForSelector('[type="datetime-local"]')).evaluate((field) => {
    field.value = '2000-01-01T00:00';
    field.dispatchEvent(new Event('input'));
  });
  await press(page, 'Show those events');
  await expect.poll(() => textOf(page, '#entries-title')).toBe('Page 2');
});

test('a review never reaches the own log or the worker, and closing it deletes its copy', async () => {
  await page.evaluate(() => {
    window.contacts = [];
    for (const name of ['connect', 'sendMessage']) chrome.runtime[name] = () => window.contacts.push(name);
  });
  await review(await sample());
  await expect.poll(await openRow(page, 'pay', 'Approved')).toContain('INV-7');
  expect(await copies()).toBeGreaterThan(0);
  expect(await page.evaluate('contacts')).toEqual([]);
  await press(page, 'Close');
  await expect.poll(copies).toBe(0);
  expect([await h.events(), await h.table('definitions')]).toEqual([[], []]);
});

test('a website cannot load the page', async () => {
  const { page: site } = await h.open('<body>');
  const outcome = (url) =>
    fetch(url).then(
      () => 'loaded',
      () => 'refused',
    );
  expect(await site.evaluate(outcome, reviewUrl())).toBe('refused');
});

test('the page has no accessibility fault, wide or at 320 px, light or dark', async () => {
  expect(await accessibilityFaults(page)).toEqual([]);
  await review(await sample());
  await expect.poll(await openRow(page, 'pay', 'Approved')).toContain('balance');
  await expect.poll(await openRow(page, 'redefined')).toContain('save the card');
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.setViewport({ width: 320, height: 700 });
  expect(await accessibilityFaults(page)).toEqual([]);
  await review((await sample()).replace('lamp 7', 'lamp X'));
  await expect.poll(result).toMatch('Broken');
  expect(await accessibilityFaults(page)).toEqual([]);
});
