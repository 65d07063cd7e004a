import type { StaleCause } from '../protocol/card';
import type { Preview } from '../protocol/preview';
import type { Book } from './book';
import { endingOf, eventFields, hasSucceeded, type Request, requestDigest } from './request';

export type Recheck = { found: 'same' } | { found: 'stale'; cause: StaleCause } | { found: 'drift'; preview: Preview };

export type QueuePorts = {
  now(): number;
  /** The last look at policy and page before an approved call starts. */
  recheck(request: Request): Promise<Recheck>;
  /** Tells the gate to run the input that it holds. The gate runs it once, however often it is told. */
  execute(request: Request): Promise<void>;
};

/** Runs the approved requests of each tab, one after another. */
export function openQueue(book: Book, ports: QueuePorts) {
  const busy = new Set<number>();

  function askAgain(request: Request, preview: Preview): void {
    const card = { state: { phase: 'pending' }, preview, digest: requestDigest(request, preview) } as const;
    book.update(request.id, card, { turn: undefined });
  }

  async function start(id: string): Promise<void> {
    const request = book.get(id);
    if (request?.state.phase !== 'approved') return;
    try {
      await Promise.all([
        book.update(id, { state: { phase: 'running', by: request.state.by } }, { startedAt: ports.now() }),
        book.record(id, { kind: 'start', ...eventFields(request) }),
      ]);
    } catch {
      return book.end(id, { status: 'FAILED', cause: 'log_failed' });
    }
    if (book.get(id)?.state.phase === 'running') await ports.execute(request);
  }

  async function take(request: Request): Promise<void> {
    const earlier = request.internals.after.map((id) => book.get(id));
    if (earlier.some((step) => step && !endingOf(step))) return askAgain(request, request.preview);
    if (!earlier.every((step) => step && hasSucceeded(step))) {
      return book.end(request.id, { status: 'APPROVAL_STALE', cause: 'earlier_step_stopped' });
    }
    const recheck = await ports.recheck(request).catch((): Recheck => ({ found: 'stale', cause: 'recheck_failed' }));
    if (book.get(request.id)?.state.phase !== 'approved') return;
    if (recheck.found === 'same') return start(request.id);
    if (recheck.found === 'drift') return askAgain(request, recheck.preview);
    return book.end(request.id, { status: 'APPROVAL_STALE', cause: recheck.cause });
  }

  function nextIn(tabId: number): Request | undefined {
    const requests = book.all().filter((request) => request.tabId === tabId);
    if (requests.some(({ state }) => state.phase === 'running')) return undefined;
    return requests
      .filter(({ state, internals }) => state.phase === 'approved' && internals.turn !== undefined)
      .sort((a, b) => (a.internals.turn ?? 0) - (b.internals.turn ?? 0))[0];
  }

  return {
    async advance(tabId: number): Promise<void> {
      if (busy.has(tabId)) return;
      busy.add(tabId);
      try {
        for (let next = nextIn(tabId); next; next = nextIn(tabId)) await take(next);
      } finally {
        busy.delete(tabId);
      }
    },
    /** While it is, a request may be `running` without having been dispatched. */
    isBusy: (tabId: number) => busy.has(tabId),
  };
}
