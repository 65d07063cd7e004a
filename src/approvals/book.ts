import type { EventDraft } from '../audit/event';
import type { Card, Ending } from '../protocol/card';
import { endingEvent, type OutcomeDetails } from './ending-event';
import { answersRepeats, endingOf, type Request } from './request';

export type BookPorts = {
  now(): number;
  append(draft: EventDraft, options?: { durable?: boolean }): Promise<number>;
  /** Stores a request so that it outlives the worker, or with no request, forgets it. */
  save(id: string, request?: Request): Promise<void>;
};

/** Ended requests are forgotten early beyond this, the oldest first, so that no site can hoard results in memory. */
const ENDED_PER_SITE = 100;

export type Book = ReturnType<typeof openBook>;

/** All requests of this browser session. Each change is made in memory at once, and then stored. */
export function openBook(ports: BookPorts, restored: Request[]) {
  const requests = new Map(restored.toSorted((a, b) => a.call - b.call).map((request) => [request.id, request]));
  const listeners = new Set<(request: Request, before?: Request) => void>();
  const all = () => [...requests.values()];

  function put(request: Request): Promise<void> {
    const before = requests.get(request.id);
    requests.set(request.id, request);
    const saved = ports.save(request.id, request);
    // Whoever must not go on without it awaits it.
    saved.catch(() => {});
    for (const listener of [...listeners]) listener(request, before);
    return saved;
  }

  function update(id: string, card: Partial<Card>, internals: Partial<Request['internals']> = {}): Promise<void> {
    const request = requests.get(id);
    return request
      ? put({ ...request, ...card, internals: { ...request.internals, ...internals } })
      : Promise.resolve();
  }

  /** Appends an event, and notes it on the request. */
  async function record(id: string, draft: EventDraft, durable = false): Promise<number> {
    const seq = await ports.append(draft, { durable });
    update(id, { events: [...(requests.get(id)?.events ?? []), seq] });
    return seq;
  }

  function forget(id: string): void {
    const request = requests.get(id);
    if (!request) return;
    requests.delete(id);
    ports.save(id).catch(() => {});
    for (const listener of [...listeners]) listener(request, request);
  }

  /** The endings that are not yet logged and saved. */
  const storing = new Map<string, Promise<unknown>>();

  /** The first ending stands, except that a result completes an unknown outcome. It holds even if the log fails. */
  async function end(id: string, ending: Ending, details: OutcomeDetails = {}): Promise<void> {
    const request = requests.get(id);
    if (!request) return;
    const earlier = endingOf(request);
    if (earlier && (earlier.status !== 'OUTCOME_UNKNOWN' || ending.status === 'OUTCOME_UNKNOWN')) return;
    const by = 'by' in request.state ? request.state.by : undefined;
    const logged = record(id, endingEvent(request, ending, { ...details, late: earlier && true }));
    const saved = update(id, { state: { phase: 'ended', at: ports.now(), ending, by } }, { collectedAt: undefined });
    const stored = Promise.allSettled([logged, saved]);
    storing.set(id, stored);
    await stored;
    if (storing.get(id) === stored) storing.delete(id);
    const ended = all().filter((other) => other.internals.site === request.internals.site && endingOf(other));
    for (const old of ended.slice(0, -ENDED_PER_SITE)) forget(old.id);
  }

  return {
    all,
    get: (id: string) => requests.get(id),
    isEmpty: () => requests.size === 0,
    add: put,
    update,
    record,
    end,
    forget,
    /** Resolves once the request's ending will outlive the worker, and its `events` include that of the ending. */
    stored: (id: string) => storing.get(id),
    repeated: (key: string) =>
      all().findLast((request) => request.internals.key === key && answersRepeats(request, ports.now())),
    /** An agent has been given the outcome. */
    collect({ id }: Request): void {
      const request = requests.get(id);
      if (request && endingOf(request) && request.internals.collectedAt === undefined)
        update(id, {}, { collectedAt: ports.now() });
    },
    onChange(listener: (request: Request, before?: Request) => void): () => void {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
