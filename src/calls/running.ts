// From the order to run until the result, and an undo after it.
import { canonical } from '../protocol/canonical';
import type { BasisRead } from '../protocol/stakes';
import { awaitsResult, type Call, isWaiting, NO_FRAME, type Request, withRanMeanwhile } from './call';
import type { Draft } from './draft';
import { end, eventFields, logged } from './ending';
import type { EventOf } from './events';
import { give } from './grants';
import { clearFlags, noteExposure, noteRead } from './memory';

/**
 * A call that is no read, or an undo, starts or ends. Outcomes so far can no longer stand in for a new call, in any tab
 * of the site, since they share a cart and an account. `unseen`: the person has not approved it along with the
 * requests that wait in its tab, so their cards may show what is no longer so.
 */
export function pageMayChange(draft: Draft, cause: Call, { unseen }: { unseen: boolean }): void {
  const plan = cause.kind === 'request' ? cause.plan?.id : undefined;
  for (const request of draft.requests()) {
    const { page, seq } = request;
    const isNear =
      page.tabId === cause.page.tabId || page.site === cause.page.site || page.place.origin === cause.page.place.origin;
    const isOwn = seq === cause.seq || (plan !== undefined && request.plan?.id === plan);
    if (isNear && !isOwn && !request.outdated && !isWaiting(request)) draft.put({ ...request, outdated: true });
  }
  for (const [key, read] of draft.state.reads)
    if (!read.isOutdated && (read.tabId === cause.page.tabId || read.origin === cause.page.place.origin))
      draft.set('reads', key, { ...read, isOutdated: true });
  for (const request of unseen ? draft.requests() : [])
    if (isWaiting(request) && request.page.tabId === cause.page.tabId)
      draft.put({ ...withRanMeanwhile(request, cause.tool), overtaken: (request.overtaken ?? 0) + 1 });
}

/**
 * The person has seen what made the call ask, and the call has really reached its tool. Only now is its grant given,
 * and does the same thing not ask again.
 */
export function begun(draft: Draft, { seq, fingerprints }: EventOf<'begun'>): void {
  const request = draft.request(seq);
  if (request?.state.phase !== 'running' || request.state.hasBegun) return;
  const { promised, ...state } = request.state;
  draft.put({ ...request, state: { ...state, hasBegun: true } });
  clearFlags(draft, request);
  noteExposure(draft, request, { fingerprints });
  if (promised) give(draft, promised);
}

function hasReadsToRepeat({ preview, stakes }: Request): boolean {
  return preview.source === 'none' && !!stakes?.reads.some(({ repeatable }) => repeatable);
}

export function finished(draft: Draft, event: EventOf<'finished'>): void {
  const { ending, details } = event;
  const call = draft.state.calls.get(event.seq);
  // A gate tells a result again until a worker has confirmed it.
  if (!call || !awaitsResult(call)) return;
  noteExposure(draft, call, event);
  if (event.read !== undefined && call.page.frameId !== NO_FRAME) noteRead(draft, call, event.read);
  if (!call.readKey && ending.status !== 'APPROVAL_STALE') pageMayChange(draft, call, { unseen: false });

  if (call.kind === 'allowed') {
    end(draft, call, ending, details);
    // Otherwise the gate may ask a later worker what the agent is to get.
    if (event.delivered || call.isRecheck) draft.set('calls', call.seq);
  } else if (call.state.phase === 'running' && ending.status === 'APPROVED_EXECUTED' && hasReadsToRepeat(call)) {
    draft.put({ ...call, state: { phase: 'observing', by: call.state.by, since: draft.now, ending, details } });
  } else end(draft, call, ending, details, { undo: event.undoable ? 'offered' : undefined });
}

/** What a step changed is no surprise to the steps that were approved with it. */
function rebaseLaterSteps(draft: Draft, seq: number, fresh: BasisRead[]): void {
  for (const request of draft.requests()) {
    if (request.state.phase !== 'approved' || !request.after.includes(seq) || !request.stakes) continue;
    const reads = request.stakes.reads.map((read) => {
      const same = fresh.find(({ tool, input }) => tool === read.tool && canonical(input) === canonical(read.input));
      return same ? { ...read, result: same.result, at: same.at } : read;
    });
    draft.put({ ...request, stakes: { ...request.stakes, reads } });
  }
}

export function observed(draft: Draft, event: Omit<EventOf<'observed'>, 'type'>): void {
  const { seq, reads, changed, changes } = event;
  const request = draft.request(seq);
  if (request?.state.phase !== 'observing') return;
  noteExposure(draft, request, event);
  if (reads) rebaseLaterSteps(draft, seq, reads);
  end(draft, request, { ...request.state.ending, changed }, { ...request.state.details, changes });
}

export function nothingLanded(draft: Draft, seq: number): void {
  const request = draft.request(seq);
  if (request?.state.phase === 'ended')
    draft.put({ ...request, state: { ...request.state, awaitsLanding: undefined } });
}

export function undone(draft: Draft, seq: number, undo: 'done' | 'failed' | 'unknown'): void {
  const request = draft.request(seq);
  if (request?.state.phase !== 'ended' || request.state.undo !== 'running') return;
  const status = undo === 'done' ? 'EXECUTED' : 'FAILED';
  const reason_code = undo === 'unknown' ? 'page_left' : undefined;
  const told = logged(draft, request, { kind: 'undo', ...eventFields(request), status, reason_code });
  draft.put({ ...told, state: { ...request.state, undo } });
}
