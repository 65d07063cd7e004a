import type { Database } from '../../store/database';
import type { AuditEvent } from '../format/event';
import { type Block, summarize } from './block';
import { blockOf, byBlock } from './block-seqs';
import { type LogState, readLogState } from './log-state';
import { restStarts } from './rest-starts';
import { weigh, weighWith } from './weights';
import { type RememberedWords, wordIndex } from './word-index';

/** The whole log in brief: a summary of every block, oldest first, and the events that have no stored summary yet. */
export type Overview = { blocks: Block[]; tail: AuditEvent[]; wordsOf: ReturnType<typeof wordIndex> };

type Stored = { connection: IDBDatabase; state: LogState; blocks: Block[]; tail: AuditEvent[]; words: RememberedWords };

type Options = {
  /** Weighs the tail with its definitions, which take a read each. */
  isExact?: boolean;
  /** Leaves out all but this many stored summaries. */
  newest?: number;
};

/** Gives a function for the current overview, which reads only what is new since its last call. */
export function overviewer(db: Database, { isExact, newest = Infinity }: Options = {}): () => Promise<Overview> {
  let last: (Stored & { overview: Overview }) | undefined;
  let running: Promise<Overview> | undefined;

  async function refresh(): Promise<Overview> {
    const stored = await db.transaction('r', [db.logState, db.blocks, db.events], () => readSince(db, last, newest));
    if (stored === last) return last.overview;
    const weights = isExact ? await weigh(db, stored.tail) : weighWith(stored.tail, []);
    const starts = await restStarts(db, stored.tail);
    const fresh = [...byBlock(stored.tail, (event) => event.seq)].map(([at, group]) =>
      summarize(at, group, weights, starts),
    );
    const { blocks, tail, words } = stored;
    last = {
      ...stored,
      overview: { blocks: [...blocks, ...fresh], tail, wordsOf: wordIndex(db, tail, starts, words) },
    };
    return last.overview;
  }

  return () => {
    // One after another, so that queries which start together read the summaries once.
    running = running ? running.then(refresh, refresh) : refresh();
    return running;
  };
}

async function readSince(db: Database, last: Stored | undefined, newest: number): Promise<Stored> {
  const state = await readLogState(db);
  const connection = db.backendDB();
  // Only a removal, or the renewal of older summaries, changes what has been read before.
  const isAsRead = last?.state.removed === state.removed && last.state.version === state.version;
  const known = isAsRead && last.connection === connection ? last : undefined;
  const tail = known?.tail.filter((event) => event.seq > state.summarized) ?? [];
  const [newBlocks, newEvents] = await Promise.all([
    db.blocks
      .where('index')
      .above(Math.max(blockOf(known?.state.summarized ?? 0), blockOf(state.summarized) - newest))
      .toArray(),
    db.events
      .where('seq')
      .above(tail.at(-1)?.seq ?? state.summarized)
      .toArray(),
  ]);
  if (known && newBlocks.length + newEvents.length === 0) return known;
  const words = known && newBlocks.length === 0 ? known.words : { blocks: new Map(), bytes: 0 };
  return { connection, state, words, blocks: [...(known?.blocks ?? []), ...newBlocks], tail: [...tail, ...newEvents] };
}

/** The bytes that each top-level site has in the log. */
export function bytesBySite(blocks: Block[]): Map<string, number> {
  const totals = new Map<string, number>();
  for (const [site, bytes] of blocks.flatMap((block) => block.bytes)) totals.set(site, (totals.get(site) ?? 0) + bytes);
  return totals;
}
