import type { EventOf } from '../log/format/event';
import { strictness } from '../policy/match';
import { compilePolicy, type Policy, type PolicySource } from '../policy/policy';
import { type Ruleset, versioned } from '../policy/ruleset';
import type { Match, Ruling } from '../policy/ruling';
import type { Verdict } from '../protocol/tool';
import { countCall, doubtsInput, effectUnder, type Judge, rulingOn } from './judge';
import { omissionOf } from './logged-call';
import { rebuiltRates } from './rates';

/** Gives the managed policy to apply to a call that was logged under this version of it, or under none. */
export type ManagedOf = (version: string | undefined) => PolicySource['managed'];

function utmost({ verdict, rule }: Match): Verdict {
  return verdict === 'ask' && rule.verdict === 'deny' ? 'deny' : verdict;
}

/** Whether the missing input could have made a difference. It cannot where another rule denies the call anyway. */
function hingesOnInput({ matched, verdict }: Ruling, { decided_by }: EventOf<'decision'>): boolean {
  if (verdict === 'deny') return false;
  const sure = matched.find((match) => !doubtsInput(match))?.verdict ?? 'allow';
  // A grant answers an ask for the risk class, but not one for an argument.
  const floor = sure === 'ask' && decided_by.by === 'grant' ? 'warn' : sure;
  return matched.some((match) => doubtsInput(match) && strictness(utmost(match)) > strictness(floor));
}

/** Judges a whole ruleset in place of the person's own. */
export function rulesetJudge(ruleset: Ruleset, managedOf: ManagedOf): Judge {
  const own = versioned(ruleset);
  return policyJudge(({ managed_ruleset }) => ({ own, managed: managedOf(managed_ruleset) }));
}

/** Judges each call by the rulesets that `sourceOf` gives for it. */
export function policyJudge(sourceOf: (decision: EventOf<'decision'>) => PolicySource): Judge {
  const rates = rebuiltRates();
  const policies = new Map<string, Policy>();

  function policyOf(source: PolicySource): Policy {
    const key = `${source.own.version} ${source.managed?.version}`;
    const policy = policies.get(key) ?? compilePolicy(source);
    policies.set(key, policy);
    return policy;
  }

  return {
    target: 'unwanted',
    judge(decision) {
      const ruling = rulingOn(policyOf(sourceOf(decision)), decision, rates);
      countCall(ruling, decision, rates);
      const omission = omissionOf(decision);
      if (omission && hingesOnInput(ruling, decision)) return omission;
      const effect = effectUnder(ruling, decision);
      // What ran during a pause still shows whether the rules would have caught it.
      const answer = decision.decided_by.by === 'pause' ? ruling.verdict : effect;
      return { picks: answer === 'ask' || answer === 'deny', effect, ruleId: ruling.ruleId };
    },
  };
}
