import { grantMiss } from '../policy/grant';
import { grantSubjects } from '../policy/grant-subject';
import type { Policy } from '../policy/policy';
import type { GrantView } from '../protocol/grant';
import { countCall, doubtsInput, type Judge, rulingOn } from './judge';
import { effectOf, factsOf, omissionOf } from './logged-call';
import { type Rates, rebuiltRates } from './rates';

export type GrantCandidate = Pick<GrantView, 'origin' | 'topOrigin' | 'tool' | 'operations' | 'terms'>;

/** A grant as it is at the moment when it is given. */
function unused(grant: GrantCandidate): GrantView {
  return { ...grant, id: '', givenAt: 0, used: 0, spent: 0 };
}

/** Judges a grant as if it had been newly given before each call, so its lifetime makes no difference. */
export function grantJudge(policy: Policy, grant: GrantCandidate, rates: Rates = rebuiltRates()): Judge {
  return {
    target: 'wanted',
    judge(decision) {
      const ruling = rulingOn(policy, decision, rates);
      countCall(ruling, decision, rates);
      const subject = grantSubjects(
        factsOf(decision, () => 0),
        ruling,
      ).find(({ tool }) => tool === grant.tool);
      if (decision.origin !== grant.origin || decision.top_origin !== grant.topOrigin || !subject) return undefined;
      const omission = omissionOf(decision);
      const miss = grantMiss(unused(grant), { ...subject, now: 0, agent: decision.agent });
      const isInputTheMiss = miss === 'amount_unreadable' || miss === 'other_values';
      if (omission && (isInputTheMiss || ruling.matched.some(doubtsInput))) return omission;
      const [picks, effect] = [ruling.grantable && !miss, effectOf(decision)];
      return { picks, effect: picks && effect === 'ask' ? 'allow' : effect };
    },
  };
}
