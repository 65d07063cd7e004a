import type { Database } from '../../store/database';
import type { EventOf } from '../format/event';
import type { CallRow } from '../format/row';
import type { Filter } from './filter';
import { type Overview, overviewer } from './overview';
import { type Page, type PageOptions, readPage, readRows } from './pages';
import { agentNames, type Bar, chartOf, type SiteTally, siteTallies, type ToolTally, toolTallies } from './tallies';

export type LogReader = {
  /** One row for each call, with its latest status, and one for each event that belongs to no call. */
  rows(filter?: Filter, options?: PageOptions): Promise<Page>;
  /** The call whose decision has this seq. */
  story(call: number): Promise<CallRow | undefined>;
  /** It takes no account of the filter's text. */
  chart(filter?: Filter, bars?: number): Promise<Bar[]>;
  sites(): Promise<SiteTally[]>;
  tools(site?: string): Promise<ToolTally[]>;
  agents(): Promise<string[]>;
};

type ReaderOptions = {
  isFile?: boolean;
  /** The words on the row of a change of rules. They come from two rulesets, and so are in no event and no index. */
  changeText?(db: Database, event: EventOf<'ruleset'>): Promise<string>;
};

const BLOCKS_OF_FIRST_PAGE = 4;

/** Reads the person's log, or the copy of a file. Keep one for a view: it remembers the summaries between queries. */
export function openReader(db: Database, { isFile = false, changeText }: ReaderOptions = {}): LogReader {
  const log = { db, isFile };
  const whole = overviewer(db);
  let firstPage: Promise<Page> | undefined;
  const changeTexts = new Map<number, string>();

  async function overview(): Promise<Overview> {
    // A view asks for everything in one turn. Its rows go first, or they would queue behind every summary of the log.
    await Promise.resolve();
    await firstPage?.catch(() => {});
    return whole();
  }

  async function changesIn(summaries: Overview, { signal }: PageOptions): Promise<Map<number, string>> {
    if (!changeText) return changeTexts;
    const { rows } = await readPage(log, summaries, { only: 'events', text: 'ruleset' }, { limit: Infinity, signal });
    for (const row of rows) {
      if (row.type !== 'event' || row.event.kind !== 'ruleset' || changeTexts.has(row.seq)) continue;
      changeTexts.set(row.seq, (await changeText(db, row.event)).toLowerCase());
    }
    return changeTexts;
  }

  return {
    async rows(filter = {}, options = {}) {
      if (!firstPage && !filter.text) {
        const newest = overviewer(db, { newest: BLOCKS_OF_FIRST_PAGE });
        firstPage = newest().then((part) => readPage(log, part, filter, options));
        const page = await firstPage;
        if (page.next !== undefined) return page;
      }
      const summaries = await overview();
      const unindexed = filter.text ? await changesIn(summaries, options) : undefined;
      return readPage({ ...log, unindexed }, summaries, filter, options);
    },
    story: async (call) => (await readRows(log, [call])).find((row) => row.type === 'call'),
    chart: async (filter = {}, bars = 24) => chartOf((await overview()).blocks, filter, bars),
    sites: async () => siteTallies((await overview()).blocks),
    tools: async (site) => toolTallies((await overview()).blocks, site),
    agents: async () => agentNames((await overview()).blocks),
  };
}
