import { isFollower, type Row, rowsOf } from '../../audit/row';
import { rowText, termsOf, wordsOf } from '../../audit/search-text';
import type { Database } from '../database';
import { type Block, CELL, cellOf, firstSeqOf } from './block';
import { EVERYWHERE, isAmong, type Places, placesOf } from './block-words';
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

/** Rows this close together are cheaper to read as one range. */
const NEAR = 8;

type Range = { first: number; last: number };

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
  for await (const [block, places] of candidates(overview, blocks, terms.flatMap(wordsOf))) {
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
async function* candidates(overview: Overview, blocks: Block[], parts: string[]): AsyncGenerator<[Block, Places]> {
  if (parts.length === 0) return yield* blocks.map((block): [Block, Places] => [block, EVERYWHERE]);
  for await (const [block, words] of overview.wordsOf(blocks)) {
    const places = placesOf(words, parts);
    if (places.lines) yield [block, places];
  }
}

/** `seqs` and the rows are newest first. */
export async function readRows(db: Database, seqs: number[]): Promise<Row[]> {
  const ranges: Range[] = [];
  for (const seq of seqs) {
    const range = ranges.at(-1);
    if (range && range.first - seq <= NEAR) range.first = seq;
    else ranges.push({ first: seq, last: seq });
  }
  const heads = ({ first, last }: Range) => db.events.where('seq').between(first, last, true, true).toArray();
  const lists = await db.transaction('r', db.events, () =>
    Promise.all([...ranges.map(heads), ...ranges.map(({ first, last }) => followersOf(db, first, last))]),
  );
  const wanted = new Set(seqs);
  const events = [
    ...lists
      .slice(0, ranges.length)
      .flat()
      .filter((event) => !isFollower(event)),
    ...lists.slice(ranges.length).flat(),
  ];
  return rowsOf(events)
    .filter(({ seq }) => wanted.has(seq))
    .sort((a, b) => b.seq - a.seq);
}

function hasTerms(row: Row, terms: string[]): boolean {
  if (terms.length === 0) return true;
  const text = rowText(row);
  return terms.every((term) => text.includes(term));
}
