// What the person is shown of calls that do not simply run.
import { expect, test } from 'vitest';
import { useHatchway } from './support/hatchway';
import { atPanel } from './support/person';

const h = useHatchway();

test.each([
  [{ content: [{ type: 'text', text: '{"success":false,"error":"Card declined"}' }] }, 'Failed', 'Card declined'],
  [
    { status: 'approval_required', message: 'A manager must sign this off.' },
    'Not done',
    'A manager must sign this off.',
  ],
])('the receipt of a call that returns %j says what the site said', async (result, badge, words) => {
  const tab = await h.script(`tool('pay_invoice', { execute: () => (${JSON.stringify(result)}) })`);
  const person = await atPanel(h);
  const answer = await tab.call('pay_invoice');
  await person.press('Approve');
  expect((await tab.outcome(answer)).reason).toContain(words);
  await person.sees(words, '.receipts li:first-child');
  expect(await person.text('.receipts li:first-child')).toContain(badge);
});

test('behind a tool that hangs, the person cancels the call that has not started', async () => {
  const tab = await h.script(`
    tool('send_invoice', { execute: () => new Promise((resolve) => { window.finish = resolve; }) });
    tool('pay_invoice');`);
  const person = await atPanel(h);
  const [hanging, queued] = [await tab.call('send_invoice'), await tab.call('pay_invoice')];
  await h.approve(hanging);
  await h.approve(queued);
  await person.sees('Approved, and not started. It waits for send_invoice to finish.');
  await person.press('Cancel');
  expect(await tab.outcome(queued)).toMatchObject({ status: 'REJECTED', reason_code: 'cancelled' });
  await tab.page.evaluate('finish()');
  await tab.outcome(hanging);
  await person.sees('Cancelled', '.receipts');
  expect(await tab.runs()).toMatchObject([{ name: 'send_invoice' }]);
  expect((await h.events(tab)).filter(({ kind }) => kind === 'rejection')).toMatchObject([{ cancelled: true }]);
});

test('a grant’s row says that the site refused one of its uses', async () => {
  const tab = await h.script(`tool('pay_invoice', { execute: ({ amount }) => ({ success: amount < 100 }) })`);
  const answer = await tab.call('pay_invoice', { amount: 1 });
  await h.approve(answer, { uses: 3 });
  await tab.outcome(answer);
  expect(await tab.call('pay_invoice', { amount: 500 })).toEqual({ success: false });
  const person = await atPanel(h);
  await person.sees('1 refused by the site, and still counted');
});
