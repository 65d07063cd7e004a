import { expect, test } from 'vitest';
import { atEveryStep, startShop } from '../../simulation/session.js';

const MINUTE = 60_000;
const SHOP = 'https://shop.example';
const isHeld = (tab) => !!tab.page.hold?.blocks;
const DENY = {
  addRules: [{ id: 'no', when: { arguments: [{ path: '/amount', op: 'greater_than', value: 100 }] }, verdict: 'deny' }],
};

test('a page is held by the time that the agent hears of the request, and free once the call has run', async () => {
  const { world, tab, approve } = await startShop();
  const answer = await world.until(tab.page.call('place_order'));
  expect(isHeld(tab)).toBe(true);
  expect(answer.next).toContain('Do not do it through the page');
  await approve(answer);
  expect(tab.page.hold).toBe(null);
});

test.each([
  ['a rejection', async ({ tab, reject }) => reject(await tab.call('charge_card', { amount: 5 }))],
  ['a denial', ({ tab }) => tab.call('charge_card', { amount: 500 })],
  [
    'a write that makes a waiting request stale',
    ({ tab }) => tab.call('place_order').then(() => tab.call('add_to_cart', { item: 'mug' })),
  ],
  [
    'a reload while a request waits',
    async ({ tab }) => {
      await tab.call('place_order');
      await tab.goto('/');
      // A real document wakes the worker by asking whether it is held, which this one cannot.
      await tab.call('get_order');
    },
  ],
])('%s holds the page for five minutes, at whichever step the worker stops', (_, act) =>
  atEveryStep({
    options: DENY,
    act,
    async check({ world, tab }) {
      await world.wait(4 * MINUTE);
      expect(isHeld(tab)).toBe(true);
      await world.wait(1.1 * MINUTE);
      // If no worker is there to say so, the page ends it by itself.
      expect(tab.page.hold?.until ?? 0).toBeLessThan(world.now());
    },
  }),
);

test('a tab that comes to the site later is held, and one that was there already, or another site, is not', async () => {
  const { tab, open, reject } = await startShop();
  const older = await open();
  await reject(await tab.call('place_order'));
  const [newer, other] = [await open(), await open('https://other.example/')];
  newer.goto('/');
  await other.call('get_order');
  expect([tab, older, newer, other].map(isHeld)).toEqual([true, false, true, false]);
});

test('an expiry, a release and a pause each end a hold, and a new request begins another', async () => {
  const { world, tab, send } = await startShop();
  await tab.call('place_order');
  await world.wait(5.1 * MINUTE);
  expect(isHeld(tab)).toBe(false);
  await tab.call('place_order');
  await send({ type: 'release_page', site: 'shop.example' });
  expect(isHeld(tab)).toBe(false);
  await tab.call('charge_card');
  expect(isHeld(tab)).toBe(true);
  await send({ type: 'pause_site', origin: SHOP });
  expect(isHeld(tab)).toBe(false);
});

test('a no holds past the approval of another tool, and not past that of the same one', async () => {
  const { tab, reject, approved } = await startShop();
  await reject(await tab.call('charge_card', { amount: 9 }), 'change_input');
  await approved('place_order');
  expect(isHeld(tab)).toBe(true);
  await approved('charge_card', { amount: 5 });
  expect(tab.page.hold).toBe(null);
});

test('the hold can be switched off for a site or altogether, and the page is then only watched', async () => {
  const { tab, send } = await startShop();
  await tab.call('place_order');
  for (const origin of [SHOP, undefined]) {
    await send({ type: 'set_hold', isOn: false, origin });
    expect(tab.page.hold).toMatchObject({ blocks: false });
    await send({ type: 'set_hold', isOn: true, origin });
    expect(isHeld(tab)).toBe(true);
  }
});

test('setting the clock back makes no hold last longer', async () => {
  const { world, tab, reject } = await startShop();
  await reject(await tab.call('place_order'));
  world.moveClock(-60 * MINUTE);
  await tab.call('get_order');
  await world.wait(5.1 * MINUTE);
  expect(tab.page.hold).toBe(null);
});

test('a released page is not held again because the person goes on to another', async () => {
  const { tab, send } = await startShop();
  await tab.call('place_order');
  await send({ type: 'release_page', site: 'shop.example' });
  await tab.goto('/');
  await tab.call('get_order');
  expect(isHeld(tab)).toBe(false);
});

test('erasing a site ends its hold, which could otherwise name the site in the log again', async () => {
  const { tab, send, reject } = await startShop();
  await reject(await tab.call('place_order'));
  await send({ type: 'erase_site', site: 'shop.example' });
  expect(tab.page.hold).toBe(null);
});
