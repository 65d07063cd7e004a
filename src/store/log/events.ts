import { EMPTY_HEAD, type Head } from '../../audit/chain';
import type { AuditEvent } from '../../audit/event';
import type { Database } from '../database';
import type { Tables } from '../schema';
import { between } from '../table';
import { BLOCK_SIZE, firstSeqOf, lastSeqOf } from './block';

export function eventsOfBlock(db: Database, index: number): Promise<AuditEvent[]> {
  return db.events.all(between(firstSeqOf(index), lastSeqOf(index)));
}

/** The followers of the calls from `first` to `last`, by call and then by seq. */
export function followersOf({ events }: Pick<Tables, 'events'>, first: number, last = first): Promise<AuditEvent[]> {
  return events.allBy('call', between(first, last));
}

export async function readHead(db: Database): Promise<Head> {
  return (await db.events.last(1))[0] ?? EMPTY_HEAD;
}

/** 0 for an empty log. */
export async function headSeq(db: Database): Promise<number> {
  return (await readHead(db)).seq;
}

type BatchOptions = { after?: number; through?: number; size?: number; signal?: AbortSignal };

/** Events in order, one batch in memory at a time. Without `through`, it ends at the head as it was at the start. */
export async function* eventBatches(
  db: Database,
  { after = 0, through, size = BLOCK_SIZE, signal }: BatchOptions = {},
): AsyncGenerator<AuditEvent[]> {
  const end = through ?? (await headSeq(db));
  for (let seen = after; seen < end; ) {
    signal?.throwIfAborted();
    const batch = await db.events.all(between(seen + 1, end), size);
    if (batch.length > 0) yield batch;
    seen = batch.at(-1)?.seq ?? end;
  }
}
