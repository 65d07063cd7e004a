import type { AuditEvent, EventDraft } from './event';

/** A call that was allowed or asked about, and has no ending event. */
export type UnfinishedCall = {
  call: number;
  origin: string;
  top_origin: string;
  tool: string;
} & ({ dispatched: true; approval_id?: string } | { dispatched: false; approval_id: string });

const ENDINGS = new Set<AuditEvent['kind']>(['outcome', 'rejection', 'expiry', 'staleness']);

/** The calls that are unfinished after `events`, given those that were before. */
export function unfinishedAfter(before: UnfinishedCall[], events: AuditEvent[]): UnfinishedCall[] {
  const calls = new Map(before.map((call) => [call.call, call]));
  for (const event of events) {
    if (event.kind === 'decision' && event.action !== 'refuse') {
      const { seq: call, origin, top_origin, tool, approval_id } = event;
      const at = { call, origin, top_origin, tool };
      if (event.action === 'run') calls.set(call, { ...at, dispatched: true, approval_id });
      else calls.set(call, { ...at, dispatched: false, approval_id: approval_id ?? '' });
    } else if (event.kind === 'start') {
      const call = calls.get(event.call);
      if (call) calls.set(event.call, { ...call, dispatched: true });
    } else if ('call' in event && ENDINGS.has(event.kind)) calls.delete(event.call);
  }
  return [...calls.values()];
}

/** The ending of a call that the exit of the browser, or of its page, cut off. */
export function closingOf(unfinished: UnfinishedCall, reason_code = 'browser_closed'): EventDraft {
  const { call, origin, top_origin, tool } = unfinished;
  const closing = { call, origin, top_origin, tool, reason_code };
  return unfinished.dispatched
    ? { ...closing, kind: 'outcome', status: 'OUTCOME_UNKNOWN', approval_id: unfinished.approval_id }
    : { ...closing, kind: 'staleness', approval_id: unfinished.approval_id };
}
