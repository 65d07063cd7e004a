import { describe, expect, test } from 'vitest';
import { headlineFindings } from '../../../src/panel/approvals/findings';
import { argumentsOf, firstForm, readForm } from '../../../src/panel/approvals/grant-form';
import { apart, canJoin, groupsOf, together } from '../../../src/panel/approvals/plans';
import { subjectName } from '../../../src/panel/approvals/subject';
import { MASK } from '../../../src/protocol/preview';
import { narrowedTo, unwrapped } from '../../../src/protocol/result-parts';

describe('plans', () => {
  const [a, b, other] = [
    { id: 'a', tabId: 1 },
    { id: 'b', tabId: 1 },
    { id: 'other', tabId: 2 },
  ];
  const step = (number) => ({ id: `s${number}`, tabId: 1, plan: { id: 'p', step: number, steps: 3 } });
  const ids = (cards, arrangement) => groupsOf(cards, arrangement).map(({ steps }) => steps.map(({ id }) => id));

  test('a submitted plan is one card, in the order of its steps', () => {
    expect(ids([step(2), a, step(3), step(1)], new Map())).toEqual([['s1', 's2', 's3'], ['a']]);
  });

  test('only requests of one tab are read together', () => {
    expect(ids([a, other, b], together([a, other, b]))).toEqual([['a', 'b'], ['other']]);
    expect(canJoin([a, other], new Map())).toBe(false);
    expect(canJoin([a, b], new Map())).toBe(true);
  });

  test('a request that comes later does not slip into a plan that is being read', () => {
    expect(ids([a, b, { id: 'late', tabId: 1 }], together([a, b]))).toEqual([['a', 'b'], ['late']]);
  });

  test('a plan can be decided one by one', () => {
    expect(ids([step(1), step(2)], apart(new Map(), [step(1), step(2)]))).toEqual([['s1'], ['s2']]);
  });
});

describe('the grant form', () => {
  const read = (change) => readForm({ ...firstForm({ grantFor: {}, input: {} }), ...change });

  test.each([
    ['uses', { uses: 5 }],
    ['minutes', { minutes: 60 }],
    ['tab', { thisTab: true }],
    ['always', {}],
  ])('%s gives that term and no other', (span, terms) => {
    expect(read({ span })).toEqual({ ok: true, terms });
  });

  test.each(['', '0', '2.5', '-1', 'many'])('%j uses never become a grant without a limit', (uses) => {
    expect(read({ uses })).toEqual({ ok: false, field: 'uses' });
  });

  test('an amount needs a ceiling, and zero is one', () => {
    expect(read({ amount: { path: '/sum', each: ' ', total: '' } })).toEqual({ ok: false, field: 'amount' });
    expect(read({ amount: { path: '/sum', each: '-1', total: '' } })).toEqual({ ok: false, field: 'amount' });
    expect(read({ amount: { path: '/sum', each: '0', total: '' } }).terms.amount).toEqual({ path: '/sum', each: 0 });
  });

  test('it never offers a password', () => {
    expect(argumentsOf({ grantFor: {}, input: { pin: MASK, user: 'ann' } })).toEqual([{ path: '/user', value: 'ann' }]);
  });

  test('it offers nested arguments, but none too long for a grant to hold', () => {
    expect(argumentsOf({ grantFor: {}, definition: {}, input: { to: { 'a/b': 1 }, body: 'x'.repeat(2001) } })).toEqual([
      { path: '/to/a~1b', value: 1 },
    ]);
  });
});

describe('what a card shows', () => {
  test('JSON inside a string or inside MCP content is read as JSON', () => {
    expect(unwrapped('{"a":1}')).toEqual({ a: 1 });
    expect(unwrapped({ content: [{ type: 'text', text: '[1]' }] })).toEqual([1]);
    expect(unwrapped('12')).toBe('12');
  });

  test('unwrapping drops no other part of a result', () => {
    const failed = { content: [{ text: '{}' }], isError: true };
    const two = { content: [{ text: '{}' }, { text: 'more' }] };
    expect([unwrapped(failed), unwrapped(two)]).toEqual([failed, two]);
  });

  test('a list is narrowed to the item that the call names, and is otherwise the same value', () => {
    const result = { total: 2, orders: [{ id: 'A-1' }, { id: 'A-2' }] };
    expect(narrowedTo(result, ['a-2'])).toEqual({ total: 2, orders: { id: 'A-2' } });
    expect(narrowedTo(result, ['B-9'])).toBe(result);
  });

  test('a finding that no value can show heads the card', () => {
    const missing = { type: 'input.schema_violation', path: '/id' };
    const signals = [missing, { type: 'input.iban', path: '/to' }, { type: 'input.amount', path: '/sum' }];
    expect(headlineFindings({ input: { to: 'x', sum: 1 }, signals })).toEqual([missing]);
  });
});

test('a grant starts out tied to the argument that picks the action', () => {
  expect(firstForm({ grantFor: {}, input: { action: 'pay_bill', amount: 5 } }).values).toEqual([
    { path: '/action', value: 'pay_bill' },
  ]);
});

test('only a tool that does nothing but dispatch gives up the heading to its operation', () => {
  const card = { definition: { name: 'wire_money' }, operations: [{ name: 'get_page', times: 1 }] };
  expect([true, false].map((dispatches) => subjectName({ ...card, dispatches }))).toEqual(['get_page', 'wire_money']);
});

test.each([
  [{ workflow: 'cancel_stay', id: 7 }, ['/workflow']],
  [{ method: 'POST', path: '/orders/1/cancel', body: 'a' }, ['/method', '/path']],
  [{ query: 'mutation { cancelOrder(id: 1) { id } }' }, ['/query']],
  [{ path: '/notes.txt', query: 'tea' }, []],
])('a grant on %j is tied at first to %j, which say what the call does', (input, paths) => {
  expect(firstForm({ grantFor: {}, input }).values.map(({ path }) => path)).toEqual(paths);
});
