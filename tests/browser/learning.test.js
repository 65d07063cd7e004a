import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import axe from 'axe-core';
import { expect, onTestFinished, test } from 'vitest';
import { clickOn } from './support/aim';
import { useHatchway } from './support/hatchway';
import { lockLog } from './support/in-panel';

const h = useHatchway();
const SECTION = 'section:has(.learning-intro)';

async function rulesView() {
  const panel = await h.panel();
  await panel.setViewport({ width: 320, height: 900 });
  await panel.locator('#tab-rules').click();
  return panel;
}

const text = async () => (await h.panel()).$eval(SECTION, (section) => section.textContent);
const shows = (words) => expect.poll(text).toContain(words);

/** The section's button or disclosure with this name, once it can be pressed. */
async function control(name) {
  const find = (section, wanted) =>
    [...document.querySelectorAll(`${section} :is(button, summary)`)].find(
      (each) => each.textContent.trim() === wanted,
    );
  const handle = await (await h.panel()).waitForFunction(find, { polling: 25 }, SECTION, name);
  await handle.scrollIntoView();
  await expect.poll(() => handle.evaluate((element) => element.ariaDisabled)).not.toBe('true');
  return handle;
}

const press = (name) => clickOn(() => control(name));

async function expectAccessible() {
  const panel = await h.panel();
  await panel.evaluate(axe.source);
  for (const value of ['light', 'dark']) {
    await panel.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
    const { violations } = await panel.evaluate((section) => window.axe.run(section), SECTION);
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  }
  expect(await panel.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
}

async function answer(tab, tool, how, ...amounts) {
  for (const amount of amounts) {
    const asked = await tab.call(tool, { amount });
    await h[how](asked);
    await tab.outcome(asked);
  }
}

const learned = async () => (await h.ownRules()).ruleset.rules.find(({ id }) => id.startsWith('learned-'));
const lastDecision = async (tab) => (await h.events(tab)).findLast(({ kind }) => kind === 'decision');

test('with no answers there is no draft, and nothing to replay', async () => {
  await (await h.script(`tool('list_parcels')`)).waitFor('list_parcels');
  await rulesView();
  await shows('No drafts right now');
  await press('Replay a whole ruleset');
  await shows('Your log holds no call to replay.');
  await expectAccessible();
  await press('Replay a whole ruleset');
});

test('rejections become a rule that earns each stage, blocks, is flagged and is rolled back', async () => {
  const tab = await h.script(`tool('send_payment')`);
  await answer(tab, 'send_payment', 'approve', 20, 40);
  await answer(tab, 'send_payment', 'reject', 900, 950, 1200);
  const panel = await rulesView();
  await shows('above 500');
  await press('Replay it on your log');
  await shows('3 of 5 calls would change. 3 prompts saved.');
  await press('Calls that would change');
  await expectAccessible();
  await press('Replay it on your log');

  await (await control('Start trial')).evaluate((button) => button.click());
  expect((await tab.call('send_payment', { amount: 2000 })).status).toBe('APPROVAL_REQUIRED');
  expect(await learned()).toBeUndefined();

  await rulesView();
  await (await control('Start trial')).press('Enter');
  await shows('Has not fired');
  const { id } = await learned();
  await answer(tab, 'send_payment', 'reject', 1000);
  expect(await lastDecision(tab)).toMatchObject({ action: 'ask', shadowed: [id] });
  await rulesView();
  await shows('Fired once');

  await press('Let it warn');
  await shows('Not ready to block. It needs your answer on 4 more calls.');
  const early = await h.send({ type: 'move_rule', id, step: 'promote', basedOn: (await h.ownRules()).version });
  expect(early).toMatchObject({ ok: false, code: 'not_earned' });
  await expectAccessible();

  await answer(tab, 'send_payment', 'reject', 600, 700, 800, 850);
  await rulesView();
  await press('Let it block');
  await shows('It is in full force.');
  expect(await tab.call('send_payment', { amount: 520 })).toMatchObject({ status: 'POLICY_DENIED', rule_id: id });

  await h.command({ type: 'label_call', call: (await lastDecision(tab)).seq, label: 'fine' });
  await shows('This rule should be rolled back');
  await press('Tune the threshold');
  await expectAccessible();
  await press('Roll back');
  await shows('It marks these calls with a warning');
  await panel.locator(`${SECTION} label::-p-text(fits your answers best)`).click();
  await press('Use this threshold');
  await shows('above 560');
  await press('Pause');
  await shows('Resuming puts it back at “Warns”');
  await press('Remove');
  await press('Dismiss');
  await shows('Show 1 dismissed draft');

  const steps = (await h.events()).filter(({ name }) => name === 'rollout').map(({ value }) => value.to);
  expect(steps).toEqual(['shadow', 'warn', 'block', 'warn', 'warn', 'paused', 'draft']);
  expect((await tab.runs()).map(({ input }) => input.amount)).toEqual([20, 40]);
  expect(await panel.$eval('.rules-overview', (view) => view.contains(document.activeElement))).toBe(true);
}, 240_000);

test('approvals become a grant that goes no higher than they did', async () => {
  const tab = await h.script(`tool('issue_refund')`);
  await answer(tab, 'issue_refund', 'approve', 10, 30, 20);
  await rulesView();
  await shows('Covers 3 calls that you approved');
  await press('Replay it on your log');
  await shows('3 prompts saved');
  await expectAccessible();
  expect((await h.state()).grants).toEqual([]);

  await press('Give this grant');
  await expect.poll(text).not.toContain('Draft grant');
  expect(await tab.call('issue_refund', { amount: 25 })).toEqual({ done: 'issue_refund' });
  expect((await tab.call('issue_refund', { amount: 31 })).status).toBe('APPROVAL_REQUIRED');
});

test('a preset or a file is replayed and not put in force, and a bad file names its fault', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'hatchway-learning-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const tab = await h.script(`tool('list_parcels'); tool('delete_parcel')`);
  await tab.call('list_parcels');
  await tab.call('delete_parcel');
  const { version } = await h.ownRules();
  const panel = await rulesView();
  await press('Replay a whole ruleset');
  await (await panel.waitForSelector(`${SECTION} select`)).select('observe');
  await shows('saved');

  await panel.select(`${SECTION} select`, 'file');
  async function choose(name, verdict) {
    const rules = [{ id: 'parcels', scope: { tools: ['list_parcels'] }, verdict }];
    writeFileSync(join(folder, name), JSON.stringify({ format: 'hatchway-rules', version: 1, name, rules }));
    await (await panel.waitForSelector(`${SECTION} input[type=file]`)).uploadFile(join(folder, name));
  }
  await choose('bad.json', 'perhaps');
  await shows('Line 1');
  await choose('good.json', 'ask');
  await shows('1 prompt added');
  await expectAccessible();
  expect((await h.ownRules()).version).toBe(version);
  await press('Replay a whole ruleset');
});

test('a replay shows its progress, and can be cancelled and run again', async () => {
  const tab = await h.script(`tool('list_invoices')`);
  await tab.call('list_invoices');
  const panel = await rulesView();
  // An open write keeps every read of the log waiting, so the replay stays under way.
  await panel.evaluate(lockLog);
  await press('Replay a whole ruleset');
  await panel.waitForSelector(`${SECTION} .learning-replay progress`);
  await press('Cancel the replay');
  await panel.evaluate('unlockLog()');
  await shows('The replay was cancelled.');
  await press('Replay again');
  await shows('would change');
});

test('erasing a site takes its drafts with it', async () => {
  const tab = await h.script(`tool('delete_album')`);
  await answer(tab, 'delete_album', 'reject', 1, 2, 3);
  await rulesView();
  await shows('Deny delete_album');
  await h.command({ type: 'erase_site', site: new URL(tab.origin).hostname });
  await expect.poll(text).not.toContain('delete_album');
});
