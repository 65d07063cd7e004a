import type { AuditEvent } from '../../audit/event';
import type { Database } from '../database';
import type { Tables } from '../schema';
import { above } from '../table';
import { type Block, blockOf, byBlock, summarize } from './block';
import { type LogState, readLogState } from './log-state';
import { weigh, weighWith } from './weights';
import { type RememberedWords, wordIndex } from './word-index';

/** The whole log in brief: a summary of every block, oldest first, and the events that have no stored summary yet. */
export type Overview = { blocks: Block[]; tail: AuditEvent[]; wordsOf: ReturnType<typeof wordIndex> };

type Stored = { state: LogState; blocks: Block[]; tail: AuditEvent[]; words: RememberedWords };

type Options = {
  /** Weighs the tail with its definitions, which take a read each. */
  isExact?: boolean;
  /** Leaves out all but this many stored summaries. */
  newest?: number;
};

/** Gives a function for the current overview, which reads only what is new since its last call. */
export function overviewer(db: Database, { isExact, newest = Infinity }: Options = {}): () => Promise<Overview> {
  let last: (Stored & { connection: IDBDatabase; overview: Overview }) | undefined;
  let running: Promise<Overview> | undefined;

  async function refresh(): Promise<Overview> {
    const connection = await db.connection();
    const known = last?.connection === connection ? last : undefined;
    const stored = await db.transaction('readonly', ['logState', 'blocks', 'events'], (tables) =>
      readSince(tables, known, newest),
    );
    if (stored === known) return known.overview;
    const weights = isExact ? await weigh(db, stored.tail) : weighWith(stored.tail, []);
    const fresh = [...byBlock(stored.tail, (event) => event.seq)].map(([at, group]) => summarize(at, group, weights));
    const { blocks, tail, words } = stored;
    const overview = { blocks: [...blocks, ...fresh], tail, wordsOf: wordIndex(db, tail, words) };
    last = { ...stored, connection, overview };
    return overview;
  }

  return () => {
    // One after another, so that queries which start together read the summaries once.
    running = running ? running.then(refresh, refresh) : refresh();
    return running;
  };
}

async function readSince(
  tables: Pick<Tables, 'logState' | 'blocks' | 'events'>,
  last: Stored | undefined,
  newest: number,
): Promise<Stored> {
  const state = await readLogState(tables);
  // Only a removal changes what has been read before.
  const known = last?.state.removed === state.removed ? last : undefined;
  const tail = known?.tail.filter((event) => event.seq > state.summarized) ?? [];
  const [newBlocks, newEvents] = await Promise.all([
    tables.blocks.all(above(Math.max(blockOf(known?.state.summarized ?? 0), blockOf(state.summarized) - newest))),
    tables.events.all(above(tail.at(-1)?.seq ?? state.summarized)),
  ]);
  if (known && newBlocks.length + newEvents.length === 0) return known;
  const words = known && newBlocks.length === 0 ? known.words : { blocks: new Map(), bytes: 0 };
  return { state, words, blocks: [...(known?.blocks ?? []), ...newBlocks], tail: [...tail, ...newEvents] };
}

/** The bytes that each top-level site has in the log. */
export function bytesBySite(blocks: Block[]): Map<string, number> {
  const totals = new Map<string, number>();
  for (const [site, bytes] of blocks.flatMap((block) => block.bytes)) totals.set(site, (totals.get(site) ?? 0) + bytes);
  return totals;
}
