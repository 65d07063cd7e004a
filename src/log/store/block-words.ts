import type { AuditEvent } from '../format/event';
import type { Clue } from '../format/search-terms';
import { indexedText, wordsOf } from '../format/search-text';
import { firstSeqOf, groupedBy } from './block-seqs';
import { type RestStarts, rowSeqOf } from './rest-starts';

/**
 * The search index of a block: its words, each followed by a space, and two bit masks for each word. Think of the
 * block's seqs as a grid of 32 lines and 16 columns: the masks are the lines and the columns in which the word occurs.
 * That places a rare word exactly, and a common one costs no more.
 */
export type BlockWords = { index: number; words: string; masks: Uint32Array };

export type Places = { lines: number; columns: number };

export const EVERYWHERE: Places = { lines: -1, columns: -1 };

export const NOWHERE: Places = { lines: 0, columns: 0 };

/** `events` are those shown by the block's rows. A follower may itself lie in a later block. */
export function indexWords(index: number, events: AuditEvent[], starts: RestStarts): BlockWords {
  const places = new Map<string, Places>();
  for (const [rowSeq, ofRow] of groupedBy(events, (event) => rowSeqOf(event, starts))) {
    const offset = rowSeq - firstSeqOf(index);
    for (const word of wordsOf(indexedText(ofRow, rowSeq))) {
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

/** Where all of `clues` may occur. It never leaves out a place that has them. */
export function placesOf(blockWords: BlockWords, clues: Clue[]): Places {
  const { words } = blockWords;
  if (!clues.every(({ text, isWord }) => words.includes(isWord ? `${text} ` : text))) return NOWHERE;
  return clues.map((clue) => placesOfClue(blockWords, clue)).reduce(both, EVERYWHERE);
}

function placesOfClue({ words, masks }: BlockWords, { text, isWord }: Clue): Places {
  let [lines, columns] = [0, 0];
  let [word, start, end] = [0, 0, words.indexOf(' ')];
  for (let at = words.indexOf(text); at >= 0; at = words.indexOf(text, end)) {
    for (; end < at; word++) [start, end] = [end + 1, words.indexOf(' ', end + 1)];
    if (isWord && end - start !== text.length) continue;
    lines |= masks[2 * word] ?? 0;
    columns |= masks[2 * word + 1] ?? 0;
  }
  return { lines, columns };
}

export const both = (a: Places, b: Places): Places => ({ lines: a.lines & b.lines, columns: a.columns & b.columns });
export const either = (a: Places, b: Places): Places => ({ lines: a.lines | b.lines, columns: a.columns | b.columns });

export function placeAt(offset: number): Places {
  return { lines: 1 << (offset >> 4), columns: 1 << (offset & 15) };
}

export function isAmong({ lines, columns }: Places, offset: number): boolean {
  return (lines & (1 << (offset >> 4))) !== 0 && (columns & (1 << (offset & 15))) !== 0;
}
