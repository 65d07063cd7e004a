import type { CallRow } from '../../audit/row';
import type { Database } from '../database';
import type { Filter } from './filter';
import { overviewer } from './overview';
import { type Page, type PageOptions, readPage, readRows } from './pages';
import { type Bar, chartOf, type SiteTally, siteTallies, type ToolTally, toolTallies } from './tallies';

export type LogReader = {
  /** One row for each call, with its latest status, and one for each event that belongs to no call. */
  rows(filter?: Filter, options?: PageOptions): Promise<Page>;
  /** The call whose decision has this seq. */
  story(call: number): Promise<CallRow | undefined>;
  /** It takes no account of the filter's text. */
  chart(filter?: Filter, bars?: number): Promise<Bar[]>;
  sites(): Promise<SiteTally[]>;
  tools(site?: string): Promise<ToolTally[]>;
};

/** Reads the person's log or a reviewer's copy. Keep one for a view: it remembers the summaries between queries. */
export function openReader(db: Database): LogReader {
  const overview = overviewer(db);
  return {
    rows: async (filter = {}, options = {}) => readPage(db, await overview(), filter, options),
    story: async (call) => (await readRows(db, [call])).find((row) => row.type === 'call'),
    chart: async (filter = {}, bars = 24) => chartOf((await overview()).blocks, filter, bars),
    sites: async () => siteTallies((await overview()).blocks),
    tools: async (site) => toolTallies((await overview()).blocks, site),
  };
}
