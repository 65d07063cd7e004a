// One page of the list. A site can offer thousands of tools at once, and they must not push the calls out of sight.
import type { AuditEvent, EventOf } from '../../../log/format/event';
import type { EventRow, Row } from '../../../log/format/row';
import type { Filter } from '../../../log/store/filter';
import type { Page } from '../../../log/store/pages';
import type { LogReader } from '../../../log/store/reader';

const ENTRIES_A_PAGE = 40;
/** What one page reads at most before it turns to the calls alone. */
const MOST_ROWS = 480;
const FOLDED_KINDS = ['registration', 'unguarded', 'definition_change', 'refusals', 'removal'] as const;

type Foldable = EventOf<(typeof FOLDED_KINDS)[number]>;

/** A run of events that one row can speak for, the newest first. `seq` is the oldest's, so it holds as the run grows. */
export type Fold = { type: 'fold'; seq: number; newest: Foldable; rows: EventRow[] };
export type Entry = Row | Fold;

export type EntryPage = {
  entries: Entry[];
  /** The seq of the newest row. */
  newest?: number;
  /** Before this seq, the page holds only calls that were logged one by one. `only` would show what it left out. */
  skipped?: { before: number; only: Filter['only'] };
  /** It is not among the entries. */
  cited?: Page['cited'];
  /** The `before` of the next page. */
  next?: number;
};

export async function readEntries(
  reader: LogReader,
  filter: Filter,
  { before, signal }: { before?: number; signal?: AbortSignal },
): Promise<EntryPage> {
  let { rows, next, cited } = await reader.rows(filter, { before, limit: ENTRIES_A_PAGE, signal });
  while (next !== undefined && rows.length < MOST_ROWS && fold(rows).length < ENTRIES_A_PAGE) {
    const page = await reader.rows(filter, {
      before: next,
      limit: Math.min(rows.length * 2, MOST_ROWS - rows.length),
      signal,
    });
    [rows, next] = [[...rows, ...page.rows], page.next];
  }
  const all = fold(rows.filter(({ seq }) => seq !== cited?.row.seq));
  const entries = all.slice(0, ENTRIES_A_PAGE);
  const page = { entries, cited, newest: rows[0]?.seq, next: all.length > entries.length ? entries.at(-1)?.seq : next };
  const room = ENTRIES_A_PAGE - entries.length;
  if (room === 0 || next === undefined || filter.only || cited) return page;

  const calls = await reader.rows({ ...filter, only: 'decisions' }, { before: next, limit: room, signal });
  const [last, flood] = [calls.rows.at(-1), rows.at(-1)];
  const only = flood?.type === 'event' && flood.event.kind !== 'refusals' ? 'events' : 'calls';
  return last
    ? { ...page, entries: [...entries, ...calls.rows], skipped: { before: next, only }, next: last.seq }
    : page;
}

function fold(rows: Row[]): Entry[] {
  const entries: Entry[] = [];
  for (const row of rows) {
    const last = entries.at(-1);
    if (row.type !== 'event' || !isFoldable(row.event)) entries.push(row);
    else if (last?.type === 'fold' && goesWith(last.newest, row.event)) {
      last.rows.push(row);
      last.seq = row.seq;
    } else entries.push({ type: 'fold', seq: row.seq, newest: row.event, rows: [row] });
  }
  return entries.map((entry) => (entry.type === 'fold' && entry.rows.length === 1 ? (entry.rows[0] ?? entry) : entry));
}

function isFoldable(event: AuditEvent): event is Foldable {
  return FOLDED_KINDS.some((kind) => kind === event.kind);
}

function goesWith(newer: Foldable, older: Foldable): boolean {
  // A large removal is logged in parts. A second erasure could take only what was logged after the first.
  const isSameAct = newer.kind !== 'removal' || newer.first < older.seq;
  return isSameAct && JSON.stringify(likenessOf(newer)) === JSON.stringify(likenessOf(older));
}

function likenessOf(event: Foldable): unknown[] {
  if (event.kind === 'removal') return [event.kind, event.cause, event.site];
  if (event.kind !== 'refusals') return [event.kind, event.origin];
  const { kind, origin, top_origin, tool, operations, agent, risk, reason_code, decided_by, input } = event;
  return [kind, origin, top_origin, tool, operations, agent, risk, reason_code, decided_by, input?.digest];
}
