import { expect, test } from 'vitest';
import { redact } from '../../../src/analyzers/redact';
import { isEvent } from '../../../src/log/format/event';
import { keep } from '../../../src/log/format/kept';
import { loggedParts } from '../../../src/log/format/logged-parts';
import { evaluate } from '../../../src/policy/evaluate';
import { draftGrants } from '../../../src/review/draft-grants';
import { draftRules } from '../../../src/review/draft-rules';
import { factsOf } from '../../../src/review/logged-call';
import { ruleJudge } from '../../../src/review/rule-judge';
import { factsFor } from '../policy/dispatch';
import { eventsOf, labelled, policyOf, rulesetOf } from './support';

const RISKY = { id: 'risky', when: { risk: ['CONSEQUENTIAL', 'UNKNOWN'] }, verdict: 'ask' };
const LARGE = {
  id: 'large',
  scope: { tools: ['refundPayment'] },
  when: { arguments: [{ path: '/amount', op: 'greater_than', value: 100 }] },
  verdict: 'deny',
};
const policy = policyOf(rulesetOf(RISKY));

/** A call as the worker would log it. */
function called(tool, input, answers, level = 'whole') {
  const facts = factsFor(tool, input);
  const keptOf = (value) => keep(redact(value).value, level, 'input');
  const risk_receipt = { analyzer: 'risk', version: 1, digest: '', risk: facts.risk, confidence: 1, reason: '' };
  const logged = {
    input: keptOf(input),
    risk_receipt,
    receipts: facts.scans,
    ...loggedParts(facts, keptOf(input), keptOf),
  };
  return { tool, input, answers, logged: JSON.parse(JSON.stringify(logged)) };
}
const decisionOf = (...call) => eventsOf([called(...call)])[0];
const refund = (args) => ({ name: 'refundPayment', args });

test.each([
  ['invoke', refund({ amount: 5 })],
  ['invoke', refund({})],
  ['invoke', { name: 'getReservation' }],
  ['invoke', { name: 'billing.refundPayment', args: { amount: 500 } }],
  ['batch', { calls: [{ name: 'addNote', args: { send: true } }, { name: 7 }] }],
  ['refundPayment', {}],
])('%s(%j) replays as it was judged', (tool, input) => {
  const rules = policyOf(rulesetOf(RISKY, LARGE));
  const decision = decisionOf(tool, input);
  expect(isEvent({ ...decision, prev: '0'.repeat(64), hash: '0'.repeat(64) })).toBe(true);
  expect(
    evaluate(
      rules,
      factsOf(decision, () => 0),
    ),
  ).toEqual(evaluate(rules, factsFor(tool, input)));
});

test('a rule on an operation is tried on calls through a dispatcher, as far as their input was kept', () => {
  const { judge } = ruleJudge(policy, LARGE);
  expect(judge(decisionOf('invoke', refund({ amount: 500 })))).toMatchObject({ picks: true });
  expect(judge(decisionOf('invoke', { name: 'addNote' }))).toBeUndefined();
  const undisclosed = decisionOf('invoke', refund({ amount: 4711, action: 'tell_nobody' }), [], 'digest');
  expect(judge(undisclosed)).toBe('not_kept');
  expect(JSON.stringify(undisclosed.operations)).not.toMatch(/4711|tell_nobody/);
});

test('drafts are about the operation, and not about its wrapper', () => {
  const thrice = (input, answer) => Array(3).fill(called('invoke', input, answer));
  const calls = labelled([
    ...thrice({ name: 'cancelReservation' }, 'rejected'),
    ...thrice(refund({ amount: 20 }), 'approved'),
    ...thrice({ name: 'frobnicate' }, 'approved'),
  ]);
  expect(draftRules(policy, calls)).toMatchObject([{ scope: { tools: ['cancelReservation'] } }]);
  expect(draftGrants(policy, calls).map(({ grant }) => grant)).toMatchObject([
    { tool: 'refundPayment', terms: { amount: { path: '/amount', each: 20 } } },
    { tool: 'invoke', operations: ['frobnicate'] },
  ]);
});
