/** Plain IndexedDB, for all that a call waits for: a waking worker has no time to load and open Dexie. */
export type Direct<Rows> = {
  /** Another connection may be to another database: the browser can delete one while it is in use. */
  connection(): Promise<IDBDatabase>;
  /** The next use opens it again. */
  close(): void;
  get<Name extends keyof Rows & string>(table: Name, key: IDBValidKey): Promise<Rows[Name] | undefined>;
  getMany<Name extends keyof Rows & string>(table: Name, keys: IDBValidKey[]): Promise<(Rows[Name] | undefined)[]>;
  all<Name extends keyof Rows & string>(table: Name): Promise<Rows[Name][]>;
  /** The row with the highest key. */
  last<Name extends keyof Rows & string>(table: Name): Promise<Rows[Name] | undefined>;
  /** All or nothing. */
  write<Name extends keyof Rows & string>(table: Name, put: Rows[Name][], gone: IDBValidKey[]): Promise<void>;
};

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Resolves once the writes of `work` are committed. */
export function commitOf(transaction: IDBTransaction, work: () => void): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
    try {
      work();
      // Without this the browser waits for each request to be answered before it commits.
      transaction.commit();
    } catch (error) {
      reject(error);
      transaction.abort();
    }
  });
}

/** Nothing if there is no such database. */
async function openExisting(name: string): Promise<IDBDatabase | undefined> {
  const request = indexedDB.open(name);
  let isMissing = false;
  request.onupgradeneeded = () => {
    isMissing = true;
    request.transaction?.abort();
  };
  return resultOf(request).catch((error) => (isMissing ? undefined : Promise.reject(error)));
}

/** It never changes the schema: where the database is missing or older than `version`, `upgrade` is called. */
export function openDirect<Rows>(name: string, version: number, upgrade: () => Promise<unknown>): Direct<Rows> {
  let opening: Promise<IDBDatabase> | undefined;

  async function open(): Promise<IDBDatabase> {
    const opened = await openExisting(name);
    if (opened && opened.version >= version) return opened;
    opened?.close();
    await upgrade();
    return resultOf(indexedDB.open(name));
  }

  function connection(): Promise<IDBDatabase> {
    if (opening) return opening;
    const attempt = open();
    const drop = () => opening === attempt && close();
    attempt.then((opened) => Object.assign(opened, { onversionchange: drop, onclose: drop }), drop);
    opening = attempt;
    return attempt;
  }

  function close(): void {
    opening?.then((opened) => opened.close()).catch(() => {});
    opening = undefined;
  }

  const read = async <T>(table: string, use: (store: IDBObjectStore) => Promise<T>) =>
    use((await connection()).transaction(table).objectStore(table));

  return {
    connection,
    close,
    get: (table, key) => read(table, (store) => resultOf(store.get(key))),
    getMany: (table, keys) => read(table, (store) => Promise.all(keys.map((key) => resultOf(store.get(key))))),
    all: (table) => read(table, (store) => resultOf(store.getAll())),
    last: (table) => read(table, async (store) => (await resultOf(store.openCursor(null, 'prev')))?.value),
    async write(table, put, gone) {
      const transaction = (await connection()).transaction(table, 'readwrite');
      await commitOf(transaction, () => {
        for (const row of put) transaction.objectStore(table).put(row);
        for (const key of gone) transaction.objectStore(table).delete(key);
      });
    },
  };
}
