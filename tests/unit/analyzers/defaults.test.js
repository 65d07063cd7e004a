import { expect, test } from 'vitest';
import { withDefaults } from '../../../src/analyzers/defaults';

const AMOUNT = { properties: { amount: { default: 5000 } } };
const kind = (name, amount) => ({ properties: { kind: { const: name }, amount: { default: amount } } });

test.each([
  ['left out', AMOUNT, {}, { amount: 5000 }],
  ['null', AMOUNT, { amount: null }, { amount: 5000 }],
  ['given', AMOUNT, { amount: 0 }, { amount: 0 }],
  ['in a schema given as text', JSON.stringify(AMOUNT), {}, { amount: 5000 }],
  ['in a list', { items: AMOUNT }, [{ amount: 1 }, {}], [{ amount: 1 }, { amount: 5000 }]],
  [
    'behind a reference',
    { properties: { amount: { $ref: '#/$defs/a' } }, $defs: { a: { default: 7 } } },
    {},
    { amount: 7 },
  ],
  ['in a part of the schema', { allOf: [AMOUNT] }, {}, { amount: 5000 }],
  ['in the branch that fits', { oneOf: [kind('a', 1), kind('b', 900)] }, { kind: 'a' }, { kind: 'a', amount: 1 }],
  ['in either of two branches', { oneOf: [kind('a', 1), kind('b', 900)] }, {}, { amount: 900 }],
  ['within a default', { properties: { gift: { default: {}, ...AMOUNT } } }, {}, { gift: { amount: 5000 } }],
  ['within an object that is left out', { properties: { gift: AMOUNT } }, {}, {}],
])('an amount that is %s is read as the site would', (_, schema, given, input) => {
  const before = structuredClone(given);
  expect(withDefaults(schema, given).input).toEqual(input);
  expect(given).toEqual(before);
});

test('what a form holds comes after the input and before a default, and each filled value is listed', () => {
  expect(
    withDefaults(
      { properties: { ...AMOUNT.properties, fee: { default: 1 } } },
      { to: 'Ada' },
      { to: 'Bob', amount: 9 },
    ),
  ).toEqual({
    input: { to: 'Ada', amount: 9, fee: 1 },
    defaults: [
      { path: '/amount', value: 9 },
      { path: '/fee', value: 1 },
    ],
  });
});

test('a schema whose defaults never end leaves the input unknown', () => {
  expect(withDefaults({ default: {}, properties: { a: { $ref: '#' }, b: { $ref: '#' } } }, {}).input).toBeUndefined();
});
