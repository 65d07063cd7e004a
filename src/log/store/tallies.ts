import { VERDICTS, type Verdict } from '../../protocol/tool';
import { type Block, CELL, callsInRow, cellOf, ROW_KIND } from './block';
import { type Filter, forEachMatch } from './filter';
import { bytesBySite } from './overview';

export type Bar = { from: number; to: number } & Record<Verdict, number>;
export type SiteTally = { site: string; calls: number; bytes: number };
export type ToolTally = { tool: string; calls: number };

/** Calls by verdict in equal spans of time, over the filter's period or else that of its calls. Empty without calls. */
export function chartOf(blocks: Block[], filter: Filter, barCount: number): Bar[] {
  let [earliest, latest] = [Infinity, -Infinity];
  for (const block of blocks) {
    forEachMatch(block, filter, (row) => {
      if (callsInRow(block, row) === 0) return;
      earliest = Math.min(earliest, block.times[row] ?? 0);
      latest = Math.max(latest, block.times[row] ?? 0);
    });
  }
  if (earliest > latest) return [];

  const start = filter.from ?? earliest;
  const span = Math.ceil(((filter.to ?? latest + 1) - start) / barCount);
  const counts = new Float64Array(barCount * VERDICTS.length);
  for (const block of blocks) {
    forEachMatch(block, filter, (row) => {
      const calls = callsInRow(block, row);
      if (calls === 0) return;
      const bar = Math.floor(((block.times[row] ?? 0) - start) / span);
      const at = bar * VERDICTS.length + cellOf(block, row, CELL.verdict) - 1;
      counts[at] = (counts[at] ?? 0) + calls;
    });
  }
  return Array.from({ length: barCount }, (_, bar) => {
    const [allow = 0, warn = 0, ask = 0, deny = 0] = counts.subarray(bar * VERDICTS.length);
    return { from: start + bar * span, to: start + (bar + 1) * span, allow, warn, ask, deny };
  });
}

export function siteTallies(blocks: Block[]): SiteTally[] {
  const bytes = bytesBySite(blocks);
  return callsByName(blocks, {}, [CELL.site, CELL.frameSite]).map(([site, calls]) => ({
    site,
    calls,
    bytes: bytes.get(site) ?? 0,
  }));
}

export function toolTallies(blocks: Block[], site?: string): ToolTally[] {
  return callsByName(blocks, { site }, [CELL.tool]).map(([tool, calls]) => ({ tool, calls }));
}

export function agentNames(blocks: Block[]): string[] {
  return [
    ...new Set(blocks.flatMap(({ agents = [], names }) => [...new Set(agents)].map((id) => names[id] ?? ''))),
  ].filter(Boolean);
}

/** Every name in `columns`, the most called first. A row counts once for a name that it has twice. */
function callsByName(blocks: Block[], filter: Filter, columns: number[]): [string, number][] {
  const totals = new Map<string, number>();
  for (const block of blocks) {
    const calls: number[] = [];
    forEachMatch(block, filter, (row) => {
      // A site of which only the record of its removal is left is no longer one of the log's.
      if (cellOf(block, row, CELL.kind) === ROW_KIND.removal) return;
      let previous = 0;
      for (const column of columns) {
        const id = cellOf(block, row, column);
        if (id !== previous) calls[id] = (calls[id] ?? 0) + callsInRow(block, row);
        previous = id;
      }
    });
    calls.forEach((count, id) => {
      const name = block.names[id];
      if (name) totals.set(name, (totals.get(name) ?? 0) + count);
    });
  }
  return [...totals].sort(([a, aCalls], [b, bCalls]) => bCalls - aCalls || (a < b ? -1 : 1));
}
