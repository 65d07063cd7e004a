import type { Rule } from './rule-schema';

// Only types come from the schema, so that judging a call does not load it.
export type { Comparison, Conditions, Rule, Scope, SignalTest } from './rule-schema';

export const RESULT_VERDICTS = ['redact', 'withhold'] as const;
export const STAGES = ['shadow', 'warn', 'block', 'paused'] as const;
export const NUMBER_OPS = ['greater_than', 'at_least', 'less_than', 'at_most'] as const;
export const TEXT_OPS = ['contains', 'matches', 'not_matches'] as const;

/** What a decision names when no written rule made it. */
export const BUILT_IN_IDS = { default: 'default', allowlist: 'allowlist', managed: 'managed-policy' } as const;

export function isResultRule({ verdict }: Pick<Rule, 'verdict'>): boolean {
  return verdict === 'redact' || verdict === 'withhold';
}
