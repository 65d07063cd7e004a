import { type Head, link } from '../../audit/chain';
import type { AuditEvent, EventDraft } from '../../audit/event';
import type { Database } from '../database';
import type { TableName } from '../schema';
import { readHead } from './events';

/** Writes that stand or fall with an event. */
export type Alongside = { tables: TableName[]; write(transaction: IDBTransaction): void };

export type Entry = { draft: EventDraft; time: number; durable?: boolean; alongside?: Alongside };

/** Gives a function that chains entries and stores them in one transaction. Calls to it must not overlap. */
export function committer(db: Database): (entries: Entry[]) => Promise<AuditEvent[]> {
  const connect = async () => ({ connection: await db.connection(), head: await readHead(db) });
  // Read ahead, because the call that woke the worker will need it.
  let known: Promise<{ connection: IDBDatabase; head: Head } | undefined> | undefined = connect().catch(
    () => undefined,
  );

  return async (entries) => {
    try {
      const last = await known;
      const { connection, head } = last?.connection === (await db.connection()) ? last : await connect();
      const events: AuditEvent[] = [];
      for (const { draft, time } of entries) events.push(link(events.at(-1) ?? head, draft, time));
      await store(connection, entries, events);
      known = Promise.resolve({ connection, head: events.at(-1) ?? head });
      return events;
    } catch (error) {
      known = undefined;
      // This is how a connection reads once the browser has closed it.
      if (error instanceof DOMException && error.name === 'InvalidStateError') db.close();
      throw error;
    }
  };
}

/** It uses IndexedDB directly: a promise for each request would be paid by every tool call. */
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
