import type { Database } from '../../store/database';
import type { AuditEvent, EventOf } from '../format/event';
import { type DefinitionKey, distinctDefinitions } from '../format/names';
import { isFollower } from '../format/row';
import { blockOf, firstSeqOf, lastSeqOf } from './block-seqs';
import { eventsOfBlock } from './events';
import { LOG_STATE, readLogState } from './log-state';
import { withRemovalLock } from './removal-lock';
import { restStarts } from './rest-starts';
import { rewriteSummary, SUMMARY_TABLES } from './summaries';
import { weigh } from './weights';
import type { Log } from './writer';

export type Removal = {
  reason: Pick<EventOf<'removal'>, 'cause' | 'site' | 'assertion'>;
  /** The indexes of the blocks to look in, oldest first. */
  blocks: number[];
  /** The seq up to which a collector has the log. */
  forwarded?: number;
  /** Calls wait while a removal commits, so a commit ends with the block that takes it to this many events. */
  eventsPerCommit?: number;
  /** Asked once at most for each event, oldest first. */
  isDoomed(event: AuditEvent, bytes: number): boolean;
};
export type Removed = { count: number; definitions: DefinitionKey[] };

/** What one commit removes. `touched` are the indexes of the blocks whose summaries that changes. */
type Doomed = { seqs: Set<number>; definitions: DefinitionKey[]; touched: Set<number>; hasData: boolean };

const EVENTS_PER_COMMIT = 2000;

/**
 * Removes events, and logs it in the same transaction. Passkey events stay, because later assertions are checked against
 * them. It must not overlap with another removal or with summarizing.
 */
export async function removeEvents(db: Database, log: Log, removal: Removal): Promise<Removed> {
  const removed: Removed = { count: 0, definitions: [] };
  const blocks = [...removal.blocks];
  while (blocks.length > 0) {
    await withRemovalLock({ mode: 'exclusive' }, async () => {
      const doomed: Doomed = { seqs: new Set(), definitions: [], touched: new Set(), hasData: false };
      while (blocks.length > 0 && doomed.seqs.size < (removal.eventsPerCommit ?? EVENTS_PER_COMMIT))
        await doomIn(db, blocks.shift() ?? 0, removal, doomed);
      // The record of an old removal goes only along with something else, or each would be the cause of the next.
      if (!doomed.hasData) return;
      await commit(db, log, removal, doomed);
      removed.count += doomed.seqs.size;
      removed.definitions.push(...doomed.definitions);
    });
  }
  return removed;
}

async function doomIn(db: Database, index: number, { isDoomed }: Removal, doomed: Doomed): Promise<void> {
  const events = await eventsOfBlock(db, index);
  const [weights, starts] = await Promise.all([weigh(db, events), restStarts(db, events)]);
  const going = events.filter((event) => {
    // The end of a call does not go before its start, or the call would seem to be waiting still.
    const isNeeded = isFollower(event) && !starts.has(event.call) && !doomed.seqs.has(event.call);
    return (
      event.kind !== 'passkey' &&
      !isNeeded &&
      isDoomed(event, weights.get(event.seq) ?? 0) &&
      doomed.seqs.add(event.seq)
    );
  });
  if (going.length === 0) return;
  doomed.hasData ||= going.some(({ kind }) => kind !== 'removal');
  doomed.definitions.push(...distinctDefinitions(going));

  // What is left of a call may lie in other blocks, and gets a row there.
  const [first, last] = [firstSeqOf(index), lastSeqOf(index)];
  const earlierCalls = new Set(going.filter(isFollower).flatMap(({ call }) => (call < first ? call : [])));
  const related = await Promise.all([
    db.events.where('call').between(first, last, true, true).primaryKeys(),
    ...[...earlierCalls].map((call) => db.events.where('call').equals(call).primaryKeys()),
  ]);
  for (const seq of [first, ...related.flat()]) doomed.touched.add(blockOf(seq));
}

async function commit(db: Database, log: Log, { reason, forwarded = Infinity }: Removal, { seqs, touched }: Doomed) {
  const state = await readLogState(db);
  const rewrites: ((transaction: IDBTransaction) => void)[] = [];
  for (const index of touched)
    if (lastSeqOf(index) <= state.summarized) rewrites.push(await rewriteSummary(db, index, seqs));
  const all = [...seqs];
  const unsent = all.filter((seq) => seq > forwarded).length || undefined;
  const total = state.removed + seqs.size;
  const unfinished = state.unfinished.filter(({ call }) => !seqs.has(call));
  function write(transaction: IDBTransaction): void {
    for (const range of rangesOf(seqs)) transaction.objectStore('events').delete(range);
    for (const rewrite of rewrites) rewrite(transaction);
    transaction.objectStore('logState').put({ ...state, unfinished, removed: total }, LOG_STATE);
  }
  await log.append(
    { kind: 'removal', ...reason, count: seqs.size, first: all[0] ?? 0, last: all.at(-1) ?? 0, unsent, total },
    { durable: true, alongside: { tables: [...SUMMARY_TABLES, 'logState'], write } },
  );
}

function* rangesOf(seqs: Set<number>): Generator<IDBKeyRange> {
  let first = 0;
  for (const seq of seqs) {
    if (!seqs.has(seq - 1)) first = seq;
    if (!seqs.has(seq + 1)) yield IDBKeyRange.bound(first, seq);
  }
}
