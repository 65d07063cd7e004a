// Sends the backlog, one batch at a time and in order. A worker loads this only if there is a collector.
import type { Collector, Labels } from '../../protocol/forwarding';
import type { Database } from '../../store/database';
import { puttingSetting } from '../../store/settings';
import type { AuditEvent } from '../format/event';
import type { Log } from '../store/writer';
import { readBatch } from './batch';
import { afterFailure, CURSOR, type Cursor } from './cursor';
import { post } from './post';

export type DrainDeps = {
  db: Database;
  log: Log;
  now(): number;
  labels(): Labels;
  /** Asked before each request and after it, so that switching off takes effect at once. */
  isWanted(): boolean;
  /** Resolves when the checkpoints of the events so far are stored. */
  settled(): Promise<void>;
  onProgress(cursor: Cursor): void;
};

const MOST_EVENTS = 256;
const MOST_KNOWN = 1000;
const REJECTION = 'forwarding_rejected';

const isRejection = (event: AuditEvent) => event.kind === 'setting' && event.name === REJECTION;

/** Ends when nothing is left, or at the first failure. It sends one request even if there is no new event. */
export async function drain(deps: DrainDeps, collector: Collector, start: Cursor): Promise<void> {
  const { db, log, now } = deps;
  let [cursor, most] = [start, MOST_EVENTS];
  for (;;) {
    await deps.settled();
    const wanted = { after: cursor.sent, most, known: cursor.known, sharing: collector, labels: deps.labels() };
    const { request, events, through, head, named } = await readBatch(db, { ...wanted, now: now() });
    if (!deps.isWanted()) return;
    const posted = await post(collector, request, now);
    if (!deps.isWanted()) return;
    if (posted.is === 'too_large' && events.length > 1) {
      most = Math.floor(events.length / 2);
      continue;
    }
    if (posted.is !== 'taken') {
      const { fault, retryAfterMs } =
        posted.is === 'failed' ? posted : ({ fault: { cause: 'refused', status: 413 }, retryAfterMs: 0 } as const);
      const failed = afterFailure(cursor, fault, now(), retryAfterMs);
      await log.write(() => ({ drafts: [], alongside: puttingSetting(CURSOR, failed) }));
      return deps.onProgress(failed);
    }
    const value = { count: posted.rejected, first: cursor.sent + 1, last: through };
    // The record of a rejection is not the cause of another, or a collector that rejects all would keep the log growing.
    const drafts =
      value.count && !events.every(isRejection) ? [{ kind: 'setting', name: REJECTION, value } as const] : [];
    const rejected = cursor.rejected + posted.rejected;
    const known = posted.rejected ? cursor.known : named.slice(-MOST_KNOWN);
    const next = { ...cursor, sent: through, sentAt: now(), rejected, known, failures: 0, fault: undefined };
    await log.write(() => ({ drafts, alongside: puttingSetting(CURSOR, next) }));
    cursor = next;
    deps.onProgress(cursor);
    if (through >= head) return;
  }
}
