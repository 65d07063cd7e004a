import { deleteDB, type IDBPDatabase, openDB, unwrap } from 'idb';
import { createTables, TABLE_NAMES, type TableName, type Tables, VERSION } from './schema';
import { type Access, type Store, tableOf } from './table';

/** Each use of one of its tables is a transaction of its own. */
export type Database = Tables & {
  name: string;
  /** All or nothing. `work` must await nothing but the tables that it is given, or the browser commits early. */
  transaction<Name extends TableName, T>(
    mode: 'readonly' | 'readwrite',
    names: Name[],
    work: (tables: Pick<Tables, Name>) => Promise<T>,
  ): Promise<T>;
  /** Another connection may be to another database: the browser can delete one while it is in use. */
  connection(): Promise<IDBDatabase>;
  /** The next use opens it again. */
  close(): void;
  /** Every later use fails. */
  delete(): Promise<void>;
};

const tablesOf = (names: TableName[], accessTo: (name: TableName) => Access) =>
  Object.fromEntries(names.map((name) => [name, tableOf(accessTo(name))])) as Tables;

/** The worker is the only writer. The panel opens the same database to read. */
export function openDatabase(name = 'hatchway'): Database {
  let opening: Promise<IDBPDatabase> | undefined;
  let isDeleted = false;

  function open(): Promise<IDBPDatabase> {
    if (isDeleted) return Promise.reject(new Error('The database has been deleted.'));
    if (opening) return opening;
    const closeIfCurrent = (): void => {
      if (opening === attempt) close();
    };
    const attempt = openDB(name, VERSION, {
      upgrade: createTables,
      blocking: closeIfCurrent,
      terminated: closeIfCurrent,
    });
    attempt.catch(closeIfCurrent);
    opening = attempt;
    return attempt;
  }

  function close(): void {
    opening?.then((connection) => connection.close()).catch(() => {});
    opening = undefined;
  }

  async function transact<T>(
    mode: 'readonly' | 'readwrite',
    names: TableName[],
    work: (storeOf: (name: TableName) => Store) => Promise<T>,
  ): Promise<T> {
    const transaction = (await open()).transaction(names, mode);
    const done = transaction.done;
    done.catch(() => {});
    try {
      const value = await work((table) => transaction.objectStore(table) as Store);
      if (mode === 'readwrite') await done;
      return value;
    } catch (error) {
      const cause = transaction.error ?? error;
      try {
        transaction.abort();
      } catch {
        // The browser has ended it already.
      }
      throw cause;
    }
  }

  return {
    ...tablesOf(TABLE_NAMES, (table) => (mode, work) => transact(mode, [table], (storeOf) => work(storeOf(table)))),
    name,
    transaction: (mode, names, work) =>
      transact(mode, names, (storeOf) => work(tablesOf(names, (table) => async (_mode, use) => use(storeOf(table))))),
    connection: async () => unwrap(await open()),
    close,
    delete() {
      isDeleted = true;
      close();
      return deleteDB(name);
    },
  };
}
