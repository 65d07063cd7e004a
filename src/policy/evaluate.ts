import { UNNAMED } from '../protocol/operation';
import { isOpaque, type Risk, type Verdict } from '../protocol/tool';
import { type Counter, rateTruth } from './conditions';
import type { CallFacts } from './facts';
import { byPrecedence, isAboutSchema, toMatch } from './match';
import { type Part, partsOf, riskFor, truthFor } from './parts';
import type { CompiledRule, Policy } from './policy';
import { BUILT_IN_IDS, type Rule } from './rule';
import { type Match, type ReasonCode, RISK_CODES, type Ruling, SIGNAL_CODES } from './ruling';
import type { Truth } from './truth';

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
 *
 * Where the call names operations, a rule holds if it holds for the tool or for any of them, and an allowlist must
 * list them all.
 */
function contribution(verdict: Verdict, stage: Rule['stage'], isCertain: boolean): Verdict {
  const stops = verdict === 'ask' || verdict === 'deny';
  if (stops && stage === 'warn') return 'warn';
  if (isCertain) return verdict;
  return stops ? 'ask' : 'warn';
}

/** The parts of a call for which a rule's conditions, but for the rate, hold or may hold. */
type Hits = { sure?: Part; all: [Part, ...Part[]] };

function hitsOf(parts: Part[]): Map<CompiledRule, Hits> {
  const hits = new Map<CompiledRule, Hits>();
  for (const part of parts) {
    for (const compiled of part.rules) {
      const truth = truthFor(compiled, part);
      if (truth === 'no') continue;
      const known = hits.get(compiled);
      known?.all.push(part);
      const hit = known ?? { all: [part] };
      if (truth === 'yes') hit.sure ??= part;
      hits.set(compiled, hit);
    }
  }
  return hits;
}

function matchRules(parts: [Part, ...Part[]], facts: CallFacts) {
  const [tool, ...operations] = parts;
  const matched: Match[] = [];
  const shadowed: string[] = [];
  const counters: Counter[] = [];
  const asking = new Set<Part>();
  for (const [compiled, { sure, all }] of hitsOf(parts)) {
    let truth: Truth = sure ? 'yes' : 'unknown';
    const { id, verdict, stage, when, scope } = compiled.rule;
    if (verdict === 'redact' || verdict === 'withhold') continue;
    if (when?.rate) {
      const key = `${compiled.managed ? 'managed' : 'own'} ${id} ${tool.standing.site}`;
      const counter = { key, periodMs: when.rate.seconds * 1000 };
      // A batch makes as many calls as it has operations that fit.
      const calls = Math.max(1, all.filter((part) => part !== tool && !part.facts.dispatches).length);
      counters.push(...Array.from({ length: calls }, () => counter));
      const exceeded = rateTruth(when.rate.calls + 1 - (facts.isCounted ? 0 : calls), counter, facts);
      if (exceeded !== 'yes') truth = exceeded;
    }
    if (truth === 'no') continue;
    if (stage === 'shadow') {
      shadowed.push(id);
      continue;
    }
    const match = toMatch(compiled, contribution(verdict, stage, truth === 'yes'), truth, (sure ?? all[0]).facts.scans);
    matched.push(match);
    if (match.verdict !== 'ask') continue;
    // A wrapper that is asked about only for what it runs is answered along with that.
    const asksAlone = (part: Part) => !compiled.risks || compiled.risks.includes(riskFor(compiled, part.alone));
    const own = all.filter((part) => scope?.tools || asksAlone(part));
    for (const part of own.length > 0 ? own : all) asking.add(part);
  }
  counters.sort((a, b) => (a.key < b.key ? -1 : 1));
  const asksForTool = asking.has(tool) || operations.some((part) => part.facts.dispatches && asking.has(part));
  const asked = operations.flatMap((part, at) => (asksForTool || asking.has(part) ? [at] : []));
  return {
    matched: matched.sort(byPrecedence),
    shadowed: shadowed.sort(),
    counters,
    asksFor: { tool: asksForTool, operations: asked },
  };
}

function reasonCodeOf({ indeterminate, cause, signals: [signal] }: Match, risk: Risk): ReasonCode {
  if (indeterminate) return 'indeterminate';
  if (signal) return SIGNAL_CODES[signal];
  if (cause === 'risk') return RISK_CODES[risk];
  if (cause === 'argument') return 'argument_rule';
  return cause === 'rate' ? 'rate_rule' : 'scope_rule';
}

export function isGrantable({ cause, allowsGrants, indeterminate, rule }: Match): boolean {
  return cause === 'risk' && allowsGrants && !indeterminate && !rule.passkey;
}

function isAboutInput({ rule, signals }: Match): boolean {
  return rule.when?.arguments !== undefined || signals.some((type) => type.startsWith('input.'));
}

export function evaluate(policy: Policy, facts: CallFacts): Ruling {
  const parts = partsOf(policy, facts);
  const [{ risks }, ...operations] = parts;
  const { matched, shadowed, counters, asksFor } = matchRules(parts, facts);
  const ruling: Ruling = {
    verdict: 'allow',
    risk: risks.own,
    reasonCode: 'no_rule_matched',
    ruleId: BUILT_IN_IDS.default,
    matched,
    shadowed,
    counters,
    operationRisks: operations.map(({ alone }) => alone.own),
    asksFor,
    grantable: false,
    isNamed: operations.every(({ facts }) => facts.tool !== UNNAMED),
    inputIsReason: false,
    needsPasskey: false,
  };
  const deny = (reasonCode: ReasonCode, ruleId: string): Ruling => {
    return { ...ruling, verdict: 'deny', status: 'POLICY_DENIED', reasonCode, ruleId, counters: [] };
  };

  if (policy.managed && 'error' in policy.managed) return deny('managed_policy_invalid', BUILT_IN_IDS.managed);
  if (parts.some(({ standing }) => standing.unlistedBy)) return deny('not_on_allowlist', BUILT_IN_IDS.allowlist);
  const [deciding] = matched;
  if (!deciding) return ruling;

  const { verdict, id, rule } = deciding;
  const reasonCode = reasonCodeOf(deciding, riskFor(deciding, risks));
  // A remedy is written for the rule's own verdict, and would mislead where doubt or a stage gave another.
  const remedy = verdict === rule.verdict ? rule.remedy : undefined;
  if (verdict === 'deny') {
    return { ...deny(reasonCode, id), remedy, status: isAboutSchema(deciding) ? 'VALIDATION_FAILED' : 'POLICY_DENIED' };
  }
  const asks = matched.filter((match) => match.verdict === 'ask');
  const hasIdentity = ruling.isNamed && !isOpaque(facts.place.origin) && !isOpaque(facts.place.topOrigin);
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
