// The one place in which a call ends.
import { redactText } from '../analyzers/redact';
import type { EventDraft, Outcome } from '../log/format/event';
import type { Card, Ending, StaleCause } from '../protocol/card';
import type { NoCause } from '../protocol/hold';
import {
  type AllowedCall,
  awaitsResult,
  type Call,
  canUndo,
  type Ended,
  isUnderWay,
  isWaiting,
  NO_FRAME,
  type OutcomeDetails,
  type Request,
  withRanMeanwhile,
} from './call';
import type { Draft } from './draft';
import { countRefusal, countUse } from './grants';
import { awaitConfirmation, holdPage } from './holds';
import { noteEarlier } from './memory';

/** Ended calls are forgotten early beyond this, the oldest first, so that no site can hoard results in memory. */
const ENDED_PER_SITE = 100;

function callFields({ seq, page: { place }, tool }: Call) {
  return { origin: place.origin, top_origin: place.topOrigin, tool, call: seq };
}

export function eventFields(request: Request) {
  return { ...callFields(request), approval_id: request.id };
}

/** Logs an event, and gives the request with that event among its evidence. */
export function logged(draft: Draft, request: Request, event: EventDraft): Request {
  return { ...request, events: [...request.events, draft.log(event)] };
}

type Dispatched = Exclude<Ending, { status: 'REJECTED' | 'EXPIRED' }>;

function outcomeStatus(call: Call, ending: Dispatched): Pick<Outcome, 'status' | 'reason_code' | 'delivery'> {
  if (ending.status === 'APPROVED_EXECUTED') return { status: 'EXECUTED', reason_code: ending.failure?.kind };
  const { cause } = ending;
  if (ending.status === 'APPROVAL_STALE' || cause === 'log_failed')
    return { status: 'NOT_RUN', reason_code: cause === 'unavailable' ? 'site_unavailable' : cause };
  if (cause === 'result_too_large' && call.kind === 'allowed')
    return { status: 'EXECUTED', reason_code: cause, delivery: 'withheld' };
  return { status: ending.status, reason_code: cause };
}

/** An approval has logged them already. */
const unloggedFacts = (call: Call) =>
  call.kind === 'request' && call.state.phase === 'pending' ? call.keptFacts : undefined;

function endingEvent(call: Call, ending: Ending, details: OutcomeDetails): EventDraft {
  const fields = call.kind === 'request' ? eventFields(call) : { ...callFields(call), approval_id: undefined };
  const asked = { ...fields, approval_id: fields.approval_id ?? '', shown: unloggedFacts(call) };
  if (ending.status === 'REJECTED') {
    const { choice, note, corrected, cancelled } = ending;
    return { ...asked, kind: 'rejection', choice, note: note && redactText(note), corrected, cancelled };
  }
  if (ending.status === 'EXPIRED') return { ...asked, kind: 'expiry' };
  if (ending.status === 'APPROVAL_STALE' && call.kind === 'request')
    return { ...asked, kind: 'staleness', reason_code: ending.cause };
  const late = details.late || call.state.phase === 'ended' || undefined;
  return { ...fields, ...details, ...outcomeStatus(call, ending), kind: 'outcome', submitted: call.submitted, late };
}

/** What a later card for the same call says of this one. */
function cameOf(ending: Ending): Card['earlier'] {
  if (ending.status === 'REJECTED') return ending.corrected ? undefined : 'rejected';
  if (ending.status === 'OUTCOME_UNKNOWN') return 'unknown';
  if (ending.status === 'APPROVED_EXECUTED') return ending.failure ? 'failed' : 'ran';
  if (ending.status !== 'FAILED' || ending.cause === 'log_failed') return undefined;
  return ending.cause === 'tool_threw' ? 'failed' : 'ran';
}

function endAllowed(draft: Draft, call: AllowedCall, ending: Ending, seq: number): void {
  if (ending.status === 'APPROVAL_STALE') countUse(draft, call, -1);
  else if (cameOf(ending) === 'failed') countRefusal(draft, call);
  const isKnown = ending.status !== 'OUTCOME_UNKNOWN';
  draft.put({ ...call, events: [...call.events, seq], state: { phase: 'ended', at: draft.now, isKnown } });
}

/** An agent can bring these about, so they must be no way round a card. */
const CUT_OFFS: StaleCause[] = ['document_gone', 'url_changed', 'other_call_ran', 'tool_gone', 'definition_changed'];

function noOf({ state }: Request, ending: Ending): NoCause | undefined {
  if (ending.status === 'REJECTED') return ending.corrected ? undefined : 'rejected';
  if (ending.status !== 'APPROVAL_STALE') return undefined;
  if (ending.cause === 'policy_denies') return 'denied';
  return state.phase === 'pending' && CUT_OFFS.includes(ending.cause) ? 'cut_off' : undefined;
}

type Extras = Pick<Ended, 'undo' | 'awaitsLanding'>;

function endRequest(draft: Draft, request: Request, ending: Ending, seq: number, extras: Extras): void {
  const { state, page, ticket } = request;
  const by = 'by' in state ? state.by : undefined;
  const unshown = state.phase === 'checking' || undefined;
  const ended = { phase: 'ended', at: draft.now, ending, by, unshown, ...extras } as const;
  const no = noOf(request, ending);
  if (no) holdPage(draft, request, { cause: no, seq: request.seq });
  if (ending.status === 'APPROVED_EXECUTED')
    awaitConfirmation(draft, request, ending.failure?.kind === 'site_wants_approval');
  // What the card showed of the page goes with it.
  const { stakes: _stakes, drift: _drift, keptFacts: _facts, ...rest } = request;
  draft.put({ ...rest, events: [...request.events, seq], state: ended });
  draft.set('pictures', request.seq);
  noteEarlier(draft, request, cameOf(ending));
  if (isUnderWay(request) && ending.status !== 'APPROVAL_STALE') {
    for (const other of draft.requests())
      if (other.page.tabId === page.tabId && isWaiting(other)) draft.put(withRanMeanwhile(other, request.tool));
  }
  // The gate lets go of an input as it runs it.
  if (isWaiting(request)) draft.effects.push({ do: 'release', page, ticket });
  if (!draft.state.documents.has(page.documentId) && page.frameId !== NO_FRAME)
    draft.effects.push({ do: 'offer', page });
}

/** The first ending stands, except that a result completes an unknown outcome. */
export function end(draft: Draft, call: Call, ending: Ending, details: OutcomeDetails = {}, extras: Extras = {}): void {
  if (call.state.phase === 'ended' && (!awaitsResult(call) || ending.status === 'OUTCOME_UNKNOWN')) return;
  const seq = draft.log(endingEvent(call, ending, details));
  if (call.kind === 'allowed') endAllowed(draft, call, ending, seq);
  else endRequest(draft, call, ending, seq, extras);
  const isLike = ({ kind, page, state }: Call) =>
    kind === call.kind && page.site === call.page.site && state.phase === 'ended';
  const endedAt = ({ events }: Call) => events.at(-1) ?? 0;
  const ended = [...draft.calls()].filter(isLike).sort((a, b) => endedAt(a) - endedAt(b));
  for (const old of ended.slice(0, -ENDED_PER_SITE)) forget(draft, old);
}

export function stale(draft: Draft, isAffected: (request: Request) => boolean, cause: StaleCause): void {
  for (const request of draft.requests())
    if (isWaiting(request) && isAffected(request)) end(draft, request, { status: 'APPROVAL_STALE', cause });
}

export function forget(draft: Draft, call: Call): void {
  const { seq, page, ticket } = call;
  draft.set('calls', seq);
  draft.set('given', seq);
  if (canUndo(call)) draft.effects.push({ do: 'release', page, ticket });
}
