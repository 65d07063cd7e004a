import { expect, test } from 'vitest';
import { basisOf } from '../../../src/analyzers/stakes/basis';
import { changesBetween } from '../../../src/analyzers/stakes/changes';

const read = (tool, input, result, at = 0) => ({ tool, input, result, at });
const toolsOf = (input, reads, tool = 'act') => basisOf(tool, input, reads).map(({ tool }) => tool);
const NOW = Date.parse('2027-03-01T10:00:00Z');
const changes = (before, after) => changesBetween({ result: before, at: NOW }, { result: after, at: NOW + 90_000 });

test('a read that asked for the very thing comes before newer ones that only mention it', () => {
  const reads = [
    read('get_order', { id: 7 }, {}, 1),
    read('list_orders', {}, [{ id: 7 }], 2),
    read('get_order', { id: 8 }, {}, 3),
  ];
  expect(toolsOf({ orderId: 7 }, reads)).toEqual(['get_order', 'list_orders']);
});

test('an identifier is found in prose', () => {
  expect(toolsOf({ booking: 'BK-2291' }, [read('find', {}, 'Your booking is BK-2291.')])).toEqual(['find']);
});

test('amounts, dates and plain words are no identifiers', () => {
  const values = { amount: 12, day: '2027-03-01', colour: 'blue' };
  expect(toolsOf({ ...values, id: 'Z9' }, [read('get', values, values)])).toEqual([]);
});

test('clocks and request ids are no change', () => {
  const at = (time) => ({
    requestId: time,
    text: `As of ${new Date(time).toISOString()}`,
    t: time,
    s: Math.floor(time / 1000),
  });
  expect(changes(at(NOW), at(NOW + 90_000))).toEqual([]);
});

test('a date that is data is a change, and so is the time of the last update', () => {
  const before = { checkIn: '2027-04-01T15:00:00Z', updatedAt: '2027-02-01T00:00:00Z' };
  const after = { checkIn: '2027-04-02T15:00:00Z', updatedAt: '2027-03-01T10:01:29Z' };
  expect(changes(before, after).map(({ field }) => field)).toEqual(['checkIn', 'updatedAt']);
});

test('added members and plain results are changes', () => {
  expect(changes({}, { hold: true })).toEqual([{ field: 'hold', before: null, after: true }]);
  expect(changes('paid', 'void')).toEqual([{ field: 'result', before: 'paid', after: 'void' }]);
});

test('JSON inside a text is compared by its fields, and a time of day is known for the clock', () => {
  const at = (requestId, total, asOf) => ({
    content: [{ text: JSON.stringify({ requestId, total, note: `at ${asOf}` }) }],
  });
  expect(changes(at('a', 5, '3:30:00 PM'), at('b', 6, '3:31:30 PM'))).toEqual([
    { field: 'content.0.text.total', before: 5, after: 6 },
  ]);
  expect(changes('Leaves 12:05:00', 'Leaves 12:55:00')).toHaveLength(1);
});

test('in a list, only the rows that the call is about count', () => {
  const list = (mine, other) => ({
    result: [
      { id: 'B2', price: other },
      { id: 'A1', price: mine },
    ],
    at: NOW,
  });
  expect(changesBetween(list(1, 1), list(1, 2), ['A1'])).toEqual([]);
  expect(changesBetween(list(1, 1), list(2, 1), ['A1'])).toHaveLength(1);
});

test('a call that names nothing is shown the read just before it', () => {
  expect(toolsOf({}, [read('search', {}, []), read('get_summary', {}, {})])).toEqual(['get_summary']);
});

test.each([
  ['checkout', { name: 'Ada', email: 'ada@example.org', postalCode: '10115' }],
  ['place_order', { address_id: 'AD-7', card_last4: '4242' }],
  ['confirmPurchase', { quote_id: 'Q-91' }],
])('%s is shown the cart, although it shares nothing with it and another read came later', (tool, input) => {
  const reads = [read('get_cart', {}, { total: 9 }, 1), read('search_products', { query: 'tea' }, [], 2)];
  expect(basisOf(tool, input, reads)).toMatchObject([{ tool: 'get_cart', bearing: 'summary' }]);
});

test("a call is not shown another record's total, nor a cart that it has nothing to do with", () => {
  const reads = [read('get_cart', {}, { total: 9 }), read('get_order', { id: 'A1' }, { id: 'A1', total: 12 })];
  expect(toolsOf({ id: 'B2' }, reads, 'refund_order')).toEqual([]);
  expect(basisOf('send_message', { text: 'Hi' }, reads)).toMatchObject([{ bearing: 'last', facts: [] }]);
});

test('adverts and countdowns in a result are no change', () => {
  const at = (n) => ({ total: 5, promo: `Kettles ${n}`, secondsLeft: n, note: `Held for 0${n}:17` });
  expect(changes(at(9), at(7))).toEqual([]);
});
