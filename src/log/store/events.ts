import type { Database } from '../../store/database';
import type { AuditEvent } from '../format/event';
import { type Follower, isFollower } from '../format/row';
import { BLOCK_SIZE, firstSeqOf, lastSeqOf } from './block-seqs';

export function eventsOfBlock(db: Database, index: number): Promise<AuditEvent[]> {
  return db.events.where('seq').between(firstSeqOf(index), lastSeqOf(index), true, true).toArray();
}

/** The followers of the calls from `first` to `last`, by call and then by seq. */
export async function followersOf(db: Database, first: number, last = first): Promise<Follower[]> {
  return (await db.events.where('call').between(first, last, true, true).toArray()).filter(isFollower);
}

/** 0 for an empty log. */
export async function headSeq(db: Database): Promise<number> {
  return (await db.events.toCollection().last())?.seq ?? 0;
}

/** Events in order, one batch in memory at a time. Without `through`, it ends at the head as it was at the start. */
export async function* eventBatches(
  db: Database,
  { after = 0, through, signal }: { after?: number; through?: number; signal?: AbortSignal } = {},
): AsyncGenerator<AuditEvent[]> {
  const end = through ?? (await headSeq(db));
  for (let seen = after; seen < end; ) {
    signal?.throwIfAborted();
    const batch = await db.events.where('seq').between(seen, end, false, true).limit(BLOCK_SIZE).toArray();
    if (batch.length > 0) yield batch;
    seen = batch.at(-1)?.seq ?? end;
  }
}
