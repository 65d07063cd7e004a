// Turns what a gate reports of a running call into events, and works out what the agent may have of a result.

import { isPasswordField } from '../../analyzers/password-fields';
import { awaitsResult, type Call, factsOf, type Request } from '../../calls/call';
import type { EventOf } from '../../calls/events';
import type { Ending } from '../../protocol/card';
import { failureOf, failureOfReturned } from '../../protocol/failure';
import type { GateMessage, Report } from '../../protocol/gate-messages';
import type { Replacement } from '../../protocol/gate-port';
import { gateRefusal } from '../../protocol/gate-refusals';
import { isDeeperThan, type Json, parseJson, valueAt } from '../../protocol/json';
import { LIMITS } from '../../protocol/limits';
import { type Change, type Changed, MASK } from '../../protocol/preview';
import { refusal } from '../../protocol/refusals';
import { siteOf } from '../../protocol/site';
import type { Core } from '../core';
import type { Gate } from '../gates/gate';
import { isPaused, keptOf } from './assess';
import { withObjection } from './availability';
import { type Inspection, inspect, resultOf } from './inspection';

/** A larger read is not kept as the basis of a later card. */
const LARGEST_READ = 64_000;

/** A gate can speak only for the calls of its own document. */
function ownCall({ calls }: Core, gate: Gate, seq: number): Call | undefined {
  const call = calls.state().calls.get(seq);
  return call?.page.documentId === gate.id ? call : undefined;
}

/** The person has seen the tool's change and the carried data on the card, so neither asks again. */
export async function takeBegun(core: Core, gate: Gate, { call: seq }: GateMessage<'begun'>): Promise<void> {
  const request = ownCall(core, gate, seq);
  if (request?.kind !== 'request' || request.state.phase !== 'running' || request.state.hasBegun) return;
  const { origin } = request.page.place;
  const signals = request.facts.scans.flatMap((scan) => scan.signals);
  if (signals.some(({ type }) => type === 'definition.changed'))
    await core.pins
      .accept(origin, request.tool, { digest: request.definitionDigest, profile: request.profile })
      .catch(console.error);
  const carried = signals.filter(({ type }) => type === 'input.carried_data');
  const values = carried.map(({ path = '' }) => valueAt(request.input, path) ?? null);
  core.calls.tell({
    type: 'begun',
    seq,
    fingerprints: core.carried.remember(siteOf(origin), origin, values, Date.now()),
  });
}

export function takeSubmitted(core: Core, gate: Gate, { call: seq, fields }: GateMessage<'submitted'>): void {
  if (!ownCall(core, gate, seq)) return;
  const sent = parseJson(fields) ?? fields;
  core.calls.tell({ type: 'submitted', seq, sent, fields: keptOf(core, sent, 'input') });
}

export async function takeUndone(core: Core, gate: Gate, { call: seq, report }: GateMessage<'undone'>) {
  const isDone = report?.kind === 'undefined' || (!!report && 'text' in report && !failureOfReturned(report));
  if (!ownCall(core, gate, seq)) return null;
  return (await core.calls.tell({ type: 'undone', seq, isDone })) ? isDone || null : false;
}

/** Redaction knows a password by the name of its member, which in a change is a value. */
function withoutPassword(change: Change): Change {
  return isPasswordField(change.field.split(/[.:/] ?/).at(-1) ?? '')
    ? { ...change, before: MASK, after: MASK }
    : change;
}

export function keptChanges(core: Core, { changes }: Pick<Changed, 'changes'>, as: 'input' | 'result' = 'input') {
  return keptOf(core, changes.map(withoutPassword), as);
}

/** What a request changed, where its card already said so. */
function changedBy({ preview }: Request): Changed | undefined {
  if (preview.source === 'stage') return preview;
  if (preview.source !== 'form') return undefined;
  const set = preview.fields.filter(({ setByAgent }) => setByAgent);
  return { source: 'form', changes: set.map(({ label, before, after }) => ({ field: label, before, after })) };
}

function executed(call: Call, value: Json, { result, withheldBy, exposure }: Inspection): Ending {
  const context = { tool: call.tool, isRead: !!call.readKey };
  const kind = failureOf(value, context)?.kind;
  // The site's words come from what the agent may have.
  const failure = kind && { kind, words: failureOf(result, context)?.words, flagged: exposure.flag && (true as const) };
  const changed = call.kind === 'request' && !kind ? changedBy(call) : undefined;
  return { status: 'APPROVED_EXECUTED', result, changed, failure, withheld: withheldBy && true };
}

/** The event for a tool that has returned `value`, or has thrown an error with that message. */
export function finishedWith(core: Core, call: Call, value: Json, threw = false) {
  const { seq, input } = call;
  const facts = factsOf(call);
  // An allowed call's result has gone to the agent already, unless a rule stood against that when it was allowed.
  const enforced = call.kind === 'request' ? !isPaused(core, call.page) : call.guardsResult;
  const inspection = inspect(core, seq, facts, value, { input, enforced });
  const { result, details, exposure } = inspection;
  const ending: Ending = threw
    ? { status: 'FAILED', cause: 'tool_threw', error: typeof result === 'string' ? result : undefined }
    : executed(call, value, inspection);
  const event: EventOf<'finished'> = { type: 'finished', seq, ending, details, ...exposure };
  const changed = 'changed' in ending && ending.changed;
  if (changed) event.details = { ...details, changes: keptChanges(core, changed) };
  if (changed && changed.source === 'stage' && !call.guardsResult) {
    // The agent is given these too, and reads them like any result.
    const { flag, fingerprints = [] } = inspect(core, seq, facts, changed.changes, {}).exposure;
    event.flag ??= flag;
    event.fingerprints = [...(event.fingerprints ?? []), ...fingerprints];
  }
  return { event, inspection };
}

/** The value of a read, if a later card may be based on it. */
export function readOf(report: Report, value: Json): Json | undefined {
  const isSmall = 'text' in report && report.text.length <= LARGEST_READ;
  return isSmall && !isDeeperThan(value, LIMITS.inputDepth) ? value : undefined;
}

function finishedBy(core: Core, call: Call, report: Report): { event: EventOf<'finished'>; inspection?: Inspection } {
  const without = (ending: Ending) => ({ event: { type: 'finished', seq: call.seq, ending, details: {} } as const });
  switch (report.kind) {
    case 'stale':
      return without({ status: 'APPROVAL_STALE', cause: report.cause });
    case 'unavailable':
      return without({ status: 'APPROVAL_STALE', cause: 'unavailable', objection: report.objection });
    case 'too_large':
      return without({ status: 'FAILED', cause: 'result_too_large' });
    case 'commit_threw':
      return without({ status: 'OUTCOME_UNKNOWN', cause: 'commit_threw' });
    default: {
      const value = resultOf(report);
      const { event, inspection } = finishedWith(core, call, value, report.kind === 'threw');
      const isBasis = call.kind === 'allowed' && call.readKey && !inspection.withheldBy;
      return { event: { ...event, read: isBasis ? readOf(report, value) : undefined }, inspection };
    }
  }
}

/** What the agent gets for an allowed call, in place of the site's value. */
async function replacementFor(core: Core, gate: Gate, call: Call, report: Report, inspection?: Inspection) {
  const { tool, seq } = call;
  const evidence = core.calls.state().calls.get(seq)?.events ?? [seq];
  if (report.kind === 'stale') return { answer: refusal(tool, 'tool_changed', evidence) };
  if (report.kind === 'unavailable')
    return { answer: await withObjection(core, gate, refusal(tool, 'site_unavailable', evidence), report.objection) };
  if (!inspection) {
    const { isError: _ran, ...answer } = refusal(tool, 'result_too_large', evidence);
    return { answer };
  }
  const { withheldBy, details, result } = inspection;
  if (!withheldBy) return details.delivery === 'redacted' ? { redacted: result } : null;
  const answer = refusal(tool, 'result_withheld', evidence);
  return { answer: { ...answer, rule_id: withheldBy.id, next: withheldBy.remedy ?? answer.next } };
}

/** Its event is queued before it returns, so the result bears on whichever call comes next. */
export async function takeResult(core: Core, gate: Gate, message: GateMessage<'result'>): Promise<Replacement> {
  const { report, delivered, undoable } = message;
  const call = ownCall(core, gate, message.call);
  if (!call) return delivered ? null : { answer: gateRefusal('', 'result_unchecked', [message.call]) };
  if (call.kind === 'request' && !awaitsResult(call)) return null;
  const { event, inspection } = finishedBy(core, call, report);
  const details = { ...event.details, late: message.late || undefined };
  if (!(await core.calls.tell({ ...event, details, delivered, undoable }, { soon: delivered }))) return false;
  return call.kind === 'request' || delivered ? null : replacementFor(core, gate, call, report, inspection);
}
