import { expect, test } from 'vitest';
import { pressApprove } from '../../src/cli/demo/drive-panel';
import { useHatchway } from './support/hatchway';

const h = useHatchway();
const SHOP = `
  tool('get_order', { execute: ({ id }) => ({ id, total: 12 }) });
  tool('update_note');
  tool('refund_order', { execute: ({ id }) => ({ refunded: id }) });`;
const kinds = async (tab, tool) => (await h.events(tab)).filter((event) => event.tool === tool).map(({ kind }) => kind);

test('a read and a write run at once, and give the site’s own value', async () => {
  const tab = await h.script(SHOP);
  expect(await tab.call('get_order', { id: 'A1' })).toEqual({ id: 'A1', total: 12 });
  expect(await tab.call('update_note', { text: 'x' })).toEqual({ done: 'update_note' });
  await expect.poll(() => kinds(tab, 'get_order')).toEqual(['registration', 'decision', 'outcome']);
});

test('a consequential call is held from the page until Approve is pressed, and then runs once', async () => {
  const tab = await h.script(SHOP);
  const answer = await tab.call('refund_order', { id: 'A1' });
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
  expect(await kinds(tab, 'refund_order')).toEqual(['registration', 'decision', 'approval', 'start', 'outcome']);
  expect(outcome.evidence).toEqual((await h.events(tab)).slice(-4).map(({ seq }) => seq));
  await expect.poll(() => h.badge(tab)).toBe('');
});

test('a request survives a restart of the worker', async () => {
  const tab = await h.script(SHOP);
  const answer = await tab.call('refund_order', { id: 'A1' });
  await h.stopWorker();
  await h.approve(answer);
  expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED' });
  expect(await tab.runs()).toHaveLength(1);
});
