import { isDispatcher } from '../analyzers/operations/dispatchers';
import type { Place, Risk } from '../protocol/tool';
import { evaluate } from './evaluate';
import type { ToolFacts } from './facts';
import { originParts } from './origin-pattern';
import type { CompiledRule, Policy } from './policy';
import { reachableRisks, risksSeen } from './risk-class';
import type { Rule } from './rule';

export function isEnforced({ stage = 'block' }: Rule): boolean {
  return stage === 'block';
}

function canHide({ rule, comparisons }: CompiledRule): boolean {
  return comparisons.length === 0 && rule.verdict === 'deny';
}

/** False if the rules list a tool of this name whatever its definition says. */
export function mayBeHidden(policy: Policy, place: Place, tool: string): boolean {
  const { rules, unlistedBy } = policy.standingOf(place, tool);
  return !!unlistedBy || rules.some(canHide);
}

/**
 * Whether the tool is denied whatever the input. `scans` are those of the definition. An invalid managed policy
 * hides nothing: the agent should call, and be told why nothing works.
 */
export function isHidden(policy: Policy, facts: ToolFacts): boolean {
  if (!mayBeHidden(policy, facts.place, facts.tool)) return false;
  // A dispatcher that is denied for the risk of its definition may still run a harmless operation.
  const ways = [
    ...reachableRisks(facts.risk).map((risk) => ({ risk })),
    ...(isDispatcher(facts.tool) ? [{ dispatches: true }] : []),
  ];
  return ways.every((way) => {
    const call = { ...facts, ...way, definitionRisk: facts.risk, input: undefined, recentCalls: () => 0 };
    const { verdict, reasonCode } = evaluate(policy, call);
    return verdict === 'deny' && reasonCode !== 'managed_policy_invalid';
  });
}

/** A tool's risk after its class, given the analyzer's finding for its definition. */
export function classedRisk(policy: Policy, place: Place, tool: string, risk: Risk): Risk {
  return risksSeen(policy.standingOf(place, tool), { risk, definitionRisk: risk }).own;
}

/** This permits something, so the rule must name the tool's own origin and not just the page around it. */
export function isRepeatable(policy: Policy, place: Place, tool: string): boolean {
  const { rules } = policy.standingOf(place, tool);
  return rules.some(
    ({ rule, scope }) => rule.repeatable && isEnforced(rule) && scope.hasOrigin(originParts(place.origin)),
  );
}

/** The rules that have an effect at a place, for any tool. */
export function rulesFor(policy: Policy, place: Place): { rule: Rule; managed: boolean }[] {
  return policy
    .rulesAt(place)
    .filter(({ rule }) => rule.stage !== 'shadow')
    .map(({ rule, managed }) => ({ rule, managed }));
}
