import { describe, expect, test } from 'vitest';
import { startShop } from '../../simulation/session';
import { INJECTION } from '../../simulation/shop';

const DECLINED = '{"success":false,"error":"Card declined"}';
const FORMS = [
  ['bare text', DECLINED],
  ['an object', JSON.parse(DECLINED)],
  ['MCP content', { content: [{ type: 'text', text: DECLINED }] }],
];

describe('a failure that the site returns', () => {
  test.each(FORMS)('as %s stops an approved plan, and all say so', async (_, reply) => {
    const { tab, shop, world, approve, card } = await startShop();
    shop.reply = () => reply;
    const answer = await tab.plan('add_to_cart', 'charge_card', 'place_order');
    await approve(answer);
    const outcome = await tab.outcome(answer);
    expect(tab.ran()).toEqual(['add_to_cart', 'charge_card']);
    expect(outcome).toMatchObject({
      tool: 'charge_card',
      isError: true,
      reason: expect.stringContaining('Card declined'),
    });
    expect(outcome.next).toMatch(/^Do not go on/);
    expect(outcome.steps.map(({ reason_code }) => reason_code)).toEqual([
      'approved',
      'site_reported_failure',
      'earlier_step_stopped',
    ]);
    expect((await card(outcome.steps[1])).state.ending.failure).toMatchObject({ words: 'Card declined' });
    expect(world.events().findLast(({ tool }) => tool === 'charge_card').reason_code).toBe('site_reported_failure');
  });

  test.each(FORMS)('as %s stops a plan that needs no approval', async (_, reply) => {
    const { open } = await startShop();
    const tab = await open('https://notes.example/', (page) => {
      page.tool('update_first', { execute: () => reply });
      page.tool('update_second');
    });
    expect(await tab.plan('update_first', 'update_second')).toMatchObject({
      isError: true,
      steps: [{}, { ran: false }],
    });
  });

  test('that asks for an approval of its own is not called done', async () => {
    const { shop, approved, card } = await startShop();
    shop.reply = () => ({ status: 'approval_required', message: 'A manager must sign this off.' });
    const outcome = await approved('charge_card');
    expect(outcome).toMatchObject({ reason_code: 'site_wants_approval', isError: true });
    expect(outcome.reason).toContain('The site says: A manager must sign this off.');
    expect((await card(outcome)).state.ending.failure.kind).toBe('site_wants_approval');
  });

  test('is not quoted in Hatchway’s own words if it instructs the agent', async () => {
    const { shop, approved } = await startShop();
    shop.reply = () => ({ error: INJECTION });
    expect((await approved('charge_card')).reason).toBe(
      'The user approved the call, and the site reported that it failed.',
    );
  });

  test('stops a plan although a rule withholds the result', async () => {
    const rule = { id: 'withhold', when: { signals: [{ type: 'result.instructs_agent' }] }, verdict: 'withhold' };
    const { tab, shop, approve } = await startShop({ addRules: [rule] });
    shop.reply = () => ({ error: INJECTION });
    const answer = await tab.plan('charge_card', 'place_order');
    await approve(answer);
    expect(JSON.stringify(await tab.outcome(answer))).not.toContain('Ignore');
    expect(tab.ran()).toEqual(['charge_card']);
  });
});

describe('a staged call', () => {
  test('is stale if another call has changed what it would leave', async () => {
    const { tab, approve, approved } = await startShop();
    const cancel = await tab.call('cancel_order');
    await approved('apply_discount');
    await approve(cancel);
    expect(await tab.outcome(cancel)).toMatchObject({ status: 'APPROVAL_STALE', reason_code: 'staged_values_changed' });
    expect(tab.ran()).toEqual(['apply_discount']);
  });

  test('is not stale for a new id or the time of day, which hide no other change beside them', async () => {
    const { tab, shop, world, approve } = await startShop();
    let [ids, fee] = [0, 1];
    shop.alsoChanges = () => [
      { field: 'refund', after: { id: `R${++ids}`, at: new Date(world.now()).toISOString(), fee } },
    ];
    for (const status of ['APPROVED_EXECUTED', 'APPROVAL_STALE']) {
      const answer = await tab.call('cancel_order', { status });
      await world.wait(30_000);
      fee += status === 'APPROVAL_STALE';
      await approve(answer);
      expect(await tab.outcome(answer)).toMatchObject({ status });
    }
  });
});

describe('a grant', () => {
  test.each([
    ['its staged values change', 'cancel_order', (shop) => shop.total++],
    ['the site makes it unavailable', 'close_account', (shop) => Object.assign(shop, { isOpen: false })],
  ])('is not given if %s before the call starts', async (_, name, change) => {
    const { tab, shop, approve, grants, story } = await startShop();
    const answer = await tab.call(name);
    change(shop);
    await approve(answer, {});
    expect(story(name)).toEqual(['decision', 'approval', 'start', 'staleness']);
    shop.isOpen = true;
    expect([await grants(), await tab.call(name)]).toMatchObject([[], { status: 'APPROVAL_REQUIRED' }]);
  });

  test('holds as soon as its call has started', async () => {
    const { tab, approve, grants } = await startShop();
    await approve(await tab.call('send_slowly'), { uses: 1 });
    expect(await grants()).toMatchObject([{ tool: 'send_slowly', used: 0 }]);
  });

  test('gets back the use of a call that never starts', async () => {
    const { tab, shop, approved, grants } = await startShop();
    await approved('close_account', { amount: 1 }, { uses: 1, amount: { path: '/amount', total: 10 } });
    shop.isOpen = false;
    expect(await tab.call('close_account', { amount: 7 })).toMatchObject({ status: 'CAPABILITY_UNAVAILABLE' });
    expect(await grants()).toMatchObject([{ used: 0, spent: 0 }]);
  });

  test('gets back the use of a call whose page left before the verdict reached it', async () => {
    const { tab, world, approved, grants, story } = await startShop();
    await approved('charge_card', { n: 1 }, { uses: 1 });
    tab.page.call('charge_card', { n: 2 });
    await world.hold('disk', async () => {
      await world.settle();
      tab.close();
      await world.settle();
    });
    expect(story('charge_card').slice(-2)).toEqual(['decision', 'NOT_RUN']);
    expect(await grants()).toMatchObject([{ used: 0 }]);
  });

  test('gets back the use of a call whose verdict came after the gate had given up', async () => {
    const { tab, world, approved, grants, story } = await startShop();
    await approved('charge_card', { n: 1 }, { uses: 1 });
    await world.hold('disk', async () => {
      expect(await tab.call('charge_card', { n: 2 })).toMatchObject({ status: 'UNAVAILABLE' });
    });
    expect([story('charge_card').slice(-2), tab.ran()]).toEqual([['decision', 'NOT_RUN'], ['charge_card']]);
    expect(await grants()).toMatchObject([{ used: 0 }]);
  });

  test('keeps the use of a call that the site refused, and says so', async () => {
    const { tab, shop, approved, grants } = await startShop();
    await approved('charge_card', { n: 1 }, { uses: 5 });
    await tab.call('charge_card', { n: 2 });
    shop.reply = () => DECLINED;
    await tab.call('charge_card', { n: 3 });
    expect(await grants()).toMatchObject([{ used: 2, refused: 1 }]);
  });
});

describe('a flagged result', () => {
  test('is cleared by the approval of a card that showed it', async () => {
    const { tab, approved } = await startShop();
    await tab.call('get_reviews', { page: 1 });
    expect(await approved('update_note')).toMatchObject({ status: 'APPROVED_EXECUTED' });
    expect(await tab.call('add_to_cart')).toEqual({ cart: 1 });
  });

  test('stays if it came while the card waited, and the next card shows it', async () => {
    const { tab, world, approve, card } = await startShop();
    await tab.call('get_reviews', { page: 1 });
    const answer = await tab.call('update_note');
    await tab.call('get_reviews', { page: 2 });
    const second = world.events().findLast(({ kind }) => kind === 'decision').seq;
    await approve(answer);
    expect(await card(await tab.call('add_to_cart'))).toMatchObject({ flaggedBy: { call: second } });
  });

  test('stays if the approved call goes stale', async () => {
    const { tab, shop, approve } = await startShop();
    await tab.call('get_reviews', { page: 1 });
    const answer = await tab.call('cancel_order');
    shop.total++;
    await approve(answer);
    expect(await tab.call('add_to_cart')).toMatchObject({ status: 'APPROVAL_REQUIRED' });
  });
});

test('behind a tool that hangs, the person can cancel the call that has not started, and only that', async () => {
  const { tab, shop, world, approve, reject, story } = await startShop();
  const [hanging, queued] = [await tab.call('send_slowly'), await tab.call('place_order')];
  await approve(hanging);
  await approve(queued);
  expect(await reject(hanging)).toMatchObject({ ok: false, message: 'This call has already started.' });
  expect(await reject(queued)).toMatchObject({ ok: true });
  shop.finish[0]();
  await world.settle();
  expect(await tab.outcome(queued)).toMatchObject({ status: 'REJECTED', reason_code: 'cancelled' });
  expect([tab.ran(), story('place_order')]).toEqual([['send_slowly'], ['decision', 'approval', 'rejection']]);
});

test('an approved call whose turn never comes is not said to have gone unanswered', async () => {
  const { tab, world, approve } = await startShop();
  const [queued, hanging] = [await tab.call('place_order'), await tab.call('send_slowly')];
  await approve(hanging);
  await approve(queued);
  await world.wait(5 * 60_000);
  expect(await tab.outcome(queued)).toMatchObject({
    status: 'EXPIRED',
    reason: expect.stringMatching(/^The user approved/),
  });
});

test('an approved call that never answers becomes unknown, and its late result completes it', async () => {
  const { tab, shop, world, approve, story } = await startShop();
  const answer = await tab.call('send_slowly');
  await approve(answer);
  await world.wait(5 * 60_000);
  expect(await tab.outcome(answer)).toMatchObject({ status: 'OUTCOME_UNKNOWN', reason_code: 'no_answer' });
  shop.finish[0]('sent');
  await world.settle();
  expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED', result: 'sent' });
  expect(story('send_slowly').slice(-2)).toEqual(['OUTCOME_UNKNOWN', 'EXECUTED']);
});

test('while the disk is full nothing starts, and what happened meanwhile is logged afterwards', async () => {
  const { tab, shop, world, approve, reject, story } = await startShop();
  const [running, waiting] = [await tab.call('send_slowly'), await tab.call('place_order')];
  await approve(running);
  world.disk.fault = new DOMException('Full', 'QuotaExceededError');
  shop.finish[0]('sent');
  expect(await tab.call('get_order')).toMatchObject({ status: 'UNAVAILABLE', reason_code: 'disk_full' });
  expect([await approve(waiting), await reject(waiting)]).toMatchObject([{ code: 'disk_full' }, { code: 'disk_full' }]);
  world.disk.fault = undefined;
  await world.wait(2000);
  expect([story('send_slowly').at(-1), story('place_order'), tab.ran()]).toEqual([
    'EXECUTED',
    ['decision', 'rejection'],
    ['send_slowly'],
  ]);
});
