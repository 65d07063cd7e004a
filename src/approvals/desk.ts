import type { Assertion } from '../protocol/assertion';
import type { StaleCause } from '../protocol/card';
import type { GrantTerms } from '../protocol/grant';
import type { RejectionChoice } from '../protocol/statuses';
import type { Book } from './book';
import { type Claim, claimable, pendingRequest } from './claim';
import { openQueue, type QueuePorts } from './queue';
import { dueAt, endingOf, eventFields, hasSucceeded, isWaiting, type Request } from './request';

export type Desk = ReturnType<typeof openDesk>;

/**
 * The approval state machine.
 *
 *   pending ──approve──▶ approved ──its turn, re-checked──▶ running ──▶ executed, failed or unknown
 *      │  ◀──the page's state drifted──┘ │                     └──the gate's last check──▶ stale
 *      └──▶ rejected, expired or stale   └──▶ expired or stale
 */
export function openDesk(book: Book, ports: QueuePorts) {
  const queue = openQueue(book, ports);

  function stale(isAffected: (request: Request) => boolean, cause: StaleCause): void {
    for (const request of book.all()) {
      if (isWaiting(request) && isAffected(request)) book.end(request.id, { status: 'APPROVAL_STALE', cause });
    }
  }

  function afterEnding(request: Request, hadStarted: boolean): void {
    if (!hasSucceeded(request)) stale(({ internals }) => internals.after.includes(request.id), 'earlier_step_stopped');
    if (hadStarted && endingOf(request)?.status !== 'APPROVAL_STALE') {
      for (const other of book.all().filter((other) => other.tabId === request.tabId && isWaiting(other))) {
        book.update(other.id, { ranMeanwhile: [...other.ranMeanwhile, request.definition.name] });
      }
    }
    queue.advance(request.tabId);
  }

  book.onChange((request, before) => {
    if (endingOf(request) && before && !endingOf(before)) afterEnding(request, before.state.phase === 'running');
  });

  return {
    stale,

    /** Claims the requests before its first `await`, so that a second answer finds them taken. */
    async approve(claims: Claim[], ruleset: string, assertion?: Assertion, terms?: GrantTerms): Promise<void> {
      const requests = claimable(book, claims, ports.now());
      const state = { phase: 'approved', by: assertion ? 'passkey' : 'person' } as const;
      for (const { id } of requests) book.update(id, { state }, { grant: terms && { terms, assertion } });
      const logged = requests.map((request) =>
        book.record(
          request.id,
          { kind: 'approval', ...eventFields(request), digest: request.digest, ruleset, assertion },
          true,
        ),
      );
      const turns = await Promise.all(logged).catch((error) => {
        for (const { id } of requests)
          if (book.get(id)?.state === state) book.update(id, { state: { phase: 'pending' } });
        throw error;
      });
      for (const [index, { id, internals }] of requests.entries()) {
        const after = [...internals.after, ...requests.slice(0, index).map((earlier) => earlier.id)];
        book.update(id, {}, { turn: turns[index], after });
      }
      for (const { tabId } of requests) queue.advance(tabId);
    },

    /** Later steps first, so that a plan that is rejected whole does not end as stale. */
    async reject(ids: string[], choice?: RejectionChoice): Promise<void> {
      const pending = book.all().filter(({ id, state }) => ids.includes(id) && state.phase === 'pending');
      if (!pending.length) pendingRequest(book, ids[0] ?? '', ports.now());
      await Promise.all(pending.reverse().map(({ id }) => book.end(id, { status: 'REJECTED', choice })));
    },

    /** Does what is due, and gives the time at which to call it again. */
    sweep(): number | undefined {
      for (const { id } of book.all()) {
        const request = book.get(id);
        if (!request || dueAt(request) > ports.now()) continue;
        if (endingOf(request)) book.forget(id);
        else
          book.end(id, isWaiting(request) ? { status: 'EXPIRED' } : { status: 'OUTCOME_UNKNOWN', cause: 'no_answer' });
      }
      return book.isEmpty() ? undefined : Math.min(...book.all().map(dueAt));
    },

    /** For a new worker. A claim whose approval may not have been logged goes back to the person. */
    resume(): void {
      for (const { id, state, internals, tabId } of book.all()) {
        if (state.phase === 'approved' && internals.turn === undefined)
          book.update(id, { state: { phase: 'pending' } });
        queue.advance(tabId);
      }
    },

    /** A gate has connected, and says which inputs it still holds and which it has started. */
    reconcile(documentId: string, held: string[], running: string[]): void {
      const isHere = (request: Request) => request.internals.documentId === documentId;
      stale((request) => isHere(request) && !held.includes(request.internals.ticket), 'document_gone');
      for (const request of book.all().filter(isHere)) {
        const { id, state, tabId, internals } = request;
        if (state.phase !== 'running' || queue.isBusy(tabId) || running.includes(internals.ticket)) continue;
        if (held.includes(internals.ticket)) ports.execute(request);
        else book.end(id, { status: 'OUTCOME_UNKNOWN', cause: 'page_left' });
      }
    },
  };
}
