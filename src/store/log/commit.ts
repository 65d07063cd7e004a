import { EMPTY_HEAD, type Head, link } from '../../audit/chain';
import type { AuditEvent, EventDraft } from '../../audit/event';
import type { Database } from '../database';
import { commitOf } from '../direct';

/** Writes that stand or fall with an event. */
export type Alongside = { tables: string[]; write(transaction: IDBTransaction): void };

export type Entry = { draft: EventDraft; time: number; durable?: boolean; alongside?: Alongside };

type Tip = { connection: IDBDatabase; head: Head };

/** Gives a function that chains entries and stores them in one transaction. Calls to it must not overlap. */
export function committer(db: Database): (entries: Entry[]) => Promise<AuditEvent[]> {
  const { direct } = db;
  const readTip = async () => ({
    connection: await direct.connection(),
    head: (await direct.last('events')) ?? EMPTY_HEAD,
  });
  // Read ahead, because the call that woke the worker will need it.
  let known: Promise<Tip | undefined> | Tip | undefined = readTip().catch(() => undefined);

  return async (entries) => {
    try {
      const tip = await known;
      const { connection, head } = tip?.connection === (await direct.connection()) ? tip : await readTip();
      const events: AuditEvent[] = [];
      for (const { draft, time } of entries) events.push(link(events.at(-1) ?? head, draft, time));
      await store(connection, entries, events);
      known = { connection, head: events.at(-1) ?? head };
      return events;
    } catch (error) {
      known = undefined;
      // This is how a connection reads once the browser has closed it.
      if (error instanceof DOMException && error.name === 'InvalidStateError') db.close();
      throw error;
    }
  };
}

function store(connection: IDBDatabase, entries: Entry[], events: AuditEvent[]): Promise<void> {
  const tables = ['events', ...entries.flatMap((entry) => entry.alongside?.tables ?? [])];
  const durability = entries.some((entry) => entry.durable) ? 'strict' : 'relaxed';
  const transaction = connection.transaction(tables, 'readwrite', { durability });
  return commitOf(transaction, () => {
    const table = transaction.objectStore('events');
    // `add` fails on a seq that is taken, so the chain cannot fork.
    for (const event of events) table.add(event);
    for (const entry of entries) entry.alongside?.write(transaction);
  });
}
