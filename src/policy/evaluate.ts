import { isOpaque, type Risk, type Verdict } from '../protocol/tool';
import { type Counter, callTruth, rateTruth } from './conditions';
import type { CallFacts } from './facts';
import { byPrecedence, isAboutSchema, toMatch } from './match';
import type { Policy, Standing } from './policy';
import { risksSeen } from './risk-class';
import { BUILT_IN_IDS, type Rule } from './rule';
import { type Match, type ReasonCode, RISK_CODES, type Ruling, SIGNAL_CODES } from './ruling';

/*
 * The decision. The first row that fits decides.
 *
 *   the managed policy is set but invalid        deny    managed_policy_invalid
 *   an allowlist, managed or own, omits the tool deny    not_on_allowlist
 *   some rules contribute                        the strictest contribution
 *   none does                                    allow   no_rule_matched
 *
 * What a rule in scope contributes, managed and own alike:
 *
 *   its verdict     conditions hold    indeterminate    conditions fail
 *   allow           allow              warn             nothing
 *   warn            warn               warn             nothing
 *   ask             ask                ask              nothing
 *   deny            deny               ask              nothing
 *
 * Doubt never allows. It asks wherever the rule could have stopped the call; under a rule that lets the call run
 * either way, there is nothing to ask. The stage `warn` caps a contribution at warn, `shadow` reports it and adds
 * nothing, and `paused` is not evaluated.
 */
function contribution(verdict: Verdict, stage: Rule['stage'], isCertain: boolean): Verdict {
  const stops = verdict === 'ask' || verdict === 'deny';
  if (stops && stage === 'warn') return 'warn';
  if (isCertain) return verdict;
  return stops ? 'ask' : 'warn';
}

function matchRules(standing: Standing, facts: CallFacts, risks: { own: Risk; managed: Risk }) {
  const matched: Match[] = [];
  const shadowed: string[] = [];
  const counters: Counter[] = [];
  for (const compiled of standing.rules) {
    let truth = callTruth(compiled, compiled.managed ? risks.managed : risks.own, facts);
    if (truth === 'no') continue;
    const { id, verdict, stage, when } = compiled.rule;
    if (verdict === 'redact' || verdict === 'withhold') continue;
    if (when?.rate) {
      const key = `${compiled.managed ? 'managed' : 'own'} ${id} ${standing.site}`;
      const counter = { key, periodMs: when.rate.seconds * 1000 };
      counters.push(counter);
      const exceeded = rateTruth(when.rate.calls, counter, facts);
      if (exceeded !== 'yes') truth = exceeded;
    }
    if (truth === 'no') continue;
    if (stage === 'shadow') shadowed.push(id);
    else matched.push(toMatch(compiled, contribution(verdict, stage, truth === 'yes'), truth, facts.receipts));
  }
  counters.sort((a, b) => (a.key < b.key ? -1 : 1));
  return { matched: matched.sort(byPrecedence), shadowed: shadowed.sort(), counters };
}

function reasonCodeOf({ indeterminate, cause, signals: [signal] }: Match, risk: Risk): ReasonCode {
  if (indeterminate) return 'indeterminate';
  if (signal) return SIGNAL_CODES[signal];
  if (cause === 'risk') return RISK_CODES[risk];
  if (cause === 'argument') return 'argument_rule';
  return cause === 'rate' ? 'rate_rule' : 'scope_rule';
}

function isGrantable({ cause, managed, indeterminate, rule }: Match): boolean {
  return cause === 'risk' && !managed && !indeterminate && !rule.passkey;
}

function isAboutInput({ rule, signals }: Match): boolean {
  return rule.when?.arguments !== undefined || signals.some((type) => type.startsWith('input.'));
}

export function evaluate(policy: Policy, facts: CallFacts): Ruling {
  const standing = policy.standingOf(facts.place, facts.tool);
  const risks = risksSeen(standing, facts);
  const { matched, shadowed, counters } = matchRules(standing, facts, risks);
  const ruling: Ruling = {
    verdict: 'allow',
    risk: risks.own,
    reasonCode: 'no_rule_matched',
    ruleId: BUILT_IN_IDS.default,
    matched,
    shadowed,
    counters,
    grantable: false,
    inputIsReason: false,
    needsPasskey: false,
  };
  const deny = (reasonCode: ReasonCode, ruleId: string): Ruling => {
    return { ...ruling, verdict: 'deny', status: 'POLICY_DENIED', reasonCode, ruleId, counters: [] };
  };

  if (policy.managed && 'error' in policy.managed) return deny('managed_policy_invalid', BUILT_IN_IDS.managed);
  if (standing.unlistedBy) return deny('not_on_allowlist', BUILT_IN_IDS.allowlist);
  const [deciding] = matched;
  if (!deciding) return ruling;

  const { verdict, id, rule } = deciding;
  const reasonCode = reasonCodeOf(deciding, deciding.managed ? risks.managed : risks.own);
  // A remedy is written for the rule's own verdict, and would mislead where doubt or a stage gave another.
  const remedy = verdict === rule.verdict ? rule.remedy : undefined;
  if (verdict === 'deny') {
    return { ...deny(reasonCode, id), remedy, status: isAboutSchema(deciding) ? 'VALIDATION_FAILED' : 'POLICY_DENIED' };
  }
  const asks = matched.filter((match) => match.verdict === 'ask');
  const hasIdentity = !isOpaque(facts.place.origin) && !isOpaque(facts.place.topOrigin);
  return {
    ...ruling,
    verdict,
    reasonCode,
    ruleId: id,
    remedy,
    grantable: verdict === 'ask' && hasIdentity && asks.every(isGrantable),
    inputIsReason: asks.some(isAboutInput),
    needsPasskey: asks.some((match) => match.rule.passkey),
  };
}
