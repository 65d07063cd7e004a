// What spares the person a prompt, and what still asks.
import { describe, expect, test } from 'vitest';
import { atEveryStep, startShop } from '../../simulation/session.js';

const MINUTE = 60_000;
const ASKS = { status: 'APPROVAL_REQUIRED' };

describe('data carried between sites', () => {
  const emailsOf = (site) => Array.from({ length: 50 }, (_, n) => `made.up.${n}@${site}.example`);
  const site = (name) => (page) => {
    page.tool('get_customers', { execute: () => emailsOf(name) });
    page.tool('add_contact');
    page.tool('send_welcome');
  };

  async function threeSites(options) {
    const session = await startShop(options);
    const tabs = {};
    for (const name of ['crm', 'mail', 'bank']) {
      tabs[name] = await session.open(`https://${name}.example/`, site(name));
      await tabs[name].call('get_customers');
    }
    const trusting = async (answer, more) => session.send({ ...(await session.approval(answer)), ...more });
    return { ...session, ...tabs, trusting };
  }
  const [FIRST, ...REST] = emailsOf('crm');

  test('copying 50 customers is one prompt, and the log names the trust', async () => {
    const { world, mail, card, trusting } = await threeSites();
    const answer = await mail.call('add_contact', { email: FIRST });
    expect((await card(answer)).trustable).toEqual(['crm.example']);
    await trusting(answer, { trust: {} });
    world.stopWorker();
    for (const email of REST) await mail.call('add_contact', { email });
    expect(mail.ran().filter((name) => name === 'add_contact')).toHaveLength(50);
    const { id } = world.events().find(({ kind }) => kind === 'trust');
    expect(world.events().findLast(({ kind }) => kind === 'decision')).toMatchObject({ verdict: 'ask', trusts: [id] });
  });

  test('a trust covers one direction, no third site however well hidden, and no risk', async () => {
    const { crm, mail, bank, trusting } = await threeSites();
    await trusting(await mail.call('add_contact', { email: FIRST }), { trust: {} });
    expect(await crm.call('add_contact', { email: emailsOf('mail')[0] })).toMatchObject(ASKS);
    expect(await bank.call('add_contact', { email: REST[0] })).toMatchObject(ASKS);
    expect(await mail.call('add_contact', { emails: [...REST, emailsOf('bank')[0]] })).toMatchObject(ASKS);
    expect(await mail.call('send_welcome', { email: REST[0] })).toMatchObject(ASKS);
  });

  test('with a grant on the same card, it covers a consequential tool too', async () => {
    const { mail, trusting } = await threeSites();
    await trusting(await mail.call('send_welcome', { email: FIRST }), { trust: {}, grant: { uses: 1 } });
    expect(await mail.call('send_welcome', { email: REST[0] })).toEqual({ done: 'send_welcome' });
    expect(await mail.call('send_welcome', { email: REST[1] })).toMatchObject(ASKS);
  });

  test.each([
    ['its time', ({ world }) => world.wait(16 * MINUTE)],
    [
      'revoking',
      ({ world, send }) => send({ type: 'revoke_trust', id: world.events().find(({ kind }) => kind === 'trust').id }),
    ],
  ])('%s ends a trust', async (_, end) => {
    const session = await threeSites();
    await session.trusting(await session.mail.call('add_contact', { email: FIRST }), { trust: { minutes: 15 } });
    await end(session);
    expect(await session.mail.call('add_contact', { email: REST[0] })).toMatchObject(ASKS);
  });

  test.each([
    ['deny', 'POLICY_DENIED'],
    ['ask', 'APPROVAL_REQUIRED'],
  ])('a rule to %s can name the source, which the agent is not told and no trust answers', async (verdict, status) => {
    const when = { signals: [{ type: 'input.carried_data', sources: ['bank.example'] }] };
    const { mail, trusting } = await threeSites({ addRules: [{ id: 'mine', when, verdict }] });
    const [first, second] = emailsOf('bank');
    await trusting(await mail.call('add_contact', { email: FIRST }), { trust: {} });
    expect(await mail.call('add_contact', { email: REST[0] })).toEqual({ done: 'add_contact' });
    const answer = await mail.call('add_contact', { email: first });
    if (verdict === 'ask') await trusting(answer, { trust: {} });
    expect(JSON.stringify(answer)).not.toContain('bank');
    expect(await mail.call('add_contact', { email: second })).toMatchObject({ status });
  });
});

describe('a write while a request waits', () => {
  test('leaves a card with a repeatable read or a staged copy waiting, and says so', async () => {
    const { tab, card, approve } = await startShop();
    await tab.call('get_order', { id: 'A1' });
    const answers = [await tab.call('refund_order', { id: 'A1' }), await tab.call('cancel_order')];
    await tab.call('update_note');
    for (const answer of answers) {
      expect((await card(answer)).ranMeanwhile).toContain('update_note');
      await approve(answer);
      expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED' });
    }
  });

  test('makes a card stale that has nothing to check again', async () => {
    const { tab } = await startShop();
    const answer = await tab.call('charge_card');
    await tab.call('update_note');
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVAL_STALE', reason_code: 'other_call_ran' });
  });

  test('is waited for, so that the check sees what it did', async () => {
    const { world, tab, shop, card, approve } = await startShop();
    const { promise, resolve } = Promise.withResolvers();
    tab.page.tool('update_order', { execute: () => promise });
    await tab.call('get_order', { id: 'A1' });
    const answer = await tab.call('refund_order', { id: 'A1' });
    tab.page.call('update_order');
    await world.settle();
    await approve(answer);
    shop.state = 'shipped';
    resolve();
    await world.settle();
    expect(await card(answer)).toMatchObject({
      state: { phase: 'pending' },
      drift: { changes: [{ after: 'shipped' }] },
    });
  });
});

describe('a plan that changes its own cart', () => {
  const withCart = async () => {
    const session = await startShop();
    const { shop, tab } = session;
    tab.page.tool('get_cart', { execute: () => ({ total: shop.cart.length * 4 }) });
    await session.world.settle();
    await tab.call('get_cart');
    return { ...session, answer: await tab.plan('add_to_cart', 'place_order') };
  };

  test('runs on one approval', async () => {
    const { tab, answer, approve } = await withCart();
    await approve(answer);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED' });
  });

  test('does not start if the cart of a later step changed while it waited', async () => {
    const { tab, shop, answer, approve } = await withCart();
    shop.cart.push('piano');
    await approve(answer);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'PENDING' });
    expect(tab.ran()).not.toContain('add_to_cart');
  });
});

test('a request waits as long as the person has chosen', async () => {
  const { world, tab, send, approve } = await startShop();
  await send({ type: 'set_request_life', minutes: 1440 });
  const answer = await tab.call('place_order');
  await world.wait(23 * 60 * MINUTE);
  world.stopWorker();
  await approve(answer);
  expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED' });
  expect(await send({ type: 'set_request_life', minutes: 1441 })).toMatchObject({ code: 'bad_command' });
});

describe('a correction', () => {
  const LIMIT = {
    addRules: [
      { id: 'no', when: { arguments: [{ path: '/amount', op: 'greater_than', value: 100 }] }, verdict: 'deny' },
    ],
  };
  const correct = (id, value) => ({ type: 'correct', id, edits: [{ path: '/amount', value }] });
  const waiting = async ({ look }) => (await look()).cards.filter(({ state }) => state.phase === 'pending');
  const approveAll = async (session) =>
    session.send({
      type: 'approve',
      requests: (await waiting(session))
        .toSorted((a, b) => a.plan?.step - b.plan?.step)
        .map(({ id, digest }) => ({ id, digest })),
    });

  test('runs once in place of the call, and the agent is told what ran, at whichever step the worker stops', () =>
    atEveryStep({
      prepare: ({ tab }) => tab.call('charge_card', { amount: 50 }),
      act: ({ send }, answer) => send(correct(answer.approval_id, 5)),
      async check(session, _, answer) {
        const { tab } = session;
        await approveAll(session);
        const told = { status: 'APPROVED_EXECUTED', approval_id: answer.approval_id, corrected_input: { amount: 5 } };
        expect(await tab.outcome(answer, 20_000)).toMatchObject(told);
        expect(await tab.call('charge_card', { amount: 50 })).toMatchObject(told);
        expect(tab.runs()).toEqual([{ name: 'charge_card', input: { amount: 5 } }]);
      },
    }));

  test('is judged afresh, and a denied one leaves the call waiting', async () => {
    const { tab, send, story } = await startShop(LIMIT);
    const answer = await tab.call('charge_card', { amount: 50 });
    expect(await send(correct(answer.approval_id, 500))).toMatchObject({ code: 'denied' });
    expect(await tab.outcome(answer)).toMatchObject({ status: 'PENDING' });
    expect(story('charge_card')).toEqual(['decision', 'decision']);
  });

  test('keeps its place in a plan', async () => {
    const session = await startShop();
    const steps = [{ name: 'charge_card', input: { amount: 50 } }, { name: 'place_order' }];
    const answer = await session.tab.call('hatchway_invoke_capability', { steps });
    await session.send(correct(answer.steps[0].approval_id, 5));
    await approveAll(session);
    expect((await session.tab.outcome(answer)).steps).toMatchObject([
      { corrected_input: { amount: 5 } },
      { name: 'place_order' },
    ]);
    expect(session.tab.ran()).toEqual(['charge_card', 'place_order']);
  });
});

test("a rejection's note reaches the agent whole, and the log without its secrets", async () => {
  const { world, tab, send } = await startShop();
  const answer = await tab.call('place_order');
  const note = 'Use card 4111 1111 1111 1111';
  await send({ type: 'reject', ids: [answer.approval_id], note });
  expect(await tab.outcome(answer)).toMatchObject({ status: 'REJECTED', user_note: note });
  expect(world.events().find(({ kind }) => kind === 'rejection').note).toBe('Use card [redacted]');
});

test('an undo that fails can be tried again, until one succeeds', async () => {
  const { world, tab, send, card, approve } = await startShop();
  const results = [{ success: false }, { success: true }];
  tab.page.tool('pay_bill', { stage: () => ({ changes: [], commit() {}, undo: () => results.shift() }) });
  await world.settle();
  const answer = await tab.call('pay_bill');
  await approve(answer);
  const undo = () => send({ type: 'undo', id: answer.approval_id });
  await undo();
  expect((await card(answer)).undo).toBe('failed');
  await undo();
  expect((await card(answer)).undo).toBe('done');
  expect(await undo()).toMatchObject({ code: 'no_undo' });
});
