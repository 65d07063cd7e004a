import type { Database } from '../../store/database';
import type { AuditEvent } from '../format/event';
import { distinctDefinitions } from '../format/names';
import { unfinishedAfter } from '../format/unfinished';
import { type Block, summarize } from './block';
import { blockOf, byBlock, firstSeqOf, lastSeqOf } from './block-seqs';
import { indexWords, mergeWords } from './block-words';
import { eventsOfBlock, followersOf, headSeq } from './events';
import { LOG_STATE, readLogState } from './log-state';
import { restStarts, rowSeqOf } from './rest-starts';
import { SUMMARY_VERSION } from './summary-version';
import { weigh } from './weights';

export const SUMMARY_TABLES = ['blocks', 'blockWords', 'blockDefinitions'];

/** Summarizes every full block that has no summary yet, and gives how many bytes those hold. Calls must not overlap. */
export async function summarizeFullBlocks(db: Database, signal?: AbortSignal): Promise<number> {
  let bytes = 0;
  for (let block = await summarizeNext(db); block; block = await summarizeNext(db)) {
    signal?.throwIfAborted();
    for (const [, siteBytes] of block.bytes) bytes += siteBytes;
  }
  return bytes;
}

async function summarizeNext(db: Database): Promise<Block | undefined> {
  const state = await readLogState(db);
  const first = await db.events.where('seq').above(state.summarized).first();
  if (!first) return undefined;
  const index = blockOf(first.seq);
  if ((await headSeq(db)) < lastSeqOf(index)) return undefined;

  const events = await eventsOfBlock(db, index);
  const starts = await restStarts(db, events);
  const block = summarize(index, events, await weigh(db, events), starts);
  // A follower's words go to the block of its row.
  const byRow = byBlock(events, (event) => rowSeqOf(event, starts));
  const words = [...byRow].map(([at, group]) => indexWords(at, group, starts));
  // This leaves `events` unlocked, so that no append waits for it.
  await db.transaction('rw', [db.blocks, db.blockWords, db.blockDefinitions, db.logState], async () => {
    const stored = await db.blockWords.bulkGet(words.map((row) => row.index));
    await Promise.all([
      db.blocks.put(block),
      db.blockWords.bulkPut(words.map((row, at) => mergeWords(stored[at], row))),
      db.blockDefinitions.put({ index, keys: distinctDefinitions(events) }),
      db.logState.put(
        { ...state, summarized: lastSeqOf(index), unfinished: unfinishedAfter(state.unfinished, events) },
        LOG_STATE,
      ),
    ]);
  });
  return block;
}

/**
 * Gives the write that makes a block's summary anew, without the events that are `gone`, so that no name or word of a
 * removed event lingers in it.
 */
export async function rewriteSummary(db: Database, index: number, gone: ReadonlySet<number> = new Set()) {
  const isLeft = ({ seq }: AuditEvent) => !gone.has(seq);
  const events = (await eventsOfBlock(db, index)).filter(isLeft);
  if (events.length === 0) {
    return (transaction: IDBTransaction) => {
      for (const table of SUMMARY_TABLES) transaction.objectStore(table).delete(index);
    };
  }
  const starts = await restStarts(db, events, gone);
  const [first, last] = [firstSeqOf(index), lastSeqOf(index)];
  const earlierCalls = [...starts.keys()].filter((call) => call < first);
  const followers = await Promise.all([
    followersOf(db, first, last),
    ...earlierCalls.map((call) => followersOf(db, call)),
  ]);
  const later = followers.flat().filter((event) => event.seq > last && isLeft(event));
  const seqs = new Set(events.map(({ seq }) => seq));
  const shown = [...events, ...later].filter((event) => seqs.has(rowSeqOf(event, starts)));
  const block = summarize(index, events, await weigh(db, events), starts);
  const words = indexWords(index, shown, starts);
  const keys = distinctDefinitions(events);
  return (transaction: IDBTransaction) => {
    transaction.objectStore('blocks').put(block);
    transaction.objectStore('blockWords').put(words);
    transaction.objectStore('blockDefinitions').put({ index, keys });
  };
}

/** The indexes of the blocks that another version of Hatchway summarized, newest first. `undefined` if all is renewed. */
export async function outdatedBlocks(db: Database): Promise<number[] | undefined> {
  if ((await readLogState(db)).version === SUMMARY_VERSION) return undefined;
  return (await db.blocks.filter(({ version }) => version !== SUMMARY_VERSION).primaryKeys()).reverse();
}

/** Like the next, it must not overlap with summarizing or a removal. */
export async function renewSummary(db: Database, index: number): Promise<void> {
  const write = await rewriteSummary(db, index);
  await db.transaction('rw', SUMMARY_TABLES, ({ idbtrans }) => write(idbtrans));
}

export async function noteRenewed(db: Database): Promise<void> {
  await db.logState.put({ ...(await readLogState(db)), version: SUMMARY_VERSION }, LOG_STATE);
}
