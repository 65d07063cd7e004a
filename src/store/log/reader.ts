import type { CallRow } from '../../audit/row';
import type { Database } from '../database';
import type { Filter } from './filter';
import { type Overview, overviewer } from './overview';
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

const BLOCKS_OF_FIRST_PAGE = 4;

/** Reads the person's log or a reviewer's copy. Keep one for a view: it remembers the summaries between queries. */
export function openReader(db: Database): LogReader {
  const whole = overviewer(db);
  let firstPage: Promise<Page> | undefined;

  async function overview(): Promise<Overview> {
    // A view asks for everything in one turn. Its rows go first, or they would queue behind every summary of the log.
    await Promise.resolve();
    await firstPage?.catch(() => {});
    return whole();
  }

  return {
    async rows(filter = {}, options = {}) {
      if (!firstPage) {
        const newest = overviewer(db, { newest: BLOCKS_OF_FIRST_PAGE });
        firstPage = newest().then((part) => readPage(db, part, filter, options));
        const page = await firstPage;
        if (page.next !== undefined) return page;
      }
      return readPage(db, await overview(), filter, options);
    },
    story: async (call) => (await readRows(db, [call])).find((row) => row.type === 'call'),
    chart: async (filter = {}, bars = 24) => chartOf((await overview()).blocks, filter, bars),
    sites: async () => siteTallies((await overview()).blocks),
    tools: async (site) => toolTallies((await overview()).blocks, site),
  };
}
