import { describe, expect, test } from 'vitest';
import { startShop } from '../../simulation/session';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
const ASKS = { status: 'APPROVAL_REQUIRED' };

describe.each([
  ['under a running worker', () => {}],
  ['between two workers', (world) => world.stopWorker()],
])('when the clock is set %s', (_, maybeStop) => {
  function set(world, ms) {
    maybeStop(world);
    world.moveClock(ms);
  }

  test('back, a rule’s limit on calls ends on time, and no sooner', async () => {
    const rule = {
      id: 'one',
      scope: { tools: ['update_note'] },
      when: { rate: { calls: 1, seconds: 60 } },
      verdict: 'deny',
    };
    const { tab, world } = await startShop({ addRules: [rule] });
    await tab.call('update_note');
    set(world, -DAY);
    expect(await tab.call('update_note')).toMatchObject({ status: 'POLICY_DENIED' });
    await world.wait(MINUTE);
    expect(await tab.call('update_note')).toEqual({ done: 'update_note' });
  });

  test('back, a grant that had expired stays so', async () => {
    const { tab, world, approved, card } = await startShop();
    await approved('charge_card', { n: 1 }, { minutes: 10 });
    maybeStop(world);
    await world.wait(11 * MINUTE);
    set(world, -5 * MINUTE);
    expect(await card(await tab.call('charge_card', { n: 2 }))).toMatchObject({ grantMisses: ['expired'] });
  });

  test('back, a live grant and a waiting request get no more time', async () => {
    const { tab, world, approved } = await startShop();
    await approved('charge_card', { n: 1 }, { minutes: 4 });
    set(world, -DAY);
    expect(await tab.call('charge_card', { n: 2 })).toEqual({ charged: true });
    const waiting = await tab.call('place_order');
    set(world, -DAY);
    expect(await tab.outcome(waiting)).toMatchObject({ status: 'PENDING' });
    await world.wait(5 * MINUTE);
    expect([await tab.outcome(waiting), await tab.call('charge_card', { n: 3 })]).toMatchObject([
      { status: 'EXPIRED' },
      ASKS,
    ]);
  });

  test('back, a pause gets no more time', async () => {
    const { tab, world, send } = await startShop();
    await send({ type: 'pause_site', origin: 'https://shop.example', minutes: 15 });
    set(world, -DAY);
    expect(await tab.call('charge_card')).toEqual({ charged: true });
    await world.wait(15 * MINUTE);
    expect(await tab.call('charge_card')).toMatchObject(ASKS);
  });

  test('forward, a request that cannot be approved reads as expired, without a wait', async () => {
    const { tab, world, approval, send } = await startShop();
    const answer = await tab.call('place_order');
    const command = await approval(answer);
    set(world, 10 * MINUTE);
    const asked = world.now();
    expect(await tab.outcome(answer, 20_000)).toMatchObject({ status: 'EXPIRED' });
    expect(world.now() - asked).toBeLessThan(1000);
    expect(await send(command)).toMatchObject({ code: 'not_pending' });
  });

  test('forward and back again, what ended meanwhile stays ended', async () => {
    const { tab, world, approved } = await startShop();
    await approved('charge_card', { n: 1 }, { minutes: 10 });
    set(world, DAY);
    await tab.call('get_order');
    set(world, -DAY);
    expect(await tab.call('charge_card', { n: 2 })).toMatchObject(ASKS);
  });
});
