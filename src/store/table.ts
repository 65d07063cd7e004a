import type { IDBPObjectStore } from 'idb';

export type Store = IDBPObjectStore<unknown, string[], string, 'readwrite'>;

/** Runs `work` on one store: in a transaction of its own, or in one that is under way. */
export type Access = <T>(mode: 'readonly' | 'readwrite', work: (store: Store) => Promise<T>) => Promise<T>;

export type Table<Row, Key extends IDBValidKey> = {
  get(key: Key): Promise<Row | undefined>;
  getMany(keys: Key[]): Promise<(Row | undefined)[]>;
  /** In the order of their keys. */
  all(range?: IDBKeyRange, most?: number): Promise<Row[]>;
  allBy(index: string, range: IDBKeyRange): Promise<Row[]>;
  /** The highest key first. */
  last(most: number): Promise<Row[]>;
  keys(): Promise<Key[]>;
  /** `key` is for a table whose rows do not hold theirs. */
  put(row: Row, key?: Key): Promise<unknown>;
  putMany(rows: Row[]): Promise<unknown>;
  deleteMany(keys: Key[]): Promise<unknown>;
  clear(): Promise<void>;
};

async function lastRows(store: Store, most: number): Promise<unknown[]> {
  const rows: unknown[] = [];
  let cursor = await store.openCursor(null, 'prev');
  while (cursor && rows.push(cursor.value) < most) cursor = await cursor.continue();
  return rows;
}

export function tableOf(access: Access): Table<unknown, IDBValidKey> {
  return {
    get: (key) => access('readonly', (store) => store.get(key)),
    getMany: (keys) => access('readonly', (store) => Promise.all(keys.map((key) => store.get(key)))),
    all: (range, most) => access('readonly', (store) => store.getAll(range, most)),
    allBy: (index, range) => access('readonly', (store) => store.index(index).getAll(range)),
    last: (most) => access('readonly', (store) => lastRows(store, most)),
    keys: () => access('readonly', (store) => store.getAllKeys()),
    put: (row, key) => access('readwrite', (store) => store.put(row, key)),
    putMany: (rows) => access('readwrite', (store) => Promise.all(rows.map(async (row) => store.put(row)))),
    deleteMany: (keys) => access('readwrite', (store) => Promise.all(keys.map((key) => store.delete(key)))),
    clear: () => access('readwrite', (store) => store.clear()),
  };
}

export const above = (key: number) => IDBKeyRange.lowerBound(key, true);

/** Both ends are included. */
export const between = (first: number, last: number) => IDBKeyRange.bound(first, last);
