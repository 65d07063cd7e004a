import { describe, expect, test } from 'vitest';
import { checkStory } from '../../simulation/checks';
import { atEveryStep, startShop } from '../../simulation/session';
import { EMAIL } from '../../simulation/shop';

describe('at whichever step the worker stops', () => {
  const SIX = ['add_to_cart', 'charge_card', 'update_note', 'place_order', 'refund_order', 'get_customer'];

  test('a plan that arrives is kept whole, and then runs whole', () =>
    atEveryStep({
      act: ({ tab }) => tab.plan(...SIX),
      async check({ tab, approve }, answer) {
        await approve(answer);
        expect((await tab.outcome(answer, 20_000)).steps.map(({ status }) => status)).toEqual(
          SIX.map(() => 'APPROVED_EXECUTED'),
        );
        expect(tab.ran()).toEqual(SIX);
      },
    }));

  test('an approval with a grant runs its call once and gives one grant', () =>
    atEveryStep({
      prepare: async ({ tab, approval }) => approval(await tab.call('place_order'), { uses: 3 }),
      act: ({ send }, command) => send(command),
      async check({ world, grants, story }) {
        expect([await grants(), world.orders]).toMatchObject([[{ used: 0 }], [{ kind: 'execute' }]]);
        expect(story('place_order')).toEqual(['decision', 'approval', 'start', 'grant', 'EXECUTED']);
      },
    }));

  test.each([
    ['update_note', ['decision', 'EXECUTED']],
    ['place_order', ['decision', 'staleness']],
  ])('a call of %s has one decision and one ending', (name, events) =>
    atEveryStep({
      act: ({ tab }) => tab.call(name),
      async check({ tab, grants, story }) {
        tab.close();
        await grants();
        expect(story(name)).toEqual(events);
      },
    }),
  );

  test.each([
    ['data that goes to another site', 'get_customer', 'carried-data', (_tab, other) => other],
    ['a write after an injected result', 'get_reviews', 'after-flagged-result', (tab) => tab],
  ])('%s asks, although it comes the moment that the agent has read', (_, read, rule_id, pickTab) =>
    atEveryStep({
      prepare: ({ open }) => open('https://other.example/'),
      async act({ tab, world }, other) {
        await world.until(tab.page.call(read));
        // Time for the result to reach a worker that is running, but not for it to be stored.
        await world.take(4);
        return pickTab(tab, other).call('update_note', { text: read === 'get_customer' ? EMAIL : '' });
      },
      check: (_session, answer) => expect(answer).toMatchObject({ status: 'APPROVAL_REQUIRED', rule_id }),
    }),
  );

  test('a denied tool is not listed again', () =>
    atEveryStep({
      options: { addRules: [{ id: 'no', scope: { tools: ['refund_order'] }, verdict: 'deny' }] },
      prepare: ({ tab }) => tab.page.listings.splice(0),
      act: ({ tab }) => tab.call('get_order'),
      async check({ tab }) {
        await tab.call('get_order');
        expect([tab.page.listings, tab.page.listed.has('refund_order')]).toEqual([[], false]);
      },
    }));

  test('an undo happens once', () =>
    atEveryStep({
      prepare: ({ approved }) => approved('cancel_order'),
      act: ({ send }, { approval_id }) => send({ type: 'undo', id: approval_id }),
      async check({ shop, card }, _reply, outcome) {
        expect([(await card(outcome)).undo, shop.undone]).toEqual(['done', 1]);
      },
    }));
});

test.each([0, 1, 2])('a call that outlives %i workers ends in the log when its page leaves', async (stops) => {
  const { tab, world, story, grants } = await startShop();
  tab.page.call('get_report');
  for (let count = 0; count < stops; count++) {
    await grants();
    await world.wait(2000);
    world.stopWorker();
  }
  await world.settle();
  tab.goto('/elsewhere');
  await world.wait(1000);
  expect(story('get_report')).toEqual(['decision', 'OUTCOME_UNKNOWN']);
});

test('a waking worker judges nothing before it has heard from a page whose result the agent may have read', async () => {
  const { tab, world, open } = await startShop();
  const other = await open('https://other.example/');
  await world.until(tab.page.call('get_customer'));
  world.stopWorker();
  let answer;
  await world.hold(tab.page, () => {
    answer = other.page.call('update_note', { text: EMAIL });
    return world.wait(1000);
  });
  expect(await answer).toMatchObject({ status: 'APPROVAL_REQUIRED', rule_id: 'carried-data' });
});

test('a waking worker opens a document by its digest, and is sent the tools only if its copy is gone', async () => {
  const { tab, world } = await startShop();
  const asked = [];
  tab.page.overhear = ({ type }) => asked.push(type);
  await world.wait(2000);
  world.stopWorker();
  expect(await tab.call('get_order')).toMatchObject({ id: 'A1' });
  expect(asked).not.toContain('catalog_wanted');
  world.stopWorker();
  for (const { name } of world.disk.rows('sealed')) if (name.includes('catalog')) world.disk.remove('sealed', name);
  expect(await tab.call('get_order')).toMatchObject({ id: 'A1' });
  expect(asked).toContain('catalog_wanted');
});

test('a call is judged with all of a catalog that comes in many parts', async () => {
  const { world } = await startShop();
  const tab = world.open('https://large.example/', (page) => {
    for (let n = 0; n < 180; n++) page.tool(`get_page_${n}`);
  });
  expect(await world.until(tab.page.call('hatchway_get_context'))).toMatchObject({ page: { tools: 180 } });
});

// `npm run simulate` plays 100,000.
test('over 1,200 interleavings, stops change no verdict, listing, grant or outcome, and every promise holds', async () => {
  const seen = new Set();
  const note = ({ world, answers }) => {
    for (const { answer } of answers) seen.add(answer?.status);
    for (const { kind, status } of world.events()) seen.add(kind).add(status);
  };
  for (let story = 0; story < 150; story++) await checkStory(story, 4, note);
  const statuses = ['APPROVED_EXECUTED', 'POLICY_DENIED', 'UNAVAILABLE', 'OUTCOME_UNKNOWN', 'REJECTED'];
  expect([...seen]).toEqual(
    expect.arrayContaining([...statuses, 'grant', 'undo', 'expiry', 'staleness', 'asked_again']),
  );
}, 300_000);
