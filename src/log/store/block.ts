import { RISKS, VERDICTS } from '../../protocol/tool';
import { callsOf } from '../format/counting';
import type { AuditEvent } from '../format/event';
import { sitesOf } from '../format/event-sites';
import { isFollower } from '../format/row';
import { firstSeqOf } from './block-seqs';
import { type RestStarts, rowSeqOf } from './rest-starts';
import { SUMMARY_VERSION } from './summary-version';

/** The columns of one row in `Block.cells`. Sites and tools index `names`; a risk or verdict of 0 is none. */
export const CELL = { offset: 0, site: 1, frameSite: 2, tool: 3, risk: 4, verdict: 5, kind: 6 } as const;
/** What a row is. `otherCall` is a count of refusals, or the rest of a call whose decision is absent. */
export const ROW_KIND = { event: 0, decision: 1, otherCall: 2, removal: 3 } as const;
const CELLS_PER_ROW = 7;

export type Block = {
  index: number;
  /** The `SUMMARY_VERSION` that made it, and its words. */
  version?: string;
  names: string[];
  cells: Uint16Array;
  /** One for each row. */
  times: Float64Array;
  /** Each row's agent, as an index of `names`. Absent where no row has one. */
  agents?: Uint16Array;
  /** How many calls each row counts as. Absent where that is one for each decision, and none for any other row. */
  calls?: Float64Array;
  /** The span of all events, followers included. */
  earliest: number;
  latest: number;
  /** What each top-level site is charged for. */
  bytes: [site: string, bytes: number][];
  hasPasskey: boolean;
};

/** `weights` gives the bytes of each event by its seq. */
export function summarize(
  index: number,
  events: AuditEvent[],
  weights: Map<number, number>,
  starts: RestStarts,
): Block {
  const ids = new Map([['', 0]]);
  const idOf = (name: string) => ids.get(name) ?? ids.set(name, ids.size).size - 1;
  const bytes = new Map<string, number>();
  const cells: number[] = [];
  const times: number[] = [];
  const agents: number[] = [];
  const calls: number[] = [];
  let isOneEach = true;
  let [earliest, latest] = [Infinity, -Infinity];

  for (const event of events) {
    const time = Date.parse(event.time);
    const { top, frame } = sitesOf(event);
    const siteIds = [idOf(top), idOf(frame)];
    [earliest, latest] = [Math.min(earliest, time), Math.max(latest, time)];
    if (top && event.kind !== 'removal') bytes.set(top, (bytes.get(top) ?? 0) + (weights.get(event.seq) ?? 0));
    if (rowSeqOf(event, starts) !== event.seq) continue;
    const { count = 0, verdict = event.kind === 'decision' ? event.verdict : undefined } = callsOf(event) ?? {};
    calls.push(count);
    isOneEach &&= count === Number(event.kind === 'decision');
    times.push(time);
    agents.push(idOf(('agent' in event && event.agent) || ''));
    cells.push(
      event.seq - firstSeqOf(index),
      ...siteIds,
      idOf('tool' in event ? event.tool : ''),
      'risk' in event && event.risk ? RISKS.indexOf(event.risk) + 1 : 0,
      verdict ? VERDICTS.indexOf(verdict) + 1 : 0,
      rowKindOf(event),
    );
  }
  return {
    index,
    version: SUMMARY_VERSION,
    names: [...ids.keys()],
    cells: Uint16Array.from(cells),
    times: Float64Array.from(times),
    ...(agents.some(Boolean) && { agents: Uint16Array.from(agents) }),
    ...(!isOneEach && { calls: Float64Array.from(calls) }),
    earliest,
    latest,
    bytes: [...bytes],
    hasPasskey: events.some((event) => event.kind === 'passkey'),
  };
}

function rowKindOf(event: AuditEvent): number {
  if (event.kind === 'decision' || event.kind === 'removal') return ROW_KIND[event.kind];
  return event.kind === 'refusals' || isFollower(event) ? ROW_KIND.otherCall : ROW_KIND.event;
}

export function callsInRow(block: Block, row: number): number {
  return block.calls?.[row] ?? Number(cellOf(block, row, CELL.kind) === ROW_KIND.decision);
}

export function cellOf(block: Block, row: number, column: number): number {
  return block.cells[row * CELLS_PER_ROW + column] ?? 0;
}
