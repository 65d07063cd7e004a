// A call whose decision was removed, or lies outside a file, has its row where the first of its other events is.
import type { Database } from '../../store/database';
import type { AuditEvent } from '../format/event';
import { isFollower } from '../format/row';

/** For each call that lacks its decision, the seq of its first event that is there. */
export type RestStarts = ReadonlyMap<number, number>;

/** For the calls that `events` are part of. The events that are `gone` count as removed already. */
export async function restStarts(db: Database, events: AuditEvent[], gone?: ReadonlySet<number>): Promise<RestStarts> {
  const decided = new Set(events.filter(({ kind }) => kind === 'decision').map(({ seq }) => seq));
  const calls = [...new Set(events.filter(isFollower).map(({ call }) => call))].filter((call) => !decided.has(call));
  if (calls.length === 0) return new Map();
  const decisions = await db.events.bulkGet(calls);
  const undecided = calls.filter((call, at) => decisions[at]?.kind !== 'decision' || gone?.has(call));
  const seqs = await Promise.all(undecided.map((call) => db.events.where('call').equals(call).primaryKeys()));
  return new Map(undecided.map((call, at) => [call, seqs[at]?.find((seq) => !gone?.has(seq)) ?? call]));
}

/** The seq of the row that shows an event. */
export function rowSeqOf(event: AuditEvent, starts: RestStarts): number {
  return isFollower(event) ? (starts.get(event.call) ?? event.call) : event.seq;
}
