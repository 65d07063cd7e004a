import { expect, test } from 'vitest';
import { callsOf } from '../../../src/log/format/counting';
import { Survey } from '../../../src/review/survey';
import { startShop } from '../../simulation/session';

const RULES = [
  { id: 'no-refunds', scope: { tools: ['refund_order'] }, verdict: 'deny' },
  { id: 'no-discounts', scope: { tools: ['apply_discount'] }, verdict: 'deny' },
];

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const refunds = (count) => times(count, (order) => ['refund_order', { order }]);

async function strictShop() {
  const session = await startShop({ addRules: RULES });
  const { world, tab } = session;
  const ofKind = (kind) => world.events().filter((event) => event.kind === kind);
  /** The worker is still in the same second when the answers have come. */
  const callAll = (calls) => world.until(Promise.all(calls.map(([name, input]) => tab.page.call(name, input))));
  const counted = () => world.events().reduce((sum, event) => sum + (callsOf(event)?.count ?? 0), 0);
  return { ...session, ofKind, callAll, counted };
}

test('denied calls that differ each have their decision, however close together', async () => {
  const { world, callAll, ofKind } = await strictShop();
  const answers = await callAll([...refunds(7), ['apply_discount', {}]]);
  await world.wait(2000);
  expect(ofKind('decision').map(({ tool, input }) => [tool, input.value])).toEqual([
    ...refunds(7),
    ['apply_discount', {}],
  ]);
  expect(answers.flatMap(({ evidence }) => evidence)).toEqual(ofKind('decision').map(({ seq }) => seq));
  expect(ofKind('refusals')).toEqual([]);
});

test('exact repeats are counted with their own tool, input and rule', async () => {
  const { world, callAll, ofKind } = await strictShop();
  const calls = [...refunds(2), ['apply_discount', {}]];
  await callAll([...calls, ...calls, calls[0]]);
  await world.wait(2000);
  expect(ofKind('refusals').map((event) => [event.tool, event.input.value, event.decided_by.id, event.count])).toEqual([
    ['refund_order', { order: 0 }, 'no-refunds', 2],
    ['refund_order', { order: 1 }, 'no-refunds', 1],
    ['apply_discount', {}, 'no-discounts', 1],
  ]);
});

test('past the flood limit the tool, the rule and the count are kept, and the rule is said to have fired for each', async () => {
  const { world, callAll, ofKind } = await strictShop();
  await callAll([...refunds(70), ...times(3, (code) => ['apply_discount', { code }])]);
  await world.wait(2000);
  expect(ofKind('decision')).toHaveLength(50);
  expect(ofKind('refusals')).toMatchObject([
    { tool: 'refund_order', decided_by: { id: 'no-refunds' }, risk: 'CONSEQUENTIAL', count: 20 },
    { tool: 'apply_discount', decided_by: { id: 'no-discounts' }, count: 3 },
  ]);
  expect(ofKind('refusals').filter(({ input }) => input)).toEqual([]);
  const survey = new Survey();
  survey.add(world.events());
  const [firings] = survey.firings.values();
  expect(RULES.map(({ id }) => firings.get(id).count)).toEqual([70, 3]);
});

test('a flood of made-up names is counted in a bounded number of events', async () => {
  const { world, callAll, ofKind, counted } = await strictShop();
  await callAll(times(300, (n) => ['hatchway_invoke_capability', { name: `made_up_${n}` }]));
  await world.wait(2000);
  expect(counted()).toBe(300);
  expect(ofKind('refusals')).toHaveLength(151);
  expect(ofKind('refusals').at(-1)).toMatchObject({ tool: '', count: 150 });
});

test('a count that waits outlives the worker, and is logged once', async () => {
  const { world, callAll, ofKind, counted, look } = await strictShop();
  await callAll(times(4, () => ['refund_order', {}]));
  expect(ofKind('refusals')).toEqual([]);
  for (const _ of times(2, String)) {
    world.stopWorker();
    await look();
    await world.wait(2000);
    expect(counted()).toBe(4);
  }
});
