import { EMPTY_HEAD, type Head, link } from '../../audit/chain';
import type { AuditEvent, EventDraft } from '../../audit/event';
import type { Database } from '../database';

/** Writes that stand or fall with an event. */
export type Alongside = { tables: string[]; write(transaction: IDBTransaction): void };

export type Entry = { draft: EventDraft; time: number; durable?: boolean; alongside?: Alongside };

/**
 * Gives a function that chains entries and stores them in one transaction. Calls to it must not overlap.
 * It goes past Dexie, whose bookkeeping and broadcasts would be paid by every tool call.
 */
export function committer(db: Database): (entries: Entry[]) => Promise<AuditEvent[]> {
  let known: { connection: IDBDatabase; head: Head } | undefined;

  async function connect() {
    if (!db.isOpen()) await db.open();
    return { connection: db.backendDB(), head: (await db.events.toCollection().last()) ?? EMPTY_HEAD };
  }

  return async (entries) => {
    try {
      // Another connection may be to another database: the browser can delete one under a running worker.
      const { connection, head } = known?.connection === db.backendDB() ? known : await connect();
      const events: AuditEvent[] = [];
      for (const { draft, time } of entries) events.push(link(events.at(-1) ?? head, draft, time));
      await store(connection, entries, events);
      known = { connection, head: events.at(-1) ?? head };
      return events;
    } catch (error) {
      known = undefined;
      // This is how a connection reads once the browser has closed it.
      if (error instanceof DOMException && error.name === 'InvalidStateError') db.close({ disableAutoOpen: false });
      throw error;
    }
  };
}

function store(connection: IDBDatabase, entries: Entry[], events: AuditEvent[]): Promise<void> {
  const tables = ['events', ...entries.flatMap((entry) => entry.alongside?.tables ?? [])];
  const durability = entries.some((entry) => entry.durable) ? 'strict' : 'relaxed';
  return new Promise((resolve, reject) => {
    const transaction = connection.transaction(tables, 'readwrite', { durability });
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
    try {
      const table = transaction.objectStore('events');
      // `add` fails on a seq that is taken, so the chain cannot fork.
      for (const event of events) table.add(event);
      for (const entry of entries) entry.alongside?.write(transaction);
      // Without this the browser waits for each request to be answered before it commits.
      transaction.commit();
    } catch (error) {
      reject(error);
      transaction.abort();
    }
  });
}
