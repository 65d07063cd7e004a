import { inspectInput } from '../../analyzers/input';
import { redact, redactText } from '../../analyzers/redact';
import { assessCall } from '../../analyzers/risk';
import type { Decision, Kept } from '../../audit/event';
import { keep, keepReceipts } from '../../audit/kept';
import { describeRulingToAgent } from '../../policy/describe-ruling';
import { evaluate } from '../../policy/evaluate';
import type { Grant } from '../../policy/grant';
import { classedRisk } from '../../policy/queries';
import type { Ruling } from '../../policy/ruling';
import { type Answer, answerOf } from '../../protocol/answer';
import type { GrantMiss } from '../../protocol/grant';
import type { Json } from '../../protocol/json';
import type { Receipt, RiskReceipt } from '../../protocol/signals';
import { siteOf } from '../../protocol/site';
import type { Core } from '../core';
import type { GateDocument } from '../gates/documents';
import { atTool } from '../gates/identity';
import { type KnownTool, passwordFields, toolReceipts } from '../gates/known-tool';

/** All that Hatchway makes of a call. Getting it changes nothing. */
export type Assessment = {
  document: GateDocument;
  tool: KnownTool;
  input: Json;
  risk: RiskReceipt;
  receipts: Receipt[];
  ruling: Ruling;
  action: Decision['action'];
  paused: boolean;
  grant?: Grant;
  grantMisses: GrantMiss[];
  kept: Kept;
};

const LONGEST_URL = 2000;

/** A value as the log may hold it. */
export function keptOf({ upkeep }: Core, value: Json, what: 'input' | 'result', secretFields?: string[]): Kept {
  const { value: clean, redacted } = redact(value, { passwordFields: secretFields });
  const kept = keep(clean, upkeep.keeping()[what === 'input' ? 'inputs' : 'results'], what);
  return redacted ? { ...kept, redacted } : kept;
}

/** An analyzer that fails leaves no receipt, which the evaluator takes for doubt. */
export function receiptOf(analyze: () => Receipt): Receipt[] {
  try {
    return [analyze()];
  } catch (error) {
    console.error(error);
    return [];
  }
}

/** An admin's ruleset cannot be paused, not even by a pause that is older than it. */
export function isPaused({ rulebook, sites }: Core, { place }: Pick<GateDocument, 'place'>): boolean {
  return !rulebook.policy().managed && sites.isPaused(place);
}

export function assess(core: Core, document: GateDocument, tool: KnownTool, input: Json): Assessment {
  const { memory, grants, counters } = core;
  const { place, tabId } = document;
  const { definition, profile } = tool;
  const policy = core.rulebook.policy();
  const now = Date.now();
  const kept = keptOf(core, input, 'input', passwordFields(definition));
  const riskOfOther = (name: string) => {
    const other = document.tools.get(name);
    return other && classedRisk(policy, place, name, other.risk.risk);
  };
  const risk = assessCall(definition, tool.risk, input, riskOfOther);
  const receipts = [
    ...toolReceipts(tool),
    ...receiptOf(() => inspectInput(input, place.origin, kept.digest)),
    ...receiptOf(() => tool.checkInput(input, kept.digest)),
    ...receiptOf(() => memory.carried.inspect(siteOf(place.origin), input, kept.digest, now)),
    memory.flagReceipt(tabId),
  ];
  const facts = { place, tool: definition.name, risk: risk.risk, definitionRisk: tool.risk.risk, receipts, input };
  const ruling = evaluate(policy, { ...facts, recentCalls: counters.recentCalls });
  const paused = isPaused(core, document);
  const asks = ruling.verdict === 'ask' && !paused;
  const { grant, misses } = asks
    ? grants.find(place, definition.name, ruling.grantable, { input, now, profile, tab: memory.tabKey(tabId) })
    : { grant: undefined, misses: [] };
  const action = ruling.verdict === 'deny' && !paused ? 'refuse' : asks && !grant ? 'ask' : 'run';
  return { document, tool, input, risk, receipts, ruling, action, paused, grant, grantMisses: misses, kept };
}

let lastUrl = { url: '', redacted: '' };

export function decisionOf({ rulebook }: Core, assessment: Assessment, via: Decision['via']): Decision {
  const { document, tool, risk, ruling, grant, paused, action } = assessment;
  const { own, managed } = rulebook.policy();
  if (lastUrl.url !== document.url)
    lastUrl = { url: document.url, redacted: redactText(document.url).slice(0, LONGEST_URL) };
  return {
    kind: 'decision',
    ...atTool(document, tool.definition.name),
    frame: document.place.frame,
    url: lastUrl.redacted,
    definition: tool.digest,
    via,
    input: assessment.kept,
    risk: ruling.risk,
    risk_receipt: risk,
    definition_risk: risk.risk === tool.risk.risk ? undefined : tool.risk.risk,
    receipts: keepReceipts(assessment.receipts, assessment.kept),
    verdict: ruling.verdict,
    action,
    status: action === 'ask' ? 'APPROVAL_REQUIRED' : action === 'refuse' ? ruling.status : undefined,
    reason_code: ruling.reasonCode,
    decided_by: paused ? { by: 'pause' } : grant ? { by: 'grant', id: grant.id } : { by: 'rule', id: ruling.ruleId },
    ruleset: own.version,
    managed_ruleset: managed?.version,
    matched: ruling.matched.map(({ id }) => id),
    shadowed: ruling.shadowed.length ? ruling.shadowed : undefined,
  };
}

export function denialOf({ tool, ruling, receipts }: Assessment): Answer {
  const status = ruling.status ?? 'POLICY_DENIED';
  const faults = receipts.flatMap(({ signals }) => signals).filter(({ type }) => type === 'input.schema_violation');
  const [reason, next] =
    status === 'VALIDATION_FAILED'
      ? [
          `The input breaks the tool's schema: ${faults.map(({ kind, path }) => `${kind} at "${path}"`).join(', ')}.`,
          'Correct the input and call again.',
        ]
      : [
          describeRulingToAgent(ruling),
          'Do not look for a way round; tell the user, who can change the rules in the Hatchway side panel.',
        ];
  return {
    ...answerOf(tool.definition.name, ruling.reasonCode, [status, reason, ruling.remedy ?? next]),
    rule_id: ruling.ruleId,
  };
}
