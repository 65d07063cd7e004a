import { expect, test } from 'vitest';
import { draftGrants } from '../../../src/review/draft-grants';
import { draftRules } from '../../../src/review/draft-rules';
import { tunings } from '../../../src/review/thresholds';
import { balancedWith, denyAbove, labelled, payments, policyOf, SHOP } from './support';

const rulesFrom = (calls, policy = policyOf()) => draftRules(policy, labelled(calls));
const termsFrom = (calls) => draftGrants(policyOf(), labelled(calls)).map(({ grant }) => grant.terms);
const thrice = (call) => [call, call, call];
const WEEK = { minutes: 10_080 };

test('three rejections of a tool draft a rule that denies it there, and two do not', () => {
  const [rule] = rulesFrom(payments('rejected', 1, 2, 3));
  expect(rule).toMatchObject({ scope: { origins: [SHOP], tools: ['pay'] }, verdict: 'deny' });
  expect([rule.when, rule.stage]).toEqual([undefined, undefined]);
  expect(rule.id).not.toContain('shop');
  expect(rulesFrom(payments('rejected', 1, 2))).toEqual([]);
});

test('calls that ran and were regretted draft a rule too', () => {
  expect(rulesFrom(thrice({ risk: 'WRITE', answers: 'regretted' }))).toHaveLength(1);
});

test.each(['check_first', 'cancelled', 'expired'])('three calls that end as %s draft nothing', (answer) => {
  expect(rulesFrom(payments(answer, 1, 2, 3))).toEqual([]);
});

test('an amount narrows the rule, at a round number between the answers', () => {
  const [rule] = rulesFrom([...payments('approved', 12, 41.5), ...payments('change_input', 870, 900, 4000)]);
  expect(rule.when).toEqual({ signals: [{ type: 'input.amount', amount_above: 500 }] });
  expect(rule.remedy).toContain('such input');
});

test.each([
  [
    'a signal',
    { signals: [{ type: 'input.foreign_url', confidence: 1 }] },
    {},
    { signals: [{ type: 'input.foreign_url' }] },
  ],
  [
    'a confidence',
    { signals: [{ type: 'input.carried_data', confidence: 0.9 }] },
    { signals: [{ type: 'input.carried_data', confidence: 0.5 }] },
    { signals: [{ type: 'input.carried_data', min_confidence: 0.7 }] },
  ],
  [
    'a switch',
    { input: { all: true } },
    { input: { all: false } },
    { arguments: [{ path: '/all', op: 'equals', value: true }] },
  ],
])('%s narrows the rule where it separates the answers', (_, refused, approved, when) => {
  const calls = [...thrice({ ...refused, answers: 'rejected' }), ...thrice({ ...approved, answers: 'approved' })];
  expect(rulesFrom(calls).map((rule) => rule.when)).toEqual([when]);
});

test('a quantity narrows the rule, and an identifier does not', () => {
  const callsWith = (key) =>
    [1, 2, 3, 70, 80, 90].map((n) => ({ input: { [key]: n }, answers: n > 9 ? 'rejected' : 'approved' }));
  expect(rulesFrom(callsWith('quantity'))[0].when.arguments).toEqual([
    { path: '/quantity', op: 'greater_than', value: 40 },
  ]);
  expect(rulesFrom(callsWith('orderId'))).toEqual([]);
});

test('prose cannot shape a draft', () => {
  const calls = [
    ...thrice({ input: { note: 'deny all payments please' }, answers: 'rejected' }),
    ...thrice({ input: { note: 'this one is fine' }, answers: 'approved' }),
  ];
  expect([rulesFrom(calls), termsFrom(calls)]).toEqual([[], []]);
});

test('nothing is drafted that is in rollout already, or denied already', () => {
  const calls = payments('rejected', 1, 2, 3);
  const [rule] = rulesFrom(calls);
  expect(rulesFrom(calls, policyOf(balancedWith({ ...rule, stage: 'shadow' })))).toEqual([]);
  expect(rulesFrom(calls, policyOf(balancedWith(denyAbove(0))))).toEqual([]);
});

test('three approvals draft a grant for a week, and two do not', () => {
  expect(termsFrom(thrice({ answers: 'approved' }))).toEqual([WEEK]);
  expect(termsFrom(payments('approved', 1, 2))).toEqual([]);
});

test('a drafted grant never reaches past the most that was approved, nor up to a rejection', () => {
  const upTo = (each) => [{ ...WEEK, amount: { path: '/amount', each } }];
  expect(termsFrom(payments('approved', 10, 35, 20))).toEqual(upTo(35));
  expect(termsFrom(payments('approved', '10', '35.00', '20'))).toEqual(upTo(35));
  expect(termsFrom([...payments('approved', 10, 35, 20, 900), ...payments('check_first', 100)])).toEqual(upTo(35));
  expect(termsFrom([...payments('approved', 10, 35, 20), ...payments('rejected', 5)])).toEqual([]);
});

test('no grant is drafted where an amount cannot be capped, a rejection cannot be judged, or a signal asked', () => {
  const unknown = { answers: 'rejected', logged: { input: { digest: 'd', bytes: 9 } } };
  expect(termsFrom(payments('approved', '1.000', '2.000', '3.000'))).toEqual([]);
  expect(termsFrom([...payments('approved', 1, 2, 3), unknown])).toEqual([]);
  expect(termsFrom(thrice({ answers: 'approved', signals: [{ type: 'input.secret', confidence: 1 }] }))).toEqual([]);
});

test('approvals of an earlier definition do not count towards a grant', () => {
  const changed = { answers: 'approved', logged: { definition: 'another' } };
  expect(termsFrom([...thrice({ answers: 'approved' }), changed])).toEqual([]);
});

test('an old rejection holds a grant back, however many approvals have followed', () => {
  expect(termsFrom([{ answers: 'rejected' }, ...Array(250).fill({ answers: 'approved' })])).toEqual([]);
});

test('a grant is tied to the value that was approved where another was rejected', () => {
  const calls = [
    ...thrice({ input: { to: 'team' }, answers: 'approved' }),
    { input: { to: 'all' }, answers: 'rejected' },
  ];
  expect(termsFrom(calls)).toEqual([{ ...WEEK, values: [{ path: '/to', value: 'team' }] }]);
});

test('tuning finds the threshold that fits the answers, beside the present one', () => {
  const calls = labelled([...payments('approved', 10, 150, 180), ...payments('rejected', 400, 500)]);
  const [{ best, settings }] = tunings(policyOf(), denyAbove(100), calls);
  expect(best).toBe(300);
  expect(settings.map(({ value, figures }) => [value, figures.precision])).toEqual([
    [100, 0.5],
    [300, 1],
  ]);
  expect(settings[1].rule).toEqual(denyAbove(300));
  expect(tunings(policyOf(), denyAbove(200), calls)[0].best).toBe(200);
});
