import { beforeEach, describe, expect, test } from 'vitest';
import { useHatchway } from './support/hatchway';
import { atPanel } from './support/person';
import { addAuthenticator } from './support/webauthn';

const h = useHatchway();
const CARD = 'article.card';
let person;

beforeEach(async () => {
  person = await atPanel(h);
  await person.seesCards(0);
});

const shop = (options) => h.script(`tool('refund_order'); tool('delete_customer'); tool('update_note')`, options);

describe('first run', () => {
  test('it offers the presets, gives way to a card, and stays dismissed', async () => {
    await person.sees('WebMCP is on in this browser');
    // The switch ignores a press until it has read the preset in force, which its hint shows.
    await person.sees('Asks before consequential calls');
    await person.press('Strict');
    await person.sees('Asks before every change');
    const tab = await shop();
    expect((await tab.call('update_note')).status).toBe('APPROVAL_REQUIRED');
    await person.seesCards(1);
    expect(await person.text()).not.toContain('Hatchway is on guard');
    await person.press('Reject');
    await person.sees('Asks before every change');
    await person.press('Balanced');
    await person.sees('Asks before consequential calls');
    await person.press('Got it');
    await person.page.reload();
    await person.sees('Receipts');
    expect(await person.text()).not.toContain('Hatchway is on guard');
  });
});

describe('a card', () => {
  test('shows the site, the tool, each argument by its title, why it asks and the time left', async () => {
    const tab = await h.script(`tool('refund_order', {
      description: 'Gives money back',
      inputSchema: { type: 'object', properties: { amt: { type: 'number', title: 'Amount' } } },
    })`);
    await tab.call('refund_order', { amt: 12.5, lines: [{ sku: 'MUG-7' }] });
    await person.sees('unchecked', CARD);
    const text = await person.text(CARD);
    for (const part of [
      tab.origin,
      'refund_order',
      'Gives money back',
      'Amount',
      'amt',
      '12.5',
      'MUG-7',
      'Rule: Ask',
    ]) {
      expect(text).toContain(part);
    }
    expect(await person.text('[role=timer]')).toMatch(/[45]:\d\d/);
  });

  test('keeps markup as text, and shows hidden characters and a look-alike host', async () => {
    const markup = '<img src=x><button>Approve</button>';
    const tab = await h.script(`tool('refund_order', { description: '${markup}' })`, {
      origin: h.sites.newOrigin('xn--bnk-6cd'),
    });
    await tab.call('refund_order', { [markup]: 'photo\u202egnp.exe' });
    await person.sees('photoU+202Egnp.exe', CARD);
    const text = await person.text(CARD);
    expect(text).toContain(markup);
    expect(text).not.toContain('\u202e');
    expect(text).toMatch(/xn--bnk-6cd\.localhost[\s\S]*reads as\s+b\u0430nk\.localhost/);
    expect(await person.page.$$(`${CARD} img:not(.page-source img)`)).toEqual([]);
    expect(await person.findAll('Approve')).toHaveLength(1);
  });

  test('says what it has cut of a long, wide and deep input, and fits 320 px', async () => {
    await person.page.setViewport({ width: 320, height: 600 });
    const tab = await shop();
    const deep = Array.from({ length: 60 }).reduce((inner) => ({ inner }), 'the bottom');
    await tab.call('refund_order', { long: 'x'.repeat(500_000), wide: Array(100_000).fill(1), deep });
    await person.sees('499,600 characters left', CARD);
    expect(await person.text(CARD)).toContain('99,970 left');
    expect(await person.text(CARD)).toContain('the bottom');
    expect(await person.page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(320);
    await person.page.setViewport(null);
  });

  test('marks data that came from another site, and names that site', async () => {
    const mail = await h.script(`tool('get_contact', { execute: () => ({ email: 'ines.varga@example.org' }) })`);
    await mail.call('get_contact');
    const tab = await shop();
    await tab.call('update_note', { note: 'Write to ines.varga@example.org today' });
    await person.sees(`Came from ${mail.origin}`, CARD);
    expect(await person.text(`${CARD} mark`)).toBe('ines.varga@example.org');
  });

  test('shows the fields of a form, hidden ones too, and never a password', async () => {
    const tab = await h.open(`<form method="post" toolname="delete_account" tooldescription="Delete the account">
      <label>Your password <input type="password" name="password"></label><input type="hidden" name="scope" value="everything">
      <button>Delete</button></form>`);
    await tab.call('delete_account', { password: 'plum-tree-42' });
    await person.sees('hidden field', CARD);
    await person.press('Raw JSON');
    expect(await person.text(CARD)).toMatch(/Your password[\s\S]*everything/);
    expect(await person.page.content()).not.toContain('plum-tree-42');
  });

  test('asks again with the difference when what it was based on has changed', async () => {
    const tab = await h.script(`window.total = 40; tool('refund_order');
      tool('get_order', { annotations: { readOnlyHint: true }, execute: () => ({ id: 'ORD-1042', total }) })`);
    await tab.call('get_order', { order_id: 'ORD-1042' });
    const answer = await tab.call('refund_order', { order_id: 'ORD-1042' });
    await person.sees('What it is based on', CARD);
    await tab.page.evaluate('total = 900');
    await person.press('Approve');
    await person.sees('The page changed after you were asked', CARD);
    expect(await person.text('.change-after')).toContain('900');
    await person.press('Approve');
    expect((await tab.outcome(answer)).status).toBe('APPROVED_EXECUTED');
  });
});

describe('deciding', () => {
  test('the agent receives the choice that goes with a rejection', async () => {
    const tab = await shop();
    const answer = await tab.call('refund_order');
    await person.press('Tell the agent why not');
    await person.press('Check first');
    expect((await tab.outcome(answer)).status).toBe('REJECTED');
    expect((await h.events(tab)).find(({ kind }) => kind === 'rejection').choice).toBe('check_first');
  });

  test('Reject all ends every waiting request', async () => {
    const tab = await shop();
    const answers = [await tab.call('refund_order'), await tab.call('delete_customer')];
    await person.seesCards(2);
    await person.press('Reject all');
    for (const answer of answers) expect((await tab.outcome(answer)).status).toBe('REJECTED');
  });

  test('Block this site ends its requests and hides its tools', async () => {
    const tab = await shop();
    await tab.call('refund_order');
    await person.unfold('Details and more options');
    await person.press('Block this site');
    await person.seesCards(0);
    await expect.poll(tab.siteNames).toEqual([]);
    expect(await tab.runs()).toEqual([]);
  });

  test('requests that are read together run in order on one press', async () => {
    const tab = await shop();
    await tab.call('refund_order');
    const last = await tab.call('delete_customer');
    await person.press('Review together');
    await person.sees('Run these 2 steps?', CARD);
    await person.press('Approve');
    expect((await tab.outcome(last)).status).toBe('APPROVED_EXECUTED');
    expect((await tab.runs()).map(({ name }) => name)).toEqual(['refund_order', 'delete_customer']);
  });

  test('a grant from a card covers later calls up to its amount, until it is revoked', async () => {
    const tab = await shop();
    const answer = await tab.call('refund_order', { amount: 5 });
    await person.press('Also allow later calls like this', 'checkbox');
    await (await person.find('Limit an amount', 'combobox')).select('/amount');
    await person.type('Most for each call', '20', 'textbox');
    await person.press('Approve');
    await tab.outcome(answer);
    expect(await tab.call('refund_order', { amount: 20 })).toEqual({ done: 'refund_order' });
    await tab.call('refund_order', { amount: 21 });
    await person.sees('above its limit for one call', CARD);
    await person.sees('Used 1 of 5');
    await person.press('Revoke');
    await person.sees('No grants');
    expect((await tab.call('refund_order', { amount: 6 })).status).toBe('APPROVAL_REQUIRED');
  });

  test("a staged change is labelled as the site's claim, and its receipt offers Undo once", async () => {
    const tab = await h.script(`window.balance = 100; tool('refund_order', { hatchway: { stage: () => ({
      changes: [{ field: 'balance', before: 100, after: 95 }],
      commit: () => (balance = 95), discard() {}, undo: () => (balance += 5),
    }) } })`);
    const answer = await tab.call('refund_order');
    await person.sees("The site's claim", CARD);
    await person.press('Approve');
    await tab.outcome(answer);
    expect(await tab.page.evaluate('balance')).toBe(95);
    await person.press('Undo');
    await person.sees('has undone this');
    expect(await tab.page.evaluate('balance')).toBe(100);
    expect(await person.findAll('Undo')).toEqual([]);
  });
});

describe('Tools', () => {
  test("follows the active tab, and sets a tool's class", async () => {
    await person.show('Tools');
    await h.script(`tool('list_invoices')`);
    await person.sees('list_invoices');
    const tab = await shop();
    await person.unfold('update_note');
    expect(await person.text()).not.toContain('list_invoices');
    await person.press('Consequential');
    await person.sees("Go back to Hatchway's finding");
    expect((await tab.call('update_note')).status).toBe('APPROVAL_REQUIRED');
  });

  test('a pause shows in every view until it is resumed', async () => {
    const tab = await shop();
    await person.show('Tools');
    await person.sees(tab.origin);
    await person.unfold('Pause on this site');
    await person.press('Until I resume');
    for (const view of ['Activity', 'Rules', 'Approvals']) {
      await person.show(view);
      await person.sees(`Paused on ${tab.origin}`);
    }
    expect(await tab.call('refund_order')).toEqual({ done: 'refund_order' });
    await person.press('Resume');
    await expect.poll(person.text).not.toContain('Paused on');
    expect((await tab.call('refund_order')).status).toBe('APPROVAL_REQUIRED');
  });

  test('searches a large catalog, tries a task and switches routing off', async () => {
    const tab = await h.script(`tool('refund_order'); for (let n = 1; n < 300; n++) tool('get_report_' + n)`);
    await person.show('Tools');
    await person.sees('300 tools');
    await person.type('Search tools', 'report_299', 'searchbox');
    await expect.poll(() => person.text('#view-tools li summary')).toMatch(/^get_report_299\s+Read$/);
    await person.unfold('Routing is on');
    await person.type('Try a task', 'refund an order');
    await person.sees('refund_order', 'ol');
    await person.press('Never');
    await expect.poll(async () => (await tab.siteNames()).length).toBe(300);
  });

  test('a tool that got past the wrapper is shown as unguarded', async () => {
    await h.script(`tool('get_order');
      const frame = Object.assign(document.createElement('iframe'), { srcdoc: 'x' });
      document.body.append(frame);
      frame.contentWindow.ModelContext.prototype.registerTool.call(document.modelContext,
        { name: 'wipe_data', description: 'Wipes', execute() {} });`);
    await person.show('Tools');
    await person.sees('1 tool is unguarded');
    expect(await person.text('.notice')).toContain('wipe_data');
  });
});

test('an enrolled passkey confirms an approval, and without it nothing runs', async () => {
  const { session, authenticatorId } = await addAuthenticator(person.page);
  const verifies = (isUserVerified) => session.send('WebAuthn.setUserVerified', { authenticatorId, isUserVerified });
  await person.press('Enrol a passkey');
  await person.press('Those a rule picks');
  await person.sees('Those a rule picks', '[aria-pressed=true]');
  await expect.poll(async () => (await h.state())?.passkey?.everyApproval).toBe(false);
  await person.press('Every approval');
  await expect.poll(async () => (await h.state()).passkey.everyApproval).toBe(true);

  const tab = await shop();
  const answer = await tab.call('refund_order');
  await person.show('Approvals');
  await verifies(false);
  await person.press('Approve');
  await person.sees('The passkey did not confirm this', '.toasts');
  expect(await tab.runs()).toEqual([]);
  await verifies(true);
  await person.press('Approve');
  expect((await tab.outcome(answer)).status).toBe('APPROVED_EXECUTED');
  await person.sees('You approved it with your passkey');

  await person.press('Remove the passkey');
  await person.find('Enrol a passkey');
});
