import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileComparison } from '../../../src/policy/comparison';
import { coversComparison } from '../../../src/policy/covers-comparison';
import { loosens } from '../../../src/policy/loosens';
import { preset } from '../../../src/policy/presets';
import { ruleset, SHOP } from './support';

const comparing = (op, value) => ({ path: '/a', op, value });
const arg = (op, value) => ({ when: { arguments: [value === undefined ? { path: '/a', op } : comparing(op, value)] } });
const scope = (fields) => ({ scope: fields });
const signal = (type, fields) => ({ when: { signals: [{ type, ...fields }] } });
const rate = (calls, seconds) => ({ when: { rate: { calls, seconds } } });
const holding = (rule) => ruleset([{ id: 'r', verdict: 'deny', ...rule }]);
const bothWays = (a, b) => [loosens(holding(a), holding(b)), loosens(holding(b), holding(a))];

test.each([
  [arg('greater_than', 100), arg('greater_than', 50)],
  [arg('greater_than', 100), arg('at_least', 100)],
  [arg('at_least', 100), arg('greater_than', 99.5)],
  [arg('less_than', 5), arg('less_than', 10)],
  [arg('less_than', 5), arg('at_most', 5)],
  [arg('equals', 5), arg('at_least', 5)],
  [arg('equals', 'a'), arg('one_of', ['A', 'b'])],
  [arg('not_one_of', ['a', 'b']), arg('not_equals', 'a')],
  [arg('contains', 'refund'), arg('contains', 'fun')],
  [arg('matches', '*@mail.example'), arg('matches', '*.example')],
  [arg('matches', 'ab*'), arg('contains', 'b')],
  [arg('not_matches', '*.example'), arg('not_matches', '*@mail.example')],
  [arg('equals', true), arg('present')],
  [arg('absent'), {}],
  [{ when: { arguments: [comparing('at_least', 1), comparing('at_most', 9)] } }, arg('at_least', 1)],
  [rate(10, 60), rate(5, 60)],
  [rate(10, 60), rate(10, 3600)],
  [rate(10, 60), {}],
  [{ when: { risk: ['WRITE'] } }, { when: { risk: ['WRITE', 'READ'] } }],
  [signal('input.amount', { amount_above: 100 }), signal('input.amount', { amount_above: 50 })],
  [signal('input.secret', { min_confidence: 0.9 }), signal('input.secret')],
  [signal('input.secret'), {}],
  [signal('input.carried_data', { sources: [SHOP] }), signal('input.carried_data', { sources: ['example'] })],
  [scope({ origins: [SHOP] }), scope({ origins: ['shop.example'] })],
  [scope({ origins: ['eu.shop.example'] }), scope({ origins: ['*.shop.example'] })],
  [scope({ origins: ['http://localhost:80'] }), scope({ origins: ['http://localhost:*'] })],
  [scope({ origins: [SHOP] }), scope({ except_origins: ['other.example'] })],
  [scope({ except_origins: ['shop.example'] }), scope({ except_origins: [SHOP] })],
  [scope({ tools: ['refund_order'] }), scope({ tools: ['Refund_*'] })],
  [scope({ except_tools: ['get_*'] }), scope({ except_tools: ['get_a'] })],
  [scope({ agents: ['a'] }), scope({ agents: ['A', 'b'] })],
  [scope({ except_agents: ['a'] }), {}],
  [scope({ frames: ['top'] }), {}],
  [{ verdict: 'warn' }, { verdict: 'ask' }],
  [{ verdict: 'ask' }, {}],
  [{ verdict: 'ask' }, { verdict: 'ask', passkey: true }],
  [{ verdict: 'ask', passkey: true }, {}],
  [{ verdict: 'ask', ...arg('at_least', 1) }, { verdict: 'ask' }],
  [{ stage: 'warn' }, {}],
  [{ stage: 'shadow' }, { stage: 'warn' }],
  [{ stage: 'paused' }, {}],
  [
    { verdict: 'redact', ...signal('result.secret') },
    { verdict: 'withhold', ...signal('result.secret') },
  ],
])('from %j to %j loosens nothing, and the way back does', (mild, strict) => {
  expect(bothWays(mild, strict)).toEqual([false, true]);
});

test.each([
  [{}, { id: 'renamed', note: 'Why', remedy: 'Stop.', stage: 'block' }],
  [{}, scope({ origins: ['*'], tools: ['*'] })],
  [arg('equals', 'a'), arg('one_of', ['A'])],
  [{ stage: 'shadow' }, { stage: 'paused', ...arg('present') }],
])('between %j and %j nothing loosens', (a, b) => {
  expect(bothWays(a, b)).toEqual([false, false]);
});

const risky = { risk: ['CONSEQUENTIAL'] };

test.each([
  ['the other side of a limit', arg('at_least', 5), arg('at_most', 5)],
  ['a doubt that becomes a no', arg('equals', 1), arg('one_of', [1, 'a'])],
  ['a rate that counts anew', rate(5, 60), { id: 'renamed', ...rate(5, 60) }],
  [
    'an ask that a grant could now answer',
    { verdict: 'ask', when: { ...risky, ...arg('present').when } },
    { verdict: 'ask', when: risky },
  ],
  [
    'an ask that a trust could now answer',
    { verdict: 'ask', ...signal('input.carried_data', { sources: [SHOP] }) },
    { verdict: 'ask', ...signal('input.carried_data') },
  ],
  [
    'a doubt that no longer needs the passkey',
    { verdict: 'ask', passkey: true, ...arg('at_least', 5) },
    arg('at_least', 5),
  ],
])('%s loosens', (_, before, after) => {
  expect(loosens(holding(before), holding(after))).toBe(true);
});

test('a rule can go where another does its work', () => {
  const wide = { id: 'wide', verdict: 'deny' };
  expect(loosens(ruleset([wide, { id: 'narrow', verdict: 'ask', ...arg('present') }]), ruleset([wide]))).toBe(false);
});

test('a class may rise and an allowlist may narrow, but not the reverse', () => {
  const classed = (risk) => ({ ...preset(), classes: [{ origin: SHOP, tool: 't', risk }] });
  const listing = (origin, tool) =>
    ruleset([], { mode: 'allowlist', allowlist: [{ origins: [origin], tools: [tool] }] });
  for (const [mild, strict] of [
    [classed('READ'), classed('WRITE')],
    [classed('READ'), preset()],
    [listing('shop.example', 'get_*'), listing(SHOP, 'get_cart')],
  ]) {
    expect([loosens(mild, strict), loosens(strict, mild)]).toEqual([false, true]);
  }
});

test('a comparison that is said to cover another does so for every value', () => {
  const text = (minLength) => fc.string({ unit: fc.constantFrom('a', 'B', '*', ' '), minLength, maxLength: 3 });
  const number = fc.integer({ min: -2, max: 2 });
  const scalar = fc.oneof(text(0), number, fc.boolean());
  const of = (value, ...ops) => fc.record({ path: fc.constant('/a'), op: fc.constantFrom(...ops), value });
  const comparison = fc.oneof(
    of(scalar, 'equals', 'not_equals'),
    of(fc.array(scalar, { minLength: 1, maxLength: 3 }), 'one_of', 'not_one_of'),
    of(number, 'greater_than', 'at_least', 'less_than', 'at_most'),
    of(text(1), 'contains', 'matches', 'not_matches'),
  );
  const longer = (texts) => texts.flatMap((start) => ['', ...'ab* z'].map((next) => start + next));
  const values = [...new Set(longer(longer(longer(longer([''])))))].concat(
    null,
    true,
    false,
    -3,
    -1.5,
    -1,
    0,
    0.5,
    1,
    2,
    3,
  );
  const ranks = (one) => {
    const compare = compileComparison(one);
    return values.map((a) => ['no', 'unknown', 'yes'].indexOf(compare({ a })));
  };
  let proved = 0;
  const sound = fc.property(comparison, comparison, (wide, narrow) => {
    if (!coversComparison(wide, narrow)) return;
    proved++;
    const least = ranks(narrow);
    expect(ranks(wide).flatMap((rank, at) => (rank < least[at] ? [values[at]] : []))).toEqual([]);
  });
  fc.assert(sound, { seed: 20_260_302, numRuns: 20_000 });
  expect(proved).toBeGreaterThan(500);
});
