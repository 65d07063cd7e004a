import type { Database } from '../../store/database';
import type { AuditEvent } from '../format/event';
import type { Cut } from '../format/export-csv';
import { callOf, isOpen, latestStatus } from '../format/row';
import { groupedBy } from './block-seqs';
import { followersOf } from './events';

/** Of the calls that a block's `events` are part of, those that an export will not hold whole. */
export async function cutsOf(db: Database, events: AuditEvent[], isInFile: (event: AuditEvent) => boolean) {
  const decisions = events.filter(({ kind }) => kind === 'decision');
  const [first, last] = [decisions[0]?.seq ?? 0, decisions.at(-1)?.seq ?? 0];
  const decided = new Set(decisions.map(({ seq }) => seq));
  const others = [...new Set(events.flatMap((event) => callOf(event) ?? []))].filter((call) => !decided.has(call));
  const [earlier, ofDecided, ...ofOthers] = await Promise.all([
    db.events.bulkGet(others),
    followersOf(db, first, last),
    ...others.map((call) => followersOf(db, call)),
  ]);
  const known = [
    ...decisions,
    ...earlier.filter((event) => !!event),
    ...ofDecided.filter(({ call }) => decided.has(call)),
    ...ofOthers.flat(),
  ];
  const cuts = new Map<number, Cut>();
  for (const [call = 0, all] of groupedBy(known, callOf)) {
    const held = all.filter(isInFile);
    const start = held[0];
    const lacksRest =
      isOpen(latestStatus(held)) || all.some((event) => event.seq > (start?.seq ?? 0) && !isInFile(event));
    const lacksStart = start?.kind !== 'decision';
    if (lacksStart || lacksRest) cuts.set(call, { lacksStart, lacksRest });
  }
  return cuts;
}
