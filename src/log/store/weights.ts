import { byteLength } from '../../protocol/limits';
import type { Database, DefinitionRow } from '../../store/database';
import type { AuditEvent } from '../format/event';
import { definitionsNamedBy, distinctDefinitions } from '../format/names';

/** The bytes that each event costs its site, by seq. The first of `events` to name a definition pays for it. */
export async function weigh(db: Database, events: AuditEvent[]): Promise<Map<number, number>> {
  return weighWith(events, await db.definitions.bulkGet(distinctDefinitions(events)));
}

export function weighWith(events: AuditEvent[], definitions: (DefinitionRow | undefined)[]): Map<number, number> {
  const unpaid = new Map<string, number>();
  for (const row of definitions) {
    // A row's `risk` is replaced by later analyzers, and a row must weigh the same when it is removed.
    if (row) unpaid.set(`${row.digest} ${row.origin}`, sizeOf({ ...row, risk: undefined }));
  }
  const weights = new Map<number, number>();
  for (const event of events) {
    let bytes = sizeOf(event);
    for (const key of definitionsNamedBy(event)) {
      bytes += unpaid.get(key.join(' ')) ?? 0;
      unpaid.delete(key.join(' '));
    }
    weights.set(event.seq, bytes);
  }
  return weights;
}

function sizeOf(value: object): number {
  return byteLength(JSON.stringify(value));
}
