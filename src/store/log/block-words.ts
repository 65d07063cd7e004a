import type { AuditEvent } from '../../audit/event';
import { isFollower } from '../../audit/row';
import { indexedText, wordsOf } from '../../audit/search-text';
import { firstSeqOf } from './block';

/**
 * The search index of a block: its words, each followed by a space, and two bit masks for each word. Think of the
 * block's seqs as a grid of 32 lines and 16 columns: the masks are the lines and the columns in which the word occurs.
 * That places a rare word exactly, and a common one costs no more.
 */
export type BlockWords = { index: number; words: string; masks: Uint32Array };

export type Places = { lines: number; columns: number };

export const EVERYWHERE: Places = { lines: -1, columns: -1 };

/** The seq of the row that shows an event. */
export function rowSeqOf(event: AuditEvent): number {
  return isFollower(event) ? event.call : event.seq;
}

/** `events` are those shown by the block's rows. A follower may itself lie in a later block. */
export function indexWords(index: number, events: AuditEvent[]): BlockWords {
  const places = new Map<string, Places>();
  for (const event of events) {
    const offset = rowSeqOf(event) - firstSeqOf(index);
    for (const word of wordsOf(indexedText(event))) {
      const known = places.get(word) ?? { lines: 0, columns: 0 };
      if (!known.lines) places.set(word, known);
      known.lines |= 1 << (offset >> 4);
      known.columns |= 1 << (offset & 15);
    }
  }
  return {
    index,
    words: [...places.keys(), ''].join(' '),
    masks: Uint32Array.from([...places.values()].flatMap(({ lines, columns }) => [lines, columns])),
  };
}

export function mergeWords(first: BlockWords | undefined, second: BlockWords): BlockWords {
  if (!first) return second;
  const masks = new Uint32Array(first.masks.length + second.masks.length);
  masks.set(first.masks);
  masks.set(second.masks, first.masks.length);
  return { index: first.index, words: first.words + second.words, masks };
}

/** Where all of `parts` may occur, each within some word. It never leaves out a place that has them. */
export function placesOf({ words, masks }: BlockWords, parts: string[]): Places {
  if (!parts.every((part) => words.includes(part))) return { lines: 0, columns: 0 };
  const list = words.split(' ');
  const all = { ...EVERYWHERE };
  for (const part of parts) {
    let [lines, columns] = [0, 0];
    for (let at = 0; at < list.length; at++) {
      if (!list[at]?.includes(part)) continue;
      lines |= masks[2 * at] ?? 0;
      columns |= masks[2 * at + 1] ?? 0;
    }
    all.lines &= lines;
    all.columns &= columns;
  }
  return all;
}

export function isAmong({ lines, columns }: Places, offset: number): boolean {
  return (lines & (1 << (offset >> 4))) !== 0 && (columns & (1 << (offset & 15))) !== 0;
}
