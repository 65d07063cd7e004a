// Made-up logs, whose decisions come from the live evaluator.
import { evaluate } from '../../../src/policy/evaluate';
import { compilePolicy } from '../../../src/policy/policy';
import { preset } from '../../../src/policy/presets';
import { versioned } from '../../../src/policy/ruleset';
import { rulesetSchema } from '../../../src/policy/ruleset-schema';
import { SIGNAL_TYPES } from '../../../src/protocol/signals';
import { Replay } from '../../../src/review/replay';
import { Survey } from '../../../src/review/survey';
import { decision, following, SHOP } from '../log/drafts';

export { SHOP };

const START = Date.parse('2026-03-01T12:00:00Z');

export const rulesetOf = (...rules) => rulesetSchema.parse({ ...preset(), rules });
export const balancedWith = (...rules) => rulesetOf(...preset().rules, ...rules);
export const policyOf = (ruleset = preset()) => compilePolicy({ own: versioned(ruleset) });

const ANSWERS = {
  approved: ['approval', { digest: 'd', ruleset: 'v1' }],
  rejected: ['rejection'],
  check_first: ['rejection', { choice: 'check_first' }],
  change_input: ['rejection', { choice: 'change_input' }],
  cancelled: ['rejection', { cancelled: true }],
  expired: ['expiry'],
  fine: ['label', { label: 'fine' }],
  regretted: ['label', { label: 'should_not_have_run' }],
};

export function answerTo(call, answer) {
  const [kind, fields] = ANSWERS[answer];
  return following(kind, call, fields);
}

function decided(policy, { tool = 'pay', origin = SHOP, risk = 'CONSEQUENTIAL', input = {}, signals = [] }) {
  const amounts =
    'amount' in input ? [{ type: 'input.amount', confidence: 0.9, path: '/amount', amount: Number(input.amount) }] : [];
  const scans = [
    { analyzer: 'input', version: 1, digest: 'd', covers: [...SIGNAL_TYPES], signals: [...amounts, ...signals] },
  ];
  const place = { origin, topOrigin: origin, frame: 'top' };
  const ruling = evaluate(policy, { place, tool, risk, definitionRisk: risk, scans, input, recentCalls: () => 0 });
  const { verdict, matched, shadowed } = ruling;
  const action = { ask: 'ask', deny: 'refuse' }[verdict] ?? 'run';
  const draft = decision({
    tool,
    origin,
    input,
    risk,
    receipts: scans,
    verdict,
    action,
    shadowed,
    matched: matched.map(({ id }) => id),
  });
  return { ...draft, risk_receipt: { ...draft.risk_receipt, risk } };
}

/** Each call is `{ tool, input, risk, signals, second, answers, logged }`; `logged` overrides members of its decision. */
export function eventsOf(calls, policy = policyOf()) {
  const events = [];
  const add = (draft, second = 0) =>
    events.push({ ...draft, seq: events.length + 1, time: new Date(START + second * 1000).toISOString() });
  for (const call of calls) {
    const seq = add({ ...decided(policy, call), ...call.logged }, call.second);
    for (const answer of [call.answers ?? []].flat()) add(answerTo(seq, answer), call.second);
  }
  return events;
}

export const draftsOf = (calls) => eventsOf(calls).map(({ seq, time, ...draft }) => draft);
export const payments = (answers, ...amounts) => amounts.map((amount) => ({ input: { amount }, answers }));

export function replayed(judge, events) {
  const replay = new Replay(judge);
  replay.add(events);
  return replay.result();
}

export function labelled(calls) {
  const [events, survey] = [eventsOf(calls), new Survey()];
  survey.add(events);
  return [...survey.labels.values()].map((labelling) => ({ ...labelling, decision: events[labelling.call - 1] }));
}

export const denyAbove = (amount_above) => ({
  id: 'large',
  scope: { tools: ['pay'] },
  when: { signals: [{ type: 'input.amount', amount_above }] },
  verdict: 'deny',
});
