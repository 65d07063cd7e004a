import type { Decision } from '../log/format/event';
import { LEARNED } from '../policy/pause';
import type { Policy } from '../policy/policy';
import type { Conditions, Rule } from '../policy/rule';
import { ruleSchema } from '../policy/rule-schema';
import { digestOfText } from '../protocol/digest';
import { valueAt } from '../protocol/json';
import { isOpaque } from '../protocol/tool';
import { commonest, cutsOn, peakOf, signalsOf, typedArguments } from './evidence';
import { byMerit } from './figures';
import { rulingOn } from './judge';
import { groupedBy, isFirmNo, type LabelledCall, SEARCHED_LABELS } from './labels';
import { subjectOf } from './logged-call';
import { UNKNOWN_RATES } from './rates';
import { lapses, REPEATS } from './rollout';
import { labelledFigures } from './rule-judge';

const MOST_VALUES = 8;
const MOST_NUMBERS = 3;
/** An order's number separates any three calls from any others, and means nothing. */
const IDENTIFIER = /(?:^|[/_-])(?:id|no|number)$|[a-z](?:Id|ID|Number)$/;

/** The ways to narrow a rule, the plainest first, since the first of equals is taken. */
function* narrowings(group: LabelledCall[], refused: Decision[]): Generator<Conditions | undefined> {
  yield undefined;
  for (const cut of cutsOn(group, (decision) => peakOf(decision, 'input.amount', 'amount'))) {
    yield { signals: [{ type: 'input.amount', amount_above: cut }] };
  }
  const types = refused.flatMap((decision) => [...new Set(signalsOf(decision).map(({ type }) => type))]);
  for (const type of commonest(types, REPEATS)) {
    yield { signals: [{ type }] };
    for (const cut of cutsOn(group, (decision) => peakOf(decision, type, 'confidence'))) {
      yield { signals: [{ type, min_confidence: cut }] };
    }
  }
  const values = refused.flatMap((decision) => [...typedArguments(subjectOf(decision).input)]);
  for (const [path, value] of commonest(values, REPEATS).slice(0, MOST_VALUES)) {
    yield { arguments: [{ path, op: 'equals', value }] };
  }
  const numbers = values.flatMap(([path, value]) => (typeof value === 'number' && !IDENTIFIER.test(path) ? path : []));
  for (const path of commonest(numbers, REPEATS).slice(0, MOST_NUMBERS)) {
    for (const value of cutsOn(group, (decision) => valueAt(subjectOf(decision).input, path))) {
      yield { arguments: [{ path, op: 'greater_than', value }] };
    }
  }
}

function remedyFor(when: Conditions | undefined, refused: LabelledCall[]): string {
  const [choice] = commonest(
    refused.map((call) => call.choice ?? null),
    1,
  );
  return when && choice === 'change_input'
    ? 'The person has turned down such input before, so ask them what it should be.'
    : 'The person has turned down such calls before, so do not try this again.';
}

function draftRule(policy: Policy, group: LabelledCall[]): Rule[] {
  const isDenied = ({ decision }: LabelledCall) => rulingOn(policy, decision, UNKNOWN_RATES).verdict === 'deny';
  const refused = group.filter((call) => isFirmNo(call) && !isDenied(call));
  const first = refused[0]?.decision;
  if (!first || refused.length < REPEATS || isOpaque(first.origin)) return [];
  const { tool } = subjectOf(first);
  // The agent is told the id, and must not learn an origin from it.
  const id = LEARNED + digestOfText(`${first.origin} ${tool}`).slice(0, 12);
  if (policy.own.ruleset.rules.some((rule) => rule.id === id)) return [];

  const settled = group.filter((call) => call.label === 'wanted' || isFirmNo(call));
  const scope = { origins: [first.origin], tools: [tool] };
  const decisions = refused.map(({ decision }) => decision);
  const candidates = [...narrowings(settled, decisions)].flatMap((when) => {
    const rule: Rule = { id, scope, ...(when && { when }), verdict: 'deny', remedy: remedyFor(when, refused) };
    if (!ruleSchema.safeParse(rule).success) return [];
    const figures = labelledFigures(policy, rule, settled);
    return figures.truePositives >= REPEATS && lapses('warn', figures).length === 0 ? [{ rule, figures }] : [];
  });
  const [best] = candidates.sort((a, b) => byMerit(a.figures, b.figures));
  return best ? [best.rule] : [];
}

/** For each tool that keeps being rejected, the rule that best tells those calls from the wanted ones. */
export function draftRules(policy: Policy, calls: LabelledCall[]): Rule[] {
  const groups = groupedBy(calls, (decision) => `${decision.origin} ${subjectOf(decision).tool}`);
  return groups.flatMap((group) => draftRule(policy, group.slice(-SEARCHED_LABELS)));
}
