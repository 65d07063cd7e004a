import type { Database } from '../../store/database';
import { EMPTY_HEAD, type Head, link } from '../format/chain';
import type { AuditEvent, EventDraft } from '../format/event';

/** Writes that stand or fall with an event. */
export type Alongside = { tables: string[]; write(transaction: IDBTransaction): void };

/** `alongside` may still be being encrypted. */
export type Write = { drafts: EventDraft[]; durable?: boolean; alongside?: Alongside | Promise<Alongside | undefined> };

export type Entry = { prepare(nextSeq: number): Write; time: number };

type Tip = { connection: IDBDatabase; head: Head };

/** It writes past Dexie, whose bookkeeping and broadcasts would be paid by every tool call. */
export function committer(db: Database) {
  async function readTip(): Promise<Tip> {
    // A database that was closed or deleted does not open again by itself.
    if (db.hasBeenClosed()) await db.open();
    const head = (await db.events.toCollection().last()) ?? EMPTY_HEAD;
    return { connection: db.backendDB(), head };
  }
  // Read ahead, because the call that woke the worker will need it.
  let known: Promise<Tip | undefined> | Tip | undefined = readTip().catch(() => undefined);

  async function tip(): Promise<Tip> {
    const last = await known;
    // Another connection may be to another database: the browser can delete one under a running worker.
    return last && last.connection === db.backendDB() ? last : readTip();
  }

  /** Chains the entries' events, and stores them in one transaction. Calls to it must not overlap. */
  async function commit(entries: Entry[]): Promise<AuditEvent[]> {
    try {
      const { connection, head } = await tip();
      const events: AuditEvent[] = [];
      const writes = entries.map(({ prepare, time }) => {
        const write = prepare(head.seq + events.length + 1);
        for (const draft of write.drafts) events.push(link(events.at(-1) ?? head, draft, time));
        return write;
      });
      const others = (await Promise.all(writes.map(({ alongside }) => alongside))).filter((other) => !!other);
      const isDurable = writes.some(({ durable }) => durable);
      if (events.length || others.length) await store(connection, events, others, isDurable);
      known = { connection, head: events.at(-1) ?? head };
      return events;
    } catch (error) {
      known = undefined;
      // This is how a connection reads once the browser has closed it.
      if (error instanceof DOMException && error.name === 'InvalidStateError') db.close({ disableAutoOpen: false });
      throw error;
    }
  }

  return { commit, head: async () => (await tip()).head.seq };
}

function store(connection: IDBDatabase, events: AuditEvent[], others: Alongside[], isDurable: boolean): Promise<void> {
  const tables = ['events', ...others.flatMap((other) => other.tables)];
  const durability = isDurable ? 'strict' : 'relaxed';
  const transaction = connection.transaction(tables, 'readwrite', { durability });
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
    try {
      const table = transaction.objectStore('events');
      // `add` fails on a seq that is taken, so the chain cannot fork.
      for (const event of events) table.add(event);
      for (const other of others) other.write(transaction);
      // Without this the browser waits for each request to be answered before it commits.
      transaction.commit();
    } catch (error) {
      reject(error);
      transaction.abort();
    }
  });
}
