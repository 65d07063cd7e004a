// Holds the state of calls, and is the only code that changes it: an event goes through the transition, what it
// logs and changes is committed in one transaction, and only then does the state count and is anything sent.
import { hasTimeLimits } from '../../calls/clock';
import type { CallEvent, Effect, Reply } from '../../calls/events';
import type { State } from '../../calls/state';
import { transition } from '../../calls/transition';
import type { Write } from '../../log/store/commit';
import { LogError } from '../../log/store/log-error';
import type { Log } from '../../log/store/writer';
import { changedRows, type StoredSnapshot } from '../../store/snapshot';

/** An event, or a function that makes one from the state as it is at its turn. */
type Source = CallEvent | ((state: State, now: number) => CallEvent | undefined);

type Queued = { source: Source; isFact: boolean; resolve(reply?: Reply): void; reject(error: unknown): void };

export type Deed = Exclude<Effect, { do: 'log' }>;

type Parts = {
  log: Log;
  perform(effect: Deed): void;
  /** Whether something outside the state has a time limit, so that the clock must be watched for its sake. */
  isTimed(): boolean;
};

const SOON_MS = 25;
const RETRY_MS = 1000;
const FOLD_MS = 1000;

export type CallStore = ReturnType<typeof openCallStore>;

export function openCallStore(snapshot: StoredSnapshot, { log, perform, isTimed }: Parts) {
  let state: State = { ...snapshot.restored, documents: new Map(), given: new Map() };
  const listeners = new Set<(before: State) => void>();
  let queue: Queued[] = [];
  let isWriting = false;
  let isDue = false;
  /** Of the snapshot's journal. */
  let folding: 'planned' | 'due' | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  /** Takes the queued events in order. Nothing comes of it until `done` is called. */
  function prepare(batch: Queued[], nextSeq: number) {
    const now = Date.now();
    const write: Write = { drafts: [] };
    const deeds: Deed[] = [];
    let next = state;

    function take(event: CallEvent | undefined): Reply | undefined {
      if (!event) return undefined;
      const result = transition(next, event, now, nextSeq + write.drafts.length);
      next = result.state;
      for (const effect of result.effects) {
        if (effect.do !== 'log') deeds.push(effect);
        else write.drafts.push(effect.draft);
        write.durable ||= effect.do === 'log' && effect.durable;
      }
      return result.reply;
    }

    take({ type: 'tick' });
    const settlements = batch.map(({ source, resolve, reject }) => {
      try {
        const reply = take(typeof source === 'function' ? source(next, now) : source);
        return () => resolve(reply);
      } catch (error) {
        return () => reject(error);
      }
    });
    const fold = folding === 'due';
    const { alongside, stored } = snapshot.write(state, next, { isTimed: hasTimeLimits(next) || isTimed(), fold });

    function done(): void {
      const before = state;
      state = next;
      stored();
      if (fold) folding = undefined;
      planFolding();
      for (const deed of deeds) perform(deed);
      for (const settle of settlements) settle();
      for (const listener of [...listeners]) listener(before);
    }
    return { write: { ...write, alongside }, done };
  }

  function planFolding(): void {
    if (folding || !snapshot.hasJournal()) return;
    folding = 'planned';
    setTimeout(() => {
      folding = 'due';
      flush();
    }, FOLD_MS);
  }

  function takeQueue(): Queued[] {
    clearTimeout(timer);
    [timer, isDue] = [undefined, false];
    return queue.splice(0);
  }

  async function writeQueued(): Promise<void> {
    let batch: Queued[] | undefined;
    let done = () => {};
    try {
      await log.write((nextSeq) => {
        batch = takeQueue();
        const prepared = prepare(batch, nextSeq);
        done = prepared.done;
        return prepared.write;
      });
    } catch (error) {
      batch ??= takeQueue();
      for (const { reject } of batch) reject(error);
      queue = [...batch.filter(({ isFact }) => isFact), ...queue];
      if (queue.length) timer ??= setTimeout(flush, RETRY_MS);
      return;
    }
    done();
  }

  async function flush(): Promise<void> {
    isDue = true;
    if (isWriting) return;
    isWriting = true;
    while (isDue) await writeQueued().catch(console.error);
    isWriting = false;
  }

  function enqueue(source: Source, isFact: boolean, soon = false): Promise<Reply | undefined> {
    const settled = new Promise<Reply | undefined>((resolve, reject) =>
      queue.push({ source, isFact, resolve, reject }),
    );
    if (soon) timer ??= setTimeout(flush, SOON_MS);
    else flush();
    return settled;
  }

  function onChange(listener: (before: State) => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  return {
    /** As it is stored. */
    state: () => state,
    /** For what an agent or the person asks. If it cannot be stored, it rejects and has not happened. */
    ask: (source: Source) => enqueue(source, false),
    /**
     * For what has happened. Says whether it is stored; if not, it is tried again ahead of all that comes later.
     * `soon`: nothing waits for it, so it shares the next commit.
     */
    tell: (source: Source, { soon = false } = {}): Promise<boolean> =>
      enqueue(source, true, soon).then(
        () => true,
        (error) => {
          if (!(error instanceof LogError)) console.error(error);
          return false;
        },
      ),
    onChange,
    /** Allowed calls come and go all the time, and do not call this listener. */
    onRequestChange: (listener: (before: State) => void) =>
      onChange((before) => {
        const isRequest = (seq: number) => (state.calls.get(seq) ?? before.calls.get(seq))?.kind === 'request';
        if (changedRows(before.calls, state.calls).some(([seq]) => isRequest(seq))) listener(before);
      }),
    /** Resolves once `holds`, or after `ms`. */
    async until(holds: (state: State) => boolean, ms: number): Promise<void> {
      if (holds(state)) return;
      const { promise, resolve } = Promise.withResolvers<void>();
      const limit = setTimeout(resolve, ms);
      const stop = onChange(() => holds(state) && resolve());
      await promise;
      clearTimeout(limit);
      stop();
    },
  };
}
