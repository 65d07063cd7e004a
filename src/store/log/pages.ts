import { type Row, rowsOf } from '../../audit/row';
import { searchText, termsOf, wordsOf } from '../../audit/search-text';
import type { Database } from '../database';
import { type Block, byBlock, CELL, cellOf, firstSeqOf } from './block';
import { EVERYWHERE, indexWords, isAmong, mergeWords, type Places, placesOf, rowSeqOf } from './block-words';
import { followersOf } from './events';
import { type Filter, forEachMatch } from './filter';
import type { Overview } from './overview';

export type PageOptions = {
  /** The `next` of the page before. */
  before?: number;
  limit?: number;
  signal?: AbortSignal;
};

/** Newest first. `next` is absent when there are surely no more rows. */
export type Page = { rows: Row[]; next?: number };

/** The newest blocks often fill a page, so the search index is read in growing steps. */
const FIRST_STEP = 8;
const LARGEST_STEP = 256;
/** Rows this close together are cheaper to read as one range. */
const NEAR = 8;

export async function readPage(db: Database, overview: Overview, filter: Filter, options: PageOptions): Promise<Page> {
  const { before = Infinity, limit = 50, signal } = options;
  const terms = termsOf(filter.text ?? '');
  const rows: Row[] = [];
  let seqs: number[] = [];

  async function load(): Promise<void> {
    const [batch, rest] = [seqs.slice(0, limit + 1), seqs.slice(limit + 1)];
    seqs = rest;
    for (const row of await readRows(db, batch)) if (hasTerms(row, terms)) rows.push(row);
    signal?.throwIfAborted();
  }

  const blocks = overview.blocks.filter((block) => firstSeqOf(block.index) < before).reverse();
  for await (const [block, places] of candidates(db, overview, blocks, terms.flatMap(wordsOf))) {
    signal?.throwIfAborted();
    forEachMatch(block, filter, (row) => {
      const offset = cellOf(block, row, CELL.offset);
      const seq = firstSeqOf(block.index) + offset;
      if (seq < before && isAmong(places, offset)) seqs.push(seq);
    });
    while (rows.length <= limit && rows.length + seqs.length > limit) await load();
    if (rows.length > limit) return { rows: rows.slice(0, limit), next: rows[limit - 1]?.seq };
  }
  await load();
  return { rows };
}

/** Each block in which all of `parts` may occur, with where. */
async function* candidates(
  db: Database,
  { tail }: Overview,
  blocks: Block[],
  parts: string[],
): AsyncGenerator<[Block, Places]> {
  if (parts.length === 0) return yield* blocks.map((block): [Block, Places] => [block, EVERYWHERE]);
  const unindexed = byBlock(tail, rowSeqOf);
  for (let at = 0, step = FIRST_STEP; at < blocks.length; at += step, step = Math.min(step * 4, LARGEST_STEP)) {
    const group = blocks.slice(at, at + step);
    const stored = await db.blockWords
      .where('index')
      .between(group.at(-1)?.index, group[0]?.index, true, true)
      .toArray();
    const byIndex = new Map(stored.map((words) => [words.index, words]));
    for (const block of group) {
      const recent = unindexed.get(block.index);
      const words = recent
        ? mergeWords(byIndex.get(block.index), indexWords(block.index, recent))
        : byIndex.get(block.index);
      const places = words && placesOf(words, parts);
      if (places?.lines) yield [block, places];
    }
  }
}

/** `seqs` and the rows are newest first. */
export async function readRows(db: Database, seqs: number[]): Promise<Row[]> {
  const ranges: { first: number; last: number }[] = [];
  for (const seq of seqs) {
    const range = ranges.at(-1);
    if (range && range.first - seq <= NEAR) range.first = seq;
    else ranges.push({ first: seq, last: seq });
  }
  const [heads, ...followers] = await db.transaction('r', db.events, () =>
    Promise.all([db.events.bulkGet(seqs), ...ranges.map(({ first, last }) => followersOf(db, first, last))]),
  );
  return rowsOf([...heads.filter((event) => event !== undefined), ...followers.flat()]);
}

function hasTerms(row: Row, terms: string[]): boolean {
  if (terms.length === 0) return true;
  const text = (row.type === 'call' ? [row.decision, ...row.followers] : [row.event]).map(searchText).join(' ');
  return terms.every((term) => text.includes(term));
}
