import { createHash } from 'node:crypto';
import canonicalize from 'canonicalize';
import { describe, expect, test } from 'vitest';
import { exportLog, pressApprove } from '../../src/cli/demo/drive-panel';
import { useHatchway } from './support/hatchway';
import { lockLog } from './support/in-panel';
import { SHOP, storyOf } from './support/shop';

const h = useHatchway();
const MINUTE = 60_000;

async function waitingRefund(extra = '') {
  const tab = await h.script(SHOP + extra);
  return { tab, answer: await tab.call('refund_order', { id: 'A1' }) };
}

test('a read and a write run at once, and give the site’s own value', async () => {
  const tab = await h.script(SHOP);
  expect(await tab.call('get_order', { id: 'A1' })).toEqual({ id: 'A1', total: 12 });
  expect(await tab.call('update_note', { text: 'x' })).toEqual({ done: 'update_note' });
  await expect.poll(() => storyOf(h, tab, 'get_order')).toEqual(['decision', 'EXECUTED']);
  await expect.poll(async () => (await h.events(tab)).filter(({ kind }) => kind === 'registration')).toHaveLength(3);
});

test('a tool does not run while its decision cannot be committed', async () => {
  const tab = await h.script(SHOP);
  await tab.call('get_order');
  const panel = await h.panel();
  await panel.evaluate(lockLog);
  const { response } = await tab.start('update_note');
  // The status tool writes nothing, so its answer shows that the worker has had the earlier call.
  await tab.outcome({ approval_id: 'none' }, 0);
  expect(await tab.runs()).toHaveLength(1);
  await panel.evaluate('unlockLog()');
  expect((await response).output).toEqual({ done: 'update_note' });
});

test('a consequential call is held from the page until Approve is pressed, and then runs once', async () => {
  const { tab, answer } = await waitingRefund();
  expect(answer).toMatchObject({
    status: 'APPROVAL_REQUIRED',
    tool: 'refund_order',
    isError: true,
    rule_id: 'risky-call',
  });
  expect(await tab.outcome(answer, 0)).toMatchObject({ status: 'PENDING', isError: true });
  expect(await tab.runs()).toEqual([]);
  await expect.poll(() => h.badge(tab)).toBe('1');

  await pressApprove(await h.panel());
  const outcome = await tab.outcome(answer);
  expect(outcome).toMatchObject({ status: 'APPROVED_EXECUTED', result: { refunded: 'A1' }, decided_by: 'person' });
  expect(outcome.isError).toBeUndefined();
  expect(await tab.runs()).toEqual([{ name: 'refund_order', input: { id: 'A1' } }]);
  expect(await storyOf(h, tab, 'refund_order')).toEqual(['decision', 'approval', 'start', 'EXECUTED']);
  expect(outcome.evidence).toEqual((await h.events(tab)).slice(-4).map(({ seq }) => seq));
  await expect.poll(() => h.badge(tab)).toBe('');
});

test('a waiting call raises a notification, whose click and the shortcut open the panel', async () => {
  const { tab, answer } = await waitingRefund();
  const worker = await h.worker();
  const notifications = () => worker.evaluate(async () => Object.keys(await chrome.notifications.getAll()));
  await expect.poll(notifications).toHaveLength(1);
  // No protocol can click a notification or press a browser shortcut, so their events are dispatched.
  const { opened, windowId, shortcuts } = await worker.evaluate(
    async (id, tabId) => {
      const tab = await chrome.tabs.get(tabId);
      const opened = [];
      const { open } = chrome.sidePanel;
      chrome.sidePanel.open = async (options) => void opened.push(options);
      chrome.notifications.onClicked.dispatch(id);
      chrome.commands.onCommand.dispatch('open-panel', tab);
      const atOnce = [...opened];
      chrome.sidePanel.open = open;
      return { opened: atOnce, windowId: tab.windowId, shortcuts: await chrome.commands.getAll() };
    },
    (await notifications())[0],
    await h.tabId(tab),
  );
  expect(opened).toEqual([{ windowId }, { windowId }]);
  expect(shortcuts).toContainEqual(expect.objectContaining({ name: 'open-panel', shortcut: 'Alt+Shift+H' }));
  await h.reject(answer);
  await expect.poll(notifications).toEqual([]);
});

test('a rejection reaches the agent with the person’s choice, and the tool never runs', async () => {
  const { tab, answer } = await waitingRefund();
  await h.reject(answer, 'check_first');
  expect(await tab.outcome(answer)).toMatchObject({ status: 'REJECTED', reason_code: 'check_first', isError: true });
  expect(await tab.runs()).toEqual([]);
  expect(await storyOf(h, tab, 'refund_order')).toEqual(['decision', 'rejection']);
});

test('an approved tool that throws has failed', async () => {
  const tab = await h.script(`tool('pay_invoice', { execute() { throw new Error('No funds'); } })`);
  const answer = await tab.call('pay_invoice');
  await h.approve(answer);
  expect(await tab.outcome(answer)).toMatchObject({ status: 'FAILED', error: 'No funds' });
});

test('the status tool answers for its own tab and origin only', async () => {
  const { tab, answer } = await waitingRefund();
  for (const other of [await h.visit(tab.url), await h.script(SHOP)]) {
    expect(await other.outcome(answer, 0)).toMatchObject({
      status: 'VALIDATION_FAILED',
      reason_code: 'unknown_approval',
    });
  }
});

test('the export is a hash chain that anybody can check', async () => {
  const { tab, answer } = await waitingRefund();
  await h.approve(answer);
  await tab.outcome(answer);
  const { format, version, events } = JSON.parse(await exportLog(await h.panel()));
  expect({ format, version }).toEqual({ format: 'hatchway-audit', version: 1 });
  expect(events.at(-1)).toMatchObject({ kind: 'outcome', origin: tab.origin, tool: 'refund_order' });
  for (const [index, { hash, ...event }] of events.entries()) {
    expect(hash).toBe(createHash('sha256').update(canonicalize(event)).digest('hex'));
    expect(event.prev).toBe(events[index - 1]?.hash ?? '0'.repeat(64));
  }
});

describe('a repeat', () => {
  test('joins the pending request, whatever the order of its members or its timing', async () => {
    const tab = await h.script(SHOP);
    await tab.waitFor('refund_order');
    const answers = await Promise.all(
      [
        { id: 'A1', n: 1 },
        { n: 1, id: 'A1' },
      ].map((input) => tab.call('refund_order', input)),
    );
    expect(answers[0].approval_id).toBe(answers[1].approval_id);
    expect(answers.filter(({ repeat }) => repeat)).toHaveLength(1);
    expect((await tab.call('refund_order', { id: 'A1', n: 2 })).approval_id).not.toBe(answers[0].approval_id);
  });

  test('gets the outcome until something may have changed, and then a card that says it already ran', async () => {
    const { tab, answer } = await waitingRefund();
    await h.approve(answer);
    await tab.outcome(answer);
    expect(await tab.call('refund_order', { id: 'A1' })).toMatchObject({ status: 'APPROVED_EXECUTED', repeat: true });
    await tab.call('update_note');
    const later = await tab.call('refund_order', { id: 'A1' });
    expect(await h.card(later)).toMatchObject({ earlier: 'ran', state: { phase: 'pending' } });
    expect(await tab.runs()).toHaveLength(2);
  });

  test('asks again once the request has expired', async () => {
    const { tab, answer } = await waitingRefund();
    await h.skipTime(5 * MINUTE);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'EXPIRED' });
    expect(await tab.call('refund_order', { id: 'A1' })).toMatchObject({ status: 'APPROVAL_REQUIRED' });
    expect(await storyOf(h, tab, 'refund_order')).toEqual(['decision', 'expiry', 'decision']);
    await h.stopWorker();
  });
});

describe('a request is stale', () => {
  test.each([
    ['url_changed', (tab) => tab.page.evaluate(`history.pushState(null, '', '/other')`)],
    ['document_gone', (tab) => tab.page.reload()],
    ['tool_gone', (tab) => tab.page.evaluate('refundTool.abort()')],
    [
      'definition_changed',
      (tab) => tab.page.evaluate(`refundTool.abort(); tool('refund_order', { description: 'Refund all' })`),
    ],
    ['other_call_ran', (tab) => tab.call('update_note')],
  ])('with the reason %s', async (reason_code, change) => {
    const { tab, answer } = await waitingRefund();
    await change(tab);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVAL_STALE', reason_code, isError: true });
    expect((await tab.runs()).map(({ name }) => name)).not.toContain('refund_order');
  });

  test('not after a read, nor after its tool was registered again unchanged, nor after an approved call', async () => {
    const { tab, answer } = await waitingRefund(`tool('send_invoice')`);
    await tab.call('get_order');
    await tab.page.evaluate(`refundTool.abort(); tool('refund_order')`);
    const other = await tab.call('send_invoice');
    await h.approve(other);
    await tab.outcome(other);
    await expect.poll(async () => (await h.card(answer)).ranMeanwhile).toEqual(['send_invoice']);
    await h.approve(answer);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED' });
  });
});
