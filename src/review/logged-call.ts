import { REDACTED } from '../analyzers/redact';
import type { AuditEvent, Decision, EventOf, Kept, LoggedOperation } from '../log/format/event';
import { operationNames } from '../log/format/operation-names';
import { waitedForPlan } from '../log/format/plan-step';
import type { CallFacts, PartFacts } from '../policy/facts';
import { isObject, type Json } from '../protocol/json';
import { UNNAMED } from '../protocol/operation';
import { type Scan, UNREADABLE } from '../protocol/signals';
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

type LoggedPart = Pick<LoggedOperation, 'input' | 'completed_input'>;

export function omissionOf(decision: Decision): Omission | undefined {
  const inputs = [decision, ...(decision.operations ?? [])].map((part) => part.completed_input ?? part.input);
  if (inputs.some((input) => input?.value === undefined)) return 'not_kept';
  return inputs.some((input) => input?.redacted) ? 'redacted' : undefined;
}

/** No comparison can be made with `null`, so a rule is in doubt about what was redacted and sure of the rest. */
function blanked(value: Json): Json {
  if (typeof value === 'string') return value.includes(REDACTED) ? null : value;
  if (Array.isArray(value)) return value.map(blanked);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, blanked(child)]));
}

function valueOfKept({ value, redacted }: Partial<Kept> = {}): Json | undefined {
  return redacted && value !== undefined ? blanked(value) : value;
}

/** With its defaults. */
export function inputOf({ input, completed_input }: LoggedPart): Json | undefined {
  return valueOfKept(completed_input ?? input);
}

/** What a rule about this call would name: its operation if the tool only dispatched one, and else the tool. */
export function subjectOf(decision: Decision): { tool: string; input: Json | undefined } {
  const [only, ...others] = operationNames(decision);
  const operation =
    decision.dispatches &&
    others.length === 0 &&
    decision.operations?.find(({ name }) => name === only && name !== UNNAMED);
  return operation
    ? { tool: operation.name, input: inputOf(operation) }
    : { tool: decision.tool, input: inputOf(decision) };
}

/** Where the log dropped the amounts, the scan no longer speaks of them, so a rule about amounts is in doubt. */
function withKnownAmounts(scan: Scan): Scan {
  const { covers, signals } = scan;
  if (!signals.some(({ type, amount, kind }) => type === 'input.amount' && amount === undefined && kind !== UNREADABLE))
    return scan;
  return {
    ...scan,
    covers: covers.filter((type) => type !== 'input.amount'),
    signals: signals.filter(({ type }) => type !== 'input.amount'),
  };
}

function partFactsOf(part: LoggedOperation): PartFacts {
  const { name, risk, receipts, input, completed_input, registered, dispatches, aliases } = part;
  return {
    ...{ tool: name, risk, registered, dispatches, aliases },
    definitionRisk: part.definition_risk ?? risk,
    argumentRisk: part.argument_risk,
    scans: input?.value === undefined ? receipts.map(withKnownAmounts) : receipts,
    input: inputOf(part),
    given: completed_input && valueOfKept(input),
  };
}

/** What the evaluator was given for this call. */
export function factsOf(decision: Decision, recentCalls: CallFacts['recentCalls']): CallFacts {
  const { origin, top_origin, frame, agent, tool, risk_receipt, operations } = decision;
  return {
    ...partFactsOf({ ...decision, name: tool, risk: risk_receipt.risk }),
    place: { origin, topOrigin: top_origin, frame, agent },
    operations: operations?.map(partFactsOf),
    recentCalls,
  };
}
