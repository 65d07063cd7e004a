import type { Database } from '../../store/database';
import { callOf, isFollower, type Row, rowOf } from '../format/row';
import { VOCABULARY } from '../format/row-words';
import { type Clue, type Term, termsOf } from '../format/search-terms';
import { rowText } from '../format/search-text';
import { type Block, CELL, cellOf } from './block';
import { blockOf, firstSeqOf, groupedBy } from './block-seqs';
import {
  type BlockWords,
  both,
  EVERYWHERE,
  either,
  isAmong,
  NOWHERE,
  type Places,
  placeAt,
  placesOf,
} from './block-words';
import { followersOf } from './events';
import { type Filter, forEachMatch } from './filter';
import type { Overview } from './overview';
import { restStarts, rowSeqOf } from './rest-starts';
import { SUMMARY_VERSION } from './summary-version';

/**
 * `isFile`: it is the copy of an export, in which nothing more will happen. `unindexed` has, by their seq, the text
 * of rows that show more than their events hold.
 */
type ReadLog = { db: Database; isFile: boolean; unindexed?: Map<number, string> };

export type PageOptions = {
  /** The `next` of the page before. */
  before?: number;
  limit?: number;
  signal?: AbortSignal;
};

/**
 * Newest first. `next` is absent when there are surely no more rows. If the search is for a number alone, `cited` is the
 * event of that number with its row, on whichever page that lies.
 */
export type Page = { rows: Row[]; next?: number; cited?: { seq: number; row: Row } };

/** Rows this close together are cheaper to read as one range. */
const NEAR = 8;

type Range = { first: number; last: number };
/** `row` is the seq of the row that shows the term's event. `rows` match whatever the index says. */
type Sought = Term & { row?: number; rows: number[] };

export async function readPage(log: ReadLog, overview: Overview, filter: Filter, options: PageOptions): Promise<Page> {
  const { before = Infinity, limit = 50, signal } = options;
  const terms = await Promise.all(termsOf(filter.text ?? '').map((term) => withRows(log, term)));
  const cited = await citedBy(log, overview, filter, terms);
  const rows: Row[] = [];
  let seqs: number[] = [];

  async function load(): Promise<void> {
    const [batch, rest] = [seqs.slice(0, limit + 1), seqs.slice(limit + 1)];
    seqs = rest;
    for (const row of await readRows(log, batch)) if (hasTerms(log, row, terms)) rows.push(row);
    signal?.throwIfAborted();
  }

  const blocks = overview.blocks.filter((block) => firstSeqOf(block.index) < before).reverse();
  for await (const [block, places] of candidates(overview, blocks, terms)) {
    signal?.throwIfAborted();
    forEachMatch(block, filter, (row) => {
      const offset = cellOf(block, row, CELL.offset);
      const seq = firstSeqOf(block.index) + offset;
      if (seq < before && isAmong(places, offset)) seqs.push(seq);
    });
    while (rows.length <= limit && rows.length + seqs.length > limit) await load();
    if (rows.length > limit) return { rows: rows.slice(0, limit), next: rows[limit - 1]?.seq, cited };
  }
  await load();
  return { rows, cited };
}

async function withRows({ db, unindexed = new Map() }: ReadLog, term: Term): Promise<Sought> {
  const row = term.seq === undefined ? undefined : await rowShowing(db, term.seq);
  const rows = [...unindexed].filter(([, text]) => term.isIn(text)).map(([seq]) => seq);
  return { ...term, row, rows: row ? [row, ...rows] : rows };
}

async function rowShowing(db: Database, seq: number): Promise<number | undefined> {
  const event = await db.events.get(seq);
  if (event) return rowSeqOf(event, await restStarts(db, [event]));
  // The rest of a call is found by the number of its absent decision too.
  return (await followersOf(db, seq))[0]?.seq;
}

async function citedBy(log: ReadLog, { blocks }: Overview, filter: Filter, terms: Sought[]): Promise<Page['cited']> {
  const { seq, row: rowSeq } = (terms.length === 1 && terms[0]) || {};
  const block = rowSeq && blocks.find(({ index }) => index === blockOf(rowSeq));
  if (!seq || !block) return undefined;
  let isMatch = false;
  forEachMatch(block, filter, (row) => {
    isMatch ||= firstSeqOf(block.index) + cellOf(block, row, CELL.offset) === rowSeq;
  });
  const [row] = isMatch ? await readRows(log, [rowSeq]) : [];
  return row && { seq, row };
}

/** Each block in which all of `terms` may match, with where. */
async function* candidates(overview: Overview, blocks: Block[], terms: Sought[]): AsyncGenerator<[Block, Places]> {
  if (terms.length === 0) return yield* blocks.map((block): [Block, Places] => [block, EVERYWHERE]);
  const loosened = terms.map((term) => ({ ...term, clues: term.clues.map(forOutdatedIndex) }));
  for await (const [block, words] of overview.wordsOf(blocks)) {
    const sought = block.version === SUMMARY_VERSION ? terms : loosened;
    const places = sought.reduce((all, term) => (all.lines ? both(all, placesOfTerm(words, term)) : all), EVERYWHERE);
    if (places.lines) yield [block, places];
  }
}

/** Until it is renewed, the index that another version made may lack the rows' own words, and a word's `#`. */
function forOutdatedIndex(clues: Clue[]): Clue[] {
  return clues
    .map((clue) => ({ ...clue, text: clue.text.replace('#', '') }))
    .filter(({ text }) => !VOCABULARY.includes(text));
}

function placesOfTerm(words: BlockWords, { clues, rows }: Sought): Places {
  const known = rows.filter((row) => blockOf(row) === words.index).map((row) => placeAt(row - firstSeqOf(words.index)));
  return [...known, ...clues.map((all) => placesOf(words, all))].reduce(either, NOWHERE);
}

/** The rows that begin at `seqs`. Both are newest first. */
export async function readRows({ db, isFile }: ReadLog, seqs: number[]): Promise<Row[]> {
  const ranges: Range[] = [];
  for (const seq of seqs) {
    const range = ranges.at(-1);
    if (range && range.first - seq <= NEAR) range.first = seq;
    else ranges.push({ first: seq, last: seq });
  }
  const wanted = new Set(seqs);
  const eventsIn = ({ first, last }: Range) => db.events.where('seq').between(first, last, true, true).toArray();
  const [events, followers] = await db.transaction('r', db.events, () =>
    Promise.all([
      Promise.all(ranges.map(eventsIn)),
      Promise.all(ranges.map(({ first, last }) => followersOf(db, first, last))),
    ]),
  );
  const byCall = groupedBy(followers.flat(), callOf);
  const heads = events
    .flat()
    .filter(({ seq }) => wanted.has(seq))
    .sort((a, b) => b.seq - a.seq);
  return Promise.all(
    heads.map(async (head) =>
      rowOf(head, isFollower(head) ? await followersOf(db, head.call) : (byCall.get(head.seq) ?? []), isFile),
    ),
  );
}

function hasTerms({ isFile }: ReadLog, row: Row, terms: Sought[]): boolean {
  if (terms.length === 0) return true;
  const text = rowText(row, isFile);
  return terms.every((term) => term.rows.includes(row.seq) || term.isIn(text));
}
