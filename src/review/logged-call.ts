import { REDACTED } from '../analyzers/redact';
import type { AuditEvent, Decision, EventOf } from '../audit/event';
import { waitedForPlan } from '../audit/plan-step';
import type { CallFacts } from '../policy/facts';
import { isObject, type Json } from '../protocol/json';
import type { Receipt } from '../protocol/signals';
import type { Verdict } from '../protocol/tool';

/** Why the log cannot tell what a rule would have made of a call. */
export type Omission = 'not_kept' | 'redacted';

/** Leaves out Hatchway's own repeated reads, and calls that a limit or a fault settled whatever the rules said. */
export function isRuledCall(event: AuditEvent): event is EventOf<'decision'> {
  return event.kind === 'decision' && event.via !== 'recheck' && event.decided_by.by !== 'hatchway';
}

/** What the call met with, which after a grant or a pause is milder than the rules' verdict. */
export function effectOf(decision: Decision): Verdict {
  const { action, verdict } = decision;
  if (action === 'run' || waitedForPlan(decision)) return verdict === 'warn' ? 'warn' : 'allow';
  return action === 'ask' ? 'ask' : 'deny';
}

export function omissionOf({ input }: Decision): Omission | undefined {
  if (input.value === undefined) return 'not_kept';
  return input.redacted ? 'redacted' : undefined;
}

/** No comparison can be made with `null`, so a rule is in doubt about what was redacted and sure of the rest. */
function blanked(value: Json): Json {
  if (typeof value === 'string') return value.includes(REDACTED) ? null : value;
  if (Array.isArray(value)) return value.map(blanked);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, blanked(child)]));
}

export function inputOf({ input: { value, redacted } }: Decision): Json | undefined {
  return redacted && value !== undefined ? blanked(value) : value;
}

/** Where the log dropped the amounts, the receipt no longer speaks of them, so a rule about amounts is in doubt. */
function withKnownAmounts(receipt: Receipt): Receipt {
  const { covers, signals } = receipt;
  if (!signals.some(({ type, amount }) => type === 'input.amount' && amount === undefined)) return receipt;
  return {
    ...receipt,
    covers: covers.filter((type) => type !== 'input.amount'),
    signals: signals.filter(({ type }) => type !== 'input.amount'),
  };
}

/** What the evaluator was given for this call. */
export function factsOf(decision: Decision, recentCalls: CallFacts['recentCalls']): CallFacts {
  const { origin, top_origin, frame, tool, risk_receipt, receipts } = decision;
  return {
    place: { origin, topOrigin: top_origin, frame },
    tool,
    risk: risk_receipt.risk,
    definitionRisk: decision.definition_risk ?? risk_receipt.risk,
    receipts: decision.input.value === undefined ? receipts.map(withKnownAmounts) : receipts,
    input: inputOf(decision),
    recentCalls,
  };
}
