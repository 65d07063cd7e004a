// Decides when the log is sent. No call ever waits for it.
import type { Collector, ForwardingView } from '../../protocol/forwarding';
import { CURSOR, type Cursor, cursorFor, LONGEST_PAUSE_MS } from './cursor';
import type { DrainDeps } from './drain';

export type ForwarderDeps = Omit<DrainDeps, 'isWanted' | 'onProgress'> & {
  collector(): Collector | undefined;
  /** Has `flush` called at that time even if this worker has stopped by then. */
  wakeAt(time: number): void;
  changed(): void;
};

export type Forwarder = Awaited<ReturnType<typeof openForwarder>>;

/** Events gather for this long, so that a burst of calls costs one request. */
const GATHER_MS = 2000;
/** An idle install says this often that it is still there. */
const HEARTBEAT_MS = 6 * 3_600_000;

export async function openForwarder(deps: ForwarderDeps) {
  const { db, log, now } = deps;
  let stored = (await db.settings.get(CURSOR))?.value as Cursor | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let running: Promise<void> | undefined;

  function cursor(): Cursor | undefined {
    const collector = deps.collector();
    return collector && cursorFor(collector, stored);
  }

  /** How long until a request is due. A time too far ahead was stored before the clock was set back. */
  async function dueIn({ fault, sent, sentAt = 0 }: Cursor): Promise<number> {
    if (fault) return fault.retryAt - now() > LONGEST_PAUSE_MS ? 0 : fault.retryAt - now();
    return sent < (await log.head()) || Math.abs(now() - sentAt) > HEARTBEAT_MS ? 0 : Infinity;
  }

  async function sendWhatIsDue(): Promise<void> {
    const [collector, start] = [deps.collector(), cursor()];
    if (!collector || !start || (await dueIn(start)) > 0) return;
    const isWanted = () => JSON.stringify(deps.collector()) === JSON.stringify(collector);
    function onProgress(next: Cursor): void {
      stored = next;
      deps.changed();
    }
    await (await import('./drain')).drain({ ...deps, isWanted, onProgress }, collector, start);
  }

  async function planNext(): Promise<void> {
    const current = cursor();
    const wait = current ? await dueIn(current) : Infinity;
    if (wait === Infinity) return;
    if (current?.fault) deps.wakeAt(now() + wait);
    clearTimeout(timer);
    timer = setTimeout(flush, wait > 0 ? wait : GATHER_MS);
  }

  /** If the database fails, the next event or the hourly alarm tries again. */
  function flush(): Promise<void> {
    clearTimeout(timer);
    timer = undefined;
    running ??= sendWhatIsDue()
      .then(planNext)
      .catch((error) => console.warn('Forwarding the log failed.', error))
      .finally(() => {
        running = undefined;
      });
    return running;
  }

  function kick(): void {
    if (deps.collector()) timer ??= setTimeout(flush, GATHER_MS);
  }

  /** What is due may have changed, so a timer that waits out a pause is dropped. */
  function replan(): void {
    clearTimeout(timer);
    timer = undefined;
    kick();
  }

  log.onCommit(kick);

  return {
    replan,
    flush,
    /** For the person: no pause holds any more. */
    retry(): Promise<void> {
      stored &&= { ...stored, fault: stored.fault && { ...stored.fault, retryAt: now() } };
      return flush();
    },
    /** The seq up to which pruning need not wait. */
    sent: () => cursor()?.sent ?? Infinity,
    view(): Omit<ForwardingView, 'isManaged'> | undefined {
      const [collector, current] = [deps.collector(), cursor()];
      if (!collector || !current) return undefined;
      const { sent, sentAt, rejected, fault } = current;
      const { inputs, results } = collector;
      return { origin: new URL(collector.url).origin, inputs, results, sent, sentAt, rejected, fault };
    },
  };
}
