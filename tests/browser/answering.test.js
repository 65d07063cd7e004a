// What a person can do on a card besides Approve and Reject.
import { expect, test } from 'vitest';
import { useHatchway } from './support/hatchway';
import { atPanel } from './support/person';

const h = useHatchway();

const isLive = async (person, name) =>
  (await (await person.find(name)).evaluate((button) => button.ariaDisabled)) !== 'true';

test('a corrected value gets a card of its own, keeps the password, and the agent is told what ran', async () => {
  const tab = await h.script(`tool('pay_bill', { inputSchema: { properties: { pin: { format: 'password' } } } })`);
  const answer = await tab.call('pay_bill', { amount: 500, pin: 'opensesame' });
  const person = await atPanel(h);
  await person.press('Correct a value');
  expect(await person.findAll('pin', 'textbox')).toEqual([]);
  await person.type('amount', '1,250');
  await person.sees('Write one number');
  expect([await isLive(person, 'Use these values'), await isLive(person, 'Approve')]).toEqual([false, false]);
  await person.type('amount', '12,50');
  await person.press('Use these values');
  await person.sees('You corrected this call');
  await person.press('Approve');
  const outcome = await tab.outcome(answer);
  expect(outcome).toMatchObject({ status: 'APPROVED_EXECUTED', corrected_input: { amount: 12.5 } });
  expect(await tab.runs()).toEqual([{ name: 'pay_bill', input: { amount: 12.5, pin: 'opensesame' } }]);
});

test('a note goes to the agent with the rejection', async () => {
  const tab = await h.script(`tool('pay_bill')`);
  const answer = await tab.call('pay_bill');
  const person = await atPanel(h);
  await person.press('Tell the agent why not');
  await person.type('Your note for the agent, sent when you reject', 'Pay it on Friday');
  await person.press('Reject');
  expect(await tab.outcome(answer)).toMatchObject({ status: 'REJECTED', user_note: 'Pay it on Friday' });
});

test('a grant reads 12,50 rightly, refuses 2-0, outlives a look at Tools, and says when it is used up', async () => {
  const tab = await h.script(`tool('refund_order')`);
  const answer = await tab.call('refund_order', { amount: 5 });
  const person = await atPanel(h);
  await person.press('Also allow later calls like this', 'checkbox');
  await person.type('Calls', '1');
  await (await person.find('Limit an amount', 'combobox')).select('/amount');
  await person.type('Most for each call', '12,50');
  await person.type('Most in total', '2-0');
  await person.sees('Write one number');
  expect(await isLive(person, 'Approve')).toBe(false);
  await person.type('Most in total', '20');
  await person.show('Tools');
  await person.show('Approvals');
  await person.press('Approve');
  await tab.outcome(answer);
  await expect
    .poll(async () => (await h.state()).grants[0]?.terms)
    .toEqual({ uses: 1, amount: { path: '/amount', each: 12.5, total: 20 } });
  await tab.call('refund_order', { amount: 6 });
  await person.sees('Used up');
  expect(await person.text()).not.toContain('Runs without asking');
});

test('a trust is given on the card, and revoked among the grants', async () => {
  const emails = ['made.up.one@example.org', 'made.up.two@example.org', 'made.up.three@example.org'];
  const source = await h.script(`tool('list_customers', { execute: () => ${JSON.stringify(emails)} })`);
  await source.call('list_customers');
  const tab = await h.script(`tool('save_draft')`);
  const answer = await tab.call('save_draft', { to: emails[0] });
  const person = await atPanel(h);
  const [from, to] = [source, tab].map(({ url }) => new URL(url).hostname);
  await person.press(`Also trust data from ${from} to ${to}`, 'checkbox');
  await person.press('Approve');
  await tab.outcome(answer);
  expect(await tab.call('save_draft', { to: emails[1] })).toEqual({ done: 'save_draft' });
  await person.press('Revoke');
  await expect.poll(async () => (await h.state()).trusts).toEqual([]);
  expect(await tab.call('save_draft', { to: emails[2] })).toMatchObject({ status: 'APPROVAL_REQUIRED' });
});

test("a plan's receipts are numbered, and in its order", async () => {
  const names = ['pay_bill', 'send_email', 'delete_customer'];
  const tab = await h.script(names.map((name) => `tool('${name}')`).join(';'));
  const answers = [];
  for (const name of names) answers.push(await tab.call(name));
  await h.approve(answers);
  await tab.outcome(answers[2]);
  const person = await atPanel(h);
  await expect
    .poll(() => person.text('.receipts'))
    .toMatch(/1\. pay_bill[\s\S]*2\. send_email[\s\S]*3\. delete_customer/);
});

test.each([
  ['a click', ({ page }) => page.click('#add')],
  ["a script's click", ({ page }) => page.evaluate('add.click()')],
  [
    'a click in a frame',
    async ({ page }) => {
      await page.bringToFront();
      await page.click('iframe');
      await page.waitForFunction('document.activeElement.localName === "iframe"');
    },
  ],
  [
    'another tab',
    async ({ page, url }) => {
      await (await h.visit(url)).page.evaluate('localStorage.cart = "mug"');
      await expect.poll(() => page.evaluate('window.heard')).toBe(true);
    },
  ],
])('an outcome is replayed to a repeat, but not once %s may have changed the cart', async (_, change) => {
  const tab = await h.open(`<button id="add">Add a mug</button><iframe srcdoc="Cart"></iframe>
    <script>tool('place_order', { execute: () => add.click() }); onstorage = () => (heard = true)</script>`);
  const answer = await tab.call('place_order');
  await h.approve(answer);
  await tab.outcome(answer);
  expect(await tab.call('place_order')).toMatchObject({ status: 'APPROVED_EXECUTED', repeat: true });
  await change(tab);
  expect(await tab.call('place_order')).toMatchObject({ status: 'APPROVAL_REQUIRED' });
});

test('a panel that finds the worker of an earlier build offers to reload', async () => {
  const person = await atPanel(h);
  await person.page.evaluate(() => {
    const { connect } = chrome.runtime;
    chrome.runtime.connect = (options) => {
      const port = connect(options);
      const listen = port.onMessage.addListener.bind(port.onMessage);
      port.onMessage.addListener = (listener) => listen(() => listener({ type: 'state', state: { grants: [] } }));
      return port;
    };
  });
  await h.stopWorker();
  await person.sees('Chrome still runs an earlier build');
  expect(await person.findAll('Reload Hatchway')).toHaveLength(1);
});
