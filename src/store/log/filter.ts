import { RISKS, type Risk, VERDICTS, type Verdict } from '../../protocol/tool';
import { type Block, CELL, cellOf } from './block';

export type Filter = {
  /** As `siteOf` gives it. It matches the site of the tab or of the frame. */
  site?: string;
  tool?: string;
  risk?: Risk;
  verdict?: Verdict;
  /** Milliseconds since 1970: from this time on, and before that one. */
  from?: number;
  to?: number;
  only?: 'calls' | 'events';
  /** Each of its words must occur in the row's events, in any case. */
  text?: string;
};

/** Visits the rows of a block that pass all of a filter but its text, newest first. */
export function forEachMatch(block: Block, filter: Filter, visit: (row: number) => void): void {
  const { from = -Infinity, to = Infinity } = filter;
  const site = filter.site ? block.names.indexOf(filter.site) : 0;
  const tool = filter.tool ? block.names.indexOf(filter.tool) : 0;
  if (site < 0 || tool < 0 || block.latest < from || block.earliest >= to) return;
  const risk = filter.risk ? RISKS.indexOf(filter.risk) + 1 : 0;
  const verdict = filter.verdict ? VERDICTS.indexOf(filter.verdict) + 1 : 0;
  const isCall = Number(filter.only === 'calls');

  for (let row = block.times.length - 1; row >= 0; row--) {
    const time = block.times[row] ?? 0;
    const isMatch =
      time >= from &&
      time < to &&
      (!site || cellOf(block, row, CELL.site) === site || cellOf(block, row, CELL.frameSite) === site) &&
      (!tool || cellOf(block, row, CELL.tool) === tool) &&
      (!risk || cellOf(block, row, CELL.risk) === risk) &&
      (!verdict || cellOf(block, row, CELL.verdict) === verdict) &&
      (!filter.only || cellOf(block, row, CELL.isCall) === isCall);
    if (isMatch) visit(row);
  }
}
