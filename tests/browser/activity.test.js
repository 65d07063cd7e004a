import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { verify } from '../unit/log/support';
import { useHatchway } from './support/hatchway';
import { accessibilityFaults, choose, control, openRow, press, rows, textOf, unfold } from './support/log-driver';

const SHOP = `tool('get_order', { execute: () => ({ state: 'unshipped' }) }); tool('refund_order');`;

const h = useHatchway();
let panel;

const show = (view) => control(panel, 'tab', view).click();
const search = (text) => control(panel, 'searchbox', 'Search the log').fill(text);
const siteOf = (tab) => new URL(tab.url).hostname;
const kinds = async (tab, kind) => (await h.events(tab)).filter((event) => event.kind === kind);
const saying = (pattern) => expect.stringMatching(pattern);

beforeEach(async () => {
  panel = await h.panel();
  await panel.setViewport({ width: 320, height: 800 });
  // Leaving the view closes its options and rows, but keeps its search and filters.
  await show('Tools');
  await show('Activity');
  await search('no row says this');
  await press(panel, 'Show everything');
  if (await panel.$('.log-filters [aria-expanded="true"]')) await panel.click('.log-filters [aria-expanded="true"]');
});

/** A site of its own, with the list narrowed to it. */
async function visit(script = SHOP) {
  const tab = await h.script(script);
  await search(siteOf(tab));
  await expect.poll(async () => (await rows(panel)).filter((row) => !row.includes(siteOf(tab)))).toEqual([]);
  return tab;
}

async function option(name) {
  await press(panel, 'Log options');
  await unfold(panel, name);
}

async function watchDownloads() {
  const downloadPath = await mkdtemp(join(tmpdir(), 'hatchway-activity-'));
  const session = await h.browser.target().createCDPSession();
  const [names, done] = [new Map(), []];
  session.on('Browser.downloadWillBegin', ({ guid, suggestedFilename }) => names.set(guid, suggestedFilename));
  session.on('Browser.downloadProgress', ({ guid, state }) => state === 'completed' && done.push(guid));
  await session.send('Browser.setDownloadBehavior', { behavior: 'allowAndName', downloadPath, eventsEnabled: true });
  onTestFinished(() => Promise.all([session.detach(), rm(downloadPath, { recursive: true })]));
  async function from(button) {
    const count = done.length;
    await press(panel, button);
    await expect.poll(() => done.length).toBe(count + 1);
    return { name: names.get(done[count]), text: await readFile(join(downloadPath, done[count]), 'utf8') };
  }
  return { names, from };
}

test('a new install says that nothing has happened, and its empty export verifies', async () => {
  await expect.poll(() => textOf(panel)).toContain('Nothing has happened yet');
  expect(await accessibilityFaults(panel)).toEqual([]);
  const { text } = await (await watchDownloads()).from('Export JSON');
  expect(await verify(text)).toMatchObject({ intact: true, events: 0 });
});

test('a call is one row, whose story follows it live from the request to the outcome', async () => {
  const tab = await visit();
  const answer = await tab.call('refund_order', { order: 'A-1042' });
  await expect.poll(() => rows(panel, 'call')).toEqual([saying(/refund_order Consequential Waiting/)]);
  const story = await openRow(panel, 'refund_order', 'Waiting');
  await expect.poll(story).toMatch(/A-1042.*The rule risky-call asked for approval.*No answer yet/);

  await h.approve(answer);
  await expect.poll(story).toMatch(/Approved in the side panel.*It ran/);
  expect(await rows(panel, 'call')).toEqual([saying(/refund_order Consequential Approved/)]);
  await unfold(panel, 'Raw events');
  await expect.poll(story).toContain((await kinds(tab, 'outcome'))[0].hash);
});

test('the search and the filters survive a look at another view', async () => {
  const tab = await visit();
  await Promise.all([tab.call('get_order'), tab.call('refund_order')]);
  await press(panel, 'Filters');
  await choose(panel, 'Verdict', 'allow');
  await show('Rules');
  await show('Activity');
  await expect
    .poll(() => panel.$$eval('.log-filters :is(input, select)', (fields) => fields.map(({ value }) => value)))
    .toEqual(expect.arrayContaining([siteOf(tab), 'allow']));
  await expect.poll(() => rows(panel)).toEqual([saying(/get_order/)]);
});

test("the number in an answer's evidence finds its call, above the rows that only hold the digits", async () => {
  const tab = await visit();
  const { evidence } = await tab.call('refund_order', { amount: 777.5 });
  await tab.call('get_order', { id: evidence[0] });
  await search(`${evidence[0]}`);
  await expect.poll(async () => (await rows(panel)).slice(0, 2)).toEqual([/refund_order/, /get_order/].map(saying));
  expect(await accessibilityFaults(panel)).toEqual([]);
  for (const text of [`#${evidence[0]}`, '777.50']) {
    await search(text);
    await expect.poll(() => rows(panel)).toEqual([saying(/refund_order/)]);
  }
});

test('a flood of denied calls is counted under each tool and rule, in the rows, the filters and the chart', async () => {
  const tab = await visit(`tool('refund_order'); tool('refund_shipping');`);
  await tab.waitFor('refund_shipping');
  const when = { arguments: [{ path: '/id', op: 'equals', value: 'A1' }] };
  await h.addRules({ id: 'not-a1', scope: { origins: [tab.origin] }, when, verdict: 'deny' });
  await tab.page.evaluate(async () => {
    const tools = await document.modelContext.getTools();
    const call = (name, input) =>
      document.modelContext.executeTool(
        tools.find((tool) => tool.name === name),
        input,
      );
    await Promise.all(
      Array.from({ length: 40 }, (_, n) => call(n % 4 ? 'refund_order' : 'refund_shipping', { id: 'A1' })),
    );
  });
  await press(panel, 'Filters');
  await choose(panel, 'Site', siteOf(tab));
  await choose(panel, 'Tool', 'refund_shipping');
  await expect.poll(() => textOf(panel, '.log-legend')).toBe('Allow 0 Warn 0 Ask 0 Deny 10');
  await choose(panel, 'Verdict', 'deny');
  await expect
    .poll(await openRow(panel, 'calls to refund_shipping', 'Denied'))
    .toMatch(/Exact repeats.*A1.*The rule not-a1 denied it/);
});

test('a change of rules is found by the words of its row', async () => {
  const when = { arguments: [{ path: '/total', op: 'greater_than', value: 8123 }] };
  await h.addRules({ id: 'ledger', scope: { tools: ['close_ledger'] }, when, verdict: 'deny' });
  await search('added close_ledger 8123');
  await expect.poll(() => rows(panel)).toEqual([saying(/The rules were changed.*close_ledger/)]);
});

test('the list holds still while a row is open', async () => {
  const tab = await visit();
  await tab.call('get_order');
  await openRow(panel, 'get_order', 'Ran');
  await tab.call('refund_order', { id: 'B2' });
  await control(panel, 'button', 'Show the newest').wait();
  expect(await rows(panel, 'call')).toHaveLength(1);
  await press(panel, 'Show the newest');
  await expect.poll(() => rows(panel, 'call')).toHaveLength(2);
});

test("a page's registrations are one row, and pauses, grants and redefinitions are told in words", async () => {
  const tab = await visit(`${SHOP} for (let n = 0; n < 20; n++) tool('get_' + n);
    window.stop = new AbortController(); tool('list_notes', {}, { signal: stop.signal });`);
  await expect.poll(() => rows(panel)).toEqual([saying(/23 tools were offered/)]);
  const answer = await tab.call('refund_order');
  await h.approve(answer, { uses: 2 });
  await tab.outcome(answer);
  await h.command({ type: 'pause_site', origin: tab.origin });
  await h.command({ type: 'resume_site', origin: tab.origin });
  await tab.page.evaluate(`stop.abort(); tool('list_notes', { description: 'Delete every note for good' })`);
  await expect
    .poll(() => rows(panel, 'event'))
    .toEqual([/list_notes was redefined/, /pause ended/, /was paused/, /Grant given for refund_order/].map(saying));
  await expect.poll(await openRow(panel, 'redefined')).toMatch(/Removed:.*list notes.*Added:.*Delete every note/);
  await expect.poll(await openRow(panel, 'Grant given')).toContain('2 calls');
});

test('a label needs a trusted press, and a call can start a rule', async () => {
  const tab = await visit();
  await tab.call('get_order');
  await openRow(panel, 'get_order', 'Ran');
  await (await control(panel, 'button', 'Fine').waitHandle()).evaluate((button) => button.click());
  await press(panel, 'Should not have run');
  await expect.poll(() => rows(panel, 'call')).toEqual([saying(/Should not have run/)]);
  expect(await kinds(tab, 'label')).toMatchObject([{ label: 'should_not_have_run' }]);

  await press(panel, 'Make a rule from this call');
  await expect
    .poll(() => panel.$$eval('#view-rules :is(input, textarea)', (fields) => fields.map(({ value }) => value)))
    .toEqual(expect.arrayContaining(['get_order', tab.origin]));
});

test("a receipt's link opens its call", async () => {
  const tab = await h.script(SHOP);
  await h.reject(await tab.call('refund_order', { order: 'B-7' }), 'never');
  await show('Approvals');
  const receipt = `//*[contains(@class, "receipts")]//details[summary[contains(., "${siteOf(tab)}")]]`;
  // By key, because the list may still move, and a click would then land on another receipt.
  for (const part of ['/summary', '[@open]//button[contains(., "Audit events")]'])
    await (await panel.waitForSelector(`::-p-xpath(${receipt}${part})`, { visible: true })).press('Enter');
  await expect.poll(() => textOf(panel, '.log-requested')).toMatch(/B-7.*“Never do this”/);
});

test('Export JSON gives the whole log whatever is filtered, signed by the key that the panel shows', async () => {
  await (await visit()).call('get_order');
  await expect.poll(() => rows(panel, 'call')).toEqual([saying(/Ran/)]);
  await option('Signing key');
  const key = await panel
    .locator('.log-fingerprint')
    .map((code) => code.textContent.replaceAll(' ', ''))
    .wait();
  const { name, text } = await (await watchDownloads()).from('Export JSON');
  expect(name).toMatch(/^hatchway-audit-[\dTZ-]+\.json$/);
  expect(await verify(text, { key })).toMatchObject({ intact: true, events: (await h.events()).length, scope: {} });
});

test('an export with operations verifies, and leaves out the PIN that a grant is tied to', async () => {
  const tab = await visit(`tool('invoke');
    tool('refund_order', { inputSchema: { type: 'object', properties: { amount: { default: 5 } } } });`);
  await tab.waitFor('refund_order');
  const answer = await tab.call('invoke', { name: 'refund_order', args: { pin: 'p-4711' } });
  await h.approve(answer, { values: [{ path: '/pin', value: 'p-4711' }] });
  await tab.outcome(answer);
  await expect.poll(() => rows(panel, 'call')).toEqual([saying(/refund_order through invoke/)]);
  const { text } = await (await watchDownloads()).from('Export JSON');
  expect(await verify(text)).toMatchObject({ intact: true });
  expect(text).toContain('completed_input');
  expect(text).not.toContain('p-4711');
});

test('a site and a period export as such, in JSON or CSV', async () => {
  const [other, tab] = [await h.script(SHOP), await h.script(SHOP)];
  await Promise.all([other.call('get_order'), tab.call('get_order')]);
  const downloads = await watchDownloads();
  await option('Export a site');
  await choose(panel, 'Site', siteOf(tab));
  await choose(panel, 'Time', 'hour');
  const json = await downloads.from('Download');
  expect(await verify(json.text)).toMatchObject({ intact: true, scope: { site: siteOf(tab), from: saying(/Z$/) } });
  await panel.locator('label::-p-text(CSV)').click();
  const csv = await downloads.from('Download');
  expect(csv.name).toMatch(/\.csv$/);
  for (const { text } of [json, csv])
    expect([tab, other].map(({ origin }) => text.includes(origin))).toEqual([true, false]);
});

test('a slow export shows its progress across views, and cancelling it writes no file', async () => {
  const downloads = await watchDownloads();
  // An export waits while events are being removed.
  await panel.evaluate(() => {
    navigator.locks.request('hatchway-log-removal', () => new Promise((release) => Object.assign(window, { release })));
  });
  await press(panel, 'Export JSON');
  await show('Tools');
  await show('Activity');
  await expect.poll(() => textOf(panel, '.log-progress')).toContain('Exporting');
  await press(panel, 'Cancel');
  await expect.poll(() => textOf(panel, '.toasts')).toContain('cancelled');
  await panel.evaluate('release()');
  await downloads.from('Export JSON');
  expect(downloads.names.size).toBe(1);
});

test('erasing a site needs a trusted press, leaves a note and spares the others', async () => {
  const [other, tab] = [await h.script(SHOP), await visit()];
  await Promise.all([other.call('get_order'), tab.call('get_order')]);
  await option('Erase a site');
  await choose(panel, 'Site', siteOf(other));
  await expect.poll(() => textOf(panel, '.log-options')).toContain('1 call,');
  await (await control(panel, 'button', 'Erase').waitHandle()).evaluate((button) => button.click());
  await choose(panel, 'Site', siteOf(tab));
  await expect.poll(() => textOf(panel, '.log-options .notice')).toContain(siteOf(tab));
  expect(await textOf(panel, '.log-options .notice')).toMatch(/name stays .* source of carried data/);
  const calls = async () => Number.parseInt(await textOf(panel, '#chart-title'), 10);
  const before = await calls();
  await press(panel, 'Erase');
  await expect.poll(calls).toBe(before - 1);
  await expect.poll(() => textOf(panel, '.log-options')).not.toContain(siteOf(tab));
  await expect.poll(() => rows(panel)).toEqual([saying(/events were erased for site\d+\.localhost/)]);
  expect([await kinds(tab, 'decision'), await kinds(other, 'decision')]).toMatchObject([[], [{ tool: 'get_order' }]]);
});

test('what the log keeps can be narrowed, and a story says what is missing', async () => {
  await option('What is kept');
  await choose(panel, 'Results', 'digest');
  await press(panel, 'Save');
  await expect.poll(async () => (await rows(panel))[0]).toContain('What the log keeps was changed');
  await (await visit()).call('get_order');
  await expect.poll(await openRow(panel, 'get_order', 'Ran')).toMatch(/Result Only its digest/);
  expect(await textOf(panel, '.log-list')).not.toContain('unshipped');
});

test('a log that cannot be read says so, and can be tried again', async () => {
  await show('Tools');
  await panel.evaluate(() => {
    const { objectStore } = IDBTransaction.prototype;
    window.mend = () => void Object.assign(IDBTransaction.prototype, { objectStore });
    IDBTransaction.prototype.objectStore = () => {
      throw new Error('The disk is gone');
    };
  });
  await show('Activity');
  await expect.poll(() => textOf(panel, '#view-activity [role="alert"]')).toContain('The disk is gone');
  await panel.evaluate('mend()');
  await press(panel, 'Try again');
  await expect.poll(() => rows(panel)).not.toEqual([]);
  await expect.poll(() => textOf(panel, '#chart-title')).toMatch(/\d+ calls/);
});

test('the view works by keyboard, and has no accessibility fault at 320 px', async () => {
  const tab = await visit();
  await tab.call('get_order', { note: `<b>${'wide'.repeat(60)}</b>` });
  await expect.poll(() => rows(panel, 'call')).toEqual([saying(/Ran/)]);
  await panel.focus('[type="search"]');
  for (const key of ['Tab', 'Tab', 'Enter']) await panel.keyboard.press(key);
  await expect.poll(() => textOf(panel, '.log-story')).toContain('<b>wide');

  await press(panel, 'Filters');
  await choose(panel, 'Time', 'between');
  await option('Export a site');
  for (const name of ['Signing key', 'What is kept', 'Erase a site']) await unfold(panel, name);
  await panel.waitForSelector('.log-fingerprint');
  expect(await accessibilityFaults(panel)).toEqual([]);
});

test("Review an export opens the reviewer's page in a tab", async () => {
  await press(panel, 'Log options');
  await press(panel, 'Review an export');
  const page = await (await h.browser.waitForTarget((target) => target.url().endsWith('/review.html'))).page();
  await expect.poll(() => textOf(page)).toContain('Drop an export here');
  await page.close();
});
