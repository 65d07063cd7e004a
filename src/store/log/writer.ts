import type { AuditEvent, EventDraft } from '../../audit/event';
import { closingOf, type UnfinishedCall, unfinishedAfter } from '../../audit/unfinished';
import type { Database } from '../database';
import { committer, type Entry } from './commit';
import { LogError } from './log-error';
import { readLogState } from './log-state';

const SOON_MS = 25;

export type Log = {
  /**
   * Resolves with the event's seq once it is committed, in call order, or rejects with a `LogError`.
   * Any commit survives a killed browser; a `durable` one also survives a power cut.
   */
  append(draft: EventDraft, options?: Pick<Entry, 'durable' | 'alongside'>): Promise<number>;
  /** Like `append`, but waits a moment to share the next commit. */
  appendSoon(draft: EventDraft): Promise<number>;
  /** Gives a function that ends the subscription. */
  onCommit(listener: (events: AuditEvent[]) => void): () => void;
  unfinishedCalls(): Promise<UnfinishedCall[]>;
  /** Ends the calls that the last browser session left open. Await it before the session's first append. */
  closeUnfinished(): Promise<void>;
};

type Waiting = Entry & { resolve(seq: number): void; reject(error: LogError): void };

/** There must be one writer for a database. */
export function openLog(db: Database, now: () => number = Date.now): Log {
  const commit = committer(db);
  const listeners = new Set<(events: AuditEvent[]) => void>();
  let queue: Waiting[] = [];
  let isDue = false;
  let isCommitting = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function enqueue(entry: Entry): Promise<number> {
    return new Promise((resolve, reject) => queue.push({ ...entry, resolve, reject }));
  }

  function flush(): void {
    isDue = true;
    if (isCommitting) return;
    isCommitting = true;
    // Appends of the same turn share a commit.
    queueMicrotask(drain);
  }

  async function drain(): Promise<void> {
    while (isDue) {
      const group = queue;
      queue = [];
      isDue = false;
      clearTimeout(timer);
      timer = undefined;
      try {
        const events = await commit(group);
        for (const [index, event] of events.entries()) group[index]?.resolve(event.seq);
        for (const listener of listeners) queueMicrotask(() => listener(events));
      } catch (fault) {
        for (const waiting of group) waiting.reject(new LogError(fault));
      }
    }
    isCommitting = false;
  }

  const append: Log['append'] = (draft, options) => {
    flush();
    return enqueue({ draft, time: now(), ...options });
  };

  function unfinishedCalls(): Promise<UnfinishedCall[]> {
    return db.transaction('r', db.logState, db.events, async () => {
      const { summarized, unfinished } = await readLogState(db);
      return unfinishedAfter(unfinished, await db.events.where('seq').above(summarized).toArray());
    });
  }

  return {
    append,
    appendSoon(draft) {
      timer ??= setTimeout(flush, SOON_MS);
      return enqueue({ draft, time: now() });
    },
    onCommit(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    unfinishedCalls,
    async closeUnfinished() {
      await Promise.all((await unfinishedCalls()).map((call) => append(closingOf(call))));
    },
  };
}
