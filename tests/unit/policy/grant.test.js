import { describe, expect, test } from 'vitest';
import { evaluate } from '../../../src/policy/evaluate';
import { afterUse, findGrant, grantMiss } from '../../../src/policy/grant';
import { redactedTerms, secretPathsOf } from '../../../src/policy/grant-secrets';
import { grantSubjects } from '../../../src/policy/grant-subject';
import { factsFor } from './dispatch';
import { policyOf } from './support';

const grant = (terms, rest) => ({ id: 'g', terms, givenAt: 0, used: 0, spent: 0, ...rest });
const missFor = (given, input) => grantMiss(given, { inputs: [input], operations: [], uses: 1, now: 1 });
const upTo = grant({ amount: { path: '/amount', total: 0.3 } });

test('amounts add up without rounding errors', () => {
  expect(missFor(afterUse(upTo, { uses: 1, amount: 0.1 }), { amount: 0.2 })).toBeUndefined();
  expect(missFor(afterUse(upTo, { uses: 1, amount: 0.1 }), { amount: 0.21 })).toBe('over_total');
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

describe('through a dispatcher', () => {
  const RISKY = { id: 'risky', when: { risk: ['CONSEQUENTIAL', 'UNKNOWN'] }, verdict: 'ask' };
  const CANCEL = { name: 'cancelReservation', args: { id: 1 } };
  const refund = (args) => ({ name: 'refundPayment', args });

  function subjectsOf(called, input, rules = [RISKY]) {
    const facts = factsFor(called, input);
    return grantSubjects(facts, evaluate(policyOf(rules), facts)).map((subject) => ({ ...subject, now: 1 }));
  }
  const givenOn = (terms, ...call) => grant(terms, subjectsOf(...call)[0]);
  function answer(given, ...call) {
    const { use, misses } = findGrant([given], subjectsOf(...call), true);
    return use ? 'runs' : misses.join() || 'asks';
  }

  test('a grant is for the operation, however that is called', () => {
    const given = givenOn({}, 'invoke', CANCEL);
    expect(answer(given, 'invoke', CANCEL)).toBe('runs');
    expect(answer(given, 'cancelReservation', { id: 2 })).toBe('runs');
    expect(answer(given, 'batch', { calls: [{ name: 'getReservation' }, CANCEL] })).toBe('runs');
    expect(answer(given, 'invoke', refund({}))).toBe('asks');
    expect(answer(given, 'invoke', { name: 'invoke', args: refund({}) })).toBe('asks');
    expect(answer(given, 'batch', { calls: [CANCEL, refund({})] })).toBe('asks');
  });

  test('naming a granted operation does not excuse a tool that asks itself', () => {
    const facts = factsFor('wire_money', { tool: 'cancelReservation', args: {} }, 'CONSEQUENTIAL');
    expect(grantSubjects(facts, evaluate(policyOf([RISKY]), facts))).toMatchObject([{ tool: 'wire_money' }]);
    const named = [{ ...RISKY, scope: { tools: ['invoke'] } }];
    expect(answer(givenOn({}, 'invoke', CANCEL), 'invoke', CANCEL, named)).toBe('asks');
  });

  test('one for an operation that the page has not registered is for that one, through that tool', () => {
    const given = givenOn({}, 'invoke', { name: 'frobnicate' });
    expect(given).toMatchObject({ tool: 'invoke', operations: ['frobnicate'] });
    expect(answer(given, 'invoke', { name: 'frobnicate' })).toBe('runs');
    expect(answer(given, 'invoke', CANCEL)).toBe('other_operation');
    expect(answer(given, 'invoke', { what: 'else' })).toBe('other_operation');
  });

  test('each operation of a batch takes a use, and keeps to the amounts with its defaults', () => {
    const given = givenOn(
      { uses: 2, amount: { path: '/amount', each: 20, total: 30 } },
      'invoke',
      refund({ amount: 1 }),
    );
    const batchOf = (...amounts) => ({ calls: amounts.map((amount) => refund({ amount })) });
    expect(findGrant([given], subjectsOf('batch', batchOf(10, 20)), true).use).toEqual({
      id: 'g',
      uses: 2,
      amount: 30,
    });
    expect(
      [batchOf(1, 1, 1), batchOf(1, 21), batchOf(20, 20), batchOf(null)].map((input) => answer(given, 'batch', input)),
    ).toEqual(['used_up', 'over_amount', 'over_total', 'over_amount']);
  });

  test('one of the first release holds for the operation that it is tied to, and for no other', () => {
    const tied = grant({ values: [{ path: '/name', value: 'cancelReservation' }] }, { tool: 'invoke' });
    expect([CANCEL, refund({})].map((input) => answer(tied, 'invoke', input))).toEqual(['runs', 'other_operation']);
    expect(answer(grant({}, { tool: 'invoke' }), 'invoke', refund({}))).toBe('other_operation');
  });
});

test.each([
  [{ pin: 4711 }, '/pin'],
  [{ credentials: { first: 4711 } }, '/credentials/first'],
  [{ fields: [{ label: 'PIN', value: 4711 }] }, '/fields/0/value'],
  [{ headers: [['Authorization', 4711]] }, '/headers/0/1'],
])('the secret in %j stays out of the terms that others see', (input, path) => {
  const values = [
    { path, value: 4711 },
    { path: '/door', value: 'front' },
  ];
  const secretPaths = secretPathsOf({ values }, { ...input, door: 'front' });
  expect(redactedTerms({ terms: { values }, secretPaths })).toEqual({
    values: [{ path, value: '[redacted]' }, values[1]],
  });
});
