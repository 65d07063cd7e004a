import { grantMiss } from '../policy/grant';
import type { Policy } from '../policy/policy';
import type { GrantTerms } from '../protocol/grant';
import { countCall, doubtsInput, type Judge, rulingOn } from './judge';
import { effectOf, gapOf, inputOf } from './logged-call';
import { type Rates, rebuiltRates } from './rates';

/** `definition` is the digest of the tool as it was when it was approved. */
export type GrantCandidate = { origin: string; topOrigin: string; tool: string; definition: string; terms: GrantTerms };

/** Judges a grant as if it had been newly given before each call, so its lifetime makes no difference. */
export function grantJudge(policy: Policy, grant: GrantCandidate, rates: Rates = rebuiltRates()): Judge {
  return {
    target: 'wanted',
    judge(decision) {
      const ruling = rulingOn(policy, decision, rates);
      countCall(ruling, decision, rates);
      const { origin, top_origin, tool } = decision;
      if (origin !== grant.origin || top_origin !== grant.topOrigin || tool !== grant.tool) return undefined;
      const gap = gapOf(decision);
      const miss = grantMiss(grant, decision.definition, ruling.grantable, inputOf(decision));
      const isInputTheMiss = miss === 'amount_unreadable' || miss === 'other_values';
      if (gap && (isInputTheMiss || ruling.matched.some(doubtsInput))) return gap;
      const effect = effectOf(decision);
      return { picks: !miss, effect: !miss && effect === 'ask' ? 'allow' : effect };
    },
  };
}
