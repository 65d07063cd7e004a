import type { AuditEvent, EventOf } from '../../audit/event';
import { type DefinitionKey, distinctDefinitions } from '../../audit/names';
import type { Database } from '../database';
import { firstSeqOf, lastSeqOf, summarize } from './block';
import { indexWords, rowSeqOf } from './block-words';
import { eventsOfBlock, followersOf } from './events';
import { LOG_STATE, readLogState } from './log-state';
import { withRemovalLock } from './removal-lock';
import { weigh } from './weights';
import type { Log } from './writer';

export type Removal = {
  reason: Pick<EventOf<'removal'>, 'cause' | 'site' | 'assertion'>;
  /** The indexes of the blocks to look in, oldest first. */
  blocks: number[];
  /** Asked once for each event, oldest first. */
  isDoomed(event: AuditEvent, bytes: number): boolean;
};
export type Removed = { count: number; definitions: DefinitionKey[] };

/** Calls wait while a removal commits, so it takes this many blocks at a time. */
const BLOCKS_PER_COMMIT = 4;
const SUMMARY_TABLES = ['blocks', 'blockWords', 'blockDefinitions'];

/**
 * Removes events, and logs it in the same transaction. Passkey events stay, because later assertions are checked against
 * them. It must not overlap with another removal or with summarizing.
 */
export async function removeEvents(db: Database, log: Log, removal: Removal): Promise<Removed> {
  const removed: Removed = { count: 0, definitions: [] };
  for (let at = 0; at < removal.blocks.length; at += BLOCKS_PER_COMMIT) {
    const blocks = removal.blocks.slice(at, at + BLOCKS_PER_COMMIT);
    const doomed = await withRemovalLock({ mode: 'exclusive' }, () => removeOnce(db, log, { ...removal, blocks }));
    removed.count += doomed.length;
    removed.definitions.push(...distinctDefinitions(doomed));
  }
  return removed;
}

async function removeOnce(db: Database, log: Log, { reason, blocks, isDoomed }: Removal): Promise<AuditEvent[]> {
  const state = await readLogState(db);
  const doomed: AuditEvent[] = [];
  const rewrites: ((transaction: IDBTransaction) => void)[] = [];
  for (const index of blocks) {
    const events = await eventsOfBlock(db, index);
    const weights = await weigh(db, events);
    const kept: AuditEvent[] = [];
    for (const event of events) {
      (event.kind !== 'passkey' && isDoomed(event, weights.get(event.seq) ?? 0) ? doomed : kept).push(event);
    }
    if (kept.length < events.length && lastSeqOf(index) <= state.summarized) {
      rewrites.push(await rewriteSummary(db, index, kept));
    }
  }
  const [first, last] = [doomed[0], doomed.at(-1)];
  // The record of an old removal goes only along with something else, or each would be the cause of the next.
  if (!first || !last || doomed.every((event) => event.kind === 'removal')) return [];

  const seqs = new Set(doomed.map((event) => event.seq));
  const total = state.removed + seqs.size;
  const unfinished = state.unfinished.filter(({ call }) => !seqs.has(call));
  function write(transaction: IDBTransaction): void {
    for (const range of rangesOf(seqs)) transaction.objectStore('events').delete(range);
    for (const rewrite of rewrites) rewrite(transaction);
    transaction.objectStore('logState').put({ ...state, unfinished, removed: total }, LOG_STATE);
  }
  await log.append(
    { kind: 'removal', ...reason, count: seqs.size, first: first.seq, last: last.seq, total },
    { durable: true, alongside: { tables: [...SUMMARY_TABLES, 'logState'], write } },
  );
  return doomed;
}

/** A summary is made anew from what is left, so that no name or word of a removed event lingers in it. */
async function rewriteSummary(db: Database, index: number, kept: AuditEvent[]) {
  if (kept.length === 0) {
    return (transaction: IDBTransaction) => {
      for (const table of SUMMARY_TABLES) transaction.objectStore(table).delete(index);
    };
  }
  const seqs = new Set(kept.map((event) => event.seq));
  const followers = await followersOf(db, firstSeqOf(index), lastSeqOf(index));
  const shown = [...kept, ...followers.filter(({ seq }) => !seqs.has(seq))].filter((event) =>
    seqs.has(rowSeqOf(event)),
  );
  const block = summarize(index, kept, await weigh(db, kept));
  const words = indexWords(index, shown);
  return (transaction: IDBTransaction) => {
    transaction.objectStore('blocks').put(block);
    transaction.objectStore('blockWords').put(words);
    transaction.objectStore('blockDefinitions').put({ index, keys: distinctDefinitions(kept) });
  };
}

function* rangesOf(seqs: Set<number>): Generator<IDBKeyRange> {
  let first = 0;
  for (const seq of seqs) {
    if (!seqs.has(seq - 1)) first = seq;
    if (!seqs.has(seq + 1)) yield IDBKeyRange.bound(first, seq);
  }
}
