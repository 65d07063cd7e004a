import type { Decision } from '../log/format/event';
import type { Policy } from '../policy/policy';
import { type Comparison, NUMBER_OPS, type Rule } from '../policy/rule';
import type { ThresholdKey } from '../protocol/commands/rollout';
import { valueAt } from '../protocol/json';
import { cutsOn, peakOf } from './evidence';
import { byMerit, type Figures } from './figures';
import type { LabelledCall } from './labels';
import { inputOf, subjectOf } from './logged-call';
import { UNKNOWN_RATES } from './rates';
import { labelledFigures, ruleJudge } from './rule-judge';

const MOST_SETTINGS = 5;

type Threshold = { key: ThresholdKey; value: number; read(decision: Decision): unknown };
export type Setting = { value: number; rule: Rule; figures: Figures };

/** `settings` ascend, and hold the present one. `best` is the present value unless another does better. */
export type Tuning = { key: ThresholdKey; value: number; best: number; settings: Setting[] };

function isNumeric(comparison: Comparison): comparison is Extract<Comparison, { op: (typeof NUMBER_OPS)[number] }> {
  return NUMBER_OPS.some((op) => op === comparison.op);
}

function* thresholdsOf({ when }: Rule): Generator<Threshold> {
  for (const [index, { type, amount_above = 0, min_confidence = 0 }] of (when?.signals ?? []).entries()) {
    const [kind, value] =
      type === 'input.amount' ? (['amount', amount_above] as const) : (['confidence', min_confidence] as const);
    yield { key: { kind, index }, value, read: (decision) => peakOf(decision, type, kind) };
  }
  for (const [index, comparison] of (when?.arguments ?? []).entries()) {
    if (!isNumeric(comparison)) continue;
    const read = (decision: Decision) =>
      valueAt(subjectOf(decision).input, comparison.path) ?? valueAt(inputOf(decision), comparison.path);
    yield { key: { kind: 'argument', index }, value: comparison.value, read };
  }
}

export function hasThreshold(rule: Rule): boolean {
  return !thresholdsOf(rule).next().done;
}

/** `undefined` if the rule has no such threshold. */
export function withThreshold(rule: Rule, { kind, index }: ThresholdKey, value: number): Rule | undefined {
  const { signals = [], arguments: comparisons = [] } = rule.when ?? {};
  const [test, comparison] = [signals[index], comparisons[index]];
  if (kind === 'argument') {
    if (!comparison || !isNumeric(comparison)) return undefined;
    return { ...rule, when: { ...rule.when, arguments: comparisons.with(index, { ...comparison, value }) } };
  }
  if (!test || (kind === 'amount' && test.type !== 'input.amount')) return undefined;
  const tuned = kind === 'amount' ? { ...test, amount_above: value } : { ...test, min_confidence: value };
  return { ...rule, when: { ...rule.when, signals: signals.with(index, tuned) } };
}

/** Replays the labelled calls at other values of each of the rule's thresholds, and keeps the best few. */
export function tunings(policy: Policy, rule: Rule, calls: LabelledCall[]): Tuning[] {
  const { judge } = ruleJudge(policy, rule, UNKNOWN_RATES);
  const inScope = calls.filter(({ decision }) => judge(decision));
  return [...thresholdsOf(rule)].flatMap(({ key, value, read }) => {
    const ranked = [...new Set([value, ...cutsOn(inScope, read)])]
      .flatMap((cut) => {
        const tuned = withThreshold(rule, key, cut);
        return tuned ? [{ value: cut, rule: tuned, figures: labelledFigures(policy, tuned, inScope) }] : [];
      })
      .sort((a, b) => byMerit(a.figures, b.figures));
    const settings = ranked.filter((setting, rank) => rank < MOST_SETTINGS || setting.value === value);
    const best = ranked[0]?.value ?? value;
    return settings.length > 1 ? [{ key, value, best, settings: settings.sort((a, b) => a.value - b.value) }] : [];
  });
}
