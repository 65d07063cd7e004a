import { describe, expect, test } from 'vitest';
import { useHatchway } from './support/hatchway';
import { SHOP } from './support/shop';

const h = useHatchway();

async function granted(terms) {
  const tab = await h.script(SHOP);
  const answer = await tab.call('refund_order', { id: 'first', amount: 1 });
  await h.approve(answer, terms);
  await tab.outcome(answer);
  return tab;
}

/** `ran`, or why the card says that no grant applied. */
async function attempt(tab, input) {
  const answer = await tab.call('refund_order', input);
  return 'refunded' in answer ? 'ran' : (await h.card(answer)).grantMisses.join();
}

describe('a grant', () => {
  test('runs one of two calls that race for its last use, and its count outlives the worker', async () => {
    const tab = await granted({ uses: 2 });
    expect(await attempt(tab, { id: 'a' })).toBe('ran');
    await h.stopWorker();
    const other = await h.visit(tab.url);
    await other.waitFor('refund_order');
    expect((await Promise.all([attempt(tab, { id: 'b' }), attempt(other, { id: 'c' })])).sort()).toEqual([
      'ran',
      'used_up',
    ]);
    const grant = async () => (await h.state())?.grants.find(({ origin }) => origin === tab.origin);
    await expect.poll(grant).toMatchObject({ used: 2 });
    const { id } = await grant();
    expect((await h.events(tab)).filter(({ decided_by }) => decided_by?.id === id)).toHaveLength(2);
  });

  test('keeps to its amounts and values', async () => {
    const tab = await granted({
      amount: { path: '/amount', each: 20, total: 30 },
      values: [{ path: '/id', value: 'A1' }],
    });
    const results = [];
    for (const input of [
      { id: 'B2', amount: 1 },
      { amount: 21 },
      { amount: -5 },
      { amount: 20 },
      { amount: 11 },
      { amount: 10 },
    ]) {
      results.push(await attempt(tab, { id: 'A1', ...input }));
    }
    expect(results).toEqual(['other_values', 'over_amount', 'amount_unreadable', 'ran', 'over_total', 'ran']);
  });

  test('keeps to its tab, its site and its time', async () => {
    const tab = await granted({ thisTab: true, minutes: 10 });
    expect(await attempt(await h.visit(tab.url), { id: 'a' })).toBe('other_tab');
    expect(await attempt(await h.script(SHOP), { id: 'a' })).toBe('');
    expect(await attempt(tab, { id: 'a' })).toBe('ran');
    await h.skipTime(10 * 60_000);
    expect(await attempt(tab, { id: 'b' })).toBe('expired');
    await h.stopWorker();
  });

  test('does not answer an ask that comes from a signal, and none can be given for one', async () => {
    const tab = await granted({});
    const answer = await tab.call('refund_order', { id: '4111 1111 1111 1111' });
    const { id, digest, grantMisses } = await h.card(answer);
    expect(grantMisses).toEqual(['not_grantable']);
    expect(await h.send({ type: 'approve', requests: [{ id, digest }], grant: {} })).toMatchObject({
      code: 'not_grantable',
    });
  });

  test('ends at once when it is revoked, and both are logged', async () => {
    const tab = await granted({});
    expect(await attempt(tab, { id: 'a' })).toBe('ran');
    const [{ id }] = (await h.events(tab)).filter(({ kind }) => kind === 'grant');
    await h.command({ type: 'revoke_grant', id });
    expect(await attempt(tab, { id: 'b' })).toBe('');
    expect((await h.events(tab)).filter(({ kind }) => kind === 'grant').map(({ change }) => change)).toEqual([
      'given',
      'revoked',
    ]);
  });
});

describe('requests that are approved together', () => {
  const STEPS = `tool('refund_order', { async execute({ id }) {
    if (window.busy) throw new Error('Two at once');
    window.busy = true;
    await fetch('/');
    window.busy = false;
    if (id === 'bad') throw new Error('No such order');
  } });`;

  test('run one after another in that order, and stop at the first failure', async () => {
    const tab = await h.script(STEPS);
    const answers = [];
    for (const id of ['b', 'a', 'bad', 'c']) answers.push(await tab.call('refund_order', { id }));
    const order = [answers[1], answers[0], answers[2], answers[3]];
    await h.approve(order);
    const outcomes = await Promise.all(order.map((answer) => tab.outcome(answer)));
    expect(outcomes.map(({ reason_code }) => reason_code)).toEqual([
      'approved',
      'approved',
      'tool_threw',
      'earlier_step_stopped',
    ]);
    expect((await tab.runs()).map(({ input }) => input.id)).toEqual(['a', 'b', 'bad']);
  });

  test('must be of one tab', async () => {
    const tabs = [await h.script(STEPS), await h.script(STEPS)];
    await expect(h.approve(await Promise.all(tabs.map((tab) => tab.call('refund_order'))))).rejects.toThrow(
      'mixed_tabs',
    );
  });
});
