import { describe, expect, test } from 'vitest';
import { useHatchway } from './support/hatchway';
import { atPanel } from './support/person';

const h = useHatchway();

const HOTEL = `
  const takes = (properties) => ({ type: 'object', properties });
  tool('invoke', { description: 'Runs an operation by name.', inputSchema: takes({ name: { type: 'string' }, args: { type: 'object' } }) });
  tool('batch', { description: 'Runs several operations.', inputSchema: takes({ calls: { type: 'array' } }) });
  tool('getReservation', { description: 'Gets a reservation.' });
  tool('cancelReservation', { description: 'Cancels a reservation.' });
  tool('applyNoShowFee', { description: 'Charges the guest a fee.' });
  tool('refundPayment', { description: 'Refunds a payment.', inputSchema: takes({ amount: { type: 'number', default: 5000 } }) });
  tool('delete_safe', { description: 'Deletes what is in the safe.' });
  tool('change_password', { description: 'Changes the password.', inputSchema: takes({ next: { type: 'string', format: 'password' } }) });
  tool('manage_order', { description: 'Refunds or shows an order.' });`;

async function hotel(...rules) {
  const tab = await h.script(HOTEL);
  await tab.waitFor('manage_order');
  await addRules(tab, rules);
  return tab;
}
const addRules = ({ origin }, rules) =>
  h.addRules(
    ...rules.map((rule) => ({ id: crypto.randomUUID(), ...rule, scope: { origins: [origin], ...rule.scope } })),
  );
const invoke = (tab, name, args = {}) => tab.call('invoke', { name, args });
const fate = async (answer) => (await answer).status ?? 'ran';
const LARGE = { when: { signals: [{ type: 'input.amount', amount_above: 100 }] }, verdict: 'deny' };

async function approved(tab, answer, terms) {
  await h.approve(answer, terms);
  await tab.outcome(answer);
}

describe('a call through a dispatcher', () => {
  test('is judged as its operation, and the log says which', async () => {
    const tab = await hotel({ scope: { tools: ['applyNoShowFee'] }, verdict: 'deny' });
    expect(await fate(invoke(tab, 'applyNoShowFee'))).toBe('POLICY_DENIED');
    const nested = { calls: [{ name: 'getReservation' }, { name: 'invoke', args: { name: 'applyNoShowFee' } }] };
    expect(await fate(tab.call('batch', nested))).toBe('POLICY_DENIED');
    expect(await fate(invoke(tab, 'anonymize_customer'))).toBe('APPROVAL_REQUIRED');
    expect(await fate(invoke(tab, 'zq_frobnicate'))).toBe('APPROVAL_REQUIRED');
    expect(await tab.runs()).toEqual([]);
    expect(await fate(invoke(tab, 'getReservation'))).toBe('ran');
    expect((await h.events(tab)).findLast(({ kind }) => kind === 'decision')).toMatchObject({
      tool: 'invoke',
      risk: 'READ',
      operations: [{ name: 'getReservation' }],
    });
  });

  test('has a card that names the operation and its defaults, and a grant for that operation alone', async () => {
    const tab = await hotel();
    const person = await atPanel(h);
    const answer = await invoke(tab, 'refundPayment');
    await person.sees('Run refundPayment?', 'article.card');
    expect(await person.text('article.card')).toMatch(/Through invoke.*Filled in by the site.*amount.*5,?000/is);
    await person.press('Also allow later calls like this', 'checkbox');
    await person.sees('Later calls of refundPayment will not ask');
    await person.press('Approve');
    await tab.outcome(answer);
    expect(await fate(invoke(tab, 'refundPayment', { amount: 1 }))).toBe('ran');
    expect(await fate(tab.call('refundPayment', { amount: 2 }))).toBe('ran');
    expect(await fate(invoke(tab, 'cancelReservation'))).toBe('APPROVAL_REQUIRED');
  });

  test('goes stale if a rule comes to deny its operation while it waits', async () => {
    const tab = await hotel();
    const answer = await invoke(tab, 'refundPayment');
    const when = { arguments: [{ path: '/amount', op: 'greater_than', value: 100 }] };
    await addRules(tab, [{ scope: { tools: ['refundPayment'] }, when, verdict: 'deny' }]);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVAL_STALE' });
  });

  test('under a grant of the first release runs only the operation that was approved with it', async () => {
    const tab = await hotel();
    await approved(tab, await invoke(tab, 'zq_frobnicate'), {});
    await expect
      .poll(async () => (await h.table('grants')).filter(({ origin }) => origin === tab.origin))
      .toHaveLength(1);
    await (await h.panel()).evaluate(forgetOperations);
    await h.stopWorker();
    expect(await fate(invoke(tab, 'zq_frobnicate', { id: 2 }))).toBe('ran');
    expect((await h.card(await invoke(tab, 'refundPayment'))).grantMisses).toEqual(['other_operation']);
  });
});

/** Makes the stored grants what the first release would have stored. */
async function forgetOperations() {
  const done = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  const database = await done(indexedDB.open('hatchway'));
  const grants = database.transaction('grants', 'readwrite').objectStore('grants');
  for (const { operations, secretPaths, ...grant } of await done(grants.getAll())) await done(grants.put(grant));
  database.close();
}

test('arguments raise a class that the person lowered', async () => {
  const tab = await hotel();
  const { ruleset, version } = await h.ownRules();
  const classes = [{ origin: tab.origin, tool: 'manage_order', risk: 'READ' }];
  await h.command({ type: 'publish_ruleset', ruleset: { ...ruleset, classes }, basedOn: version, cause: 'import' });
  expect(await fate(tab.call('manage_order', { action: 'view' }))).toBe('ran');
  expect(await fate(tab.call('manage_order', { action: 'refund' }))).toBe('APPROVAL_REQUIRED');
});

describe('a rule against large amounts', () => {
  test('sees a default, and asks about an amount that cannot be read', async () => {
    const tab = await hotel(LARGE);
    expect(await fate(tab.call('refundPayment', {}))).toBe('POLICY_DENIED');
    expect(await fate(tab.call('getReservation', { amount: '$150k' }))).toBe('POLICY_DENIED');
    const person = await atPanel(h);
    expect(await tab.call('getReservation', { amount: 'five hundred' })).toMatchObject({
      reason_code: 'indeterminate',
    });
    await person.sees('Cannot be read as one amount');
  });

  test("sees what a form already holds, as does a grant, and the form's own token raises no alarm", async () => {
    const token = ['eyJhbGciOiJIUzI1NiJ9', 'eyJ1cmwiOiJhLnBkZiJ9', 'c2lnbmVk'].join('.');
    const tab = await h.open(`<form toolname="send_money" tooldescription="Sends money." toolautosubmit method="post"
      onsubmit="event.preventDefault(); event.respondWith(Promise.resolve({ sent: true }))">
      <input name="to"><input name="amount" type="number" value="5000"><input type="hidden" name="t" value="${token}">
      <input type="password" name="f4" value="hunter2"><button>Send</button></form>`);
    await tab.waitFor('send_money');
    await addRules(tab, [LARGE]);
    expect(await fate(tab.call('send_money', { to: 'Ada' }))).toBe('POLICY_DENIED');
    await approved(tab, await tab.call('send_money', { to: 'Ada', amount: 50 }), {
      amount: { path: '/amount', each: 60 },
    });
    expect(await fate(tab.call('send_money', { to: 'Bob' }))).toBe('ran');
    await tab.page.evaluate(() => document.forms[0].amount.stepUp(20));
    expect((await h.card(await tab.call('send_money', { to: 'Cy' }))).grantMisses).toEqual(['over_amount']);
    expect(JSON.stringify(await h.events(tab))).not.toMatch(/hunter2|c2lnbmVk/);
  });
});

test("a PIN that a grant is tied to, and an operation's password, stay out of the log", async () => {
  const tab = await hotel();
  const input = { fields: [{ label: 'PIN', value: 'p-4711' }] };
  await approved(tab, await tab.call('delete_safe', input), { values: [{ path: '/fields/0/value', value: 'p-4711' }] });
  expect(await fate(tab.call('delete_safe', { ...input, again: 1 }))).toBe('ran');
  const card = await h.card(await invoke(tab, 'change_password', { next: 'hunter2' }));
  expect(JSON.stringify(card)).not.toContain('hunter2');
  expect(JSON.stringify(await h.events(tab))).not.toMatch(/p-4711|hunter2/);
});

test('a padded newsletter and a barcode raise no alarm', async () => {
  const tab = await h.script(`
    tool('get_email', { description: 'Gets an email.', execute: () => 'Sale' + '\\u00a0\\u200c'.repeat(99) + 'EAN 4012345678024' });
    tool('add_to_cart', { description: 'Adds a product to the cart.' });`);
  await tab.waitFor('add_to_cart');
  await tab.call('get_email', {});
  expect(await fate(tab.call('add_to_cart', { product: 'EAN 4012345678024' }))).toBe('ran');
  expect(JSON.stringify(await h.events(tab))).not.toContain('[redacted]');
});
