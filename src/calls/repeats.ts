// How an agent gets an outcome: from the status tool, or by making the same call again.
import { TIMES } from '../protocol/limits';
import { answerFor, withPageNamed } from './answers';
import { type Ended, endingOf, isVisibleTo, isWaiting, type Page, type Request } from './call';
import type { Draft } from './draft';
import type { EventOf, Reply } from './events';
import { endCutOffs } from './holds';
import { requestsIn, requestsOf, type State } from './state';

/** A call, as against the status tool. `ticket` is the first of those that it came with. */
type Caller = { page: Page; ticket?: string; isRepeat: boolean };

function isOutdated(steps: Request[], now: Page): boolean {
  const isSame = ({ documentId, visit, touches = 0 }: Page) =>
    documentId === now.documentId && visit === now.visit && touches >= (now.touches ?? 0);
  return steps.some(({ outdated, page }) => outdated || !isSame(page));
}

/** After these, an agent that knows the outcome and calls again means a new attempt. */
function invitesAnother({ ending }: Ended): boolean {
  if (ending.status === 'REJECTED') return ending.choice === 'check_first' || ending.choice === 'show_evidence';
  if (ending.status === 'FAILED') return ending.cause !== 'result_too_large';
  return ending.status === 'APPROVED_EXECUTED' ? !!ending.failure : ending.status !== 'OUTCOME_UNKNOWN';
}

/**
 * The id of the request or plan whose answer a call gets, in place of a verdict of its own.
 *
 *   The same call, earlier            This one
 *   still open                        joins it
 *   expired or stale, nothing ran     is new
 *   ended, outcome never collected    gets the outcome, once
 *   ended, collected                  gets it for a minute more, unless the page may have changed or it invites another
 */
export function repeatedBy(draft: Draft, { repeatKey, page, tickets }: EventOf<'called'>): string | undefined {
  const last = requestsIn(draft.state).findLast((request) => request.repeatKey === repeatKey);
  if (!last) return undefined;
  const id = last.plan?.id ?? last.id;
  const steps = requestsOf(draft.state, id);
  const states = steps.flatMap(({ state }) => (state.phase === 'ended' ? [state] : []));
  if (states.length < steps.length) return id;
  if (states.every(({ ending: { status } }) => status === 'EXPIRED' || status === 'APPROVAL_STALE')) return undefined;
  const collected = states[0]?.collected;
  // With the same ticket, the worker stopped before this very repeat had its reply.
  if (!collected || collected.ticket === tickets[0]) return id;
  const isFresh = draft.now < collected.at + TIMES.repeatAfterCollection;
  const telling = states.find(({ ending }) => ending.status !== 'APPROVED_EXECUTED' || ending.failure);
  return isFresh && !isOutdated(steps, page) && !(telling && invitesAnother(telling)) ? id : undefined;
}

/** The next document of a frame, which can tell what became of a call that its predecessor left. */
export function successorOf({ documents }: State, { page }: Request) {
  return [...documents.values()].find(
    (next) =>
      next.page.tabId === page.tabId && next.page.frameId === page.frameId && next.page.documentId !== page.documentId,
  );
}

/** Whether a page is about to say something that changes the answer. */
export function isUnsettled(state: State, id: string): boolean {
  return requestsOf(state, id).some(
    (request) =>
      request.state.phase === 'checking' ||
      (request.overtaken && isWaiting(request) && request.preview.source === 'loading') ||
      (request.state.phase === 'ended' && request.state.awaitsLanding && successorOf(state, request)),
  );
}

function markCollected(draft: Draft, request: Request, collected: Ended['collected']): void {
  const { state } = request;
  if (state.phase === 'ended' && !state.collected !== !collected)
    draft.put({ ...request, state: { ...state, collected } });
}

/** The answer for a request or a plan. Giving it counts as collecting the outcome. */
export function collect(draft: Draft, id: string, caller?: Caller): Reply {
  if (isUnsettled(draft.state, id)) return { is: 'unsettled', id };
  const steps = requestsOf(draft.state, id);
  const reply = answerFor(id, steps, !!caller);
  const hasEnded = steps.every(endingOf);
  if (hasEnded) for (const step of steps) markCollected(draft, step, { at: draft.now, ticket: caller?.ticket });
  if (!caller?.isRepeat) return { ...reply, hold: !!caller && !hasEnded };
  const [first] = steps;
  const answer =
    first && hasEnded && isOutdated(steps, caller.page) ? withPageNamed(reply.answer, first.page.url) : reply.answer;
  return { ...reply, answer: { ...answer, repeat: true } };
}

/** An outcome that no agent has heard must still be offered to the next page. */
export function uncollect(draft: Draft, { id, page }: EventOf<'unheard'>): void {
  for (const request of requestsOf(draft.state, id))
    if (isVisibleTo(page, request)) markCollected(draft, request, undefined);
}

/** No agent can collect these any more. */
export function closeTab(draft: Draft, tabId: number): void {
  endCutOffs(draft, tabId);
  for (const request of draft.requests())
    if (request.page.tabId === tabId) markCollected(draft, request, { at: draft.now });
}
