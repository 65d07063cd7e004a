import { RISKS, type Risk, VERDICTS, type Verdict } from '../../protocol/tool';
import { type Block, CELL, cellOf, ROW_KIND } from './block';

const KINDS = {
  calls: [ROW_KIND.decision, ROW_KIND.otherCall],
  decisions: [ROW_KIND.decision],
  events: [ROW_KIND.event, ROW_KIND.removal],
};

export type Filter = {
  /** As `siteOf` gives it. It matches the site of the tab or of the frame. */
  site?: string;
  tool?: string;
  agent?: string;
  risk?: Risk;
  verdict?: Verdict;
  /** Milliseconds since 1970: from this time on, and before that one. */
  from?: number;
  to?: number;
  /** `decisions` are the calls that were logged one by one, from their start. */
  only?: keyof typeof KINDS;
  /** The row must match each of its terms, as `termsOf` reads them. */
  text?: string;
};

/** Visits the rows of a block that pass all of a filter but its text, newest first. */
export function forEachMatch(block: Block, filter: Filter, visit: (row: number) => void): void {
  const { from = -Infinity, to = Infinity } = filter;
  const site = filter.site ? block.names.indexOf(filter.site) : 0;
  const tool = filter.tool ? block.names.indexOf(filter.tool) : 0;
  const agent = filter.agent ? block.names.indexOf(filter.agent) : 0;
  if (site < 0 || tool < 0 || agent < 0 || block.latest < from || block.earliest >= to) return;
  const risk = filter.risk ? RISKS.indexOf(filter.risk) + 1 : 0;
  const verdict = filter.verdict ? VERDICTS.indexOf(filter.verdict) + 1 : 0;
  const kinds: number[] | undefined = filter.only && KINDS[filter.only];

  for (let row = block.times.length - 1; row >= 0; row--) {
    const time = block.times[row] ?? 0;
    const isMatch =
      time >= from &&
      time < to &&
      (!site || cellOf(block, row, CELL.site) === site || cellOf(block, row, CELL.frameSite) === site) &&
      (!tool || cellOf(block, row, CELL.tool) === tool) &&
      (!agent || block.agents?.[row] === agent) &&
      (!risk || cellOf(block, row, CELL.risk) === risk) &&
      (!verdict || cellOf(block, row, CELL.verdict) === verdict) &&
      (!kinds || kinds.includes(cellOf(block, row, CELL.kind)));
    if (isMatch) visit(row);
  }
}
