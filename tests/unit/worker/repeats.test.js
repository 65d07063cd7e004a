import { describe, expect, test } from 'vitest';
import { startShop } from '../../simulation/session';

const ASKS = { status: 'APPROVAL_REQUIRED' };
const REPLAYED = { status: 'APPROVED_EXECUTED', repeat: true };

describe('an outcome that the agent has collected', () => {
  test('is replayed after a read, and until a minute has passed', async () => {
    const { tab, world, approved, card } = await startShop();
    await approved('place_order');
    await tab.call('get_order');
    const replayed = await tab.call('place_order');
    expect([replayed, replayed.page]).toMatchObject([REPLAYED, undefined]);
    await world.wait(60_000);
    expect(await card(await tab.call('place_order'))).toMatchObject({ earlier: 'ran' });
  });

  test('does not stand in for an order of what was added since', async () => {
    const { tab, shop, approved, story } = await startShop();
    await tab.call('add_to_cart', { item: 'tea' });
    await approved('place_order');
    await tab.call('add_to_cart', { item: 'mug' });
    expect(await approved('place_order')).toMatchObject({ result: { ordered: ['mug'] } });
    expect(shop.orders).toEqual([['tea'], ['mug']]);
    expect(story('place_order').filter((kind) => kind === 'EXECUTED')).toHaveLength(2);
  });

  test.each([
    ['an approved call', ({ approved }) => approved('charge_card')],
    ['a write in another tab of the site', async ({ open }) => (await open()).call('add_to_cart')],
    ['a change of address', ({ tab }) => tab.page.pushState('/cart')],
    ['a change of address and back', ({ tab }) => ['/cart', '/'].forEach(tab.page.pushState)],
    ['a reload', ({ tab }) => tab.goto('/')],
    ['an undo', ({ send }, { approval_id }) => send({ type: 'undo', id: approval_id })],
  ])('is not replayed after %s, with or without a stop of the worker', async (_, change) => {
    for (const stops of [false, true]) {
      const session = await startShop();
      const outcome = await session.approved('cancel_order');
      if (stops) session.world.stopWorker();
      await change(session, outcome);
      await session.world.settle();
      if (stops) session.world.stopWorker();
      expect(await session.tab.call('cancel_order')).toMatchObject(ASKS);
    }
  });

  test('is still replayed after a write on another site', async () => {
    const { tab, open, approved } = await startShop();
    await approved('place_order');
    await (await open('https://other.example/')).call('add_to_cart');
    expect(await tab.call('place_order')).toMatchObject(REPLAYED);
  });

  test('of a plan is replayed despite its own steps, and not after another write', async () => {
    const { tab, approve } = await startShop();
    const plan = () => tab.plan('add_to_cart', 'place_order', 'update_note');
    const answer = await plan();
    await approve(answer);
    await tab.outcome(answer);
    expect(await plan()).toMatchObject(REPLAYED);
    await tab.call('add_to_cart');
    expect(await plan()).toMatchObject(ASKS);
  });

  test('gives way to the grant that came with it, once something has changed', async () => {
    const { tab, shop, approved } = await startShop();
    await approved('place_order', {}, { uses: 1 });
    expect(await tab.call('place_order')).toMatchObject(REPLAYED);
    await tab.call('add_to_cart', { item: 'mug' });
    expect(await tab.call('place_order')).toEqual({ ordered: ['mug'] });
    expect(shop.orders).toHaveLength(2);
  });

  test.each([
    ['threw', () => Promise.reject(new Error('503')), 'FAILED'],
    ['returned a failure', () => ({ isError: true }), 'APPROVED_EXECUTED'],
  ])('is not replayed if the tool %s', async (_, reply, status) => {
    const { tab, shop, approved, card } = await startShop();
    shop.reply = reply;
    expect(await approved('charge_card')).toMatchObject({ status });
    const again = await tab.call('charge_card');
    expect([again, await card(again)]).toMatchObject([ASKS, { earlier: 'failed' }]);
  });

  test.each([
    ['check_first', 'APPROVAL_REQUIRED'],
    ['show_evidence', 'APPROVAL_REQUIRED'],
    ['change_input', 'REJECTED'],
    ['never', 'REJECTED'],
    [undefined, 'REJECTED'],
  ])('of a rejection with %s is followed by %s', async (choice, status) => {
    const { tab, reject } = await startShop();
    await reject(await tab.call('refund_order'), choice);
    expect(await tab.call('refund_order')).toMatchObject({ status: 'REJECTED', repeat: true });
    await tab.call('get_order');
    expect(await tab.call('refund_order')).toMatchObject({ status });
  });
});

test.each([
  ['a write', (tab) => tab.call('add_to_cart')],
  ['a navigation', (tab) => tab.goto('/thanks')],
])('an outcome that was never collected is delivered once after %s, and names its page', async (_, change) => {
  const { open, world, approve, shop } = await startShop();
  const tab = await open('https://shop.example/cart?from=https://other.example');
  await approve(await tab.call('place_order'));
  await change(tab);
  await world.settle();
  const delivered = await tab.call('place_order');
  expect(delivered).toMatchObject({ ...REPLAYED, page: 'https://shop.example/cart' });
  expect(delivered.reason).toContain('earlier, on https://shop.example/cart;');
  expect(await tab.call('place_order')).toMatchObject(ASKS);
  expect(shop.orders).toHaveLength(1);
});
