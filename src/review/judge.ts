import type { EventOf } from '../log/format/event';
import { evaluate } from '../policy/evaluate';
import { strictness } from '../policy/match';
import type { Policy } from '../policy/policy';
import type { Match, Ruling } from '../policy/ruling';
import type { Verdict } from '../protocol/tool';
import type { Label } from './labels';
import { effectOf, factsOf, type Omission } from './logged-call';
import type { Rates } from './rates';

/** `picks`: a rule matches the call, a ruleset stops it, or a grant answers it. */
export type Judgement = { picks: boolean; effect: Verdict; ruleId?: string };

/** Says what a rule, ruleset or grant would have made of each call. It must be given the calls in order. */
export type Judge = {
  /** The calls that it ought to pick. */
  target: Label;
  /** `undefined` for a call outside its scope. */
  judge(decision: EventOf<'decision'>): Judgement | Omission | undefined;
};

/** The live evaluator's ruling on a logged call. */
export function rulingOn(policy: Policy, decision: EventOf<'decision'>, rates: Rates): Ruling {
  const recentCalls = (key: string, periodMs: number) => rates.count(key, periodMs, Date.parse(decision.time));
  return evaluate(policy, factsOf(decision, recentCalls));
}

export function countCall({ counters }: Ruling, decision: EventOf<'decision'>, rates: Rates): void {
  if (counters.length > 0) rates.bump(counters, Date.parse(decision.time));
}

/** In doubt about an argument or an amount. Any other doubt would have been the same when the call was made. */
export function doubtsInput({ indeterminate, rule: { when } }: Match): boolean {
  if (!indeterminate || !when) return false;
  return when.arguments !== undefined || (when.signals ?? []).some(({ type }) => type === 'input.amount');
}

export function stricter(a: Verdict, b: Verdict): Verdict {
  return strictness(a) > strictness(b) ? a : b;
}

/** A grant that answered the call then would answer it again, and a paused site would be paused again. */
export function effectUnder({ verdict, grantable }: Ruling, decision: EventOf<'decision'>): Verdict {
  const { by } = decision.decided_by;
  if (by === 'pause') return effectOf(decision);
  return by === 'grant' && grantable ? 'allow' : verdict;
}
