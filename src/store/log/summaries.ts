import type { AuditEvent } from '../../audit/event';
import { distinctDefinitions } from '../../audit/names';
import { unfinishedAfter } from '../../audit/unfinished';
import type { Database } from '../database';
import { type Block, blockOf, byBlock, lastSeqOf, summarize } from './block';
import { type BlockWords, indexWords, mergeWords, rowSeqOf } from './block-words';
import { eventsOfBlock, headSeq } from './events';
import { LOG_STATE, readLogState } from './log-state';
import { weigh } from './weights';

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
  const block = summarize(index, events, await weigh(db, events));
  const words = await wordsByBlock(db, index, events);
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

/** A follower's words go to the block of its call, unless that call has been removed. */
async function wordsByBlock(db: Database, index: number, events: AuditEvent[]): Promise<BlockWords[]> {
  const earlier = events.map(rowSeqOf).filter((seq) => blockOf(seq) < index);
  const present = new Set([...events, ...(await db.events.bulkGet(earlier))].map((event) => event?.seq));
  const shown = events.filter((event) => present.has(rowSeqOf(event)));
  return [...byBlock(shown, rowSeqOf)].map(([at, group]) => indexWords(at, group));
}
