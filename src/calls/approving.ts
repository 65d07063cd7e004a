// The person's answers to a card.
import { canUndo, endingOf, hasSucceeded, isUnderWay, type Request } from './call';
import type { Draft } from './draft';
import { end, eventFields, logged } from './ending';
import type { Claim, EventOf, Reply } from './events';
import { endNoesTo } from './holds';
import { pageMayChange } from './running';
import { requestsIn, type State } from './state';

type Refused = Extract<Reply, { is: 'refused' }>;

export const refused = (code: string, message: string): Refused => ({ is: 'refused', code, message });
export const NOT_PENDING = refused('not_pending', 'This request is no longer waiting.');

/** The requests that an approval names, if it may have them all. */
export function claimed(state: State, claims: Claim[]): Request[] | Refused {
  const requests: Request[] = [];
  const isAhead = (step: Request) =>
    requests.includes(step) || step.state.phase === 'approved' || isUnderWay(step) || hasSucceeded(step);
  const all = requestsIn(state);
  for (const { id, digest } of claims) {
    const request = all.find((other) => other.id === id);
    if (request?.state.phase !== 'pending') return NOT_PENDING;
    if (requests.includes(request)) return refused('not_pending', 'A request can be approved only once.');
    if (request.digest !== digest || request.preview.source === 'loading')
      return refused('changed', 'This request has changed. Read it again.');
    if (request.page.tabId !== (requests[0] ?? request).page.tabId)
      return refused('mixed_tabs', 'Only requests of one tab can be approved together.');
    if (!request.after.every((seq) => all.some((step) => step.seq === seq && isAhead(step))))
      return refused('out_of_order', 'Approve the earlier steps of this plan first.');
    requests.push(request);
  }
  return requests;
}

/** Requests that are approved together run in that order, and each only if those before it succeed. */
export function approve(
  draft: Draft,
  { claims, ruleset, assertion, promised }: EventOf<'approved'>,
): Reply | undefined {
  const requests = claimed(draft.state, claims);
  if (!Array.isArray(requests)) return requests;
  const by = assertion ? 'passkey' : 'person';
  for (const [index, request] of requests.entries()) {
    const approval = { kind: 'approval', ...eventFields(request), digest: request.digest, ruleset, assertion } as const;
    const turn = draft.log({ ...approval, shown: request.keptFacts }, true);
    const place = { id: requests[0]?.id ?? '', step: index + 1, steps: requests.length };
    endNoesTo(draft, request);
    const after = [...new Set([...request.after, ...requests.slice(0, index).map(({ seq }) => seq)])];
    draft.put({
      ...request,
      events: [...request.events, turn],
      after,
      joined: requests.length > 1 ? place : request.joined,
      state: { phase: 'approved', by, turn, promised },
    });
  }
  return undefined;
}

export function reject(draft: Draft, { ids, choice, note }: EventOf<'rejected'>): Reply | undefined {
  const named = requestsIn(draft.state).filter(({ id }) => ids.includes(id));
  const open = named.filter(({ state }) => state.phase === 'pending' || state.phase === 'approved');
  for (const request of open) {
    const cancelled = request.state.phase === 'approved' || undefined;
    end(draft, request, { status: 'REJECTED', choice, note, cancelled });
  }
  if (open.length) return undefined;
  return named.every(endingOf) ? NOT_PENDING : refused('not_pending', 'This call has already started.');
}

export function askToUndo(draft: Draft, { id, assertion }: EventOf<'undo_asked'>): Reply | undefined {
  const request = draft.requestWithId(id);
  if (request?.state.phase !== 'ended' || !canUndo(request)) return refused('no_undo', 'This can no longer be undone.');
  const started = logged(draft, request, { kind: 'undo', ...eventFields(request), status: 'STARTED', assertion });
  draft.put({ ...started, outdated: true, state: { ...request.state, undo: 'running' } });
  pageMayChange(draft, { ...request, tool: `${request.tool} (undo)` }, { unseen: true });
  return undefined;
}
