import { expect, test } from 'vitest';
import { afterUse, grantMiss } from '../../../src/policy/grant';

const grant = (terms) => ({ terms, givenAt: 0, used: 0, spent: 0 });
const missFor = (given, input) => grantMiss(given, { input, now: 1 });
const upTo = grant({ amount: { path: '/amount', total: 0.3 } });

test('amounts add up without rounding errors', () => {
  expect(missFor(afterUse(upTo, { amount: 0.1 }), { amount: 0.2 })).toBeUndefined();
  expect(missFor(afterUse(upTo, { amount: 0.1 }), { amount: 0.21 })).toBe('over_total');
});

test.each([undefined, null, -1, '0.100', '0,1', '1e-9', [0.1], true])(
  '%j is no amount that a grant covers',
  (amount) => {
    expect(missFor(upTo, { amount })).toBe('amount_unreadable');
  },
);

test('a value must be the same, in type too', () => {
  const forSeven = grant({ values: [{ path: '/to/id', value: 7 }] });
  expect([7, '7', undefined].map((id) => missFor(forSeven, { to: { id } }))).toEqual([
    undefined,
    'other_values',
    'other_values',
  ]);
});

test('a term on one item of a list holds for all its items', () => {
  const toMum = grant({ values: [{ path: '/to/0', value: 'mum' }] });
  expect([['mum'], ['mum', 'stranger'], []].map((to) => missFor(toMum, { to }))).toEqual([
    undefined,
    'other_values',
    'other_values',
  ]);
  const small = grant({ amount: { path: '/payments/0/amount', each: 20 } });
  const missOf = (...amounts) => missFor(small, { payments: amounts.map((amount) => ({ amount })) });
  expect([missOf(5, 15), missOf(1, 9000), missOf(1, undefined)]).toEqual([
    undefined,
    'over_amount',
    'amount_unreadable',
  ]);
});
