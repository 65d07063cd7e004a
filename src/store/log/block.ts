import type { AuditEvent } from '../../audit/event';
import { sitesOf } from '../../audit/event-sites';
import { isFollower } from '../../audit/row';
import { RISKS, VERDICTS } from '../../protocol/tool';

/**
 * The log is summarized in blocks of this many seqs, away from the path of a call. Queries read the summaries, so that
 * an append has next to no index to update.
 */
export const BLOCK_SIZE = 512;

/** The columns of one row in `Block.cells`. Sites and tools index `names`; a risk or verdict of 0 is none. */
export const CELL = { offset: 0, site: 1, frameSite: 2, tool: 3, risk: 4, verdict: 5, isCall: 6 } as const;
const CELLS_PER_ROW = 7;

export type Block = {
  index: number;
  names: string[];
  cells: Uint16Array;
  /** One for each row. */
  times: Float64Array;
  /** The span of all events, followers included. */
  earliest: number;
  latest: number;
  /** What each top-level site is charged for. */
  bytes: [site: string, bytes: number][];
  hasPasskey: boolean;
};

export function blockOf(seq: number): number {
  return Math.floor((seq - 1) / BLOCK_SIZE);
}

export function firstSeqOf(index: number): number {
  return index * BLOCK_SIZE + 1;
}

export function lastSeqOf(index: number): number {
  return (index + 1) * BLOCK_SIZE;
}

export function byBlock<T>(items: T[], seqOf: (item: T) => number): Map<number, T[]> {
  const groups = new Map<number, T[]>();
  for (const item of items) {
    const index = blockOf(seqOf(item));
    const group = groups.get(index) ?? [];
    group.push(item);
    groups.set(index, group);
  }
  return groups;
}

/** `weights` gives the bytes of each event by its seq. */
export function summarize(index: number, events: AuditEvent[], weights: Map<number, number>): Block {
  const ids = new Map([['', 0]]);
  const idOf = (name: string) => ids.get(name) ?? ids.set(name, ids.size).size - 1;
  const bytes = new Map<string, number>();
  const cells: number[] = [];
  const times: number[] = [];
  let [earliest, latest] = [Infinity, -Infinity];

  for (const event of events) {
    const time = Date.parse(event.time);
    const { top, frame } = sitesOf(event);
    const siteIds = [idOf(top), idOf(frame)];
    [earliest, latest] = [Math.min(earliest, time), Math.max(latest, time)];
    if (top && event.kind !== 'removal') bytes.set(top, (bytes.get(top) ?? 0) + (weights.get(event.seq) ?? 0));
    if (isFollower(event)) continue;
    times.push(time);
    cells.push(
      event.seq - firstSeqOf(index),
      ...siteIds,
      idOf('tool' in event ? event.tool : ''),
      'risk' in event ? RISKS.indexOf(event.risk) + 1 : 0,
      event.kind === 'decision' ? VERDICTS.indexOf(event.verdict) + 1 : 0,
      Number(event.kind === 'decision'),
    );
  }
  return {
    index,
    names: [...ids.keys()],
    cells: Uint16Array.from(cells),
    times: Float64Array.from(times),
    earliest,
    latest,
    bytes: [...bytes],
    hasPasskey: events.some((event) => event.kind === 'passkey'),
  };
}

export function cellOf(block: Block, row: number, column: number): number {
  return block.cells[row * CELLS_PER_ROW + column] ?? 0;
}
