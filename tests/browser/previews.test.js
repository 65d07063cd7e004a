import { describe, expect, test } from 'vitest';
import { useHatchway } from './support/hatchway';
import { SHOP, storyOf } from './support/shop';

const h = useHatchway();

describe('with a stage hook', () => {
  const STAGED = `
    window.balance = 100;
    window.steps = [];
    let copies = 0;
    tool('pay_invoice', { hatchway: { stage({ amount }) {
      const copy = ++copies, before = balance;
      const step = (name) => steps.push(name + ' ' + copy);
      step('stage');
      return {
        changes: [{ field: 'balance', before, after: before - amount }],
        commit() { step('commit'); if (window.broken) throw new Error('Half done'); balance -= amount; return { balance }; },
        discard() { step('discard'); },
        undo() { step('undo'); balance += amount; },
      };
    } } });`;
  const stepsOf = (tab) => () => tab.page.evaluate('steps');

  async function staged(input = { amount: 30 }) {
    const tab = await h.script(STAGED);
    const answer = await tab.call('pay_invoice', input);
    return { tab, answer, card: await h.card(answer) };
  }

  test('approval commits the copy that was reviewed, in place of execute, and it can be undone once', async () => {
    const { tab, answer, card } = await staged();
    const changes = [{ field: 'balance', before: 100, after: 70 }];
    expect(card.preview).toEqual({ source: 'stage', changes });
    await h.approve(answer);
    expect(await tab.outcome(answer)).toMatchObject({
      status: 'APPROVED_EXECUTED',
      result: { balance: 70 },
      changed: { source: 'stage', changes },
    });
    expect(await tab.runs()).toEqual([]);

    await h.stopWorker();
    await h.command({ type: 'undo', id: card.id });
    expect(await h.send({ type: 'undo', id: card.id })).toMatchObject({ code: 'no_undo' });
    expect(await stepsOf(tab)()).toEqual(['stage 1', 'stage 2', 'discard 2', 'commit 1', 'undo 1']);
    expect(await tab.outcome(answer)).toMatchObject({ undone: true });
  });

  test('a request is stale if the values that it started from have changed', async () => {
    const { tab, answer } = await staged();
    await tab.page.evaluate('balance = 90');
    await h.approve(answer);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVAL_STALE', reason_code: 'staged_values_changed' });
    await expect.poll(stepsOf(tab)).toEqual(['stage 1', 'stage 2', 'discard 2', 'discard 1']);
  });

  test.each([
    ['a rejection', (_, answer) => h.reject(answer)],
    ['a route change', (tab) => tab.page.evaluate(`history.pushState(null, '', '/other')`)],
    ['expiry', () => h.skipTime(5 * 60_000)],
  ])('%s discards the copy', async (_, end) => {
    const { tab, answer } = await staged();
    await end(tab, answer);
    await expect.poll(stepsOf(tab)).toEqual(['stage 1', 'discard 1']);
    await h.stopWorker();
  });

  test('a commit that throws leaves the outcome unknown', async () => {
    const { tab, answer } = await staged();
    await tab.page.evaluate('broken = true');
    await h.approve(answer);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'OUTCOME_UNKNOWN', reason_code: 'commit_threw' });
  });

  test('the hook does not see an input that is itself the reason to ask, until it is approved', async () => {
    const { tab, answer, card } = await staged({ amount: 30, card: '4111 1111 1111 1111' });
    expect(card.preview).toEqual({ source: 'none', cause: 'input_withheld' });
    expect(await stepsOf(tab)()).toEqual([]);
    await h.approve(answer);
    expect(await tab.outcome(answer)).toMatchObject({ result: { balance: 70 } });
  });
});

describe('on any other site', () => {
  const READS = `
    window.order = { id: 'A1', state: 'paid' };
    const read = () => ({ ...order, generatedAt: Math.random(), seen: new Date().toISOString() });
    tool('get_order', { annotations: { readOnlyHint: true }, execute: read });
    tool('get_unhinted', { execute: read });
    tool('get_weather', { execute: () => 'Rain' });
    tool('refund_order', { execute() { order.state = 'refunded'; } });`;

  async function afterReading(name, before) {
    const tab = await h.script(READS);
    await before?.(tab);
    await tab.call(name, { id: 'A1' });
    await tab.call('get_weather');
    const answer = await tab.call('refund_order', { order_id: 'A1' });
    return { tab, answer, card: await h.card(answer) };
  }
  const namesRun = async (tab) => (await tab.runs()).map(({ name }) => name).slice(2);

  test('the card shows the reads that share an identifier, and the receipt has the observed change', async () => {
    const { tab, answer, card } = await afterReading('get_order');
    expect(card.stakes.reads).toMatchObject([{ tool: 'get_order', shared: ['A1'], repeatable: true }]);
    await h.approve(answer);
    expect((await tab.outcome(answer)).changed).toEqual({
      source: 'reads',
      changes: [{ field: 'get_order: state', before: 'paid', after: 'refunded' }],
    });
    expect(await namesRun(tab)).toEqual(['get_order', 'get_order', 'refund_order', 'get_order']);
    expect((await h.events(tab)).filter(({ via }) => via === 'recheck')).toHaveLength(3);
  });

  test('a read that differs at approval is shown, and the person is asked again', async () => {
    const { tab, answer, card } = await afterReading('get_order');
    await tab.page.evaluate(`order.state = 'shipped'`);
    await h.approve(answer);
    await expect.poll(async () => (await h.card(answer)).digest).not.toBe(card.digest);
    expect(await h.card(answer)).toMatchObject({
      state: { phase: 'pending' },
      drift: { changes: [{ field: 'state', before: 'paid', after: 'shipped' }] },
    });
    expect(await namesRun(tab)).toEqual(['get_order', 'get_order']);
    await h.approve(answer);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED' });
    expect(await storyOf(h, tab, 'refund_order')).toEqual([
      'decision',
      'approval',
      'asked_again',
      'approval',
      'start',
      'EXECUTED',
    ]);
  });

  test('a grant that came with an approval which was sent back is not given', async () => {
    const { tab, answer, card } = await afterReading('get_order');
    await tab.page.evaluate(`order.state = 'shipped'`);
    await h.approve(answer, {});
    await expect.poll(async () => (await h.card(answer)).digest).not.toBe(card.digest);
    await h.reject(answer);
    expect(await tab.call('refund_order', { order_id: 'B2' })).toMatchObject({ status: 'APPROVAL_REQUIRED' });
  });

  test('a read that now fails is shown as such, and the person can approve without it', async () => {
    const { tab, answer } = await afterReading('get_order');
    await tab.page.evaluate(
      `Object.defineProperty(order, 'cursor', { enumerable: true, get() { throw new Error('Expired'); } }); 0`,
    );
    await h.approve(answer);
    await expect.poll(async () => (await h.card(answer)).stakes.reads[0].repeatable).toBe(false);
    await h.approve(answer);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED' });
  });

  test('a read that is not known to be safe is shown but not repeated, unless a rule names it', async () => {
    const plain = await afterReading('get_unhinted');
    await h.approve(plain.answer);
    await plain.tab.outcome(plain.answer);
    expect(await namesRun(plain.tab)).toEqual(['refund_order']);

    const rule = ({ origin }) =>
      h.addRules({
        id: 'safe',
        scope: { origins: [origin], tools: ['get_unhinted'] },
        verdict: 'allow',
        repeatable: true,
      });
    expect((await afterReading('get_unhinted', rule)).card.stakes.reads).toMatchObject([{ repeatable: true }]);
  });

  test('with nothing to go on, the state is unchecked', async () => {
    const tab = await h.script(SHOP);
    expect((await h.card(await tab.call('refund_order', { id: 'A1' }))).preview).toEqual({ source: 'none' });
  });
});
