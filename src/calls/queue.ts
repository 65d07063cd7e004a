// What follows from a state, whichever event led to it: requests go stale, take their turn, or need something of the page.
import type { StaleCause } from '../protocol/card';
import { type Call, endingOf, hasSucceeded, isUnderWay, isWaiting, type Request, showing } from './call';
import type { Draft } from './draft';
import { end, eventFields, logged } from './ending';
import type { Drifted, EventOf, Task } from './events';
import { successorOf } from './repeats';
import { pageMayChange } from './running';
import type { Connected, State } from './state';

/** Whether what a card shows can be compared with the page at approval. Until its preview has come, that is open. */
function canBeChecked({ preview, stakes }: Request): boolean {
  return preview.source !== 'none' || !!stakes?.reads.some(({ repeatable }) => repeatable);
}

/** Filling a form may change its definition and the address. From then on the gate compares the form itself. */
function mayBeFilled({ preview, state, drift }: Request): boolean {
  return preview.source === 'form' && (state.phase === 'approved' || !!drift?.isAfterFilling);
}

function staleCause({ calls, documents }: State, request: Request): StaleCause | undefined {
  if (request.overtaken && !canBeChecked(request)) return 'other_call_ran';
  const { page, tools } = (!mayBeFilled(request) && documents.get(request.page.documentId)) || {};
  if (page && page.visit > request.page.visit) return 'url_changed';
  const digest = tools?.get(request.tool)?.digest;
  if (tools && digest !== request.definitionDigest) return digest ? 'definition_changed' : 'tool_gone';
  const hasStopped = (seq: number) => {
    const step = calls.get(seq);
    return step?.kind !== 'request' || (endingOf(step) && !hasSucceeded(step));
  };
  return request.after.some(hasStopped) ? 'earlier_step_stopped' : undefined;
}

const turnOf = ({ state }: Request) => (state.phase === 'approved' ? state.turn : Infinity);

/** The approved requests of a tab run one after another, and after any write that has overtaken them. */
function isNext(state: State, request: Request): boolean {
  const isAhead = (other: Call) =>
    other.kind === 'request'
      ? isUnderWay(other) ||
        turnOf(other) < turnOf(request) ||
        ('undo' in other.state && other.state.undo === 'running')
      : isUnderWay(other) && !other.readKey && other.seq > request.seq;
  return ![...state.calls.values()].some((other) => other.page.tabId === request.page.tabId && isAhead(other));
}

function dueTask(state: State, request: Request): Task | undefined {
  switch (request.state.phase) {
    case 'checking':
      return request.after.length ? undefined : 'check';
    case 'pending':
      return request.preview.source === 'loading' ? 'preview' : undefined;
    case 'approved':
      return isNext(state, request) ? 'recheck' : undefined;
    case 'running':
      return 'execute';
    case 'observing':
      return 'observe';
    case 'ended':
      if (request.state.undo === 'running') return 'undo';
      return request.state.awaitsLanding && 'land';
  }
}

/** Notes that a gate has a request's present task. Gives the task unless it had it already. */
export function markGiven(draft: Draft, request: Request): { task: Task; connection: string } | undefined {
  const task = dueTask(draft.state, request);
  const gate: Connected | undefined =
    task === 'land' ? successorOf(draft.state, request) : draft.state.documents.get(request.page.documentId);
  if (!task || !gate) return undefined;
  const mark = `${gate.connection} ${task} ${request.events.at(-1)} ${task === 'recheck' && request.overtaken}`;
  if (draft.state.given.get(request.seq) === mark) return undefined;
  draft.set('given', request.seq, mark);
  return { task, connection: gate.connection };
}

export function advance(draft: Draft): void {
  // A request can wait for one that was made after it, so one pass may not be enough.
  for (let before = -1; before !== draft.effects.length; ) {
    before = draft.effects.length;
    for (const request of draft.requests()) {
      const cause = isWaiting(request) && staleCause(draft.state, request);
      if (cause) end(draft, request, { status: 'APPROVAL_STALE', cause });
    }
  }
  for (const request of draft.requests()) {
    const due = markGiven(draft, request);
    if (due) draft.effects.push({ do: 'task', ...due, request });
  }
}

export function checked(draft: Draft, { seq, objection }: EventOf<'checked'>): void {
  const first = draft.request(seq);
  if (first?.state.phase !== 'checking') return;
  if (objection !== undefined) {
    end(draft, first, { status: 'APPROVAL_STALE', cause: 'unavailable', objection });
    return;
  }
  for (const request of draft.requests())
    if (request.state.phase === 'checking' && (request.seq === seq || request.after.includes(seq)))
      draft.put({ ...request, state: { phase: 'pending' } });
}

export function previewed(draft: Draft, { seq, shown, picture }: EventOf<'previewed'>): void {
  const request = draft.request(seq);
  if (request?.preview.source !== 'loading' || !isWaiting(request)) return;
  draft.put(showing(request, shown));
  draft.set('pictures', seq, picture);
}

/** Gives a request back to the person, and with it those that were approved to run after it. */
function askAgain(draft: Draft, request: Request, drifted: Drifted[]): void {
  const { shown = {}, keptChanges, picture } = drifted.find(({ seq }) => seq === request.seq) ?? {};
  const told = logged(draft, request, { kind: 'asked_again', ...eventFields(request), changes: keptChanges });
  draft.put({ ...showing(told, shown), state: { phase: 'pending' } });
  if (keptChanges) draft.set('pictures', request.seq, picture);
  for (const later of draft.requests())
    if (later.state.phase === 'approved' && later.after.includes(request.seq)) askAgain(draft, later, drifted);
}

export function rechecked(draft: Draft, { seq, turn, overtaken, recheck }: EventOf<'rechecked'>): void {
  const request = draft.request(seq);
  if (request?.state.phase !== 'approved' || request.state.turn !== turn) return;
  // The look is from before another write, and is taken again.
  if (request.overtaken !== overtaken) return;
  const { by, promised } = request.state;
  if (recheck.found === 'drift') askAgain(draft, request, recheck.drifted);
  else if (recheck.found === 'stale')
    end(draft, request, { status: 'APPROVAL_STALE', cause: recheck.cause, changes: recheck.changes });
  else if (recheck.found === 'log_failed') end(draft, request, { status: 'FAILED', cause: 'log_failed' });
  else {
    const started = logged(draft, request, { kind: 'start', ...eventFields(request) });
    draft.put({ ...started, state: { phase: 'running', by, since: draft.now, promised } });
    if (!request.readKey) pageMayChange(draft, request, { unseen: false });
  }
}
