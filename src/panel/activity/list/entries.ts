// One page of the list. A site can offer thousands of tools at once, and they must not push the calls out of sight.
import type { EventRow, Row } from '../../../audit/row';
import type { Filter } from '../../../store/log/filter';
import type { LogReader } from '../../../store/log/reader';

const ENTRIES_A_PAGE = 40;
/** What one page reads at most before it turns to the calls alone. */
const MOST_ROWS = 480;
const FOLDED_KINDS = ['registration', 'unguarded', 'definition_change', 'refusals'] as const;

type FoldedKind = (typeof FOLDED_KINDS)[number];

/** A run of events of one kind from one origin, the newest first. `seq` is the oldest's, so it holds as the run grows. */
export type Fold = { type: 'fold'; seq: number; kind: FoldedKind; origin: string; time: string; rows: EventRow[] };
export type Entry = Row | Fold;

export type EntryPage = {
  entries: Entry[];
  /** The seq of the newest row. */
  newest?: number;
  /** Before this seq, the page holds calls only. */
  callsOnlyBefore?: number;
  /** The `before` of the next page. */
  next?: number;
};

export async function readEntries(
  reader: LogReader,
  filter: Filter,
  { before, signal }: { before?: number; signal?: AbortSignal },
): Promise<EntryPage> {
  let { rows, next } = await reader.rows(filter, { before, limit: ENTRIES_A_PAGE, signal });
  while (next !== undefined && rows.length < MOST_ROWS && fold(rows).length < ENTRIES_A_PAGE) {
    const page = await reader.rows(filter, {
      before: next,
      limit: Math.min(rows.length * 2, MOST_ROWS - rows.length),
      signal,
    });
    [rows, next] = [[...rows, ...page.rows], page.next];
  }
  const all = fold(rows);
  const entries = all.slice(0, ENTRIES_A_PAGE);
  const page = { entries, newest: rows[0]?.seq, next: all.length > entries.length ? entries.at(-1)?.seq : next };
  const room = ENTRIES_A_PAGE - entries.length;
  if (room === 0 || next === undefined || filter.only) return page;

  const calls = await reader.rows({ ...filter, only: 'calls' }, { before: next, limit: room, signal });
  const last = calls.rows.at(-1);
  return last ? { ...page, entries: [...entries, ...calls.rows], callsOnlyBefore: next, next: last.seq } : page;
}

function fold(rows: Row[]): Entry[] {
  const entries: Entry[] = [];
  for (const row of rows) {
    const entry = foldOf(row) ?? row;
    const last = entries.at(-1);
    if (entry.type === 'fold' && last?.type === 'fold' && entry.kind === last.kind && entry.origin === last.origin) {
      last.rows.push(...entry.rows);
      last.seq = entry.seq;
    } else entries.push(entry);
  }
  return entries.map((entry) => (entry.type === 'fold' && entry.rows.length === 1 ? (entry.rows[0] ?? entry) : entry));
}

function foldOf(row: Row): Fold | undefined {
  if (row.type === 'call' || !('top_origin' in row.event)) return undefined;
  const { origin, time } = row.event;
  const kind = FOLDED_KINDS.find((name) => name === row.event.kind);
  return kind && { type: 'fold', seq: row.seq, kind, origin, time, rows: [row] };
}
