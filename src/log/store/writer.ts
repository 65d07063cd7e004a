import type { Database } from '../../store/database';
import type { AuditEvent, EventDraft } from '../format/event';
import { closingOf, type UnfinishedCall, unfinishedAfter } from '../format/unfinished';
import { committer, type Entry, type Write } from './commit';
import { LogError } from './log-error';
import { readLogState } from './log-state';

export type Log = {
  /**
   * Resolves with the event's seq once it is committed, in call order, or rejects with a `LogError`.
   * Any commit survives a killed browser; a `durable` one also survives a power cut.
   */
  append(draft: EventDraft, options?: Omit<Write, 'drafts'>): Promise<number>;
  /** Like `append`, for any number of events. `prepare` runs at their turn, and is told the seq that the first will get. */
  write(prepare: Entry['prepare']): Promise<void>;
  /** The seq of the last event, or 0. */
  head(): Promise<number>;
  /** Called with the cause when a commit fails, and with nothing when one succeeds after that. */
  onFault(listener: (cause?: LogError['cause']) => void): void;
  /** Gives a function that ends the subscription. */
  onCommit(listener: (events: AuditEvent[]) => void): () => void;
  unfinishedCalls(): Promise<UnfinishedCall[]>;
  /** Ends the calls that the last browser session left open. Await it before the session's first append. */
  closeUnfinished(): Promise<void>;
};

type Waiting = Entry & { resolve(): void; reject(error: LogError): void };

/** There must be one writer for a database. */
export function openLog(db: Database, now: () => number = Date.now): Log {
  const { commit, head } = committer(db);
  const listeners = new Set<(events: AuditEvent[]) => void>();
  const faultListeners = new Set<Parameters<Log['onFault']>[0]>();
  let fault: LogError['cause'] | undefined;
  let queue: Waiting[] = [];
  let isCommitting = false;

  function setFault(next: typeof fault): void {
    if (fault === next) return;
    fault = next;
    for (const listener of faultListeners) listener(fault);
  }

  async function drain(): Promise<void> {
    while (queue.length) {
      const group = queue;
      queue = [];
      try {
        const events = await commit(group);
        for (const waiting of group) waiting.resolve();
        if (!events.length) continue;
        setFault(undefined);
        for (const listener of listeners) queueMicrotask(() => listener(events));
      } catch (cause) {
        const error = new LogError(cause);
        for (const waiting of group) waiting.reject(error);
        setFault(error.cause);
      }
    }
    isCommitting = false;
  }

  const write: Log['write'] = (prepare) => {
    // Writes of the same turn share a commit.
    if (!isCommitting) queueMicrotask(drain);
    isCommitting = true;
    return new Promise((resolve, reject) => queue.push({ prepare, time: now(), resolve, reject }));
  };

  const append: Log['append'] = async (draft, options) => {
    let seq = 0;
    await write((next) => {
      seq = next;
      return { drafts: [draft], ...options };
    });
    return seq;
  };

  function unfinishedCalls(): Promise<UnfinishedCall[]> {
    return db.transaction('r', db.logState, db.events, async () => {
      const { summarized, unfinished } = await readLogState(db);
      return unfinishedAfter(unfinished, await db.events.where('seq').above(summarized).toArray());
    });
  }

  return {
    append,
    write,
    head,
    onFault: (listener) => void faultListeners.add(listener),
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
