// Where the snapshot is kept: restored here when a worker starts, and written here with the events of each change.
import type { SessionTables, Snapshot, Tally } from '../calls/state';
import type { Alongside } from '../log/store/commit';
import type { Trust } from '../protocol/grant';
import type { Database } from './database';
import type { Session } from './sealed';

/** Sealed rows whose names begin like this are no part of the snapshot, and are read only when they are needed. */
export const ON_DEMAND = '~';
/** Each row that a call must wait for costs it time, so a change goes into one row of a journal, to be folded in later. */
const JOURNAL = 'journal ';

const SESSION_TABLES = [
  'calls',
  'tabs',
  'reads',
  'pictures',
  'holds',
  'earlier',
  'fingerprints',
] satisfies (keyof SessionTables)[];
const SETTINGS = { tallies: 'counters', lastSeen: 'clock', listedUnder: 'listed_under', trusts: 'trusts' } as const;

/** Without a row, the key was deleted. Each sealed row holds a list of these. */
type Entry = [table: keyof SessionTables, key: string | number, row?: unknown];

/** Without a row, it deletes. */
type RowWrite = [table: 'sealed' | 'grants' | 'settings', key: string | IDBKeyRange, row?: unknown];

export type StoredSnapshot = Awaited<ReturnType<typeof openSnapshot>>;

/** The rows that differ, with `undefined` for one that has gone. */
export function changedRows<Key, Row>(before: ReadonlyMap<Key, Row>, after: ReadonlyMap<Key, Row>) {
  const changed: [Key, Row | undefined][] = [];
  if (before === after) return changed;
  for (const [key, row] of after) if (before.get(key) !== row) changed.push([key, row]);
  for (const key of before.keys()) if (!after.has(key)) changed.push([key, undefined]);
  return changed;
}

function entriesBetween(before: SessionTables, after: SessionTables): Entry[] {
  return SESSION_TABLES.flatMap((table) =>
    changedRows<string | number, unknown>(before[table], after[table]).map(([key, row]): Entry => [table, key, row]),
  );
}

/** A later entry replaces an earlier one. Calls and fingerprints are numbered in order, and are put in that order. */
function tablesOf(entries: Entry[]): SessionTables {
  const tableOf = (name: keyof SessionTables) => {
    const latest = new Map(entries.filter(([table]) => table === name).map(([, key, row]) => [key, row]));
    return new Map([...latest].filter(([, row]) => row).sort(([a], [b]) => (a < b ? -1 : 1)));
  };
  return Object.fromEntries(SESSION_TABLES.map((name) => [name, tableOf(name)])) as unknown as SessionTables;
}

/** What outlives the browser session too, and so is not sealed. `isTimed`: what the clock says counts. */
function lastingWrites(before: Snapshot, after: Snapshot, isTimed: boolean): RowWrite[] {
  const writes = changedRows(before.grants, after.grants).map(([id, grant]): RowWrite => ['grants', id, grant]);
  const putSetting = (name: string, value: unknown) => writes.push(['settings', name, { name, value }]);
  if (after.tallies !== before.tallies) putSetting(SETTINGS.tallies, [...after.tallies]);
  if (after.trusts !== before.trusts) putSetting(SETTINGS.trusts, [...after.trusts]);
  if (after.listedUnder !== before.listedUnder) putSetting(SETTINGS.listedUnder, after.listedUnder);
  // A step back is always stored, or the next worker would take it again.
  if (after.lastSeen < before.lastSeen || (after.lastSeen > before.lastSeen && isTimed))
    putSetting(SETTINGS.lastSeen, after.lastSeen);
  return writes;
}

async function alongsideOf(writes: RowWrite[]): Promise<Alongside | undefined> {
  if (!writes.length) return undefined;
  const rows = await Promise.all(writes.map(([, , row]) => row));
  return {
    tables: writes.map(([table]) => table),
    write(transaction) {
      for (const [index, [table, key]] of writes.entries()) {
        if (rows[index]) transaction.objectStore(table).put(rows[index]);
        else transaction.objectStore(table).delete(key);
      }
    },
  };
}

/** It reads while the session opens, because a call may be waiting. */
export async function openSnapshot(db: Database, opening: Promise<Session>) {
  const [session, found, grants, [tallies, lastSeen, listedUnder, trusts]] = await Promise.all([
    opening,
    db.sealed.where('name').below(ON_DEMAND).toArray(),
    db.grants.toArray(),
    db.settings.bulkGet(Object.values(SETTINGS)),
  ]);
  const sealed = session.isNew ? [] : found;
  const journal = sealed.filter(({ name }) => name.startsWith(JOURNAL));
  const read = async (rows: typeof sealed) => (await Promise.all(rows.map(session.unseal<Entry[]>))).flat();
  const [older, newer] = await Promise.all([read(sealed.filter((row) => !journal.includes(row))), read(journal)]);
  /** What the rows outside the journal hold. */
  let folded = tablesOf(older);
  let pages = Number(journal.at(-1)?.name.slice(JOURNAL.length) ?? 0);

  const restored: Snapshot = {
    ...tablesOf([...older, ...newer]),
    grants: new Map(grants.map((grant) => [grant.id, grant])),
    trusts: new Map(trusts?.value as [string, Trust][] | undefined),
    tallies: new Map(tallies?.value as [string, Tally][] | undefined),
    lastSeen: Number(lastSeen?.value ?? 0),
    listedUnder: String(listedUnder?.value ?? ''),
  };

  function journalWrites(entries: Entry[]): RowWrite[] {
    if (!entries.length) return [];
    // The database sorts by text.
    const name = JOURNAL + `${++pages}`.padStart(10, '0');
    return [['sealed', name, session.seal(name, entries)]];
  }

  function foldingWrites(after: SessionTables): RowWrite[] {
    const writes = entriesBetween(folded, after).map((entry): RowWrite => {
      const [table, key, row] = entry;
      return ['sealed', `${table} ${key}`, row && session.seal(`${table} ${key}`, [entry])];
    });
    return [...writes, ['sealed', IDBKeyRange.bound(JOURNAL, `${JOURNAL}:`)]];
  }

  return {
    restored,
    hasJournal: () => pages > 0,
    /** What takes the stored snapshot from one state to the next. Call `stored` once that is committed. */
    write(before: Snapshot, after: Snapshot, { isTimed, fold }: { isTimed: boolean; fold: boolean }) {
      const writes = fold ? foldingWrites(after) : journalWrites(entriesBetween(before, after));
      return {
        alongside: alongsideOf([...writes, ...lastingWrites(before, after, isTimed)]),
        stored(): void {
          if (fold) [folded, pages] = [after, 0];
        },
      };
    },
  };
}
