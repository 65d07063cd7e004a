import type { Scan, SignalType } from '../protocol/signals';
import { VERDICTS, type Verdict } from '../protocol/tool';
import { signalTruth } from './conditions';
import type { CompiledRule } from './policy';
import type { Conditions } from './rule';
import { CAUSES, type Cause, type Match, type Ruling } from './ruling';
import type { Truth } from './truth';

export function strictness(verdict: Verdict): number {
  return VERDICTS.indexOf(verdict);
}

function causeOf(when: Conditions = {}): Cause {
  if (when.signals) return 'signal';
  if (when.arguments) return 'argument';
  if (when.rate) return 'rate';
  return when.risk ? 'risk' : 'scope';
}

function signalsBehind(when: Conditions | undefined, scans: Scan[]): SignalType[] {
  const having = (truth: Truth) => (when?.signals ?? []).filter((test) => signalTruth(test, scans) === truth);
  try {
    const found = having('yes');
    return [...new Set((found.length > 0 ? found : having('unknown')).map(({ type }) => type))].sort();
  } catch {
    return when?.signals?.map(({ type }) => type) ?? [];
  }
}

export function toMatch(
  { rule, managed, allowsGrants }: CompiledRule,
  verdict: Verdict,
  truth: Truth,
  scans: Scan[],
): Match {
  return {
    id: rule.id,
    verdict,
    managed,
    allowsGrants,
    indeterminate: truth === 'unknown',
    cause: causeOf(rule.when),
    signals: signalsBehind(rule.when, scans),
    rule,
  };
}

/** The warnings that a call's verdict would hide. One that only repeats a finding is left to that finding. */
export function warningsOf({ matched }: Ruling): Match[] {
  return matched.filter(
    ({ verdict, cause, rule }) => verdict === 'warn' && (rule.stage === 'warn' || cause !== 'signal'),
  );
}

export function isAboutSchema({ signals }: Match): boolean {
  return signals.length === 1 && signals[0] === 'input.schema_violation';
}

/**
 * A total order that ignores where a rule stands in its file. A schema violation yields to any other reason,
 * because mending the input would not help the agent then.
 */
export function byPrecedence(a: Match, b: Match): number {
  return (
    strictness(b.verdict) - strictness(a.verdict) ||
    Number(a.indeterminate) - Number(b.indeterminate) ||
    Number(isAboutSchema(a)) - Number(isAboutSchema(b)) ||
    Number(b.managed) - Number(a.managed) ||
    CAUSES.indexOf(a.cause) - CAUSES.indexOf(b.cause) ||
    (a.id < b.id ? -1 : 1)
  );
}
