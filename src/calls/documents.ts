// What follows for calls when a worker wakes, a gate connects, or a document goes.
import { type Call, canUndo, isUncollected, isWaiting, NO_FRAME } from './call';
import type { Draft } from './draft';
import { end } from './ending';
import type { EventOf } from './events';
import { markGiven } from './queue';
import { observed, undone } from './running';

/** Whether the call still needs the document in which it was made. */
export function needsItsPage(call: Call): boolean {
  const { state } = call;
  return state.phase !== 'ended' || canUndo(call) || ('undo' in state && state.undo === 'running');
}

/** Nothing is taken up again before its gate has said how things stand. */
export function woke(draft: Draft): void {
  const reached = new Set<string>();
  for (const call of draft.calls()) {
    const { page } = call;
    // Its result went to the last worker, if anywhere.
    if (call.kind === 'allowed' && call.isRecheck) {
      end(draft, call, { status: 'OUTCOME_UNKNOWN', cause: 'no_answer' });
      draft.set('calls', call.seq);
    } else if (page.frameId === NO_FRAME) {
      // The last worker itself held the input.
      gone(draft, { type: 'gone', documentId: page.documentId, unsent: [] });
    } else if (needsItsPage(call)) {
      if (!reached.has(page.documentId)) draft.effects.push({ do: 'reach', page });
      reached.add(page.documentId);
    } else if (call.kind === 'request' && isUncollected(call)) draft.effects.push({ do: 'offer', page });
  }
}

function* callsOf(draft: Draft, documentId: string): Generator<Call> {
  for (const call of draft.calls()) if (call.page.documentId === documentId) yield call;
}

function loseUndo(draft: Draft, call: Call): void {
  if (call.kind !== 'request' || call.state.phase !== 'ended') return;
  const undo = call.state.undo === 'failed' ? 'failed_for_good' : undefined;
  if (canUndo(call)) draft.put({ ...call, state: { ...call.state, undo } });
  else undone(draft, call.seq, 'unknown');
}

/**
 * A gate holds a ticket until it has an order for it, and then counts it as running until a worker has confirmed the
 * result. So an order for a held ticket never arrived, and is given again; and a ticket that is neither never ran.
 */
export function greeted(draft: Draft, { page, connection, held, running }: EventOf<'greeted'>): void {
  draft.set('documents', page.documentId, { page, connection });
  for (const call of callsOf(draft, page.documentId)) {
    const { ticket, state } = call;
    // A copy that can be undone is held again from the moment that it has run.
    const hasRun = state.phase === 'running' && running.includes(ticket);
    if (held.includes(ticket) && !hasRun) {
      if (!needsItsPage(call)) draft.effects.push({ do: 'release', page, ticket });
    } else if (state.phase === 'observing' || (call.kind === 'allowed' && call.isRecheck)) continue;
    else if (running.includes(ticket)) {
      if (call.kind === 'request') markGiven(draft, call);
    } else if (state.phase === 'ended') loseUndo(draft, call);
    else
      end(draft, call, { status: 'APPROVAL_STALE', cause: call.kind === 'allowed' ? 'no_verdict' : 'document_gone' });
  }
}

export function gaveUp(draft: Draft, { documentId, tickets }: EventOf<'gave_up'>): void {
  for (const call of callsOf(draft, documentId))
    if (tickets.includes(call.ticket) && (call.kind === 'allowed' || isWaiting(call)))
      end(draft, call, { status: 'APPROVAL_STALE', cause: 'no_verdict' });
}

export function gone(draft: Draft, { documentId, connection, unsent }: EventOf<'gone'>): void {
  // Its gate has connected again since.
  if ((draft.state.documents.get(documentId)?.connection ?? connection) !== connection) return;
  draft.set('documents', documentId);
  for (const call of callsOf(draft, documentId)) {
    if (call.state.phase === 'ended') loseUndo(draft, call);
    else if (call.state.phase === 'observing') observed(draft, { seq: call.seq });
    else if (isWaiting(call) || unsent.includes(call.seq))
      end(draft, call, { status: 'APPROVAL_STALE', cause: 'document_gone' });
    else end(draft, call, { status: 'OUTCOME_UNKNOWN', cause: 'page_left' }, {}, { awaitsLanding: true });
  }
}
