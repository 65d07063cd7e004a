import type { Database } from '../../store/database';
import type { AuditEvent } from '../format/event';
import type { Block } from './block';
import { byBlock } from './block-seqs';
import { type BlockWords, indexWords, mergeWords } from './block-words';
import { type RestStarts, rowSeqOf } from './rest-starts';

/** Each keystroke is a search, so the index stays in memory, up to this size. */
const REMEMBERED_BYTES = 32 * 1024 * 1024;
/** The newest blocks often fill a page, so the index is read in growing steps. */
const FIRST_STEP = 4;
const LARGEST_STEP = 128;

/** The stored words that have been read, by block. They hold until the next summary or removal. */
export type RememberedWords = { blocks: Map<number, BlockWords | undefined>; bytes: number };

function inSteps(blocks: Block[]): Block[][] {
  const groups: Block[][] = [];
  for (let at = 0, step = FIRST_STEP; at < blocks.length; at += step, step = Math.min(step * 4, LARGEST_STEP))
    groups.push(blocks.slice(at, at + step));
  return groups;
}

/** Gives the words of blocks, which must be newest first, with those of the events that have no summary yet. */
export function wordIndex(db: Database, tail: AuditEvent[], starts: RestStarts, remembered: RememberedWords) {
  const unindexed = byBlock(tail, (event) => rowSeqOf(event, starts));
  const recent = new Map<number, BlockWords>();

  async function storedWords(group: Block[]): Promise<Map<number, BlockWords | undefined>> {
    if (group.every(({ index }) => remembered.blocks.has(index))) return remembered.blocks;
    const rows = await db.blockWords.where('index').between(group.at(-1)?.index, group[0]?.index, true, true).toArray();
    const read = new Map(rows.map((words) => [words.index, words]));
    for (const { index } of group) {
      if (remembered.bytes > REMEMBERED_BYTES || remembered.blocks.has(index)) continue;
      const words = read.get(index);
      remembered.blocks.set(index, words);
      remembered.bytes += words ? words.words.length + words.masks.byteLength : 0;
    }
    return read;
  }

  function withRecent(index: number, stored: BlockWords | undefined): BlockWords | undefined {
    const events = unindexed.get(index);
    if (!events) return stored;
    const words = recent.get(index) ?? indexWords(index, events, starts);
    recent.set(index, words);
    return mergeWords(stored, words);
  }

  return async function* wordsOf(blocks: Block[]): AsyncGenerator<[Block, BlockWords]> {
    const groups = inSteps(blocks);
    let reading = groups[0] && storedWords(groups[0]);
    for (const [at, group] of groups.entries()) {
      const current = reading;
      // The next step is read while this one is searched. A search that ends here does not wait for it.
      const next = groups[at + 1];
      reading = next && storedWords(next);
      reading?.catch(() => {});
      const stored = await current;
      for (const block of group) {
        const words = withRecent(block.index, stored?.get(block.index));
        if (words) yield [block, words];
      }
    }
  };
}
