import { partsOf } from '../policy/parts';
import { compilePolicy, managedRuleset, type PolicySource } from '../policy/policy';
import type { Rule } from '../policy/rule';
import type { Ruleset, Versioned } from '../policy/ruleset';
import { type Figures, figuresOn } from './figures';
import { countCall, doubtsInput, effectUnder, type Judge, rulingOn, stricter } from './judge';
import type { LabelledCall } from './labels';
import { effectOf, factsOf, omissionOf } from './logged-call';
import { type Rates, rebuiltRates, UNKNOWN_RATES } from './rates';

/** The classes stay, because a rule may test the risk. */
function holdingOnly(ruleset: Ruleset, rules: Rule[]): Versioned {
  return { version: '', ruleset: { ...ruleset, mode: 'blocklist', rules } };
}

/** Judges one rule as if it had been in full force, beside whatever else decided each call. */
export function ruleJudge(source: PolicySource, rule: Rule, rates: Rates = rebuiltRates()): Judge {
  const managed = managedRuleset(source);
  const policy = compilePolicy({
    own: holdingOnly(source.own.ruleset, [{ ...rule, stage: 'block' }]),
    managed: managed && holdingOnly(managed, []),
  });
  return {
    target: 'unwanted',
    judge(decision) {
      if (
        partsOf(
          policy,
          factsOf(decision, () => 0),
        ).every(({ rules }) => rules.length === 0)
      )
        return undefined;
      const ruling = rulingOn(policy, decision, rates);
      const [match] = ruling.matched;
      const effect = stricter(effectOf(decision), effectUnder(ruling, decision));
      if (decision.verdict !== 'deny' || decision.matched.includes(rule.id)) countCall(ruling, decision, rates);
      if (!match) return { picks: false, effect };
      if (rule.when?.rate && rates === UNKNOWN_RATES) return 'not_kept';
      return (doubtsInput(match) && omissionOf(decision)) || { picks: true, effect, ruleId: rule.id };
    },
  };
}

export function labelledFigures(policy: PolicySource, rule: Rule, calls: LabelledCall[]): Figures {
  return figuresOn(calls, ruleJudge(policy, rule, UNKNOWN_RATES));
}
