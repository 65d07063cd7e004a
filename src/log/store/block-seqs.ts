/**
 * The log is summarized in blocks of this many seqs, away from the path of a call. Queries read the summaries, so that
 * an append has next to no index to update.
 */
export const BLOCK_SIZE = 512;

export function blockOf(seq: number): number {
  return Math.floor((seq - 1) / BLOCK_SIZE);
}

export function firstSeqOf(index: number): number {
  return index * BLOCK_SIZE + 1;
}

export function lastSeqOf(index: number): number {
  return (index + 1) * BLOCK_SIZE;
}

export function groupedBy<T, Key>(items: T[], keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? [];
    group.push(item);
    groups.set(key, group);
  }
  return groups;
}

export function byBlock<T>(items: T[], seqOf: (item: T) => number): Map<number, T[]> {
  return groupedBy(items, (item) => blockOf(seqOf(item)));
}
